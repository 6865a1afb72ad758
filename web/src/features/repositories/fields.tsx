import { Checkbox, NativeSelect, Textarea, TextInput } from '@mantine/core'
import type { Format, RepositoryDetailsFragment, RepositoryUpdateInput, VersionPolicy } from '@/api/generated'
import type { Fields } from '@/shared/Form'

const policies: { value: VersionPolicy; label: string }[] = [
  { value: 'ANY', label: 'Releases and snapshots' },
  { value: 'RELEASES', label: 'Releases only' },
  { value: 'SNAPSHOTS', label: 'Snapshots only' },
]

/** What can be set when a repository is created, and changed later. */
export function RepositoryFields({ format, current }: { format: Format; current?: RepositoryDetailsFragment }) {
  return (
    <>
      <TextInput name="description" label="Description" defaultValue={current?.description ?? ''} autoComplete="off" />
      {format === 'MAVEN' && (
        <NativeSelect name="versionPolicy" label="Accepts" data={policies} defaultValue={current?.versionPolicy} />
      )}
      {format === 'OCI' && (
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

export function readRepositoryFields(field: Fields, format: Format): RepositoryUpdateInput {
  return {
    description: field('description').trim() || null,
    visibility: field('public') ? 'PUBLIC' : 'PRIVATE',
    ...(format === 'MAVEN' && { versionPolicy: field('versionPolicy') as VersionPolicy }),
    ...(format === 'OCI' && { immutableTags: field('immutableTags').split(/\s+/).filter(Boolean) }),
  }
}
