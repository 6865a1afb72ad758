import { Checkbox, NativeSelect, Textarea, TextInput } from '@mantine/core'
import type {
  FormatDetailsFragment,
  RepositoryDetailsFragment,
  RepositoryKind,
  RepositoryUpdateInput,
  VersionPolicy,
} from '@/api/generated'
import { MemberFields, readSourceFields, UpstreamFields } from '@/features/remotes/fields'
import type { Sources } from '@/features/remotes/sources'
import type { Fields } from '@/shared/Form'
import { useFormat } from '@/shared/formats'
import { lines } from '@/shared/text'

const policies: { value: VersionPolicy; label: string }[] = [
  { value: 'ANY', label: 'Releases and snapshots' },
  { value: 'RELEASES', label: 'Releases only' },
  { value: 'SNAPSHOTS', label: 'Snapshots only' },
]

type Props = {
  namespace: string
  format: string
  kind: RepositoryKind
  current?: RepositoryDetailsFragment
  sources?: Sources
}

/** What can be set when a repository is created, and changed later. */
export function RepositoryFields({ namespace, format, kind, current, sources }: Props) {
  const { snapshots, manifests } = useFormat(format)
  return (
    <>
      <TextInput name="description" label="Description" defaultValue={current?.description ?? ''} autoComplete="off" />
      {kind === 'REMOTE' && <UpstreamFields format={format} current={sources?.upstream} />}
      {kind === 'VIRTUAL' && <MemberFields key={format} namespace={namespace} format={format} current={sources} />}
      {snapshots && kind !== 'VIRTUAL' && (
        <NativeSelect name="versionPolicy" label="Accepts" data={policies} defaultValue={current?.versionPolicy} />
      )}
      {manifests && kind === 'HOSTED' && (
        <Textarea
          name="immutableTags"
          label="Immutable tags"
          description="One pattern a line, such as v*. A tag that matches can be neither moved nor deleted."
          rows={2}
          defaultValue={current?.immutableTags.join('\n')}
        />
      )}
      <Checkbox
        name="public"
        label="Public"
        description="Anyone may read it, without signing in."
        defaultChecked={current?.visibility === 'PUBLIC'}
      />
    </>
  )
}

export function readRepositoryFields(
  field: Fields,
  { snapshots, manifests }: FormatDetailsFragment,
  kind: RepositoryKind,
): RepositoryUpdateInput {
  return {
    description: field('description').trim() || null,
    visibility: field('public') ? 'PUBLIC' : 'PRIVATE',
    ...readSourceFields(field, kind),
    ...(snapshots && kind !== 'VIRTUAL' && { versionPolicy: field('versionPolicy') as VersionPolicy }),
    ...(manifests && { immutableTags: lines(field('immutableTags')) }),
  }
}
