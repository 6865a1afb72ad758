import type { OperationSummaryFragment } from '@/api/generated'
import { StatusBadge } from '@/shared/badges'
import { kinds } from './wording'

/** What has come of an operation. Its state alone says only that it ran to the end. */
export function OperationStatus({ operation }: { operation: OperationSummaryFragment }) {
  const { kind, state, dryRun, heldBack, appliedAs, undoneBy, trashedCount, appliedCount, skippedCount } = operation
  if (undoneBy) return <StatusBadge status="UNDONE" label={trashedCount > 0 ? 'Partly undone' : 'Undone'} />
  if (state !== 'SUCCEEDED') return <StatusBadge status={state} />
  if (appliedAs) return <StatusBadge status="PREVIEW" label={heldBack ? 'Approved' : 'Applied'} />
  if (heldBack) return <StatusBadge status="PAUSED" label="Held back" />
  if (dryRun) return <StatusBadge status="PREVIEW" label="Preview only" />
  if (skippedCount === 0) return <StatusBadge status={state} />
  const extent = appliedCount === 0 ? 'Nothing' : 'Partly'
  return <StatusBadge status="BLOCKED" label={`${extent} ${kinds[kind].applied.toLowerCase()}`} />
}
