import { NativeSelect } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { RepositoryNamesDocument, type Role } from '@/api/generated'
import { query } from '@/api/hooks'
import type { Fields } from '@/shared/Form'
import { roleChoice, roles } from '@/shared/roles'
import { useSession } from '@/shared/scope'

/** Asks for a role, and for its scope within a namespace or the server. A repository leaves no choice. */
export function RoleFields({ within, usual }: { within?: string; usual: Role }) {
  const { namespaces } = useSession()
  const [slug, setSlug] = useState(within ?? namespaces.nodes[0]?.slug ?? '')
  const isNamespace = slug !== '' && !slug.includes('/')
  const names = useQuery({ ...query(RepositoryNamesDocument, { namespace: slug }), enabled: isNamespace })
  const repositories = names.data?.namespace?.repositories.nodes ?? []
  return (
    <>
      {!within && (
        <NativeSelect
          label="Namespace"
          value={slug}
          onChange={(event) => setSlug(event.currentTarget.value)}
          data={[...namespaces.nodes.map(({ slug }) => slug), { value: '', label: 'The whole server' }]}
        />
      )}
      {isNamespace ? (
        <NativeSelect
          key={slug}
          name="scope"
          label="Repository"
          data={[
            { value: slug, label: 'All repositories' },
            ...repositories.map(({ name, path }) => ({ value: path, label: name })),
          ]}
        />
      ) : (
        <input type="hidden" name="scope" value={slug} />
      )}
      <NativeSelect name="role" label="Role" defaultValue={usual} data={roles.map(roleChoice)} />
    </>
  )
}

export function readRole(field: Fields) {
  return { role: field('role') as Role, scope: field('scope') || null }
}
