import { History } from 'lucide-react'
import { useState } from 'react'
import { Link, Navigate, useLocation } from 'react-router'
import { request } from '@/api/client'
import {
  type CleanupPolicyInput,
  CleanupRunsDocument,
  type PolicyFragment,
  RepositoryPolicyDocument,
  RepositoryPolicySetDocument,
} from '@/api/generated'
import { useData } from '@/api/hooks'
import { OperationStatus } from '@/features/operations/OperationStatus'
import { isRunning } from '@/features/operations/progress'
import { withOperation } from '@/features/operations/show'
import { DialogButton } from '@/shared/Dialog'
import { Empty } from '@/shared/Empty'
import { useFormat } from '@/shared/formats'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { paths } from '@/shared/paths'
import { includes } from '@/shared/roles'
import { Section } from '@/shared/Section'
import { useRepository } from '@/shared/scope'
import { bytes, count, relative } from '@/shared/text'
import { When } from '@/shared/When'
import { DefaultDialog } from './DefaultDialog'
import { PolicyEditor } from './PolicyEditor'
import { Preview } from './Preview'

export default function RepositoryCleanupPage() {
  const { path, format, kind, namespace, viewerRole } = useRepository()
  const about = useFormat(format)
  const { repository } = useData(RepositoryPolicyDocument, { path })
  const saved = repository?.cleanupPolicy
  const [removals, setRemovals] = useState(0)
  if (kind === 'VIRTUAL' || !includes(viewerRole, 'MAINTAINER')) return <Navigate replace to={paths.repository(path)} />
  const writable = namespace.state === 'ACTIVE'
  const save = (policy: CleanupPolicyInput | null, ifRevision: number) =>
    request(RepositoryPolicySetDocument, { path, policy, ifRevision })
  const own = saved != null && !saved.inherited
  return (
    <div className="stack">
      <PolicyEditor
        // Removing its own policy also drops the edits to that.
        key={removals}
        saved={saved}
        target={{ format: about, kind }}
        writable={writable}
        description={<Standing saved={saved} slug={namespace.slug} />}
        actions={
          own &&
          writable && (
            <DialogButton label="Use the default" size="xs" variant="default">
              {(close) => (
                <DefaultDialog
                  policy={repository?.defaultCleanupPolicy}
                  onSubmit={() => save(null, saved.revision).then(() => setRemovals(removals + 1))}
                  onClose={close}
                />
              )}
            </DialogButton>
          )
        }
        save={save}
        preview={(rules) => <Preview scope={{ path }} rules={rules} />}
      />
      <Runs path={path} />
    </div>
  )
}

function Standing({ saved, slug }: { saved: PolicyFragment | null | undefined; slug: string }) {
  if (!saved) return 'Nothing is cleaned up here yet.'
  const { inherited, updatedBy, updatedAt, nextRunAt } = saved
  const due = nextRunAt && Date.parse(nextRunAt) > Date.now() + 60_000 ? relative(nextRunAt) : 'shortly'
  return (
    <>
      {inherited ? (
        <>
          From <Link to={paths.namespace(slug, 'cleanup')}>the default of {slug}</Link>.
        </>
      ) : (
        `Saved by ${updatedBy} ${relative(updatedAt)}.`
      )}
      {nextRunAt && ` It next runs ${due}.`}
    </>
  )
}

function Runs({ path }: { path: string }) {
  const { search } = useLocation()
  return (
    <Section title="History">
      <PagedTable
        label="Runs"
        document={CleanupRunsDocument}
        variables={{ path }}
        connection={(result) => result.repository?.cleanupRuns}
        changing={(rows) => rows.some(isRunning)}
        rowKey={(row) => row.id}
        empty={
          <Empty icon={History} title="No runs yet">
            Each run appears here, with what it deleted and why.
          </Empty>
        }
        columns={[
          {
            title: 'Run',
            cell: (row) => <Named name={`Run ${row.id}`} to={withOperation(search, row.id)} note={row.description} />,
          },
          { title: 'State', cell: (row) => <OperationStatus operation={row} /> },
          { title: 'Items', minor: true, end: true, cell: (row) => count(row.appliedCount) },
          { title: 'Frees', minor: true, end: true, cell: (row) => bytes(row.reclaimableBytes ?? 0) },
          { title: 'Started', minor: true, end: true, cell: (row) => <When time={row.createdAt} /> },
        ]}
      />
    </Section>
  )
}
