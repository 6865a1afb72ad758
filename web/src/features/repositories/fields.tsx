import { Checkbox, NativeSelect, Textarea, TextInput } from '@mantine/core'
import type { FormatDetailsFragment, RepositoryKind, RepositoryUpdateInput, VersionPolicy } from '@/api/generated'
import { MemberFields, Patterns, readSourceFields, type Settings, UpstreamFields } from '@/features/remotes/fields'
import type { Fields } from '@/shared/Form'
import { useFormat } from '@/shared/formats'
import { LabelsField, readLabels } from '@/shared/labels'
import { includes } from '@/shared/roles'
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
  current?: Settings
}

function mayShare(repository?: Settings) {
  return repository && repository.kind !== 'VIRTUAL' && includes(repository.viewerRole, 'ADMIN')
}

function mayLabel(repository?: Settings) {
  return includes(repository?.namespace.viewerRole, 'ADMIN')
}

/** What can be set when a repository is created, and changed later. */
export function RepositoryFields({ namespace, format, kind, current }: Props) {
  const { snapshots, manifests, plainFiles, examplePattern } = useFormat(format)
  return (
    <>
      <TextInput name="description" label="Description" defaultValue={current?.description ?? ''} autoComplete="off" />
      {kind === 'REMOTE' && <UpstreamFields format={format} current={current?.upstream} />}
      {kind === 'VIRTUAL' && <MemberFields key={format} namespace={namespace} format={format} current={current} />}
      {kind === 'HOSTED' && (
        <Patterns
          name="publishNames"
          label="Accepted names"
          description={`One pattern a line, such as ${examplePattern}. Without any it takes every name, and a public name that is published by mistake hides that package.`}
          list={current?.publishNames}
        />
      )}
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
      {plainFiles && kind === 'HOSTED' && (
        <Checkbox
          name="writeOnce"
          label="Forbid overwriting"
          description="Otherwise an upload replaces the file at its path, which goes to the trash."
          defaultChecked={current?.writeOnce}
        />
      )}
      {mayShare(current) && (
        <Patterns
          name="sharedWith"
          label="Shared with"
          description="One namespace a line, or * for all. Their virtual repositories may list this one, and serve it to their readers."
          list={current?.sharedWith}
        />
      )}
      {mayLabel(current) && (
        <LabelsField current={current?.labels} note="Each overrides the namespace's label of that key." />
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
  { snapshots, manifests, plainFiles }: FormatDetailsFragment,
  kind: RepositoryKind,
  current?: Settings,
): RepositoryUpdateInput {
  return {
    description: field('description').trim() || null,
    visibility: field('public') ? 'PUBLIC' : 'PRIVATE',
    ...readSourceFields(field, kind, current),
    ...(snapshots && kind !== 'VIRTUAL' && { versionPolicy: field('versionPolicy') as VersionPolicy }),
    ...(mayShare(current) && { sharedWith: lines(field('sharedWith')) }),
    ...(mayLabel(current) && { labels: readLabels(field) }),
    ...(plainFiles && kind === 'HOSTED' && { writeOnce: Boolean(field('writeOnce')) }),
    ...(manifests && { immutableTags: lines(field('immutableTags')) }),
  }
}
