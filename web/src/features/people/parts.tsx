import { TextInput } from '@mantine/core'
import type { GroupQuery, UserKind, UserSummaryFragment } from '@/api/generated'
import { StatusBadge } from '@/shared/badges'
import type { Fields } from '@/shared/Form'
import { Named } from '@/shared/Named'
import { paths } from '@/shared/paths'

export const kinds: Record<UserKind, string> = {
  LOCAL: 'Password',
  SSO: 'Single sign-on',
  SERVICE: 'Service account',
}

export function UserName({ user }: { user: UserSummaryFragment }) {
  return (
    <Named name={user.name} to={paths.user(user.name)} note={user.displayName}>
      {user.disabled && <StatusBadge status="DISABLED" />}
    </Named>
  )
}

export function NewName() {
  return (
    <TextInput
      name="name"
      label="Name"
      description="Lower-case letters, digits and . _ @ + -. It never changes."
      required
      autoComplete="off"
      autoCapitalize="none"
      data-autofocus
    />
  )
}

export function NewPassword({ name = 'password', label }: { name?: string; label: string }) {
  return (
    <TextInput
      name={name}
      label={label}
      description="At least 10 characters."
      type="password"
      autoComplete="new-password"
      required
    />
  )
}

export function GroupFields({ group }: { group?: GroupQuery['group'] }) {
  return (
    <>
      <TextInput name="description" label="Description" defaultValue={group?.description ?? ''} />
      <TextInput
        name="ssoName"
        label="Name at the provider"
        description="With single sign-on, whoever has this in their groups claim is a member."
        defaultValue={group?.ssoName ?? ''}
        autoComplete="off"
      />
    </>
  )
}

export function readGroup(field: Fields) {
  return { description: field('description').trim(), ssoName: field('ssoName').trim() || null }
}
