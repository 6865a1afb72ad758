import { Button, Divider, Stack } from '@mantine/core'
import { useSearchParams } from 'react-router'
import { SingleSignOnDocument } from '@/api/generated'
import { useData } from '@/api/hooks'
import { Failure } from '@/shared/Failure'

/** By the word that the server sends back after a sign-in through the provider has failed. */
const failures = new Map([
  ['unavailable', 'The provider cannot be reached. Try again shortly.'],
  ['expired', 'The sign-in took too long, or began in another tab or at another address. Try again.'],
  ['denied', 'The provider refused the sign-in.'],
  ['taken', 'Another user here already has your name. Ask an administrator.'],
  ['disabled', 'Your user is disabled. Ask an administrator.'],
  ['groups', 'You are in too many groups for the provider to name them. Ask an administrator.'],
  ['failed', "The sign-in failed. The server's log has the cause."],
])

export function ProviderButton() {
  const [params] = useSearchParams()
  const provider = useData(SingleSignOnDocument, {}).singleSignOn
  if (!provider) return null
  const href = `${provider.path}?${new URLSearchParams({ next: params.get('next') ?? '/' })}`
  return (
    <Stack mb="md">
      <Failure error={failures.get(params.get('sso') ?? '')} />
      <Button component="a" href={href} variant="default" fullWidth>
        Continue with {provider.label}
      </Button>
      <Divider label="or" />
    </Stack>
  )
}
