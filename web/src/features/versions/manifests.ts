import type { ManifestKindFragment } from '@/api/generated'
import { short } from '@/shared/text'

const kinds: [type: RegExp, label: string][] = [
  [/spdx|cyclonedx|sbom|syft/, 'SBOM'],
  [/in-toto|attestation|dsse/, 'Attestation'],
  [/cosign|sigstore|notary|signature/, 'Signature'],
  [/\.helm\./, 'Helm chart'],
  [/\.(image\.config|container\.image)\./, 'Image'],
]

/** What a manifest holds, as a media type. Signing tools and BuildKit put an image's config on what is no image. */
export function typeOf({ artifactType, config, layerType }: ManifestKindFragment) {
  const stated = artifactType ?? config?.mediaType
  return layerType && labelOf(stated) === 'Image' && labelOf(layerType) ? layerType : stated
}

function labelOf(mediaType: string | null | undefined) {
  return kinds.find(([type]) => type.test(mediaType ?? ''))?.[1]
}

export function isIndex({ mediaType }: ManifestKindFragment) {
  return /\.(index|list)\./.test(mediaType)
}

export function kindOf(manifest: ManifestKindFragment) {
  return labelOf(typeOf(manifest)) ?? (isIndex(manifest) ? 'Index' : 'Artifact')
}

/** BuildKit lists its attestations under a platform that is none. */
export function platformsOf({ platforms }: { platforms: string[] }) {
  return platforms.filter((platform) => platform !== 'unknown/unknown')
}

type Attached = { subjectDigest?: string | null }

/** The digest to which a manifest is attached, by its own word or by one of its tags. */
export function subjectOf(manifest: Attached, tags: Attached[]) {
  return [manifest, ...tags].find(({ subjectDigest }) => subjectDigest)?.subjectDigest
}

/** One line, such as "Index · linux/amd64 · linux/arm64" or "Signature for sha256:…". */
export function summaryOf(manifest: ManifestKindFragment & { platforms: string[] }, subject?: string | null) {
  const kind = kindOf(manifest)
  return [subject ? `${kind} for ${short(subject)}` : kind, ...platformsOf(manifest)].join(' · ')
}
