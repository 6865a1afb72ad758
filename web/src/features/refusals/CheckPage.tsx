import { Alert, NativeSelect, TextInput } from '@mantine/core'
import { useDebouncedValue } from '@mantine/hooks'
import { useQuery } from '@tanstack/react-query'
import { useState } from 'react'
import { request } from '@/api/client'
import { AccessCheckDocument, type AccessCheckQuery, type RepositoryAction, TokensOfDocument } from '@/api/generated'
import { everyRow } from '@/api/hooks'
import { Failure, messageOf } from '@/shared/Failure'
import { type Fields, Form } from '@/shared/Form'
import { PageHeader } from '@/shared/PageHeader'
import { useSettings } from '@/shared/params'
import { moment } from '@/shared/text'

const actions: { value: RepositoryAction; label: string }[] = [
  { value: 'READ', label: 'Download' },
  { value: 'PUBLISH', label: 'Publish' },
  { value: 'DELETE', label: 'Delete with a package client' },
  { value: 'CONFIGURE', label: 'Change settings, or delete and restore here' },
  { value: 'ADMINISTER', label: 'Grant roles' },
]

export default function CheckPage() {
  const settings = useSettings()
  const [user, setUser] = useState(settings.get('user'))
  const [token, setToken] = useState(settings.get('token'))
  const [verdict, setVerdict] = useState<AccessCheckQuery['accessCheck']>()
  const name = user.trim().toLowerCase()
  const [owner] = useDebouncedValue(name, 200)
  const { data, error } = useQuery({
    ...everyRow(TokensOfDocument, { owner }, (result) => result.tokens),
    enabled: owner !== '',
  })
  const tokens = (data ?? []).map((each) => ({
    value: each.id,
    label: `${each.name}, made ${moment(each.createdAt)}`,
  }))
  if (token && !tokens.some(({ value }) => value === token)) tokens.push({ value: token, label: `#${token}` })

  async function check(field: Fields) {
    setVerdict(undefined)
    const { accessCheck } = await request(AccessCheckDocument, {
      ...(token ? { token } : { user: name || null }),
      repository: field('repository').trim(),
      action: field('action') as RepositoryAction,
    })
    setVerdict(accessCheck)
  }

  return (
    <>
      <PageHeader
        title="Check access"
        crumbs={[{ label: 'Refusals', to: '/refusals' }]}
        description="May this user or token do that? Purser takes the steps that a request would, and changes nothing."
      />
      <div className="stack narrow">
        <div className="card padded" onChange={() => setVerdict(undefined)}>
          <Form submit="Check" onSubmit={check}>
            <TextInput
              name="user"
              label="User"
              placeholder="Anonymous"
              autoComplete="off"
              autoCapitalize="none"
              value={user}
              onChange={(event) => {
                setUser(event.currentTarget.value)
                setToken('')
              }}
            />
            <NativeSelect
              name="token"
              label="Token"
              value={token}
              onChange={(event) => setToken(event.currentTarget.value)}
              data={[{ value: '', label: 'None' }, ...tokens]}
            />
            <Failure error={error} />
            <TextInput
              name="repository"
              label="Repository"
              placeholder="Such as acme/images"
              required
              autoComplete="off"
              autoCapitalize="none"
              defaultValue={settings.get('repository')}
            />
            <NativeSelect name="action" label="Action" data={actions} />
          </Form>
        </div>
        {verdict && (
          <Alert color={verdict.allowed ? 'green' : 'red'} title={verdict.allowed ? 'Allowed' : 'Refused'}>
            <span className="break">{messageOf(verdict.reason)}</span>
          </Alert>
        )}
      </div>
    </>
  )
}
