import { Hexagon } from 'lucide-react'
import { type FormatGuide, isPlainHttp, shell } from './guide'

function registryOf(url: string) {
  return url.replace(/\/?$/, '/')
}

export const npm: FormatGuide = {
  label: 'npm',
  icon: Hexagon,
  color: '#d6404a',
  packageNoun: 'package',
  versionNoun: 'version',
  tagNoun: 'dist-tag',

  install({ name, version }) {
    const spec = shell(`${name}@${version}`)
    // Without this a client would read a name that starts with a dash as an option.
    const operand = name.startsWith('-') ? `-- ${spec}` : spec
    return [
      { label: 'npm', text: `npm install ${operand}` },
      { label: 'pnpm', text: `pnpm add ${operand}` },
      { label: 'Yarn', text: `yarn add ${operand}` },
      { label: 'Bun', text: `bun add ${operand}` },
    ]
  },

  setUp({ url, namespace: { slug } }, token) {
    const registry = registryOf(url)
    const scope = `Only @${slug}/… comes from here, so other dependencies resolve as before. Any scope will do.`
    const publish = { title: 'Publish', note: `From a package whose name starts with @${slug}/`, publishing: true }
    return [
      {
        client: 'npm, pnpm, Bun, Yarn 1',
        steps: [
          {
            title: 'Add the registry',
            note: `In ~/.npmrc. ${scope}`,
            text: `@${slug}:registry=${registry}\n${registry.replace(/^https?:/, '')}:_authToken=${token}`,
          },
          { ...publish, text: 'npm publish' },
        ],
      },
      {
        client: 'Yarn 2 and later',
        steps: [
          {
            title: 'Add the registry',
            note: `In ~/.yarnrc.yml. ${scope}`,
            text: [
              'npmScopes:',
              `  "${slug}":`,
              `    npmRegistryServer: "${registry}"`,
              `    npmAuthToken: "${token}"`,
              '    npmAlwaysAuth: true',
              ...(isPlainHttp(url) ? [`unsafeHttpWhitelist: ["${new URL(url).hostname}"]`] : []),
            ].join('\n'),
          },
          { ...publish, text: 'yarn npm publish' },
        ],
      },
    ]
  },
}
