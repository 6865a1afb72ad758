import{at,ct as e,it as i,lt as t,st as n}from"./libraries-D41UjVMt.js";import{a,c as s,d as ee,i as te,o,r as ne,s as re,t as ie,u}from"./client-CgbzBuWt.js";var c=class extends String{__apiType;value;__meta__;constructor(e,t){super(e),this.value=e,this.__meta__=t}toString(){return this.value}};new c(`
    fragment ForecastParts on Forecast {
  outlook
  growthBytesPerDay
  fullOn
}
    `,{fragmentName:`ForecastParts`}),new c(`
    fragment DiskParts on Disk {
  path
  holds
  totalBytes
  usedBytes
  freeBytes
  reserveBytes
  forecast {
    ...ForecastParts
  }
}
    fragment ForecastParts on Forecast {
  outlook
  growthBytesPerDay
  fullOn
}`,{fragmentName:`DiskParts`}),new c(`
    fragment Policy on CleanupPolicy {
  inherited
  interval
  maxSharePercent
  nextRunAt
  revision
  updatedBy
  updatedAt
  rules {
    format
    packages
    versions
    tagged
    prerelease
    olderThan
    notDownloadedFor
    releasedFor
    beyondSizeBytes
    keepNewest
    keepBuilds
    keep
    ignoreDependents
  }
}
    `,{fragmentName:`Policy`}),new c(`
    fragment OperationSummary on Operation {
  id
  kind
  state
  dryRun
  description
  repository
  totalCount
  appliedCount
  skippedCount
  failedCount
  reclaimableBytes
  error
  createdBy
  createdAt
  finishedAt
  heldBack
  trashedCount
  appliedAs {
    id
  }
  undoneBy {
    id
  }
}
    `,{fragmentName:`OperationSummary`}),new c(`
    fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}
    `,{fragmentName:`NamespaceSummary`}),new c(`
    fragment OperationDetails on Operation {
  ...OperationSummary
  viewerRole
  namespace {
    ...NamespaceSummary
  }
}
    fragment OperationSummary on Operation {
  id
  kind
  state
  dryRun
  description
  repository
  totalCount
  appliedCount
  skippedCount
  failedCount
  reclaimableBytes
  error
  createdBy
  createdAt
  finishedAt
  heldBack
  trashedCount
  appliedAs {
    id
  }
  undoneBy {
    id
  }
}
fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}`,{fragmentName:`OperationDetails`}),new c(`
    fragment Entry on OperationEntry {
  repository
  package
  name
  tags
  outcome
  reason
  blockedBy
  message
}
    `,{fragmentName:`Entry`}),new c(`
    fragment StorageParts on StorageDay {
  date
  deduplicatedSizeBytes
  trashedBytes
  unreferencedBytes
}
    `,{fragmentName:`StorageParts`}),new c(`
    fragment UnfinishedRow on UnfinishedPushes {
  repository {
    name
    path
    viewerRole
  }
  layersCount
  sizeBytes
  lastPushedAt
  lapsesAt
}
    `,{fragmentName:`UnfinishedRow`}),new c(`
    fragment UserSummary on User {
  name
  displayName
  kind
  disabled
  lastSignInAt
}
    `,{fragmentName:`UserSummary`}),new c(`
    fragment UpstreamSettings on Upstream {
  url
  username
  hasSecret
  private
  registryName
  metadataMaxAge
  minimumReleaseAge
  allow
  deny
  ageExempt
  block
  checksumExempt
  mutablePaths
}
    `,{fragmentName:`UpstreamSettings`}),new c(`
    fragment UpstreamDetails on Upstream {
  ...UpstreamSettings
  hits
  misses
  hitRate
  health {
    healthy
    problem
    doubt
    checkedAt
    latencyMs
  }
}
    fragment UpstreamSettings on Upstream {
  url
  username
  hasSecret
  private
  registryName
  metadataMaxAge
  minimumReleaseAge
  allow
  deny
  ageExempt
  block
  checksumExempt
  mutablePaths
}`,{fragmentName:`UpstreamDetails`}),new c(`
    fragment TokenDetails on Token {
  id
  name
  owner
  ownerDisabled
  role
  scope
  roles {
    role
    scope
  }
  createdAt
  expiresAt
  lastUsedAt
  revokedAt
  pausesAt
  derivedCount
}
    `,{fragmentName:`TokenDetails`}),new c(`
    fragment UsageFigures on Usage {
  startBytes
  endBytes
  byteDays
  servedBytes
  downloadsCount
}
    `,{fragmentName:`UsageFigures`}),new c(`
    fragment UsageRow on Usage {
  name
  kind
  namespace
  repository
  package
  deleted
  labels {
    key
    value
  }
  ...UsageFigures
}
    fragment UsageFigures on Usage {
  startBytes
  endBytes
  byteDays
  servedBytes
  downloadsCount
}`,{fragmentName:`UsageRow`}),new c(`
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  layerType
  config {
    mediaType
  }
}
    `,{fragmentName:`ManifestKind`}),new c(`
    fragment RelatedManifest on Version {
  name
  pushedAt
  totalSizeBytes
  manifest {
    ...ManifestKind
    platforms
    referrers(first: 5) {
      nodes {
        name
        manifest {
          ...ManifestKind
        }
      }
    }
  }
}
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  layerType
  config {
    mediaType
  }
}`,{fragmentName:`RelatedManifest`}),new c(`
    fragment VersionDetails on Version {
  name
  prerelease
  totalSizeBytes
  exclusiveBytes
  license
  homepage
  deprecation
  withdrawnAt
  withheld
  readme
  publishedBy
  pipeline {
    issuer
    project
    ref
    commit
    run
    url
  }
  pushedAt
  lastDownloadedAt
  dependencies {
    name
    range
    kind
  }
  dependents(first: 1) {
    nodes {
      range
    }
  }
  tags(first: 20) {
    nodes {
      name
      subjectDigest
    }
    pageInfo {
      hasNextPage
    }
  }
  install {
    client
    note
    text
  }
  manifest {
    ...ManifestKind
    subjectDigest
    platforms
    body {
      damagedAt
    }
    config {
      digest
      damagedAt
    }
    annotations {
      key
      value
    }
    parents(first: 10) {
      nodes {
        name
      }
    }
    referrers(first: 1) {
      nodes {
        name
      }
    }
  }
}
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  layerType
  config {
    mediaType
  }
}`,{fragmentName:`VersionDetails`}),new c(`
    fragment WebhookSettings on Webhook {
  id
  scope
  url
  description
  actions
  enabled
  disabledReason
  revision
  failing
}
    `,{fragmentName:`WebhookSettings`}),new c(`
    fragment FormatDetails on FormatInfo {
  format
  title
  color
  packageNoun
  versionNoun
  tagNoun
  deprecateVerb
  deprecatedAdjective
  manifests
  snapshots
  releaseAges
  checksumFiles
  plainFiles
  examplePackage
  exampleVersion
  examplePattern
}
    `,{fragmentName:`FormatDetails`}),new c(`
    fragment RepositoryDetails on Repository {
  id
  name
  path
  format
  kind
  visibility
  description
  immutableTags
  patternProblems
  versionPolicy
  publishTo
  viewerRole
  url
  namespace {
    ...NamespaceSummary
  }
  statistics {
    artifactsCount
    sizeBytes
  }
}
    fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}`,{fragmentName:`RepositoryDetails`});var oe=new c(`
    query Grants($scope: String, $user: String, $group: String, $after: String) {
  grants(
    scope: $scope
    user: $user
    group: $group
    inherited: true
    first: 30
    after: $after
  ) {
    nodes {
      id
      user
      group
      role
      scope
      createdAt
    }
    pageInfo {
      hasNextPage
      endCursor
    }
    totalCount
  }
}
    `),se=new c(`
    query TrustRules($scope: String, $after: String) {
  trustRules(scope: $scope, inherited: true, first: 30, after: $after) {
    nodes {
      id
      name
      issuer
      audience
      conditions {
        claim
        pattern
      }
      role
      scope
      createdBy
    }
    pageInfo {
      hasNextPage
      endCursor
    }
    totalCount
  }
}
    `),ce=new c(`
    query Names($text: String!) {
  users(text: $text, first: 10) {
    nodes {
      name
    }
  }
  groups(text: $text, first: 10) {
    nodes {
      name
    }
  }
}
    `),l=new c(`
    mutation GrantSet($input: GrantSetInput!) {
  grantSet(input: $input) {
    id
  }
}
    `),r=new c(`
    mutation GrantRemove($id: ID!) {
  grantRemove(id: $id) {
    id
  }
}
    `),d=new c(`
    mutation TrustRuleCreate($input: TrustRuleCreateInput!) {
  trustRuleCreate(input: $input) {
    id
  }
}
    `),f=new c(`
    mutation TrustRuleDelete($id: ID!) {
  trustRuleDelete(id: $id) {
    id
  }
}
    `),p=new c(`
    query AuditEvents($scope: String, $filter: AuditFilter, $after: String) {
  auditEvents(scope: $scope, filter: $filter, first: 30, after: $after) {
    nodes {
      id
      occurredAt
      actor
      address
      action
      scope
      package
      name
      changes {
        field
        from
        to
      }
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    `),m=new c(`
    query AuditActions {
  auditActions
}
    `),h=new c(`
    query Capacity {
  storage {
    location
    capacity {
      disks {
        ...DiskParts
      }
      databaseBytes
      storedGrowthBytesPerDay
      databaseGrowthBytesPerDay
    }
  }
}
    fragment ForecastParts on Forecast {
  outlook
  growthBytesPerDay
  fullOn
}
fragment DiskParts on Disk {
  path
  holds
  totalBytes
  usedBytes
  freeBytes
  reserveBytes
  forecast {
    ...ForecastParts
  }
}`),g=new c(`
    query ServerContents {
  storage {
    contents {
      deduplicatedSizeBytes
      trashedBytes
      unreferencedBytes
      unfinishedBytes
    }
  }
}
    `),_=new c(`
    query NamespaceUse($text: String, $order: NamespaceOrder, $after: String) {
  storage {
    namespaces(text: $text, orderBy: $order, first: 20, after: $after) {
      nodes {
        id
        slug
        quotaBytes
        statistics {
          deduplicatedSizeBytes
          quotaForecast {
            ...ForecastParts
          }
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
      totalCount
    }
  }
}
    fragment ForecastParts on Forecast {
  outlook
  growthBytesPerDay
  fullOn
}`),v=new c(`
    query NamespaceParts($text: String, $order: NamespaceOrder, $after: String) {
  storage {
    namespaces(text: $text, orderBy: $order, first: 20, after: $after) {
      nodes {
        id
        statistics {
          trashedBytes
          unreferencedBytes
          unfinishedBytes
        }
      }
    }
  }
}
    `),y=new c(`
    query RepositoryPolicy($path: String!) {
  repository(path: $path) {
    cleanupPolicy {
      ...Policy
    }
    defaultCleanupPolicy {
      ...Policy
    }
  }
}
    fragment Policy on CleanupPolicy {
  inherited
  interval
  maxSharePercent
  nextRunAt
  revision
  updatedBy
  updatedAt
  rules {
    format
    packages
    versions
    tagged
    prerelease
    olderThan
    notDownloadedFor
    releasedFor
    beyondSizeBytes
    keepNewest
    keepBuilds
    keep
    ignoreDependents
  }
}`),b=new c(`
    query NamespacePolicy($slug: String!) {
  namespace(slug: $slug) {
    cleanupPolicy {
      ...Policy
    }
    repositories(first: 1000) {
      nodes {
        path
        name
        kind
        cleanupPolicy {
          inherited
        }
      }
    }
  }
}
    fragment Policy on CleanupPolicy {
  inherited
  interval
  maxSharePercent
  nextRunAt
  revision
  updatedBy
  updatedAt
  rules {
    format
    packages
    versions
    tagged
    prerelease
    olderThan
    notDownloadedFor
    releasedFor
    beyondSizeBytes
    keepNewest
    keepBuilds
    keep
    ignoreDependents
  }
}`),x=new c(`
    query CleanupRuns($path: String!, $after: String) {
  repository(path: $path) {
    cleanupRuns(first: 10, after: $after) {
      nodes {
        ...OperationSummary
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    fragment OperationSummary on Operation {
  id
  kind
  state
  dryRun
  description
  repository
  totalCount
  appliedCount
  skippedCount
  failedCount
  reclaimableBytes
  error
  createdBy
  createdAt
  finishedAt
  heldBack
  trashedCount
  appliedAs {
    id
  }
  undoneBy {
    id
  }
}`),S=new c(`
    query CleanupEntries($id: ID!) {
  operation(id: $id) {
    entries(outcome: APPLIED, first: 8) {
      nodes {
        ...Entry
        reclaimableBytes
      }
    }
  }
}
    fragment Entry on OperationEntry {
  repository
  package
  name
  tags
  outcome
  reason
  blockedBy
  message
}`),C=new c(`
    mutation CleanupPreview($path: String!, $rules: [CleanupRuleInput!]) {
  preview: cleanupRun(repository: $path, rules: $rules, dryRun: true) {
    id
  }
}
    `),w=new c(`
    mutation NamespaceCleanupPreview($slug: String!, $rules: [CleanupRuleInput!]!) {
  preview: namespaceCleanupPreview(slug: $slug, rules: $rules) {
    id
  }
}
    `),T=new c(`
    mutation RepositoryPolicySet($path: String!, $policy: CleanupPolicyInput, $ifRevision: Int64) {
  repositoryCleanupPolicySet(
    path: $path
    policy: $policy
    ifRevision: $ifRevision
  ) {
    id
  }
}
    `),E=new c(`
    mutation NamespacePolicySet($slug: String!, $policy: CleanupPolicyInput, $ifRevision: Int64) {
  namespaceCleanupPolicySet(slug: $slug, policy: $policy, ifRevision: $ifRevision) {
    id
  }
}
    `),D=new c(`
    mutation PackagesPreview($input: PackagesBulkDeleteInput!) {
  preview: packagesBulkDelete(input: $input) {
    id
  }
}
    `),O=new c(`
    mutation VersionsPreview($input: VersionsBulkDeleteInput!) {
  preview: versionsBulkDelete(input: $input) {
    id
  }
}
    `),k=new c(`
    mutation ManifestsPreview($input: ManifestsBulkDeleteInput!) {
  preview: manifestsBulkDelete(input: $input) {
    id
  }
}
    `),A=new c(`
    mutation TagsPreview($input: TagsBulkDeleteInput!) {
  preview: tagsBulkDelete(input: $input) {
    id
  }
}
    `),j=new c(`
    query Namespaces($text: String, $figures: Boolean!, $after: String) {
  namespaces(text: $text, first: 30, after: $after) {
    nodes {
      ...NamespaceSummary
      createdAt
      quotaBytes @include(if: $figures)
      statistics @include(if: $figures) {
        deduplicatedSizeBytes
      }
    }
    pageInfo {
      hasNextPage
      endCursor
    }
    totalCount
  }
}
    fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}`),M=new c(`
    query NamespaceSettings($slug: String!) {
  namespace(slug: $slug) {
    revision
    state
    quotaBytes
    trashRetention
    labels {
      key
      value
    }
    statistics {
      lastReconciledAt
    }
  }
}
    `),N=new c(`
    mutation NamespaceCreate($input: NamespaceCreateInput!) {
  namespaceCreate(input: $input) {
    slug
  }
}
    `),P=new c(`
    mutation NamespaceUpdate($slug: String!, $input: NamespaceUpdateInput!) {
  namespaceUpdate(slug: $slug, input: $input) {
    slug
  }
}
    `),F=new c(`
    mutation NamespaceDelete($slug: String!) {
  namespaceDelete(slug: $slug)
}
    `),I=new c(`
    mutation StorageReconcile($slug: String!) {
  storageReconcile(namespace: $slug) {
    id
  }
}
    `),L=new c(`
    query Operations($slug: String!, $kind: OperationKind, $state: OperationState, $previews: Boolean, $after: String) {
  namespace(slug: $slug) {
    operations(
      kind: $kind
      state: $state
      previews: $previews
      first: 30
      after: $after
    ) {
      nodes {
        ...OperationSummary
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    fragment OperationSummary on Operation {
  id
  kind
  state
  dryRun
  description
  repository
  totalCount
  appliedCount
  skippedCount
  failedCount
  reclaimableBytes
  error
  createdBy
  createdAt
  finishedAt
  heldBack
  trashedCount
  appliedAs {
    id
  }
  undoneBy {
    id
  }
}`),R=new c(`
    query Operation($id: ID!) {
  operation(id: $id) {
    ...OperationDetails
  }
}
    fragment OperationSummary on Operation {
  id
  kind
  state
  dryRun
  description
  repository
  totalCount
  appliedCount
  skippedCount
  failedCount
  reclaimableBytes
  error
  createdBy
  createdAt
  finishedAt
  heldBack
  trashedCount
  appliedAs {
    id
  }
  undoneBy {
    id
  }
}
fragment OperationDetails on Operation {
  ...OperationSummary
  viewerRole
  namespace {
    ...NamespaceSummary
  }
}
fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}`),z=new c(`
    subscription OperationProgress($id: ID!) {
  operation(id: $id) {
    ...OperationDetails
  }
}
    fragment OperationSummary on Operation {
  id
  kind
  state
  dryRun
  description
  repository
  totalCount
  appliedCount
  skippedCount
  failedCount
  reclaimableBytes
  error
  createdBy
  createdAt
  finishedAt
  heldBack
  trashedCount
  appliedAs {
    id
  }
  undoneBy {
    id
  }
}
fragment OperationDetails on Operation {
  ...OperationSummary
  viewerRole
  namespace {
    ...NamespaceSummary
  }
}
fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}`),B=new c(`
    query OperationWarnings($id: ID!) {
  operation(id: $id) {
    entries(warned: true, first: 3) {
      nodes {
        name
        message
      }
      totalCount
    }
  }
}
    `),V=new c(`
    query OperationEntries($id: ID!, $outcome: Outcome, $warned: Boolean, $after: String) {
  operation(id: $id) {
    entries(outcome: $outcome, warned: $warned, first: 20, after: $after) {
      nodes {
        ...Entry
      }
      pageInfo {
        hasNextPage
        endCursor
      }
      totalCount
    }
  }
}
    fragment Entry on OperationEntry {
  repository
  package
  name
  tags
  outcome
  reason
  blockedBy
  message
}`),H=new c(`
    mutation OperationApply($id: ID!) {
  next: operationApply(id: $id) {
    id
  }
}
    `),U=new c(`
    mutation OperationUndo($id: ID!) {
  next: operationUndo(id: $id) {
    id
  }
}
    `),W=new c(`
    mutation OperationPurgePreview($id: ID!) {
  next: operationPurge(id: $id, dryRun: true) {
    id
  }
}
    `),G=new c(`
    mutation OperationCancel($id: ID!) {
  next: operationCancel(id: $id) {
    id
  }
}
    `),le=new c(`
    query Overview($slug: String!) {
  namespace(slug: $slug) {
    quotaBytes
    statistics {
      componentsCount
      deduplicatedSizeBytes
      trashedBytes
      unreferencedBytes
      unfinishedBytes
      unfinished {
        ...UnfinishedRow
      }
      savedBytes
      quotaForecast {
        ...ForecastParts
      }
      formats {
        format
        repositoriesCount
        artifactsCount
      }
      largestPackages(first: 8) {
        id
        name
        format
        sizeBytes
        versionsCount
        repository {
          path
          viewerRole
        }
      }
      history(days: 365) {
        ...StorageParts
      }
    }
    repositories(orderBy: SIZE_DESC, first: 12) {
      nodes {
        name
        path
        format
      }
    }
  }
}
    fragment ForecastParts on Forecast {
  outlook
  growthBytesPerDay
  fullOn
}
fragment StorageParts on StorageDay {
  date
  deduplicatedSizeBytes
  trashedBytes
  unreferencedBytes
}
fragment UnfinishedRow on UnfinishedPushes {
  repository {
    name
    path
    viewerRole
  }
  layersCount
  sizeBytes
  lastPushedAt
  lapsesAt
}`),ue=new c(`
    query Breakdown($slug: String!) {
  namespace(slug: $slug) {
    statistics {
      breakdown {
        totalBytes
        unreferencedBytes
        formats {
          format
          sizeBytes
        }
        repositories(first: 4) {
          name
          format
          trashed
          sizeBytes
        }
      }
    }
  }
}
    `),de=new c(`
    query QuotaUse($slug: String!) {
  namespace(slug: $slug) {
    quotaBytes
    statistics {
      deduplicatedSizeBytes
    }
  }
}
    `),et=new c(`
    mutation UnfinishedDiscard($path: String!, $olderThan: Duration) {
  unfinishedDiscard(repository: $path, olderThan: $olderThan) {
    id
  }
}
    `),tt=new c(`
    query Packages($path: String!, $filter: Filter, $order: PackageOrder, $after: String) {
  repository(path: $path) {
    packages(filter: $filter, orderBy: $order, first: 30, after: $after) {
      nodes {
        name
        description
        sizeBytes
        versionsCount
        pushedAt
        lastDownloadedAt
        latestVersion {
          name
          tags(first: 1) {
            nodes {
              name
            }
          }
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    `),nt=new c(`
    query Package($path: String!, $name: String!) {
  repository(path: $path) {
    package(name: $name) {
      id
      name
      description
      keywords
      sizeBytes
      versionsCount
    }
  }
}
    `),rt=new c(`
    query LatestVersion($path: String!, $name: String!) {
  repository(path: $path) {
    package(name: $name) {
      latestVersion {
        ...VersionDetails
      }
      tags(orderBy: UPDATED_DESC, first: 20) {
        nodes {
          name
          subjectDigest
          version {
            name
          }
        }
      }
    }
  }
}
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  layerType
  config {
    mediaType
  }
}
fragment VersionDetails on Version {
  name
  prerelease
  totalSizeBytes
  exclusiveBytes
  license
  homepage
  deprecation
  withdrawnAt
  withheld
  readme
  publishedBy
  pipeline {
    issuer
    project
    ref
    commit
    run
    url
  }
  pushedAt
  lastDownloadedAt
  dependencies {
    name
    range
    kind
  }
  dependents(first: 1) {
    nodes {
      range
    }
  }
  tags(first: 20) {
    nodes {
      name
      subjectDigest
    }
    pageInfo {
      hasNextPage
    }
  }
  install {
    client
    note
    text
  }
  manifest {
    ...ManifestKind
    subjectDigest
    platforms
    body {
      damagedAt
    }
    config {
      digest
      damagedAt
    }
    annotations {
      key
      value
    }
    parents(first: 10) {
      nodes {
        name
      }
    }
    referrers(first: 1) {
      nodes {
        name
      }
    }
  }
}`),it=new c(`
    query Versions($path: String!, $name: String!, $filter: Filter, $order: VersionOrder, $topLevel: Boolean, $after: String) {
  repository(path: $path) {
    package(name: $name) {
      versions(
        filter: $filter
        orderBy: $order
        topLevel: $topLevel
        first: 30
        after: $after
      ) {
        nodes {
          name
          prerelease
          deprecation
          withdrawnAt
          withheld
          totalSizeBytes
          publishedBy
          pushedAt
          lastDownloadedAt
          tags(first: 4) {
            nodes {
              name
              subjectDigest
            }
            pageInfo {
              hasNextPage
            }
          }
          manifest {
            ...ManifestKind
            subjectDigest
            platforms
            referrers(first: 4) {
              nodes {
                name
                manifest {
                  ...ManifestKind
                }
              }
            }
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
}
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  layerType
  config {
    mediaType
  }
}`),ae=new c(`
    query Tags($path: String!, $name: String!, $filter: Filter, $order: TagOrder, $after: String) {
  repository(path: $path) {
    package(name: $name) {
      tags(filter: $filter, orderBy: $order, first: 30, after: $after) {
        nodes {
          name
          subjectDigest
          immutable
          withdrawnAt
          withheld
          updatedAt
          version {
            name
            totalSizeBytes
            manifest {
              ...ManifestKind
              platforms
            }
          }
        }
        pageInfo {
          hasNextPage
          endCursor
        }
      }
    }
  }
}
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  layerType
  config {
    mediaType
  }
}`),ot=new c(`
    query Users($text: String, $kind: UserKind, $after: String) {
  users(text: $text, kind: $kind, first: 30, after: $after) {
    nodes {
      ...UserSummary
    }
    pageInfo {
      hasNextPage
      endCursor
    }
    totalCount
  }
}
    fragment UserSummary on User {
  name
  displayName
  kind
  disabled
  lastSignInAt
}`),st=new c(`
    query User($name: String!) {
  user(name: $name) {
    ...UserSummary
    revision
    createdAt
    claimedGroups
    groups(first: 100) {
      nodes {
        name
      }
    }
  }
}
    fragment UserSummary on User {
  name
  displayName
  kind
  disabled
  lastSignInAt
}`),ct=new c(`
    query Groups($text: String, $after: String) {
  groups(text: $text, first: 30, after: $after) {
    nodes {
      name
      description
      ssoName
      members(first: 0) {
        totalCount
      }
    }
    pageInfo {
      hasNextPage
      endCursor
    }
    totalCount
  }
}
    `),lt=new c(`
    query Group($name: String!) {
  group(name: $name) {
    revision
    name
    description
    ssoName
  }
}
    `),ut=new c(`
    query Members($name: String!, $after: String) {
  group(name: $name) {
    members(first: 30, after: $after) {
      nodes {
        ...UserSummary
        addedGroups
        claimedGroups
      }
      pageInfo {
        hasNextPage
        endCursor
      }
      totalCount
    }
  }
}
    fragment UserSummary on User {
  name
  displayName
  kind
  disabled
  lastSignInAt
}`),dt=new c(`
    mutation UserCreate($input: UserCreateInput!) {
  userCreate(input: $input) {
    name
  }
}
    `),en=new c(`
    mutation UserUpdate($name: String!, $input: UserUpdateInput!) {
  userUpdate(name: $name, input: $input) {
    name
  }
}
    `),tn=new c(`
    mutation UserDelete($name: String!) {
  userDelete(name: $name)
}
    `),nn=new c(`
    mutation PasswordChange($current: String!, $new: String!) {
  passwordChange(current: $current, new: $new) {
    name
  }
}
    `),rn=new c(`
    mutation GroupCreate($input: GroupCreateInput!) {
  groupCreate(input: $input) {
    name
  }
}
    `),an=new c(`
    mutation GroupUpdate($name: String!, $input: GroupUpdateInput!) {
  groupUpdate(name: $name, input: $input) {
    name
  }
}
    `),on=new c(`
    mutation GroupDelete($name: String!) {
  groupDelete(name: $name)
}
    `),sn=new c(`
    mutation GroupMemberAdd($group: String!, $user: String!) {
  groupMemberAdd(group: $group, user: $user) {
    name
  }
}
    `),cn=new c(`
    mutation GroupMemberRemove($group: String!, $user: String!) {
  groupMemberRemove(group: $group, user: $user) {
    name
  }
}
    `),ln=new c(`
    query StoredBytes($after: String) {
  namespaces(first: 1000, after: $after) {
    nodes {
      statistics {
        deduplicatedSizeBytes
      }
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    `),un=new c(`
    query StoredBytesIn($slug: String!) {
  namespace(slug: $slug) {
    statistics {
      deduplicatedSizeBytes
    }
  }
}
    `),dn=new c(`
    query Reclaim($id: ID!) {
  operation(id: $id) {
    ...OperationSummary
    reclaim {
      namespace
      targetBytes
      storedBytes
      shortfallBytes
      steps {
        kind
        description
        count
        bytes
        leftOut
      }
      rest {
        repository
        sizeBytes
        reason
      }
    }
  }
}
    fragment OperationSummary on Operation {
  id
  kind
  state
  dryRun
  description
  repository
  totalCount
  appliedCount
  skippedCount
  failedCount
  reclaimableBytes
  error
  createdBy
  createdAt
  finishedAt
  heldBack
  trashedCount
  appliedAs {
    id
  }
  undoneBy {
    id
  }
}`),er=new c(`
    query ReclaimEntries($id: ID!, $step: ReclaimStepKind, $outcome: Outcome, $after: String) {
  operation(id: $id) {
    entries(step: $step, outcome: $outcome, first: 25, after: $after) {
      nodes {
        ...Entry
        item
        reclaimableBytes
      }
      pageInfo {
        hasNextPage
        endCursor
      }
      totalCount
    }
  }
}
    fragment Entry on OperationEntry {
  repository
  package
  name
  tags
  outcome
  reason
  blockedBy
  message
}`),tr=new c(`
    mutation ReclaimPlan($namespace: String, $targetBytes: Int64!) {
  next: reclaimPlan(namespace: $namespace, targetBytes: $targetBytes) {
    id
  }
}
    `),nr=new c(`
    mutation ReclaimPlanRevise($id: ID!, $steps: [ReclaimStepKind!], $items: [String!]) {
  next: reclaimPlanRevise(id: $id, withoutSteps: $steps, withoutItems: $items) {
    id
  }
}
    `),rr=new c(`
    query Refusals($filter: RefusalFilter, $after: String) {
  refusals(filter: $filter, first: 30, after: $after) {
    nodes {
      id
      kind
      occurredAt
      requestId
      method
      path
      status
      user
      token
      tokenId
      address
      message
      reason
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    `),ir=new c(`
    query TokensOf($owner: String!, $after: String) {
  tokens(owner: $owner, first: 1000, after: $after) {
    nodes {
      id
      name
      createdAt
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    `),ar=new c(`
    query AccessCheck($user: String, $token: ID, $repository: String!, $action: RepositoryAction!) {
  accessCheck(
    user: $user
    token: $token
    repository: $repository
    action: $action
  ) {
    allowed
    reason
  }
}
    `),or=new c(`
    query RepositorySources($path: String!) {
  repository(path: $path) {
    upstream {
      ...UpstreamDetails
    }
    memberNames
    memberProblems
    publishTo
    publishPrereleasesTo
    members {
      name
      path
      kind
      description
      publishNames
      viewerRole
      statistics {
        artifactsCount
        sizeBytes
      }
      upstream {
        url
        health {
          healthy
          doubt
        }
      }
    }
  }
}
    fragment UpstreamSettings on Upstream {
  url
  username
  hasSecret
  private
  registryName
  metadataMaxAge
  minimumReleaseAge
  allow
  deny
  ageExempt
  block
  checksumExempt
  mutablePaths
}
fragment UpstreamDetails on Upstream {
  ...UpstreamSettings
  hits
  misses
  hitRate
  health {
    healthy
    problem
    doubt
    checkedAt
    latencyMs
  }
}`),sr=new c(`
    query MemberChoices($namespace: String!, $format: Format!) {
  namespace(slug: $namespace) {
    sharedRepositories(format: $format)
    repositories(format: $format, first: 1000) {
      nodes {
        name
        kind
      }
    }
  }
}
    `),cr=new c(`
    query Resolution($path: String!, $name: String!, $version: String) {
  resolution(repository: $path, package: $name, version: $version) {
    member
    kind
    outcome
    reason
    url
    withheld
  }
}
    `),lr=new c(`
    mutation UpstreamTest($path: String!) {
  upstreamTest(repository: $path) {
    healthy
  }
}
    `),ur=new c(`
    mutation UpstreamRefresh($path: String!) {
  upstreamRefresh(repository: $path) {
    path
  }
}
    `),dr=new c(`
    query Repositories($slug: String!, $format: Format, $filter: Filter, $order: RepositoryOrder, $after: String) {
  namespace(slug: $slug) {
    repositories(
      format: $format
      filter: $filter
      orderBy: $order
      first: 30
      after: $after
    ) {
      nodes {
        id
        name
        path
        format
        kind
        visibility
        description
        createdAt
        statistics {
          artifactsCount
          sizeBytes
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
      totalCount
    }
  }
}
    `),ei=new c(`
    query RepositorySettings($path: String!) {
  repository(path: $path) {
    revision
    kind
    viewerRole
    description
    visibility
    versionPolicy
    immutableTags
    publishNames
    writeOnce
    sharedWith
    labels {
      key
      value
    }
    namespace {
      viewerRole
    }
    members: memberNames
    publishTo
    publishPrereleasesTo
    sharedNames
    upstream {
      ...UpstreamSettings
    }
  }
}
    fragment UpstreamSettings on Upstream {
  url
  username
  hasSecret
  private
  registryName
  metadataMaxAge
  minimumReleaseAge
  allow
  deny
  ageExempt
  block
  checksumExempt
  mutablePaths
}`),ti=new c(`
    mutation RepositoryCreate($input: RepositoryCreateInput!) {
  repositoryCreate(input: $input) {
    path
  }
}
    `),ni=new c(`
    mutation RepositoryUpdate($path: String!, $input: RepositoryUpdateInput!) {
  repositoryUpdate(path: $path, input: $input) {
    path
  }
}
    `),ri=new c(`
    mutation RepositoryDelete($path: String!) {
  repositoryDelete(path: $path, force: true) {
    id
  }
}
    `),ii=new c(`
    query ReservedNames($path: String!, $after: String) {
  repository(path: $path) {
    reservedNames(first: 10, after: $after) {
      nodes {
        name
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    `),ai=new c(`
    mutation NameRelease($path: String!, $name: String!) {
  nameRelease(repository: $path, package: $name) {
    path
  }
}
    `),oi=new c(`
    query SetUp($path: String!) {
  repository(path: $path) {
    setup {
      client
      title
      note
      file
      text
      publishing
    }
  }
}
    `),si=new c(`
    query Search($text: String!, $format: Format, $first: Int, $after: String) {
  search(text: $text, format: $format, first: $first, after: $after) {
    nodes {
      id
      name
      format
      description
      pushedAt
      repository {
        path
      }
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    `),ci=new c(`
    mutation SignIn($username: String, $password: String, $token: String) {
  signIn(username: $username, password: $password, token: $token) {
    name
  }
}
    `),li=new c(`
    mutation SignOut {
  signOut {
    anonymous
  }
}
    `),ui=new c(`
    query SingleSignOn {
  singleSignOn {
    label
    path
  }
}
    `),di=new c(`
    query ClientLogin($id: String!) {
  clientLogin(id: $id) {
    client
    host
    address
    sameAddress
    scope
    role
    state
  }
}
    `),ea=new c(`
    mutation ClientLoginApprove($id: String!) {
  clientLoginApprove(id: $id) {
    state
  }
}
    `),ta=new c(`
    mutation ClientLoginDeny($id: String!) {
  clientLoginDeny(id: $id) {
    state
  }
}
    `),na=new c(`
    query Tokens($owner: String, $includeRevoked: Boolean, $after: String) {
  tokens(owner: $owner, includeRevoked: $includeRevoked, first: 30, after: $after) {
    nodes {
      ...TokenDetails
    }
    pageInfo {
      hasNextPage
      endCursor
    }
    totalCount
  }
}
    fragment TokenDetails on Token {
  id
  name
  owner
  ownerDisabled
  role
  scope
  roles {
    role
    scope
  }
  createdAt
  expiresAt
  lastUsedAt
  revokedAt
  pausesAt
  derivedCount
}`),ra=new c(`
    mutation TokenCreate($input: TokenCreateInput!) {
  tokenCreate(input: $input) {
    secret
    token {
      ...TokenDetails
    }
  }
}
    fragment TokenDetails on Token {
  id
  name
  owner
  ownerDisabled
  role
  scope
  roles {
    role
    scope
  }
  createdAt
  expiresAt
  lastUsedAt
  revokedAt
  pausesAt
  derivedCount
}`),ia=new c(`
    mutation TokenRevoke($id: ID!, $keepDerived: Boolean) {
  tokenRevoke(id: $id, keepDerived: $keepDerived) {
    id
  }
}
    `),aa=new c(`
    query Tombstones($slug: String!, $repository: String, $kind: TombstoneKind, $text: String, $after: String) {
  namespace(slug: $slug) {
    tombstones(
      repository: $repository
      kind: $kind
      text: $text
      first: 30
      after: $after
    ) {
      nodes {
        id
        kind
        repository
        package
        version
        name
        tags
        viewerRole
        deletedBy
        deletedAt
        purgeAt
        sizeBytes
        reclaimableBytes
        operation {
          id
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
      totalCount
    }
  }
}
    `),oa=new c(`
    query TrashSize($slug: String!) {
  namespace(slug: $slug) {
    statistics {
      trashedBytes
      unreferencedBytes
    }
  }
}
    `),sa=new c(`
    mutation TombstonesRestore($ids: [ID!]!) {
  tombstonesRestore(ids: $ids) {
    id
  }
}
    `),ca=new c(`
    mutation TombstonesPurgePreview($ids: [ID!]!) {
  preview: tombstonesPurge(ids: $ids, dryRun: true) {
    id
  }
}
    `),la=new c(`
    mutation TrashEmptyPreview($slug: String!, $repository: String, $kind: TombstoneKind, $text: String) {
  preview: trashEmpty(
    namespace: $slug
    repository: $repository
    kind: $kind
    text: $text
    dryRun: true
  ) {
    id
  }
}
    `),ua=new c(`
    mutation GarbageCollect($slug: String!) {
  garbageCollect(namespace: $slug) {
    id
  }
}
    `),da=new c(`
    query UsageSummary($from: String!, $to: String!, $by: UsageLevel, $namespace: String, $repository: String, $label: String) {
  usage(
    from: $from
    to: $to
    by: $by
    namespace: $namespace
    repository: $repository
    label: $label
    order: GROWTH
    first: 5
  ) {
    nodes {
      ...UsageRow
    }
    total {
      ...UsageFigures
    }
    recordedSince
    days {
      date
      bytes
      servedBytes
      downloadsCount
      carried
    }
  }
}
    fragment UsageFigures on Usage {
  startBytes
  endBytes
  byteDays
  servedBytes
  downloadsCount
}
fragment UsageRow on Usage {
  name
  kind
  namespace
  repository
  package
  deleted
  labels {
    key
    value
  }
  ...UsageFigures
}`),eo=new c(`
    query UsageRows($from: String!, $to: String!, $by: UsageLevel, $namespace: String, $repository: String, $label: String, $order: UsageOrder, $after: String) {
  usage(
    from: $from
    to: $to
    by: $by
    namespace: $namespace
    repository: $repository
    label: $label
    order: $order
    first: 30
    after: $after
  ) {
    nodes {
      ...UsageRow
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    fragment UsageFigures on Usage {
  startBytes
  endBytes
  byteDays
  servedBytes
  downloadsCount
}
fragment UsageRow on Usage {
  name
  kind
  namespace
  repository
  package
  deleted
  labels {
    key
    value
  }
  ...UsageFigures
}`),to=new c(`
    query UsageCsv($from: String!, $to: String!, $by: UsageLevel, $namespace: String, $repository: String, $label: String, $header: Boolean!, $after: String) {
  usage(
    from: $from
    to: $to
    by: $by
    namespace: $namespace
    repository: $repository
    label: $label
    first: 1000
    after: $after
  ) {
    csv(header: $header)
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    `),no=new c(`
    query LabelKeys {
  labelKeys
}
    `),ro=new c(`
    query Version($path: String!, $name: String!, $version: String!) {
  repository(path: $path) {
    package(name: $name) {
      version(name: $version) {
        ...VersionDetails
      }
    }
  }
}
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  layerType
  config {
    mediaType
  }
}
fragment VersionDetails on Version {
  name
  prerelease
  totalSizeBytes
  exclusiveBytes
  license
  homepage
  deprecation
  withdrawnAt
  withheld
  readme
  publishedBy
  pipeline {
    issuer
    project
    ref
    commit
    run
    url
  }
  pushedAt
  lastDownloadedAt
  dependencies {
    name
    range
    kind
  }
  dependents(first: 1) {
    nodes {
      range
    }
  }
  tags(first: 20) {
    nodes {
      name
      subjectDigest
    }
    pageInfo {
      hasNextPage
    }
  }
  install {
    client
    note
    text
  }
  manifest {
    ...ManifestKind
    subjectDigest
    platforms
    body {
      damagedAt
    }
    config {
      digest
      damagedAt
    }
    annotations {
      key
      value
    }
    parents(first: 10) {
      nodes {
        name
      }
    }
    referrers(first: 1) {
      nodes {
        name
      }
    }
  }
}`),io=new c(`
    query Files($path: String!, $name: String!, $version: String!, $order: FileOrder, $after: String) {
  repository(path: $path) {
    package(name: $name) {
      version(name: $version) {
        files(orderBy: $order, first: 30, after: $after) {
          nodes {
            name
            digest
            sizeBytes
            url
            damagedAt
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  }
}
    `),ao=new c(`
    query Parts($path: String!, $name: String!, $version: String!, $after: String) {
  repository(path: $path) {
    package(name: $name) {
      version(name: $version) {
        manifest {
          parts(first: 50, after: $after) {
            nodes {
              position
              name
              digest
              mediaType
              sizeBytes
              child
              file {
                damagedAt
              }
              version {
                ...RelatedManifest
              }
            }
            pageInfo {
              hasNextPage
              endCursor
            }
          }
        }
      }
    }
  }
}
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  layerType
  config {
    mediaType
  }
}
fragment RelatedManifest on Version {
  name
  pushedAt
  totalSizeBytes
  manifest {
    ...ManifestKind
    platforms
    referrers(first: 5) {
      nodes {
        name
        manifest {
          ...ManifestKind
        }
      }
    }
  }
}`),oo=new c(`
    query Referrers($path: String!, $name: String!, $version: String!, $after: String) {
  repository(path: $path) {
    package(name: $name) {
      version(name: $version) {
        manifest {
          referrers(first: 20, after: $after) {
            nodes {
              ...RelatedManifest
            }
            pageInfo {
              hasNextPage
              endCursor
            }
          }
        }
      }
    }
  }
}
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  layerType
  config {
    mediaType
  }
}
fragment RelatedManifest on Version {
  name
  pushedAt
  totalSizeBytes
  manifest {
    ...ManifestKind
    platforms
    referrers(first: 5) {
      nodes {
        name
        manifest {
          ...ManifestKind
        }
      }
    }
  }
}`),so=new c(`
    query Dependents($path: String!, $name: String!, $version: String!, $after: String) {
  repository(path: $path) {
    package(name: $name) {
      version(name: $version) {
        dependents(first: 20, after: $after) {
          nodes {
            range
            version {
              name
              package {
                name
                repository {
                  path
                }
              }
            }
          }
          pageInfo {
            hasNextPage
            endCursor
          }
        }
      }
    }
  }
}
    `),co=new c(`
    mutation TagSet($input: TagSetInput!) {
  tagSet(input: $input) {
    name
  }
}
    `),lo=new c(`
    mutation VersionsDeprecate($path: String!, $versions: [VersionReference!]!, $message: String) {
  versionsDeprecate(repository: $path, versions: $versions, message: $message) {
    id
  }
}
    `),uo=new c(`
    query Webhooks($scope: String, $after: String) {
  webhooks(scope: $scope, first: 30, after: $after) {
    nodes {
      ...WebhookSettings
      deliveries(first: 1) {
        nodes {
          queuedAt
        }
      }
    }
    pageInfo {
      hasNextPage
      endCursor
    }
    totalCount
  }
}
    fragment WebhookSettings on Webhook {
  id
  scope
  url
  description
  actions
  enabled
  disabledReason
  revision
  failing
}`),es=new c(`
    query Webhook($id: ID!) {
  webhook(id: $id) {
    ...WebhookSettings
    failed: deliveries(state: FAILED, first: 0) {
      totalCount
    }
  }
}
    fragment WebhookSettings on Webhook {
  id
  scope
  url
  description
  actions
  enabled
  disabledReason
  revision
  failing
}`),ts=new c(`
    query WebhookDeliveries($id: ID!, $state: WebhookDeliveryState, $failing: Boolean, $after: String) {
  webhook(id: $id) {
    deliveries(state: $state, failing: $failing, first: 30, after: $after) {
      nodes {
        id
        messageId
        action
        body
        state
        attempts
        queuedAt
        nextAttemptAt
        durationMs
        responseStatus
        error
      }
      pageInfo {
        hasNextPage
        endCursor
      }
      totalCount
    }
  }
}
    `),ns=new c(`
    mutation WebhookCreate($input: WebhookCreateInput!) {
  webhookCreate(input: $input) {
    secret
  }
}
    `),rs=new c(`
    mutation WebhookUpdate($id: ID!, $input: WebhookUpdateInput!) {
  webhookUpdate(id: $id, input: $input) {
    id
  }
}
    `),is=new c(`
    mutation WebhookRotateSecret($id: ID!) {
  webhookRotateSecret(id: $id) {
    secret
  }
}
    `),as=new c(`
    mutation WebhookDelete($id: ID!) {
  webhookDelete(id: $id)
}
    `),K=new c(`
    mutation WebhookPing($id: ID!) {
  webhookPing(id: $id) {
    id
  }
}
    `),os=new c(`
    mutation WebhookRedeliver($id: ID!, $deliveries: [ID!]) {
  webhookRedeliver(id: $id, deliveries: $deliveries)
}
    `),ss=new c(`
    query Session {
  formats {
    ...FormatDetails
  }
  viewer {
    id
    name
    anonymous
    kind
    role
    tokenRole
    roles {
      role
      scope
    }
    token {
      name
      expiresAt
    }
  }
  namespaces(first: 100) {
    nodes {
      ...NamespaceSummary
    }
    pageInfo {
      hasNextPage
    }
  }
}
    fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}
fragment FormatDetails on FormatInfo {
  format
  title
  color
  packageNoun
  versionNoun
  tagNoun
  deprecateVerb
  deprecatedAdjective
  manifests
  snapshots
  releaseAges
  checksumFiles
  plainFiles
  examplePackage
  exampleVersion
  examplePattern
}`),cs=new c(`
    query Namespace($slug: String!) {
  namespace(slug: $slug) {
    ...NamespaceSummary
  }
}
    fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}`),ls=new c(`
    query Repository($path: String!) {
  repository(path: $path) {
    ...RepositoryDetails
  }
}
    fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}
fragment RepositoryDetails on Repository {
  id
  name
  path
  format
  kind
  visibility
  description
  immutableTags
  patternProblems
  versionPolicy
  publishTo
  viewerRole
  url
  namespace {
    ...NamespaceSummary
  }
  statistics {
    artifactsCount
    sizeBytes
  }
}`),us=new c(`
    query NamespaceNames($after: String) {
  namespaces(first: 1000, after: $after) {
    nodes {
      slug
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
}
    `),ds=new c(`
    query RepositoryNames($namespace: String!, $after: String) {
  namespace(slug: $namespace) {
    repositories(first: 1000, after: $after) {
      nodes {
        name
        path
        viewerRole
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
}
    `),ec=new c(`
    query Storage {
  storage {
    pauses
    strayFilesCount
  }
}
    `),q=i({queryKey:[`session`],async queryFn(){let e=re(await a({query:ss.toString()},``));return await s(e.viewer),e}});function J(){X.refetchQueries(q)}function Y(e){[`UNAUTHENTICATED`,`FORBIDDEN`,`NOT_FOUND`].some(t=>te(e,t))&&J()}u.onmessage=({data:e})=>e!==ee()&&J();var X=new n({queryCache:new e({onError:(e,{queryKey:t})=>t[0]!==q.queryKey[0]&&Y(e)}),mutationCache:new t({onError:Y,onSuccess:()=>void Q()}),defaultOptions:{queries:{networkMode:`always`,retry:(e,t)=>e<1&&!(t instanceof ie)},mutations:{networkMode:`always`}}});function Z(){X.removeQueries({type:`inactive`,fetchStatus:`idle`})}function Q(){return Z(),X.invalidateQueries()}function $(e,t){return i({queryKey:[e.toString(),t],queryFn:()=>o(e,t)})}function tc(e,t){return at($(e,t)).data}function nc(e,t,n){return i({queryKey:[e.toString(),t,`every row`],async queryFn(){let u=[];for(let i;;){let{nodes:a,pageInfo:s}=ne(n(await o(e,{...t,after:i})),`This list`);if(u.push(...a),!s.hasNextPage)return u;i=s.endCursor}}})}export{R as $,d as $t,an as A,cr as At,N as B,un as Bt,l as C,is as Cn,ds as Ct,lt as D,or as Dt,on as E,ei as Et,sr as F,li as Ft,b as G,ia as Gt,cs as H,ae as Ht,ut as I,ui as It,P as J,aa as Jt,E as K,na as Kt,ai as L,ec as Lt,no as M,g as Mt,rt as N,oi as Nt,sn as O,ni as Ot,k as P,ci as Pt,G as Q,oa as Qt,ce as R,I as Rt,r as S,os as Sn,ls as St,rn as T,uo as Tn,T as Tt,us as U,A as Ut,F as V,co as Vt,v as W,ra as Wt,j as X,sa as Xt,_ as Y,ca as Yt,H as Z,la as Zt,ta as _,ns as _n,oo as _t,Q as a,to as an,L as at,io as b,es as bn,ti as bt,ar as c,dt as cn,tt as ct,ue as d,en as dn,nn as dt,f as en,V as et,h as f,ot as fn,de as ft,ea as g,O as gn,nr as gt,x as h,it as hn,tr as ht,X as i,lr as in,B as it,ct as j,si as jt,cn as k,ii as kt,m as l,tn as ln,D as lt,C as m,lo as mn,er as mt,Z as n,et as nn,W as nt,q as o,eo as on,le as ot,S as p,ro as pn,dn as pt,M as q,ir as qt,$ as r,ur as rn,U as rt,tc as s,da as sn,nt as st,nc as t,se as tn,z as tt,p as u,st as un,ao as ut,di as v,as as vn,rr as vt,oe as w,rs as wn,y as wt,ua as x,K as xn,ri as xt,so as y,ts as yn,dr as yt,w as z,ln as zt};