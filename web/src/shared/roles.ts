import type { NamespaceState, Role } from '@/api/generated'

export const roles: Role[] = ['READER', 'PUBLISHER', 'MAINTAINER', 'ADMIN']

export function includes(role: Role | null | undefined, needed: Role) {
  return role != null && roles.indexOf(role) >= roles.indexOf(needed)
}

/** Whether to offer a change: it needs the role, and a namespace that takes changes. */
export function mayChange(namespace: { state: NamespaceState }, role: Role | null | undefined, needed: Role) {
  return namespace.state === 'ACTIVE' && includes(role, needed)
}
