import { useState } from 'react'
import type { UsageSummaryQuery } from '@/api/generated'
import { DayChart } from '@/shared/DayChart'
import { useSettings } from '@/shared/params'
import { Section } from '@/shared/Section'
import { Toggle } from '@/shared/Toggle'
import { bytes, counted, dayName } from '@/shared/text'

type Day = UsageSummaryQuery['usage']['days'][number]

function readout(day: Day) {
  const stored = `${bytes(day.bytes)} stored${day.carried ? ' (carried)' : ''}`
  return `${dayName(day.date)}: ${stored}, ${bytes(day.servedBytes)} served, ${counted(day.downloadsCount, 'download')}`
}

export function Days({ days }: { days: Day[] }) {
  const settings = useSettings()
  const shown = settings.oneOf('chart', ['served']) ?? 'stored'
  const [date, setDate] = useState<string>()
  const pointed = days.find((day) => day.date === date)
  const carried = shown === 'stored' ? days.filter((day) => day.carried).length : 0
  const partOf = (day: Day) =>
    shown === 'served'
      ? { name: 'live', size: day.servedBytes }
      : { name: day.carried ? 'carried' : 'live', size: day.bytes }
  const summary = `Bytes ${shown} on each day`
  const choices = [
    { value: 'stored', label: 'Stored' },
    { value: 'served', label: 'Served' },
  ]
  return (
    <div className="card padded">
      <Section
        title="Day by day"
        description={pointed ? readout(pointed) : summary}
        actions={<Toggle choices={choices} value={shown} onChange={(value) => settings.set('chart', value)} />}
      >
        <DayChart
          label={summary}
          days={days.map((day) => ({ date: day.date, parts: [partOf(day)] }))}
          onPoint={setDate}
        />
        {carried > 0 && (
          <ul className="legend">
            <li className="dim">
              <i className="carried" />
              {counted(carried, 'day')} not measured, carried from the day before
            </li>
          </ul>
        )}
      </Section>
    </div>
  )
}
