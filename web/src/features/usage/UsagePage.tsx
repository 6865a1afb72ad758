import { Alert, NativeSelect } from '@mantine/core'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { ReceiptText } from 'lucide-react'
import {
  UsageCsvDocument,
  type UsageFiguresFragment,
  type UsageRowFragment,
  UsageRowsDocument,
  type UsageRowsQuery,
  UsageSummaryDocument,
} from '@/api/generated'
import { query } from '@/api/hooks'
import { Empty } from '@/shared/Empty'
import { ExportButton } from '@/shared/ExportButton'
import { Figures } from '@/shared/Facts'
import { Failure } from '@/shared/Failure'
import { Loading } from '@/shared/Loading'
import { PagedTable } from '@/shared/PagedTable'
import { PageHeader } from '@/shared/PageHeader'
import { useSettings } from '@/shared/params'
import { Section } from '@/shared/Section'
import { Table } from '@/shared/Table'
import { bytes, count, counted, sentence } from '@/shared/text'
import { Controls } from './Controls'
import { Days } from './Days'
import { byteDays, growth, RowName, rowKey } from './rows'
import { orders, useView, type View } from './view'

export default function UsagePage() {
  const view = useView()
  const { report, changed } = view
  const { from, to, by, namespace, repository, label } = report
  const { data, error, isPlaceholderData } = useQuery({
    ...query(UsageSummaryDocument, report),
    placeholderData: keepPreviousData,
  })
  const scope = repository ?? namespace
  const crumbs = [
    { label: 'All usage', to: changed({ by: '', namespace: '', repository: '' }) },
    ...(repository && namespace ? [{ label: namespace, to: changed({ by: 'REPOSITORY', repository: '' }) }] : []),
  ]
  const fileName = ['usage', scope?.replace('/', '-'), 'by', label ?? by.toLowerCase(), from, to]
    .filter(Boolean)
    .join('-')
  return (
    <>
      <PageHeader
        title={scope ? `Usage of ${scope}` : 'Usage'}
        crumbs={scope ? crumbs : undefined}
        description={`What was stored and served from ${from} to ${to}, in UTC. Shared content is divided among its holders.`}
        actions={
          <ExportButton
            fileName={`${fileName}.csv`}
            document={UsageCsvDocument}
            variables={report}
            connection={(result) => result.usage}
          />
        }
      />
      <div className="stack" aria-busy={isPlaceholderData}>
        <Controls view={view} />
        <Failure error={error} />
        {!data && !error && <Loading />}
        {data && !error && (
          <>
            {from < data.usage.recordedSince && (
              <Alert color="yellow" role="note">
                Stored bytes are known from {data.usage.recordedSince}. Earlier days count as holding nothing.
              </Alert>
            )}
            <Totals total={data.usage.total} days={data.usage.days.length} />
            <div className="halves">
              <Days days={data.usage.days} />
              <Growers rows={data.usage.nodes} view={view} stale={isPlaceholderData} />
            </div>
            <Rows view={view} />
          </>
        )}
      </div>
    </>
  )
}

function Totals({ total, days }: { total: UsageFiguresFragment; days: number }) {
  return (
    <Figures
      figures={[
        { label: 'Stored at the end', value: bytes(total.endBytes), note: 'Trash included' },
        { label: 'Growth', value: growth(total), note: `From ${bytes(total.startBytes)}` },
        { label: 'Byte-days', value: byteDays(total), note: `Over ${counted(days, 'day')}` },
        { label: 'Served', value: bytes(total.servedBytes), note: counted(total.downloadsCount, 'download') },
      ]}
    />
  )
}

function Growers({ rows, view, stale }: { rows: UsageRowFragment[]; view: View; stale: boolean }) {
  const growers = rows.filter((row) => row.endBytes > row.startBytes)
  if (growers.length === 0) return <p className="card padded dim">Nothing grew in this period.</p>
  return (
    <Table
      label="Largest growers"
      rows={growers}
      rowKey={rowKey}
      busy={stale}
      columns={[
        { title: 'Largest growers', cell: (row) => <RowName row={row} view={view} brief /> },
        { title: 'Growth', end: true, cell: growth },
      ]}
    />
  )
}

function Rows({ view }: { view: View }) {
  const settings = useSettings()
  const { report, order } = view
  return (
    <Section
      title={`By ${report.label ?? report.by.toLowerCase()}`}
      actions={
        <NativeSelect
          aria-label="Order"
          data={orders}
          value={order}
          onChange={(event) => settings.set('order', event.currentTarget.value)}
        />
      }
    >
      <PagedTable
        label="Usage"
        document={UsageRowsDocument}
        variables={{ ...report, order }}
        connection={(result: UsageRowsQuery) => result.usage}
        rowKey={rowKey}
        empty={
          <Empty icon={ReceiptText} title="No usage">
            Nothing that you may read was stored or served in this period.
          </Empty>
        }
        columns={[
          { title: report.label ?? sentence(report.by), cell: (row) => <RowName row={row} view={view} /> },
          { title: 'Start', end: true, minor: true, cell: (row) => bytes(row.startBytes) },
          { title: 'End', end: true, cell: (row) => bytes(row.endBytes) },
          { title: 'Growth', end: true, minor: true, cell: growth },
          { title: 'Byte-days', end: true, cell: byteDays },
          { title: 'Served', end: true, minor: true, cell: (row) => bytes(row.servedBytes) },
          { title: 'Downloads', end: true, minor: true, cell: (row) => count(row.downloadsCount) },
        ]}
      />
    </Section>
  )
}
