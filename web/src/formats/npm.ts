import { Hexagon } from 'lucide-react'
import { type FormatGuide, isPlainHttp, shell } from './guide'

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

  setUp({ url: registry, kind, visibility, namespace: { slug } }, token) {
    const scoped = kind === 'HOSTED'
    const scope = !scoped
      ? 'Every package comes from here.'
      : `Only @${slug}/… comes from here, so other dependencies resolve as before. Any scope will do.`
    const publish = {
      title: 'Publish',
      note: scoped ? `From a package whose name starts with @${slug}/` : undefined,
      publishing: true,
    }
    const yarn = [`npmRegistryServer: "${registry}"`, `npmPublishRegistry: "${registry}"`, `npmAuthToken: "${token}"`]
    return [
      {
        client: 'npm, pnpm, Bun, Yarn 1',
        steps: [
          {
            title: 'Add the registry',
            note: `In ~/.npmrc. ${scope}`,
            text: `${scoped ? `@${slug}:` : ''}registry=${registry}\n${registry.replace(/^https?:/, '')}:_authToken=${token}`,
          },
          { ...publish, text: 'npm publish' },
        ],
      },
      {
        client: 'Yarn 4',
        steps: [
          {
            title: 'Add the registry',
            note: `In ~/.yarnrc.yml. ${scope}`,
            text: [
              ...(scoped
                ? ['npmScopes:', `  "${slug}":`, ...[...yarn, 'npmMinimalAgeGate: 0'].map((line) => `    ${line}`)]
                : [...yarn, 'npmAlwaysAuth: true']),
              ...(visibility === 'PUBLIC' ? ['npmPublishAccess: public'] : []),
              ...(isPlainHttp(registry) ? [`unsafeHttpWhitelist: ["${new URL(registry).hostname}"]`] : []),
            ].join('\n'),
          },
          { ...publish, text: 'yarn npm publish' },
        ],
      },
    ]
  },
}
