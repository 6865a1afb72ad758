import { Badge } from '@mantine/core'

/** Stands for the buttons of a role or a rule that was given above the page's scope, and is changed there. */
export function Inherited() {
  return <Badge miw="max-content">Inherited</Badge>
}
