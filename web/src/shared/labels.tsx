import { Textarea } from '@mantine/core'
import type { LabelInput } from '@/api/generated'
import type { Fields } from './Form'
import { lines } from './text'

export function labelText({ key, value }: LabelInput) {
  return `${key}=${value}`
}

export function LabelsField({ current, note }: { current?: LabelInput[] | null; note: string }) {
  return (
    <Textarea
      name="labels"
      label="Labels"
      description={`One a line, such as cost-centre=4200, to group usage by. ${note}`}
      rows={Math.max(current?.length ?? 0, 2)}
      spellCheck={false}
      defaultValue={current?.map(labelText).join('\n')}
    />
  )
}

/** A line without a value is sent as it is, for the server to refuse. */
export function readLabels(field: Fields): LabelInput[] {
  return lines(field('labels')).map((line) => {
    const [key = '', ...value] = line.split('=')
    return { key: key.trim(), value: value.join('=').trim() }
  })
}
