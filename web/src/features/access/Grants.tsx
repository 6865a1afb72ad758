import { Badge, Checkbox, NativeSelect, Stack } from '@mantine/core'
import { Plus, ShieldCheck } from 'lucide-react'
import { useState } from 'react'
import { ApiError, request } from '@/api/client'
import { GrantRemoveDocument, GrantSetDocument, GrantsDocument, type GrantsQuery } from '@/api/generated'
import { DialogButton } from '@/shared/Dialog'
import { Empty } from '@/shared/Empty'
import { Confirm, type Fields, FormDialog } from '@/shared/Form'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { contains, roleOn } from '@/shared/roles'
import { Section } from '@/shared/Section'
import { When } from '@/shared/When'
import { RoleFields, readRole } from './fields'
import { Inherited } from './Inherited'
import { NameInput } from './NameInput'

type Chosen = { scope?: string; user?: string; group?: string }

/** The grants within a scope, or those of a user or a group. */
export function Grants({ description, readOnly, ...chosen }: Chosen & { description: string; readOnly?: boolean }) {
  return (
    <Section
      title="Roles"
      description={description}
      actions={
        !readOnly && (
          <DialogButton label="Grant a role" leftSection={<Plus size={15} />}>
            {(close) => <GrantDialog {...chosen} onClose={close} />}
          </DialogButton>
        )
      }
    >
      <PagedTable
        label="Roles"
        name="grants"
        document={GrantsDocument}
        variables={chosen}
        connection={(result) => result.grants}
        rowKey={(row) => row.id}
        empty={
          <Empty icon={ShieldCheck} title="No roles">
            {readOnly
              ? 'Ask an administrator of the namespace or repository that you need.'
              : 'A role lets a user or a group download, publish, delete or administer.'}
          </Empty>
        }
        columns={[
          {
            title: 'Held by',
            cell: (row) => (
              <Named name={row.user ?? row.group ?? ''} note={roleOn(row)}>
                {row.group && <Badge>Group</Badge>}
              </Named>
            ),
          },
          { title: 'Granted', minor: true, cell: (row) => <When time={row.createdAt} /> },
          !readOnly && {
            title: '',
            end: true,
            // On a user's page, removing a group's role would take it from all the members.
            cell: (row) =>
              contains(chosen.scope, row.scope) && !(chosen.user && row.group) ? <Remove grant={row} /> : <Inherited />,
          },
        ]}
      />
    </Section>
  )
}

function GrantDialog({ scope, user, group, onClose }: Chosen & { onClose: () => void }) {
  const [kind, setKind] = useState<'user' | 'group'>('user')
  const fixed = user ?? group
  const [lowers, setLowers] = useState(false)
  async function grant(field: Fields) {
    const to = fixed ? { user, group } : { [kind]: field(kind).trim() }
    try {
      await request(GrantSetDocument, { input: { ...to, ...readRole(field), keepHigher: !field('lower') } })
    } catch (error) {
      if (error instanceof ApiError && error.field === 'keepHigher') setLowers(true)
      throw error
    }
  }
  return (
    <FormDialog
      title={fixed ? `Grant a role to ${fixed}` : 'Grant a role'}
      submit="Grant"
      onSubmit={grant}
      onClose={onClose}
    >
      {/* Consent to lower one role is not consent to lower another. */}
      <Stack onChange={() => setLowers(false)}>
        {!fixed && (
          <>
            <NativeSelect
              label="To"
              value={kind}
              onChange={(event) => setKind(event.currentTarget.value === 'user' ? 'user' : 'group')}
              data={[
                { value: 'user', label: 'A person or a service account' },
                { value: 'group', label: 'A group' },
              ]}
            />
            <NameInput key={kind} of={kind} />
          </>
        )}
        <RoleFields within={scope} usual="READER" />
      </Stack>
      {lowers && <Checkbox name="lower" label="Replace the higher role" />}
    </FormDialog>
  )
}

function Remove({ grant }: { grant: GrantsQuery['grants']['nodes'][number] }) {
  const holder = grant.user ?? grant.group
  return (
    <DialogButton label="Remove" aria-label={`Remove ${roleOn(grant)} from ${holder}`} size="xs" variant="default">
      {(close) => (
        <Confirm
          title={`Remove this role from ${holder}?`}
          submit="Remove role"
          onSubmit={() => request(GrantRemoveDocument, { id: grant.id })}
          onClose={close}
        >
          <p>{roleOn(grant)} ends within a second, for tokens and open sessions too.</p>
        </Confirm>
      )}
    </DialogButton>
  )
}
