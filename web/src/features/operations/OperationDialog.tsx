import { Button, Group, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { Undo2 } from 'lucide-react'
import { type Document, request } from '@/api/client'
import {
  OperationApplyDocument,
  OperationCancelDocument,
  OperationPurgeDocument,
  type OperationQuery,
  OperationUndoDocument,
  RepositoryDocument,
} from '@/api/generated'
import { query } from '@/api/hooks'
import { ActionButton } from '@/shared/ActionButton'
import { StatusBadge } from '@/shared/badges'
import { Dialog, DialogButton } from '@/shared/Dialog'
import { Figures } from '@/shared/Facts'
import { Failure } from '@/shared/Failure'
import { Confirm } from '@/shared/Form'
import { Loading } from '@/shared/Loading'
import { includes, mayChange } from '@/shared/roles'
import { bytes, count, counted, relative, restorable } from '@/shared/text'
import { Entries } from './Entries'
import { doneCount, isRunning, OperationProgress, useOperation } from './progress'
import { useShowOperation } from './show'
import { appliedLabel, deletes, kindLabel } from './wording'

type Operation = NonNullable<OperationQuery['operation']>

/** One dialog carries a delete from its preview, through its progress, to its undoing. */
export default function OperationDialog({ id }: { id: string }) {
  const show = useShowOperation()
  const { operation, error, isPending } = useOperation(id)
  return (
    <Dialog title={operation ? kindLabel(operation) : 'Operation'} size={760} onClose={() => show(undefined)}>
      <div className="focus-start" tabIndex={-1} data-autofocus />
      {isPending && <Loading />}
      {operation ? (
        <Details key={id} operation={operation} />
      ) : (
        !isPending && <Failure error={error ?? 'This operation does not exist, or you may not see it.'} />
      )}
    </Dialog>
  )
}

function Details({ operation }: { operation: Operation }) {
  const { dryRun, skippedCount, failedCount, reclaimableBytes } = operation
  const running = isRunning(operation)
  const complete = operation.state === 'SUCCEEDED'
  return (
    <Stack>
      <div>
        <Text className="break" mb={4}>
          {operation.description}
        </Text>
        <div className="row dim small" role="status">
          <StatusBadge
            status={dryRun && complete ? 'PREVIEW' : operation.state}
            label={dryRun && complete ? (operation.appliedAs ? 'Applied' : 'Preview only') : undefined}
          />
          Started by {operation.createdBy} {relative(operation.createdAt)}
        </div>
      </div>
      {running && <OperationProgress operation={operation} />}
      <Failure error={operation.error} />
      <Figures
        figures={[
          { label: appliedLabel(operation), value: count(operation.appliedCount) },
          { label: dryRun ? 'Will be skipped' : 'Skipped', value: count(skippedCount) },
          failedCount > 0 && { label: 'Failed', value: count(failedCount) },
          reclaimableBytes != null && {
            label: deletes(operation) ? 'Freed once purged' : 'Freed',
            value: bytes(reclaimableBytes),
          },
        ]}
      />
      {!running && doneCount(operation) > 0 && <Entries operation={operation} />}
      <Actions operation={operation} />
    </Stack>
  )
}

function trashNote(operation: Operation) {
  const { dryRun, appliedCount, trashedCount } = operation
  if (dryRun || !deletes(operation) || isRunning(operation) || appliedCount === 0) return undefined
  if (trashedCount === 0) return 'All of this has since been restored or purged.'
  return `${counted(trashedCount, 'item')} still in the trash.`
}

function Actions({ operation }: { operation: Operation }) {
  const { id, namespace, dryRun, appliedCount, appliedAs, trashedCount, repository: path } = operation
  const show = useShowOperation()
  const repository = useQuery({ ...query(RepositoryDocument, { path: path ?? '' }), enabled: path != null })
  const role = repository.data?.repository?.viewerRole ?? namespace.viewerRole
  const run = (document: Document<{ next: { id: string } }, { id: string }>) => async () =>
    show((await request(document, { id })).next.id)

  const running = isRunning(operation)
  const actionable = !running && deletes(operation) && appliedCount > 0 && mayChange(namespace, role, 'MAINTAINER')
  const mayApply = actionable && dryRun && operation.state === 'SUCCEEDED' && !appliedAs
  const mayUndo = actionable && trashedCount > 0
  const mayStop =
    running &&
    includes(role, deletes(operation) || ['RESTORE', 'DISCARD'].includes(operation.kind) ? 'MAINTAINER' : 'ADMIN')
  const evicts = operation.kind === 'CLEANUP' && repository.data?.repository?.kind === 'REMOTE'
  const undoing = mayApply ? restorable(namespace.trashRetention) : trashNote(operation)
  const note = evicts ? 'Evictions skip the trash. What a client asks for is fetched again.' : undoing
  return (
    <Group gap="xs" justify="end" className="dialog-actions">
      {note && <span className="dim small">{note}</span>}
      {appliedAs && (
        <Button variant="default" onClick={() => show(appliedAs.id)}>
          Show the delete
        </Button>
      )}
      {mayUndo && includes(role, 'ADMIN') && (
        <DialogButton label="Purge now" variant="subtle" color="red">
          {(close) => (
            <Confirm
              title="Purge what this deleted?"
              submit="Purge for good"
              onSubmit={run(OperationPurgeDocument)}
              onClose={close}
            >
              <p>It leaves the trash, and can no longer be restored.</p>
            </Confirm>
          )}
        </DialogButton>
      )}
      {mayStop && (
        <ActionButton variant="default" action={run(OperationCancelDocument)}>
          Stop
        </ActionButton>
      )}
      {mayUndo && (
        <ActionButton variant="default" leftSection={<Undo2 size={15} />} action={run(OperationUndoDocument)}>
          Undo
        </ActionButton>
      )}
      <Button variant={mayUndo ? 'filled' : 'default'} onClick={() => show(undefined)}>
        {mayApply ? 'Cancel' : running ? 'Hide' : 'Done'}
      </Button>
      {mayApply && (
        <ActionButton color="red" action={run(OperationApplyDocument)}>
          Delete {counted(appliedCount, 'item')}
        </ActionButton>
      )}
    </Group>
  )
}
