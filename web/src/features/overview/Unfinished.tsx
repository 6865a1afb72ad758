import { Checkbox } from '@mantine/core'
import { request } from '@/api/client'
import { UnfinishedDiscardDocument, type UnfinishedRowFragment } from '@/api/generated'
import { useShowOperation } from '@/features/operations/show'
import { DialogButton } from '@/shared/Dialog'
import { Confirm, type Fields } from '@/shared/Form'
import { Named } from '@/shared/Named'
import { paths } from '@/shared/paths'
import { mayChange } from '@/shared/roles'
import { Section } from '@/shared/Section'
import { useNamespace } from '@/shared/scope'
import { Table } from '@/shared/Table'
import { bytes, counted, relative } from '@/shared/text'
import { When } from '@/shared/When'

export function Unfinished({ rows }: { rows: UnfinishedRowFragment[] }) {
  const namespace = useNamespace()
  return (
    <Section
      title="Unfinished pushes"
      description="Layers that no manifest names, left by a push that was refused, broke off or is still running."
    >
      <Table
        label="Unfinished pushes"
        rows={rows}
        rowKey={(row) => row.repository.path}
        columns={[
          {
            title: 'Repository',
            cell: ({ repository, layersCount }) => (
              <Named
                name={repository.name}
                to={paths.repository(repository.path)}
                note={counted(layersCount, 'layer')}
              />
            ),
          },
          { title: 'Last pushed', minor: true, end: true, cell: (row) => <When time={row.lastPushedAt} /> },
          { title: 'Lapses', minor: true, end: true, cell: (row) => <When time={row.lapsesAt} /> },
          { title: 'Size', end: true, cell: (row) => bytes(row.sizeBytes) },
          {
            title: '',
            end: true,
            cell: (row) => mayChange(namespace, row.repository.viewerRole, 'MAINTAINER') && <Discard row={row} />,
          },
        ]}
      />
    </Section>
  )
}

function Discard({ row }: { row: UnfinishedRowFragment }) {
  const { name, path } = row.repository
  const show = useShowOperation()
  async function discard(field: Fields) {
    const olderThan = field('recent') ? '0s' : '1h'
    await show((await request(UnfinishedDiscardDocument, { path, olderThan })).unfinishedDiscard.id)
  }
  return (
    <DialogButton label="Discard" aria-label={`Discard in ${name}`} size="xs" variant="default">
      {(close) => (
        <Confirm
          title={`Discard the unfinished pushes of ${name}?`}
          submit="Discard for good"
          onSubmit={discard}
          onClose={close}
        >
          <p>
            This frees up to {bytes(row.sizeBytes)} at once, and a client that pushes again sends the layers again. The
            last one arrived {relative(row.lastPushedAt)}.
          </p>
          <Checkbox
            name="recent"
            label="Include the last hour"
            description="A push that is still running then fails, and has to be repeated."
          />
        </Confirm>
      )}
    </DialogButton>
  )
}
