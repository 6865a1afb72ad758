import { Alert } from '@mantine/core'
import { Boxes } from 'lucide-react'
import { Link } from 'react-router'
import { Empty } from '@/shared/Empty'
import { Named } from '@/shared/Named'
import { paths } from '@/shared/paths'
import { mayChange } from '@/shared/roles'
import { Section } from '@/shared/Section'
import { useRepository } from '@/shared/scope'
import { Table } from '@/shared/Table'
import { bytes, count, sentence } from '@/shared/text'
import { HealthBadge } from './HealthBadge'
import { useSources } from './sources'

/** Stands where other repositories list their packages, since a virtual one holds none. */
export function Members({ path }: { path: string }) {
  const { memberNames, members, memberProblems, publishTo, publishPrereleasesTo } = useSources(path)
  const { namespace } = useRepository()
  if (memberNames.length === 0) {
    return (
      <Empty icon={Boxes} title="No members yet">
        Add hosted and remote repositories under Settings, and this one serves them under one URL.
      </Empty>
    )
  }
  const pathOf = (name: string) => (name.includes('/') ? name : `${path.split('/')[0]}/${name}`)
  // A member that the viewer may not read has only its name.
  const rows = memberNames.map((name) => ({ name, member: members.find((member) => member.path === pathOf(name)) }))
  const prereleases = publishPrereleasesTo ? `, and for prereleases to ${publishPrereleasesTo}` : ''
  const publishing = publishTo ? `Publishing goes to ${publishTo}${prereleases}.` : 'Nothing can be published here.'
  const hasCache = rows.some(({ member }) => member?.kind !== 'HOSTED')
  const takingAnyName = members.filter(
    (member) =>
      hasCache &&
      member.kind === 'HOSTED' &&
      member.publishNames.length === 0 &&
      mayChange(namespace, member.viewerRole, 'MAINTAINER'),
  )
  return (
    <Section title="Members" description={`Packages come from these, in this order. ${publishing}`}>
      {memberProblems.map((problem) => (
        <Alert key={problem} color="yellow" mb="md" title="A member serves nothing">
          {problem}.
        </Alert>
      ))}
      {takingAnyName.map((member) => (
        <Alert key={member.path} mb="md" title={`${member.name} accepts any name`}>
          If someone publishes a public package's name to it, that package is hidden from everyone here.{' '}
          <Link to={paths.repository(member.path, 'settings')}>Set its accepted names</Link>.
        </Alert>
      ))}
      <Table
        label="Members"
        rows={rows}
        rowKey={(row) => row.name}
        columns={[
          {
            title: 'Name',
            cell: ({ name, member }) =>
              member ? (
                <Named
                  name={name}
                  to={paths.repository(member.path)}
                  note={member.upstream?.url || member.description}
                />
              ) : (
                name
              ),
          },
          { title: 'Kind', minor: true, cell: ({ member }) => member && sentence(member.kind) },
          {
            title: 'Upstream',
            cell: ({ member }) => member?.upstream && <HealthBadge health={member.upstream.health} />,
          },
          {
            title: 'Versions',
            minor: true,
            end: true,
            cell: ({ member }) => member && count(member.statistics.artifactsCount),
          },
          { title: 'Size', minor: true, end: true, cell: ({ member }) => member && bytes(member.statistics.sizeBytes) },
        ]}
      />
    </Section>
  )
}
