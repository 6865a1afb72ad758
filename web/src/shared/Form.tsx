import { Button, Group, Stack, TextInput } from '@mantine/core'
import { type ReactNode, type RefObject, useRef, useState } from 'react'
import { ApiError } from '@/api/client'
import { useAction } from './action'
import { Dialog } from './Dialog'
import { Failure } from './Failure'

/** Reads a field by its name, as typed. */
export type Fields = (name: string) => string

export function fieldsOf(form: HTMLFormElement): Fields {
  const data = new FormData(form)
  return (name) => String(data.get(name) ?? '')
}

/** The control for an input of the API, such as upstream.url, which is named by the last part. */
export function controlFor(form: HTMLFormElement | null, input: string) {
  const control = form?.elements.namedItem(input.split('.').at(-1) ?? '')
  return control instanceof HTMLElement ? control : undefined
}

type FormProps = {
  submit: string
  onSubmit: (field: Fields) => Promise<unknown>
  children?: ReactNode
  onCancel?: () => void
  danger?: boolean
  disabled?: boolean
  /** Shown beside the button after a success, until the next edit. */
  done?: string
  /** Shown there instead, by a form that keeps track of its edits itself. */
  status?: string
  wide?: boolean
  ref?: RefObject<HTMLFormElement | null>
}

/** Shows the server's refusal, and moves to the field that it names. A success refreshes the page's data. */
export function Form({ submit, onSubmit, children, onCancel, danger, disabled, done, status, wide, ref }: FormProps) {
  const own = useRef<HTMLFormElement>(null)
  const form = ref ?? own
  const action = useAction(onSubmit, (error) => {
    if (error instanceof ApiError) controlFor(form.current, error.field ?? '')?.focus()
  })
  return (
    <form
      ref={form}
      onChange={() => action.isSuccess && action.reset()}
      onSubmit={(event) => {
        event.preventDefault()
        action.start(fieldsOf(event.currentTarget))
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
          {(status ?? done) !== undefined && (
            <span className="dim" role="status">
              {status ?? (action.isSuccess && done)}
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
