import { useQuery } from '@tanstack/react-query'
import { Trash2, Undo2 } from 'lucide-react'
import { Link, useLocation } from 'react-router'
import { request } from '@/api/client'
import {
  GarbageCollectDocument,
  type TombstoneKind,
  TombstonesDocument,
  TombstonesPurgePreviewDocument,
  type TombstonesQuery,
  TombstonesRestoreDocument,
  TrashEmptyPreviewDocument,
  TrashSizeDocument,
} from '@/api/generated'
import { query } from '@/api/hooks'
import { useShowOperation, useShowPreview, withOperation } from '@/features/operations/show'
import { TagsTaken } from '@/features/operations/TagsTaken'
import { ActionButton } from '@/shared/ActionButton'
import { Empty, NoMatch } from '@/shared/Empty'
import { ChoiceFilter, TextFilter } from '@/shared/filters'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { PageHeader } from '@/shared/PageHeader'
import { useSettings } from '@/shared/params'
import { paths } from '@/shared/paths'
import { mayChange } from '@/shared/roles'
import { useNamespace, useRepositoryNames } from '@/shared/scope'
import { SelectionBar, useSelection } from '@/shared/selection'
import { bytes, duration, sentence, short } from '@/shared/text'
import { When } from '@/shared/When'
import './trash.css'

type Tombstone = NonNullable<TombstonesQuery['namespace']>['tombstones']['nodes'][number]

const kinds: TombstoneKind[] = ['REPOSITORY', 'PACKAGE', 'VERSION', 'FILE', 'TAG']

function placeOf({ kind, repository, package: owner, version }: Tombstone) {
  if (kind === 'REPOSITORY') return 'Repository'
  const parts = kind === 'PACKAGE' ? [] : [owner, kind === 'FILE' && version]
  const of = parts.filter(Boolean).join(' ')
  return `${sentence(kind)}${of && ` of ${of}`} in ${repository}`
}

function dueOf({ purgeAt }: Tombstone) {
  return Date.parse(purgeAt) > Date.now() + 60_000 ? <When time={purgeAt} /> : 'now'
}

export default function TrashPage() {
  const namespace = useNamespace()
  const { slug, viewerRole } = namespace
  const { search } = useLocation()
  const settings = useSettings()
  const show = useShowOperation()
  const filter = {
    repository: settings.get('repository') || undefined,
    kind: settings.oneOf('kind', kinds),
    text: settings.get('text') || undefined,
  }
  const selection = useSelection(filter)
  const showPreview = useShowPreview(selection.clear)
  const filtered = Object.values(filter).some(Boolean)
  const { repositories, error } = useRepositoryNames(slug)
  const sizes = useQuery({ ...query(TrashSizeDocument, { slug }), enabled: viewerRole != null }).data?.namespace
    ?.statistics
  const roleHere = repositories.find(({ name }) => name === filter.repository)?.viewerRole ?? viewerRole
  const mayPurge = mayChange(namespace, roleHere, 'ADMIN')
  const mayCollect = mayChange(namespace, viewerRole, 'ADMIN')
  const mayRestore = (row: Tombstone) =>
    mayChange(namespace, row.viewerRole, row.kind === 'REPOSITORY' ? 'ADMIN' : 'MAINTAINER')
  const maySelect = [namespace, ...repositories].some((scope) => mayChange(namespace, scope.viewerRole, 'MAINTAINER'))

  async function started({ id }: { id: string }) {
    await show(id)
    selection.clear()
  }
  const restore = (ids: string[]) => async () =>
    started((await request(TombstonesRestoreDocument, { ids })).tombstonesRestore)
  const purge = async () =>
    showPreview((await request(TombstonesPurgePreviewDocument, { ids: selection.keys })).preview.id)
  const empty = async () => showPreview((await request(TrashEmptyPreviewDocument, { slug, ...filter })).preview.id)
  const collect = async () => started((await request(GarbageCollectDocument, { slug })).garbageCollect)

  return (
    <>
      <PageHeader
        crumbs={[{ label: slug, to: paths.namespace(slug) }]}
        title="Trash"
        description={`Deleted items stay for ${duration(namespace.trashRetention)}.${sizes?.trashedBytes ? ` Purging them all frees ${bytes(sizes.trashedBytes)}.` : ''}`}
        actions={
          <>
            {mayCollect && !!sizes?.unreferencedBytes && (
              <ActionButton variant="default" action={collect}>
                Free {bytes(sizes.unreferencedBytes)} now
              </ActionButton>
            )}
            {mayPurge && (
              <ActionButton variant="light" color="red" action={empty}>
                {filtered ? 'Purge all matching' : 'Empty the trash'}
              </ActionButton>
            )}
          </>
        }
      />
      <div className="toolbar">
        <TextFilter name="text" label="Filter by name" />
        <ChoiceFilter
          name="repository"
          any="All repositories"
          choices={repositories.map(({ name }) => ({ value: name, label: name }))}
          open
          error={error}
        />
        <ChoiceFilter name="kind" any="All kinds" choices={kinds.map((value) => ({ value, label: sentence(value) }))} />
      </div>
      <PagedTable
        label="Trash"
        document={TombstonesDocument}
        variables={{ slug, ...filter }}
        connection={(result) => result.namespace?.tombstones}
        rowKey={(row) => row.id}
        selection={maySelect ? selection : undefined}
        selectAs={(row) => (mayRestore(row) ? short(row.name) : undefined)}
        empty={
          filtered ? (
            <NoMatch />
          ) : (
            <Empty icon={Trash2} title="The trash is empty">
              Whatever is deleted, here or by a package client, can be restored from this page.
            </Empty>
          )
        }
        columns={[
          {
            title: 'Item',
            cell: (row) => (
              <>
                <Named name={row.name}>
                  <TagsTaken names={row.tags} />
                </Named>
                <div className="dim small break">{placeOf(row)}</div>
                <div className="dim small trash-summary">
                  Deleted <When time={row.deletedAt} /> by {row.deletedBy} · purge due {dueOf(row)}
                  {row.sizeBytes != null && ` · ${bytes(row.sizeBytes)}`}
                </div>
              </>
            ),
          },
          {
            title: 'Deleted',
            minor: true,
            cell: (row) => (
              <>
                <When time={row.deletedAt} />
                <p className="small">
                  by {row.deletedBy}
                  {row.operation && (
                    <>
                      , <Link to={withOperation(search, row.operation.id)}>in bulk</Link>
                    </>
                  )}
                </p>
              </>
            ),
          },
          { title: 'Size', minor: true, end: true, cell: (row) => row.sizeBytes != null && bytes(row.sizeBytes) },
          { title: 'Frees alone', minor: true, end: true, cell: (row) => bytes(row.reclaimableBytes) },
          { title: 'Purge due', minor: true, end: true, cell: (row) => dueOf(row) },
          {
            title: '',
            end: true,
            cell: (row) =>
              mayRestore(row) && (
                <ActionButton
                  size="xs"
                  variant="default"
                  aria-label={`Restore ${short(row.name)}`}
                  action={restore([row.id])}
                >
                  Restore
                </ActionButton>
              ),
          },
        ]}
      />
      <SelectionBar selection={selection}>
        <ActionButton size="xs" leftSection={<Undo2 size={14} />} action={restore(selection.keys)}>
          Restore selected
        </ActionButton>
        {mayPurge && (
          <ActionButton size="xs" variant="light" color="red" action={purge}>
            Preview purge
          </ActionButton>
        )}
      </SelectionBar>
    </>
  )
}
