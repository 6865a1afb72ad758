import { StatusBadge } from '@/shared/badges'

export function HealthBadge({ health }: { health?: { healthy: boolean } | null }) {
  if (!health) return <StatusBadge status="UNCHECKED" label="Not checked yet" />
  return <StatusBadge status={health.healthy ? 'HEALTHY' : 'FAILING'} />
}
