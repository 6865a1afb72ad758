import type { LucideIcon } from 'lucide-react'
import type { ComponentType } from 'react'
import type { RouteObject } from 'react-router'
import type { NamespaceSummaryFragment, RepositoryDetailsFragment, Role, SessionQuery } from '@/api/generated'

type Viewer = SessionQuery['viewer']

/** A page below the server, a namespace or a repository. One with a link also appears in the navigation. */
export type Page<Scope> = RouteObject & {
  link?: {
    label: string | ((scope: Scope) => string)
    icon: LucideIcon
    shown?: (scope: Scope, viewer: Viewer) => boolean
  }
}

/** What a folder of features/ adds to the application. */
export type Feature = {
  server?: Page<Viewer>[]
  namespace?: Page<NamespaceSummaryFragment>[]
  /** These are the tabs of a repository. */
  repository?: Page<RepositoryDetailsFragment>[]
}

/** A route's component, fetched when it is first opened. */
export function lazily(load: () => Promise<{ default: ComponentType }>) {
  return async () => ({ Component: (await load()).default })
}

export function linksOf<Scope>(pages: Page<Scope>[], scope: Scope, viewer: Viewer, base: string) {
  return pages.flatMap(({ link, path }) =>
    link && (link.shown?.(scope, viewer) ?? true)
      ? [
          {
            ...link,
            label: typeof link.label === 'string' ? link.label : link.label(scope),
            to: path ? `${base}/${path}` : base,
            end: !path,
          },
        ]
      : [],
  )
}

/** A page that the server, each namespace and each repository have for their administrators. */
export function forAdministrators(page: RouteObject, link: { label: string; icon: LucideIcon }): Feature {
  const below = [
    { ...page, link: { ...link, shown: (scope: { viewerRole?: Role | null }) => scope.viewerRole === 'ADMIN' } },
  ]
  return {
    server: [{ ...page, link: { ...link, shown: (viewer) => viewer.role === 'ADMIN' } }],
    namespace: below,
    repository: below,
  }
}
