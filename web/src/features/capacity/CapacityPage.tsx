import { Button } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { Link } from 'react-router'
import { found } from '@/api/client'
import { CapacityDocument, type CapacityQuery, ServerContentsDocument } from '@/api/generated'
import { query, useData } from '@/api/hooks'
import { StorageBar } from '@/features/overview/charts'
import { Figures } from '@/shared/Facts'
import { Failure } from '@/shared/Failure'
import { Loading } from '@/shared/Loading'
import { PageHeader } from '@/shared/PageHeader'
import { Section } from '@/shared/Section'
import { bytes, percent } from '@/shared/text'
import { Disks } from './Disks'
import { NamespaceUse } from './NamespaceUse'
import { trend } from './wording'

export default function CapacityPage() {
  const storage = found(useData(CapacityDocument, {}).storage, "The server's storage")
  return (
    <>
      <PageHeader
        title="Capacity"
        description="What the whole server holds, and when it will be full at the trend of the last four weeks."
        actions={
          <>
            <Button variant="default" component={Link} to="/usage">
              See who uses it
            </Button>
            <Button component={Link} to="/reclaim">
              Free space
            </Button>
          </>
        }
      />
      <div className="stack">
        <Disks storage={storage} />
        <Section title="Contents">
          <Contents capacity={storage.capacity} />
        </Section>
        <Section title="Namespaces">
          <NamespaceUse />
        </Section>
      </div>
    </>
  )
}

/** Has a query of its own, so that the page need not wait while a large trash is measured. */
function Contents({ capacity }: Pick<NonNullable<CapacityQuery['storage']>, 'capacity'>) {
  const { data, error } = useQuery(query(ServerContentsDocument, {}))
  const contents = data?.storage?.contents
  if (!contents) return error ? <Failure error={error} /> : <Loading />
  const stored = contents.deduplicatedSizeBytes
  const reclaimable = contents.trashedBytes + contents.unreferencedBytes + contents.unfinishedBytes
  return (
    <div className="stack">
      <Figures
        figures={[
          { label: 'Stored', value: bytes(stored), note: trend(capacity.storedGrowthBytesPerDay) },
          {
            label: 'Reclaimable',
            value: bytes(reclaimable),
            note: `${percent(reclaimable, stored)} of what is stored`,
          },
          { label: 'Database', value: bytes(capacity.databaseBytes), note: trend(capacity.databaseGrowthBytesPerDay) },
        ]}
      />
      <div className="card padded">
        <StorageBar storage={contents} quota={null} />
      </div>
    </div>
  )
}
