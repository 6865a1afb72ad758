import { Checkbox } from '@mantine/core'
import { Trash2 } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import type { Filter } from '@/api/generated'
import { useShowPreview } from '@/features/operations/show'
import { ActionButton } from '@/shared/ActionButton'
import { useFormat } from '@/shared/formats'
import { useRepository } from '@/shared/scope'
import { type Selection, SelectionBar } from '@/shared/selection'
import type { Preview } from './preview'

type Props = { selection: Selection; filter: Filter | undefined; noun: string; preview: Preview; children?: ReactNode }

/** The bar below a table whose rows are keyed by name. */
export function BulkDelete({ selection, filter, noun, preview, children }: Props) {
  const showPreview = useShowPreview(selection.clear)
  const { format, kind } = useRepository()
  const { manifests } = useFormat(format)
  const [ignoreDependents, setIgnoreDependents] = useState(false)
  const { all, keys, except } = selection
  // What is named, or all without exception, goes whatever depends on it.
  const spares = kind === 'HOSTED' && !manifests && all && (!!filter || except.length > 0)
  async function start() {
    const chosen = all
      ? { except, ...(filter ? { filter } : { all }), ...(spares && { ignoreDependents }) }
      : { names: keys }
    await showPreview(await preview(chosen, filter?.name))
  }
  return (
    <SelectionBar selection={selection} everything={filter ? `all matching ${noun}s` : `all ${noun}s`}>
      {spares && (
        <Checkbox
          size="xs"
          label="Even what other versions depend on"
          checked={ignoreDependents}
          onChange={(event) => setIgnoreDependents(event.currentTarget.checked)}
        />
      )}
      {children}
      <ActionButton size="xs" color="red" leftSection={<Trash2 size={14} />} action={start}>
        Preview delete
      </ActionButton>
    </SelectionBar>
  )
}
