import { relative } from './text'

export function When({ time }: { time: string | null | undefined }) {
  if (!time) return 'Never'
  return (
    <time dateTime={time} title={new Date(time).toLocaleString()}>
      {relative(time)}
    </time>
  )
}
