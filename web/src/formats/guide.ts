import type { LucideIcon } from 'lucide-react'
import type { RepositoryDetailsFragment } from '@/api/generated'
import type { Variant } from '@/shared/Snippet'

export type Step = {
  title: string
  note?: string
  text: string /** Whether only a publisher needs it. */
  publishing?: boolean
}

export type Artifact = {
  repository: RepositoryDetailsFragment
  name: string
  version: string
  tag: string | undefined
  /** The names of a version's first files. */
  files: string[]
  /** An OCI manifest's artifact type, or else its config's media type. */
  type: string | null | undefined
}

/** What the pages say about a format, and how its clients are used. */
export type FormatGuide = {
  label: string
  icon: LucideIcon
  color: string
  packageNoun: string
  versionNoun: string
  /** Missing where the format has no tags. */
  tagNoun?: string
  install: (artifact: Artifact) => Variant[]
  setUp: (repository: RepositoryDetailsFragment, token: string) => { client: string; steps: Step[] }[]
}

// Publishers choose names and readers paste them, so a name is quoted for wherever it lands.

export function shell(word: string) {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`
}

export function xml(text: string) {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
}

export function kotlin(text: string) {
  return JSON.stringify(text).replaceAll('$', '\\$')
}

export function isPlainHttp(url: string) {
  return url.startsWith('http:')
}
