import { Button, type ButtonProps } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { Dialog } from './Dialog'
import { Failure } from './Failure'

/** A button that changes something without asking first. */
export function ActionButton({ action, ...button }: ButtonProps & { action: () => Promise<unknown> }) {
  const { mutate, isPending, error, reset } = useMutation({ mutationFn: action })
  return (
    <>
      <Button {...button} loading={isPending} onClick={() => mutate()} />
      {error && (
        <Dialog title="That did not work" onClose={reset}>
          <Failure error={error} />
        </Dialog>
      )}
    </>
  )
}
