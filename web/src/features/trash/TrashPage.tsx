import { useQuery } from '@tanstack/react-query'
import { Trash2, Undo2 } from 'lucide-react'
import { Link, useLocation } from 'react-router'
import { request } from '@/api/client'
import {
  GarbageCollectDocument,
  type TombstoneKind,
  TombstonesDocument,
  TombstonesPurgeDocument,
  type TombstonesQuery,
  TombstonesRestoreDocument,
  TrashSizeDocument,
} from '@/api/generated'
import { query } from '@/api/hooks'
import { useShowOperation, withOperation } from '@/features/operations/show'
import { ActionButton } from '@/shared/ActionButton'
import { TagBadges } from '@/shared/badges'
import { DialogButton } from '@/shared/Dialog'
import { Empty, NoMatch } from '@/shared/Empty'
import { Confirm } from '@/shared/Form'
import { ChoiceFilter, TextFilter } from '@/shared/filters'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { PageHeader } from '@/shared/PageHeader'
import { useSettings } from '@/shared/params'
import { paths } from '@/shared/paths'
import { mayChange } from '@/shared/roles'
import { useNamespace, useRepositoryNames } from '@/shared/scope'
import { SelectionBar, useSelection } from '@/shared/selection'
import { bytes, counted, duration, sentence, short } from '@/shared/text'
import { When } from '@/shared/When'
import { EmptyTrashDialog } from './EmptyTrashDialog'

type Tombstone = NonNullable<TombstonesQuery['namespace']>['tombstones']['nodes'][number]

const kinds: TombstoneKind[] = ['REPOSITORY', 'PACKAGE', 'VERSION', 'FILE', 'TAG']

function placeOf({ kind, repository, package: owner, version }: Tombstone) {
  if (kind === 'REPOSITORY') return 'Repository'
  const parts = kind === 'PACKAGE' ? [] : [owner, kind === 'FILE' && version]
  const of = parts.filter(Boolean).join(' ')
  return `${sentence(kind)}${of && ` of ${of}`} in ${repository}`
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
  const selection = useSelection([slug, filter])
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
  const purge = async () => started((await request(TombstonesPurgeDocument, { ids: selection.keys })).tombstonesPurge)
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
              <DialogButton label="Empty the trash" variant="light" color="red">
                {(close) => (
                  <EmptyTrashDialog
                    slug={slug}
                    repository={filter.repository}
                    mayCollect={mayCollect}
                    onClose={close}
                  />
                )}
              </DialogButton>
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
          Object.values(filter).some(Boolean) ? (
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
              <Named name={row.name} note={placeOf(row)}>
                <TagBadges names={row.tags.slice(0, 3)} more={row.tags.length > 3} />
              </Named>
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
          {
            title: 'Purge due',
            end: true,
            cell: (row) => (Date.parse(row.purgeAt) > Date.now() + 60_000 ? <When time={row.purgeAt} /> : 'now'),
          },
          {
            title: '',
            minor: true,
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
          <DialogButton label="Purge" size="xs" variant="light" color="red">
            {(close) => (
              <Confirm
                title={`Purge ${counted(selection.keys.length, 'item')}?`}
                submit="Purge for good"
                onSubmit={purge}
                onClose={close}
              >
                <p>What is purged can no longer be restored.</p>
              </Confirm>
            )}
          </DialogButton>
        )}
      </SelectionBar>
    </>
  )
}
