import { Button } from '@mantine/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useLocation, useSearchParams } from 'react-router'
import type { Document } from '@/api/client'
import { query } from '@/api/hooks'
import { Failure } from './Failure'
import { Loading } from './Loading'
import { Table, type TableProps } from './Table'
import { count } from './text'

type Connection<Row> = {
  nodes: Row[]
  pageInfo: { hasNextPage: boolean; endCursor?: string | null }
  totalCount?: number
}

type Props<Result, Variables, Row> = TableProps<NoInfer<Row>> & {
  /** A query that takes $after. */
  document: Document<Result, Variables>
  variables: NoInfer<Variables>
  connection: (result: Result) => Connection<Row> | null | undefined
  empty: ReactNode
  /** Tells the cursors apart where a page has several tables. */
  name?: string
  /** Whether the rows are changing by themselves, so that they should be read again every two seconds. */
  changing?: (rows: NoInfer<Row>[]) => boolean
}

/** A table over a keyset-paged list. It only ever holds one page, whose cursor is in the URL. */
export function PagedTable<Result, Variables, Row>({
  document,
  variables,
  connection,
  empty,
  name,
  changing,
  ...table
}: Props<Result, Variables, Row>) {
  const cursor = useCursor(name ? `${name}-after` : 'after')
  const { data, error, isPlaceholderData } = useQuery({
    ...query(document, { ...variables, after: cursor.after }),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data && changing?.(connection(state.data)?.nodes ?? []) ? 2000 : false),
  })
  const page = data && connection(data)
  const next = page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : undefined

  function content() {
    if (error) return <Failure error={error} />
    if (!data) return <Loading />
    if (page?.nodes.length) return <Table {...table} rows={page.nodes} busy={isPlaceholderData} />
    return cursor.after ? <p className="card padded dim">Nothing is left on this page.</p> : empty
  }

  return (
    <div>
      {content()}
      {(next || cursor.after) && (
        <nav className="pager" aria-label={`Pages of ${table.label}`}>
          <span className="dim small">{page?.totalCount !== undefined && `${count(page.totalCount)} in all`}</span>
          <div className="row">
            <Button size="xs" variant="default" disabled={!cursor.after} onClick={cursor.back}>
              Previous
            </Button>
            <Button
              size="xs"
              variant="default"
              disabled={!next || isPlaceholderData}
              onClick={() => next && cursor.forward(next)}
            >
              Next
            </Button>
          </div>
        </nav>
      )}
    </div>
  )
}

/** Cursors only lead forwards, so the way back is kept in the history entry. Without it, back is the first page. */
function useCursor(param: string) {
  const [params, setParams] = useSearchParams()
  const trails: Record<string, string[] | undefined> = useLocation().state ?? {}
  const after = params.get(param) ?? undefined
  const trail = trails[param] ?? []
  function go(to: string | undefined, behind: string[]) {
    const next = new URLSearchParams(params)
    if (to) next.set(param, to)
    else next.delete(param)
    setParams(next, { state: { ...trails, [param]: behind } })
  }
  return {
    after,
    forward: (to: string) => go(to, after ? [...trail, after] : []),
    back: () => go(trail.at(-1), trail.slice(0, -1)),
  }
}
