import { NativeSelect } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useNavigate } from 'react-router'
import { LabelKeysDocument } from '@/api/generated'
import { query } from '@/api/hooks'
import { DayFilter } from '@/shared/filters'
import { levels, ranges, type View } from './view'

const labelPrefix = 'label:'

export function Controls({ view: { range, report, changed } }: { view: View }) {
  const navigate = useNavigate()
  const { data, error } = useQuery(query(LabelKeysDocument, {}))
  const { from, to, by, label } = report
  const keys = [...new Set([...(data?.labelKeys ?? []), ...(label ? [label] : [])])]
  const change = (changes: Record<string, string>) => navigate(changed(changes), { replace: true })

  // A custom range starts as the one that was shown.
  const chooseRange = (range: string) =>
    change({ range, ...(range === 'custom' ? { from, to } : { from: '', to: '' }) })
  const chooseRows = (rows: string) =>
    change(rows.startsWith(labelPrefix) ? { label: rows.slice(labelPrefix.length) } : { by: rows, label: '' })

  return (
    <div className="row">
      <NativeSelect
        aria-label="Period"
        data={ranges}
        value={range}
        onChange={(event) => chooseRange(event.currentTarget.value)}
      />
      {range === 'custom' && <DayFilter name="from" label="From" />}
      {range === 'custom' && <DayFilter name="to" label="To" />}
      <NativeSelect
        aria-label="Group by"
        maw={280}
        data={[
          ...levels.map((value) => ({ value, label: `By ${value.toLowerCase()}` })),
          ...keys.map((key) => ({ value: labelPrefix + key, label: `By label: ${key}` })),
        ]}
        value={label ? labelPrefix + label : by}
        error={error && 'The labels could not be loaded.'}
        onChange={(event) => chooseRows(event.currentTarget.value)}
      />
    </div>
  )
}
