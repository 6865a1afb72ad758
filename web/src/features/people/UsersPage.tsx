import { NativeSelect, TextInput } from '@mantine/core'
import { Plus } from 'lucide-react'
import { useState } from 'react'
import { useNavigate } from 'react-router'
import { request } from '@/api/client'
import { UserCreateDocument, UsersDocument } from '@/api/generated'
import { DialogButton } from '@/shared/Dialog'
import { NoMatch } from '@/shared/Empty'
import { type Fields, FormDialog } from '@/shared/Form'
import { ChoiceFilter, TextFilter } from '@/shared/filters'
import { PagedTable } from '@/shared/PagedTable'
import { PageHeader } from '@/shared/PageHeader'
import { useSettings } from '@/shared/params'
import { paths } from '@/shared/paths'
import { When } from '@/shared/When'
import { kinds, NewName, NewPassword, UserName } from './parts'

export default function UsersPage() {
  const settings = useSettings()
  return (
    <>
      <PageHeader
        title="Users"
        description="People and service accounts. With single sign-on, a person appears here at their first sign-in."
        actions={
          <DialogButton label="New user" leftSection={<Plus size={15} />}>
            {(close) => <NewUser onClose={close} />}
          </DialogButton>
        }
      />
      <div className="toolbar">
        <TextFilter name="text" label="Filter by name" />
        <ChoiceFilter
          name="kind"
          any="All kinds"
          choices={Object.entries(kinds).map(([value, label]) => ({ value, label }))}
        />
      </div>
      <PagedTable
        label="Users"
        document={UsersDocument}
        variables={{ text: settings.get('text'), kind: settings.oneOf('kind', ['LOCAL', 'SSO', 'SERVICE'] as const) }}
        connection={(result) => result.users}
        rowKey={(row) => row.name}
        empty={<NoMatch />}
        columns={[
          { title: 'Name', cell: (row) => <UserName user={row} /> },
          { title: 'Kind', cell: (row) => kinds[row.kind] },
          { title: 'Last sign-in', minor: true, cell: (row) => <When time={row.lastSignInAt} /> },
        ]}
      />
    </>
  )
}

function NewUser({ onClose }: { onClose: () => void }) {
  const navigate = useNavigate()
  const [kind, setKind] = useState<'LOCAL' | 'SERVICE'>('LOCAL')
  async function create(field: Fields) {
    const { userCreate } = await request(UserCreateDocument, {
      input: {
        name: field('name').trim(),
        kind,
        displayName: field('displayName').trim(),
        password: field('password'),
      },
    })
    await navigate(paths.user(userCreate.name))
  }
  return (
    <FormDialog title="New user" submit="Create user" onSubmit={create} onClose={onClose}>
      <NewName />
      <TextInput name="displayName" label="Display name" autoComplete="off" />
      <NativeSelect
        label="Kind"
        value={kind}
        onChange={(event) => setKind(event.currentTarget.value === 'LOCAL' ? 'LOCAL' : 'SERVICE')}
        data={[
          { value: 'LOCAL', label: 'A person, with a password' },
          { value: 'SERVICE', label: 'A service account, with tokens only' },
        ]}
      />
      {kind === 'LOCAL' && <NewPassword label="Password" />}
    </FormDialog>
  )
}
