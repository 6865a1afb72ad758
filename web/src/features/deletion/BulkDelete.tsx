import { Trash2 } from 'lucide-react'
import { type ReactNode, useEffect, useRef } from 'react'
import type { Filter } from '@/api/generated'
import { useShowOperation } from '@/features/operations/show'
import { ActionButton } from '@/shared/ActionButton'
import { useSettings } from '@/shared/params'
import { type Selection, SelectionBar } from '@/shared/selection'
import type { Preview } from './preview'

type Props = { selection: Selection; filter: Filter | undefined; noun: string; preview: Preview; children?: ReactNode }

/** The bar below a table whose rows are keyed by name. */
export function BulkDelete({ selection, filter, noun, preview, children }: Props) {
  const show = useShowOperation()
  const shown = useSettings().get('operation')
  const previewed = useRef<string>(undefined)
  // Cancelling the preview keeps the selection. Applying it leads to another operation.
  useEffect(() => {
    if (previewed.current && shown && shown !== previewed.current) {
      previewed.current = undefined
      selection.clear()
    }
  })
  async function start() {
    const everything = filter ? { filter } : { all: true }
    previewed.current = await preview(selection.all ? everything : { names: selection.keys })
    await show(previewed.current)
  }
  return (
    <SelectionBar selection={selection} everything={filter ? `all matching ${noun}s` : `all ${noun}s`}>
      {children}
      <ActionButton size="xs" color="red" leftSection={<Trash2 size={14} />} action={start}>
        Preview delete
      </ActionButton>
    </SelectionBar>
  )
}
