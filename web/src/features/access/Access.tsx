import { Grants } from './Grants'
import { TrustRules } from './TrustRules'

/** The roles within a namespace or a repository, or without a scope all of them. */
export function Access({ scope }: { scope?: string }) {
  return (
    <div className="stack">
      <Grants
        scope={scope}
        description="Roles add up: the highest one on a repository or on anything above it counts."
      />
      <TrustRules scope={scope} />
    </div>
  )
}
