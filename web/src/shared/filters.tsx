import { NativeSelect, TextInput } from '@mantine/core'
import { useDebouncedCallback, useWindowEvent } from '@mantine/hooks'
import { Search } from 'lucide-react'
import { type ChangeEvent, useEffect, useRef } from 'react'
import { useLocation } from 'react-router'
import { useSettings } from './params'

/** The props of an input that is bound to a setting in the URL, which follows it once the typing pauses. */
function useBoundInput(name: string) {
  const settings = useSettings()
  const visit = useLocation()
  const ref = useRef<HTMLInputElement>(null)
  const write = useDebouncedCallback((text: string) => settings.set(name, text.trim()), 200)
  const flush = () => write.isPending() && write.flush()
  // A write that came after a click would cancel the navigation that the click began.
  useWindowEvent('pointerdown', flush, { capture: true })
  useWindowEvent('popstate', () => write.cancel())
  useEffect(() => {
    // What is rendered may lag behind the address, and so behind this input's last write.
    const address = new URL(location.href)
    if (!ref.current || write.isPending() || address.search !== visit.search) return
    const value = address.searchParams.get(name) ?? ''
    if (ref.current.value.trim() !== value) ref.current.value = value
  }, [visit, name, write])
  return {
    ref,
    defaultValue: settings.get(name),
    onChange: (event: ChangeEvent<HTMLInputElement>) => write(event.currentTarget.value),
    onBlur: flush,
  }
}

export function TextFilter({ name, label }: { name: string; label: string }) {
  return (
    <TextInput
      {...useBoundInput(name)}
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={15} />}
    />
  )
}

export function DayFilter({ name, label }: { name: string; label: string }) {
  return (
    <label className="row dim" style={{ flex: 'none' }} htmlFor={name}>
      {label}
      <TextInput {...useBoundInput(name)} id={name} type="date" />
    </label>
  )
}

export type Choice = { value: string; label: string }

type ChoiceProps = {
  name: string
  /** The label of choosing nothing. */
  any: string
  choices: Choice[]
  /** Whether the page also filters by a value that is none of the choices. */
  open?: boolean
  /** Why the choices could not be loaded. */
  error?: Error | null
}

/** A list bound to a setting in the URL. */
export function ChoiceFilter({ name, any, choices, open, error }: ChoiceProps) {
  const settings = useSettings()
  const value = settings.get(name)
  const unlisted = open && value && !choices.some((choice) => choice.value === value)
  return (
    <NativeSelect
      aria-label={`Filter by ${name}`}
      value={value}
      data={[{ value: '', label: any }, ...choices, ...(unlisted ? [value] : [])]}
      error={error && 'The choices could not be loaded.'}
      onChange={(event) => settings.set(name, event.currentTarget.value)}
    />
  )
}

/** Plain text matches any part of a name. Text with a wildcard is a glob, and matches all of it. */
export function globOf(text: string) {
  if (!text) return undefined
  return /[*?[{]/.test(text) ? text : `*${text}*`
}
