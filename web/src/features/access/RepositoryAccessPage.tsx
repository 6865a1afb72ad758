import { useRepository } from '@/shared/scope'
import { Access } from './Access'

export default function RepositoryAccessPage() {
  return <Access scope={useRepository().path} />
}
