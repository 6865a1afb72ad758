import { TextInput } from '@mantine/core'
import { useDebouncedState } from '@mantine/hooks'
import { keepPreviousData, useQuery } from '@tanstack/react-query'
import { useId } from 'react'
import { NamesDocument } from '@/api/generated'
import { query } from '@/api/hooks'

/** Asks for a user or a group, and suggests those that match what has been typed. */
export function NameInput({ of }: { of: 'user' | 'group' }) {
  const id = useId()
  const [text, setText] = useDebouncedState('', 200)
  const { data, error } = useQuery({ ...query(NamesDocument, { text }), placeholderData: keepPreviousData })
  return (
    <>
      <TextInput
        name={of}
        label={of === 'user' ? 'User' : 'Group'}
        description={error && 'Names cannot be suggested now. Type the whole name.'}
        list={id}
        onChange={(event) => setText(event.currentTarget.value.trim())}
        required
        autoComplete="off"
        autoCapitalize="none"
        data-autofocus
      />
      <datalist id={id}>
        {(of === 'user' ? data?.users : data?.groups)?.nodes.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  )
}
