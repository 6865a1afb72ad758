import { found } from '@/api/client'
import { RepositorySourcesDocument } from '@/api/generated'
import { useData } from '@/api/hooks'

/** A repository's upstream, or its members. */
export function useSources(path: string) {
  return found(useData(RepositorySourcesDocument, { path }).repository, `The repository ${path}`)
}
