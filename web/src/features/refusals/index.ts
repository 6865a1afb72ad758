import { ShieldX } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

export const refusals: Feature = {
  server: [
    {
      path: 'refusals',
      needs: 'ADMIN',
      lazy: lazily(() => import('./RefusalsPage')),
      link: { label: 'Refusals', icon: ShieldX },
    },
    { path: 'refusals/check', needs: 'ADMIN', lazy: lazily(() => import('./CheckPage')) },
  ],
}
