import { Outlet, type RouteObject } from 'react-router'
import { ApiError } from '@/api/client'
import type { Role } from '@/api/generated'
import { useSession } from '@/shared/scope'
import { sentence } from '@/shared/text'
import { meets, type Need, type Page } from './feature'

type UseRole = () => Role | null | undefined

/** Closes each page to those whom it is not for, who could otherwise reach its buttons by its address. */
export function gated<Scope>(pages: Page<Scope>[], useRole: UseRole): RouteObject[] {
  return pages.map((page) =>
    page.needs ? { element: <Gate need={page.needs} useRole={useRole} />, children: [page] } : page,
  )
}

function Gate({ need, useRole }: { need: Need; useRole: UseRole }) {
  if (meets(need, useSession().viewer, useRole())) return <Outlet />
  const message = need === 'account' ? 'Sign in to see this page.' : `This page needs the role ${sentence(need)}.`
  throw new ApiError({ message, extensions: { code: 'FORBIDDEN' } })
}
