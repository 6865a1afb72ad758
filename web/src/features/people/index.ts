import { User, Users } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

export const people: Feature = {
  server: [
    { path: 'users', needs: 'ADMIN', lazy: lazily(() => import('./UsersPage')), link: { label: 'Users', icon: User } },
    { path: 'users/:user', needs: 'ADMIN', lazy: lazily(() => import('./UserPage')) },
    {
      path: 'groups',
      needs: 'ADMIN',
      lazy: lazily(() => import('./GroupsPage')),
      link: { label: 'Groups', icon: Users },
    },
    { path: 'groups/:group', needs: 'ADMIN', lazy: lazily(() => import('./GroupPage')) },
    { path: 'account', needs: 'account', lazy: lazily(() => import('./AccountPage')) },
  ],
}
