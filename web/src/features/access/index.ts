import { ShieldCheck } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

const link = { label: 'Access', icon: ShieldCheck }

export const access: Feature = {
  server: [
    {
      path: 'access',
      needs: 'ADMIN',
      lazy: lazily(() => import('./ServerAccessPage')),
      link: { ...link, label: 'All access' },
    },
  ],
  namespace: [{ path: 'access', needs: 'ADMIN', lazy: lazily(() => import('./NamespaceAccessPage')), link }],
  repository: [{ path: 'access', needs: 'ADMIN', lazy: lazily(() => import('./RepositoryAccessPage')), link }],
}
