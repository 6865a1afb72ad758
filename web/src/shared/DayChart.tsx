import './charts.css'
import { bytes, dayName } from './text'

/** Its name is the class that gives it its colour. */
export type Part = { name: string; size: number }

export function share(part: number, whole: number) {
  return `${(100 * part) / Math.max(whole, 1)}%`
}

export function Stacked({ parts, whole }: { parts: Part[]; whole: number }) {
  return parts.map(
    ({ name, size }) => size > 0 && <i key={name} className={name} style={{ flexBasis: share(size, whole) }} />,
  )
}

/** The top of an axis whose half is a round number too. */
function ceiling(size: number) {
  const unit = 1024 ** Math.floor(Math.log2(Math.max(size, 1)) / 10)
  const step = 2 * 10 ** Math.max(Math.floor(Math.log10(size / unit / 2)), 0) * unit
  return Math.max(Math.ceil(size / step), 1) * step
}

type Props = {
  /** What a screen reader says in its place. */
  label: string
  /** Every day of the period, so that the axis is true. One that was not measured has no parts. */
  days: { date: string; parts: Part[] }[]
  onPoint: (date: string | undefined) => void
}

/** A bar of bytes for each day. */
export function DayChart({ label, days, onPoint }: Props) {
  const top = ceiling(Math.max(0, ...days.map(({ parts }) => parts.reduce((sum, { size }) => sum + size, 0))))
  const named = new Set([0, 0.5, 1].flatMap((place) => days[Math.floor(place * (days.length - 1))]?.date ?? []))
  return (
    <div className="chart" role="img" aria-label={label}>
      <div className="sizes">
        {[top, top / 2, 0].map((size) => (
          <span key={size}>{bytes(size)}</span>
        ))}
      </div>
      <div className="days" onPointerLeave={() => onPoint(undefined)}>
        {days.map(({ date, parts }) => (
          <div key={date} onPointerEnter={() => onPoint(date)}>
            <Stacked parts={parts} whole={top} />
          </div>
        ))}
      </div>
      <div className="dates">
        {[...named].map((date) => (
          <span key={date}>{dayName(date)}</span>
        ))}
      </div>
    </div>
  )
}
