import{$ as ee,et,it as e,nt as t,rt as n}from"./libraries-CYmbRzU3.js";import{i,o as te,t as ne}from"./client-CHqVkWTV.js";var r=class extends String{__apiType;value;__meta__;constructor(e,t){super(e),this.value=e,this.__meta__=t}toString(){return this.value}};new r(`
    fragment Policy on CleanupPolicy {
  inherited
  interval
  maxSharePercent
  nextRunAt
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
    `,{fragmentName:`Policy`}),new r(`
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
}
    `,{fragmentName:`OperationSummary`}),new r(`
    fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}
    `,{fragmentName:`NamespaceSummary`}),new r(`
    fragment OperationDetails on Operation {
  ...OperationSummary
  trashedCount
  appliedAs {
    id
  }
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
}
fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}`,{fragmentName:`OperationDetails`}),new r(`
    fragment StorageParts on StorageDay {
  date
  deduplicatedSizeBytes
  trashedBytes
  unreferencedBytes
}
    `,{fragmentName:`StorageParts`}),new r(`
    fragment UserSummary on User {
  name
  displayName
  kind
  disabled
  lastSignInAt
}
    `,{fragmentName:`UserSummary`}),new r(`
    fragment UpstreamDetails on Upstream {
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
    `,{fragmentName:`UpstreamDetails`}),new r(`
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  config {
    mediaType
  }
}
    `,{fragmentName:`ManifestKind`}),new r(`
    fragment VersionDetails on Version {
  name
  sizeBytes
  exclusiveBytes
  license
  homepage
  deprecation
  withdrawnAt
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
    totalSizeBytes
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
  config {
    mediaType
  }
}`,{fragmentName:`VersionDetails`}),new r(`
    fragment FilePage on FileConnection {
  nodes {
    name
    digest
    sizeBytes
    mediaType
    url
    damagedAt
  }
  pageInfo {
    hasNextPage
    endCursor
  }
}
    `,{fragmentName:`FilePage`}),new r(`
    fragment RelatedManifest on Version {
  name
  pushedAt
  manifest {
    ...ManifestKind
    platform
    totalSizeBytes
  }
}
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  config {
    mediaType
  }
}`,{fragmentName:`RelatedManifest`}),new r(`
    fragment RelatedPage on VersionConnection {
  nodes {
    ...RelatedManifest
    manifest {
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
  pageInfo {
    hasNextPage
    endCursor
  }
}
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  config {
    mediaType
  }
}
fragment RelatedManifest on Version {
  name
  pushedAt
  manifest {
    ...ManifestKind
    platform
    totalSizeBytes
  }
}`,{fragmentName:`RelatedPage`}),new r(`
    fragment WebhookSettings on Webhook {
  id
  scope
  url
  description
  actions
  enabled
  failing
}
    `,{fragmentName:`WebhookSettings`}),new r(`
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
    `,{fragmentName:`FormatDetails`}),new r(`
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
}`,{fragmentName:`RepositoryDetails`});var ie=new r(`
    query Grants($scope: String, $user: String, $group: String, $after: String) {
  grants(scope: $scope, user: $user, group: $group, first: 30, after: $after) {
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
    `),ae=new r(`
    query TrustRules($scope: String, $after: String) {
  trustRules(scope: $scope, first: 30, after: $after) {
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
    `),oe=new r(`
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
    `),se=new r(`
    mutation GrantSet($input: GrantSetInput!) {
  grantSet(input: $input) {
    id
  }
}
    `),ce=new r(`
    mutation GrantRemove($id: ID!) {
  grantRemove(id: $id) {
    id
  }
}
    `),le=new r(`
    mutation TrustRuleCreate($input: TrustRuleCreateInput!) {
  trustRuleCreate(input: $input) {
    id
  }
}
    `),ue=new r(`
    mutation TrustRuleDelete($id: ID!) {
  trustRuleDelete(id: $id) {
    id
  }
}
    `),de=new r(`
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
    `),re=new r(`
    query AuditActions {
  auditActions
}
    `),a=new r(`
    query RepositoryPolicy($path: String!) {
  repository(path: $path) {
    cleanupPolicy {
      ...Policy
    }
  }
}
    fragment Policy on CleanupPolicy {
  inherited
  interval
  maxSharePercent
  nextRunAt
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
}`),o=new r(`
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
}`),s=new r(`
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
}`),c=new r(`
    query CleanupEntries($id: ID!) {
  operation(id: $id) {
    entries(first: 8) {
      nodes {
        package
        name
        reason
        reclaimableBytes
      }
    }
  }
}
    `),l=new r(`
    mutation CleanupPreview($path: String!, $rules: [CleanupRuleInput!]) {
  preview: cleanupRun(repository: $path, rules: $rules, dryRun: true) {
    id
  }
}
    `),u=new r(`
    mutation RepositoryPolicySet($path: String!, $policy: CleanupPolicyInput) {
  repositoryCleanupPolicySet(path: $path, policy: $policy) {
    id
  }
}
    `),d=new r(`
    mutation NamespacePolicySet($slug: String!, $policy: CleanupPolicyInput) {
  namespaceCleanupPolicySet(slug: $slug, policy: $policy) {
    id
  }
}
    `),f=new r(`
    mutation PackagesPreview($input: PackagesBulkDeleteInput!) {
  preview: packagesBulkDelete(input: $input) {
    id
  }
}
    `),p=new r(`
    mutation VersionsPreview($input: VersionsBulkDeleteInput!) {
  preview: versionsBulkDelete(input: $input) {
    id
  }
}
    `),m=new r(`
    mutation ManifestsPreview($input: ManifestsBulkDeleteInput!) {
  preview: manifestsBulkDelete(input: $input) {
    id
  }
}
    `),h=new r(`
    mutation TagsPreview($input: TagsBulkDeleteInput!) {
  preview: tagsBulkDelete(input: $input) {
    id
  }
}
    `),g=new r(`
    query Namespaces($figures: Boolean!, $after: String) {
  namespaces(first: 30, after: $after) {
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
}`),_=new r(`
    query NamespaceSettings($slug: String!) {
  namespace(slug: $slug) {
    quotaBytes
    statistics {
      lastReconciledAt
    }
  }
}
    `),v=new r(`
    mutation NamespaceCreate($input: NamespaceCreateInput!) {
  namespaceCreate(input: $input) {
    slug
  }
}
    `),y=new r(`
    mutation NamespaceUpdate($slug: String!, $input: NamespaceUpdateInput!) {
  namespaceUpdate(slug: $slug, input: $input) {
    slug
  }
}
    `),b=new r(`
    mutation NamespaceDelete($slug: String!) {
  namespaceDelete(slug: $slug)
}
    `),x=new r(`
    mutation StorageReconcile($slug: String!) {
  storageReconcile(namespace: $slug) {
    id
  }
}
    `),S=new r(`
    query Operations($slug: String!, $kind: OperationKind, $state: OperationState, $after: String) {
  namespace(slug: $slug) {
    operations(kind: $kind, state: $state, first: 30, after: $after) {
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
}`),C=new r(`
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
}
fragment OperationDetails on Operation {
  ...OperationSummary
  trashedCount
  appliedAs {
    id
  }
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
}`),w=new r(`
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
}
fragment OperationDetails on Operation {
  ...OperationSummary
  trashedCount
  appliedAs {
    id
  }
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
}`),T=new r(`
    query OperationEntries($id: ID!, $outcome: Outcome, $after: String) {
  operation(id: $id) {
    entries(outcome: $outcome, first: 20, after: $after) {
      nodes {
        package
        name
        tags
        outcome
        reason
        blockedBy
        message
      }
      pageInfo {
        hasNextPage
        endCursor
      }
      totalCount
    }
  }
}
    `),E=new r(`
    mutation OperationApply($id: ID!) {
  next: operationApply(id: $id) {
    id
  }
}
    `),D=new r(`
    mutation OperationUndo($id: ID!) {
  next: operationUndo(id: $id) {
    id
  }
}
    `),O=new r(`
    mutation OperationPurge($id: ID!) {
  next: operationPurge(id: $id) {
    id
  }
}
    `),k=new r(`
    mutation OperationCancel($id: ID!) {
  next: operationCancel(id: $id) {
    id
  }
}
    `),A=new r(`
    query Overview($slug: String!) {
  namespace(slug: $slug) {
    quotaBytes
    statistics {
      componentsCount
      deduplicatedSizeBytes
      trashedBytes
      unreferencedBytes
      savedBytes
      formats {
        format
        repositoriesCount
        artifactsCount
        sizeBytes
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
        statistics {
          sizeBytes
        }
      }
    }
  }
}
    fragment StorageParts on StorageDay {
  date
  deduplicatedSizeBytes
  trashedBytes
  unreferencedBytes
}`),j=new r(`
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
    `),M=new r(`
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
    `),N=new r(`
    query LatestVersion($path: String!, $name: String!) {
  repository(path: $path) {
    package(name: $name) {
      latestVersion {
        ...VersionDetails
      }
      tags(orderBy: UPDATED_DESC, first: 6) {
        nodes {
          name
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
  config {
    mediaType
  }
}
fragment VersionDetails on Version {
  name
  sizeBytes
  exclusiveBytes
  license
  homepage
  deprecation
  withdrawnAt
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
    totalSizeBytes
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
}`),P=new r(`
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
          sizeBytes
          publishedBy
          pushedAt
          lastDownloadedAt
          tags(first: 4) {
            nodes {
              name
            }
            pageInfo {
              hasNextPage
            }
          }
          manifest {
            ...ManifestKind
            platforms
            totalSizeBytes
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
  config {
    mediaType
  }
}`),F=new r(`
    query Tags($path: String!, $name: String!, $filter: Filter, $order: TagOrder, $after: String) {
  repository(path: $path) {
    package(name: $name) {
      tags(filter: $filter, orderBy: $order, first: 30, after: $after) {
        nodes {
          name
          immutable
          withdrawnAt
          updatedAt
          version {
            name
            sizeBytes
            manifest {
              platforms
              totalSizeBytes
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
    `),I=new r(`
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
}`),L=new r(`
    query User($name: String!) {
  user(name: $name) {
    ...UserSummary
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
}`),R=new r(`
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
    `),z=new r(`
    query Group($name: String!) {
  group(name: $name) {
    name
    description
    ssoName
  }
}
    `),B=new r(`
    query Members($name: String!, $after: String) {
  group(name: $name) {
    members(first: 30, after: $after) {
      nodes {
        ...UserSummary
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
}`),V=new r(`
    mutation UserCreate($input: UserCreateInput!) {
  userCreate(input: $input) {
    name
  }
}
    `),tt=new r(`
    mutation UserUpdate($name: String!, $input: UserUpdateInput!) {
  userUpdate(name: $name, input: $input) {
    name
  }
}
    `),nt=new r(`
    mutation UserDelete($name: String!) {
  userDelete(name: $name)
}
    `),rt=new r(`
    mutation PasswordChange($current: String!, $new: String!) {
  passwordChange(current: $current, new: $new) {
    name
  }
}
    `),it=new r(`
    mutation GroupCreate($input: GroupCreateInput!) {
  groupCreate(input: $input) {
    name
  }
}
    `),at=new r(`
    mutation GroupUpdate($name: String!, $input: GroupUpdateInput!) {
  groupUpdate(name: $name, input: $input) {
    name
  }
}
    `),ot=new r(`
    mutation GroupDelete($name: String!) {
  groupDelete(name: $name)
}
    `),st=new r(`
    mutation GroupMemberAdd($group: String!, $user: String!) {
  groupMemberAdd(group: $group, user: $user) {
    name
  }
}
    `),ct=new r(`
    mutation GroupMemberRemove($group: String!, $user: String!) {
  groupMemberRemove(group: $group, user: $user) {
    name
  }
}
    `),lt=new r(`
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
    `),ut=new r(`
    query TokensOf($owner: String!) {
  tokens(owner: $owner, first: 1000) {
    nodes {
      id
      name
      createdAt
    }
  }
}
    `),dt=new r(`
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
    `),en=new r(`
    query RepositorySources($path: String!) {
  repository(path: $path) {
    upstream {
      ...UpstreamDetails
    }
    memberNames
    memberProblems
    publishTo
    publishPrereleasesTo
    publishNames
    sharedNames
    sharedWith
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
    fragment UpstreamDetails on Upstream {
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
}`),tn=new r(`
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
    `),nn=new r(`
    query Resolution($path: String!, $name: String!, $version: String) {
  resolution(repository: $path, package: $name, version: $version) {
    member
    kind
    outcome
    reason
  }
}
    `),rn=new r(`
    mutation UpstreamTest($path: String!) {
  upstreamTest(repository: $path) {
    healthy
  }
}
    `),an=new r(`
    mutation UpstreamRefresh($path: String!) {
  upstreamRefresh(repository: $path) {
    path
  }
}
    `),on=new r(`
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
    `),H=new r(`
    mutation RepositoryCreate($input: RepositoryCreateInput!) {
  repositoryCreate(input: $input) {
    path
  }
}
    `),sn=new r(`
    mutation RepositoryUpdate($path: String!, $input: RepositoryUpdateInput!) {
  repositoryUpdate(path: $path, input: $input) {
    path
  }
}
    `),cn=new r(`
    mutation RepositoryDelete($path: String!) {
  repositoryDelete(path: $path, force: true) {
    id
  }
}
    `),ln=new r(`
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
    `),un=new r(`
    mutation NameRelease($path: String!, $name: String!) {
  nameRelease(repository: $path, package: $name) {
    path
  }
}
    `),dn=new r(`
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
    `),er=new r(`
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
    `),tr=new r(`
    mutation SignIn($username: String, $password: String, $token: String) {
  signIn(username: $username, password: $password, token: $token) {
    name
  }
}
    `),nr=new r(`
    mutation SignOut {
  signOut {
    anonymous
  }
}
    `),rr=new r(`
    query SingleSignOn {
  singleSignOn {
    label
    path
  }
}
    `),ir=new r(`
    query Tokens($includeRevoked: Boolean, $after: String) {
  tokens(includeRevoked: $includeRevoked, first: 30, after: $after) {
    nodes {
      id
      name
      owner
      role
      scope
      createdAt
      expiresAt
      lastUsedAt
      revokedAt
      pausesAt
      derivedCount
    }
    pageInfo {
      hasNextPage
      endCursor
    }
    totalCount
  }
}
    `),ar=new r(`
    mutation TokenCreate($input: TokenCreateInput!) {
  tokenCreate(input: $input) {
    secret
  }
}
    `),or=new r(`
    mutation TokenRevoke($id: ID!, $keepDerived: Boolean) {
  tokenRevoke(id: $id, keepDerived: $keepDerived) {
    id
  }
}
    `),sr=new r(`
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
    `),cr=new r(`
    query TrashSize($slug: String!) {
  namespace(slug: $slug) {
    statistics {
      trashedBytes
      unreferencedBytes
    }
  }
}
    `),lr=new r(`
    mutation TombstonesRestore($ids: [ID!]!) {
  tombstonesRestore(ids: $ids) {
    id
  }
}
    `),ur=new r(`
    mutation TombstonesPurge($ids: [ID!]!) {
  tombstonesPurge(ids: $ids) {
    id
  }
}
    `),dr=new r(`
    mutation TrashEmpty($slug: String!, $repository: String) {
  trashEmpty(namespace: $slug, repository: $repository) {
    id
  }
}
    `),ei=new r(`
    mutation GarbageCollect($slug: String!) {
  garbageCollect(namespace: $slug) {
    id
  }
}
    `),ti=new r(`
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
  config {
    mediaType
  }
}
fragment VersionDetails on Version {
  name
  sizeBytes
  exclusiveBytes
  license
  homepage
  deprecation
  withdrawnAt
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
    totalSizeBytes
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
}`),ni=new r(`
    query Files($path: String!, $name: String!, $version: String!, $after: String) {
  repository(path: $path) {
    package(name: $name) {
      version(name: $version) {
        files(first: 30, after: $after) {
          ...FilePage
        }
      }
    }
  }
}
    fragment FilePage on FileConnection {
  nodes {
    name
    digest
    sizeBytes
    mediaType
    url
    damagedAt
  }
  pageInfo {
    hasNextPage
    endCursor
  }
}`),ri=new r(`
    query Layers($path: String!, $name: String!, $version: String!, $after: String) {
  repository(path: $path) {
    package(name: $name) {
      version(name: $version) {
        manifest {
          layers(first: 50, after: $after) {
            ...FilePage
          }
        }
      }
    }
  }
}
    fragment FilePage on FileConnection {
  nodes {
    name
    digest
    sizeBytes
    mediaType
    url
    damagedAt
  }
  pageInfo {
    hasNextPage
    endCursor
  }
}`),ii=new r(`
    query Children($path: String!, $name: String!, $version: String!, $after: String) {
  repository(path: $path) {
    package(name: $name) {
      version(name: $version) {
        manifest {
          related: children(first: 20, after: $after) {
            ...RelatedPage
          }
        }
      }
    }
  }
}
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  config {
    mediaType
  }
}
fragment RelatedManifest on Version {
  name
  pushedAt
  manifest {
    ...ManifestKind
    platform
    totalSizeBytes
  }
}
fragment RelatedPage on VersionConnection {
  nodes {
    ...RelatedManifest
    manifest {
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
  pageInfo {
    hasNextPage
    endCursor
  }
}`),ai=new r(`
    query Referrers($path: String!, $name: String!, $version: String!, $after: String) {
  repository(path: $path) {
    package(name: $name) {
      version(name: $version) {
        manifest {
          related: referrers(first: 20, after: $after) {
            ...RelatedPage
          }
        }
      }
    }
  }
}
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  config {
    mediaType
  }
}
fragment RelatedManifest on Version {
  name
  pushedAt
  manifest {
    ...ManifestKind
    platform
    totalSizeBytes
  }
}
fragment RelatedPage on VersionConnection {
  nodes {
    ...RelatedManifest
    manifest {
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
  pageInfo {
    hasNextPage
    endCursor
  }
}`),oi=new r(`
    mutation TagSet($input: TagSetInput!) {
  tagSet(input: $input) {
    name
  }
}
    `),si=new r(`
    mutation VersionsDeprecate($path: String!, $versions: [VersionReference!]!, $message: String) {
  versionsDeprecate(repository: $path, versions: $versions, message: $message) {
    id
  }
}
    `),ci=new r(`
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
  failing
}`),li=new r(`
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
  failing
}`),ui=new r(`
    query WebhookDeliveries($id: ID!, $state: WebhookDeliveryState, $after: String) {
  webhook(id: $id) {
    deliveries(state: $state, first: 30, after: $after) {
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
    `),di=new r(`
    mutation WebhookCreate($input: WebhookCreateInput!) {
  webhookCreate(input: $input) {
    secret
  }
}
    `),ea=new r(`
    mutation WebhookUpdate($id: ID!, $input: WebhookUpdateInput!) {
  webhookUpdate(id: $id, input: $input) {
    id
  }
}
    `),ta=new r(`
    mutation WebhookRotateSecret($id: ID!) {
  webhookRotateSecret(id: $id) {
    secret
  }
}
    `),na=new r(`
    mutation WebhookDelete($id: ID!) {
  webhookDelete(id: $id)
}
    `),ra=new r(`
    mutation WebhookPing($id: ID!) {
  webhookPing(id: $id) {
    id
  }
}
    `),ia=new r(`
    mutation WebhookRedeliver($id: ID!, $deliveries: [ID!]) {
  webhookRedeliver(id: $id, deliveries: $deliveries)
}
    `),U=new r(`
    query Session {
  formats {
    ...FormatDetails
  }
  viewer {
    name
    anonymous
    kind
    role
    tokenRole
  }
  namespaces(first: 100) {
    nodes {
      ...NamespaceSummary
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
}`),aa=new r(`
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
}`),oa=new r(`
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
}`),sa=new r(`
    query RepositoryNames($namespace: String!) {
  namespace(slug: $namespace) {
    repositories(first: 1000) {
      nodes {
        name
        path
        viewerRole
      }
    }
  }
}
    `),ca=new r(`
    query Storage {
  storage {
    pauses
    strayFilesCount
  }
}
    `);function W(e){(i(e,`UNAUTHENTICATED`)||i(e,`NOT_FOUND`))&&G.invalidateQueries(J(U,{}),{cancelRefetch:!1})}var G=new t({queryCache:new n({onError:(e,{queryKey:t})=>t[0]!==U.toString()&&W(e)}),mutationCache:new e({onError:W,onSuccess:()=>void q()}),defaultOptions:{queries:{networkMode:`always`,retry:(e,t)=>e<1&&!(t instanceof ne)},mutations:{networkMode:`always`}}});function K(){G.removeQueries({type:`inactive`,fetchStatus:`idle`})}function q(){return K(),G.invalidateQueries()}function J(e,t){return ee({queryKey:[e.toString(),t],queryFn:()=>te(e,t)})}function la(e,t){return et(J(e,t)).data}var Y=[`B`,`KiB`,`MiB`,`GiB`,`TiB`,`PiB`];function ua(e){let t=Math.min(Math.floor(Math.log2(Math.max(e,1))/10),Y.length-1),n=e/1024**t;return`${n.toLocaleString(`en`,{maximumFractionDigits:+(n<100)})} ${Y[t]}`}function X(e){return e.toLocaleString(`en`)}function Z(e,t,n=`${t}s`){return`${X(e)} ${e===1?t:n}`}function da(e){return e.charAt(0).toUpperCase()+e.slice(1).toLowerCase().replaceAll(`_`,` `)}function eo(e){return e.replace(/^(sha\d+:[0-9a-f]{12})[0-9a-f]{52,}$/,`$1`)}var to={s:`second`,m:`minute`,h:`hour`,d:`day`};function Q(e){let t=to[e.replace(/^\d+/,``)];return t?Z(Number.parseInt(e,10),t):e}var $=864e5;function no(e,t=Date.now()){return new Date(t+e*$).toISOString()}var ro=new Intl.RelativeTimeFormat(`en`),io=[[`year`,365*$],[`month`,30*$],[`day`,$],[`hour`,36e5],[`minute`,6e4]];function ao(e){let t=Date.parse(e)-Date.now(),n=io.find(([,e])=>Math.abs(t)>=e);return n?ro.format(Math.round(t/n[1]),n[0]):`just now`}function oo(e){return Number.parseInt(e,10)===0?`This namespace keeps no trash, so this cannot be undone.`:`You can restore from the trash for ${Q(e)}.`}function so(e){return e.split(`
`).filter(e=>e.trim())}var co=new Intl.DateTimeFormat(`en`,{dateStyle:`medium`,timeStyle:`medium`,hourCycle:`h23`});function lo(e){return co.format(new Date(e))}export{k as $,I as $t,it as A,ca as At,tn as B,ur as Bt,l as C,nn as Ct,ce as D,tr as Dt,ei as E,dn as Et,at as F,ar as Ft,b as G,ue as Gt,un as H,dr as Ht,R as I,or as It,d as J,rn as Jt,aa as K,ae as Kt,N as L,ir as Lt,z as M,oi as Mt,st as N,F as Nt,se as O,nr as Ot,ct as P,h as Pt,E as Q,tt as Qt,ri as R,ut as Rt,c as S,ln as St,ni as T,U as Tt,oe as U,cr as Ut,B as V,lr as Vt,v as W,le as Wt,y as X,nt as Xt,_ as Y,V as Yt,g as Z,L as Zt,la as _,sa as _t,no as a,na as an,S as at,de as b,en as bt,lo as c,ra as cn,j as ct,da as d,ea as dn,ai as dt,ti as en,C as et,eo as f,ci as fn,lt as ft,q as g,oa as gt,G as h,cn as ht,Z as i,di as in,D as it,ot as j,x as jt,ie as k,rr as kt,ao as l,ia as ln,f as lt,J as m,H as mt,ua as n,P as nn,w as nt,Q as o,ui as on,A as ot,K as p,on as pt,o as q,an as qt,X as r,p as rn,O as rt,so as s,li as sn,M as st,Y as t,si as tn,T as tt,oo as u,ta as un,rt as ut,dt as v,a as vt,s as w,er as wt,ii as x,sn as xt,re as y,u as yt,m as z,sr as zt};