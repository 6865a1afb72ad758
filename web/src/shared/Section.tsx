import type { ReactNode } from 'react'

type Props = { title: string; description?: ReactNode; actions?: ReactNode; children?: ReactNode }

export function Section({ title, description, actions, children }: Props) {
  return (
    <section className="section">
      <header>
        <div>
          <h2>{title}</h2>
          {description && <p className="dim small break">{description}</p>}
        </div>
        {actions}
      </header>
      {children}
    </section>
  )
}
