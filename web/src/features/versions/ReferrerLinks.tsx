import { CornerDownRight } from 'lucide-react'
import { Link } from 'react-router'
import type { ManifestKindFragment } from '@/api/generated'
import { paths } from '@/shared/paths'
import { kindOf } from './manifests'

type Props = {
  path: string
  name: string
  referrers: { name: string; manifest?: ManifestKindFragment | null }[] | undefined
}

/** A manifest's signatures and SBOMs, nested under its row. */
export function ReferrerLinks({ path, name, referrers }: Props) {
  if (!referrers?.length) return null
  return (
    <div className="row dim small">
      <CornerDownRight size={13} />
      {referrers.map(({ name: digest, manifest }) => (
        <Link key={digest} to={paths.version(path, name, digest)}>
          {manifest && kindOf(manifest)}
        </Link>
      ))}
    </div>
  )
}
