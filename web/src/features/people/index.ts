import { User, Users } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

const shown = ({ role }: { role?: string | null }) => role === 'ADMIN'

export const people: Feature = {
  server: [
    { path: 'users', lazy: lazily(() => import('./UsersPage')), link: { label: 'Users', icon: User, shown } },
    { path: 'users/:user', lazy: lazily(() => import('./UserPage')) },
    { path: 'groups', lazy: lazily(() => import('./GroupsPage')), link: { label: 'Groups', icon: Users, shown } },
    { path: 'groups/:group', lazy: lazily(() => import('./GroupPage')) },
    { path: 'account', lazy: lazily(() => import('./AccountPage')) },
  ],
}
