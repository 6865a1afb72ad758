import { Boxes } from 'lucide-react'
import { Empty } from '@/shared/Empty'
import { Named } from '@/shared/Named'
import { paths } from '@/shared/paths'
import { Section } from '@/shared/Section'
import { Table } from '@/shared/Table'
import { bytes, count, sentence } from '@/shared/text'
import { HealthBadge } from './HealthBadge'
import { useSources } from './sources'

/** Stands where other repositories list their packages, since a virtual one holds none. */
export function Members({ path }: { path: string }) {
  const { memberNames, members, publishTo } = useSources(path)
  if (memberNames.length === 0) {
    return (
      <Empty icon={Boxes} title="No members yet">
        Add hosted and remote repositories under Settings, and this one serves them under one URL.
      </Empty>
    )
  }
  // A member that the viewer may not read has only its name.
  const rows = memberNames.map((name) => ({ name, member: members.find((member) => member.name === name) }))
  const publishing = publishTo ? `Publishing goes to ${publishTo}.` : 'Nothing can be published here.'
  return (
    <Section title="Members" description={`Packages come from these, in this order. ${publishing}`}>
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
