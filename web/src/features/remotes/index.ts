import { CloudDownload, Signpost } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

export const remotes: Feature = {
  repository: [
    {
      path: 'upstream',
      lazy: lazily(() => import('./UpstreamPage')),
      link: { label: 'Upstream', icon: CloudDownload, shown: ({ kind }) => kind === 'REMOTE' },
    },
    {
      path: 'resolve',
      lazy: lazily(() => import('./ResolvePage')),
      link: { label: 'Resolve', icon: Signpost, shown: ({ kind }) => kind !== 'HOSTED' },
    },
  ],
}
