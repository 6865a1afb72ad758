import { Link } from 'react-router'
import { OperationEntriesDocument, type OperationSummaryFragment, type Outcome } from '@/api/generated'
import { StatusBadge, TagBadges } from '@/shared/badges'
import { NoMatch } from '@/shared/Empty'
import { ChoiceFilter } from '@/shared/filters'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { useSettings } from '@/shared/params'
import { paths } from '@/shared/paths'
import { sentence, short } from '@/shared/text'
import { appliedLabel } from './wording'

const outcomes: Outcome[] = ['APPLIED', 'BLOCKED', 'NOT_FOUND', 'CONFLICT', 'FAILED']

export function Entries({ operation }: { operation: OperationSummaryFragment }) {
  const { id, repository, skippedCount, failedCount } = operation
  const outcome = useSettings().oneOf('outcome', outcomes)
  const labelOf = (outcome: Outcome) => (outcome === 'APPLIED' ? appliedLabel(operation) : sentence(outcome))
  return (
    <>
      {skippedCount + failedCount > 0 && (
        <div className="row">
          <ChoiceFilter
            name="outcome"
            any="All outcomes"
            choices={outcomes.map((value) => ({ value, label: labelOf(value) }))}
          />
        </div>
      )}
      <PagedTable
        name="entries"
        label="Entries"
        document={OperationEntriesDocument}
        variables={{ id, outcome }}
        connection={(result) => result.operation?.entries}
        rowKey={(_, index) => String(index)}
        empty={<NoMatch />}
        columns={[
          {
            title: 'Item',
            cell: ({ name, tags, package: owner, reason, message, blockedBy }) => (
              <>
                <Named name={name}>
                  <TagBadges names={tags.slice(0, 3)} more={tags.length > 3} />
                  {owner !== name && <span className="dim break">{owner}</span>}
                </Named>
                {blockedBy.length === 0 && <div className="dim small break">{message ?? reason}</div>}
                {blockedBy.map((index) => (
                  <p key={index} className="dim small">
                    Listed by the index{' '}
                    {repository && owner ? (
                      <Link className="mono" to={paths.version(repository, owner, index)}>
                        {short(index)}
                      </Link>
                    ) : (
                      short(index)
                    )}
                  </p>
                ))}
              </>
            ),
          },
          {
            title: 'Outcome',
            end: true,
            cell: (row) => (
              <StatusBadge
                status={operation.dryRun && row.outcome === 'APPLIED' ? 'PREVIEW' : row.outcome}
                label={labelOf(row.outcome)}
              />
            ),
          },
        ]}
      />
    </>
  )
}
