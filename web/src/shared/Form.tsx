import { Button, Group, Stack, TextInput } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { type ReactNode, useRef, useState } from 'react'
import { ApiError } from '@/api/client'
import { Dialog } from './Dialog'
import { Failure } from './Failure'

/** Reads a field by its name, as typed. */
export type Fields = (name: string) => string

type FormProps = {
  submit: string
  onSubmit: (field: Fields) => Promise<unknown>
  children?: ReactNode
  onCancel?: () => void
  danger?: boolean
  disabled?: boolean
  /** Shown beside the button after a success, until the next edit. */
  done?: string
  wide?: boolean
}

/** Shows the server's refusal, and moves to the field that it names. A success refreshes the page's data. */
export function Form({ submit, onSubmit, children, onCancel, danger, disabled, done, wide }: FormProps) {
  const form = useRef<HTMLFormElement>(null)
  const action = useMutation({
    mutationFn: (data: FormData) => onSubmit((name) => String(data.get(name) ?? '')),
    onError(error) {
      const input = error instanceof ApiError && form.current?.elements.namedItem(error.field?.split('.').at(-1) ?? '')
      if (input instanceof HTMLElement) input.focus()
    },
  })
  return (
    <form
      ref={form}
      onChange={() => action.isSuccess && action.reset()}
      onSubmit={(event) => {
        event.preventDefault()
        if (!action.isPending) action.mutate(new FormData(event.currentTarget))
      }}
    >
      <Stack>
        {children}
        <Failure error={action.error} />
        <Group gap="xs" mt={4} justify={onCancel ? 'end' : 'start'}>
          {onCancel && (
            <Button variant="default" onClick={onCancel}>
              Cancel
            </Button>
          )}
          <Button
            type="submit"
            color={danger ? 'red' : undefined}
            fullWidth={wide}
            disabled={disabled}
            loading={action.isPending}
          >
            {submit}
          </Button>
          {done && (
            <span className="dim" role="status">
              {action.isSuccess && done}
            </span>
          )}
        </Group>
      </Stack>
    </form>
  )
}

type FormDialogProps = Omit<FormProps, 'onCancel'> & { title: string; onClose: () => void }

/** A form in a dialog, which closes once it has succeeded. */
export function FormDialog({ title, onClose, onSubmit, ...form }: FormDialogProps) {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form {...form} onCancel={onClose} onSubmit={(field) => onSubmit(field).then(onClose)} />
    </Dialog>
  )
}

/** Asks before something destructive. With typed, that text has to be entered first. */
export function Confirm({ typed, children, ...dialog }: FormDialogProps & { typed?: string }) {
  const [text, setText] = useState('')
  return (
    <FormDialog {...dialog} danger disabled={typed !== undefined && text.trim() !== typed}>
      {children}
      {typed && (
        <TextInput
          label={`Type ${typed} to confirm`}
          autoComplete="off"
          data-autofocus
          onChange={(event) => setText(event.currentTarget.value)}
        />
      )}
    </FormDialog>
  )
}
