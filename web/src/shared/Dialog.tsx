import { Button, type ButtonProps, Modal } from '@mantine/core'
import { type ReactNode, useEffect, useState } from 'react'

type Props = { title: string; onClose: () => void; size?: number; children: ReactNode }

/** Open for as long as it is rendered, so that its state never outlives it. */
export function Dialog({ title, onClose, size = 480, children }: Props) {
  // The library returns the focus only if it stays mounted while closed.
  const [opener] = useState(document.activeElement)
  useEffect(
    () => () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true })
    },
    [opener],
  )
  return (
    <Modal opened title={title} onClose={onClose} size={size} returnFocus={false}>
      {children}
    </Modal>
  )
}

type ButtonWithDialog = Omit<ButtonProps, 'children'> & { label: string; children: (close: () => void) => ReactNode }

/** A button, and the dialog that it opens. */
export function DialogButton({ label, children, ...button }: ButtonWithDialog) {
  const [open, setOpen] = useState(false)
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && children(() => setOpen(false))}
    </>
  )
}
