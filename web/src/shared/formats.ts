import { found } from '@/api/client'
import { useSession } from './scope'

/** The server's formats. */
export function useFormats() {
  const { formats } = useSession()
  return {
    names: formats.map(({ format }) => format),
    choices: formats.map(({ format, title }) => ({ value: format, label: title })),
    about: (name: string) =>
      found(
        formats.find(({ format }) => format === name),
        `The format ${name}`,
      ),
  }
}

/** What a format calls things, and what it supports. */
export function useFormat(name: string) {
  return useFormats().about(name)
}
