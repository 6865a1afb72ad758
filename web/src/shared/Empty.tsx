import { type LucideIcon, SearchX } from 'lucide-react'
import type { ReactNode } from 'react'

type Props = {
  icon: LucideIcon
  title: string
  /** What to do next. */
  children: ReactNode
  action?: ReactNode
  /** Whether it is all that the page shows. */
  page?: boolean
}

export function Empty({ icon: Icon, title, children, action, page }: Props) {
  return (
    <div className={page ? 'empty' : 'empty card'}>
      <Icon size={20} />
      {page ? <h1>{title}</h1> : <strong>{title}</strong>}
      <p className="dim">{children}</p>
      {action}
    </div>
  )
}

export function NoMatch() {
  return (
    <Empty icon={SearchX} title="Nothing matches">
      Change or clear the filters to see more.
    </Empty>
  )
}
