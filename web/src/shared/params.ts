import { useSearchParams } from 'react-router'

/**
 * The view's settings, which live in the URL so that they survive a reload. An empty value removes
 * one. A change returns every table to its first page, since a cursor belongs to one filter and order.
 */
export function useSettings() {
  const [params, setParams] = useSearchParams()
  return {
    get: (name: string) => params.get(name) ?? '',
    /** A setting with fixed values. Whatever else the URL holds counts as unset. */
    oneOf: <Value extends string>(name: string, values: readonly Value[]) =>
      values.find((value) => value === params.get(name)),
    set(name: string, value: string) {
      // Read afresh: a debounced caller's copy may be older than another change.
      const next = new URLSearchParams(
        [...new URLSearchParams(location.search)].filter(([key]) => !key.endsWith('after')),
      )
      if (value) next.set(name, value)
      else next.delete(name)
      setParams(next, { replace: true })
    },
  }
}
