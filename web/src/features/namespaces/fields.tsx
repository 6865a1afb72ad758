import { Group, NativeSelect, TextInput } from '@mantine/core'
import type { Fields } from '@/shared/Form'
import { byteUnits } from '@/shared/text'

export function QuotaField({ current }: { current?: number | null }) {
  // The largest unit that divides it, so that saving the form leaves the quota exactly as it was.
  const power = current
    ? byteUnits.findLastIndex((_, power) => current % 1024 ** power === 0)
    : byteUnits.indexOf('GiB')
  return (
    <Group gap="xs" align="end" wrap="nowrap">
      <TextInput
        name="quotaBytes"
        label="Quota"
        description="Uploads that would pass it are refused."
        placeholder="Unlimited"
        type="number"
        min={0}
        step="any"
        flex={1}
        defaultValue={current == null ? '' : current / 1024 ** power}
      />
      <NativeSelect name="unit" aria-label="Unit of the quota" data={byteUnits} defaultValue={byteUnits[power]} />
    </Group>
  )
}

export function readQuota(field: Fields) {
  return field('quotaBytes') ? Math.round(Number(field('quotaBytes')) * 1024 ** byteUnits.indexOf(field('unit'))) : null
}

export function RetentionField({ current }: { current?: string }) {
  return (
    <TextInput
      name="trashRetention"
      label="Trash retention"
      description="How long deleted items can be restored, such as 36h or 7d."
      placeholder="The server's default"
      autoComplete="off"
      defaultValue={current}
    />
  )
}

export function readRetention(field: Fields) {
  return field('trashRetention').trim() || null
}
