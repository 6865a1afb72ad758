import { HardDrive } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

export const capacity: Feature = {
  server: [
    {
      path: 'capacity',
      needs: 'ADMIN',
      lazy: lazily(() => import('./CapacityPage')),
      link: { label: 'Capacity', icon: HardDrive },
    },
  ],
}
