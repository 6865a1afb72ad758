import { Alert, Button, Stack } from '@mantine/core'
import { TriangleAlert } from 'lucide-react'
import { bytes, sentence } from './text'

export type Difference = { label: string; was: unknown; now: unknown; inBytes: boolean; alsoMine: boolean }

/** Writes a name in the API as words: publishTo is "Publish to". */
export function wordsOf(name: string) {
  return sentence(name.replace(/[A-Z]/g, '_$&'))
}

function isEmpty(value: unknown) {
  return value == null || value === '' || (Array.isArray(value) && value.length === 0)
}

function textOf(value: unknown, inBytes = false): string {
  if (isEmpty(value)) return 'none'
  if (inBytes) return bytes(Number(value))
  if (typeof value === 'boolean') return value ? 'yes' : 'no'
  if (Array.isArray(value)) return value.map((item) => textOf(item)).join(', ')
  if (typeof value !== 'object') return String(value)
  const parts = Object.entries(value ?? {}).filter(([, part]) => !isEmpty(part))
  return `(${parts.map(([name, part]) => `${wordsOf(name).toLowerCase()}: ${textOf(part)}`).join('; ')})`
}

// It takes the focus from the button that it disables, and so comes into view.
function focus(notice: HTMLElement | null) {
  notice?.focus()
}

type Props = { differences: Difference[]; onSave: () => void; onDiscard: () => void }

/** What someone else has saved since a form was loaded, and the two ways on. */
export function Conflict({ differences, onSave, onDiscard }: Props) {
  return (
    <Alert
      ref={focus}
      tabIndex={-1}
      color="yellow"
      icon={<TriangleAlert size={16} />}
      title="Not saved: this was changed while you were editing"
    >
      <Stack gap="xs">
        {differences.length === 0 && <p>None of the settings that you can see here differs.</p>}
        {differences.map(({ label, was, now, inBytes, alsoMine }) => (
          <div key={label} className="break">
            <strong>{label}</strong>
            <div>Was: {textOf(was, inBytes)}</div>
            <div>Now: {textOf(now, inBytes)}</div>
            {alsoMine && <em>You changed this too, and saving replaces it with yours.</em>}
          </div>
        ))}
        <p>Saving sends only what you changed, and keeps the rest as it is now.</p>
        <div className="row">
          <Button size="xs" onClick={onSave}>
            Save my changes on top
          </Button>
          <Button size="xs" variant="default" onClick={onDiscard}>
            Discard my changes
          </Button>
        </div>
      </Stack>
    </Alert>
  )
}
