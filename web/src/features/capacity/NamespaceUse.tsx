import { useQuery } from '@tanstack/react-query'
import { Building2 } from 'lucide-react'
import { NamespacePartsDocument, NamespaceUseDocument } from '@/api/generated'
import { query } from '@/api/hooks'
import { Empty, NoMatch } from '@/shared/Empty'
import { Failure } from '@/shared/Failure'
import { TextFilter } from '@/shared/filters'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { useSettings } from '@/shared/params'
import { paths } from '@/shared/paths'
import { useOrder } from '@/shared/Table'
import { bytes, percent } from '@/shared/text'
import { outlook } from './wording'

export function NamespaceUse() {
  const settings = useSettings()
  const text = settings.get('text')
  const order = useOrder(['NAME', 'SIZE', 'QUOTA'], 'SIZE_DESC')
  // Apart, so that the table need not wait while a large trash is measured.
  const { data: parts, error } = useQuery(
    query(NamespacePartsDocument, { text, order, after: settings.get('after') || undefined }),
  )
  function part(id: string, name: 'trashedBytes' | 'unreferencedBytes' | 'unfinishedBytes') {
    const measured = parts?.storage?.namespaces.nodes.find((each) => each.id === id)
    return measured ? bytes(measured.statistics[name]) : '…'
  }
  return (
    <>
      <div className="toolbar">
        <TextFilter name="text" label="Filter by name" />
      </div>
      <PagedTable
        label="Namespaces"
        document={NamespaceUseDocument}
        variables={{ text, order }}
        order={order}
        connection={(result) => result.storage?.namespaces}
        rowKey={(row) => row.id}
        empty={
          text ? (
            <NoMatch />
          ) : (
            <Empty icon={Building2} title="No namespaces">
              Make the first under Namespaces.
            </Empty>
          )
        }
        columns={[
          { title: 'Name', sort: 'NAME', cell: (row) => <Named name={row.slug} to={paths.namespace(row.slug)} /> },
          { title: 'Stored', sort: 'SIZE', end: true, cell: (row) => bytes(row.statistics.deduplicatedSizeBytes) },
          { title: 'In the trash', minor: true, end: true, cell: (row) => part(row.id, 'trashedBytes') },
          { title: 'Unreferenced', minor: true, end: true, cell: (row) => part(row.id, 'unreferencedBytes') },
          { title: 'Unfinished', minor: true, end: true, cell: (row) => part(row.id, 'unfinishedBytes') },
          {
            title: 'Quota',
            sort: 'QUOTA',
            end: true,
            cell: ({ quotaBytes, statistics: { deduplicatedSizeBytes, quotaForecast } }) =>
              quotaBytes == null || !quotaForecast ? (
                <span className="dim">Unlimited</span>
              ) : (
                <>
                  {percent(deduplicatedSizeBytes, quotaBytes)} of {bytes(quotaBytes)}
                  <div className="dim small">{outlook(quotaForecast)}</div>
                </>
              ),
          },
        ]}
      />
      <Failure error={error} />
    </>
  )
}
