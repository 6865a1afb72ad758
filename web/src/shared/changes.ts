function isGroup(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function same(one: unknown, other: unknown) {
  return JSON.stringify(one) === JSON.stringify(other)
}

/** The part of an input that differs from an earlier one, or undefined if none does. A list is one value. */
export function changesFrom<Input extends object>(before: unknown, after: Input): Partial<Input> | undefined {
  const changed = Object.entries(after).flatMap(([name, value]) => {
    const old = valueAt(before, name)
    const change = isGroup(value) ? changesFrom(old, value) : same(old, value) ? undefined : value
    return change === undefined ? [] : [[name, change]]
  })
  return changed.length > 0 ? Object.fromEntries(changed) : undefined
}

/** Names each value of an input, as in upstream.url. */
export function pathsOf(input: object): string[] {
  return Object.entries(input).flatMap(([name, value]) =>
    isGroup(value) ? pathsOf(value).map((path) => `${name}.${path}`) : name,
  )
}

export function valueAt(input: unknown, path: string) {
  return path.split('.').reduce((group, name) => (isGroup(group) ? group[name] : undefined), input)
}
