import './charts.css'
import { useState } from 'react'
import { Link } from 'react-router'
import type { StoragePartsFragment } from '@/api/generated'
import { useSettings } from '@/shared/params'
import { Section } from '@/shared/Section'
import { bytes, daysFromNow } from '@/shared/text'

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

function share(part: number, whole: number) {
  return `${(100 * part) / Math.max(whole, 1)}%`
}

function Stacked({ storage, whole }: { storage: Storage; whole: number }) {
  return partsOf(storage).map(
    ({ name, size }) => size > 0 && <i key={name} className={name} style={{ flexBasis: share(size, whole) }} />,
  )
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
        <Stacked storage={storage} whole={Math.max(quota ?? 0, stored)} />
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
const dayName = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric', timeZone: 'UTC' })

/** The top of an axis whose half is a round number too. */
function ceiling(size: number) {
  const unit = 1024 ** Math.floor(Math.log2(Math.max(size, 1)) / 10)
  const step = 2 * 10 ** Math.max(Math.floor(Math.log10(size / unit / 2)), 0) * unit
  return Math.max(Math.ceil(size / step), 1) * step
}

export function History({ days }: { days: StoragePartsFragment[] }) {
  const settings = useSettings()
  const range = settings.oneOf('days', ranges) ?? '30'
  const [pointed, setPointed] = useState<StoragePartsFragment>()
  const measured = new Map(days.map((day) => [day.date, day]))
  // A day on which nothing was measured keeps its place, so that the axis is true.
  const dates = Array.from({ length: Number(range) }, (_, index) => daysFromNow(index + 1 - Number(range)).slice(0, 10))
  const sizes = dates.flatMap((date) => measured.get(date)?.deduplicatedSizeBytes ?? [])
  const top = ceiling(Math.max(0, ...sizes))
  const change = (sizes.at(-1) ?? 0) - (sizes[0] ?? 0)
  const summary =
    sizes.length < 2 ? 'Measured once a day' : `${change < 0 ? 'Down' : 'Up'} ${bytes(Math.abs(change))} in this period`
  const readout =
    pointed &&
    `${dayName.format(new Date(pointed.date))}: ${partsOf(pointed)
      .map(({ label, size }) => `${bytes(size)} ${label.toLowerCase()}`)
      .join(', ')}`

  const picker = (
    <div className="ranges">
      {ranges.map((days) => (
        <button key={days} type="button" aria-pressed={days === range} onClick={() => settings.set('days', days)}>
          {days} days
        </button>
      ))}
    </div>
  )
  return (
    <Section title="Storage over time" description={readout ?? summary} actions={picker}>
      <div className="chart" role="img" aria-label={`Bytes stored on each of the last ${range} days. ${summary}.`}>
        <div className="sizes">
          {[top, top / 2, 0].map((size) => (
            <span key={size}>{bytes(size)}</span>
          ))}
        </div>
        <div className="days" onPointerLeave={() => setPointed(undefined)}>
          {dates.map((date) => {
            const day = measured.get(date)
            return (
              <div key={date} onPointerEnter={() => setPointed(day)}>
                {day && <Stacked storage={day} whole={top} />}
              </div>
            )
          })}
        </div>
        <div className="dates">
          {[0, 0.5, 1].map((place) => (
            <span key={place}>{dayName.format(new Date(daysFromNow((1 - place) * (1 - Number(range)))))}</span>
          ))}
        </div>
      </div>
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
