import { Package } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

export const packages: Feature = {
  repository: [
    {
      index: true,
      lazy: lazily(() => import('./PackagesPage')),
      link: { label: ({ kind }) => (kind === 'VIRTUAL' ? 'Members' : 'Packages'), icon: Package },
    },
    {
      path: 'packages/:package',
      lazy: lazily(() => import('./PackageLayout')),
      children: [
        { index: true, lazy: lazily(() => import('./PackagePage')) },
        { path: 'versions', lazy: lazily(() => import('./VersionsPage')) },
        { path: 'tags', lazy: lazily(() => import('./TagsPage')) },
      ],
    },
    { path: 'packages/:package/versions/:version', lazy: lazily(() => import('@/features/versions/VersionPage')) },
  ],
}
