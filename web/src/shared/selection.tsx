import { Button } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { count } from './text'

export type Selection = ReturnType<typeof useSelection>

/**
 * Chosen rows, across pages, or all that match. A change of scope, such as the filter, clears it:
 * nothing stays selected that the table can no longer show.
 */
export function useSelection(scope: unknown) {
  const none = { scope: JSON.stringify(scope), keys: [] as string[], all: false }
  const [state, setState] = useState(none)
  if (state.scope !== none.scope) setState(none)
  const { keys, all } = state
  return {
    keys,
    all,
    has: (key: string) => all || keys.includes(key),
    /** page is what stays selected of "all" when one row is taken out of it. */
    set(changed: string[], selected: boolean, page: string[]) {
      const others = (all ? page : keys).filter((key) => !changed.includes(key))
      setState({ ...none, keys: selected ? [...others, ...changed] : others })
    },
    selectAll: () => setState({ ...none, all: true }),
    clear: () => setState(none),
  }
}

type Props = {
  selection: Selection
  /** Offers to select beyond the page, such as "all versions". */
  everything?: string
  children: ReactNode
}

export function SelectionBar({ selection, everything, children }: Props) {
  if (!selection.all && selection.keys.length === 0) return null
  return (
    <section className="selection card" aria-label="Selection">
      <span className="name" role="status">
        {selection.all ? `Selected ${everything}` : `${count(selection.keys.length)} selected`}
      </span>
      {everything && !selection.all && (
        <Button size="xs" variant="subtle" onClick={selection.selectAll}>
          Select {everything}
        </Button>
      )}
      <Button size="xs" variant="subtle" color="gray" onClick={selection.clear}>
        Clear
      </Button>
      {children}
    </section>
  )
}
