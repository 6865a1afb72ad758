import './charts.css'
import type { Choice } from './filters'

type Props = { choices: Choice[]; value: string; onChange: (value: string) => void }

/** Chooses what a chart shows. */
export function Toggle({ choices, value: chosen, onChange }: Props) {
  return (
    <div className="ranges">
      {choices.map(({ value, label }) => (
        <button key={value} type="button" aria-pressed={value === chosen} onClick={() => onChange(value)}>
          {label}
        </button>
      ))}
    </div>
  )
}
