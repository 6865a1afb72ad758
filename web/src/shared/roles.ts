import type { NamespaceState, Role } from '@/api/generated'
import { sentence } from './text'

export const roles: Role[] = ['READER', 'PUBLISHER', 'MAINTAINER', 'ADMIN']

const rights: Record<Role, string> = {
  READER: 'download',
  PUBLISHER: 'download and publish',
  MAINTAINER: 'also delete and restore',
  ADMIN: 'everything',
}

/** A role as an option of a list. */
export function roleChoice(value: Role) {
  return { value, label: `${sentence(value)}: ${rights[value]}` }
}

export type ScopedRole = { role: Role; scope?: string | null }

export function roleOn({ role, scope }: ScopedRole) {
  return `${sentence(role)} on ${scope ?? 'the whole server'}`
}

export function includes(role: Role | null | undefined, needed: Role) {
  return role != null && roles.indexOf(role) >= roles.indexOf(needed)
}

/** Whether all of inner lies in outer. Each is a repository's path, a namespace's slug, or nothing for the server. */
export function contains(outer: string | null | undefined, inner: string | null | undefined) {
  return !outer || `${inner ?? ''}/`.startsWith(`${outer}/`)
}

/** The highest of some roles that covers a scope. */
export function roleIn(held: ScopedRole[], scope: string) {
  return roles.findLast((role) => held.some((each) => each.role === role && contains(each.scope, scope)))
}

/** Whether to offer a change: it needs the role, and a namespace that takes changes. */
export function mayChange(namespace: { state: NamespaceState }, role: Role | null | undefined, needed: Role) {
  return namespace.state === 'ACTIVE' && includes(role, needed)
}
