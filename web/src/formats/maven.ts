import { Coffee } from 'lucide-react'
import { type FormatGuide, isPlainHttp, kotlin, xml } from './guide'

export const maven: FormatGuide = {
  label: 'Maven',
  icon: Coffee,
  color: '#d9730d',
  packageNoun: 'artifact',
  versionNoun: 'version',

  install({ name, version, files }) {
    const [group = '', artifact = ''] = name.split(':')
    const type =
      ['jar', 'war', 'aar', 'pom'].find((extension) => files.some((file) => file.endsWith(`.${extension}`))) ?? 'jar'
    const fields = { groupId: group, artifactId: artifact, version, ...(type !== 'jar' && { type }) }
    const lines = Object.entries(fields).map(([element, value]) => `  <${element}>${xml(value)}</${element}>`)
    const coordinates = kotlin(`${name}:${version}`)
    return [
      { label: 'Maven', text: `<dependency>\n${lines.join('\n')}\n</dependency>` },
      { label: 'Gradle', text: `implementation(${type === 'pom' ? `platform(${coordinates})` : coordinates})` },
    ]
  },

  setUp({ url, path }, token) {
    const id = `purser-${path.replace('/', '-')}`
    // Gradle derives the names of the credentials' properties from this, and allows only letters and digits.
    const name = id.replace(/[._-](.)/g, (_, letter: string) => letter.toUpperCase())
    const inPom = `  <repository>\n    <id>${id}</id>\n    <url>${xml(url)}</url>\n  </repository>`
    const inGradle = [
      'repositories {',
      '    maven {',
      `        name = "${name}"`,
      `        url = uri(${kotlin(url)})`,
      ...(isPlainHttp(url) ? ['        isAllowInsecureProtocol = true'] : []),
      '        credentials(PasswordCredentials::class)',
      '    }',
      '}',
    ]
    return [
      {
        client: 'Maven',
        steps: [
          {
            title: 'Add the credentials',
            note: 'In ~/.m2/settings.xml',
            text: `<settings>\n  <servers>\n    <server>\n      <id>${id}</id>\n      <username>token</username>\n      <password>${token}</password>\n    </server>\n  </servers>\n</settings>`,
          },
          {
            title: 'Resolve from this repository',
            note: `In pom.xml${isPlainHttp(url) ? '. Maven refuses plain HTTP, except from localhost.' : ''}`,
            text: `<repositories>\n${inPom}\n</repositories>`,
          },
          {
            title: 'Publish to it',
            note: 'In pom.xml. Then run mvn deploy.',
            text: `<distributionManagement>\n${inPom}\n</distributionManagement>`,
            publishing: true,
          },
        ],
      },
      {
        client: 'Gradle',
        steps: [
          {
            title: 'Add the credentials',
            note: 'In ~/.gradle/gradle.properties',
            text: `${name}Username=token\n${name}Password=${token}`,
          },
          { title: 'Resolve from this repository', note: 'In build.gradle.kts', text: inGradle.join('\n') },
          {
            title: 'Publish to it',
            note: 'In build.gradle.kts, with the maven-publish plugin and a publication. Then run gradle publish.',
            text: `publishing {\n${inGradle.map((line) => `    ${line}`).join('\n')}\n}`,
            publishing: true,
          },
        ],
      },
    ]
  },
}
