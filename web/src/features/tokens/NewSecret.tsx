import { Section } from '@/shared/Section'
import { Snippet } from '@/shared/Snippet'

export function NewSecret({ secret }: { secret?: string }) {
  if (!secret) return null
  return (
    <div className="card padded" role="status">
      <Section title="Your new token" description="Copy it now: it is not shown again.">
        <Snippet variants={[{ label: 'the token', text: secret }]} />
      </Section>
    </div>
  )
}
