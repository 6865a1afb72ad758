import { StatusBadge } from '@/shared/badges'

export function HealthBadge({ health }: { health?: { healthy: boolean; doubt?: string | null } | null }) {
  if (!health) return <StatusBadge status="UNCHECKED" label="Not checked yet" />
  if (health.doubt) return <StatusBadge status="UNCHECKED" label="Not confirmed" />
  return <StatusBadge status={health.healthy ? 'HEALTHY' : 'FAILING'} />
}
