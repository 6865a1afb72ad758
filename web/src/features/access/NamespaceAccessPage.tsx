import { PageHeader } from '@/shared/PageHeader'
import { paths } from '@/shared/paths'
import { useNamespace } from '@/shared/scope'
import { Access } from './Access'

export default function NamespaceAccessPage() {
  const { slug } = useNamespace()
  return (
    <>
      <PageHeader
        crumbs={[{ label: slug, to: paths.namespace(slug) }]}
        title="Access"
        description="Who may do what here, and in each repository."
      />
      <Access scope={slug} />
    </>
  )
}
