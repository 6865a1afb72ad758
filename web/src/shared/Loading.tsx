import { Skeleton, Stack } from '@mantine/core'

export function Loading() {
  return (
    <Stack role="status" aria-label="Loading" aria-busy gap="sm" py="md">
      {['35%', '100%', '80%'].map((width) => (
        <Skeleton key={width} h={16} w={width} opacity={0.5} />
      ))}
    </Stack>
  )
}
