import { Button } from '@mantine/core'
import { ReclaimEntriesDocument } from '@/api/generated'
import { Item } from '@/features/operations/Entries'
import { NoMatch } from '@/shared/Empty'
import { ChoiceFilter } from '@/shared/filters'
import { PagedTable } from '@/shared/PagedTable'
import { useSettings } from '@/shared/params'
import { Section } from '@/shared/Section'
import { SelectionBar, useSelection } from '@/shared/selection'
import { bytes, short } from '@/shared/text'
import type { Operation, Report } from './Plan'
import type { Revision } from './revision'

type Props = { operation: Operation; report: Report; revision: Revision; editable: boolean }

export function PlanEntries({ operation, report, revision, editable }: Props) {
  const { id, dryRun } = operation
  const settings = useSettings()
  const selection = useSelection(id)
  const step = settings.oneOf(
    'step',
    report.steps.map(({ kind }) => kind),
  )
  const outcomes = [
    { value: 'BLOCKED' as const, label: dryRun ? 'Left out' : 'Spared' },
    { value: 'NOT_FOUND' as const, label: 'Gone or restored' },
    { value: 'FAILED' as const, label: 'Failed' },
  ].slice(0, dryRun ? 1 : undefined)
  const outcome = settings.oneOf(
    'outcome',
    outcomes.map(({ value }) => value),
  )
  return (
    <Section title="Items" description="Within a step, the least recently used come first.">
      <div className="toolbar">
        <ChoiceFilter
          name="step"
          any="All steps"
          choices={report.steps.map(({ kind, description }) => ({ value: kind, label: description }))}
        />
        <ChoiceFilter name="outcome" any="All outcomes" choices={outcomes} />
      </div>
      <PagedTable
        label="Items"
        document={ReclaimEntriesDocument}
        variables={{ id, step, outcome }}
        connection={(result) => result.operation?.entries}
        rowKey={(row) => row.item ?? row.name}
        selection={dryRun && !operation.appliedAs ? selection : undefined}
        selectAs={(row) => (row.outcome === 'APPLIED' ? short(row.name) : undefined)}
        empty={<NoMatch />}
        columns={[
          { title: 'Item', cell: (row) => <Item entry={row} operation={operation} /> },
          {
            title: dryRun ? 'Frees' : 'Promised',
            end: true,
            cell({ item, name, outcome, reclaimableBytes }) {
              if (outcome === 'APPLIED') return bytes(reclaimableBytes)
              if (!item || !revision.mayPutBack(item)) return dryRun ? 'Left out' : 'Not removed'
              return (
                <Button
                  size="xs"
                  variant="default"
                  aria-label={`Put back ${short(name)}`}
                  disabled={!editable}
                  onClick={() => revision.setItems([item], false)}
                >
                  Put back
                </Button>
              )
            },
          },
        ]}
      />
      <SelectionBar selection={selection}>
        <Button size="xs" disabled={!editable} onClick={() => revision.setItems(selection.keys, true)}>
          Leave out selected
        </Button>
      </SelectionBar>
    </Section>
  )
}
