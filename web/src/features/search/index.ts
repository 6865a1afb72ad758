import { type Feature, lazily } from '@/app/feature'

export const search: Feature = {
  server: [{ path: 'search', lazy: lazily(() => import('./SearchPage')) }],
}
