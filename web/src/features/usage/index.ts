import { ReceiptText } from 'lucide-react'
import { type Feature, lazily } from '@/app/feature'

// It is not below a namespace, since one that has been deleted is still on the bill.
export const usage: Feature = {
  server: [
    {
      path: 'usage',
      needs: 'account',
      lazy: lazily(() => import('./UsagePage')),
      link: { label: 'Usage', icon: ReceiptText },
    },
  ],
}
