import { Button, Stack } from '@mantine/core'
import { useWindowEvent } from '@mantine/hooks'
import { hashKey, keepPreviousData, useQuery } from '@tanstack/react-query'
import { type PointerEvent, type ReactNode, useEffect, useRef, useState } from 'react'
import { useLocation, useSearchParams } from 'react-router'
import type { Document } from '@/api/client'
import { type Connection, query } from '@/api/hooks'
import { Failure } from './Failure'
import { Loading } from './Loading'
import { Table, type TableProps } from './Table'
import { count } from './text'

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
  const top = useScrollOnChange(cursor.after)
  const options = query(document, { ...variables, after: cursor.after })
  const { data, error, isPlaceholderData, isFetching, refetch } = useQuery({
    ...options,
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data && changing?.(connection(state.data)?.nodes ?? []) ? 2000 : false),
  })
  const asked = hashKey(options.queryKey)
  const [shown, onPointerDown] = useStillWhilePressed({ page: data && connection(data), asked })
  const { page } = shown
  const outdated = isPlaceholderData || shown.asked !== asked
  const next = page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : undefined

  function content() {
    if (error) {
      return (
        <Stack gap="xs" align="start">
          <Failure error={error} />
          <Button size="xs" variant="default" loading={isFetching} onClick={() => refetch()}>
            Try again
          </Button>
        </Stack>
      )
    }
    if (page?.nodes.length) return <Table {...table} rows={page.nodes} busy={outdated} />
    if (!data || outdated) return <Loading />
    if (!page) return <Failure error="This list no longer exists, or you may not read it." />
    return cursor.after ? <p className="card padded dim">Nothing is left on this page.</p> : empty
  }

  return (
    <div>
      <div ref={top} className="list-top" />
      <div onPointerDown={onPointerDown}>{content()}</div>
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
              disabled={!next || outdated}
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

/** Rows that moved between a press and its release would lose the click. */
function useStillWhilePressed<Value>(value: Value) {
  const [held, setHeld] = useState<Value>()
  const release = () => held && setTimeout(() => setHeld(undefined))
  useWindowEvent('pointerup', release, { capture: true })
  useWindowEvent('pointercancel', release, { capture: true })
  useWindowEvent('contextmenu', release, { capture: true })
  // A dialog's events also bubble here, and a list that opens over it may swallow the release.
  const hold = ({ currentTarget, target }: PointerEvent) => currentTarget.contains(target as Node) && setHeld(value)
  return [held ?? value, hold] as const
}

/** Brings an element into view whenever the page of the list is another. */
function useScrollOnChange(after: string | undefined) {
  const element = useRef<HTMLDivElement>(null)
  const last = useRef(after)
  useEffect(() => {
    if (last.current !== after) element.current?.scrollIntoView({ block: 'nearest' })
    last.current = after
  }, [after])
  return element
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
