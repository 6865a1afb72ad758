import { Boxes, Settings, Terminal } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'
import { mayChange } from '@/shared/roles'

export const repositories: Feature = {
  namespace: [
    {
      path: 'repositories',
      lazy: lazily(() => import('./RepositoriesPage')),
      link: { label: 'Repositories', icon: Boxes },
    },
  ],
  repository: [
    { path: 'setup', lazy: lazily(() => import('./SetUpPage')), link: { label: 'Set up', icon: Terminal } },
    {
      path: 'settings',
      lazy: lazily(() => import('./SettingsPage')),
      link: {
        label: 'Settings',
        icon: Settings,
        shown: ({ namespace, viewerRole }) => mayChange(namespace, viewerRole, 'MAINTAINER'),
      },
    },
  ],
}
