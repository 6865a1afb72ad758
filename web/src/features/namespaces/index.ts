import { Building2, Settings } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'
import { includes } from '@/shared/roles'

export const namespaces: Feature = {
  server: [
    {
      path: 'namespaces',
      lazy: lazily(() => import('./NamespacesPage')),
      link: { label: 'Namespaces', icon: Building2 },
    },
  ],
  namespace: [
    {
      path: 'settings',
      lazy: lazily(() => import('./SettingsPage')),
      link: { label: 'Settings', icon: Settings, shown: ({ viewerRole }) => includes(viewerRole, 'ADMIN') },
    },
  ],
}
