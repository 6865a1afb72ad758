import './charts.css'
import { useState } from 'react'
import { Link } from 'react-router'
import type { StoragePartsFragment } from '@/api/generated'
import { DayChart, Stacked, share } from '@/shared/DayChart'
import { useSettings } from '@/shared/params'
import { Section } from '@/shared/Section'
import { Toggle } from '@/shared/Toggle'
import { bytes, dayName, daysFromNow } from '@/shared/text'

/** Past days do not tell unfinished pushes from what is live. */
type Storage = Omit<StoragePartsFragment, 'date'> & { unfinishedBytes?: number }

function partsOf({ deduplicatedSizeBytes, trashedBytes, unreferencedBytes, unfinishedBytes = 0 }: Storage) {
  return [
    { name: 'live', label: 'Live', size: deduplicatedSizeBytes - trashedBytes - unreferencedBytes - unfinishedBytes },
    ...(unfinishedBytes > 0 ? [{ name: 'unfinished', label: 'Unfinished pushes', size: unfinishedBytes }] : []),
    { name: 'trashed', label: 'In the trash', size: trashedBytes },
    { name: 'unreferenced', label: 'Unreferenced', size: unreferencedBytes },
  ]
}

export function StorageBar({ storage, quota }: { storage: Storage; quota: number | null | undefined }) {
  const stored = storage.deduplicatedSizeBytes
  const parts = partsOf(storage)
  if (quota != null)
    parts.push({
      name: 'free',
      label: stored > quota ? 'Over the quota' : 'Left of the quota',
      size: Math.abs(quota - stored),
    })
  return (
    <div>
      <div className="meter">
        <Stacked parts={partsOf(storage)} whole={Math.max(quota ?? 0, stored)} />
      </div>
      <ul className="legend">
        {parts.map(({ name, label, size }) => (
          <li key={name}>
            <i className={name} />
            <span className="dim">{label}</span>
            <span className="name">{bytes(size)}</span>
          </li>
        ))}
      </ul>
    </div>
  )
}

const ranges = ['30', '90', '365']

export function History({ days }: { days: StoragePartsFragment[] }) {
  const settings = useSettings()
  const range = settings.oneOf('days', ranges) ?? '30'
  const [pointed, setPointed] = useState<StoragePartsFragment>()
  const measured = new Map(days.map((day) => [day.date, day]))
  const dates = Array.from({ length: Number(range) }, (_, index) => daysFromNow(index + 1 - Number(range)).slice(0, 10))
  const sizes = dates.flatMap((date) => measured.get(date)?.deduplicatedSizeBytes ?? [])
  const change = (sizes.at(-1) ?? 0) - (sizes[0] ?? 0)
  const summary =
    sizes.length < 2 ? 'Measured once a day' : `${change < 0 ? 'Down' : 'Up'} ${bytes(Math.abs(change))} in this period`
  const readout =
    pointed &&
    `${dayName(pointed.date)}: ${partsOf(pointed)
      .map(({ label, size }) => `${bytes(size)} ${label.toLowerCase()}`)
      .join(', ')}`

  const choices = ranges.map((value) => ({ value, label: `${value} days` }))
  const picker = <Toggle choices={choices} value={range} onChange={(days) => settings.set('days', days)} />
  return (
    <Section title="Storage over time" description={readout ?? summary} actions={picker}>
      <DayChart
        label={`Bytes stored on each of the last ${range} days. ${summary}.`}
        days={dates.map((date) => {
          const day = measured.get(date)
          return { date, parts: day ? partsOf(day) : [] }
        })}
        onPoint={(date) => setPointed(measured.get(date ?? ''))}
      />
    </Section>
  )
}

export type Share = { label: string; note?: string; to?: string; color?: string; sizeBytes: number }

export function Shares({ shares, whole }: { shares: Share[]; whole: number }) {
  return (
    <ul className="shares card padded">
      {shares.map(
        ({ label, note, to, color, sizeBytes }) =>
          sizeBytes > 0 && (
            <li key={label}>
              <div className="row">
                {to ? (
                  <Link className="name" to={to}>
                    {label}
                  </Link>
                ) : (
                  <span className="name">{label}</span>
                )}
                <span className="dim small grow">{note}</span>
                {bytes(sizeBytes)}
              </div>
              <div className="meter">
                <i className="unreferenced" style={{ flexBasis: share(sizeBytes, whole), background: color }} />
              </div>
            </li>
          ),
      )}
    </ul>
  )
}
