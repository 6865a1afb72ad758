import { NativeSelect, TextInput } from '@mantine/core'
import { Boxes, Plus } from 'lucide-react'
import { useState } from 'react'
import { useNavigate } from 'react-router'
import { request } from '@/api/client'
import { RepositoriesDocument, RepositoryCreateDocument, type RepositoryKind } from '@/api/generated'
import { FormatBadge, VisibilityBadge } from '@/shared/badges'
import { DialogButton } from '@/shared/Dialog'
import { Empty, NoMatch } from '@/shared/Empty'
import { type Fields, FormDialog } from '@/shared/Form'
import { ChoiceFilter, globOf, TextFilter } from '@/shared/filters'
import { useFormats } from '@/shared/formats'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { PageHeader } from '@/shared/PageHeader'
import { useSettings } from '@/shared/params'
import { paths } from '@/shared/paths'
import { mayChange } from '@/shared/roles'
import { useNamespace } from '@/shared/scope'
import { useOrder } from '@/shared/Table'
import { bytes, count, sentence } from '@/shared/text'
import { When } from '@/shared/When'
import { RepositoryFields, readRepositoryFields } from './fields'

export default function RepositoriesPage() {
  const namespace = useNamespace()
  const { slug } = namespace
  const formats = useFormats()
  const settings = useSettings()
  const order = useOrder(['NAME', 'SIZE', 'CREATED'], 'NAME_ASC')
  const name = globOf(settings.get('name'))
  const format = settings.oneOf('format', formats.names)
  const mayCreate = mayChange(namespace, namespace.viewerRole, 'ADMIN')
  return (
    <>
      <PageHeader
        crumbs={[{ label: slug, to: paths.namespace(slug) }]}
        title="Repositories"
        actions={
          mayCreate && (
            <DialogButton label="New repository" leftSection={<Plus size={15} />}>
              {(close) => <CreateDialog namespace={slug} onClose={close} />}
            </DialogButton>
          )
        }
      />
      <div className="toolbar">
        <TextFilter name="name" label="Filter by name" />
        <ChoiceFilter name="format" any="All formats" choices={formats.choices} />
      </div>
      <PagedTable
        label="Repositories"
        document={RepositoriesDocument}
        variables={{ slug, format, filter: { name }, order }}
        connection={(result) => result.namespace?.repositories}
        rowKey={(row) => row.id}
        order={order}
        empty={
          name || format ? (
            <NoMatch />
          ) : (
            <Empty icon={Boxes} title="No repositories yet">
              A repository holds the packages of one format.{' '}
              {mayCreate ? 'Choose New repository to make the first.' : 'An administrator can create one.'}
            </Empty>
          )
        }
        columns={[
          {
            title: 'Name',
            sort: 'NAME',
            cell: (row) => <Named name={row.name} to={paths.repository(row.path)} note={row.description} />,
          },
          { title: 'Format', cell: (row) => <FormatBadge format={row.format} /> },
          { title: 'Kind', minor: true, cell: (row) => sentence(row.kind) },
          { title: 'Visibility', minor: true, cell: (row) => <VisibilityBadge visibility={row.visibility} /> },
          { title: 'Versions', minor: true, end: true, cell: (row) => count(row.statistics.artifactsCount) },
          { title: 'Size', sort: 'SIZE', end: true, cell: (row) => bytes(row.statistics.sizeBytes) },
          { title: 'Created', sort: 'CREATED', minor: true, end: true, cell: (row) => <When time={row.createdAt} /> },
        ]}
      />
    </>
  )
}

const kinds: { value: RepositoryKind; label: string }[] = [
  { value: 'HOSTED', label: 'Hosted: holds what you publish' },
  { value: 'REMOTE', label: 'Remote: caches another registry' },
  { value: 'VIRTUAL', label: 'Virtual: serves several under one URL' },
]

function CreateDialog({ namespace, onClose }: { namespace: string; onClose: () => void }) {
  const navigate = useNavigate()
  const formats = useFormats()
  const [format, setFormat] = useState(formats.names[0] ?? '')
  const [kind, setKind] = useState<RepositoryKind>('HOSTED')
  async function create(field: Fields) {
    const input = {
      namespace,
      name: field('name').trim(),
      format,
      kind,
      ...readRepositoryFields(field, formats.about(format), kind),
    }
    const { repositoryCreate } = await request(RepositoryCreateDocument, { input })
    await navigate(paths.repository(repositoryCreate.path, 'setup'))
  }
  return (
    <FormDialog title={`New repository in ${namespace}`} submit="Create repository" onSubmit={create} onClose={onClose}>
      <TextInput
        name="name"
        label="Name"
        description="Lowercase letters and digits, with . _ or - between them. It never changes."
        required
        maxLength={63}
        autoComplete="off"
        autoCapitalize="none"
        data-autofocus
      />
      <NativeSelect
        name="format"
        label="Format"
        data={formats.choices}
        value={format}
        onChange={(event) => setFormat(event.currentTarget.value)}
      />
      <NativeSelect
        name="kind"
        label="Kind"
        data={kinds}
        value={kind}
        onChange={(event) => setKind(event.currentTarget.value as RepositoryKind)}
      />
      <RepositoryFields namespace={namespace} format={format} kind={kind} />
    </FormDialog>
  )
}
