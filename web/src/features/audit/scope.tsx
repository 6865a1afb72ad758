import type { ReactNode } from 'react'
import { useParams } from 'react-router'
import { PageHeader } from '@/shared/PageHeader'
import { paths } from '@/shared/paths'
import { Section } from '@/shared/Section'

/** The scope that the URL names, as the API takes it, and the path of its pages. */
export function useScope() {
  const { namespace, repository } = useParams()
  if (!namespace) return { scope: null, base: '', title: 'the whole server' }
  const scope = repository ? `${namespace}/${repository}` : namespace
  return { scope, base: repository ? paths.repository(scope) : paths.namespace(scope), title: scope }
}

type Props = { title: string; description: ReactNode; actions?: ReactNode; children: ReactNode }

/** A page of the server or a namespace, or a tab of a repository, which has its header already. */
export function ScopePage({ children, ...header }: Props) {
  const { namespace, repository } = useParams()
  if (repository) return <Section {...header}>{children}</Section>
  return (
    <>
      <PageHeader {...header} crumbs={namespace ? [{ label: namespace, to: paths.namespace(namespace) }] : undefined} />
      {children}
    </>
  )
}
