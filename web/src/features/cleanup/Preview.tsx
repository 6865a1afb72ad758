import { Button } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { useQuery } from '@tanstack/react-query'
import { BrushCleaning, CircleCheck } from 'lucide-react'
import { type ReactNode, useEffect, useState } from 'react'
import { request } from '@/api/client'
import {
  CleanupEntriesDocument,
  CleanupPreviewDocument,
  type CleanupRuleInput,
  OperationCancelDocument,
} from '@/api/generated'
import { query } from '@/api/hooks'
import { isRunning, OperationProgress, useOperation } from '@/features/operations/progress'
import { useShowOperation } from '@/features/operations/show'
import { Empty } from '@/shared/Empty'
import { Figures } from '@/shared/Facts'
import { Failure } from '@/shared/Failure'
import { Loading } from '@/shared/Loading'
import { Named } from '@/shared/Named'
import { useSettings } from '@/shared/params'
import { Section } from '@/shared/Section'
import { Table } from '@/shared/Table'
import { bytes, count } from '@/shared/text'

type Props = { path: string | undefined; rules: CleanupRuleInput[] | undefined; actions?: ReactNode }

const typingPause = 400

/** Starts a dry run whenever the rules have settled, and stops the one that they outdate. */
function useDryRun(path: string | undefined, rules: CleanupRuleInput[] | undefined) {
  // What a dialog has deleted or restored makes the preview stale, so it waits for the dialog to close.
  const paused = useSettings().get('operation') !== ''
  const wanted = path && rules?.length && !paused ? JSON.stringify({ path, rules }) : undefined
  const [settled] = useDebouncedValue(wanted, typingPause)
  const [run, setRun] = useState<{ of: string; id?: string; error?: unknown }>()
  useEffect(() => {
    if (!settled) return
    let outdated = false
    const started = request(CleanupPreviewDocument, JSON.parse(settled)).then(({ preview }) => preview.id)
    started.then(
      (id) => outdated || setRun({ of: settled, id }),
      (error) => outdated || setRun({ of: settled, error }),
    )
    return () => {
      outdated = true
      setRun(undefined)
      started.then((id) => request(OperationCancelDocument, { id })).catch(() => {})
    }
  }, [settled])
  return run?.of === wanted ? run : undefined
}

export function Preview({ path, rules, actions }: Props) {
  const run = useDryRun(path, rules)
  function content() {
    if (!path || !rules?.length) {
      return (
        <Empty icon={BrushCleaning} title="Nothing to preview yet">
          {!path ? 'Create a repository' : rules ? 'Add a rule' : 'Fill in every condition'} to see what would go.
        </Empty>
      )
    }
    if (run?.error) return <Failure error={run.error} />
    return run?.id ? <Outcome key={run.id} id={run.id} /> : <Loading />
  }
  return (
    <Section title="Preview" description="What these rules would delete now. It changes nothing." actions={actions}>
      <div className="stack" aria-live="polite">
        {content()}
      </div>
    </Section>
  )
}

function Outcome({ id }: { id: string }) {
  const show = useShowOperation()
  const { operation, error } = useOperation(id)
  const complete = operation?.state === 'SUCCEEDED'
  const listed = useQuery({ ...query(CleanupEntriesDocument, { id }), enabled: complete })
  const entries = listed.data?.operation?.entries
  if (!operation) return error ? <Failure error={error} /> : <Loading />
  if (isRunning(operation)) return <OperationProgress operation={operation} />
  if (!complete) return <Failure error={operation.error ?? 'The preview was stopped.'} />
  if (operation.appliedCount === 0) {
    return (
      <Empty icon={CircleCheck} title="Nothing would go">
        No version meets a rule now, or each that does is kept.
      </Empty>
    )
  }
  // Entries that came later would push the button from under the pointer.
  if (!entries) return listed.error ? <Failure error={listed.error} /> : <Loading />
  return (
    <>
      <Figures
        figures={[
          { label: 'Would be deleted', value: count(operation.appliedCount) },
          { label: 'Would be freed', value: bytes(operation.reclaimableBytes ?? 0) },
        ]}
      />
      <Table
        label="The first that would go"
        rows={entries.nodes}
        rowKey={(_, index) => String(index)}
        columns={[
          {
            title: 'Item',
            cell: ({ name, package: owner, reason }) => (
              <Named name={name} note={reason}>
                <span className="dim break">{owner}</span>
              </Named>
            ),
          },
          { title: 'Frees', end: true, cell: (row) => bytes(row.reclaimableBytes) },
        ]}
      />
      <div>
        <Button variant="default" onClick={() => show(id)}>
          Review and run now
        </Button>
      </div>
    </>
  )
}
