import type { ReactNode } from 'react'

/** A link that a publisher wrote. Anything but a web address stays text. */
export function ExternalLink({ href, children }: { href: string | undefined; children?: ReactNode }) {
  if (!href || !/^https?:\/\//i.test(href)) return <span>{children}</span>
  return (
    <a href={href} target="_blank" rel="nofollow noreferrer ugc">
      {children}
    </a>
  )
}
