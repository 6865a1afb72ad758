import { Navigate } from 'react-router'
import { paths } from '@/shared/paths'
import { useCurrentNamespace, useSession } from '@/shared/scope'

export function Home() {
  const { viewer } = useSession()
  const namespace = useCurrentNamespace()
  if (namespace) return <Navigate replace to={paths.namespace(namespace.slug)} />
  return <Navigate replace to={viewer.anonymous ? paths.signIn() : '/namespaces'} />
}
