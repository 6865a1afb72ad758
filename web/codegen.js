import { readdirSync, readFileSync } from 'node:fs'

const schema = readdirSync('../graph')
  .filter((name) => name.endsWith('.graphql'))
  .map((name) => readFileSync(`../graph/${name}`, 'utf8'))
  .join('\n')

export default {
  // The UI asks the server which formats there are, so that a new one changes nothing here.
  schema: schema.replace(/^enum Format \{[^}]*\}/m, 'scalar Format'),
  documents: 'src/**/*.graphql',
  generates: {
    'src/api/generated.ts': {
      plugins: ['typescript', 'typescript-operations', 'typed-document-node'],
      config: {
        documentMode: 'string',
        onlyOperationTypes: true,
        enumsAsTypes: true,
        useTypeImports: true,
        skipTypename: true,
        disableDescriptions: true,
        strictScalars: true,
        scalars: { Time: 'string', Int64: 'number', Duration: 'string', Format: 'string' },
      },
    },
  },
}
