import { useMutation } from '@tanstack/react-query'
import { useRef } from 'react'

/** A change that cannot be started again while it runs. Its success refreshes the page's data. */
export function useAction<Result, Input = void>(
  action: (input: Input) => Promise<Result>,
  onError?: (error: Error) => void,
) {
  // isPending comes a render too late to stop a second start.
  const running = useRef(false)
  const { mutate, isPending, isSuccess, data, error, reset } = useMutation({
    mutationFn: action,
    onError,
    onSettled() {
      running.current = false
    },
  })
  function start(input: Input) {
    if (running.current) return
    running.current = true
    mutate(input)
  }
  return { start, isPending, isSuccess, data, error, reset }
}
