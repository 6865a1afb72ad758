import { useQuery, useSuspenseQuery } from '@tanstack/react-query'
import { useEffect } from 'react'
import { useParams } from 'react-router'
import { found } from '@/api/client'
import { NamespaceDocument, NamespaceNamesDocument, RepositoryDocument, RepositoryNamesDocument } from '@/api/generated'
import { everyRow, query, sessionQuery, useData } from '@/api/hooks'

export function useSession() {
  return useSuspenseQuery(sessionQuery).data
}

/** The namespace that the URL names. */
export function useNamespace() {
  const { namespace: slug = '' } = useParams()
  return found(useData(NamespaceDocument, { slug }).namespace, `The namespace ${slug}`)
}

/** The repository that the URL names. */
export function useRepository() {
  const { namespace, repository } = useParams()
  const path = `${namespace}/${repository}`
  return found(useData(RepositoryDocument, { path }).repository, `The repository ${path}`)
}

const lastNamespace = 'purser-namespace'

/** The namespace that the navigation shows: the URL's, or else the last one visited, or else the first. */
export function useCurrentNamespace() {
  const known = useSession().namespaces.nodes
  const slug = useParams().namespace ?? localStorage.getItem(lastNamespace) ?? ''
  const listed = known.find((namespace) => namespace.slug === slug)
  const fetched = useQuery({ ...query(NamespaceDocument, { slug }), enabled: !listed && slug !== '' })
  const current = listed ?? fetched.data?.namespace ?? undefined
  useEffect(() => {
    if (current) localStorage.setItem(lastNamespace, current.slug)
  }, [current])
  return current ?? known[0]
}

/** Every namespace, for a picker, which must also show the error. */
export function useNamespaceNames(enabled: boolean) {
  const { data, error } = useQuery({ ...everyRow(NamespaceNamesDocument, {}, (result) => result.namespaces), enabled })
  return { slugs: data?.map(({ slug }) => slug) ?? [], error }
}

/** Every repository of a namespace, for a picker, which must also show the error. */
export function useRepositoryNames(namespace: string) {
  const { data, error } = useQuery({
    ...everyRow(RepositoryNamesDocument, { namespace }, (result) => result.namespace?.repositories),
    enabled: namespace !== '',
  })
  return { repositories: data ?? [], error }
}
