import { createBrowserRouter } from 'react-router'
import { SignIn } from '@/features/session/SignIn'
import { ErrorPage, NoSuchPage } from './ErrorPage'
import { lazily } from './feature'
import { Home } from './Home'
import { namespacePages, repositoryPages, serverPages } from './pages'
import { RepositoryLayout } from './RepositoryLayout'
import { Root, Shell } from './Shell'

const repository = { path: 'repositories/:repository', Component: RepositoryLayout, children: repositoryPages }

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
              ...serverPages,
              { path: 'namespaces/:namespace', children: [...namespacePages, repository] },
              { path: '*', Component: NoSuchPage },
            ],
          },
        ],
      },
    ],
  },
])
