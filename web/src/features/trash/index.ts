import { Trash2 } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

export const trash: Feature = {
  namespace: [
    {
      path: 'trash',
      needs: 'account',
      lazy: lazily(() => import('./TrashPage')),
      link: { label: 'Trash', icon: Trash2 },
    },
  ],
}
