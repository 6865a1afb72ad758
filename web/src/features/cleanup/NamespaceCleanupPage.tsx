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
import { PolicyEditor } from './PolicyEditor'
import { Preview } from './Preview'

export default function NamespaceCleanupPage() {
  const { slug, state, viewerRole } = useNamespace()
  const { namespace } = useData(NamespacePolicyDocument, { slug })
  const covered = (namespace?.repositories.nodes ?? []).filter(
    ({ kind, cleanupPolicy }) => kind !== 'VIRTUAL' && (cleanupPolicy?.inherited ?? true),
  )
  const [path, setPath] = useState(covered[0]?.path)
  if (!includes(viewerRole, 'ADMIN')) return <Navigate replace to={paths.namespace(slug)} />
  const remote = covered.find((each) => each.path === path)?.kind === 'REMOTE'
  const picker = covered.length > 0 && (
    <NativeSelect
      size="xs"
      aria-label="Repository to preview"
      value={path}
      onChange={(event) => setPath(event.currentTarget.value)}
      data={covered.map(({ path, name }) => ({ value: path, label: name }))}
    />
  )
  return (
    <>
      <PageHeader crumbs={[{ label: slug, to: paths.namespace(slug) }]} title="Clean-up" />
      <PolicyEditor
        key={slug}
        saved={namespace?.cleanupPolicy}
        target={{}}
        writable={state === 'ACTIVE'}
        description={`The default, for ${counted(covered.length, 'repository', 'repositories')} without a policy.`}
        save={(policy) => request(NamespacePolicySetDocument, { slug, policy: policy.rules.length ? policy : null })}
        preview={(rules) => (
          // A limit on size applies only to caches.
          <Preview
            path={path}
            rules={rules?.filter((rule) => remote || rule.beyondSizeBytes == null)}
            actions={picker}
          />
        )}
      />
    </>
  )
}
