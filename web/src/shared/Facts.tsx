import type { ReactNode } from 'react'

/** Labelled values, without those that are missing. */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }) {
  return (
    <dl className="facts">
      {facts.map(([label, value]) =>
        value ? (
          <div key={label}>
            <dt className="break">{label}</dt>
            <dd>{value}</dd>
          </div>
        ) : null,
      )}
    </dl>
  )
}

export type Figure = { label: string; value: string; note?: ReactNode }

/** A row of headline numbers. */
export function Figures({ figures }: { figures: (Figure | false)[] }) {
  return (
    <dl className="figures card">
      {figures.map(
        (figure) =>
          figure && (
            <div key={figure.label}>
              <dt>{figure.label}</dt>
              <dd className="value">{figure.value}</dd>
              {figure.note && <dd className="dim small">{figure.note}</dd>}
            </div>
          ),
      )}
    </dl>
  )
}
