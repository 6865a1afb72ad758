import { KeyRound } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

export const tokens: Feature = {
  server: [
    {
      path: 'tokens',
      needs: 'account',
      lazy: lazily(() => import('./TokensPage')),
      link: { label: 'Tokens', icon: KeyRound },
    },
  ],
}
