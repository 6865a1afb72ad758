import { NativeSelect } from '@mantine/core'
import { Navigate } from 'react-router'
import { found, request } from '@/api/client'
import {
  NamespaceDeleteDocument,
  NamespaceSettingsDocument,
  type NamespaceState,
  type NamespaceSummaryFragment,
  NamespaceUpdateDocument,
  StorageReconcileDocument,
} from '@/api/generated'
import { useData } from '@/api/hooks'
import { useShowOperation } from '@/features/operations/show'
import { ActionButton } from '@/shared/ActionButton'
import { DialogButton } from '@/shared/Dialog'
import { Confirm, type Fields, Form } from '@/shared/Form'
import { PageHeader } from '@/shared/PageHeader'
import { paths } from '@/shared/paths'
import { Section } from '@/shared/Section'
import { useNamespace, useSession } from '@/shared/scope'
import { relative } from '@/shared/text'
import { QuotaField, RetentionField, readQuota, readRetention } from './fields'

const states: { value: NamespaceState; label: string }[] = [
  { value: 'ACTIVE', label: 'Active' },
  { value: 'FROZEN', label: 'Frozen: serves reads, and nothing changes' },
  { value: 'BLOCKED', label: 'Blocked: serves no package client' },
]

export default function SettingsPage() {
  const namespace = useNamespace()
  if (namespace.viewerRole !== 'ADMIN') return <Navigate replace to={paths.namespace(namespace.slug)} />
  return <Settings key={namespace.id} namespace={namespace} />
}

function Settings({ namespace: { slug, state, trashRetention } }: { namespace: NamespaceSummaryFragment }) {
  const { quotaBytes, statistics } = found(
    useData(NamespaceSettingsDocument, { slug }).namespace,
    `The namespace ${slug}`,
  )
  const ownsServer = useSession().viewer.role === 'ADMIN'
  const show = useShowOperation()

  function save(field: Fields) {
    // Only what differs, so that the audit log names what was changed.
    const input = {
      ...(readRetention(field) !== trashRetention && { trashRetention: readRetention(field) }),
      ...(ownsServer && field('state') !== state && { state: field('state') as NamespaceState }),
      ...(ownsServer && readQuota(field) !== quotaBytes && { quotaBytes: readQuota(field) }),
    }
    return request(NamespaceUpdateDocument, { slug, input })
  }
  const recount = async () => show((await request(StorageReconcileDocument, { slug })).storageReconcile.id)
  const remove = () => request(NamespaceDeleteDocument, { slug }).then(() => location.assign('/namespaces'))

  return (
    <>
      <PageHeader crumbs={[{ label: slug, to: paths.namespace(slug) }]} title="Settings" />
      <div className="stack narrow">
        <div className="card padded">
          <Form submit="Save" done="Saved" onSubmit={save}>
            {ownsServer && <NativeSelect name="state" label="State" data={states} defaultValue={state} />}
            {ownsServer && <QuotaField current={quotaBytes} />}
            <RetentionField current={trashRetention} />
          </Form>
        </div>
        {state === 'ACTIVE' && (
          <div className="card padded">
            <Section
              title="Check the books"
              description={`Recounts every counter from the rows. ${statistics.lastReconciledAt ? `Last done ${relative(statistics.lastReconciledAt)}.` : 'Not done yet.'}`}
              actions={
                <ActionButton variant="default" action={recount}>
                  Recount now
                </ActionButton>
              }
            />
          </div>
        )}
        {ownsServer && state === 'ACTIVE' && (
          <div className="card padded">
            <Section
              title="Delete this namespace"
              description="First delete its repositories, empty its trash and free the disk."
              actions={
                <DialogButton label="Delete namespace" variant="light" color="red">
                  {(close) => (
                    <Confirm
                      title={`Delete ${slug}?`}
                      submit="Delete for good"
                      typed={slug}
                      onSubmit={remove}
                      onClose={close}
                    >
                      <p>This cannot be undone.</p>
                    </Confirm>
                  )}
                </DialogButton>
              }
            />
          </div>
        )}
      </div>
    </>
  )
}
