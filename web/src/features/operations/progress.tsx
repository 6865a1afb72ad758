import { Progress } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { createClient } from 'graphql-sse'
import { useEffect } from 'react'
import { endpoint } from '@/api/client'
import {
  OperationDocument,
  OperationProgressDocument,
  type OperationProgressSubscription,
  type OperationSummaryFragment,
} from '@/api/generated'
import { query, queryClient, refresh } from '@/api/hooks'
import { count } from '@/shared/text'

const events = createClient({ url: endpoint, retryAttempts: 0 })

export function isRunning({ state }: OperationSummaryFragment) {
  return state === 'QUEUED' || state === 'RUNNING'
}

export function doneCount({ appliedCount, skippedCount, failedCount }: OperationSummaryFragment) {
  return appliedCount + skippedCount + failedCount
}

/** Follows an operation as it advances, and refreshes the page's data when it has ended. */
export function useOperation(id: string) {
  const { data, error, isPending } = useQuery({
    ...query(OperationDocument, { id }),
    // A proxy may buffer or cut the stream, so polling stands behind it.
    refetchInterval: ({ state }) => (state.data?.operation && isRunning(state.data.operation) ? 2000 : false),
  })
  const operation = data?.operation
  const running = operation ? isRunning(operation) : undefined
  useEffect(() => {
    if (running === false) void refresh()
    if (!running) return
    return events.subscribe<OperationProgressSubscription>(
      { query: OperationProgressDocument.toString(), variables: { id } },
      {
        next: ({ data }) => data && queryClient.setQueryData(query(OperationDocument, { id }).queryKey, data),
        error() {},
        complete() {},
      },
    )
  }, [id, running])
  return { operation, error, isPending }
}

export function OperationProgress({ operation }: { operation: OperationSummaryFragment }) {
  const done = doneCount(operation)
  const total = operation.totalCount
  return (
    <div>
      <Progress
        aria-label="Progress"
        value={total ? (100 * done) / total : 100}
        animated={!total}
        transitionDuration={200}
        mb={6}
      />
      <p className="dim small">
        {operation.state === 'QUEUED'
          ? 'Waiting to start'
          : total == null
            ? 'Counting'
            : `${count(done)} of ${count(total)}`}
      </p>
    </div>
  )
}
