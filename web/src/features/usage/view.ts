import { useSearchParams } from 'react-router'
import type { UsageLevel, UsageOrder, UsageRowFragment } from '@/api/generated'
import { useSettings } from '@/shared/params'
import { daysFromNow } from '@/shared/text'

export const ranges = [
  { value: 'this-month', label: 'This month' },
  { value: 'last-month', label: 'Last month' },
  { value: '30-days', label: 'Last 30 days' },
  { value: 'custom', label: 'Custom' },
] as const

export const levels: UsageLevel[] = ['NAMESPACE', 'REPOSITORY', 'PACKAGE']

export const orders: { value: UsageOrder; label: string }[] = [
  { value: 'BYTE_DAYS', label: 'Most byte-days first' },
  { value: 'END_BYTES', label: 'Largest first' },
  { value: 'GROWTH', label: 'Most growth first' },
  { value: 'SERVED_BYTES', label: 'Most served first' },
  { value: 'NAME', label: 'In order of name' },
]

/** The first and last day of each preset, in UTC like the books. */
function presets() {
  const today = daysFromNow(0).slice(0, 10)
  const firstOf = (day: string) => `${day.slice(0, 8)}01`
  const lastMonthsEnd = daysFromNow(-1, Date.parse(firstOf(today))).slice(0, 10)
  return {
    'this-month': { from: firstOf(today), to: today },
    'last-month': { from: firstOf(lastMonthsEnd), to: lastMonthsEnd },
    '30-days': { from: daysFromNow(-29).slice(0, 10), to: today },
  }
}

/** The report that the URL asks for. */
export function useView() {
  const settings = useSettings()
  const [params] = useSearchParams()
  const range =
    settings.oneOf(
      'range',
      ranges.map(({ value }) => value),
    ) ?? 'this-month'
  const usual = presets()[range === 'custom' ? 'this-month' : range]
  const period =
    range === 'custom' ? { from: settings.get('from') || usual.from, to: settings.get('to') || usual.to } : usual
  const report = {
    ...period,
    by: settings.oneOf('by', levels) ?? 'NAMESPACE',
    namespace: settings.get('namespace') || undefined,
    repository: settings.get('repository') || undefined,
    label: settings.get('label') || undefined,
  }

  /** The address of this view with some settings changed, on its first page. An empty value removes one. */
  function changed(changes: Record<string, string>) {
    const all = Object.entries({ ...Object.fromEntries(params), after: '', ...changes })
    return `/usage?${new URLSearchParams(all.filter(([, value]) => value))}`
  }

  /** The address of what a row is made of. */
  function inside(row: UsageRowFragment) {
    const { kind, namespace, repository } = row
    if (kind !== 'CONTENT' || !namespace || row.package) return undefined
    return repository
      ? changed({ by: 'PACKAGE', namespace, repository: `${namespace}/${repository}` })
      : changed({ by: 'REPOSITORY', namespace })
  }

  const order =
    settings.oneOf(
      'order',
      orders.map(({ value }) => value),
    ) ?? 'BYTE_DAYS'
  return { range, report, order, changed, inside }
}

export type View = ReturnType<typeof useView>
