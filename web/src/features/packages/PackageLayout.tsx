import { BookOpen, Layers, Tag } from 'lucide-react'
import { Outlet } from 'react-router'
import { FormatBadge } from '@/shared/badges'
import { useFormat } from '@/shared/formats'
import { PageHeader } from '@/shared/PageHeader'
import { paths } from '@/shared/paths'
import { TabLinks } from '@/shared/TabLinks'
import { bytes, counted, sentence } from '@/shared/text'
import { crumbsTo, usePackage } from './scope'

export default function PackageLayout() {
  const { id, name, description, versionsCount, sizeBytes, repository } = usePackage()
  const { versionNoun, tagNoun } = useFormat(repository.format)
  const to = (...below: string[]) => paths.package(repository.path, name, ...below)
  return (
    <>
      <PageHeader
        crumbs={crumbsTo(repository)}
        title={name}
        badges={<FormatBadge format={repository.format} />}
        description={[description, counted(versionsCount, versionNoun), bytes(sizeBytes)].filter(Boolean).join(' · ')}
      />
      <TabLinks
        label="Package"
        links={[
          { to: to(), label: 'Overview', icon: BookOpen },
          { to: to('versions'), label: sentence(`${versionNoun}s`), icon: Layers },
          ...(tagNoun ? [{ to: to('tags'), label: sentence(`${tagNoun}s`), icon: Tag }] : []),
        ]}
      />
      <Outlet key={id} />
    </>
  )
}
