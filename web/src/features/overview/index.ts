import { ChartColumn } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

export const overview: Feature = {
  namespace: [
    {
      index: true,
      lazy: lazily(() => import('./OverviewPage')),
      link: { label: 'Overview', icon: ChartColumn, shown: (namespace) => namespace.viewerRole != null },
    },
  ],
}
