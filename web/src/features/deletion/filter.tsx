import { useState } from 'react'
import type { Filter } from '@/api/generated'
import { ChoiceFilter, globOf, TextFilter } from '@/shared/filters'
import { useSettings } from '@/shared/params'
import { bytes, counted, daysFromNow } from '@/shared/text'

const days = ['1', '7', '30', '90', '365']
const sizes = [2 ** 20, 10 * 2 ** 20, 100 * 2 ** 20, 2 ** 30].map(String)

/** The filter in the URL, or undefined if there is none. A list and its bulk delete both take it. */
export function useFilter(): Filter | undefined {
  const settings = useSettings()
  // Fixed while the page is open, so that a delete selects by the very times that the list did.
  const [now] = useState(Date.now)
  const ago = (name: string) => {
    const age = settings.oneOf(name, days)
    return age && daysFromNow(-Number(age), now)
  }
  const size = settings.oneOf('size', sizes)
  const tagged = settings.oneOf('tagged', ['yes', 'no'])
  const filter = {
    name: globOf(settings.get('name')),
    tagged: tagged && tagged === 'yes',
    pushedBefore: ago('pushed'),
    notDownloadedSince: ago('downloaded'),
    minSizeBytes: size ? Number(size) : undefined,
  }
  return Object.values(filter).some((value) => value !== undefined) ? filter : undefined
}

export function FilterBar({ tagged }: { tagged?: boolean }) {
  return (
    <div className="toolbar">
      <TextFilter name="name" label="Name, or a glob such as 1.*" />
      {tagged && (
        <ChoiceFilter
          name="tagged"
          any="Tagged or not"
          choices={[
            { value: 'yes', label: 'Tagged' },
            { value: 'no', label: 'Untagged' },
          ]}
        />
      )}
      <ChoiceFilter
        name="pushed"
        any="Any age"
        choices={days.map((value) => ({ value, label: `Older than ${counted(Number(value), 'day')}` }))}
      />
      <ChoiceFilter
        name="downloaded"
        any="Used or not"
        choices={days.map((value) => ({ value, label: `Unused for ${counted(Number(value), 'day')}` }))}
      />
      <ChoiceFilter
        name="size"
        any="Any size"
        choices={sizes.map((value) => ({ value, label: `${bytes(Number(value))} or more` }))}
      />
    </div>
  )
}
