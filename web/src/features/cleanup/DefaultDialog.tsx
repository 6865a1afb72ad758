import { Stack } from '@mantine/core'
import type { PolicyFragment } from '@/api/generated'
import { Dialog } from '@/shared/Dialog'
import { Form } from '@/shared/Form'
import { useRepository } from '@/shared/scope'
import { counted, duration } from '@/shared/text'
import { rulesFor } from './draft'
import { DryRun } from './Preview'

type Props = { policy: PolicyFragment | null | undefined; onSubmit: () => Promise<unknown>; onClose: () => void }

/** Shows what the namespace's default would delete, before it takes the place of a repository's own rules. */
export function DefaultDialog({ policy, onSubmit, onClose }: Props) {
  const { path, kind, namespace } = useRepository()
  const rules = rulesFor(kind, policy?.rules ?? [])
  const schedule = policy?.interval ? `It first runs in ${duration(policy.interval)}.` : 'It runs only on demand.'
  const confirm = <Form danger submit="Use the default" onSubmit={() => onSubmit().then(onClose)} onCancel={onClose} />
  return (
    <Dialog title={`Use the default of ${namespace.slug}?`} size={640} onClose={onClose}>
      <Stack>
        <p>
          This repository's own rules are removed, with all that they keep.{' '}
          {rules.length > 0
            ? `The default has ${counted(rules.length, 'rule')} for it. ${schedule} This is what it would delete now:`
            : 'The default has no rules for it, so nothing will be cleaned up.'}
        </p>
        {rules.length > 0 ? (
          <DryRun scope={{ path }} rules={rules}>
            {() => confirm}
          </DryRun>
        ) : (
          confirm
        )}
      </Stack>
    </Dialog>
  )
}
