import { Fragment, type ReactNode, useEffect } from 'react'
import { Link } from 'react-router'

export type Crumb = { label: string; to: string }

type Props = { title: string; crumbs?: Crumb[]; badges?: ReactNode; description?: ReactNode; actions?: ReactNode }

export function useTitle(...parts: (string | undefined)[]) {
  const title = [...parts, 'Purser'].filter(Boolean).join(' · ')
  useEffect(() => {
    document.title = title
  }, [title])
}

export function PageHeader({ title, crumbs, badges, description, actions }: Props) {
  useTitle(title, crumbs?.at(-1)?.label)
  return (
    <header className="page-header">
      <div>
        {crumbs && (
          <nav className="crumbs" aria-label="Breadcrumb">
            {crumbs.map(({ label, to }) => (
              <Fragment key={to}>
                <Link to={to}>{label}</Link>
                <span aria-hidden>/</span>
              </Fragment>
            ))}
          </nav>
        )}
        <div className="row">
          <h1>{title}</h1>
          {badges}
        </div>
        {description && <p className="dim break">{description}</p>}
      </div>
      {actions && <div className="row">{actions}</div>}
    </header>
  )
}
