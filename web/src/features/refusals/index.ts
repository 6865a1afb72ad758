import { ShieldX } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

export const refusals: Feature = {
  server: [
    {
      path: 'refusals',
      lazy: lazily(() => import('./RefusalsPage')),
      link: { label: 'Refusals', icon: ShieldX, shown: (viewer) => viewer.role === 'ADMIN' },
    },
    { path: 'refusals/check', lazy: lazily(() => import('./CheckPage')) },
  ],
}
