import { MutationCache, QueryCache, QueryClient, queryOptions, useSuspenseQuery } from '@tanstack/react-query'
import { ApiError, type Document, hasCode, request } from './client'
import { SessionDocument } from './generated'

// A session can end at any moment. Asking again who the caller is brings up the sign-in page.
function noticeEndedSession(error: Error) {
  if (hasCode(error, 'UNAUTHENTICATED') || hasCode(error, 'NOT_FOUND')) {
    void queryClient.invalidateQueries(query(SessionDocument, {}), { cancelRefetch: false })
  }
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError: (error, { queryKey }) => queryKey[0] !== SessionDocument.toString() && noticeEndedSession(error),
  }),
  // Figures on one page depend on changes made on any other, so a change refreshes all that is shown.
  mutationCache: new MutationCache({ onError: noticeEndedSession, onSuccess: () => void refresh() }),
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
