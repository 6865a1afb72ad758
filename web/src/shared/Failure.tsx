import { Alert } from '@mantine/core'
import { CircleAlert } from 'lucide-react'

export function messageOf(error: unknown) {
  const message = error instanceof Error ? error.message : String(error)
  // Only a plain word: a message may start with a name, whose case matters.
  return message.replace(
    /^(the|a|an|this|that|no|only|there|you|wrong) /,
    (word) => word.charAt(0).toUpperCase() + word.slice(1),
  )
}

export function Failure({ error }: { error: unknown }) {
  if (!error) return null
  return (
    <Alert color="red" p="sm" icon={<CircleAlert size={16} />}>
      {messageOf(error)}
    </Alert>
  )
}
