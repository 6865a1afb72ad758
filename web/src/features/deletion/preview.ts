import { request } from '@/api/client'
import {
  type Filter,
  ManifestsPreviewDocument,
  PackagesPreviewDocument,
  TagsPreviewDocument,
  VersionsPreviewDocument,
} from '@/api/generated'

// The pages only ever ask for a dry run. Applying it then deletes what it listed, and nothing else.

export type Chosen = { names?: string[]; filter?: Filter; all?: boolean; except?: string[]; ignoreDependents?: boolean }

/** Starts a dry run, and returns its operation's ID. expectedTags is the glob that the list was filtered by. */
export type Preview = (chosen: Chosen, expectedTags?: Filter['name']) => Promise<string>

export function previewPackages(repository: string): Preview {
  return async (chosen) =>
    (await request(PackagesPreviewDocument, { input: { repository, ...chosen, dryRun: true } })).preview.id
}

export function previewTags(repository: string, name: string): Preview {
  return async (chosen) =>
    (await request(TagsPreviewDocument, { input: { repository, package: name, ...chosen, dryRun: true } })).preview.id
}

/** cascade also takes a manifest's untagged children and referrers that nothing else needs. */
export function previewVersions(repository: string, name: string, manifests: boolean, cascade = true): Preview {
  return async ({ names, ignoreDependents, ...chosen }, expectedTags) => {
    const { preview } = manifests
      ? await request(ManifestsPreviewDocument, {
          input: { repository, image: name, digests: names, ...chosen, expectedTags, cascade, dryRun: true },
        })
      : await request(VersionsPreviewDocument, {
          input: { repository, package: name, names, ...chosen, ignoreDependents, dryRun: true },
        })
    return preview.id
  }
}
