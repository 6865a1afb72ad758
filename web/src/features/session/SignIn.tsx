import { Alert, Button, Text, TextInput } from '@mantine/core'
import { useEffect, useState } from 'react'
import { Link, useSearchParams } from 'react-router'
import { request } from '@/api/client'
import { SignInDocument } from '@/api/generated'
import { startOver } from '@/api/viewer'
import { type Fields, Form } from '@/shared/Form'
import { useSession } from '@/shared/scope'
import { Doorway } from './Doorway'
import { ProviderButton } from './ProviderButton'

/** A link must not be able to send someone to another site once they have signed in. */
function onThisSite(next: string | null) {
  const url = URL.parse(next ?? '/', location.origin)
  return url?.origin === location.origin ? url.href : '/'
}

export function SignIn() {
  const [params] = useSearchParams()
  const { viewer, namespaces } = useSession()
  const [withToken, setWithToken] = useState(false)

  // Another tab may have signed in again.
  useEffect(() => {
    if (params.has('ended') && !viewer.anonymous) location.replace(onThisSite(params.get('next')))
  }, [params, viewer])

  async function signIn(field: Fields) {
    await request(
      SignInDocument,
      withToken
        ? { token: field('token').trim() }
        : { username: field('username').trim(), password: field('password') },
    )
    await startOver(onThisSite(params.get('next')))
  }

  return (
    <Doorway title="Sign in" heading="Sign in to Purser">
      {params.has('ended') && (
        <Alert p="sm" role="status">
          Your session has ended. Sign in to go back to where you were.
        </Alert>
      )}
      <div className="card padded">
        <ProviderButton />
        <Form key={String(withToken)} submit="Sign in" onSubmit={signIn} wide>
          {withToken ? (
            <TextInput
              name="token"
              label="API token"
              type="password"
              autoComplete="off"
              required
              withAsterisk={false}
              autoFocus
            />
          ) : (
            <>
              <TextInput
                name="username"
                label="User name"
                autoComplete="username"
                autoCapitalize="none"
                required
                withAsterisk={false}
                autoFocus
              />
              <TextInput
                name="password"
                label="Password"
                type="password"
                autoComplete="current-password"
                required
                withAsterisk={false}
              />
            </>
          )}
        </Form>
        <Button variant="subtle" color="gray" fullWidth mt="xs" onClick={() => setWithToken(!withToken)}>
          {withToken ? 'Use a password instead' : 'Use a token instead'}
        </Button>
      </div>
      {viewer.anonymous && namespaces.nodes.length > 0 && (
        <Button component={Link} to="/" variant="default">
          Browse the public repositories
        </Button>
      )}
      <Text c="dimmed" size="xs" ta="center">
        On a new server, sign in as admin. The first start printed the password, and saved it in the data directory.
      </Text>
    </Doorway>
  )
}
