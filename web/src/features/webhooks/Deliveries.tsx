import { Send } from 'lucide-react'
import { request } from '@/api/client'
import {
  WebhookDeliveriesDocument,
  type WebhookDeliveriesQuery,
  type WebhookDeliveryState,
  WebhookRedeliverDocument,
} from '@/api/generated'
import { ActionButton } from '@/shared/ActionButton'
import { StatusBadge } from '@/shared/badges'
import { Dialog, DialogButton } from '@/shared/Dialog'
import { Empty, NoMatch } from '@/shared/Empty'
import { Facts } from '@/shared/Facts'
import { Form } from '@/shared/Form'
import { ChoiceFilter } from '@/shared/filters'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { useSettings } from '@/shared/params'
import { Section } from '@/shared/Section'
import { Snippet } from '@/shared/Snippet'
import { count, sentence } from '@/shared/text'
import { When } from '@/shared/When'

type Delivery = NonNullable<WebhookDeliveriesQuery['webhook']>['deliveries']['nodes'][number]

const states: WebhookDeliveryState[] = ['PENDING', 'DELIVERED', 'FAILED']

function answerOf({ error, responseStatus, durationMs }: Delivery) {
  return error ?? (responseStatus && `${responseStatus} in ${count(durationMs ?? 0)} ms`)
}

function State({ delivery: { state, attempts, nextAttemptAt } }: { delivery: Delivery }) {
  if (state !== 'PENDING' || attempts === 0) return <StatusBadge status={state} />
  return <StatusBadge status="FAILING" label={nextAttemptAt ? 'Retrying' : 'On hold'} />
}

export function Deliveries({ id, failed }: { id: string; failed: number }) {
  const state = useSettings().oneOf('state', states)
  const actions = (
    <div className="row">
      {failed > 0 && (
        <ActionButton variant="default" action={() => request(WebhookRedeliverDocument, { id })}>
          Redeliver {count(failed)} failed
        </ActionButton>
      )}
      <ChoiceFilter
        name="state"
        any="All states"
        choices={states.map((value) => ({ value, label: value === 'FAILED' ? 'Failed or retrying' : sentence(value) }))}
      />
    </div>
  )
  return (
    <Section title="Deliveries" actions={actions}>
      <PagedTable
        label="Deliveries"
        document={WebhookDeliveriesDocument}
        variables={state === 'FAILED' ? { id, failing: true } : { id, state }}
        connection={(result) => result.webhook?.deliveries}
        changing={() => true}
        rowKey={(row) => row.id}
        empty={
          state ? (
            <NoMatch />
          ) : (
            <Empty icon={Send} title="Nothing has been sent yet">
              Send a ping to see whether the endpoint answers.
            </Empty>
          )
        }
        columns={[
          { title: 'Event', cell: (row) => <Named name={row.action} note={answerOf(row)} /> },
          { title: 'State', cell: (row) => <State delivery={row} /> },
          { title: 'Attempts', minor: true, end: true, cell: (row) => row.attempts },
          { title: 'Queued', minor: true, end: true, cell: (row) => <When time={row.queuedAt} /> },
          {
            title: '',
            end: true,
            cell: (row) => (
              <DialogButton label="Details" aria-label={`Details of delivery ${row.id}`} size="xs" variant="default">
                {(close) => <Details id={id} delivery={row} onClose={close} />}
              </DialogButton>
            ),
          },
        ]}
      />
    </Section>
  )
}

function Details({ id, delivery, onClose }: { id: string; delivery: Delivery; onClose: () => void }) {
  return (
    <Dialog title={delivery.action} size={640} onClose={onClose}>
      <Form
        submit="Redeliver"
        onCancel={onClose}
        onSubmit={() => request(WebhookRedeliverDocument, { id, deliveries: [delivery.id] }).then(onClose)}
      >
        <Facts
          facts={[
            ['Message ID', delivery.messageId],
            ['Last answer', answerOf(delivery)],
            ['Next attempt', delivery.nextAttemptAt && new Date(delivery.nextAttemptAt).toLocaleString()],
          ]}
        />
        <Snippet variants={[{ label: 'the body', text: JSON.stringify(JSON.parse(delivery.body), null, 2) }]} />
      </Form>
    </Dialog>
  )
}
