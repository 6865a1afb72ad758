import { Webhook } from 'lucide-react'
import { forAdministrators, lazily } from '@/app/feature'

export const webhooks = forAdministrators(
  {
    path: 'webhooks',
    children: [
      { index: true, lazy: lazily(() => import('./WebhooksPage')) },
      { path: ':webhook', lazy: lazily(() => import('./WebhookPage')) },
    ],
  },
  { label: 'Webhooks', icon: Webhook },
)
