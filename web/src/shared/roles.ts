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

export function roleOn({ role, scope }: { role: Role; scope?: string | null }) {
  return `${sentence(role)} on ${scope ?? 'the whole server'}`
}

export function includes(role: Role | null | undefined, needed: Role) {
  return role != null && roles.indexOf(role) >= roles.indexOf(needed)
}

/** Whether to offer a change: it needs the role, and a namespace that takes changes. */
export function mayChange(namespace: { state: NamespaceState }, role: Role | null | undefined, needed: Role) {
  return namespace.state === 'ACTIVE' && includes(role, needed)
}
