import { NativeSelect } from '@mantine/core'
import { useState } from 'react'
import { Navigate } from 'react-router'
import { request } from '@/api/client'
import { NamespacePolicyDocument, NamespacePolicySetDocument } from '@/api/generated'
import { useData } from '@/api/hooks'
import { PageHeader } from '@/shared/PageHeader'
import { paths } from '@/shared/paths'
import { includes } from '@/shared/roles'
import { useNamespace } from '@/shared/scope'
import { counted } from '@/shared/text'
import { rulesFor } from './draft'
import { PolicyEditor } from './PolicyEditor'
import { Preview } from './Preview'

export default function NamespaceCleanupPage() {
  const { slug, state, viewerRole } = useNamespace()
  const { namespace } = useData(NamespacePolicyDocument, { slug })
  const covered = (namespace?.repositories.nodes ?? []).filter(
    ({ kind, cleanupPolicy }) => kind !== 'VIRTUAL' && (cleanupPolicy?.inherited ?? true),
  )
  const [path, setPath] = useState('')
  if (!includes(viewerRole, 'ADMIN')) return <Navigate replace to={paths.namespace(slug)} />
  const chosen = covered.find((each) => each.path === path)
  const picker = covered.length > 0 && (
    <NativeSelect
      size="xs"
      aria-label="Repository to preview"
      value={chosen?.path ?? ''}
      onChange={(event) => setPath(event.currentTarget.value)}
      data={[
        { value: '', label: 'All that it covers' },
        ...covered.map(({ path, name }) => ({ value: path, label: name })),
      ]}
    />
  )
  return (
    <>
      <PageHeader crumbs={[{ label: slug, to: paths.namespace(slug) }]} title="Clean-up" />
      <PolicyEditor
        saved={namespace?.cleanupPolicy}
        target={{}}
        writable={state === 'ACTIVE'}
        description={`The default, for ${counted(covered.length, 'repository', 'repositories')} without a policy.`}
        save={(policy, ifRevision) =>
          request(NamespacePolicySetDocument, { slug, policy: policy.rules.length ? policy : null, ifRevision })
        }
        preview={(rules) => (
          <Preview
            scope={chosen ? { path: chosen.path } : { slug }}
            rules={chosen && rules ? rulesFor(chosen.kind, rules) : rules}
            actions={picker}
          />
        )}
      />
    </>
  )
}
