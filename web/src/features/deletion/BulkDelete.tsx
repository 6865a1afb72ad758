import { Trash2 } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Filter } from '@/api/generated'
import { useShowPreview } from '@/features/operations/show'
import { ActionButton } from '@/shared/ActionButton'
import { type Selection, SelectionBar } from '@/shared/selection'
import type { Preview } from './preview'

type Props = { selection: Selection; filter: Filter | undefined; noun: string; preview: Preview; children?: ReactNode }

/** The bar below a table whose rows are keyed by name. */
export function BulkDelete({ selection, filter, noun, preview, children }: Props) {
  const showPreview = useShowPreview(selection.clear)
  async function start() {
    const { all, keys, except } = selection
    const chosen = all ? { except, ...(filter ? { filter } : { all }) } : { names: keys }
    await showPreview(await preview(chosen, filter?.name))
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
