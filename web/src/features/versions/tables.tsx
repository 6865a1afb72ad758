import { ChildrenDocument, FilesDocument, LayersDocument, ReferrersDocument } from '@/api/generated'
import { StatusBadge } from '@/shared/badges'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { paths } from '@/shared/paths'
import { Section } from '@/shared/Section'
import { CopyButton } from '@/shared/Snippet'
import { useRepository } from '@/shared/scope'
import { bytes, short } from '@/shared/text'
import { When } from '@/shared/When'
import { kindOf, typeOf } from './manifests'
import { ReferrerLinks } from './ReferrerLinks'

/** A version, as the queries name it. */
type Place = { path: string; name: string; version: string }

const none = <p className="card padded dim">None.</p>

function Damage({ damagedAt }: { damagedAt?: string | null }) {
  const { kind } = useRepository()
  if (!damagedAt) return null
  return (
    <>
      <StatusBadge status="FAILED" label="Damaged" />
      <span className="dim small">
        {kind === 'REMOTE' ? 'It is fetched again when a client asks.' : 'Publish the same bytes again to repair it.'}
      </span>
    </>
  )
}

export function Files({ place }: { place: Place }) {
  return (
    <Section title="Files">
      <PagedTable
        name="files"
        label="Files"
        document={FilesDocument}
        variables={place}
        connection={(result) => result.repository?.package?.version?.files}
        rowKey={(row) => row.name}
        empty={none}
        columns={[
          {
            title: 'Name',
            cell: (row) => (
              <div className="row">
                <a className="break" href={row.url} download>
                  {row.name}
                </a>
                <Damage damagedAt={row.damagedAt} />
              </div>
            ),
          },
          {
            title: 'Digest',
            minor: true,
            end: true,
            cell: (row) => <code title={row.digest}>{short(row.digest)}</code>,
          },
          { title: 'Size', end: true, cell: (row) => bytes(row.sizeBytes) },
          { title: '', end: true, cell: (row) => <CopyButton text={row.url} label={`the URL of ${row.name}`} /> },
        ]}
      />
    </Section>
  )
}

export function Layers({ place }: { place: Place }) {
  return (
    <Section title="Layers">
      <PagedTable
        name="layers"
        label="Layers"
        document={LayersDocument}
        variables={place}
        connection={(result) => result.repository?.package?.version?.manifest?.layers}
        rowKey={(row) => row.name}
        empty={none}
        columns={[
          {
            title: 'Digest',
            cell: (row) => (
              <Named name={row.digest}>
                <Damage damagedAt={row.damagedAt} />
              </Named>
            ),
          },
          { title: 'Media type', minor: true, cell: (row) => <span className="small break">{row.mediaType}</span> },
          { title: 'Size', end: true, cell: (row) => bytes(row.sizeBytes) },
          {
            title: '',
            end: true,
            cell: (row) => <CopyButton text={row.digest} label={`the digest ${short(row.digest)}`} />,
          },
        ]}
      />
    </Section>
  )
}

const relations = {
  children: { title: 'Platforms', document: ChildrenDocument },
  referrers: { title: 'Signatures, SBOMs and other attachments', document: ReferrersDocument },
}

export function Related({ place, relation }: { place: Place; relation: keyof typeof relations }) {
  const { title, document } = relations[relation]
  const { path, name } = place
  return (
    <Section title={title}>
      <PagedTable
        name={relation}
        label={title}
        document={document}
        variables={place}
        connection={(result) => result.repository?.package?.version?.manifest?.related}
        rowKey={(row) => row.name}
        empty={none}
        columns={[
          {
            title: 'Manifest',
            cell: ({ name: digest, manifest }) =>
              manifest && (
                <>
                  <Named
                    name={(relation === 'children' && manifest.platform) || kindOf(manifest)}
                    to={paths.version(path, name, digest)}
                    note={relation === 'referrers' && typeOf(manifest)}
                  />
                  <ReferrerLinks path={path} name={name} referrers={manifest.referrers.nodes} />
                </>
              ),
          },
          { title: 'Digest', minor: true, end: true, cell: (row) => <code title={row.name}>{short(row.name)}</code> },
          { title: 'Size', end: true, cell: (row) => bytes(row.manifest?.totalSizeBytes ?? 0) },
          { title: 'Pushed', minor: true, end: true, cell: (row) => <When time={row.pushedAt} /> },
        ]}
      />
    </Section>
  )
}
