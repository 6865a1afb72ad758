import{at as e,it as t,nt,ot as n,tt as i}from"./libraries-D67Wnafw.js";import{a,c as s,d as ee,i as te,o,r as ne,s as re,t as ie,u}from"./client-CgbzBuWt.js";var c=class extends String{__apiType;value;__meta__;constructor(e,t){super(e),this.value=e,this.__meta__=t}toString(){return this.value}};new c(`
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
  }
}`),g=new c(`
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
  }
}`),_=new c(`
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
}`),v=new c(`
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
}`),y=new c(`
    mutation CleanupPreview($path: String!, $rules: [CleanupRuleInput!]) {
  preview: cleanupRun(repository: $path, rules: $rules, dryRun: true) {
    id
  }
}
    `),b=new c(`
    mutation NamespaceCleanupPreview($slug: String!, $rules: [CleanupRuleInput!]!) {
  preview: namespaceCleanupPreview(slug: $slug, rules: $rules) {
    id
  }
}
    `),x=new c(`
    mutation RepositoryPolicySet($path: String!, $policy: CleanupPolicyInput, $ifRevision: Int64) {
  repositoryCleanupPolicySet(
    path: $path
    policy: $policy
    ifRevision: $ifRevision
  ) {
    id
  }
}
    `),S=new c(`
    mutation NamespacePolicySet($slug: String!, $policy: CleanupPolicyInput, $ifRevision: Int64) {
  namespaceCleanupPolicySet(slug: $slug, policy: $policy, ifRevision: $ifRevision) {
    id
  }
}
    `),C=new c(`
    mutation PackagesPreview($input: PackagesBulkDeleteInput!) {
  preview: packagesBulkDelete(input: $input) {
    id
  }
}
    `),w=new c(`
    mutation VersionsPreview($input: VersionsBulkDeleteInput!) {
  preview: versionsBulkDelete(input: $input) {
    id
  }
}
    `),T=new c(`
    mutation ManifestsPreview($input: ManifestsBulkDeleteInput!) {
  preview: manifestsBulkDelete(input: $input) {
    id
  }
}
    `),E=new c(`
    mutation TagsPreview($input: TagsBulkDeleteInput!) {
  preview: tagsBulkDelete(input: $input) {
    id
  }
}
    `),D=new c(`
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
}`),O=new c(`
    query NamespaceSettings($slug: String!) {
  namespace(slug: $slug) {
    revision
    state
    quotaBytes
    trashRetention
    statistics {
      lastReconciledAt
    }
  }
}
    `),k=new c(`
    mutation NamespaceCreate($input: NamespaceCreateInput!) {
  namespaceCreate(input: $input) {
    slug
  }
}
    `),A=new c(`
    mutation NamespaceUpdate($slug: String!, $input: NamespaceUpdateInput!) {
  namespaceUpdate(slug: $slug, input: $input) {
    slug
  }
}
    `),j=new c(`
    mutation NamespaceDelete($slug: String!) {
  namespaceDelete(slug: $slug)
}
    `),M=new c(`
    mutation StorageReconcile($slug: String!) {
  storageReconcile(namespace: $slug) {
    id
  }
}
    `),N=new c(`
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
}`),P=new c(`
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
}`),F=new c(`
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
}`),I=new c(`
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
    `),L=new c(`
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
}`),R=new c(`
    mutation OperationApply($id: ID!) {
  next: operationApply(id: $id) {
    id
  }
}
    `),z=new c(`
    mutation OperationUndo($id: ID!) {
  next: operationUndo(id: $id) {
    id
  }
}
    `),B=new c(`
    mutation OperationPurgePreview($id: ID!) {
  next: operationPurge(id: $id, dryRun: true) {
    id
  }
}
    `),V=new c(`
    mutation OperationCancel($id: ID!) {
  next: operationCancel(id: $id) {
    id
  }
}
    `),H=new c(`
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
    repositories(orderBy: SIZE_DESC, first: 4) {
      nodes {
        name
        path
        format
      }
    }
  }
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
}`),U=new c(`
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
    `),W=new c(`
    query QuotaUse($slug: String!) {
  namespace(slug: $slug) {
    quotaBytes
    statistics {
      deduplicatedSizeBytes
    }
  }
}
    `),G=new c(`
    mutation UnfinishedDiscard($path: String!, $olderThan: Duration) {
  unfinishedDiscard(repository: $path, olderThan: $olderThan) {
    id
  }
}
    `),le=new c(`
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
    `),ue=new c(`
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
    `),de=new c(`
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
}`),et=new c(`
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
}`),tt=new c(`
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
}`),ae=new c(`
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
}`),rt=new c(`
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
}`),it=new c(`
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
    `),at=new c(`
    query Group($name: String!) {
  group(name: $name) {
    revision
    name
    description
    ssoName
  }
}
    `),ot=new c(`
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
}`),st=new c(`
    mutation UserCreate($input: UserCreateInput!) {
  userCreate(input: $input) {
    name
  }
}
    `),ct=new c(`
    mutation UserUpdate($name: String!, $input: UserUpdateInput!) {
  userUpdate(name: $name, input: $input) {
    name
  }
}
    `),lt=new c(`
    mutation UserDelete($name: String!) {
  userDelete(name: $name)
}
    `),ut=new c(`
    mutation PasswordChange($current: String!, $new: String!) {
  passwordChange(current: $current, new: $new) {
    name
  }
}
    `),dt=new c(`
    mutation GroupCreate($input: GroupCreateInput!) {
  groupCreate(input: $input) {
    name
  }
}
    `),en=new c(`
    mutation GroupUpdate($name: String!, $input: GroupUpdateInput!) {
  groupUpdate(name: $name, input: $input) {
    name
  }
}
    `),tn=new c(`
    mutation GroupDelete($name: String!) {
  groupDelete(name: $name)
}
    `),nn=new c(`
    mutation GroupMemberAdd($group: String!, $user: String!) {
  groupMemberAdd(group: $group, user: $user) {
    name
  }
}
    `),K=new c(`
    mutation GroupMemberRemove($group: String!, $user: String!) {
  groupMemberRemove(group: $group, user: $user) {
    name
  }
}
    `),rn=new c(`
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
    `),an=new c(`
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
    `),on=new c(`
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
    `),sn=new c(`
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
}`),cn=new c(`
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
    `),ln=new c(`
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
    `),un=new c(`
    mutation UpstreamTest($path: String!) {
  upstreamTest(repository: $path) {
    healthy
  }
}
    `),dn=new c(`
    mutation UpstreamRefresh($path: String!) {
  upstreamRefresh(repository: $path) {
    path
  }
}
    `),er=new c(`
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
    `),tr=new c(`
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
    sharedWith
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
}`),nr=new c(`
    mutation RepositoryCreate($input: RepositoryCreateInput!) {
  repositoryCreate(input: $input) {
    path
  }
}
    `),rr=new c(`
    mutation RepositoryUpdate($path: String!, $input: RepositoryUpdateInput!) {
  repositoryUpdate(path: $path, input: $input) {
    path
  }
}
    `),ir=new c(`
    mutation RepositoryDelete($path: String!) {
  repositoryDelete(path: $path, force: true) {
    id
  }
}
    `),ar=new c(`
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
    `),or=new c(`
    mutation NameRelease($path: String!, $name: String!) {
  nameRelease(repository: $path, package: $name) {
    path
  }
}
    `),sr=new c(`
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
    `),cr=new c(`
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
    `),lr=new c(`
    mutation SignIn($username: String, $password: String, $token: String) {
  signIn(username: $username, password: $password, token: $token) {
    name
  }
}
    `),ur=new c(`
    mutation SignOut {
  signOut {
    anonymous
  }
}
    `),dr=new c(`
    query SingleSignOn {
  singleSignOn {
    label
    path
  }
}
    `),ei=new c(`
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
    `),ti=new c(`
    mutation ClientLoginApprove($id: String!) {
  clientLoginApprove(id: $id) {
    state
  }
}
    `),ni=new c(`
    mutation ClientLoginDeny($id: String!) {
  clientLoginDeny(id: $id) {
    state
  }
}
    `),ri=new c(`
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
}`),ii=new c(`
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
}`),ai=new c(`
    mutation TokenRevoke($id: ID!, $keepDerived: Boolean) {
  tokenRevoke(id: $id, keepDerived: $keepDerived) {
    id
  }
}
    `),oi=new c(`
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
    `),si=new c(`
    query TrashSize($slug: String!) {
  namespace(slug: $slug) {
    statistics {
      trashedBytes
      unreferencedBytes
    }
  }
}
    `),ci=new c(`
    mutation TombstonesRestore($ids: [ID!]!) {
  tombstonesRestore(ids: $ids) {
    id
  }
}
    `),li=new c(`
    mutation TombstonesPurgePreview($ids: [ID!]!) {
  preview: tombstonesPurge(ids: $ids, dryRun: true) {
    id
  }
}
    `),ui=new c(`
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
    `),di=new c(`
    mutation GarbageCollect($slug: String!) {
  garbageCollect(namespace: $slug) {
    id
  }
}
    `),ea=new c(`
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
}`),ta=new c(`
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
    `),na=new c(`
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
}`),ra=new c(`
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
}`),ia=new c(`
    mutation TagSet($input: TagSetInput!) {
  tagSet(input: $input) {
    name
  }
}
    `),aa=new c(`
    mutation VersionsDeprecate($path: String!, $versions: [VersionReference!]!, $message: String) {
  versionsDeprecate(repository: $path, versions: $versions, message: $message) {
    id
  }
}
    `),oa=new c(`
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
}`),sa=new c(`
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
}`),ca=new c(`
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
    `),la=new c(`
    mutation WebhookCreate($input: WebhookCreateInput!) {
  webhookCreate(input: $input) {
    secret
  }
}
    `),ua=new c(`
    mutation WebhookUpdate($id: ID!, $input: WebhookUpdateInput!) {
  webhookUpdate(id: $id, input: $input) {
    id
  }
}
    `),da=new c(`
    mutation WebhookRotateSecret($id: ID!) {
  webhookRotateSecret(id: $id) {
    secret
  }
}
    `),eo=new c(`
    mutation WebhookDelete($id: ID!) {
  webhookDelete(id: $id)
}
    `),to=new c(`
    mutation WebhookPing($id: ID!) {
  webhookPing(id: $id) {
    id
  }
}
    `),no=new c(`
    mutation WebhookRedeliver($id: ID!, $deliveries: [ID!]) {
  webhookRedeliver(id: $id, deliveries: $deliveries)
}
    `),ro=new c(`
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
  examplePackage
  exampleVersion
  examplePattern
}`),io=new c(`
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
}`),ao=new c(`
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
}`),oo=new c(`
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
    `),so=new c(`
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
    `),co=new c(`
    query Storage {
  storage {
    pauses
    strayFilesCount
  }
}
    `),q=i({queryKey:[`session`],async queryFn(){let e=re(await a({query:ro.toString()},``));return await s(e.viewer),e}});function J(){X.refetchQueries(q)}function Y(e){[`UNAUTHENTICATED`,`FORBIDDEN`,`NOT_FOUND`].some(t=>te(e,t))&&J()}u.onmessage=({data:e})=>e!==ee()&&J();var X=new t({queryCache:new e({onError:(e,{queryKey:t})=>t[0]!==q.queryKey[0]&&Y(e)}),mutationCache:new n({onError:Y,onSuccess:()=>void Q()}),defaultOptions:{queries:{networkMode:`always`,retry:(e,t)=>e<1&&!(t instanceof ie)},mutations:{networkMode:`always`}}});function Z(){X.removeQueries({type:`inactive`,fetchStatus:`idle`})}function Q(){return Z(),X.invalidateQueries()}function $(e,t){return i({queryKey:[e.toString(),t],queryFn:()=>o(e,t)})}function lo(e,t){return nt($(e,t)).data}function uo(e,t,n){return i({queryKey:[e.toString(),t,`every row`],async queryFn(){let u=[];for(let i;;){let{nodes:a,pageInfo:s}=ne(n(await o(e,{...t,after:i})),`This list`);if(u.push(...a),!s.hasNextPage)return u;i=s.endCursor}}})}export{I as $,aa as $t,de as A,tt as At,oo as B,si as Bt,dt as C,sr as Ct,K as D,co as Dt,nn as E,dr as Et,ce as F,an as Ft,D as G,dn as Gt,S as H,f as Ht,b as I,oi as It,P as J,lt as Jt,R as K,un as Kt,k as L,li as Lt,cn as M,ii as Mt,ot as N,ai as Nt,en as O,M as Ot,or as P,ri as Pt,z as Q,ea as Qt,j as R,ci as Rt,oe as S,cr as St,at as T,ur as Tt,O as U,se as Ut,g as V,d as Vt,A as W,G as Wt,F as X,ct as Xt,L as Y,rt as Yt,B as Z,ae as Zt,ei as _,tr as _t,Q as a,sa as an,na as at,r as b,ar as bt,on as c,da as cn,ra as ct,U as d,nr as dt,et as en,N as et,v as f,ir as ft,ni as g,x as gt,ti as h,h as ht,X as i,ca as in,C as it,T as j,E as jt,it as k,ia as kt,m as l,ua as ln,rn as lt,_ as m,so as mt,Z as n,la as nn,ue as nt,q as o,to as on,ut as ot,y as p,ao as pt,V as q,st as qt,$ as r,eo as rn,le as rt,lo as s,no as sn,W as st,uo as t,w as tn,H as tt,p as u,oa as un,er as ut,ta as v,sn as vt,tn as w,lr as wt,l as x,ln as xt,di as y,rr as yt,io as z,ui as zt};