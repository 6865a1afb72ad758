import { Alert } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { TriangleAlert } from 'lucide-react'
import { Link } from 'react-router'
import {
  type EntryFragment,
  OperationEntriesDocument,
  type OperationSummaryFragment,
  OperationWarningsDocument,
  type Outcome,
} from '@/api/generated'
import { query } from '@/api/hooks'
import { StatusBadge } from '@/shared/badges'
import { NoMatch } from '@/shared/Empty'
import { Failure } from '@/shared/Failure'
import { ChoiceFilter } from '@/shared/filters'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { useSettings } from '@/shared/params'
import { paths } from '@/shared/paths'
import { count, counted, sentence, short } from '@/shared/text'
import { doneCount, isRunning } from './progress'
import { TagsTaken } from './TagsTaken'
import { appliedLabel } from './wording'

const outcomes: Outcome[] = ['APPLIED', 'BLOCKED', 'NOT_FOUND', 'CONFLICT', 'FAILED']

/** Reads what Entries shows, so that a preview can be applied only while that is on the screen. */
export function useEntries(operation: OperationSummaryFragment) {
  const { id } = operation
  const settings = useSettings()
  const enabled = !isRunning(operation) && doneCount(operation) > 0
  const variables = { id, outcome: settings.oneOf('outcome', outcomes), warned: settings.get('outcome') === 'WARNED' }
  const after = settings.get('entries-after') || undefined
  const page = useQuery({ ...query(OperationEntriesDocument, { ...variables, after }), enabled })
  const warnings = useQuery({ ...query(OperationWarningsDocument, { id }), enabled })
  return { exist: enabled, variables, warnings, shown: page.isSuccess && warnings.isSuccess }
}

export function Entries({ operation }: { operation: OperationSummaryFragment }) {
  const { exist, variables, warnings } = useEntries(operation)
  if (!exist) return null
  const { nodes = [], totalCount: warnedCount = 0 } = warnings.data?.operation?.entries ?? {}
  const labelOf = (outcome: Outcome) => (outcome === 'APPLIED' ? appliedLabel(operation) : sentence(outcome))
  return (
    <>
      <Failure error={warnings.error} />
      {warnedCount > 0 && (
        <Alert color="yellow" icon={<TriangleAlert size={16} />} title={counted(warnedCount, 'warning')}>
          {nodes.map(({ name, message }, index) => (
            <p key={String(index)} className="break">
              <strong>{short(name)}</strong>: {message}
            </p>
          ))}
          {warnedCount > nodes.length && <p>To see the other {count(warnedCount - nodes.length)}, filter the list.</p>}
        </Alert>
      )}
      {operation.skippedCount + operation.failedCount + warnedCount > 0 && (
        <div className="row">
          <ChoiceFilter
            name="outcome"
            any="All outcomes"
            choices={[
              ...outcomes.map((value) => ({ value, label: labelOf(value) })),
              { value: 'WARNED', label: 'With a warning' },
            ]}
          />
        </div>
      )}
      <PagedTable
        name="entries"
        label="Entries"
        document={OperationEntriesDocument}
        variables={variables}
        connection={(result) => result.operation?.entries}
        rowKey={(_, index) => String(index)}
        empty={<NoMatch />}
        columns={[
          { title: 'Item', cell: (row) => <Item entry={row} operation={operation} /> },
          {
            title: 'Outcome',
            end: true,
            cell: (row) => (
              <StatusBadge
                status={operation.dryRun && row.outcome === 'APPLIED' ? 'PREVIEW' : row.outcome}
                label={labelOf(row.outcome)}
              />
            ),
          },
        ]}
      />
    </>
  )
}

export function Item({ entry, operation }: { entry: EntryFragment; operation: OperationSummaryFragment }) {
  const { repository, package: owner, name, tags, reason, message, blockedBy } = entry
  const place = [!operation.repository && repository, owner !== name && owner].filter(Boolean).join(' · ')
  return (
    <>
      <Named name={name}>
        <TagsTaken names={tags} />
        {place && <span className="dim break">{place}</span>}
      </Named>
      {blockedBy.length === 0 && <div className="dim small break">{message ?? reason}</div>}
      {blockedBy.map((index) => (
        <p key={index} className="dim small">
          Listed by the index{' '}
          {operation.kind === 'PURGE' || !repository || !owner ? (
            short(index)
          ) : (
            <Link className="mono" to={paths.version(repository, owner, index)}>
              {short(index)}
            </Link>
          )}
        </p>
      ))}
    </>
  )
}
