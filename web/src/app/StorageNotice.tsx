import { Alert } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { CirclePause } from 'lucide-react'
import { StorageDocument } from '@/api/generated'
import { query } from '@/api/hooks'
import { useSession } from '@/shared/scope'
import { counted } from '@/shared/text'

/** What only a command on the server can settle, for those who can run one. */
export function StorageNotice() {
  const enabled = useSession().viewer.role === 'ADMIN'
  const storage = useQuery({ ...query(StorageDocument, {}), enabled, refetchInterval: 60_000 }).data?.storage
  if (!enabled || !storage) return null
  return (
    <>
      {storage.pauses.map((reason) => (
        <Alert key={reason} color="yellow" icon={<CirclePause size={16} />} mb="lg" title="Removals are paused">
          For now, {reason}.
        </Alert>
      ))}
      {storage.pauses.length === 0 && storage.strayFilesCount > 0 && (
        <Alert color="gray" p="xs" mb="lg">
          Storage holds {counted(storage.strayFilesCount, 'file')} that the database does not know. On the server,{' '}
          <code>purser storage prune</code> lists them and offers to remove them.
        </Alert>
      )}
    </>
  )
}
