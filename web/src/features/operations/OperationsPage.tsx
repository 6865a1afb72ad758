import { Activity } from 'lucide-react'
import { useLocation } from 'react-router'
import { type OperationKind, type OperationState, OperationsDocument } from '@/api/generated'
import { Empty, NoMatch } from '@/shared/Empty'
import { ChoiceFilter } from '@/shared/filters'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { PageHeader } from '@/shared/PageHeader'
import { useSettings } from '@/shared/params'
import { paths } from '@/shared/paths'
import { useNamespace } from '@/shared/scope'
import { count, sentence } from '@/shared/text'
import { When } from '@/shared/When'
import { OperationStatus } from './OperationStatus'
import { isRunning } from './progress'
import { withOperation } from './show'
import { kindLabel, kinds } from './wording'

const kindNames = Object.keys(kinds) as OperationKind[]
const states: OperationState[] = ['QUEUED', 'RUNNING', 'SUCCEEDED', 'FAILED', 'CANCELLED']

export default function OperationsPage() {
  const { slug } = useNamespace()
  const { search } = useLocation()
  const settings = useSettings()
  const kind = settings.oneOf('kind', kindNames)
  const state = settings.oneOf('state', states)
  return (
    <>
      <PageHeader
        crumbs={[{ label: slug, to: paths.namespace(slug) }]}
        title="Operations"
        actions={
          <>
            <ChoiceFilter
              name="kind"
              any="All kinds"
              choices={kindNames.map((value) => ({ value, label: kinds[value].label }))}
            />
            <ChoiceFilter
              name="state"
              any="All states"
              choices={states.map((value) => ({ value, label: sentence(value) }))}
            />
            <ChoiceFilter name="previews" any="Without previews" choices={[{ value: 'yes', label: 'With previews' }]} />
          </>
        }
      />
      <PagedTable
        label="Operations"
        document={OperationsDocument}
        variables={{ slug, kind, state, previews: settings.get('previews') === 'yes' }}
        connection={(result) => result.namespace?.operations}
        changing={(rows) => rows.some(isRunning)}
        rowKey={(row) => row.id}
        empty={
          kind || state ? (
            <NoMatch />
          ) : (
            <Empty icon={Activity} title="No operations yet">
              Bulk deletes, restores and purges appear here, with what became of each item. A delete can be undone from
              here.
            </Empty>
          )
        }
        columns={[
          {
            title: 'Operation',
            cell: (row) => (
              <Named name={kindLabel(row)} to={withOperation(search, row.id)} note={row.description}>
                <span className="dim small">#{row.id}</span>
              </Named>
            ),
          },
          { title: 'State', cell: (row) => <OperationStatus operation={row} /> },
          { title: 'Items', minor: true, end: true, cell: (row) => count(row.appliedCount) },
          { title: 'Skipped', minor: true, end: true, cell: (row) => count(row.skippedCount) },
          { title: 'By', minor: true, cell: (row) => row.createdBy },
          { title: 'Started', minor: true, end: true, cell: (row) => <When time={row.createdAt} /> },
        ]}
      />
    </>
  )
}
