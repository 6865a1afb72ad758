import { NativeSelect, TextInput } from '@mantine/core'
import { useDebouncedCallback } from '@mantine/hooks'
import { Search } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { useSettings } from './params'

/** A text box bound to a setting in the URL. */
export function TextFilter({ name, label }: { name: string; label: string }) {
  const settings = useSettings()
  const value = settings.get(name)
  const input = useRef<HTMLInputElement>(null)
  const change = useDebouncedCallback((text: string) => settings.set(name, text.trim()), 200)
  // The URL lags behind the keyboard, so it overwrites the box only while nobody types there.
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = value
  }, [value])
  return (
    <TextInput
      ref={input}
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={15} />}
      defaultValue={value}
      onChange={(event) => change(event.currentTarget.value)}
    />
  )
}

export type Choice = { value: string; label: string }

/** A list bound to a setting in the URL. any is the label of choosing nothing. */
export function ChoiceFilter({ name, any, choices }: { name: string; any: string; choices: Choice[] }) {
  const settings = useSettings()
  return (
    <NativeSelect
      aria-label={`Filter by ${name}`}
      value={settings.get(name)}
      data={[{ value: '', label: any }, ...choices]}
      onChange={(event) => settings.set(name, event.currentTarget.value)}
    />
  )
}

/** Plain text matches any part of a name. Text with a wildcard is a glob, and matches all of it. */
export function globOf(text: string) {
  if (!text) return undefined
  return /[*?[{]/.test(text) ? text : `*${text}*`
}
