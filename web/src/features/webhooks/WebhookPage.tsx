import { Alert } from '@mantine/core'
import { useSuspenseQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { Navigate, useParams } from 'react-router'
import { request } from '@/api/client'
import {
  WebhookDeleteDocument,
  WebhookDocument,
  WebhookPingDocument,
  WebhookRotateSecretDocument,
  WebhookUpdateDocument,
} from '@/api/generated'
import { query } from '@/api/hooks'
import { ScopePage, useScope } from '@/features/audit/scope'
import { ActionButton } from '@/shared/ActionButton'
import { DialogButton } from '@/shared/Dialog'
import { Facts } from '@/shared/Facts'
import { Confirm } from '@/shared/Form'
import { SettingsDialog } from '@/shared/SettingsForm'
import { Deliveries } from './Deliveries'
import { readWebhook, WebhookFields } from './fields'
import { actionsOf, Health, NewSecret, nameOf } from './parts'

export default function WebhookPage() {
  const { webhook: id = '' } = useParams()
  return <Webhook key={id} id={id} />
}

function Webhook({ id }: { id: string }) {
  const { base } = useScope()
  const [secret, setSecret] = useState<string>()
  // Its endpoint's answers change it at any time.
  const { webhook } = useSuspenseQuery({ ...query(WebhookDocument, { id }), refetchInterval: 2000 }).data
  if (!webhook) return <Navigate replace to={`${base}/webhooks`} />

  async function rotate() {
    setSecret((await request(WebhookRotateSecretDocument, { id })).webhookRotateSecret.secret)
  }
  const actions = (
    <div className="row">
      <ActionButton variant="default" action={() => request(WebhookPingDocument, { id })}>
        Send a ping
      </ActionButton>
      <DialogButton label="Edit" variant="default">
        {(close) => (
          <SettingsDialog
            title="Edit the webhook"
            current={webhook}
            read={readWebhook}
            save={(input) => request(WebhookUpdateDocument, { id, input })}
            onClose={close}
          >
            {(loaded) => <WebhookFields current={loaded} />}
          </SettingsDialog>
        )}
      </DialogButton>
      <DialogButton label="New secret" variant="default">
        {(close) => (
          <Confirm title="Replace the secret?" submit="Replace secret" onSubmit={rotate} onClose={close}>
            <p>Messages are signed with the new secret at once, and for 24 hours with the current one as well.</p>
          </Confirm>
        )}
      </DialogButton>
      <DialogButton label="Delete" variant="light" color="red">
        {(close) => (
          <Confirm
            title="Delete the webhook?"
            submit="Delete webhook"
            onSubmit={() => request(WebhookDeleteDocument, { id })}
            onClose={close}
          >
            <p>Its log goes with it, and what is still pending is not sent. This cannot be undone.</p>
          </Confirm>
        )}
      </DialogButton>
    </div>
  )
  return (
    <ScopePage title={nameOf(webhook)} description={webhook.url} actions={actions}>
      <div className="stack">
        {secret && <NewSecret secret={secret} />}
        {!webhook.enabled && (
          <Alert
            color="yellow"
            title={webhook.disabledReason ? `This webhook was ${webhook.disabledReason}` : 'This webhook is off'}
          >
            It gets no events, and does not catch up on those that it misses. To turn it on, choose Edit and tick
            Active.
          </Alert>
        )}
        <div className="card padded">
          <Facts
            facts={[
              ['State', <Health key="health" webhook={webhook} />],
              ['Scope', webhook.scope ?? 'The whole server'],
              ['Actions', actionsOf(webhook)],
            ]}
          />
        </div>
        <Deliveries id={id} failed={webhook.failed.totalCount} />
      </div>
    </ScopePage>
  )
}
