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
  NamespaceCleanupPreviewDocument,
  OperationCancelDocument,
} from '@/api/generated'
import { query } from '@/api/hooks'
import { Item } from '@/features/operations/Entries'
import { isRunning, OperationProgress, useOperation } from '@/features/operations/progress'
import { useShowOperation } from '@/features/operations/show'
import { Empty } from '@/shared/Empty'
import { Figures } from '@/shared/Facts'
import { Failure } from '@/shared/Failure'
import { Loading } from '@/shared/Loading'
import { useSettings } from '@/shared/params'
import { Section } from '@/shared/Section'
import { Table } from '@/shared/Table'
import { bytes, count } from '@/shared/text'

/** One repository, or all of a namespace that are under its default. */
type Scope = { path: string } | { slug: string }

type Rules = CleanupRuleInput[] | undefined

const typingPause = 400

/** Starts a dry run whenever the rules have settled, and stops the one that they outdate. */
function useDryRun(scope: Scope, rules: Rules) {
  // What a dialog has deleted or restored makes the preview stale, so it waits for the dialog to close.
  const paused = useSettings().get('operation') !== ''
  const wanted = rules?.length && !paused ? JSON.stringify({ ...scope, rules }) : undefined
  const [settled] = useDebouncedValue(wanted, typingPause)
  const [run, setRun] = useState<{ of: string; id?: string; error?: unknown }>()
  useEffect(() => {
    if (!settled) return
    let outdated = false
    const input = JSON.parse(settled)
    const asked = input.path ? request(CleanupPreviewDocument, input) : request(NamespaceCleanupPreviewDocument, input)
    const started = asked.then(({ preview }) => preview.id)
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

export function Preview({ scope, rules, actions }: { scope: Scope; rules: Rules; actions?: ReactNode }) {
  const show = useShowOperation()
  return (
    <Section title="Preview" description="What these rules would delete now. It changes nothing." actions={actions}>
      {rules?.length ? (
        <DryRun scope={scope} rules={rules}>
          {(id, anything) =>
            anything && (
              <div>
                <Button variant="default" onClick={() => show(id)}>
                  {'path' in scope ? 'Review and run now' : 'Review all'}
                </Button>
              </div>
            )
          }
        </DryRun>
      ) : (
        <Empty icon={BrushCleaning} title="Nothing to preview yet">
          {rules ? 'Add a rule' : 'Fill in every condition'} to see what would go.
        </Empty>
      )}
    </Section>
  )
}

/** What to offer below a dry run once it is on the screen. */
type Offer = (id: string, anything: boolean) => ReactNode

export function DryRun({ scope, rules, children }: { scope: Scope; rules: Rules; children: Offer }) {
  const run = useDryRun(scope, rules)
  return (
    <div className="stack" aria-live="polite">
      {run?.id ? (
        <Outcome key={run.id} id={run.id} offer={children} />
      ) : run ? (
        <Failure error={run.error} />
      ) : (
        <Loading />
      )}
    </div>
  )
}

function Outcome({ id, offer }: { id: string; offer: Offer }) {
  const show = useShowOperation()
  const { operation, error } = useOperation(id)
  const complete = operation?.state === 'SUCCEEDED'
  const listed = useQuery({ ...query(CleanupEntriesDocument, { id }), enabled: complete })
  const entries = listed.data?.operation?.entries
  if (!operation) return error ? <Failure error={error} /> : <Loading />
  if (isRunning(operation)) return <OperationProgress operation={operation} />
  if (!complete) return <Failure error={operation.error ?? 'The preview was stopped.'} />
  const kept = operation.skippedCount > 0 && (
    <div className="row">
      <span className="dim">
        {count(operation.skippedCount)} that the rules choose would stay, such as what other versions depend on.
      </span>
      <Button size="compact-xs" variant="subtle" onClick={() => show(id)}>
        See what is kept
      </Button>
    </div>
  )
  if (operation.appliedCount === 0) {
    return (
      <>
        {' '}
        <Empty icon={CircleCheck} title="Nothing would go">
          No version meets a rule now, or each that does is kept.
        </Empty>
        {kept}
        {offer(id, false)}
      </>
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
          { title: 'Item', cell: (row) => <Item entry={row} operation={operation} /> },
          { title: 'Frees', end: true, cell: (row) => bytes(row.reclaimableBytes) },
        ]}
      />
      {kept}
      {offer(id, true)}
    </>
  )
}
