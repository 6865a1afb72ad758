import { Badge } from '@mantine/core'
import type { UsageFiguresFragment, UsageKind, UsageRowFragment } from '@/api/generated'
import { labelText } from '@/shared/labels'
import { Named } from '@/shared/Named'
import { bytes, sentence } from '@/shared/text'
import type { View } from './view'

const explanations: Partial<Record<UsageKind, string>> = {
  UNREFERENCED: 'Held by nothing, and not collected yet',
  UNLABELLED: 'All that lacks this label',
  OTHER: 'Held or served for no package, such as searches',
}

export function growth({ startBytes, endBytes }: UsageFiguresFragment) {
  const change = endBytes - startBytes
  return `${change > 0 ? '+' : change < 0 ? '−' : ''}${bytes(Math.abs(change))}`
}

export function byteDays(figures: UsageFiguresFragment) {
  return `${bytes(figures.byteDays)}-days`
}

/** Names repeat, as when a repository is purged and made again. */
export function rowKey({ name }: UsageRowFragment, index: number) {
  return `${index} ${name}`
}

export function RowName({ row, view, brief }: { row: UsageRowFragment; view: View; brief?: boolean }) {
  const { name, kind, deleted, labels } = row
  const note = explanations[kind] ?? (!view.report.label && labels.map(labelText).join(', '))
  return (
    <Named name={name || sentence(kind)} to={view.inside(row)} note={!brief && note}>
      {name && kind !== 'CONTENT' && <Badge>{sentence(kind)}</Badge>}
      {deleted && <Badge color="yellow">Deleted</Badge>}
    </Named>
  )
}
