import type { ReactNode } from 'react'
import { Link } from 'react-router'
import { short } from './text'

type Props = { name: string; to?: string; note?: ReactNode; children?: ReactNode }

/** A row's first cell: its name, badges beside that, and one line below. */
export function Named({ name, to, note, children }: Props) {
  const shown = short(name)
  const look = shown === name ? { className: 'name' } : { className: 'name mono', title: name }
  return (
    <>
      <div className="row">
        {to ? (
          <Link {...look} to={to}>
            {shown}
          </Link>
        ) : (
          <span {...look}>{shown}</span>
        )}
        {children}
      </div>
      {note && <div className="dim small clamp">{note}</div>}
    </>
  )
}
