import { Button, type ButtonProps } from '@mantine/core'
import { useAction } from './action'
import { Dialog } from './Dialog'
import { Failure } from './Failure'

/** A button that changes something without asking first. */
export function ActionButton({ action, ...button }: ButtonProps & { action: () => Promise<unknown> }) {
  const { start, isPending, error, reset } = useAction(action)
  return (
    <>
      <Button {...button} loading={isPending} onClick={() => start()} />
      {error && (
        <Dialog title="That did not work" onClose={reset}>
          <Failure error={error} />
        </Dialog>
      )}
    </>
  )
}
