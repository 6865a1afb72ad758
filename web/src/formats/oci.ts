import { Container } from 'lucide-react'
import type { RepositoryDetailsFragment } from '@/api/generated'
import { type FormatGuide, isPlainHttp, shell } from './guide'

// The URL is a host and a path, as image tools take it. They reach the server as this page does.
function addressOf({ url }: RepositoryDetailsFragment) {
  const insecure = isPlainHttp(location.href)
  return {
    host: url.replace(/\/.*/, ''),
    prefix: url,
    insecure,
    podman: insecure ? ' --tls-verify=false' : '',
    plain: insecure ? ' --plain-http' : '',
  }
}

export const oci: FormatGuide = {
  label: 'OCI',
  icon: Container,
  color: '#2b87d1',
  packageNoun: 'image',
  versionNoun: 'manifest',
  tagNoun: 'tag',

  install({ repository, name, version, tag, type }) {
    const { prefix, podman, plain } = addressOf(repository)
    const pinned = shell(`${prefix}/${name}@${version}`)
    const reference = tag ? shell(`${prefix}/${name}:${tag}`) : pinned
    if (type?.includes('.helm.')) return [{ label: 'Helm', text: `helm pull${plain} oci://${reference}` }]
    if (type && !/\.(image\.config|container\.image)\./.test(type))
      return [{ label: 'ORAS', text: `oras pull${plain} ${reference}` }]
    return [
      { label: 'Docker', text: `docker pull ${reference}` },
      { label: 'Podman', text: `podman pull${podman} ${reference}` },
      ...(tag ? [{ label: 'By digest', text: `docker pull ${pinned}` }] : []),
    ]
  },

  setUp(repository, token) {
    const { host, prefix, insecure, podman, plain } = addressOf(repository)
    const logIn = (command: string, note?: string) => ({
      title: 'Log in',
      note,
      text: `echo ${shell(token)} | ${command} ${shell(host)} --username token --password-stdin`,
    })
    const push = (text: string) => ({ title: 'Push', text, publishing: true })
    const pull = (text: string) => ({ title: 'Pull', text })
    const image = shell(`${prefix}/app:1.0`)
    return [
      {
        client: 'Docker',
        steps: [
          logIn(
            'docker login',
            insecure ? 'Docker takes plain HTTP only from localhost and its insecure-registries.' : undefined,
          ),
          push(`docker tag app:1.0 ${image}\ndocker push ${image}`),
          pull(`docker pull ${image}`),
        ],
      },
      {
        client: 'Podman',
        steps: [
          logIn(`podman login${podman}`),
          push(`podman push${podman} app:1.0 ${image}`),
          pull(`podman pull${podman} ${image}`),
        ],
      },
      {
        client: 'Helm',
        steps: [
          logIn(`helm registry login${plain}`),
          push(`helm push${plain} chart-1.0.0.tgz ${shell(`oci://${prefix}`)}`),
          pull(`helm pull${plain} ${shell(`oci://${prefix}/chart`)} --version 1.0.0`),
        ],
      },
      {
        client: 'ORAS',
        steps: [
          logIn(`oras login${plain}`),
          push(`oras push${plain} ${image} report.pdf`),
          pull(`oras pull${plain} ${image}`),
        ],
      },
    ]
  },
}
