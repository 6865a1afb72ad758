import { NativeSelect } from '@mantine/core'
import { Navigate } from 'react-router'
import { found, request } from '@/api/client'
import {
  NamespaceDeleteDocument,
  NamespaceSettingsDocument,
  type NamespaceState,
  NamespaceUpdateDocument,
  StorageReconcileDocument,
} from '@/api/generated'
import { useData } from '@/api/hooks'
import { useShowOperation } from '@/features/operations/show'
import { ActionButton } from '@/shared/ActionButton'
import { DialogButton } from '@/shared/Dialog'
import { Confirm, type Fields } from '@/shared/Form'
import { LabelsField, readLabels } from '@/shared/labels'
import { PageHeader } from '@/shared/PageHeader'
import { paths } from '@/shared/paths'
import { Section } from '@/shared/Section'
import { SettingsForm } from '@/shared/SettingsForm'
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
  return <Settings key={namespace.id} slug={namespace.slug} />
}

function Settings({ slug }: { slug: string }) {
  const settings = found(useData(NamespaceSettingsDocument, { slug }).namespace, `The namespace ${slug}`)
  const { state, statistics } = settings
  const ownsServer = useSession().viewer.role === 'ADMIN'
  const show = useShowOperation()

  const read = (field: Fields) => ({
    ...(ownsServer && { state: field('state') as NamespaceState, quotaBytes: readQuota(field) }),
    trashRetention: readRetention(field),
    labels: readLabels(field),
  })
  const recount = async () => show((await request(StorageReconcileDocument, { slug })).storageReconcile.id)
  const remove = () => request(NamespaceDeleteDocument, { slug }).then(() => location.assign('/namespaces'))

  return (
    <>
      <PageHeader crumbs={[{ label: slug, to: paths.namespace(slug) }]} title="Settings" />
      <div className="stack narrow">
        <div className="card padded">
          <SettingsForm
            current={settings}
            read={read}
            save={(input) => request(NamespaceUpdateDocument, { slug, input })}
          >
            {(loaded) => (
              <>
                {ownsServer && <NativeSelect name="state" label="State" data={states} defaultValue={loaded.state} />}
                {ownsServer && <QuotaField current={loaded.quotaBytes} />}
                <RetentionField current={loaded.trashRetention} />
                <LabelsField current={loaded.labels} note="Its repositories inherit them." />
              </>
            )}
          </SettingsForm>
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
