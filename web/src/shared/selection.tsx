import { Button } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { count } from './text'

export type Selection = ReturnType<typeof useSelection>

/**
 * Chosen rows, across pages, or all that match but for some. A change of scope, such as the filter,
 * clears it: nothing stays selected that the table can no longer show.
 */
export function useSelection(scope: unknown) {
  const none = { scope: JSON.stringify(scope), marked: [] as string[], all: false }
  const [state, setState] = useState(none)
  if (state.scope !== none.scope) setState(none)
  const { marked, all } = state
  return {
    all,
    keys: all ? [] : marked,
    /** The rows that were taken out of all. */
    except: all ? marked : [],
    has: (key: string) => all !== marked.includes(key),
    set(changed: string[], selected: boolean) {
      const others = marked.filter((key) => !changed.includes(key))
      setState({ ...state, marked: selected === all ? others : [...others, ...changed] })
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
  const except = selection.except.length > 0 ? ` except ${count(selection.except.length)}` : ''
  return (
    <section className="selection card" aria-label="Selection">
      <span className="name" role="status">
        {selection.all ? `Selected ${everything}${except}` : `${count(selection.keys.length)} selected`}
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
