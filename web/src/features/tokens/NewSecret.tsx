import { Stack } from '@mantine/core'
import { Section } from '@/shared/Section'
import { Snippet } from '@/shared/Snippet'
import { moment } from '@/shared/text'
import { Reach } from './Reach'
import type { Created } from './TokenDialog'

export function NewSecret({ created }: { created?: Created }) {
  if (!created) return null
  const { secret, token } = created
  const expiry = token.expiresAt ? `It expires on ${moment(token.expiresAt)}.` : 'It never expires.'
  return (
    <div className="card padded" role="status">
      <Section title={`Your new token: ${token.name}`} description={`Copy it now: it is not shown again. ${expiry}`}>
        <Stack gap="xs">
          <Snippet variants={[{ label: 'the token', text: secret }]} />
          <Reach token={token} />
        </Stack>
      </Section>
    </div>
  )
}
