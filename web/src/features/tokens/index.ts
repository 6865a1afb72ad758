import { KeyRound } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

export const tokens: Feature = {
  server: [
    {
      path: 'tokens',
      lazy: lazily(() => import('./TokensPage')),
      link: { label: 'Tokens', icon: KeyRound, shown: (viewer) => !viewer.anonymous },
    },
  ],
}
