import { ShieldCheck } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

const link = { label: 'Access', icon: ShieldCheck }
const administered = ({ viewerRole }: { viewerRole?: string | null }) => viewerRole === 'ADMIN'

export const access: Feature = {
  server: [
    {
      path: 'access',
      lazy: lazily(() => import('./ServerAccessPage')),
      link: { ...link, label: 'All access', shown: (viewer) => viewer.role === 'ADMIN' },
    },
  ],
  namespace: [
    { path: 'access', lazy: lazily(() => import('./NamespaceAccessPage')), link: { ...link, shown: administered } },
  ],
  repository: [
    { path: 'access', lazy: lazily(() => import('./RepositoryAccessPage')), link: { ...link, shown: administered } },
  ],
}
