import { Navigate, useNavigate } from 'react-router'
import { request } from '@/api/client'
import { RepositoryDeleteDocument, RepositoryUpdateDocument } from '@/api/generated'
import { useSources } from '@/features/remotes/sources'
import { DialogButton } from '@/shared/Dialog'
import { Confirm, Form } from '@/shared/Form'
import { useFormat } from '@/shared/formats'
import { paths } from '@/shared/paths'
import { includes, mayChange } from '@/shared/roles'
import { Section } from '@/shared/Section'
import { useRepository } from '@/shared/scope'
import { counted, restorable } from '@/shared/text'
import { RepositoryFields, readRepositoryFields } from './fields'
import { ReservedNames } from './ReservedNames'

export default function SettingsPage() {
  const repository = useRepository()
  const navigate = useNavigate()
  const { name, path, format, kind, namespace, viewerRole, statistics } = repository
  const about = useFormat(format)
  const sources = useSources(path)
  if (!mayChange(namespace, viewerRole, 'MAINTAINER')) return <Navigate replace to={paths.repository(path)} />

  async function remove() {
    await request(RepositoryDeleteDocument, { path })
    await navigate(paths.namespace(namespace.slug, 'trash'))
  }
  const deleteButton = (
    <DialogButton label="Delete repository" variant="light" color="red">
      {(close) => (
        <Confirm
          title={`Delete ${path}?`}
          submit="Move to the trash"
          typed={statistics.artifactsCount > 0 ? name : undefined}
          onSubmit={remove}
          onClose={close}
        >
          <p>
            It holds {counted(statistics.artifactsCount, about.versionNoun)}, and clients lose access at once.{' '}
            {restorable(namespace.trashRetention)}
          </p>
        </Confirm>
      )}
    </DialogButton>
  )
  return (
    <div className="stack narrow">
      <div className="card padded">
        <Form
          submit="Save"
          done="Saved"
          onSubmit={(field) =>
            request(RepositoryUpdateDocument, { path, input: readRepositoryFields(field, about, kind, repository) })
          }
        >
          <RepositoryFields
            namespace={namespace.slug}
            format={format}
            kind={kind}
            current={repository}
            sources={sources}
          />
        </Form>
      </div>
      {(kind === 'HOSTED' || sources.upstream?.private) && (
        <ReservedNames path={path} mayRelease={includes(viewerRole, 'ADMIN')} />
      )}
      {includes(viewerRole, 'ADMIN') && (
        <div className="card padded">
          <Section
            title="Delete this repository"
            description="It moves to the trash with all that it holds."
            actions={deleteButton}
          />
        </div>
      )}
    </div>
  )
}
