import { Badge, Checkbox } from '@mantine/core'
import { Layers } from 'lucide-react'
import { useState } from 'react'
import { VersionsDocument } from '@/api/generated'
import { BulkDelete } from '@/features/deletion/BulkDelete'
import { FilterBar, useFilter } from '@/features/deletion/filter'
import { previewVersions } from '@/features/deletion/preview'
import { kindOf, platformsOf } from '@/features/versions/manifests'
import { ReferrerLinks } from '@/features/versions/ReferrerLinks'
import { formats } from '@/formats'
import { TagBadges, WithdrawnBadge } from '@/shared/badges'
import { Empty, NoMatch } from '@/shared/Empty'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'

import { paths } from '@/shared/paths'
import { mayChange } from '@/shared/roles'
import { useSelection } from '@/shared/selection'
import { useOrder } from '@/shared/Table'
import { bytes, sentence, short } from '@/shared/text'
import { When } from '@/shared/When'
import { usePackage } from './scope'

export default function VersionsPage() {
  const { name, repository } = usePackage()
  const { path, format, namespace, viewerRole } = repository
  const { versionNoun, tagNoun } = formats[format]
  const oci = format === 'OCI'

  const filter = useFilter()
  const order = useOrder(['VERSION', 'SIZE', 'PUSHED', 'DOWNLOADED'], oci ? 'PUSHED_DESC' : 'VERSION_DESC')
  // The order by size is by a manifest's own blobs, without those that an index lists.
  const bySize = order.startsWith('SIZE')
  // A delete by filter also reaches nested manifests, so a filtered list has to show them.
  const flat = filter !== undefined || bySize
  const selection = useSelection([filter, flat])
  const [cascade, setCascade] = useState(true)
  return (
    <>
      <FilterBar tagged={tagNoun !== undefined} />
      <PagedTable
        label={sentence(`${versionNoun}s`)}
        document={VersionsDocument}
        variables={{ path, name, filter, order, topLevel: oci && !flat }}
        connection={(result) => result.repository?.package?.versions}
        rowKey={(row) => row.name}
        order={order}
        selection={mayChange(namespace, viewerRole, 'MAINTAINER') ? selection : undefined}
        selectAs={(row) => short(row.name)}
        empty={
          filter ? (
            <NoMatch />
          ) : (
            <Empty icon={Layers} title={`No ${versionNoun}s`}>
              Publish one, or restore one from the trash.
            </Empty>
          )
        }
        columns={[
          {
            title: sentence(versionNoun),
            sort: oci ? undefined : 'VERSION',
            cell: ({ name: version, manifest, tags, prerelease, deprecation, withdrawnAt }) => (
              <>
                <Named
                  name={version}
                  to={paths.version(path, name, version)}
                  note={manifest && [kindOf(manifest), ...platformsOf(manifest)].join(' · ')}
                >
                  <TagBadges names={tags.nodes.map((tag) => tag.name)} more={tags.pageInfo.hasNextPage} />
                  {prerelease && <Badge>{format === 'MAVEN' ? 'Snapshot' : 'Prerelease'}</Badge>}
                  {withdrawnAt && <WithdrawnBadge />}
                  {deprecation && (
                    <Badge color="yellow" title={deprecation}>
                      Deprecated
                    </Badge>
                  )}
                </Named>
                {!flat && <ReferrerLinks path={path} name={name} referrers={manifest?.referrers.nodes} />}
              </>
            ),
          },
          { title: 'By', minor: true, cell: (row) => row.publishedBy },

          {
            title: 'Size',
            sort: 'SIZE',
            end: true,
            cell: (row) => bytes((!bySize && row.manifest?.totalSizeBytes) || row.sizeBytes),
          },
          { title: 'Pushed', sort: 'PUSHED', minor: true, end: true, cell: (row) => <When time={row.pushedAt} /> },
          {
            title: 'Downloaded',
            sort: 'DOWNLOADED',
            minor: true,
            end: true,
            cell: (row) => <When time={row.lastDownloadedAt} />,
          },
        ]}
      />
      <BulkDelete
        selection={selection}
        filter={filter}
        noun={versionNoun}
        preview={previewVersions(repository, name, cascade)}
      >
        {oci && (
          <Checkbox
            size="xs"
            label="With children and signatures"
            checked={cascade}
            onChange={(event) => setCascade(event.currentTarget.checked)}
          />
        )}
      </BulkDelete>
    </>
  )
}
