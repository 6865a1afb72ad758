import { Badge } from '@mantine/core'
import { PackageOpen } from 'lucide-react'
import { Link } from 'react-router'
import { LatestVersionDocument } from '@/api/generated'
import { useData } from '@/api/hooks'
import { VersionDetails } from '@/features/versions/VersionDetails'
import { Empty } from '@/shared/Empty'
import { useFormat } from '@/shared/formats'
import { paths } from '@/shared/paths'
import { short } from '@/shared/text'
import { usePackage } from './scope'

export default function PackagePage() {
  const { name, keywords, repository } = usePackage()
  const { path, format } = repository
  const { versionNoun, tagNoun, manifests } = useFormat(format)
  const result = useData(LatestVersionDocument, { path, name }).repository?.package
  if (!result?.latestVersion) {
    return (
      <Empty icon={PackageOpen} title="No versions">
        Publish one, or restore one from the trash.
      </Empty>
    )
  }
  const latest = result.latestVersion
  // A signature's tag names nothing to pull.
  const tags = result.tags.nodes.filter((tag) => !tag.subjectDigest).slice(0, 6)
  const link = (version: string, text = short(version)) => <Link to={paths.version(path, name, version)}>{text}</Link>
  return (
    <VersionDetails
      repository={repository}
      name={name}
      version={latest}
      facts={[
        [`Latest ${versionNoun}`, link(latest.name)],
        [
          `Recent ${tagNoun}s`,
          tags.length > 0 &&
            tags.map((tag) => (
              <div key={tag.name} className="row">
                {link(tag.version.name, tag.name)} {!manifests && <span className="dim">{tag.version.name}</span>}
              </div>
            )),
        ],
        [
          'Keywords',
          keywords.length > 0 && (
            <div key="keywords" className="row">
              {[...new Set(keywords)].map((word) => (
                <Badge key={word}>{word}</Badge>
              ))}
            </div>
          ),
        ],
      ]}
    />
  )
}
