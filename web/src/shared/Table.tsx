import { Checkbox, UnstyledButton, VisuallyHidden } from '@mantine/core'
import { ArrowDown, ArrowUp } from 'lucide-react'
import type { ReactNode } from 'react'
import { useSettings } from './params'
import type { Selection } from './selection'

export type Column<Row> = {
  /** Empty for a column of buttons. */
  title: string
  cell: (row: Row) => ReactNode
  /** The API's order without its direction, such as SIZE. */
  sort?: string
  end?: boolean
  /** Dimmed, and left out on a phone. */
  minor?: boolean
}

export type TableProps<Row> = {
  label: string
  columns: (Column<Row> | false)[]
  rowKey: (row: Row, index: number) => string
  /** The order that the rows are in. A column's header changes the setting "order". */
  order?: string
  selection?: Selection
  /** What a screen reader calls a row's check box, or undefined if the row cannot be selected. */
  selectAs?: (row: Row) => string | undefined
}

function classOf({ end, minor }: { end?: boolean; minor?: boolean }) {
  return [end && 'end', minor && 'minor'].filter(Boolean).join(' ')
}

export function Table<Row>({
  label,
  rows,
  rowKey,
  order,
  selection,
  selectAs,
  busy,
  ...props
}: TableProps<Row> & { rows: Row[]; busy?: boolean }) {
  const columns = props.columns.filter((column) => column !== false)
  const keyed = rows.map((row, index) => {
    const key = rowKey(row, index)
    return { row, key, name: selectAs ? selectAs(row) : key }
  })
  const selectable = keyed.filter(({ name }) => name !== undefined).map(({ key }) => key)
  const selected = selectable.filter((key) => selection?.has(key)).length
  return (
    <div className="table card" aria-busy={busy}>
      <table aria-label={label}>
        <thead>
          <tr>
            {selection && (
              <th className="check">
                <Checkbox
                  size="xs"
                  aria-label="Select this page"
                  disabled={busy || selectable.length === 0}
                  checked={selected > 0 && selected === selectable.length}
                  indeterminate={selected > 0 && selected < selectable.length}
                  onChange={() => selection.set(selectable, selected < selectable.length)}
                />
              </th>
            )}
            {columns.map((column) => (
              <Heading key={column.title} column={column} order={order} />
            ))}
          </tr>
        </thead>
        <tbody>
          {keyed.map(({ row, key, name }) => (
            <tr key={key} className={selection?.has(key) ? 'selected' : undefined}>
              {selection && (
                <td className="check">
                  {name !== undefined && (
                    <Checkbox
                      size="xs"
                      aria-label={`Select ${name}`}
                      disabled={busy}
                      checked={selection.has(key)}
                      onChange={(event) => selection.set([key], event.currentTarget.checked)}
                    />
                  )}
                </td>
              )}
              {columns.map((column) => (
                <td key={column.title} className={classOf(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}

function Heading<Row>({ column, order }: { column: Column<Row>; order: string | undefined }) {
  const settings = useSettings()
  const { title, sort } = column
  if (!sort) return <th className={classOf(column)}>{title || <VisuallyHidden>Actions</VisuallyHidden>}</th>
  const ascending = order === `${sort}_ASC`
  const descending = order === `${sort}_DESC`
  // Names start from A; sizes and times from the largest and latest.
  const next = descending || (!ascending && sort === 'NAME') ? 'ASC' : 'DESC'
  return (
    <th className={classOf(column)} aria-sort={ascending ? 'ascending' : descending ? 'descending' : undefined}>
      <UnstyledButton onClick={() => settings.set('order', `${sort}_${next}`)}>
        {title}
        {ascending && <ArrowUp size={13} />}
        {descending && <ArrowDown size={13} />}
      </UnstyledButton>
    </th>
  )
}

/** The order that the URL asks for, if it is by one of the keys. */
export function useOrder<Key extends string>(keys: Key[], fallback: NoInfer<`${Key}_${'ASC' | 'DESC'}`>) {
  return (
    useSettings().oneOf(
      'order',
      keys.flatMap((key) => [`${key}_ASC`, `${key}_DESC`] as const),
    ) ?? fallback
  )
}
