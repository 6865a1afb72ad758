import { Checkbox } from '@mantine/core'
import { useState } from 'react'
import { request } from '@/api/client'
import { GarbageCollectDocument, TrashEmptyDocument } from '@/api/generated'
import { ended, OperationProgress, useOperation } from '@/features/operations/progress'
import { useShowOperation } from '@/features/operations/show'
import { Confirm, type Fields } from '@/shared/Form'

type Props = { slug: string; repository: string | undefined; mayCollect: boolean; onClose: () => void }

export function EmptyTrashDialog({ slug, repository, mayCollect, onClose }: Props) {
  const show = useShowOperation()
  const [purging, setPurging] = useState<string>()

  async function empty(field: Fields) {
    let { id } = (await request(TrashEmptyDocument, { slug, repository })).trashEmpty
    if (field('collect')) {
      setPurging(id)
      // Collection takes only what the purge has already let go of.
      if ((await ended(id)) === 'SUCCEEDED') id = (await request(GarbageCollectDocument, { slug })).garbageCollect.id
    }
    await show(id)
  }

  return (
    <Confirm
      title={`Empty the trash of ${repository ? `${slug}/${repository}` : slug}?`}
      submit="Purge everything"
      onSubmit={empty}
      onClose={onClose}
    >
      <p>Everything in it is purged, whatever name or kind the list is filtered by, and can no longer be restored.</p>
      {mayCollect && (
        <Checkbox
          name="collect"
          label="Free the disk now"
          description="Otherwise the bytes stay until the grace period has passed. Keep this page open while it purges."
          defaultChecked
        />
      )}
      {purging && <Purging id={purging} />}
    </Confirm>
  )
}

function Purging({ id }: { id: string }) {
  const { operation } = useOperation(id)
  return operation && <OperationProgress operation={operation} />
}
