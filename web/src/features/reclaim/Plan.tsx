import { Alert, Button, Checkbox, Stack } from '@mantine/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { Link, useSearchParams } from 'react-router'
import { request } from '@/api/client'
import { OperationApplyDocument, OperationCancelDocument, ReclaimDocument, type ReclaimQuery } from '@/api/generated'
import { query } from '@/api/hooks'
import { isRunning, OperationProgress } from '@/features/operations/progress'
import { ActionButton } from '@/shared/ActionButton'
import { DialogButton } from '@/shared/Dialog'
import { Figures } from '@/shared/Facts'
import { Failure } from '@/shared/Failure'
import { Confirm } from '@/shared/Form'
import { Loading } from '@/shared/Loading'
import { paths } from '@/shared/paths'
import { Section } from '@/shared/Section'
import { Table } from '@/shared/Table'
import { bytes, count, counted, percent, relative } from '@/shared/text'
import { PlanEntries } from './PlanEntries'
import { type Revision, useRevision } from './revision'

export type Operation = NonNullable<ReclaimQuery['operation']>
export type Report = NonNullable<Operation['reclaim']>

/** A plan, and after it has been applied the operation that does so. */
export function Plan({ id, namespace }: { id: string; namespace: string | undefined }) {
  const revision = useRevision(id)
  const { data, error, isPlaceholderData } = useQuery({
    ...query(ReclaimDocument, { id }),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.operation && isRunning(state.data.operation) ? 400 : false),
  })
  if (!data) return error ? <Failure error={error} /> : <Loading />
  const { operation } = data
  const report = operation?.reclaim
  // A link must not pass a plan for the server, or for another namespace, off as this one's.
  if (!operation || !report || (report.namespace ?? undefined) !== namespace) {
    return isPlaceholderData ? <Loading /> : <Failure error="There is no such plan here, or you may not see it." />
  }
  const { dryRun, appliedCount, skippedCount, appliedAs } = operation
  const running = isRunning(operation)
  const freed = operation.reclaimableBytes ?? 0
  const complete = dryRun && operation.state === 'SUCCEEDED'
  const editable = complete && !appliedAs && !isPlaceholderData && !revision.isPending
  return (
    <Stack gap="lg" aria-busy={running || isPlaceholderData || revision.isPending}>
      <Section
        title={dryRun ? 'Plan' : 'Result'}
        description={`${operation.description}. Started by ${operation.createdBy} ${relative(operation.createdAt)}.`}
        actions={<Actions operation={operation} editable={editable} />}
      >
        <Figures
          figures={[
            { label: 'Target', value: bytes(report.targetBytes) },
            {
              label: dryRun ? 'Will be freed' : 'Freed',
              value: bytes(freed),
              note: `${counted(freed, 'byte')}${report.storedBytes ? `, ${percent(freed, report.storedBytes)} of ${bytes(report.storedBytes)}` : ''}`,
            },
            { label: dryRun ? 'Will be removed' : 'Removed', value: count(appliedCount) },
            skippedCount > 0 && { label: dryRun ? 'Left out' : 'Spared', value: count(skippedCount) },
          ]}
        />
        {running && <OperationProgress operation={operation} />}
        <Failure error={error ?? revision.error ?? operation.error} />
        {operation.state === 'CANCELLED' && <Alert mt="sm">It was stopped. To go on, make a new plan.</Alert>}
        {complete && report.shortfallBytes > 0 && (
          <Alert color="yellow" mt="sm" title={`${bytes(report.shortfallBytes)} short of the target`}>
            The rest is in use, protected or left out. To free more, delete something or set a cleanup policy.
          </Alert>
        )}
      </Section>
      <Steps report={report} dryRun={dryRun} revision={revision} editable={editable} />
      {report.rest.length > 0 && <Rest rest={report.rest} />}
      {!running && appliedCount + skippedCount + operation.failedCount > 0 && (
        <PlanEntries operation={operation} report={report} revision={revision} editable={editable} />
      )}
    </Stack>
  )
}

function Actions({ operation, editable }: { operation: Operation; editable: boolean }) {
  const [, setParams] = useSearchParams()
  const { id, appliedAs, appliedCount, dryRun } = operation
  const size = bytes(operation.reclaimableBytes ?? 0)
  const apply = async () => setParams({ plan: (await request(OperationApplyDocument, { id })).next.id })
  if (isRunning(operation)) {
    return (
      <ActionButton variant="default" action={() => request(OperationCancelDocument, { id })}>
        Stop
      </ActionButton>
    )
  }
  if (appliedAs) {
    return (
      <Button variant="default" onClick={() => setParams({ plan: appliedAs.id })}>
        Show the result
      </Button>
    )
  }
  if (!dryRun || appliedCount === 0) return null
  return (
    <DialogButton key={id} label={`Free ${size}`} color="red" disabled={!editable}>
      {(close) => (
        <Confirm title={`Free ${size}?`} submit="Remove for good" onSubmit={apply} onClose={close}>
          <p>
            This removes {counted(appliedCount, 'item')} from storage. Nothing goes to the trash, and{' '}
            <strong>it cannot be undone</strong>. Whatever has been used, restored or pushed since the plan stays.
          </p>
        </Confirm>
      )}
    </DialogButton>
  )
}

type StepsProps = { report: Report; dryRun: boolean; revision: Revision; editable: boolean }

function Steps({ report, dryRun, revision, editable }: StepsProps) {
  return (
    <Section title="Steps" description="Safest first. A blob that several items share counts with the last of them.">
      <Table
        label="Steps"
        rows={report.steps}
        rowKey={(step) => step.kind}
        columns={[
          {
            title: 'Step',
            cell: ({ kind, description, leftOut, count }) =>
              dryRun ? (
                <Checkbox
                  label={description}
                  checked={!leftOut}
                  disabled={!editable || (count === 0 && !leftOut)}
                  onChange={() => revision.setStep(kind, !leftOut)}
                />
              ) : (
                description
              ),
          },
          { title: 'Items', end: true, cell: (step) => (step.leftOut ? 'Left out' : count(step.count)) },
          { title: dryRun ? 'Frees' : 'Freed', end: true, cell: (step) => bytes(step.bytes) },
        ]}
      />
    </Section>
  )
}

function Rest({ rest }: { rest: Report['rest'] }) {
  return (
    <Section title="Where the rest is" description="A blob that several repositories hold counts in each.">
      <Table
        label="Where the rest is"
        rows={rest}
        rowKey={(row) => row.repository}
        columns={[
          {
            title: 'Repository',
            cell: (row) => (
              <Link className="name" to={paths.repository(row.repository)}>
                {row.repository}
              </Link>
            ),
          },
          { title: 'What stays', minor: true, cell: (row) => row.reason },
          { title: 'Size', end: true, cell: (row) => bytes(row.sizeBytes) },
        ]}
      />
    </Section>
  )
}
