import { NativeSelect, TextInput } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { request } from '@/api/client'
import { RepositoryNamesDocument, type Role, TokenCreateDocument } from '@/api/generated'
import { query } from '@/api/hooks'
import { type Fields, FormDialog } from '@/shared/Form'
import { includes, roleChoice, roles } from '@/shared/roles'
import { useSession } from '@/shared/scope'
import { daysFromNow } from '@/shared/text'

const lifetimes = [
  ...[7, 30, 90, 365].map((days) => ({ value: String(days), label: `In ${days} days` })),
  { value: '', label: 'Never' },
]

type Props = {
  /** Fixes the token's scope. */
  repository?: { path: string; viewerRole: Role }
  /** The service account that it is for. */
  owner?: string
  onCreated: (secret: string) => void
  onClose: () => void
}

export function TokenDialog({ repository: fixed, owner, onCreated, onClose }: Props) {
  const { viewer, namespaces } = useSession()
  const [slug, setSlug] = useState(viewer.tokenRole ? '' : (namespaces.nodes[0]?.slug ?? ''))
  const [path, setPath] = useState('')
  const names = useQuery({ ...query(RepositoryNamesDocument, { namespace: slug }), enabled: !fixed && slug !== '' })
  const repositories = names.data?.namespace?.repositories.nodes ?? []
  const broadRole = slug ? namespaces.nodes.find((namespace) => namespace.slug === slug)?.viewerRole : viewer.tokenRole
  const repository =
    fixed ?? repositories.find((candidate) => candidate.path === path) ?? (broadRole ? undefined : repositories[0])
  const allowed = roles.filter((role) => includes(repository?.viewerRole ?? broadRole, role))

  async function create(field: Fields) {
    const days = field('expiresAt')
    const { tokenCreate } = await request(TokenCreateDocument, {
      input: {
        name: field('name').trim(),
        owner,
        role: field('role') as Role,
        scope: repository?.path ?? (slug || null),
        expiresAt: days ? daysFromNow(Number(days)) : null,
      },
    })
    onCreated(tokenCreate.secret)
  }

  return (
    <FormDialog
      title={fixed ? `New token for ${fixed.path}` : owner ? `New token for ${owner}` : 'New token'}
      submit="Create token"
      disabled={allowed.length === 0}
      onSubmit={create}
      onClose={onClose}
    >
      <TextInput
        name="name"
        label="Name"
        description="Where it will be used, such as “laptop” or “release pipeline”."
        defaultValue={fixed?.path}
        required
        autoComplete="off"
        data-autofocus
      />
      {!fixed && (
        <NativeSelect
          label="Namespace"
          value={slug}
          onChange={(event) => setSlug(event.currentTarget.value)}
          data={[
            ...(viewer.tokenRole ? [{ value: '', label: 'All namespaces' }] : []),
            ...namespaces.nodes.map(({ slug }) => slug),
          ]}
        />
      )}
      {!fixed && slug && (
        <NativeSelect
          label="Repository"
          value={repository?.path ?? ''}
          onChange={(event) => setPath(event.currentTarget.value)}
          data={[
            ...(broadRole ? [{ value: '', label: 'All repositories' }] : []),
            ...repositories.map(({ name, path }) => ({ value: path, label: name })),
          ]}
        />
      )}
      <NativeSelect
        key={allowed.length}
        name="role"
        label="Role"
        defaultValue={allowed.includes('PUBLISHER') ? 'PUBLISHER' : 'READER'}
        data={allowed.map(roleChoice)}
      />
      <NativeSelect name="expiresAt" label="Expires" defaultValue="90" data={lifetimes} />
    </FormDialog>
  )
}
