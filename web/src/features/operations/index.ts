import { Activity } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

export const operations: Feature = {
  namespace: [
    {
      path: 'operations',
      needs: 'account',
      lazy: lazily(() => import('./OperationsPage')),
      link: { label: 'Operations', icon: Activity },
    },
  ],
}
