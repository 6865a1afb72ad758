import { MutationCache, QueryCache, QueryClient, queryOptions, useSuspenseQuery } from '@tanstack/react-query'
import { ApiError, type Document, found, hasCode, post, request, unwrap } from './client'
import { SessionDocument, type SessionQuery } from './generated'
import { follow, tabs, viewerId } from './viewer'

export const sessionQuery = queryOptions({
  queryKey: ['session'],
  async queryFn() {
    const session = unwrap(await post<SessionQuery>({ query: SessionDocument.toString() }, ''))
    await follow(session.viewer)
    return session
  },
})

function recheckSession() {
  void queryClient.refetchQueries(sessionQuery)
}

// A session can end at any moment, and so can a role.
function noticeRefusal(error: Error) {
  if (['UNAUTHENTICATED', 'FORBIDDEN', 'NOT_FOUND'].some((code) => hasCode(error, code))) recheckSession()
}

tabs.onmessage = ({ data }) => data !== viewerId() && recheckSession()

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error, { queryKey }) => queryKey[0] !== sessionQuery.queryKey[0] && noticeRefusal(error),
  }),
  // Figures on one page depend on changes made on any other, so a change refreshes all that is shown.
  mutationCache: new MutationCache({ onError: noticeRefusal, onSuccess: () => void refresh() }),
  defaultOptions: {
    // The server may be on this machine, so the browser's idea of being offline says nothing.
    queries: { networkMode: 'always', retry: (failures, error) => failures < 1 && !(error instanceof ApiError) },
    mutations: { networkMode: 'always' },
  },
})

/** Drops what no page shows now, so that an old answer, such as "not found", is not shown again. */
export function forgetUnused() {
  queryClient.removeQueries({ type: 'inactive', fetchStatus: 'idle' })
}

export function refresh() {
  forgetUnused()
  return queryClient.invalidateQueries()
}

export function query<Result, Variables>(document: Document<Result, Variables>, variables: NoInfer<Variables>) {
  return queryOptions({
    queryKey: [document.toString(), variables],
    queryFn: () => request(document, variables),
  })
}

/** Suspends until the data is there. A failure goes to the route's error page. */
export function useData<Result, Variables>(document: Document<Result, Variables>, variables: NoInfer<Variables>) {
  return useSuspenseQuery(query(document, variables)).data
}

export type Connection<Row> = {
  nodes: Row[]
  pageInfo: { hasNextPage: boolean; endCursor?: string | null }
  totalCount?: number
}

/** All the rows of a query that takes $after, for a picker. */
export function everyRow<Result, Variables, Row>(
  document: Document<Result, Variables>,
  variables: NoInfer<Variables>,
  connection: (result: Result) => Connection<Row> | null | undefined,
) {
  return queryOptions({
    queryKey: [document.toString(), variables, 'every row'],
    async queryFn() {
      const rows: Row[] = []
      for (let after: string | null | undefined; ; ) {
        const { nodes, pageInfo } = found(connection(await request(document, { ...variables, after })), 'This list')
        rows.push(...nodes)
        if (!pageInfo.hasNextPage) return rows
        after = pageInfo.endCursor
      }
    },
  })
}
