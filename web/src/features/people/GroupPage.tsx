import { Plus, Users } from 'lucide-react'
import { useNavigate, useParams } from 'react-router'
import { found, request } from '@/api/client'
import {
  GroupDeleteDocument,
  GroupDocument,
  GroupMemberAddDocument,
  GroupMemberRemoveDocument,
  GroupUpdateDocument,
  MembersDocument,
} from '@/api/generated'
import { useData } from '@/api/hooks'
import { Grants } from '@/features/access/Grants'
import { NameInput } from '@/features/access/NameInput'
import { ActionButton } from '@/shared/ActionButton'
import { DialogButton } from '@/shared/Dialog'
import { Empty } from '@/shared/Empty'
import { Confirm, FormDialog } from '@/shared/Form'
import { PagedTable } from '@/shared/PagedTable'
import { PageHeader } from '@/shared/PageHeader'
import { Section } from '@/shared/Section'
import { SettingsDialog } from '@/shared/SettingsForm'
import { GroupFields, kinds, readGroup, UserName } from './parts'

export default function GroupPage() {
  const { group: name = '' } = useParams()
  const group = found(useData(GroupDocument, { name }).group, `The group ${name}`)
  const navigate = useNavigate()
  return (
    <>
      <PageHeader
        crumbs={[{ label: 'Groups', to: '/groups' }]}
        title={name}
        description={group.description}
        actions={
          <>
            <DialogButton label="Edit" variant="default">
              {(close) => (
                <SettingsDialog
                  title={`Edit ${name}`}
                  current={group}
                  read={readGroup}
                  save={(input) => request(GroupUpdateDocument, { name, input })}
                  onClose={close}
                >
                  {(loaded) => <GroupFields group={loaded} />}
                </SettingsDialog>
              )}
            </DialogButton>
            <DialogButton label="Delete" variant="default">
              {(close) => (
                <Confirm
                  title={`Delete ${name}?`}
                  typed={name}
                  submit="Delete group"
                  onSubmit={() => request(GroupDeleteDocument, { name }).then(() => navigate('/groups'))}
                  onClose={close}
                >
                  <p>Its members lose its roles within a second. This cannot be undone.</p>
                </Confirm>
              )}
            </DialogButton>
          </>
        }
      />
      <div className="stack">
        <Grants group={name} description="Every member has these." />
        <Members group={name} ssoName={group.ssoName} />
      </div>
    </>
  )
}

type Member = { addedGroups: string[]; claimedGroups: string[] }

function Members({ group, ssoName }: { group: string; ssoName?: string | null }) {
  const added = (member: Member) => member.addedGroups.includes(group)
  const claimed = (member: Member) => !!ssoName && member.claimedGroups.includes(ssoName)
  return (
    <Section
      title="Members"
      description={ssoName && `Whoever the provider puts in ${ssoName} joins when they sign in.`}
      actions={
        <DialogButton label="Add a member" variant="default" leftSection={<Plus size={15} />}>
          {(close) => (
            <FormDialog
              title={`Add a member to ${group}`}
              submit="Add"
              onSubmit={(field) => request(GroupMemberAddDocument, { group, user: field('user').trim() })}
              onClose={close}
            >
              <NameInput of="user" />
            </FormDialog>
          )}
        </DialogButton>
      }
    >
      <PagedTable
        label="Members"
        document={MembersDocument}
        variables={{ name: group }}
        connection={(result) => result.group?.members}
        rowKey={(row) => row.name}
        empty={
          <Empty icon={Users} title="No members">
            Add people or service accounts.
          </Empty>
        }
        columns={[
          { title: 'Name', cell: (row) => <UserName user={row} /> },
          { title: 'Kind', minor: true, cell: (row) => kinds[row.kind] },
          !!ssoName && {
            title: 'Joined',
            cell: (row) =>
              added(row) ? (claimed(row) ? 'By hand, and from the provider' : 'By hand') : 'From the provider',
          },
          {
            title: '',
            end: true,
            cell: (row) => added(row) && <Remove group={group} user={row.name} claimed={claimed(row)} />,
          },
        ]}
      />
    </Section>
  )
}

function Remove({ group, user, claimed }: { group: string; user: string; claimed: boolean }) {
  const remove = () => request(GroupMemberRemoveDocument, { group, user })
  const button = { size: 'xs', variant: 'default', 'aria-label': `Remove ${user}` }
  if (!claimed)
    return (
      <ActionButton {...button} action={remove}>
        Remove
      </ActionButton>
    )
  return (
    <DialogButton {...button} label="Remove">
      {(close) => (
        <Confirm
          title={`Leave ${user} to the provider?`}
          submit="Remove what was added by hand"
          onSubmit={remove}
          onClose={close}
        >
          <p>They stay in {group}, with its roles, until the provider takes them out too.</p>
        </Confirm>
      )}
    </DialogButton>
  )
}
