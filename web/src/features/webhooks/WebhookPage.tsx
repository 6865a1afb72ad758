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
import { useData } from '@/api/hooks'
import { ScopePage, useScope } from '@/features/audit/scope'
import { ActionButton } from '@/shared/ActionButton'
import { DialogButton } from '@/shared/Dialog'
import { Facts } from '@/shared/Facts'
import { Confirm } from '@/shared/Form'
import { Deliveries } from './Deliveries'
import { actionsOf, Health, NewSecret, nameOf } from './parts'
import { WebhookDialog } from './WebhookDialog'

export default function WebhookPage() {
  const { webhook: id = '' } = useParams()
  const { base } = useScope()
  const [secret, setSecret] = useState<string>()
  const { webhook } = useData(WebhookDocument, { id })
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
          <WebhookDialog
            title="Edit the webhook"
            submit="Save"
            current={webhook}
            onSubmit={(input) => request(WebhookUpdateDocument, { id, input })}
            onClose={close}
          />
        )}
      </DialogButton>
      <DialogButton label="New secret" variant="default">
        {(close) => (
          <Confirm title="Replace the secret?" submit="Replace secret" onSubmit={rotate} onClose={close}>
            <p>For 24 hours messages are signed with both secrets, and after that with the new one alone.</p>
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
