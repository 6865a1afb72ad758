import type { WebhookSettingsFragment } from '@/api/generated'
import { StatusBadge } from '@/shared/badges'
import { Section } from '@/shared/Section'
import { Snippet } from '@/shared/Snippet'

export function nameOf(webhook: WebhookSettingsFragment) {
  return webhook.description || `Webhook ${webhook.id}`
}

export function actionsOf(webhook: WebhookSettingsFragment) {
  return webhook.actions.join(', ') || 'Every action'
}

export function Health({ webhook }: { webhook: WebhookSettingsFragment }) {
  if (!webhook.enabled) return <StatusBadge status="OFF" />
  return <StatusBadge status={webhook.failing ? 'FAILING' : 'ACTIVE'} />
}

export function NewSecret({ secret }: { secret: string }) {
  return (
    <div className="card padded" role="status">
      <Section
        title="The signing secret"
        description="Copy it now: it is not shown again. The receiver checks signatures with it, using any Standard Webhooks library."
      >
        <Snippet variants={[{ label: 'the secret', text: secret }]} />
      </Section>
    </div>
  )
}
