import { ActionIcon } from '@mantine/core'
import copyToClipboard from 'copy-to-clipboard'
import { Check, Copy } from 'lucide-react'
import { useState } from 'react'

export function CopyButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState(false)
  // The library also works over plain HTTP, where browsers withhold navigator.clipboard.
  async function copy() {
    setCopied(await copyToClipboard(text))
    setTimeout(() => setCopied(false), 1500)
  }
  return (
    <ActionIcon aria-label={copied ? 'Copied' : `Copy ${label}`} title={`Copy ${label}`} onClick={copy}>
      {copied ? <Check size={15} color="var(--mantine-color-green-text)" /> : <Copy size={15} />}
    </ActionIcon>
  )
}

type Variant = { label: string; text: string; note?: string | null }

/** Text to copy. Several variants, such as one for each client, get a tab each. */
export function Snippet({ variants }: { variants: Variant[] }) {
  const [chosen, setChosen] = useState<string>()
  const shown = variants.find(({ label }) => label === chosen) ?? variants[0]
  if (!shown) return null
  return (
    <div className="snippet card">
      {variants.length > 1 && (
        <div className="tabs">
          {variants.map(({ label }) => (
            <button
              key={label}
              type="button"
              className={label === shown.label ? 'active' : undefined}
              aria-pressed={label === shown.label}
              onClick={() => setChosen(label)}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      <div>
        <pre>{shown.text}</pre>
        <CopyButton text={shown.text} label={shown.label} />
      </div>
      {shown.note && <p className="dim small">{shown.note}</p>}
    </div>
  )
}
