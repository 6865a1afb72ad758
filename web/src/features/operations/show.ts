import { useEffect, useRef } from 'react'
import { useLocation, useNavigate } from 'react-router'
import { useSettings } from '@/shared/params'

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

/** Opens a dry run's dialog. Applying it leads to another operation, and calls back. Cancelling it does not. */
export function useShowPreview(onApplied: () => void) {
  const show = useShowOperation()
  const shown = useSettings().get('operation')
  const previewed = useRef<string>(undefined)
  useEffect(() => {
    if (previewed.current && shown && shown !== previewed.current) {
      previewed.current = undefined
      onApplied()
    }
  })
  return (id: string) => {
    previewed.current = id
    return show(id)
  }
}
