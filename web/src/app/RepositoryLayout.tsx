import { Alert } from '@mantine/core'
import { Outlet, useParams } from 'react-router'
import { FormatBadge, StatusBadge, VisibilityBadge } from '@/shared/badges'
import { useFormat } from '@/shared/formats'
import { PageHeader } from '@/shared/PageHeader'
import { paths } from '@/shared/paths'
import { useRepository, useSession } from '@/shared/scope'
import { TabLinks } from '@/shared/TabLinks'
import { bytes, counted } from '@/shared/text'
import { linksOf } from './feature'
import { repositoryPages } from './pages'

export function RepositoryLayout() {
  const repository = useRepository()
  const { viewer } = useSession()
  const { versionNoun } = useFormat(repository.format)
  const { slug } = repository.namespace
  const { artifactsCount, sizeBytes } = repository.statistics
  // A package's pages have a header of their own.
  if (useParams().package) return <Outlet />
  return (
    <>
      <PageHeader
        crumbs={[
          { label: slug, to: paths.namespace(slug) },
          { label: 'Repositories', to: paths.namespace(slug, 'repositories') },
        ]}
        title={repository.name}
        badges={
          <>
            <FormatBadge format={repository.format} />
            {repository.kind !== 'HOSTED' && <StatusBadge status={repository.kind} />}
            <VisibilityBadge visibility={repository.visibility} />
          </>
        }
        description={[
          repository.description,
          ...(repository.kind === 'VIRTUAL' ? [] : [counted(artifactsCount, versionNoun), bytes(sizeBytes)]),
        ]
          .filter(Boolean)
          .join(' · ')}
      />
      <TabLinks
        label="Repository"
        links={linksOf(repositoryPages, repository, viewer, paths.repository(repository.path))}
      />
      {repository.patternProblems?.map((problem) => (
        <Alert key={problem} color="yellow" mb="lg" title="A pattern in the settings guards nothing">
          {problem}
        </Alert>
      ))}
      <Outlet key={repository.id} />
    </>
  )
}
