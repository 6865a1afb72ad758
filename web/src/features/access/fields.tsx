import { NativeSelect } from '@mantine/core'
import { useState } from 'react'
import type { Role } from '@/api/generated'
import { Failure } from '@/shared/Failure'
import type { Fields } from '@/shared/Form'
import { roleChoice, roles } from '@/shared/roles'
import { useNamespaceNames, useRepositoryNames, useSession } from '@/shared/scope'

/** Asks for a role, and for its scope within a namespace or the server. A repository leaves no choice. */
export function RoleFields({ within, usual }: { within?: string; usual: Role }) {
  const first = useSession().namespaces.nodes[0]?.slug ?? ''
  const [slug, setSlug] = useState(within ?? first)
  const isNamespace = slug !== '' && !slug.includes('/')
  const namespaces = useNamespaceNames(!within)
  const { repositories, error } = useRepositoryNames(isNamespace ? slug : '')
  // The chosen one is listed from the start, or the box would name the whole server in its place.
  const slugs = [...new Set([...namespaces.slugs, slug])].filter(Boolean)
  return (
    <>
      {!within && (
        <NativeSelect
          label="Namespace"
          value={slug}
          onChange={(event) => setSlug(event.currentTarget.value)}
          data={[...slugs, { value: '', label: 'The whole server' }]}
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
      <Failure error={namespaces.error ?? error} />
      <NativeSelect name="role" label="Role" defaultValue={usual} data={roles.map(roleChoice)} />
    </>
  )
}

export function readRole(field: Fields) {
  return { role: field('role') as Role, scope: field('scope') || null }
}
