// A name is one segment of the path. @ and : are legal there, and most names have them.
function segment(name: string) {
  return encodeURIComponent(name).replaceAll('%40', '@').replaceAll('%3A', ':')
}

function join(base: string, ...names: string[]) {
  return [base, ...names.map(segment)].join('/')
}

/** Where pages are. A repository is given by its path, such as acme/images. */
export const paths = {
  signIn: (next?: string) => (next ? `/sign-in?${new URLSearchParams({ next })}` : '/sign-in'),
  user: (name: string) => join('/users', name),
  group: (name: string) => join('/groups', name),
  namespace: (slug: string, ...below: string[]) => join('/namespaces', slug, ...below),
  repository(path: string, ...below: string[]) {
    const [slug = '', name = ''] = path.split('/')
    return paths.namespace(slug, 'repositories', name, ...below)
  },
  package: (repository: string, name: string, ...below: string[]): string =>
    paths.repository(repository, 'packages', name, ...below),
  version: (repository: string, name: string, version: string): string =>
    paths.package(repository, name, 'versions', version),
}
