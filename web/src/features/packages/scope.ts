import { useParams } from 'react-router'
import { found } from '@/api/client'
import { PackageDocument, type RepositoryDetailsFragment } from '@/api/generated'
import { useData } from '@/api/hooks'
import { paths } from '@/shared/paths'
import { useRepository } from '@/shared/scope'

/** The package that the URL names, with its repository. */
export function usePackage() {
  const repository = useRepository()
  const { package: name = '' } = useParams()
  const result = useData(PackageDocument, { path: repository.path, name })
  return { ...found(result.repository?.package, `The package ${name}`), repository }
}

export function crumbsTo({ namespace: { slug }, name, path }: RepositoryDetailsFragment) {
  return [
    { label: slug, to: paths.namespace(slug) },
    { label: name, to: paths.repository(path) },
  ]
}
