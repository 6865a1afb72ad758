import { useLocation, useNavigate } from 'react-router'

/** Any page shows an operation in a dialog while its URL names one. */
export function withOperation(search: string, id: string | undefined) {
  const params = new URLSearchParams(search)
  for (const name of ['operation', 'outcome', 'entries-after']) params.delete(name)
  if (id) params.set('operation', id)
  return `?${params}`
}

/** Opens an operation's dialog over this page, or closes it. */
export function useShowOperation() {
  const navigate = useNavigate()
  const { state } = useLocation()
  return (id: string | undefined) => {
    const replace = new URLSearchParams(location.search).has('operation')
    return navigate(
      { pathname: location.pathname, search: withOperation(location.search, id) },
      { replace, state, preventScrollReset: true },
    )
  }
}
