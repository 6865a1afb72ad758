import { TextInput } from '@mantine/core'
import { useState } from 'react'
import { Link, useNavigate, useParams } from 'react-router'
import { found, request } from '@/api/client'
import {
  UserDeleteDocument,
  UserDocument,
  type UserSummaryFragment,
  UserUpdateDocument,
  type UserUpdateMutationVariables,
} from '@/api/generated'
import { useData } from '@/api/hooks'
import { Grants } from '@/features/access/Grants'
import { NewSecret } from '@/features/tokens/NewSecret'
import { type Created, TokenDialog } from '@/features/tokens/TokenDialog'
import { TokenTable } from '@/features/tokens/TokenTable'
import { ActionButton } from '@/shared/ActionButton'
import { StatusBadge } from '@/shared/badges'
import { DialogButton } from '@/shared/Dialog'
import { Facts } from '@/shared/Facts'
import { Confirm, FormDialog } from '@/shared/Form'
import { PageHeader } from '@/shared/PageHeader'
import { paths } from '@/shared/paths'
import { Section } from '@/shared/Section'
import { SettingsDialog } from '@/shared/SettingsForm'
import { When } from '@/shared/When'
import { kinds, NewPassword } from './parts'

export default function UserPage() {
  const { user: name = '' } = useParams()
  const user = found(useData(UserDocument, { name }).user, `The user ${name}`)
  const [created, setCreated] = useState<Created>()
  const groups = user.groups.nodes.map(({ name }) => (
    <Link key={name} to={paths.group(name)}>
      {name}
    </Link>
  ))
  return (
    <>
      <PageHeader
        crumbs={[{ label: 'Users', to: '/users' }]}
        title={name}
        badges={user.disabled && <StatusBadge status="DISABLED" />}
        description={user.displayName}
        actions={<Actions user={user} onToken={setCreated} />}
      />
      <div className="stack">
        <NewSecret created={created} />
        <div className="card padded">
          <Facts
            facts={[
              ['Kind', kinds[user.kind]],
              [
                'Groups',
                groups.length ? (
                  <div key="groups" className="row">
                    {groups}
                  </div>
                ) : (
                  'None'
                ),
              ],
              ['Groups at the provider', user.claimedGroups.join(', ')],
              ['Created', <When key="created" time={user.createdAt} />],
              ['Last sign-in', <When key="seen" time={user.lastSignInAt} />],
            ]}
          />
        </div>
        <Grants user={name} description="Their own, and those of their groups." />
        <Section title="Tokens">
          <TokenTable owner={name} />
        </Section>
      </div>
    </>
  )
}

function Actions({
  user,
  onToken,
}: {
  user: UserSummaryFragment & { revision: number }
  onToken: (created: Created) => void
}) {
  const { name } = user
  const navigate = useNavigate()
  const update = (input: UserUpdateMutationVariables['input']) => request(UserUpdateDocument, { name, input })
  return (
    <>
      {user.kind === 'SERVICE' && !user.disabled && (
        <DialogButton label="New token" variant="default">
          {(close) => <TokenDialog owner={name} onCreated={onToken} onClose={close} />}
        </DialogButton>
      )}
      {user.kind !== 'SSO' && (
        <DialogButton label="Edit" variant="default">
          {(close) => (
            <SettingsDialog
              title={`Edit ${name}`}
              current={user}
              read={(field) => ({ displayName: field('displayName').trim() })}
              save={update}
              onClose={close}
            >
              {({ displayName }) => (
                <TextInput name="displayName" label="Display name" defaultValue={displayName ?? ''} data-autofocus />
              )}
            </SettingsDialog>
          )}
        </DialogButton>
      )}
      {user.kind === 'LOCAL' && (
        <DialogButton label="Reset password" variant="default">
          {(close) => (
            <FormDialog
              title={`Reset the password of ${name}`}
              submit="Set password"
              onSubmit={(field) => update({ password: field('password') })}
              onClose={close}
            >
              <p>This ends their sessions. Their API tokens go on working.</p>
              <NewPassword label="New password" />
            </FormDialog>
          )}
        </DialogButton>
      )}
      {user.disabled ? (
        <ActionButton variant="default" action={() => update({ disabled: false })}>
          Enable
        </ActionButton>
      ) : (
        <DialogButton label="Disable" variant="default">
          {(close) => (
            <Confirm
              title={`Disable ${name}?`}
              submit="Disable user"
              onSubmit={() => update({ disabled: true })}
              onClose={close}
            >
              <p>Their password, tokens and sessions stop within a second. Their roles are kept.</p>
            </Confirm>
          )}
        </DialogButton>
      )}
      {name !== 'admin' && (
        <DialogButton label="Delete" variant="default">
          {(close) => (
            <Confirm
              title={`Delete ${name}?`}
              typed={name}
              submit="Delete user"
              onSubmit={() => request(UserDeleteDocument, { name }).then(() => navigate('/users'))}
              onClose={close}
            >
              <p>
                Their roles and tokens go for good. What they published stays.
                {user.kind === 'SSO' && ' Signing in creates them again: to keep them out, disable them instead.'}
              </p>
            </Confirm>
          )}
        </DialogButton>
      )}
    </>
  )
}
