import { createBrowserRouter } from 'react-router'
import { SignIn } from '@/features/session/SignIn'
import { useNamespace, useRepository, useSession } from '@/shared/scope'
import { ErrorPage, NoSuchPage } from './ErrorPage'
import { lazily } from './feature'
import { gated } from './Gate'
import { Home } from './Home'
import { namespacePages, repositoryPages, serverPages } from './pages'
import { RepositoryLayout } from './RepositoryLayout'
import { Root, Shell } from './Shell'

const useServerRole = () => useSession().viewer.role
const useNamespaceRole = () => useNamespace().viewerRole
const useRepositoryRole = () => useRepository().viewerRole

const repository = {
  path: 'repositories/:repository',
  Component: RepositoryLayout,
  children: gated(repositoryPages, useRepositoryRole),
}

export const router = createBrowserRouter([
  {
    Component: Root,
    ErrorBoundary: ErrorPage,
    HydrateFallback: () => null,
    children: [
      { path: 'sign-in', Component: SignIn },
      { path: 'logins/:id', lazy: lazily(() => import('@/features/session/ClientLogin')) },
      {
        Component: Shell,
        children: [
          {
            ErrorBoundary: ErrorPage,
            children: [
              { index: true, Component: Home },
              ...gated(serverPages, useServerRole),
              { path: 'namespaces/:namespace', children: [...gated(namespacePages, useNamespaceRole), repository] },
              { path: '*', Component: NoSuchPage },
            ],
          },
        ],
      },
    ],
  },
])
