schema: ../graph/*.graphql
documents: src/**/*.graphql
generates:
  src/api/generated.ts:
    plugins: [typescript, typescript-operations, typed-document-node]
    config:
      documentMode: string
      onlyOperationTypes: true
      enumsAsTypes: true
      useTypeImports: true
      skipTypename: true
      disableDescriptions: true
      strictScalars: true
      scalars: { Time: string, Int64: number, Duration: string }
