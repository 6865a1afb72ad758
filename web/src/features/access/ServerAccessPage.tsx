import { PageHeader } from '@/shared/PageHeader'
import { Access } from './Access'

export default function ServerAccessPage() {
  return (
    <>
      <PageHeader title="All access" description="Who may do what, on the whole server and in every namespace." />
      <Access />
    </>
  )
}
