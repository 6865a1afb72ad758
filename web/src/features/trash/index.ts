import { Trash2 } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

export const trash: Feature = {
  namespace: [
    {
      path: 'trash',
      lazy: lazily(() => import('./TrashPage')),
      link: { label: 'Trash', icon: Trash2, shown: (_, viewer) => !viewer.anonymous },
    },
  ],
}
