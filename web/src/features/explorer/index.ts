import { Braces } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

export const explorer: Feature = {
  server: [
    { path: 'explorer', lazy: lazily(() => import('./ExplorerPage')), link: { label: 'API explorer', icon: Braces } },
  ],
}
