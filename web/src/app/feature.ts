import type { LucideIcon } from 'lucide-react'
import type { ComponentType } from 'react'
import type { RouteObject } from 'react-router'
import type { NamespaceSummaryFragment, RepositoryDetailsFragment, Role, SessionQuery } from '@/api/generated'
import { includes } from '@/shared/roles'

type Viewer = SessionQuery['viewer']

/** Whom a page is for: anyone who has signed in, or those with a role on the page's scope. */
export type Need = 'account' | Role

export function meets(need: Need | undefined, viewer: Viewer, role: Role | null | undefined) {
  return !need || (need === 'account' ? !viewer.anonymous : includes(role, need))
}

/** A page below the server, a namespace or a repository. One with a link also appears in the navigation. */
export type Page<Scope> = RouteObject & {
  needs?: Need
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

export function linksOf<Scope extends Viewer | { viewerRole?: Role | null }>(
  pages: Page<Scope>[],
  scope: Scope,
  viewer: Viewer,
  base: string,
) {
  const role = 'viewerRole' in scope ? scope.viewerRole : viewer.role
  return pages.flatMap(({ link, path, needs }) =>
    link && meets(needs, viewer, role) && (link.shown?.(scope, viewer) ?? true)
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
  const pages = [{ ...page, needs: 'ADMIN' as const, link }]
  return { server: pages, namespace: pages, repository: pages }
}
