import { BrushCleaning } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'
import { includes } from '@/shared/roles'

const link = { label: 'Clean-up', icon: BrushCleaning }

export const cleanup: Feature = {
  namespace: [
    {
      path: 'cleanup',
      lazy: lazily(() => import('./NamespaceCleanupPage')),
      link: { ...link, shown: ({ viewerRole }) => includes(viewerRole, 'ADMIN') },
    },
  ],
  repository: [
    {
      path: 'cleanup',
      lazy: lazily(() => import('./RepositoryCleanupPage')),
      link: { ...link, shown: ({ kind, viewerRole }) => kind !== 'VIRTUAL' && includes(viewerRole, 'MAINTAINER') },
    },
  ],
}
