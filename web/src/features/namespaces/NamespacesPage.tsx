import { TextInput } from '@mantine/core'
import { Building2, Plus } from 'lucide-react'
import { useNavigate } from 'react-router'
import { request } from '@/api/client'
import { NamespaceCreateDocument, NamespacesDocument } from '@/api/generated'
import { StatusBadge } from '@/shared/badges'
import { DialogButton } from '@/shared/Dialog'
import { Empty, NoMatch } from '@/shared/Empty'
import { type Fields, FormDialog } from '@/shared/Form'
import { TextFilter } from '@/shared/filters'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { PageHeader } from '@/shared/PageHeader'
import { useSettings } from '@/shared/params'
import { paths } from '@/shared/paths'
import { useSession } from '@/shared/scope'
import { bytes, duration, sentence } from '@/shared/text'
import { QuotaField, RetentionField, readQuota, readRetention } from './fields'

export default function NamespacesPage() {
  const { role } = useSession().viewer
  const text = useSettings().get('text')
  const figures = role != null
  return (
    <>
      <PageHeader
        title="Namespaces"
        description="Each has its own repositories, quota and trash."
        actions={
          role === 'ADMIN' && (
            <DialogButton label="New namespace" leftSection={<Plus size={15} />}>
              {(close) => <CreateDialog onClose={close} />}
            </DialogButton>
          )
        }
      />
      <div className="toolbar">
        <TextFilter name="text" label="Filter by name" />
      </div>
      <PagedTable
        label="Namespaces"
        document={NamespacesDocument}
        variables={{ text, figures }}
        connection={(result) => result.namespaces}
        rowKey={(row) => row.id}
        empty={
          text ? (
            <NoMatch />
          ) : (
            <Empty icon={Building2} title="No namespaces">
              {role === 'ADMIN' ? 'Choose New namespace to make the first.' : 'Ask an administrator for a role in one.'}
            </Empty>
          )
        }
        columns={[
          { title: 'Name', cell: (row) => <Named name={row.slug} to={paths.namespace(row.slug)} /> },
          { title: 'State', cell: (row) => <StatusBadge status={row.state} /> },
          {
            title: 'Your role',
            minor: true,
            cell: (row) => (row.viewerRole ? sentence(row.viewerRole) : 'Some repositories'),
          },
          { title: 'Trash retention', minor: true, cell: (row) => duration(row.trashRetention) },
          figures && { title: 'Stored', end: true, cell: (row) => bytes(row.statistics?.deduplicatedSizeBytes ?? 0) },
          figures && {
            title: 'Quota',
            minor: true,
            end: true,
            cell: (row) => (row.quotaBytes == null ? 'Unlimited' : bytes(row.quotaBytes)),
          },
        ]}
      />
    </>
  )
}

function CreateDialog({ onClose }: { onClose: () => void }) {
  const navigate = useNavigate()
  async function create(field: Fields) {
    const input = { slug: field('slug').trim(), quotaBytes: readQuota(field), trashRetention: readRetention(field) }
    const { namespaceCreate } = await request(NamespaceCreateDocument, { input })
    await navigate(paths.namespace(namespaceCreate.slug, 'repositories'))
  }
  return (
    <FormDialog title="New namespace" submit="Create namespace" onSubmit={create} onClose={onClose}>
      <TextInput
        name="slug"
        label="Name"
        description="Lowercase letters and digits, with . _ or - between them. It never changes."
        required
        maxLength={63}
        autoComplete="off"
        autoCapitalize="none"
        data-autofocus
      />
      <QuotaField />
      <RetentionField />
    </FormDialog>
  )
}
