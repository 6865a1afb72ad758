import type { TokenDetailsFragment } from '@/api/generated'
import { roleOn } from '@/shared/roles'
import { count } from '@/shared/text'

const mostListed = 5

/** Whose a token is, what it allows now, and its own limit where that is wider. */
export function Reach({ token }: { token: TokenDetailsFragment }) {
  const limit = roleOn(token)
  const held = token.roles.map(roleOn)
  const more = held.length > mostListed ? `, and ${count(held.length - mostListed)} more` : ''
  const allowed = held.slice(0, mostListed).join(', ') + more
  return (
    <div className="dim small break">
      <div>
        Acts for {token.owner}: {allowed || 'no role at present'}
      </div>
      {allowed !== limit && <div>Follows their roles, up to {limit}</div>}
    </div>
  )
}
