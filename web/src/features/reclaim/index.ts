import { Eraser } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

const pages = [
  {
    path: 'reclaim',
    needs: 'ADMIN' as const,
    lazy: lazily(() => import('./ReclaimPage')),
    link: { label: 'Free space', icon: Eraser },
  },
]

export const reclaim: Feature = { server: pages, namespace: pages }
