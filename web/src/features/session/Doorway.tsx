import type { ReactNode } from 'react'
import logo from '@/app/logo.svg'
import { useTitle } from '@/shared/PageHeader'

/** A narrow page without the navigation. */
export function Doorway({
  title,
  heading = title,
  children,
}: {
  title: string
  heading?: string
  children: ReactNode
}) {
  useTitle(title)
  return (
    <main className="sign-in">
      <header>
        <img src={logo} alt="" width={44} height={44} />
        <h1>{heading}</h1>
      </header>
      {children}
    </main>
  )
}
