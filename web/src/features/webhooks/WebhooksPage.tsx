import { Plus, Webhook } from 'lucide-react'
import { useState } from 'react'
import { request } from '@/api/client'
import { WebhookCreateDocument, WebhooksDocument } from '@/api/generated'
import { ScopePage, useScope } from '@/features/audit/scope'
import { DialogButton } from '@/shared/Dialog'
import { Empty } from '@/shared/Empty'
import { FormDialog } from '@/shared/Form'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { When } from '@/shared/When'
import { readWebhook, WebhookFields } from './fields'
import { actionsOf, Health, NewSecret, nameOf } from './parts'

export default function WebhooksPage() {
  const { scope, base, title } = useScope()
  const [created, setCreated] = useState<{ scope: string | null; secret: string }>()
  return (
    <ScopePage
      title="Webhooks"
      description={`Endpoints that are told of changes in ${title}.`}
      actions={
        <DialogButton label="New webhook" leftSection={<Plus size={15} />}>
          {(close) => (
            <FormDialog
              title={`New webhook for ${title}`}
              submit="Create webhook"
              onSubmit={async (field) => {
                const { webhookCreate } = await request(WebhookCreateDocument, {
                  input: { scope, ...readWebhook(field) },
                })
                setCreated({ scope, secret: webhookCreate.secret })
              }}
              onClose={close}
            >
              <WebhookFields />
            </FormDialog>
          )}
        </DialogButton>
      }
    >
      <div className="stack">
        {created?.scope === scope && <NewSecret secret={created.secret} />}
        <PagedTable
          label="Webhooks"
          document={WebhooksDocument}
          variables={{ scope }}
          connection={(result) => result.webhooks}
          rowKey={(row) => row.id}
          empty={
            <Empty icon={Webhook} title="No webhooks">
              Create one to start a deployment or a scan when something is published, or to copy the audit log
              elsewhere.
            </Empty>
          }
          columns={[
            {
              title: 'Webhook',
              cell: (row) => (
                <Named name={nameOf(row)} to={`${base}/webhooks/${row.id}`} note={row.url}>
                  <Health webhook={row} />
                </Named>
              ),
            },
            { title: 'Scope', minor: true, cell: (row) => row.scope ?? 'Server' },
            { title: 'Actions', minor: true, cell: (row) => <span className="clamp">{actionsOf(row)}</span> },
            {
              title: 'Last event',
              minor: true,
              end: true,
              cell: (row) => <When time={row.deliveries.nodes[0]?.queuedAt} />,
            },
          ]}
        />
      </div>
    </ScopePage>
  )
}
