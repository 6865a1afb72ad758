/** CI services, with a first set of conditions and the steps that put an ID token into $PURSER_TOKEN. */
export const services = [
  {
    label: 'GitHub Actions',
    issuer: 'https://token.actions.githubusercontent.com',
    example: 'repository=acme/app\nref=refs/heads/main',
    steps: (audience: string) => `permissions:
  contents: read
  id-token: write
steps:
  - uses: actions/github-script@v7
    with:
      script: core.exportVariable('PURSER_TOKEN', await core.getIDToken(${JSON.stringify(audience)}))`,
  },
  {
    label: 'GitLab CI',
    issuer: 'https://gitlab.com',
    example: 'project_path=acme/app\nref_protected=true',
    steps: (audience: string) => `id_tokens:
  PURSER_TOKEN:
    aud: ${JSON.stringify(audience)}`,
  },
] as const
