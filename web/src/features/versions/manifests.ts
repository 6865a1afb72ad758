import type { ManifestKindFragment } from '@/api/generated'

const kinds: [type: RegExp, label: string][] = [
  [/spdx|cyclonedx|sbom|syft/, 'SBOM'],
  [/in-toto|attestation|dsse/, 'Attestation'],
  [/cosign|sigstore|notary|signature/, 'Signature'],
  [/\.helm\./, 'Helm chart'],
  [/\.(image\.config|container\.image)\./, 'Image'],
]

/** What a manifest holds, as a media type. */
export function typeOf({ artifactType, config }: ManifestKindFragment) {
  return artifactType ?? config?.mediaType
}

export function isIndex({ mediaType }: ManifestKindFragment) {
  return /\.(index|list)\./.test(mediaType)
}

export function kindOf(manifest: ManifestKindFragment) {
  const known = kinds.find(([type]) => type.test(typeOf(manifest) ?? ''))
  return known?.[1] ?? (isIndex(manifest) ? 'Index' : 'Artifact')
}

/** BuildKit lists its attestations under a platform that is none. */
export function platformsOf({ platforms }: { platforms: string[] }) {
  return platforms.filter((platform) => platform !== 'unknown/unknown')
}
