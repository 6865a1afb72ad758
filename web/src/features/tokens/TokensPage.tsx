import { Checkbox } from '@mantine/core'
import { KeyRound, Plus } from 'lucide-react'
import { useState } from 'react'
import { Navigate } from 'react-router'
import { request } from '@/api/client'
import { TokenRevokeDocument, TokensDocument, type TokensQuery } from '@/api/generated'
import { StatusBadge } from '@/shared/badges'
import { DialogButton } from '@/shared/Dialog'
import { Empty } from '@/shared/Empty'
import { Confirm } from '@/shared/Form'
import { Named } from '@/shared/Named'
import { PagedTable } from '@/shared/PagedTable'
import { PageHeader } from '@/shared/PageHeader'
import { useSettings } from '@/shared/params'
import { paths } from '@/shared/paths'
import { roleOn } from '@/shared/roles'
import { useSession } from '@/shared/scope'
import { counted, daysFromNow } from '@/shared/text'
import { When } from '@/shared/When'
import { NewSecret } from './NewSecret'
import { TokenDialog } from './TokenDialog'

export default function TokensPage() {
  const settings = useSettings()
  const includeRevoked = settings.get('revoked') !== ''
  const [secret, setSecret] = useState<string>()
  if (useSession().viewer.anonymous) return <Navigate replace to={paths.signIn('/tokens')} />
  return (
    <>
      <PageHeader
        title="Tokens"
        description="What clients and pipelines sign in with. A token never allows more than its owner may do."
        actions={
          <>
            <Checkbox
              label="Show revoked"
              mr="sm"
              checked={includeRevoked}
              onChange={(event) => settings.set('revoked', event.currentTarget.checked ? 'shown' : '')}
            />
            <DialogButton label="New token" leftSection={<Plus size={15} />}>
              {(close) => <TokenDialog onCreated={setSecret} onClose={close} />}
            </DialogButton>
          </>
        }
      />
      <div className="stack">
        <NewSecret secret={secret} />
        <PagedTable
          label="Tokens"
          document={TokensDocument}
          variables={{ includeRevoked }}
          connection={(result) => result.tokens}
          rowKey={(row) => row.id}
          empty={
            <Empty icon={KeyRound} title="No tokens">
              Create one for each machine or pipeline, so that each can be revoked alone.
            </Empty>
          }
          columns={[
            {
              title: 'Name',
              cell: (row) => (
                <Named name={row.name} note={roleOn(row)}>
                  <Standing token={row} />
                </Named>
              ),
            },
            { title: 'Owner', minor: true, cell: (row) => row.owner },
            { title: 'Created', minor: true, cell: (row) => <When time={row.createdAt} /> },
            { title: 'Last used', minor: true, cell: (row) => <When time={row.lastUsedAt} /> },
            { title: 'Expires', minor: true, cell: (row) => <When time={row.expiresAt} /> },
            { title: '', end: true, cell: (row) => (!row.revokedAt || row.derivedCount > 0) && <Revoke token={row} /> },
          ]}
        />
      </div>
    </>
  )
}

type Token = TokensQuery['tokens']['nodes'][number]

function Standing({ token: { revokedAt, expiresAt, pausesAt } }: { token: Token }) {
  const before = (time: string | null | undefined, days: number) =>
    !!time && Date.parse(time) < Date.parse(daysFromNow(days))
  if (revokedAt) return <StatusBadge status="REVOKED" />
  if (before(expiresAt, 0)) return <StatusBadge status="EXPIRED" />
  if (before(pausesAt, 0)) return <StatusBadge status="PAUSED" label="Paused until its owner signs in" />
  return before(pausesAt, 14) && <StatusBadge status="PAUSED" label="Pauses soon unless its owner signs in" />
}

function Revoke({ token: { id, name, revokedAt, derivedCount } }: { token: Token }) {
  return (
    <DialogButton label="Revoke" aria-label={`Revoke ${name}`} size="xs" variant="default">
      {(close) => (
        <Confirm
          title={`Revoke ${name}?`}
          submit="Revoke token"
          onSubmit={(field) => request(TokenRevokeDocument, { id, keepDerived: Boolean(field('keepDerived')) })}
          onClose={close}
        >
          <p>
            Every client that uses it is refused from now on, and every browser that signed in with it is signed out.
          </p>
          {derivedCount > 0 && <p>Revoking it also ends {counted(derivedCount, 'token')} made from it.</p>}
          {derivedCount > 0 && !revokedAt && <Checkbox name="keepDerived" label="Keep the tokens made from it" />}
        </Confirm>
      )}
    </DialogButton>
  )
}
