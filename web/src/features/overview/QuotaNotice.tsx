import { Alert } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { Gauge } from 'lucide-react'
import { Link, useMatch, useParams } from 'react-router'
import { QuotaUseDocument } from '@/api/generated'
import { query } from '@/api/hooks'
import { paths } from '@/shared/paths'
import { useCurrentNamespace } from '@/shared/scope'
import { bytes } from '@/shared/text'

const nearlyFull = 0.9

/** Stands over every page of a namespace that is near or over its quota, for those who may see that. */
export function QuotaNotice() {
  const { namespace: slug = '' } = useParams()
  const current = useCurrentNamespace()
  const onOverview = useMatch('/namespaces/:namespace')
  const enabled = current?.slug === slug && current.viewerRole != null
  const namespace = useQuery({ ...query(QuotaUseDocument, { slug }), enabled, refetchInterval: 60_000 }).data?.namespace
  if (!enabled || namespace?.quotaBytes == null) return null
  const quota = namespace.quotaBytes
  const stored = namespace.statistics.deduplicatedSizeBytes
  if (stored < quota * nearlyFull) return null
  const full = stored >= quota
  const state = stored > quota ? 'over its quota' : full ? 'full' : 'nearly full'
  return (
    <Alert color={full ? 'red' : 'yellow'} icon={<Gauge size={16} />} mb="lg" title={`${slug} is ${state}`}>
      It stores {bytes(stored)}, and its quota is {bytes(quota)}.{' '}
      {full ? 'New content is refused.' : `A push of more than ${bytes(quota - stored)} will be refused.`}{' '}
      {!onOverview && <Link to={paths.namespace(slug)}>See what can be freed</Link>}
    </Alert>
  )
}
