import { request } from '@/api/client'
import { NameReleaseDocument, ReservedNamesDocument } from '@/api/generated'
import { DialogButton } from '@/shared/Dialog'
import { Confirm } from '@/shared/Form'
import { PagedTable } from '@/shared/PagedTable'
import { Section } from '@/shared/Section'

export function ReservedNames({ path, mayRelease }: { path: string; mayRelease: boolean }) {
  const release = (name: string) => (
    <DialogButton label="Release" aria-label={`Release ${name}`} size="xs" variant="default">
      {(close) => (
        <Confirm
          title={`Release ${name}?`}
          submit="Release the name"
          onSubmit={() => request(NameReleaseDocument, { path, name })}
          onClose={close}
        >
          <p>Whoever still asks a virtual repository for it then gets any public package of that name.</p>
        </Confirm>
      )}
    </DialogButton>
  )
  return (
    <Section
      title="Reserved names"
      description="It holds nothing under these any more, and still keeps public upstreams from answering for them."
    >
      <PagedTable
        label="Reserved names"
        document={ReservedNamesDocument}
        variables={{ path }}
        connection={(result) => result.repository?.reservedNames}
        rowKey={(row) => row.name}
        empty={<p className="card padded dim">There are none.</p>}
        columns={[
          { title: 'Name', cell: (row) => <span className="name">{row.name}</span> },
          { title: '', end: true, cell: (row) => mayRelease && release(row.name) },
        ]}
      />
    </Section>
  )
}
