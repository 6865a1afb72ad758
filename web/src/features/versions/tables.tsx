import {
  DependentsDocument,
  type FileOrder,
  FilesDocument,
  type ManifestKindFragment,
  PartsDocument,
  ReferrersDocument,
  type RelatedManifestFragment,
} from '@/api/generated'
import { StatusBadge } from '@/shared/badges'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { paths } from '@/shared/paths'
import { Section } from '@/shared/Section'
import { CopyButton } from '@/shared/Snippet'
import { useRepository } from '@/shared/scope'
import { bytes, short } from '@/shared/text'
import { When } from '@/shared/When'
import { isIndex, kindOf, platformsOf, typeOf } from './manifests'
import { ReferrerLinks } from './ReferrerLinks'

/** A version, as the queries name it. */
type Place = { path: string; name: string; version: string }

const none = <p className="card padded dim">None.</p>

export function Damage({ damagedAt }: { damagedAt?: string | null }) {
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

export function Files({ place, order }: { place: Place; order: FileOrder }) {
  return (
    <Section title="Files">
      <PagedTable
        name="files"
        label="Files"
        document={FilesDocument}
        variables={{ ...place, order }}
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

/** Says why a part that a manifest names is not here. */
function Absent() {
  const label = useRepository().kind === 'REMOTE' ? 'Not cached' : 'Not stored here'
  return <StatusBadge status="ABSENT" label={label} />
}

function ManifestCell({
  place,
  related,
  name,
  note,
}: {
  place: Place
  related: RelatedManifestFragment
  name?: string
  note?: string | null
}) {
  const { manifest } = related
  if (!manifest) return null
  return (
    <>
      <Named
        name={name || platformsOf(manifest).join(', ') || kindOf(manifest)}
        to={paths.version(place.path, place.name, related.name)}
        note={note}
      />
      <ReferrerLinks path={place.path} name={place.name} referrers={manifest.referrers.nodes} />
    </>
  )
}

/** An index's platforms, an image's layers or an artifact's files. */
export function Parts({ place, manifest }: { place: Place; manifest: ManifestKindFragment }) {
  const title = isIndex(manifest) ? 'Platforms' : kindOf(manifest) === 'Image' ? 'Layers' : 'Files'
  return (
    <Section title={title}>
      <PagedTable
        name="parts"
        label={title}
        document={PartsDocument}
        variables={place}
        connection={(result) => result.repository?.package?.version?.manifest?.parts}
        rowKey={(row) => String(row.position)}
        empty={none}
        columns={[
          {
            title: 'Name',
            cell: ({ name, position, child, mediaType, file, version }) =>
              version ? (
                <ManifestCell place={place} related={version} name={name} />
              ) : (
                <Named name={name || `${child ? 'Manifest' : 'Layer'} ${position}`} note={!child && mediaType}>
                  {file ? <Damage damagedAt={file.damagedAt} /> : <Absent />}
                </Named>
              ),
          },
          {
            title: 'Digest',
            minor: true,
            end: true,
            cell: (row) => <code title={row.digest}>{short(row.digest)}</code>,
          },
          {
            title: 'Size',
            end: true,
            // An index does not say how large the image behind a manifest is.
            cell: ({ child, version, sizeBytes }) =>
              child && !version ? <span className="dim">Unknown</span> : bytes(version?.totalSizeBytes ?? sizeBytes),
          },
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

export function Referrers({ place }: { place: Place }) {
  const title = 'Signatures, SBOMs and other attachments'
  return (
    <Section title={title}>
      <PagedTable
        name="referrers"
        label={title}
        document={ReferrersDocument}
        variables={place}
        connection={(result) => result.repository?.package?.version?.manifest?.referrers}
        rowKey={(row) => row.name}
        empty={none}
        columns={[
          {
            title: 'Manifest',
            cell: (row) => <ManifestCell place={place} related={row} note={row.manifest && typeOf(row.manifest)} />,
          },
          { title: 'Digest', minor: true, end: true, cell: (row) => <code title={row.name}>{short(row.name)}</code> },
          { title: 'Size', end: true, cell: (row) => bytes(row.totalSizeBytes) },
          { title: 'Pushed', minor: true, end: true, cell: (row) => <When time={row.pushedAt} /> },
        ]}
      />
    </Section>
  )
}

export function Dependents({ place }: { place: Place }) {
  return (
    <Section
      title="Dependents"
      description="The hosted versions of this namespace that ask for a range with this version in it."
    >
      <PagedTable
        name="dependents"
        label="Dependents"
        document={DependentsDocument}
        variables={place}
        connection={(result) => result.repository?.package?.version?.dependents}
        rowKey={(_, index) => String(index)}
        empty={none}
        columns={[
          {
            title: 'Name',
            cell: ({ version: { name, package: owner } }) => (
              <Named
                name={`${owner.name} ${name}`}
                to={paths.version(owner.repository.path, owner.name, name)}
                note={owner.repository.path !== place.path && owner.repository.path}
              />
            ),
          },
          { title: 'Asks for', end: true, cell: (row) => <code className="break">{row.range || 'any version'}</code> },
        ]}
      />
    </Section>
  )
}
