import { ScrollText } from 'lucide-react'
import { forAdministrators, lazily } from '@/app/feature'

export const audit = forAdministrators(
  { path: 'audit', lazy: lazily(() => import('./AuditPage')) },
  { label: 'Audit log', icon: ScrollText },
)
