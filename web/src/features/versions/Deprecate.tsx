import { Checkbox, TextInput } from '@mantine/core'
import { TriangleAlert } from 'lucide-react'
import { useState } from 'react'
import { request } from '@/api/client'
import { VersionsDeprecateDocument } from '@/api/generated'
import { DialogButton } from '@/shared/Dialog'
import { type Fields, FormDialog } from '@/shared/Form'
import { useFormat } from '@/shared/formats'
import { mayChange } from '@/shared/roles'
import { useRepository } from '@/shared/scope'
import { counted, sentence } from '@/shared/text'

export function useMayDeprecate() {
  const { format, kind, namespace, viewerRole } = useRepository()
  return Boolean(useFormat(format).deprecateVerb) && kind === 'HOSTED' && mayChange(namespace, viewerRole, 'PUBLISHER')
}

type Props = {
  name: string
  versions: string[]
  /** A single version's present message, or null if it has none. */
  current?: string | null
  size?: 'xs'
  onDone?: () => void
}

/** Deprecates or yanks versions of a package, or lifts that. */
export function Deprecate({ size, ...props }: Props) {
  const verb = sentence(useFormat(useRepository().format).deprecateVerb ?? '')
  return (
    <DialogButton
      label={props.current ? 'Change the warning' : verb}
      variant="default"
      size={size}
      leftSection={<TriangleAlert size={15} />}
    >
      {(close) => <DeprecateDialog {...props} verb={verb} onClose={close} />}
    </DialogButton>
  )
}

function DeprecateDialog({
  name,
  versions,
  current,
  verb,
  onDone,
  onClose,
}: Props & { verb: string; onClose: () => void }) {
  const { path, format } = useRepository()
  const { versionNoun, deprecatedAdjective } = useFormat(format)
  const [lift, setLift] = useState(false)
  const references = versions.map((version) => ({ package: name, name: version }))
  const save = (field: Fields) =>
    request(VersionsDeprecateDocument, {
      path,
      versions: references,
      message: lift ? null : field('message').trim(),
    }).then(onDone)
  return (
    <FormDialog
      title={`${verb} ${versions.length === 1 ? versions[0] : counted(versions.length, versionNoun)}`}
      submit={lift ? 'Lift the warning' : 'Warn clients'}
      onSubmit={save}
      onClose={onClose}
    >
      <TextInput
        name="message"
        label="Message"
        description="Clients show it. Whoever asks for this very version can still install it."
        defaultValue={current ?? ''}
        disabled={lift}
        autoComplete="off"
        data-autofocus
      />
      {current !== null && (
        <Checkbox
          label={`No longer ${deprecatedAdjective}`}
          checked={lift}
          onChange={(event) => setLift(event.currentTarget.checked)}
        />
      )}
    </FormDialog>
  )
}
