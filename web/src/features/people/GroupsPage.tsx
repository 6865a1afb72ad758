import { Plus, Users } from 'lucide-react'
import { useNavigate } from 'react-router'
import { request } from '@/api/client'
import { GroupCreateDocument, GroupsDocument } from '@/api/generated'
import { DialogButton } from '@/shared/Dialog'
import { Empty, NoMatch } from '@/shared/Empty'
import { type Fields, FormDialog } from '@/shared/Form'
import { TextFilter } from '@/shared/filters'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { PageHeader } from '@/shared/PageHeader'
import { useSettings } from '@/shared/params'
import { paths } from '@/shared/paths'
import { count } from '@/shared/text'
import { GroupFields, NewName, readGroup } from './parts'

export default function GroupsPage() {
  const text = useSettings().get('text')
  const navigate = useNavigate()
  async function create(field: Fields) {
    const { groupCreate } = await request(GroupCreateDocument, {
      input: { name: field('name').trim(), ...readGroup(field) },
    })
    await navigate(paths.group(groupCreate.name))
  }
  return (
    <>
      <PageHeader
        title="Groups"
        description="A group's roles go to all its members."
        actions={
          <DialogButton label="New group" leftSection={<Plus size={15} />}>
            {(close) => (
              <FormDialog title="New group" submit="Create group" onSubmit={create} onClose={close}>
                <NewName />
                <GroupFields />
              </FormDialog>
            )}
          </DialogButton>
        }
      />
      <div className="toolbar">
        <TextFilter name="text" label="Filter by name" />
      </div>
      <PagedTable
        label="Groups"
        document={GroupsDocument}
        variables={{ text }}
        connection={(result) => result.groups}
        rowKey={(row) => row.name}
        empty={
          text ? (
            <NoMatch />
          ) : (
            <Empty icon={Users} title="No groups">
              Create one for each team. Add its members here, or take them from your single sign-on provider.
            </Empty>
          )
        }
        columns={[
          { title: 'Name', cell: (row) => <Named name={row.name} to={paths.group(row.name)} note={row.description} /> },
          { title: 'At the provider', minor: true, cell: (row) => row.ssoName },
          { title: 'Members', end: true, cell: (row) => count(row.members.totalCount) },
        ]}
      />
    </>
  )
}
