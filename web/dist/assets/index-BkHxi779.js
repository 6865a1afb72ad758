const __vite__mapDeps=(i,m=__vite__mapDeps,d=(m.f||(m.f=["assets/ServerAccessPage-CRd7c4ak.js","assets/Access-ZE-FTK_0.js","assets/rolldown-runtime-BLXQ4ufn.js","assets/Grants-18x-jMxB.js","assets/libraries-B4BRH3bb.js","assets/NativeSelect-Ict_iMB0.js","assets/plus-ClV97oM2.js","assets/client-CHqVkWTV.js","assets/Named-alLmdCjp.js","assets/PagedTable-CkZV8dOS.js","assets/Table-D5L1BzsM.js","assets/params-SAQ9Xg68.js","assets/Section-D5vC7Otl.js","assets/When-BxbwLQKX.js","assets/Facts-DRiSf3ml.js","assets/Snippet-DA4ijUeC.js","assets/Textarea-CGAP5CJ5.js","assets/NamespaceAccessPage-DinjI21n.js","assets/RepositoryAccessPage-CDVAk8ts.js","assets/AuditPage-eJit-zba.js","assets/filters-PXvNzlJO.js","assets/scope-BjNBp4-8.js","assets/NamespaceCleanupPage-DIICYucl.js","assets/Preview-D_fMf41D.js","assets/progress-MATMCLNx.js","assets/show-Bht_FJRo.js","assets/Preview-DYusAK06.css","assets/RepositoryCleanupPage-BP5qYNWe.js","assets/ActionButton-C2hMYgfj.js","assets/ExplorerPage-CKV-QZvR.js","assets/ExplorerPage-CIhXIyu5.css","assets/NamespacesPage-D_AK6Bez.js","assets/fields-DOZ7EqqI.js","assets/SettingsPage-BAQ7Tm9-.js","assets/OperationsPage-BCE9Bs2A.js","assets/wording-DkfjL07k.js","assets/OverviewPage-Cv7LUv94.js","assets/package-open-BUjdqn_p.js","assets/OverviewPage-DGtwt07V.css","assets/PackagesPage-B2pDqZ3s.js","assets/filter-v7lOSnnK.js","assets/selection-BKO7kCH-.js","assets/preview-O77UtaDj.js","assets/sources-Dp5kVliu.js","assets/PackageLayout-BZXlWXWO.js","assets/layers-PNudQDDu.js","assets/tag-CocqWhCE.js","assets/scope-BwTH2xaO.js","assets/PackagePage-DczHeCb6.js","assets/VersionDetails-CLz4HHvX.js","assets/manifests-D3fYrOEU.js","assets/ReferrerLinks-C8I-pmWT.js","assets/VersionsPage-BV3Qs4s4.js","assets/TagsPage-CIISIgY7.js","assets/VersionPage-DGxFGdix.js","assets/UsersPage-BIZnhE6C.js","assets/parts-CrKqAlo0.js","assets/UserPage-BO_1e1oh.js","assets/NewSecret-Bs-Zeyf3.js","assets/TokenDialog-CeH3h4AX.js","assets/GroupsPage-BpEn1H_z.js","assets/GroupPage-B7IygVbl.js","assets/AccountPage-CLxTpHTd.js","assets/UpstreamPage-DSXHWhu8.js","assets/ResolvePage-x9fCDs29.js","assets/RepositoriesPage-DbSIqx-P.js","assets/fields-Q-0iznuJ.js","assets/SetUpPage-D2PfJZZy.js","assets/SettingsPage-BSSUeyxJ.js","assets/SearchPage-3hTn3I7y.js","assets/TokensPage-DCJJbEey.js","assets/TrashPage-YbplThE5.js","assets/undo-2-Z-fCAfLz.js","assets/WebhooksPage-CmPLIPvb.js","assets/WebhookDialog-nyoWp0Dl.js","assets/WebhookDialog-D55KIWCy.css","assets/WebhookPage-Bjvb3ggs.js","assets/OperationDialog-CQH874Y2.js"])))=>i.map(i=>d[i]);
import{r as e}from"./rolldown-runtime-BLXQ4ufn.js";import{$,$t as o,A as t,At as i,B as a,C as n,D,E as c,Et as l,F as r,G,H,Ht as p,I,J,K as ee,L as te,Lt as ne,M as re,N as ie,O as ae,Ot as oe,P as se,Q as ce,S as le,T as ue,Tt as de,U as rn,V,Vt as ai,W as sr,X as rt,Y,Z as er,_ as en,_t as v,a as lr,an,at,b as lt,bt as ut,c as nn,ct,d as tn,dt,et,f as ri,ft as on,g as sn,gt as cn,h as ln,ht as un,i as dn,it,j as tr,k as nr,l as rr,lt as y,m as ir,mt as ar,n as or,nt,o as cr,ot,p as ur,pt as b,q as dr,qt as ei,r as ti,rt as x,s as ni,st,t as ii,tt,u as oi,ut as S,v as si,vt as C,w as ci,x as li,xt as w,y as ui,z,zt as di}from"./libraries-B4BRH3bb.js";import{i as E,o as ea,r as ta,t as na}from"./client-CHqVkWTV.js";var s=e(an(),1),ra=ce(),O=class extends String{__apiType;value;__meta__;constructor(e,t){super(e),this.value=e,this.__meta__=t}toString(){return this.value}};new O(`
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
    `,{fragmentName:`Policy`}),new O(`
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
    `,{fragmentName:`OperationSummary`}),new O(`
    fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}
    `,{fragmentName:`NamespaceSummary`}),new O(`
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
}`,{fragmentName:`OperationDetails`}),new O(`
    fragment StorageParts on StorageDay {
  date
  deduplicatedSizeBytes
  trashedBytes
  unreferencedBytes
}
    `,{fragmentName:`StorageParts`}),new O(`
    fragment UserSummary on User {
  name
  displayName
  kind
  disabled
  lastSignInAt
}
    `,{fragmentName:`UserSummary`}),new O(`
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
  hits
  misses
  hitRate
  health {
    healthy
    problem
    checkedAt
    latencyMs
  }
}
    `,{fragmentName:`UpstreamDetails`}),new O(`
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  config {
    mediaType
  }
}
    `,{fragmentName:`ManifestKind`}),new O(`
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
  files(first: 20) {
    nodes {
      name
    }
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
}`,{fragmentName:`VersionDetails`}),new O(`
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
    `,{fragmentName:`FilePage`}),new O(`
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
}`,{fragmentName:`RelatedManifest`}),new O(`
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
}`,{fragmentName:`RelatedPage`}),new O(`
    fragment WebhookSettings on Webhook {
  id
  scope
  url
  description
  actions
  enabled
  failing
}
    `,{fragmentName:`WebhookSettings`}),new O(`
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
}`,{fragmentName:`RepositoryDetails`});var ia=new O(`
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
    `),aa=new O(`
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
    `),oa=new O(`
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
    `),sa=new O(`
    mutation GrantSet($input: GrantSetInput!) {
  grantSet(input: $input) {
    id
  }
}
    `),ca=new O(`
    mutation GrantRemove($id: ID!) {
  grantRemove(id: $id) {
    id
  }
}
    `),la=new O(`
    mutation TrustRuleCreate($input: TrustRuleCreateInput!) {
  trustRuleCreate(input: $input) {
    id
  }
}
    `),ua=new O(`
    mutation TrustRuleDelete($id: ID!) {
  trustRuleDelete(id: $id) {
    id
  }
}
    `),da=new O(`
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
    `),eo=new O(`
    query AuditActions {
  auditActions
}
    `),to=new O(`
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
}`),no=new O(`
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
}`),ro=new O(`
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
}`),io=new O(`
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
    `),ao=new O(`
    mutation CleanupPreview($path: String!, $rules: [CleanupRuleInput!]) {
  preview: cleanupRun(repository: $path, rules: $rules, dryRun: true) {
    id
  }
}
    `),oo=new O(`
    mutation RepositoryPolicySet($path: String!, $policy: CleanupPolicyInput) {
  repositoryCleanupPolicySet(path: $path, policy: $policy) {
    id
  }
}
    `),so=new O(`
    mutation NamespacePolicySet($slug: String!, $policy: CleanupPolicyInput) {
  namespaceCleanupPolicySet(slug: $slug, policy: $policy) {
    id
  }
}
    `),co=new O(`
    mutation PackagesPreview($input: PackagesBulkDeleteInput!) {
  preview: packagesBulkDelete(input: $input) {
    id
  }
}
    `),lo=new O(`
    mutation VersionsPreview($input: VersionsBulkDeleteInput!) {
  preview: versionsBulkDelete(input: $input) {
    id
  }
}
    `),uo=new O(`
    mutation ManifestsPreview($input: ManifestsBulkDeleteInput!) {
  preview: manifestsBulkDelete(input: $input) {
    id
  }
}
    `),es=new O(`
    mutation TagsPreview($input: TagsBulkDeleteInput!) {
  preview: tagsBulkDelete(input: $input) {
    id
  }
}
    `),ts=new O(`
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
}`),ns=new O(`
    query NamespaceSettings($slug: String!) {
  namespace(slug: $slug) {
    quotaBytes
    statistics {
      lastReconciledAt
    }
  }
}
    `),rs=new O(`
    mutation NamespaceCreate($input: NamespaceCreateInput!) {
  namespaceCreate(input: $input) {
    slug
  }
}
    `),is=new O(`
    mutation NamespaceUpdate($slug: String!, $input: NamespaceUpdateInput!) {
  namespaceUpdate(slug: $slug, input: $input) {
    slug
  }
}
    `),as=new O(`
    mutation NamespaceDelete($slug: String!) {
  namespaceDelete(slug: $slug)
}
    `),os=new O(`
    mutation StorageReconcile($slug: String!) {
  storageReconcile(namespace: $slug) {
    id
  }
}
    `),ss=new O(`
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
}`),cs=new O(`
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
}`),ls=new O(`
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
}`),us=new O(`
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
    `),ds=new O(`
    mutation OperationApply($id: ID!) {
  next: operationApply(id: $id) {
    id
  }
}
    `),ec=new O(`
    mutation OperationUndo($id: ID!) {
  next: operationUndo(id: $id) {
    id
  }
}
    `),tc=new O(`
    mutation OperationPurge($id: ID!) {
  next: operationPurge(id: $id) {
    id
  }
}
    `),nc=new O(`
    mutation OperationCancel($id: ID!) {
  next: operationCancel(id: $id) {
    id
  }
}
    `),rc=new O(`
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
}`),ic=new O(`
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
    `),ac=new O(`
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
    `),oc=new O(`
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
  files(first: 20) {
    nodes {
      name
    }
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
}`),sc=new O(`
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
}`),cc=new O(`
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
    `),lc=new O(`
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
}`),uc=new O(`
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
}`),dc=new O(`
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
    `),el=new O(`
    query Group($name: String!) {
  group(name: $name) {
    name
    description
    ssoName
  }
}
    `),tl=new O(`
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
}`),nl=new O(`
    mutation UserCreate($input: UserCreateInput!) {
  userCreate(input: $input) {
    name
  }
}
    `),rl=new O(`
    mutation UserUpdate($name: String!, $input: UserUpdateInput!) {
  userUpdate(name: $name, input: $input) {
    name
  }
}
    `),il=new O(`
    mutation UserDelete($name: String!) {
  userDelete(name: $name)
}
    `),al=new O(`
    mutation PasswordChange($current: String!, $new: String!) {
  passwordChange(current: $current, new: $new) {
    name
  }
}
    `),ol=new O(`
    mutation GroupCreate($input: GroupCreateInput!) {
  groupCreate(input: $input) {
    name
  }
}
    `),sl=new O(`
    mutation GroupUpdate($name: String!, $input: GroupUpdateInput!) {
  groupUpdate(name: $name, input: $input) {
    name
  }
}
    `),cl=new O(`
    mutation GroupDelete($name: String!) {
  groupDelete(name: $name)
}
    `),ll=new O(`
    mutation GroupMemberAdd($group: String!, $user: String!) {
  groupMemberAdd(group: $group, user: $user) {
    name
  }
}
    `),ul=new O(`
    mutation GroupMemberRemove($group: String!, $user: String!) {
  groupMemberRemove(group: $group, user: $user) {
    name
  }
}
    `),dl=new O(`
    query RepositorySources($path: String!) {
  repository(path: $path) {
    upstream {
      ...UpstreamDetails
    }
    memberNames
    publishTo
    sharedNames
    members {
      name
      path
      kind
      description
      statistics {
        artifactsCount
        sizeBytes
      }
      upstream {
        url
        health {
          healthy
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
  hits
  misses
  hitRate
  health {
    healthy
    problem
    checkedAt
    latencyMs
  }
}`),eu=new O(`
    query MemberChoices($namespace: String!, $format: Format!) {
  namespace(slug: $namespace) {
    repositories(format: $format, first: 1000) {
      nodes {
        name
        kind
      }
    }
  }
}
    `),tu=new O(`
    query Resolution($path: String!, $name: String!, $version: String) {
  resolution(repository: $path, package: $name, version: $version) {
    member
    kind
    outcome
    reason
  }
}
    `),nu=new O(`
    mutation UpstreamTest($path: String!) {
  upstreamTest(repository: $path) {
    healthy
  }
}
    `),ru=new O(`
    mutation UpstreamRefresh($path: String!) {
  upstreamRefresh(repository: $path) {
    path
  }
}
    `),iu=new O(`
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
    `),au=new O(`
    mutation RepositoryCreate($input: RepositoryCreateInput!) {
  repositoryCreate(input: $input) {
    path
  }
}
    `),ou=new O(`
    mutation RepositoryUpdate($path: String!, $input: RepositoryUpdateInput!) {
  repositoryUpdate(path: $path, input: $input) {
    path
  }
}
    `),su=new O(`
    mutation RepositoryDelete($path: String!) {
  repositoryDelete(path: $path, force: true) {
    id
  }
}
    `),cu=new O(`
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
    `),lu=new O(`
    mutation NameRelease($path: String!, $name: String!) {
  nameRelease(repository: $path, package: $name) {
    path
  }
}
    `),uu=new O(`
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
    `),du=new O(`
    mutation SignIn($username: String, $password: String, $token: String) {
  signIn(username: $username, password: $password, token: $token) {
    name
  }
}
    `),ed=new O(`
    mutation SignOut {
  signOut {
    anonymous
  }
}
    `),td=new O(`
    query SingleSignOn {
  singleSignOn {
    label
    path
  }
}
    `),nd=new O(`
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
    `),rd=new O(`
    mutation TokenCreate($input: TokenCreateInput!) {
  tokenCreate(input: $input) {
    secret
  }
}
    `),id=new O(`
    mutation TokenRevoke($id: ID!, $keepDerived: Boolean) {
  tokenRevoke(id: $id, keepDerived: $keepDerived) {
    id
  }
}
    `),ad=new O(`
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
    `),od=new O(`
    query TrashSize($slug: String!) {
  namespace(slug: $slug) {
    statistics {
      trashedBytes
      unreferencedBytes
    }
  }
}
    `),sd=new O(`
    mutation TombstonesRestore($ids: [ID!]!) {
  tombstonesRestore(ids: $ids) {
    id
  }
}
    `),cd=new O(`
    mutation TombstonesPurge($ids: [ID!]!) {
  tombstonesPurge(ids: $ids) {
    id
  }
}
    `),ld=new O(`
    mutation TrashEmpty($slug: String!, $repository: String) {
  trashEmpty(namespace: $slug, repository: $repository) {
    id
  }
}
    `),ud=new O(`
    mutation GarbageCollect($slug: String!) {
  garbageCollect(namespace: $slug) {
    id
  }
}
    `),dd=new O(`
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
  files(first: 20) {
    nodes {
      name
    }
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
}`),ef=new O(`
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
}`),tf=new O(`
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
}`),nf=new O(`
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
}`),rf=new O(`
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
}`),af=new O(`
    mutation TagSet($input: TagSetInput!) {
  tagSet(input: $input) {
    name
  }
}
    `),of=new O(`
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
}`),sf=new O(`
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
}`),cf=new O(`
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
    `),lf=new O(`
    mutation WebhookCreate($input: WebhookCreateInput!) {
  webhookCreate(input: $input) {
    secret
  }
}
    `),uf=new O(`
    mutation WebhookUpdate($id: ID!, $input: WebhookUpdateInput!) {
  webhookUpdate(id: $id, input: $input) {
    id
  }
}
    `),df=new O(`
    mutation WebhookRotateSecret($id: ID!) {
  webhookRotateSecret(id: $id) {
    secret
  }
}
    `),ep=new O(`
    mutation WebhookDelete($id: ID!) {
  webhookDelete(id: $id)
}
    `),tp=new O(`
    mutation WebhookPing($id: ID!) {
  webhookPing(id: $id) {
    id
  }
}
    `),np=new O(`
    mutation WebhookRedeliver($id: ID!, $deliveries: [ID!]) {
  webhookRedeliver(id: $id, deliveries: $deliveries)
}
    `),k=new O(`
    query Session {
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
}`),rp=new O(`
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
}`),ip=new O(`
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
}`),ap=new O(`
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
    `),op=new O(`
    query Storage {
  storage {
    pauses
    strayFilesCount
  }
}
    `);function sp(e){(E(e,`UNAUTHENTICATED`)||E(e,`NOT_FOUND`))&&A.invalidateQueries(j(k,{}),{cancelRefetch:!1})}var A=new it({queryCache:new at({onError:(e,{queryKey:t})=>t[0]!==k.toString()&&sp(e)}),mutationCache:new ot({onError:sp,onSuccess:()=>void lp()}),defaultOptions:{queries:{networkMode:`always`,retry:(e,t)=>e<1&&!(t instanceof na)},mutations:{networkMode:`always`}}});function cp(){A.removeQueries({type:`inactive`,fetchStatus:`idle`})}function lp(){return cp(),A.invalidateQueries()}function j(e,t){return tt({queryKey:[e.toString(),t],queryFn:()=>ea(e,t)})}function M(e,t){return nt(j(e,t)).data}var up=`/assets/logo-Cbv_omfD.svg`,N=ai();function P({title:e,onClose:t,size:n=480,children:r}){let[i]=s.useState(document.activeElement);return s.useEffect(()=>()=>{i instanceof HTMLElement&&i.focus({preventScroll:!0})},[i]),N.jsx(on,{opened:!0,title:e,onClose:t,size:n,returnFocus:!1,children:r})}function dp({label:e,children:t,...n}){let[r,i]=s.useState(!1);return N.jsxs(N.Fragment,{children:[N.jsx(v,{...n,onClick:()=>i(!0),children:e}),r&&t(()=>i(!1))]})}function F(e){return(e instanceof Error?e.message:String(e)).replace(/^(the|a|an|this|that|no|only|there|you|wrong) /,e=>e.charAt(0).toUpperCase()+e.slice(1))}function m({error:e}){return e?N.jsx(w,{color:`red`,p:`sm`,icon:N.jsx(ae,{size:16}),children:F(e)}):null}function L({submit:e,onSubmit:t,children:n,onCancel:r,danger:i,disabled:a,done:o,wide:D}){let c=s.useRef(null),G=$({mutationFn:e=>t(t=>String(e.get(t)??``)),onError(e){let t=e instanceof na&&c.current?.elements.namedItem(e.field?.split(`.`).at(-1)??``);t instanceof HTMLElement&&t.focus()}});return N.jsx(`form`,{ref:c,onChange:()=>G.isSuccess&&G.reset(),onSubmit:e=>{e.preventDefault(),G.isPending||G.mutate(new FormData(e.currentTarget))},children:N.jsxs(S,{children:[n,N.jsx(m,{error:G.error}),N.jsxs(l,{gap:`xs`,mt:4,justify:r?`end`:`start`,children:[r&&N.jsx(v,{variant:`default`,onClick:r,children:`Cancel`}),N.jsx(v,{type:`submit`,color:i?`red`:void 0,fullWidth:D,disabled:a,loading:G.isPending,children:e}),o&&N.jsx(`span`,{className:`dim`,role:`status`,children:G.isSuccess&&o})]})]})})}function em({title:e,onClose:t,onSubmit:n,...r}){return N.jsx(P,{title:e,onClose:t,children:N.jsx(L,{...r,onCancel:t,onSubmit:e=>n(e).then(t)})})}function tm({typed:e,children:t,...n}){let[r,i]=s.useState(``);return N.jsxs(em,{...n,danger:!0,disabled:e!==void 0&&r.trim()!==e,children:[t,e&&N.jsx(y,{label:`Type ${e} to confirm`,autoComplete:`off`,"data-autofocus":!0,onChange:e=>i(e.currentTarget.value)})]})}function R(...e){let t=[...e,`Purser`].filter(Boolean).join(` · `);s.useEffect(()=>{document.title=t},[t])}function nm({title:e,crumbs:t,badges:n,description:r,actions:i}){return R(e,t?.at(-1)?.label),N.jsxs(`header`,{className:`page-header`,children:[N.jsxs(`div`,{children:[t&&N.jsx(`nav`,{className:`crumbs`,"aria-label":`Breadcrumb`,children:t.map(({label:e,to:t})=>N.jsxs(s.Fragment,{children:[N.jsx(z,{to:t,children:e}),N.jsx(`span`,{"aria-hidden":!0,children:`/`})]},t))}),N.jsxs(`div`,{className:`row`,children:[N.jsx(`h1`,{children:e}),n]}),r&&N.jsx(`p`,{className:`dim break`,children:r})]}),i&&N.jsx(`div`,{className:`row`,children:i})]})}var rm=new Map([[`unavailable`,`The provider cannot be reached. Try again shortly.`],[`expired`,`The sign-in took too long, or began in another tab or at another address. Try again.`],[`denied`,`The provider refused the sign-in.`],[`taken`,`Another user here already has your name. Ask an administrator.`],[`disabled`,`Your user is disabled. Ask an administrator.`],[`groups`,`You are in too many groups for the provider to name them. Ask an administrator.`],[`failed`,`The sign-in failed. The server's log has the cause.`]]);function im(){let[e]=er(),t=M(td,{}).singleSignOn;if(!t)return null;let n=`${t.path}?${new URLSearchParams({next:e.get(`next`)??`/`})}`;return N.jsxs(S,{mb:`md`,children:[N.jsx(m,{error:rm.get(e.get(`sso`)??``)}),N.jsxs(v,{component:`a`,href:n,variant:`default`,fullWidth:!0,children:[`Continue with `,t.label]}),N.jsx(cn,{label:`or`})]})}function T({icon:e,title:t,children:n,action:r,page:i}){return N.jsxs(`div`,{className:i?`empty`:`empty card`,children:[N.jsx(e,{size:20}),i?N.jsx(`h1`,{children:t}):N.jsx(`strong`,{children:t}),N.jsx(`p`,{className:`dim`,children:n}),r]})}function am(){return N.jsx(T,{icon:ri,title:`Nothing matches`,children:`Change or clear the filters to see more.`})}function om(e){return encodeURIComponent(e).replaceAll(`%40`,`@`).replaceAll(`%3A`,`:`)}function B(e,...t){return[e,...t.map(om)].join(`/`)}var g={signIn:e=>e?`/sign-in?${new URLSearchParams({next:e})}`:`/sign-in`,user:e=>B(`/users`,e),group:e=>B(`/groups`,e),namespace:(e,...t)=>B(`/namespaces`,e,...t),repository(e,...t){let[n=``,r=``]=e.split(`/`);return g.namespace(n,`repositories`,r,...t)},package:(e,t,...n)=>g.repository(e,`packages`,t,...n),version:(e,t,n)=>g.package(e,t,`versions`,n)};function sm(){let e=rt(),{pathname:t,search:n}=ee(),r=x(j(k,{}));s.useEffect(cp);let i=E(e,`NOT_FOUND`),a=E(e,`FORBIDDEN`)||E(e,`UNAUTHENTICATED`);return(i||a)&&r.data?.viewer.anonymous?N.jsx(V,{replace:!0,to:g.signIn(t+n)}):i?N.jsx(cm,{message:F(e)}):N.jsx(T,{page:!0,icon:ae,title:a?`Your role does not allow this`:`This page could not be shown`,action:N.jsx(v,{variant:`default`,onClick:()=>location.reload(),children:`Try again`}),children:F(e)})}function cm({message:e=`There is no page at this address.`}){let{namespace:t,repository:n}=Y();R(`Not found`);let r=N.jsxs(`div`,{className:`row`,children:[N.jsx(v,{variant:`default`,component:z,to:`/`,children:`Go to the start page`}),t&&n&&N.jsx(v,{variant:`default`,component:z,to:g.namespace(t,`trash`),children:`Look in the trash`})]});return N.jsx(T,{page:!0,icon:ri,title:`Not found`,action:r,children:e})}function f(){return M(k,{})}function lm(){let{namespace:e=``}=Y();return ta(M(rp,{slug:e}).namespace,`The namespace ${e}`)}function um(){let{namespace:e,repository:t}=Y(),n=`${e}/${t}`;return ta(M(ip,{path:n}).repository,`The repository ${n}`)}var dm=`purser-namespace`;function eh(){let e=f().namespaces.nodes,t=Y().namespace??localStorage.getItem(dm)??``,n=e.find(e=>e.slug===t),r=x({...j(rp,{slug:t}),enabled:!n&&t!==``}),i=n??r.data?.namespace??void 0;return s.useEffect(()=>{i&&localStorage.setItem(dm,i.slug)},[i]),i??e[0]}function U(e){return async()=>({Component:(await e()).default})}function th(e,t,n,r){return e.flatMap(({link:e,path:i})=>e&&(e.shown?.(t,n)??!0)?[{...e,label:typeof e.label==`string`?e.label:e.label(t),to:i?`${r}/${i}`:r,end:!i}]:[])}function nh(e,t){let n=[{...e,link:{...t,shown:e=>e.viewerRole===`ADMIN`}}];return{server:[{...e,link:{...t,shown:e=>e.role===`ADMIN`}}],namespace:n,repository:n}}var rh=(function(){let e=typeof document<`u`&&document.createElement(`link`).relList;return e&&e.supports&&e.supports(`modulepreload`)?`modulepreload`:`preload`})(),ih={},ah={},oh=function(e,t,n){if(t in e)return e[t];let r=n();if(!r){e[t]=void 0;return}let i=r.then(()=>{e[t]=void 0},n=>{throw delete e[t],n});return e[t]=i,i},W=function(e,t,n){let r=Promise.resolve();if(t&&t.length>0){let e,i=document.querySelector(`meta[property=csp-nonce]`),a=i?.nonce||i?.getAttribute(`nonce`);r=function(e){return Promise.all(e.map(e=>Promise.resolve(e).then(e=>({status:`fulfilled`,value:e}),e=>({status:`rejected`,reason:e}))))}(t.map(t=>{var r;t=function(e){return`/`+e}(t,n);let i=(r=t,import.meta.resolve?new URL(import.meta.resolve(r)):new URL(r,import.meta.url)),o=i.pathname.endsWith(`.css`);return oh(ih,i.href,()=>{if(e===void 0){e={all:new Set,styles:new Set};let t=document.getElementsByTagName(`link`);for(let n=t.length-1;n>=0;n--){let r=t[n];e.all.add(r.href),r.rel===`stylesheet`&&e.styles.add(r.href)}}let t=o?e.styles:e.all,n=o?ah[i.href]:void 0;if(!n&&t.has(i.href))return;let r=document.createElement(`link`);if(r.rel=o?`stylesheet`:rh,o||(r.as=`script`),r.crossOrigin=``,r.href=i.href,a&&r.setAttribute(`nonce`,a),n&&delete ah[i.href],n?.isConnected?n.replaceWith(r):document.head.appendChild(r),o)return new Promise((e,t)=>{let n=a=>{r.removeEventListener(`load`,n),r.removeEventListener(`error`,n),a.type===`error`?(ah[i.href]=r,t(Error(`Unable to preload CSS for ${i}`))):e(a)};r.addEventListener(`load`,n),r.addEventListener(`error`,n)})})}).filter(e=>e!==void 0))}function i(e){let t=new Event(`vite:preloadError`,{cancelable:!0});if(t.payload=e,window.dispatchEvent(t),!t.defaultPrevented)throw e}return r.then(t=>{for(let e of t||[])e.status===`rejected`&&i(e.reason);return e().catch(i)})},sh={label:`Access`,icon:rr},ch=({viewerRole:e})=>e===`ADMIN`,lh={server:[{path:`access`,lazy:U(()=>W(()=>import(`./ServerAccessPage-CRd7c4ak.js`),__vite__mapDeps([0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16]))),link:{...sh,label:`All access`,shown:e=>e.role===`ADMIN`}}],namespace:[{path:`access`,lazy:U(()=>W(()=>import(`./NamespaceAccessPage-DinjI21n.js`),__vite__mapDeps([17,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16]))),link:{...sh,shown:ch}}],repository:[{path:`access`,lazy:U(()=>W(()=>import(`./RepositoryAccessPage-CDVAk8ts.js`),__vite__mapDeps([18,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16]))),link:{...sh,shown:ch}}]},uh=nh({path:`audit`,lazy:U(()=>W(()=>import(`./AuditPage-eJit-zba.js`),__vite__mapDeps([19,4,2,20,5,11,9,10,21,12])))},{label:`Audit log`,icon:ur}),dh=[`B`,`KiB`,`MiB`,`GiB`,`TiB`,`PiB`];function eg(e){let t=Math.min(Math.floor(Math.log2(Math.max(e,1))/10),dh.length-1),n=e/1024**t;return`${n.toLocaleString(`en`,{maximumFractionDigits:+(n<100)})} ${dh[t]}`}function tg(e){return e.toLocaleString(`en`)}function d(e,t,n=`${t}s`){return`${tg(e)} ${e===1?t:n}`}function K(e){return e.charAt(0).toUpperCase()+e.slice(1).toLowerCase().replaceAll(`_`,` `)}function ng(e){return e.replace(/^(sha\d+:[0-9a-f]{12})[0-9a-f]{52,}$/,`$1`)}var rg={s:`second`,m:`minute`,h:`hour`,d:`day`};function ig(e){let t=rg[e.replace(/^\d+/,``)];return t?d(Number.parseInt(e,10),t):e}var q=864e5;function ag(e,t=Date.now()){return new Date(t+e*q).toISOString()}var og=new Intl.RelativeTimeFormat(`en`),sg=[[`year`,365*q],[`month`,30*q],[`day`,q],[`hour`,36e5],[`minute`,6e4]];function cg(e){let t=Date.parse(e)-Date.now(),n=sg.find(([,e])=>Math.abs(t)>=e);return n?og.format(Math.round(t/n[1]),n[0]):`just now`}function lg(e){return Number.parseInt(e,10)===0?`This namespace keeps no trash, so this cannot be undone.`:`You can restore from the trash for ${ig(e)}.`}function ug(e){return e.split(`
`).filter(e=>e.trim())}var dg=[`READER`,`PUBLISHER`,`MAINTAINER`,`ADMIN`],e_={READER:`download`,PUBLISHER:`download and publish`,MAINTAINER:`also delete and restore`,ADMIN:`everything`};function t_(e){return{value:e,label:`${K(e)}: ${e_[e]}`}}function n_({role:e,scope:t}){return`${K(e)} on ${t??`the whole server`}`}function h(e,t){return e!=null&&dg.indexOf(e)>=dg.indexOf(t)}function r_(e,t,n){return e.state===`ACTIVE`&&h(t,n)}var i_={label:`Clean-up`,icon:se},a_={namespace:[{path:`cleanup`,lazy:U(()=>W(()=>import(`./NamespaceCleanupPage-DIICYucl.js`),__vite__mapDeps([22,2,5,4,7,23,10,11,24,6,8,12,14,25,26]))),link:{...i_,shown:({viewerRole:e})=>h(e,`ADMIN`)}}],repository:[{path:`cleanup`,lazy:U(()=>W(()=>import(`./RepositoryCleanupPage-BP5qYNWe.js`),__vite__mapDeps([27,4,2,7,24,10,11,25,28,8,9,12,13,23,5,6,14,26]))),link:{...i_,shown:({kind:e,viewerRole:t})=>e!==`VIRTUAL`&&h(t,`MAINTAINER`)}}]},o_={server:[{path:`explorer`,lazy:U(()=>W(()=>import(`./ExplorerPage-CKV-QZvR.js`),__vite__mapDeps([29,2,4,16,7,15,20,5,11,30]))),link:{label:`API explorer`,icon:r}}]},s_={server:[{path:`namespaces`,lazy:U(()=>W(()=>import(`./NamespacesPage-D_AK6Bez.js`),__vite__mapDeps([31,4,2,6,7,8,9,10,11,32,5]))),link:{label:`Namespaces`,icon:ie}}],namespace:[{path:`settings`,lazy:U(()=>W(()=>import(`./SettingsPage-BAQ7Tm9-.js`),__vite__mapDeps([33,5,4,2,7,25,28,12,32]))),link:{label:`Settings`,icon:oi,shown:({viewerRole:e})=>h(e,`ADMIN`)}}]},c_={namespace:[{path:`operations`,lazy:U(()=>W(()=>import(`./OperationsPage-BCE9Bs2A.js`),__vite__mapDeps([34,4,2,20,5,11,8,9,10,13,24,7,25,35]))),link:{label:`Operations`,icon:te,shown:(e,t)=>!t.anonymous}}]},l_={namespace:[{index:!0,lazy:U(()=>W(()=>import(`./OverviewPage-Cv7LUv94.js`),__vite__mapDeps([36,2,4,37,7,14,8,12,10,11,38]))),link:{label:`Overview`,icon:re,shown:e=>e.viewerRole!=null}}]},u_={repository:[{index:!0,lazy:U(()=>W(()=>import(`./PackagesPage-B2pDqZ3s.js`),__vite__mapDeps([39,4,2,37,40,11,20,5,25,28,41,42,7,8,12,10,43,9,13]))),link:{label:({kind:e})=>e===`VIRTUAL`?`Members`:`Packages`,icon:ir}},{path:`packages/:package`,lazy:U(()=>W(()=>import(`./PackageLayout-BZXlWXWO.js`),__vite__mapDeps([44,4,2,45,46,47,7]))),children:[{index:!0,lazy:U(()=>W(()=>import(`./PackagePage-DczHeCb6.js`),__vite__mapDeps([48,4,2,37,49,14,12,15,10,11,13,50,8,9,51,47,7])))},{path:`versions`,lazy:U(()=>W(()=>import(`./VersionsPage-BV3Qs4s4.js`),__vite__mapDeps([52,2,4,10,11,45,40,20,5,25,28,41,42,7,50,51,8,9,13,47])))},{path:`tags`,lazy:U(()=>W(()=>import(`./TagsPage-CIISIgY7.js`),__vite__mapDeps([53,4,2,46,40,11,20,5,25,28,41,42,7,50,8,9,10,13,47])))}]},{path:`packages/:package/versions/:version`,lazy:U(()=>W(()=>import(`./VersionPage-DGxFGdix.js`),__vite__mapDeps([54,4,2,46,7,42,25,47,28,49,14,12,15,10,11,13,50,8,9,51])))}]},d_=({role:e})=>e===`ADMIN`,e1={server:[{path:`users`,lazy:U(()=>W(()=>import(`./UsersPage-BIZnhE6C.js`),__vite__mapDeps([55,2,5,4,6,7,20,11,9,10,13,56,8]))),link:{label:`Users`,icon:ti,shown:d_}},{path:`users/:user`,lazy:U(()=>W(()=>import(`./UserPage-BO_1e1oh.js`),__vite__mapDeps([57,2,4,7,3,5,6,8,9,10,11,12,13,58,15,59,28,14,56])))},{path:`groups`,lazy:U(()=>W(()=>import(`./GroupsPage-BpEn1H_z.js`),__vite__mapDeps([60,6,4,2,7,20,5,11,8,9,10,56]))),link:{label:`Groups`,icon:or,shown:d_}},{path:`groups/:group`,lazy:U(()=>W(()=>import(`./GroupPage-B7IygVbl.js`),__vite__mapDeps([61,6,4,2,7,3,5,8,9,10,11,12,13,28,56])))},{path:`account`,lazy:U(()=>W(()=>import(`./AccountPage-CLxTpHTd.js`),__vite__mapDeps([62,4,2,7,3,5,6,8,9,10,11,12,13,56])))}]},t1={repository:[{path:`upstream`,lazy:U(()=>W(()=>import(`./UpstreamPage-DSXHWhu8.js`),__vite__mapDeps([63,2,4,7,28,14,12,43]))),link:{label:`Upstream`,icon:ue,shown:({kind:e})=>e===`REMOTE`}},{path:`resolve`,lazy:U(()=>W(()=>import(`./ResolvePage-x9fCDs29.js`),__vite__mapDeps([64,2,4,7,11,12,10]))),link:{label:`Resolve`,icon:nn,shown:({kind:e})=>e!==`HOSTED`}}]},n1={namespace:[{path:`repositories`,lazy:U(()=>W(()=>import(`./RepositoriesPage-DbSIqx-P.js`),__vite__mapDeps([65,2,5,4,6,7,20,11,8,9,10,13,66,16]))),link:{label:`Repositories`,icon:I}}],repository:[{path:`setup`,lazy:U(()=>W(()=>import(`./SetUpPage-D2PfJZZy.js`),__vite__mapDeps([67,2,4,5,59,7,11,12,15]))),link:{label:`Set up`,icon:lr}},{path:`settings`,lazy:U(()=>W(()=>import(`./SettingsPage-BSSUeyxJ.js`),__vite__mapDeps([68,4,2,7,43,12,66,10,11,5,16,9]))),link:{label:`Settings`,icon:oi,shown:({namespace:e,viewerRole:t})=>r_(e,t,`MAINTAINER`)}}]},r1={server:[{path:`search`,lazy:U(()=>W(()=>import(`./SearchPage-3hTn3I7y.js`),__vite__mapDeps([69,4,2,20,5,11,8,9,10,13])))}]},i1={server:[{path:`tokens`,lazy:U(()=>W(()=>import(`./TokensPage-DCJJbEey.js`),__vite__mapDeps([70,2,10,4,11,6,7,8,9,13,58,12,15,59,5]))),link:{label:`Tokens`,icon:lt,shown:e=>!e.anonymous}}]},a1=[l_,u_,t1,n1,{namespace:[{path:`trash`,lazy:U(()=>W(()=>import(`./TrashPage-YbplThE5.js`),__vite__mapDeps([71,2,4,72,7,25,28,20,5,11,8,9,10,41,13,24]))),link:{label:`Trash`,icon:dn,shown:(e,t)=>!t.anonymous}}]},a_,c_,uh,nh({path:`webhooks`,children:[{index:!0,lazy:U(()=>W(()=>import(`./WebhooksPage-CmPLIPvb.js`),__vite__mapDeps([73,2,6,4,7,21,12,8,9,10,11,13,74,15,75])))},{path:`:webhook`,lazy:U(()=>W(()=>import(`./WebhookPage-Bjvb3ggs.js`),__vite__mapDeps([76,2,4,7,21,12,28,14,20,5,11,8,9,10,15,13,74,75])))}]},{label:`Webhooks`,icon:ii}),e1,lh,s_,i1,r1,o_],o1=a1.flatMap(e=>e.server??[]),s1=a1.flatMap(e=>e.namespace??[]),c1=a1.flatMap(e=>e.repository??[]);function _(e){return/^[\w@%+=:,./-]+$/.test(e)?e:`'${e.replaceAll(`'`,`'\\''`)}'`}function l1(e){return e.replaceAll(`&`,`&amp;`).replaceAll(`<`,`&lt;`).replaceAll(`>`,`&gt;`)}function u1(e){return JSON.stringify(e).replaceAll(`$`,`\\$`)}function X(e){return e.startsWith(`http:`)}function d1({url:e}){let t=X(location.href);return{host:e.replace(/\/.*/,``),prefix:e,insecure:t,podman:t?` --tls-verify=false`:``,plain:t?` --plain-http`:``}}var Z={MAVEN:{label:`Maven`,icon:ci,color:`#d9730d`,packageNoun:`artifact`,versionNoun:`version`,install({name:e,version:t,files:n}){let[r=``,i=``]=e.split(`:`),a=[`jar`,`war`,`aar`,`pom`].find(e=>n.some(t=>t.endsWith(`.${e}`)))??`jar`,o={groupId:r,artifactId:i,version:t,...a!==`jar`&&{type:a}},D=Object.entries(o).map(([e,t])=>`  <${e}>${l1(t)}</${e}>`),c=u1(`${e}:${t}`);return[{label:`Maven`,text:`<dependency>
${D.join(`
`)}
</dependency>`},{label:`Gradle`,text:`implementation(${a===`pom`?`platform(${c})`:c})`}]},setUp({url:e,path:t},n){let r=`purser-${t.replace(`/`,`-`)}`,i=r.replace(/[._-](.)/g,(e,t)=>t.toUpperCase()),a=`  <repository>
    <id>${r}</id>
    <url>${l1(e)}</url>
  </repository>`,o=[`repositories {`,`    maven {`,`        name = "${i}"`,`        url = uri(${u1(e)})`,...X(e)?[`        isAllowInsecureProtocol = true`]:[],`        credentials(PasswordCredentials::class)`,`    }`,`}`];return[{client:`Maven`,steps:[{title:`Add the credentials`,note:`In ~/.m2/settings.xml`,text:`<settings>
  <servers>
    <server>
      <id>${r}</id>
      <username>token</username>
      <password>${n}</password>
    </server>
  </servers>
</settings>`},{title:`Resolve from this repository`,note:`In pom.xml${X(e)?`. Maven refuses plain HTTP, except from localhost.`:``}`,text:`<repositories>
${a}
</repositories>`},{title:`Publish to it`,note:`In pom.xml. Then run mvn deploy.`,text:`<distributionManagement>
${a}
</distributionManagement>`,publishing:!0}]},{client:`Gradle`,steps:[{title:`Add the credentials`,note:`In ~/.gradle/gradle.properties`,text:`${i}Username=token
${i}Password=${n}`},{title:`Resolve from this repository`,note:`In build.gradle.kts`,text:o.join(`
`)},{title:`Publish to it`,note:`In build.gradle.kts, with the maven-publish plugin and a publication. Then run gradle publish.`,text:`publishing {
${o.map(e=>`    ${e}`).join(`
`)}
}`,publishing:!0}]}]}},NPM:{label:`npm`,icon:li,color:`#d6404a`,packageNoun:`package`,versionNoun:`version`,tagNoun:`dist-tag`,install({name:e,version:t}){let n=_(`${e}@${t}`),r=e.startsWith(`-`)?`-- ${n}`:n;return[{label:`npm`,text:`npm install ${r}`},{label:`pnpm`,text:`pnpm add ${r}`},{label:`Yarn`,text:`yarn add ${r}`},{label:`Bun`,text:`bun add ${r}`}]},setUp({url:e,kind:t,visibility:n,namespace:{slug:r}},i){let a=t===`HOSTED`,o=a?`Only @${r}/… comes from here, so other dependencies resolve as before. Any scope will do.`:`Every package comes from here.`,D={title:`Publish`,note:a?`From a package whose name starts with @${r}/`:void 0,publishing:!0},c=[`npmRegistryServer: "${e}"`,`npmPublishRegistry: "${e}"`,`npmAuthToken: "${i}"`];return[{client:`npm, pnpm, Bun, Yarn 1`,steps:[{title:`Add the registry`,note:`In ~/.npmrc. ${o}`,text:`${a?`@${r}:`:``}registry=${e}
${e.replace(/^https?:/,``)}:_authToken=${i}`},{...D,text:`npm publish`}]},{client:`Yarn 4`,steps:[{title:`Add the registry`,note:`In ~/.yarnrc.yml. ${o}`,text:[...a?[`npmScopes:`,`  "${r}":`,...[...c,`npmMinimalAgeGate: 0`].map(e=>`    ${e}`)]:[...c,`npmAlwaysAuth: true`],...n===`PUBLIC`?[`npmPublishAccess: public`]:[],...X(e)?[`unsafeHttpWhitelist: ["${new URL(e).hostname}"]`]:[]].join(`
`)},{...D,text:`yarn npm publish`}]}]}},OCI:{label:`OCI`,icon:n,color:`#2b87d1`,packageNoun:`image`,versionNoun:`manifest`,tagNoun:`tag`,install({repository:e,name:t,version:n,tag:r,type:i}){let{prefix:a,podman:o,plain:D}=d1(e),c=_(`${a}/${t}@${n}`),l=r?_(`${a}/${t}:${r}`):c;return i?.includes(`.helm.`)?[{label:`Helm`,text:`helm pull${D} oci://${l}`}]:i&&!/\.(image\.config|container\.image)\./.test(i)?[{label:`ORAS`,text:`oras pull${D} ${l}`}]:[{label:`Docker`,text:`docker pull ${l}`},{label:`Podman`,text:`podman pull${o} ${l}`},...r?[{label:`By digest`,text:`docker pull ${c}`}]:[]]},setUp(e,t){let{host:n,prefix:r,insecure:i,podman:a,plain:o}=d1(e),D=(e,r)=>({title:`Log in`,note:r,text:`echo ${_(t)} | ${e} ${_(n)} --username token --password-stdin`}),c=e=>({title:`Push`,text:e,publishing:!0}),l=e=>({title:`Pull`,text:e}),$=_(`${r}/app:1.0`);return[{client:`Docker`,steps:[D(`docker login`,i?`Docker takes plain HTTP only from localhost and its insecure-registries.`:void 0),c(`docker tag app:1.0 ${$}
docker push ${$}`),l(`docker pull ${$}`)]},{client:`Podman`,steps:[D(`podman login${a}`),c(`podman push${a} app:1.0 ${$}`),l(`podman pull${a} ${$}`)]},{client:`Helm`,steps:[D(`helm registry login${o}`),c(`helm push${o} chart-1.0.0.tgz ${_(`oci://${r}`)}`),l(`helm pull${o} ${_(`oci://${r}/chart`)} --version 1.0.0`)]},{client:`ORAS`,steps:[D(`oras login${o}`),c(`oras push${o} ${$} report.pdf`),l(`oras pull${o} ${$}`)]}]}}},e0=Object.keys(Z),t0=e0.map(e=>({value:e,label:Z[e].label}));function n0({format:e}){let{label:t,icon:n,color:r}=Z[e];return N.jsx(C,{miw:`max-content`,leftSection:N.jsx(n,{size:12,color:r}),children:t})}function r0({visibility:e}){return N.jsx(C,{color:e===`PUBLIC`?`green`:`gray`,leftSection:N.jsx(e===`PUBLIC`?le:ui,{size:11}),children:K(e)})}var i0={ACTIVE:`green`,APPLIED:`green`,DELIVERED:`green`,ANSWERED:`green`,HEALTHY:`green`,SUCCEEDED:`green`,RUNNING:`indigo`,BLOCKED:`yellow`,CONFLICT:`yellow`,FAILING:`yellow`,FROZEN:`yellow`,PAUSED:`yellow`,WITHDRAWN:`yellow`,WITHHELD:`yellow`,FAILED:`red`};function Q({status:e,label:t=K(e)}){return N.jsx(C,{miw:`max-content`,color:i0[e]??`gray`,children:t})}function a0(){return N.jsx(Q,{status:`WITHDRAWN`,label:`Withdrawn upstream`})}function o0({names:e,more:t}){return N.jsxs(N.Fragment,{children:[e.map(e=>N.jsx(C,{color:`indigo`,maw:220,title:e,children:e},e)),t&&N.jsx(C,{children:`and more`})]})}function s0({label:e,links:t}){return N.jsx(`nav`,{className:`tabs`,"aria-label":e,children:t.map(({to:e,label:t,icon:n})=>N.jsxs(a,{to:e,end:!0,children:[N.jsx(n,{size:15}),t]},e))})}function c0({onClose:e}){let t=s.useId(),n=dr(),[r,i]=s.useState(``),[a,D]=s.useState(0),[c]=o(r.trim(),100),{data:l,error:$,isPlaceholderData:G}=x({...j(uu,{text:c,first:7}),enabled:c!==``,placeholderData:st}),H=c?l?.search:void 0,p=c===r.trim()&&!G,I=`/search?${new URLSearchParams({text:r.trim()})}`,J=(H?.nodes??[]).map(({name:e,format:t,repository:n})=>({to:g.package(n.path,e),content:N.jsxs(N.Fragment,{children:[N.jsxs(`span`,{className:`grow`,children:[N.jsx(`span`,{className:`name`,children:e}),` `,N.jsx(`span`,{className:`dim small`,children:n.path})]}),N.jsx(n0,{format:t})]})}));return H?.pageInfo.hasNextPage&&J.push({to:I,content:N.jsx(`span`,{className:`dim`,children:`All results`})}),N.jsxs(P,{title:`Search packages`,size:620,onClose:e,children:[N.jsx(y,{"data-autofocus":!0,autoFocus:!0,mb:`xs`,role:`combobox`,"aria-label":`Package name`,"aria-expanded":J.length>0,"aria-controls":t,"aria-activedescendant":J[a]&&`${t}-${a}`,autoComplete:`off`,placeholder:`Any part of a name, in any repository`,leftSection:N.jsx(tn,{size:15}),onKeyDown:function(t){let i={ArrowDown:1,ArrowUp:J.length-1}[t.key];i!==void 0&&J.length>0?(t.preventDefault(),D((a+i)%J.length)):t.key===`Enter`&&!t.nativeEvent.isComposing&&r.trim()&&(t.preventDefault(),n(p&&J[a]?.to||I),e())},onChange:e=>{i(e.currentTarget.value),D(0)}}),N.jsx(`div`,{id:t,role:`listbox`,"aria-label":`Results`,"aria-busy":!p,hidden:J.length===0,children:J.map(({to:n,content:r},i)=>N.jsx(z,{id:`${t}-${i}`,to:n,role:`option`,"aria-selected":i===a,tabIndex:-1,className:`result`,onClick:e,children:r},n))}),N.jsx(m,{error:$}),N.jsxs(`p`,{className:`dim small break`,role:`status`,children:[!c&&`Use ↑ and ↓ to choose, and Enter to open.`,p&&H?.nodes.length===0&&`No package that you may read has “${c}” in its name.`]})]})}function l0(){return N.jsx(S,{role:`status`,"aria-label":`Loading`,"aria-busy":!0,gap:`sm`,py:`md`,children:[`35%`,`100%`,`80%`].map(e=>N.jsx(dt,{h:16,w:e,opacity:.5},e))})}var u0=[{value:`auto`,label:`System`,icon:sn},{value:`light`,label:`Light`,icon:cr},{value:`dark`,label:`Dark`,icon:ln}];function d0(){let{viewer:e}=f(),{pathname:t,search:n}=ee(),{colorScheme:r,setColorScheme:a}=p(),o=$({mutationFn:()=>ea(ed,{}).then(()=>location.assign(g.signIn()))});return N.jsxs(`div`,{className:`account`,children:[N.jsx(m,{error:o.error}),e.anonymous&&N.jsx(v,{component:z,to:g.signIn(t+n),fullWidth:!0,mb:`xs`,children:`Sign in`}),N.jsxs(b,{width:`target`,position:`top-start`,children:[N.jsx(b.Target,{children:N.jsxs(i,{className:`nav-item`,"aria-label":`${e.name??`Guest`}: account and theme`,children:[N.jsx(c,{size:16}),N.jsx(`span`,{className:`grow`,children:e.name??`Guest`}),N.jsx(nr,{size:14})]})}),N.jsxs(b.Dropdown,{children:[u0.map(({value:e,label:t,icon:n})=>N.jsxs(b.Item,{leftSection:N.jsx(n,{size:15}),rightSection:e===r&&N.jsx(tr,{size:14}),onClick:()=>a(e),children:[t,` theme`]},e)),!e.anonymous&&N.jsxs(N.Fragment,{children:[N.jsx(b.Divider,{}),N.jsx(b.Item,{component:z,to:`/account`,leftSection:N.jsx(c,{size:15}),children:`Your account`}),N.jsx(b.Item,{leftSection:N.jsx(si,{size:15}),onClick:()=>o.mutate(),children:`Sign out`})]})]})]})]})}function ev(){return N.jsxs(z,{to:`/`,className:`brand`,children:[N.jsx(`img`,{src:up,alt:``,width:24,height:24}),`Purser`]})}function tv({onSearch:e}){let{viewer:t,namespaces:n}=f(),r=eh();return N.jsxs(N.Fragment,{children:[N.jsxs(i,{className:`nav-item outlined`,onClick:e,"aria-keyshortcuts":`/ Control+K Meta+K`,children:[N.jsx(tn,{size:16}),N.jsx(`span`,{className:`grow`,children:`Search packages`}),N.jsx(ar,{size:`xs`,"aria-hidden":!0,children:`/`})]}),r&&N.jsxs(`nav`,{"aria-label":`Namespace`,children:[N.jsx(`p`,{className:`nav-heading`,children:`Namespace`}),N.jsxs(b,{width:`target`,position:`bottom-start`,children:[N.jsx(b.Target,{children:N.jsxs(i,{className:`nav-item strong`,"aria-label":`${r.slug}: switch namespace`,children:[N.jsx(`span`,{className:`initial`,"data-letter":r.slug[0]}),N.jsx(`span`,{className:`grow`,children:r.slug}),N.jsx(nr,{size:14})]})}),N.jsxs(b.Dropdown,{children:[n.nodes.map(({slug:e})=>N.jsx(b.Item,{component:z,to:g.namespace(e),rightSection:e===r.slug&&N.jsx(tr,{size:14}),children:e},e)),N.jsx(b.Divider,{}),N.jsx(b.Item,{component:z,to:`/namespaces`,children:`All namespaces`})]})]}),th(s1,r,t,g.namespace(r.slug)).map(e=>N.jsx(nv,{...e},e.to))]}),N.jsxs(`nav`,{"aria-label":`Server`,children:[N.jsx(`p`,{className:`nav-heading`,children:`Server`}),th(o1,t,t,``).map(e=>N.jsx(nv,{...e,end:e.to===`/namespaces`},e.to))]}),N.jsx(d0,{})]})}function nv({to:e,end:t,label:n,icon:r}){return N.jsxs(a,{to:e,end:t,className:`nav-item`,children:[N.jsx(r,{size:16}),n]})}function rv(){let e=f().viewer.role===`ADMIN`,t=x({...j(op,{}),enabled:e,refetchInterval:6e4}).data?.storage;return!e||!t?null:N.jsxs(N.Fragment,{children:[t.pauses.map(e=>N.jsxs(w,{color:`yellow`,icon:N.jsx(D,{size:16}),mb:`lg`,title:`Removals are paused`,children:[`For now, `,e,`.`]},e)),t.pauses.length===0&&t.strayFilesCount>0&&N.jsxs(w,{color:`gray`,p:`xs`,mb:`lg`,children:[`Storage holds `,d(t.strayFilesCount,`file`),` that the database does not know. On the server,`,` `,N.jsx(`code`,{children:`purser storage prune`}),` lists them and offers to remove them.`]})]})}var iv=s.lazy(()=>W(()=>import(`./OperationDialog-CQH874Y2.js`),__vite__mapDeps([77,4,2,72,7,28,14,20,5,11,8,9,10,35,24,25])));function av(){let e=et({predicate:({state:e})=>e.data===void 0}),{state:t}=J();return(e>0||t!==`idle`)&&N.jsx(`div`,{className:`waiting`})}function ov(){let e=eh();return!Y().namespace||!e||e.state===`ACTIVE`?null:N.jsxs(w,{color:`yellow`,icon:N.jsx(ni,{size:16}),mb:`lg`,children:[e.slug,` is `,e.state.toLowerCase(),`: nothing in it can be published, deleted or restored`,e.state===`BLOCKED`&&`, and package clients are refused`,`. An administrator of the server can change that in its settings.`]})}var sv={path:`repositories/:repository`,Component:function(){let e=um(),{viewer:t}=f(),{slug:n}=e.namespace,{artifactsCount:r,sizeBytes:i}=e.statistics;return Y().package?N.jsx(H,{}):N.jsxs(N.Fragment,{children:[N.jsx(nm,{crumbs:[{label:n,to:g.namespace(n)},{label:`Repositories`,to:g.namespace(n,`repositories`)}],title:e.name,badges:N.jsxs(N.Fragment,{children:[N.jsx(n0,{format:e.format}),e.kind!==`HOSTED`&&N.jsx(Q,{status:e.kind}),N.jsx(r0,{visibility:e.visibility})]}),description:[e.description,...e.kind===`VIRTUAL`?[]:[d(r,Z[e.format].versionNoun),eg(i)]].filter(Boolean).join(` · `)}),N.jsx(s0,{label:`Repository`,links:th(c1,e,t,g.repository(e.path))}),e.patternProblems?.map(e=>N.jsx(w,{color:`yellow`,mb:`lg`,title:`A pattern in the settings guards nothing`,children:e},e)),N.jsx(H,{},e.id)]})},children:c1},cv=G([{Component:function(){return N.jsxs(s.Suspense,{children:[N.jsx(H,{}),N.jsx(sr,{getKey:e=>e.pathname})]})},ErrorBoundary:sm,HydrateFallback:()=>null,children:[{path:`sign-in`,Component:function(){let[e]=er(),[t,n]=s.useState(!1);return R(`Sign in`),N.jsxs(`main`,{className:`sign-in`,children:[N.jsxs(`header`,{children:[N.jsx(`img`,{src:up,alt:``,width:44,height:44}),N.jsx(`h1`,{children:`Sign in to Purser`})]}),N.jsxs(`div`,{className:`card padded`,children:[N.jsx(im,{}),N.jsx(L,{submit:`Sign in`,onSubmit:async function(n){await ea(du,t?{token:n(`token`).trim()}:{username:n(`username`).trim(),password:n(`password`)}),location.replace(function(e){let t=URL.parse(e??`/`,location.origin);return t?.origin===location.origin?t.href:`/`}(e.get(`next`)))},wide:!0,children:t?N.jsx(y,{name:`token`,label:`API token`,type:`password`,autoComplete:`off`,required:!0,withAsterisk:!1,autoFocus:!0}):N.jsxs(N.Fragment,{children:[N.jsx(y,{name:`username`,label:`User name`,autoComplete:`username`,autoCapitalize:`none`,required:!0,withAsterisk:!1,autoFocus:!0}),N.jsx(y,{name:`password`,label:`Password`,type:`password`,autoComplete:`current-password`,required:!0,withAsterisk:!1})]})},String(t)),N.jsx(v,{variant:`subtle`,color:`gray`,fullWidth:!0,mt:`xs`,onClick:()=>n(!t),children:t?`Use a password instead`:`Use a token instead`})]}),N.jsx(ut,{c:`dimmed`,size:`xs`,ta:`center`,children:`On a new server, sign in as admin. The first start printed the password, and saved it in the data directory.`})]})}},{Component:function(){let e=ee(),t=er()[0].get(`operation`),[n,r]=s.useState(!1),[i,a]=s.useState(),o=()=>{a(void 0),r(!0)};return ei([[`mod+K`,o]],[]),ei([`/`,`shift+/`].map(e=>[e,o])),N.jsxs(`div`,{className:`shell`,children:[N.jsx(`a`,{className:`skip`,href:`#content`,children:`Skip to the content`}),N.jsx(av,{}),N.jsxs(`header`,{className:`topbar`,children:[N.jsx(oe,{size:`lg`,"aria-label":`Open the menu`,onClick:()=>a(e.key),children:N.jsx(en,{size:18})}),N.jsx(ev,{}),N.jsx(oe,{size:`lg`,ml:`auto`,"aria-label":`Search packages`,onClick:o,children:N.jsx(tn,{size:18})})]}),N.jsxs(`aside`,{className:`rail`,children:[N.jsx(ev,{}),N.jsx(tv,{onSearch:o})]}),N.jsx(un,{opened:i===e.key,onClose:()=>a(void 0),title:`Purser`,size:290,classNames:{body:`drawer`},children:N.jsx(tv,{onSearch:o})}),N.jsxs(`main`,{id:`content`,tabIndex:-1,children:[N.jsx(rv,{}),N.jsx(ov,{}),N.jsx(s.Suspense,{fallback:N.jsx(l0,{}),children:N.jsx(H,{})})]}),n&&N.jsx(c0,{onClose:()=>r(!1)}),N.jsx(s.Suspense,{children:t&&N.jsx(iv,{id:t})})]})},children:[{ErrorBoundary:sm,children:[{index:!0,Component:function(){let{viewer:e}=f(),t=eh();return t?N.jsx(V,{replace:!0,to:g.namespace(t.slug)}):N.jsx(V,{replace:!0,to:e.anonymous?g.signIn():`/namespaces`})}},...o1,{path:`namespaces/:namespace`,children:[...s1,sv]},{path:`*`,Component:cm}]}]}]}]),lv={closeButtonProps:{"aria-label":`Close`},overlayProps:{backgroundOpacity:.4}},uv=ne({fontFamily:`-apple-system, BlinkMacSystemFont, "Segoe UI", Inter, Roboto, system-ui, sans-serif`,fontSizes:{xs:`0.75rem`,sm:`0.875rem`,md:`0.875rem`},headings:{fontWeight:`600`},defaultRadius:6,cursorType:`pointer`,respectReducedMotion:!0,primaryColor:`indigo`,primaryShade:8,colors:{dark:[`#e6e7eb`,`#c3c5cc`,`#9da0aa`,`#7c7f89`,`#3b3e47`,`#26282e`,`#1c1d22`,`#131417`,`#0e0f11`,`#09090b`]},components:{ActionIcon:{defaultProps:{variant:`subtle`,color:`gray`}},Badge:{defaultProps:{variant:`light`,color:`gray`,radius:`sm`,tt:`none`,fw:500,fz:`xs`,lts:0,px:7}},Button:{defaultProps:{fw:500}},Checkbox:{defaultProps:{radius:4}},Drawer:{defaultProps:lv},Menu:{defaultProps:{shadow:`md`,withInitialFocusPlaceholder:!1}},NativeSelect:{defaultProps:{rightSection:N.jsx(t,{size:14})}},Modal:{defaultProps:{...lv,padding:`lg`,radius:10,yOffset:`10dvh`,xOffset:12}}}});function u(e,t,n){return{[`--mantine-color-${e}-text`]:t,[`--mantine-color-${e}-light-color`]:t,[`--mantine-color-${e}-light`]:n,[`--mantine-color-${e}-light-hover`]:n}}var dv=()=>({variables:{},light:{"--mantine-color-text":`#1b1d23`,"--mantine-color-dimmed":`#5f636e`,"--mantine-color-placeholder":`#70747f`,"--mantine-color-anchor":`#3651c9`,"--mantine-color-error":`#b42323`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#e4e5ea`,"--wash":`#f8f8fa`,"--hover":`#ededf1`,...u(`gray`,`#464a54`,`#efeff3`),...u(`indigo`,`#3148b4`,`#eaeefd`),...u(`green`,`#17692f`,`#e3f6e8`),...u(`yellow`,`#7d5200`,`#fdf3d7`),...u(`red`,`#b42323`,`#fdeaea`)},dark:{"--mantine-color-placeholder":`#9094a0`,"--mantine-color-anchor":`#9db1ff`,"--mantine-color-error":`#ff9b9b`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#282a31`,"--wash":`#18191d`,"--hover":`#24262c`,...u(`gray`,`#c3c5cc`,`#26282e`),...u(`indigo`,`#aebeff`,`#1f2644`),...u(`green`,`#7fdc9a`,`#152b1c`),...u(`yellow`,`#f2cb6b`,`#30270f`),...u(`red`,`#ff9b9b`,`#381a1a`)}}),ey=document.querySelector(`meta[property=csp-nonce]`)?.nonce??``;function ty(e){e instanceof na||console.error(e)}de(ey),ra.createRoot(document.getElementById(`root`),{onCaughtError:ty}).render(N.jsx(s.StrictMode,{children:N.jsx(di,{theme:uv,cssVariablesResolver:dv,defaultColorScheme:`auto`,getStyleNonce:()=>ey,children:N.jsx(ct,{client:A,children:N.jsx(rn,{router:cv,onError:ty})})})}));export{ca as $,rd as $t,f as A,ss as At,dp as B,ip as Bt,cg as C,sf as Cn,ds as Ct,W as D,uf as Dn,ls as Dt,ng as E,df as En,us as Et,tm as F,al as Ft,eo as G,ou as Gt,A as H,to as Ht,L as I,rf as It,io as J,uu as Jt,da as K,cu as Kt,em as L,iu as Lt,T as M,ac as Mt,am as N,ic as Nt,lm as O,of as On,tc as Ot,nm as P,co as Pt,ud as Q,es as Qt,m as R,au as Rt,ug as S,cf as Sn,ts as St,K as T,np as Tn,cs as Tt,lp as U,oo as Ut,j as V,ap as Vt,M as W,dl as Wt,ro as X,af as Xt,ao as Y,os as Yt,ef as Z,cc as Zt,eg as _,dd as _n,as as _t,o0 as a,ld as an,ll as at,ag as b,lf as bn,ns as bt,t0 as c,ua as cn,dc as ct,h as d,nu as dn,uo as dt,id as en,sa as et,r_ as f,nl as fn,eu as ft,dh as g,lc as gn,rs as gt,dg as h,rl as hn,oa as ht,Q as i,sd as in,el as it,g as j,rc as jt,um as k,ec as kt,e0 as l,aa as ln,oc as lt,n_ as m,uc as mn,lu as mt,s0 as n,ad as nn,ol as nt,r0 as o,od as on,ul as ot,t_ as p,il as pn,tl as pt,nf as q,tu as qt,n0 as r,cd as rn,cl as rt,a0 as s,la as sn,sl as st,l0 as t,nd as tn,ia as tt,Z as u,ru as un,tf as ut,tg as v,sc as vn,no as vt,lg as w,tp as wn,nc as wt,ig as x,ep as xn,is as xt,d as y,lo as yn,so as yt,P as z,su as zt};