const __vite__mapDeps=(i,m=__vite__mapDeps,d=(m.f||(m.f=["assets/ServerAccessPage-BYdYVdFG.js","assets/Access-BCp6zBVZ.js","assets/rolldown-runtime-BLXQ4ufn.js","assets/Grants-DyR64rJm.js","assets/libraries-Ca3VGrMB.js","assets/NativeSelect-CxR1G0GR.js","assets/plus-D6qF3eyu.js","assets/client-CHqVkWTV.js","assets/Named-wjSHC0xB.js","assets/PagedTable-CGT6y_Jo.js","assets/Table-CXD_QCl5.js","assets/arrow-up-QtMGfD43.js","assets/params-riZo36Ol.js","assets/Section-CKl3yq3G.js","assets/When-BvTxd2Pz.js","assets/Facts-DPQCYDI8.js","assets/Snippet-lhAE8nN7.js","assets/Textarea-BaKbN8Zi.js","assets/NamespaceAccessPage-C0gAS49w.js","assets/RepositoryAccessPage-DUZzq5gi.js","assets/AuditPage-Bc7RKWV-.js","assets/filters-BQVg0vkd.js","assets/scope-YIzOV-6f.js","assets/NamespaceCleanupPage-B3xntjyJ.js","assets/Preview-BWuzd-lT.js","assets/progress-DtPP6AwM.js","assets/show-BG16Zydm.js","assets/Preview-DYusAK06.css","assets/RepositoryCleanupPage-COZdRfhz.js","assets/ActionButton-Do_HEejC.js","assets/ExplorerPage-DI-qMYxy.js","assets/ExplorerPage-CIhXIyu5.css","assets/NamespacesPage-B72mshHP.js","assets/fields-K_rDl3Zg.js","assets/SettingsPage-DlWoIoy1.js","assets/OperationsPage-C8tTjJBB.js","assets/wording-DkfjL07k.js","assets/OverviewPage-lKKnKPod.js","assets/package-open-k6NnbeTZ.js","assets/OverviewPage-DGtwt07V.css","assets/PackagesPage-JmaD9lLg.js","assets/filter-XeWygQVO.js","assets/selection-B9zmqFvy.js","assets/preview-DaQR7ink.js","assets/sources-C6gB_02g.js","assets/PackageLayout-DiMjfGBm.js","assets/layers-CFw3VZ4A.js","assets/tag-BoJO9g9S.js","assets/scope-D5tZJe4R.js","assets/PackagePage-CJ--Nz4E.js","assets/VersionDetails-kp5X6Wq9.js","assets/manifests-D3fYrOEU.js","assets/ReferrerLinks-Ba2CSC67.js","assets/VersionsPage-Cio4LjMy.js","assets/TagsPage-uiPmFKLu.js","assets/VersionPage-BnH5-Eyf.js","assets/UsersPage-DBVNZbvj.js","assets/parts-BD29j9Xv.js","assets/UserPage-EfHS-9hH.js","assets/NewSecret-vRE6z4LC.js","assets/TokenDialog-DxyB5gha.js","assets/GroupsPage-CV2nfKgl.js","assets/GroupPage-DqD-rbh2.js","assets/AccountPage-Bdc1mYaq.js","assets/UpstreamPage-BJSnGdBP.js","assets/ResolvePage-FutrvnjE.js","assets/RepositoriesPage-CbJnC7oI.js","assets/fields-BJ6xrg4Q.js","assets/SetUpPage-OQ2hUDit.js","assets/SettingsPage-BKSWiXLV.js","assets/SearchPage-CSrjU0_k.js","assets/TokensPage-VjVRAPQx.js","assets/TrashPage-DhemJvo6.js","assets/undo-2-wFDDM0ZZ.js","assets/WebhooksPage-De9L0T5X.js","assets/WebhookDialog-Bqe6iCpV.js","assets/WebhookDialog-D55KIWCy.css","assets/WebhookPage-CRM9oAot.js","assets/OperationDialog-D0KIkVcr.js"])))=>i.map(i=>d[i]);
import{r as e}from"./rolldown-runtime-BLXQ4ufn.js";import{$ as i,A as a,B,Bt as t,C as n,D as o,Dt as s,E,F as r,G,H,I,It as p,J,K as ee,Kt as te,M as ne,N as re,O as ie,P as ae,Q as oe,Qt as se,R,Rt as ce,S as le,T as ue,Tt as de,U as tn,V,Vt as ri,W as nt,X,Y as dr,Z as ln,_ as ti,_t as v,a as or,at,b as ct,bt as lt,c as ai,ct as y,d as en,dt,et,f as nn,ft as b,g as rn,gt as x,h as an,ht as on,i as sn,in as cn,it,j as un,k as dn,kt as er,l as tr,lt as S,m as nr,mt as rr,n as ir,nt as C,o as ar,ot,p as sr,pt as cr,q as lr,r as ur,rt,s as ei,st,t as ni,tt,u as ii,ut,v as oi,w as si,wt as ci,x as li,y as ui,yt as di,z as ea}from"./libraries-Ca3VGrMB.js";import{i as w,o as T,r as ta,t as c}from"./client-CHqVkWTV.js";var D=e(cn(),1),na=ln(),O=class extends String{__apiType;value;__meta__;constructor(e,t){super(e),this.value=e,this.__meta__=t}toString(){return this.value}};new O(`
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
}`,{fragmentName:`RepositoryDetails`});var ra=new O(`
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
    `),ia=new O(`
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
    `),aa=new O(`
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
    `),oa=new O(`
    mutation GrantSet($input: GrantSetInput!) {
  grantSet(input: $input) {
    id
  }
}
    `),sa=new O(`
    mutation GrantRemove($id: ID!) {
  grantRemove(id: $id) {
    id
  }
}
    `),ca=new O(`
    mutation TrustRuleCreate($input: TrustRuleCreateInput!) {
  trustRuleCreate(input: $input) {
    id
  }
}
    `),la=new O(`
    mutation TrustRuleDelete($id: ID!) {
  trustRuleDelete(id: $id) {
    id
  }
}
    `),ua=new O(`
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
    `),da=new O(`
    query AuditActions {
  auditActions
}
    `),eo=new O(`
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
}`),to=new O(`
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
}`),no=new O(`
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
}`),ro=new O(`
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
    `),io=new O(`
    mutation CleanupPreview($path: String!, $rules: [CleanupRuleInput!]) {
  preview: cleanupRun(repository: $path, rules: $rules, dryRun: true) {
    id
  }
}
    `),ao=new O(`
    mutation RepositoryPolicySet($path: String!, $policy: CleanupPolicyInput) {
  repositoryCleanupPolicySet(path: $path, policy: $policy) {
    id
  }
}
    `),oo=new O(`
    mutation NamespacePolicySet($slug: String!, $policy: CleanupPolicyInput) {
  namespaceCleanupPolicySet(slug: $slug, policy: $policy) {
    id
  }
}
    `),so=new O(`
    mutation PackagesPreview($input: PackagesBulkDeleteInput!) {
  preview: packagesBulkDelete(input: $input) {
    id
  }
}
    `),co=new O(`
    mutation VersionsPreview($input: VersionsBulkDeleteInput!) {
  preview: versionsBulkDelete(input: $input) {
    id
  }
}
    `),lo=new O(`
    mutation ManifestsPreview($input: ManifestsBulkDeleteInput!) {
  preview: manifestsBulkDelete(input: $input) {
    id
  }
}
    `),uo=new O(`
    mutation TagsPreview($input: TagsBulkDeleteInput!) {
  preview: tagsBulkDelete(input: $input) {
    id
  }
}
    `),es=new O(`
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
}`),ts=new O(`
    query NamespaceSettings($slug: String!) {
  namespace(slug: $slug) {
    quotaBytes
    statistics {
      lastReconciledAt
    }
  }
}
    `),ns=new O(`
    mutation NamespaceCreate($input: NamespaceCreateInput!) {
  namespaceCreate(input: $input) {
    slug
  }
}
    `),rs=new O(`
    mutation NamespaceUpdate($slug: String!, $input: NamespaceUpdateInput!) {
  namespaceUpdate(slug: $slug, input: $input) {
    slug
  }
}
    `),is=new O(`
    mutation NamespaceDelete($slug: String!) {
  namespaceDelete(slug: $slug)
}
    `),as=new O(`
    mutation StorageReconcile($slug: String!) {
  storageReconcile(namespace: $slug) {
    id
  }
}
    `),os=new O(`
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
}`),ss=new O(`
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
}`),cs=new O(`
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
}`),ls=new O(`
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
    `),us=new O(`
    mutation OperationApply($id: ID!) {
  next: operationApply(id: $id) {
    id
  }
}
    `),ds=new O(`
    mutation OperationUndo($id: ID!) {
  next: operationUndo(id: $id) {
    id
  }
}
    `),ec=new O(`
    mutation OperationPurge($id: ID!) {
  next: operationPurge(id: $id) {
    id
  }
}
    `),tc=new O(`
    mutation OperationCancel($id: ID!) {
  next: operationCancel(id: $id) {
    id
  }
}
    `),nc=new O(`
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
}`),rc=new O(`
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
    `),ic=new O(`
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
    `),ac=new O(`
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
}`),oc=new O(`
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
}`),sc=new O(`
    query Tags($path: String!, $name: String!, $filter: Filter, $order: TagOrder, $after: String) {
  repository(path: $path) {
    package(name: $name) {
      tags(filter: $filter, orderBy: $order, first: 30, after: $after) {
        nodes {
          name
          immutable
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
    `),cc=new O(`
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
}`),lc=new O(`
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
}`),uc=new O(`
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
    `),dc=new O(`
    query Group($name: String!) {
  group(name: $name) {
    name
    description
    ssoName
  }
}
    `),el=new O(`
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
}`),tl=new O(`
    mutation UserCreate($input: UserCreateInput!) {
  userCreate(input: $input) {
    name
  }
}
    `),nl=new O(`
    mutation UserUpdate($name: String!, $input: UserUpdateInput!) {
  userUpdate(name: $name, input: $input) {
    name
  }
}
    `),rl=new O(`
    mutation UserDelete($name: String!) {
  userDelete(name: $name)
}
    `),il=new O(`
    mutation PasswordChange($current: String!, $new: String!) {
  passwordChange(current: $current, new: $new) {
    name
  }
}
    `),al=new O(`
    mutation GroupCreate($input: GroupCreateInput!) {
  groupCreate(input: $input) {
    name
  }
}
    `),ol=new O(`
    mutation GroupUpdate($name: String!, $input: GroupUpdateInput!) {
  groupUpdate(name: $name, input: $input) {
    name
  }
}
    `),sl=new O(`
    mutation GroupDelete($name: String!) {
  groupDelete(name: $name)
}
    `),cl=new O(`
    mutation GroupMemberAdd($group: String!, $user: String!) {
  groupMemberAdd(group: $group, user: $user) {
    name
  }
}
    `),ll=new O(`
    mutation GroupMemberRemove($group: String!, $user: String!) {
  groupMemberRemove(group: $group, user: $user) {
    name
  }
}
    `),ul=new O(`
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
}`),dl=new O(`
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
    `),eu=new O(`
    query Resolution($path: String!, $name: String!, $version: String) {
  resolution(repository: $path, package: $name, version: $version) {
    member
    kind
    outcome
    reason
  }
}
    `),tu=new O(`
    mutation UpstreamTest($path: String!) {
  upstreamTest(repository: $path) {
    healthy
  }
}
    `),nu=new O(`
    mutation UpstreamRefresh($path: String!) {
  upstreamRefresh(repository: $path) {
    path
  }
}
    `),ru=new O(`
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
    `),iu=new O(`
    mutation RepositoryCreate($input: RepositoryCreateInput!) {
  repositoryCreate(input: $input) {
    path
  }
}
    `),au=new O(`
    mutation RepositoryUpdate($path: String!, $input: RepositoryUpdateInput!) {
  repositoryUpdate(path: $path, input: $input) {
    path
  }
}
    `),ou=new O(`
    mutation RepositoryDelete($path: String!) {
  repositoryDelete(path: $path, force: true) {
    id
  }
}
    `),su=new O(`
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
    `),cu=new O(`
    mutation SignIn($username: String, $password: String, $token: String) {
  signIn(username: $username, password: $password, token: $token) {
    name
  }
}
    `),lu=new O(`
    mutation SignOut {
  signOut {
    anonymous
  }
}
    `),uu=new O(`
    query SingleSignOn {
  singleSignOn {
    label
    path
  }
}
    `),du=new O(`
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
    }
    pageInfo {
      hasNextPage
      endCursor
    }
    totalCount
  }
}
    `),ed=new O(`
    mutation TokenCreate($input: TokenCreateInput!) {
  tokenCreate(input: $input) {
    secret
  }
}
    `),td=new O(`
    mutation TokenRevoke($id: ID!) {
  tokenRevoke(id: $id) {
    id
  }
}
    `),nd=new O(`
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
    `),rd=new O(`
    query TrashSize($slug: String!) {
  namespace(slug: $slug) {
    statistics {
      trashedBytes
      unreferencedBytes
    }
  }
}
    `),id=new O(`
    mutation TombstonesRestore($ids: [ID!]!) {
  tombstonesRestore(ids: $ids) {
    id
  }
}
    `),ad=new O(`
    mutation TombstonesPurge($ids: [ID!]!) {
  tombstonesPurge(ids: $ids) {
    id
  }
}
    `),od=new O(`
    mutation TrashEmpty($slug: String!, $repository: String) {
  trashEmpty(namespace: $slug, repository: $repository) {
    id
  }
}
    `),sd=new O(`
    mutation GarbageCollect($slug: String!) {
  garbageCollect(namespace: $slug) {
    id
  }
}
    `),cd=new O(`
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
}`),ld=new O(`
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
}`),ud=new O(`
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
}`),dd=new O(`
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
}`),ef=new O(`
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
}`),tf=new O(`
    mutation TagSet($input: TagSetInput!) {
  tagSet(input: $input) {
    name
  }
}
    `),nf=new O(`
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
}`),rf=new O(`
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
}`),af=new O(`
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
    `),of=new O(`
    mutation WebhookCreate($input: WebhookCreateInput!) {
  webhookCreate(input: $input) {
    secret
  }
}
    `),sf=new O(`
    mutation WebhookUpdate($id: ID!, $input: WebhookUpdateInput!) {
  webhookUpdate(id: $id, input: $input) {
    id
  }
}
    `),cf=new O(`
    mutation WebhookRotateSecret($id: ID!) {
  webhookRotateSecret(id: $id) {
    secret
  }
}
    `),lf=new O(`
    mutation WebhookDelete($id: ID!) {
  webhookDelete(id: $id)
}
    `),uf=new O(`
    mutation WebhookPing($id: ID!) {
  webhookPing(id: $id) {
    id
  }
}
    `),df=new O(`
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
}`),ep=new O(`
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
}`),tp=new O(`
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
}`),np=new O(`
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
    `);function rp(e){(w(e,`UNAUTHENTICATED`)||w(e,`NOT_FOUND`))&&A.invalidateQueries(j(k,{}),{cancelRefetch:!1})}var A=new rt({queryCache:new it({onError:(e,{queryKey:t})=>t[0]!==k.toString()&&rp(e)}),mutationCache:new at({onError:rp,onSuccess:()=>void ap()}),defaultOptions:{queries:{networkMode:`always`,retry:(e,t)=>e<1&&!(t instanceof c)},mutations:{networkMode:`always`}}});function ip(){A.removeQueries({type:`inactive`,fetchStatus:`idle`})}function ap(){return ip(),A.invalidateQueries()}function j(e,t){return et({queryKey:[e.toString(),t],queryFn:()=>T(e,t)})}function M(e,t){return tt(j(e,t)).data}var op=`/assets/logo-Cbv_omfD.svg`,N=t();function P({title:e,onClose:t,size:n=480,children:r}){let[i]=D.useState(document.activeElement);return D.useEffect(()=>()=>{i instanceof HTMLElement&&i.focus({preventScroll:!0})},[i]),N.jsx(dt,{opened:!0,title:e,onClose:t,size:n,returnFocus:!1,children:r})}function sp({label:e,children:t,...n}){let[r,i]=D.useState(!1);return N.jsxs(N.Fragment,{children:[N.jsx(x,{...n,onClick:()=>i(!0),children:e}),r&&t(()=>i(!1))]})}function F(e){return(e instanceof Error?e.message:String(e)).replace(/^(the|a|an|this|that|no|only|there|you|wrong) /,e=>e.charAt(0).toUpperCase()+e.slice(1))}function f({error:e}){return e?N.jsx(lt,{color:`red`,p:`sm`,icon:N.jsx(o,{size:16}),children:F(e)}):null}function L({submit:e,onSubmit:t,children:n,onCancel:r,danger:i,disabled:a,done:o,wide:s}){let E=D.useRef(null),B=oe({mutationFn:e=>t(t=>String(e.get(t)??``)),onError(e){let t=e instanceof c&&E.current?.elements.namedItem(e.field?.split(`.`).at(-1)??``);t instanceof HTMLElement&&t.focus()}});return N.jsx(`form`,{ref:E,onChange:()=>B.isSuccess&&B.reset(),onSubmit:e=>{e.preventDefault(),B.isPending||B.mutate(new FormData(e.currentTarget))},children:N.jsxs(S,{children:[n,N.jsx(f,{error:B.error}),N.jsxs(de,{gap:`xs`,mt:4,justify:r?`end`:`start`,children:[r&&N.jsx(x,{variant:`default`,onClick:r,children:`Cancel`}),N.jsx(x,{type:`submit`,color:i?`red`:void 0,fullWidth:s,disabled:a,loading:B.isPending,children:e}),o&&N.jsx(`span`,{className:`dim`,role:`status`,children:B.isSuccess&&o})]})]})})}function cp({title:e,onClose:t,onSubmit:n,...r}){return N.jsx(P,{title:e,onClose:t,children:N.jsx(L,{...r,onCancel:t,onSubmit:e=>n(e).then(t)})})}function lp({typed:e,children:t,...n}){let[r,i]=D.useState(``);return N.jsxs(cp,{...n,danger:!0,disabled:e!==void 0&&r.trim()!==e,children:[t,e&&N.jsx(y,{label:`Type ${e} to confirm`,autoComplete:`off`,"data-autofocus":!0,onChange:e=>i(e.currentTarget.value)})]})}function h(...e){let t=[...e,`Purser`].filter(Boolean).join(` · `);D.useEffect(()=>{document.title=t},[t])}function up({title:e,crumbs:t,badges:n,description:r,actions:i}){return h(e,t?.at(-1)?.label),N.jsxs(`header`,{className:`page-header`,children:[N.jsxs(`div`,{children:[t&&N.jsx(`nav`,{className:`crumbs`,"aria-label":`Breadcrumb`,children:t.map(({label:e,to:t})=>N.jsxs(D.Fragment,{children:[N.jsx(R,{to:t,children:e}),N.jsx(`span`,{"aria-hidden":!0,children:`/`})]},t))}),N.jsxs(`div`,{className:`row`,children:[N.jsx(`h1`,{children:e}),n]}),r&&N.jsx(`p`,{className:`dim break`,children:r})]}),i&&N.jsx(`div`,{className:`row`,children:i})]})}var dp=new Map([[`unavailable`,`The provider cannot be reached. Try again shortly.`],[`expired`,`The sign-in took too long, or began in another tab or at another address. Try again.`],[`denied`,`The provider refused the sign-in.`],[`taken`,`Another user here already has your name. Ask an administrator.`],[`disabled`,`Your user is disabled. Ask an administrator.`],[`failed`,`The sign-in failed. The server's log has the cause.`]]);function em(){let[e]=X(),t=M(uu,{}).singleSignOn;if(!t)return null;let n=`${t.path}?${new URLSearchParams({next:e.get(`next`)??`/`})}`;return N.jsxs(S,{mb:`md`,children:[N.jsx(f,{error:dp.get(e.get(`sso`)??``)}),N.jsxs(x,{component:`a`,href:n,variant:`default`,fullWidth:!0,children:[`Continue with `,t.label]}),N.jsx(on,{label:`or`})]})}function z({icon:e,title:t,children:n,action:r,page:i}){return N.jsxs(`div`,{className:i?`empty`:`empty card`,children:[N.jsx(e,{size:20}),i?N.jsx(`h1`,{children:t}):N.jsx(`strong`,{children:t}),N.jsx(`p`,{className:`dim`,children:n}),r]})}function tm(){return N.jsx(z,{icon:nn,title:`Nothing matches`,children:`Change or clear the filters to see more.`})}function nm(e){return encodeURIComponent(e).replaceAll(`%40`,`@`).replaceAll(`%3A`,`:`)}function l(e,...t){return[e,...t.map(nm)].join(`/`)}var g={signIn:e=>e?`/sign-in?${new URLSearchParams({next:e})}`:`/sign-in`,user:e=>l(`/users`,e),group:e=>l(`/groups`,e),namespace:(e,...t)=>l(`/namespaces`,e,...t),repository(e,...t){let[n=``,r=``]=e.split(`/`);return g.namespace(n,`repositories`,r,...t)},package:(e,t,...n)=>g.repository(e,`packages`,t,...n),version:(e,t,n)=>g.package(e,t,`versions`,n)};function rm(){let e=dr(),{pathname:t,search:n}=G(),r=C(j(k,{}));D.useEffect(ip);let i=w(e,`NOT_FOUND`),a=w(e,`FORBIDDEN`)||w(e,`UNAUTHENTICATED`);return(i||a)&&r.data?.viewer.anonymous?N.jsx(B,{replace:!0,to:g.signIn(t+n)}):i?N.jsx(im,{message:F(e)}):N.jsx(z,{page:!0,icon:o,title:a?`Your role does not allow this`:`This page could not be shown`,action:N.jsx(x,{variant:`default`,onClick:()=>location.reload(),children:`Try again`}),children:F(e)})}function im({message:e=`There is no page at this address.`}){let{namespace:t,repository:n}=J();h(`Not found`);let r=N.jsxs(`div`,{className:`row`,children:[N.jsx(x,{variant:`default`,component:R,to:`/`,children:`Go to the start page`}),t&&n&&N.jsx(x,{variant:`default`,component:R,to:g.namespace(t,`trash`),children:`Look in the trash`})]});return N.jsx(z,{page:!0,icon:nn,title:`Not found`,action:r,children:e})}function d(){return M(k,{})}function am(){let{namespace:e=``}=J();return ta(M(ep,{slug:e}).namespace,`The namespace ${e}`)}function om(){let{namespace:e,repository:t}=J(),n=`${e}/${t}`;return ta(M(tp,{path:n}).repository,`The repository ${n}`)}var sm=`purser-namespace`;function U(){let e=d().namespaces.nodes,t=J().namespace??localStorage.getItem(sm)??``,n=e.find(e=>e.slug===t),r=C({...j(ep,{slug:t}),enabled:!n&&t!==``}),i=n??r.data?.namespace??void 0;return D.useEffect(()=>{i&&localStorage.setItem(sm,i.slug)},[i]),i??e[0]}function W(e){return async()=>({Component:(await e()).default})}function u(e,t,n,r){return e.flatMap(({link:e,path:i})=>e&&(e.shown?.(t,n)??!0)?[{...e,label:typeof e.label==`string`?e.label:e.label(t),to:i?`${r}/${i}`:r,end:!i}]:[])}function cm(e,t){let n=[{...e,link:{...t,shown:e=>e.viewerRole===`ADMIN`}}];return{server:[{...e,link:{...t,shown:e=>e.role===`ADMIN`}}],namespace:n,repository:n}}var lm=(function(){let e=typeof document<`u`&&document.createElement(`link`).relList;return e&&e.supports&&e.supports(`modulepreload`)?`modulepreload`:`preload`})(),um={},dm={},eh=function(e,t,n){if(t in e)return e[t];let r=n();if(!r){e[t]=void 0;return}let i=r.then(()=>{e[t]=void 0},n=>{throw delete e[t],n});return e[t]=i,i},K=function(e,t,n){let r=Promise.resolve();if(t&&t.length>0){let e,i=document.querySelector(`meta[property=csp-nonce]`),a=i?.nonce||i?.getAttribute(`nonce`);r=function(e){return Promise.all(e.map(e=>Promise.resolve(e).then(e=>({status:`fulfilled`,value:e}),e=>({status:`rejected`,reason:e}))))}(t.map(t=>{var r;t=function(e){return`/`+e}(t,n);let i=(r=t,import.meta.resolve?new URL(import.meta.resolve(r)):new URL(r,import.meta.url)),o=i.pathname.endsWith(`.css`);return eh(um,i.href,()=>{if(e===void 0){e={all:new Set,styles:new Set};let t=document.getElementsByTagName(`link`);for(let n=t.length-1;n>=0;n--){let r=t[n];e.all.add(r.href),r.rel===`stylesheet`&&e.styles.add(r.href)}}let t=o?e.styles:e.all,n=o?dm[i.href]:void 0;if(!n&&t.has(i.href))return;let r=document.createElement(`link`);if(r.rel=o?`stylesheet`:lm,o||(r.as=`script`),r.crossOrigin=``,r.href=i.href,a&&r.setAttribute(`nonce`,a),n&&delete dm[i.href],n?.isConnected?n.replaceWith(r):document.head.appendChild(r),o)return new Promise((e,t)=>{let n=a=>{r.removeEventListener(`load`,n),r.removeEventListener(`error`,n),a.type===`error`?(dm[i.href]=r,t(Error(`Unable to preload CSS for ${i}`))):e(a)};r.addEventListener(`load`,n),r.addEventListener(`error`,n)})})}).filter(e=>e!==void 0))}function i(e){let t=new Event(`vite:preloadError`,{cancelable:!0});if(t.payload=e,window.dispatchEvent(t),!t.defaultPrevented)throw e}return r.then(t=>{for(let e of t||[])e.status===`rejected`&&i(e.reason);return e().catch(i)})},th={label:`Access`,icon:tr},nh=({viewerRole:e})=>e===`ADMIN`,rh={server:[{path:`access`,lazy:W(()=>K(()=>import(`./ServerAccessPage-BYdYVdFG.js`),__vite__mapDeps([0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17]))),link:{...th,label:`All access`,shown:e=>e.role===`ADMIN`}}],namespace:[{path:`access`,lazy:W(()=>K(()=>import(`./NamespaceAccessPage-C0gAS49w.js`),__vite__mapDeps([18,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17]))),link:{...th,shown:nh}}],repository:[{path:`access`,lazy:W(()=>K(()=>import(`./RepositoryAccessPage-DUZzq5gi.js`),__vite__mapDeps([19,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17]))),link:{...th,shown:nh}}]},ih=cm({path:`audit`,lazy:W(()=>K(()=>import(`./AuditPage-Bc7RKWV-.js`),__vite__mapDeps([20,4,2,21,5,12,9,10,11,22,13])))},{label:`Audit log`,icon:sr}),ah=[`B`,`KiB`,`MiB`,`GiB`,`TiB`,`PiB`];function oh(e){let t=Math.min(Math.floor(Math.log2(Math.max(e,1))/10),ah.length-1),n=e/1024**t;return`${n.toLocaleString(`en`,{maximumFractionDigits:+(n<100)})} ${ah[t]}`}function sh(e){return e.toLocaleString(`en`)}function ch(e,t,n=`${t}s`){return`${sh(e)} ${e===1?t:n}`}function q(e){return e.charAt(0).toUpperCase()+e.slice(1).toLowerCase().replaceAll(`_`,` `)}function lh(e){return e.replace(/^(sha\d+:[0-9a-f]{12})[0-9a-f]{52,}$/,`$1`)}var uh={s:`second`,m:`minute`,h:`hour`,d:`day`};function dh(e){let t=uh[e.replace(/^\d+/,``)];return t?ch(Number.parseInt(e,10),t):e}var m=864e5;function eg(e,t=Date.now()){return new Date(t+e*m).toISOString()}var tg=new Intl.RelativeTimeFormat(`en`),ng=[[`year`,365*m],[`month`,30*m],[`day`,m],[`hour`,36e5],[`minute`,6e4]];function rg(e){let t=Date.parse(e)-Date.now(),n=ng.find(([,e])=>Math.abs(t)>=e);return n?tg.format(Math.round(t/n[1]),n[0]):`just now`}function ig(e){return Number.parseInt(e,10)===0?`This namespace keeps no trash, so this cannot be undone.`:`You can restore from the trash for ${dh(e)}.`}var ag=[`READER`,`PUBLISHER`,`MAINTAINER`,`ADMIN`],og={READER:`download`,PUBLISHER:`download and publish`,MAINTAINER:`also delete and restore`,ADMIN:`everything`};function sg(e){return{value:e,label:`${q(e)}: ${og[e]}`}}function cg({role:e,scope:t}){return`${q(e)} on ${t??`the whole server`}`}function Y(e,t){return e!=null&&ag.indexOf(e)>=ag.indexOf(t)}function lg(e,t,n){return e.state===`ACTIVE`&&Y(t,n)}var ug={label:`Clean-up`,icon:re},dg={namespace:[{path:`cleanup`,lazy:W(()=>K(()=>import(`./NamespaceCleanupPage-B3xntjyJ.js`),__vite__mapDeps([23,2,5,4,7,24,25,11,6,8,12,10,13,15,26,27]))),link:{...ug,shown:({viewerRole:e})=>Y(e,`ADMIN`)}}],repository:[{path:`cleanup`,lazy:W(()=>K(()=>import(`./RepositoryCleanupPage-COZdRfhz.js`),__vite__mapDeps([28,4,2,7,25,11,26,29,8,9,10,12,13,14,24,5,6,15,27]))),link:{...ug,shown:({kind:e,viewerRole:t})=>e!==`VIRTUAL`&&Y(t,`MAINTAINER`)}}]},e_={server:[{path:`explorer`,lazy:W(()=>K(()=>import(`./ExplorerPage-DI-qMYxy.js`),__vite__mapDeps([30,2,4,17,7,16,21,5,12,31]))),link:{label:`API explorer`,icon:ae}}]},t_={server:[{path:`namespaces`,lazy:W(()=>K(()=>import(`./NamespacesPage-B72mshHP.js`),__vite__mapDeps([32,4,2,6,7,8,9,10,11,12,33,5]))),link:{label:`Namespaces`,icon:ne}}],namespace:[{path:`settings`,lazy:W(()=>K(()=>import(`./SettingsPage-DlWoIoy1.js`),__vite__mapDeps([34,5,4,2,7,26,29,13,33]))),link:{label:`Settings`,icon:ii,shown:({viewerRole:e})=>Y(e,`ADMIN`)}}]},n_={namespace:[{path:`operations`,lazy:W(()=>K(()=>import(`./OperationsPage-C8tTjJBB.js`),__vite__mapDeps([35,4,2,21,5,12,8,9,10,11,14,25,7,26,36]))),link:{label:`Operations`,icon:I,shown:(e,t)=>!t.anonymous}}]},r_={namespace:[{index:!0,lazy:W(()=>K(()=>import(`./OverviewPage-lKKnKPod.js`),__vite__mapDeps([37,2,4,38,7,15,8,13,10,11,12,39]))),link:{label:`Overview`,icon:un,shown:e=>e.viewerRole!=null}}]},i_={repository:[{index:!0,lazy:W(()=>K(()=>import(`./PackagesPage-JmaD9lLg.js`),__vite__mapDeps([40,4,2,38,41,12,21,5,26,29,42,43,7,8,13,10,11,44,9,14]))),link:{label:({kind:e})=>e===`VIRTUAL`?`Members`:`Packages`,icon:nr}},{path:`packages/:package`,lazy:W(()=>K(()=>import(`./PackageLayout-DiMjfGBm.js`),__vite__mapDeps([45,4,2,46,47,48,7]))),children:[{index:!0,lazy:W(()=>K(()=>import(`./PackagePage-CJ--Nz4E.js`),__vite__mapDeps([49,4,2,38,50,15,13,16,10,11,12,14,51,8,9,52,48,7])))},{path:`versions`,lazy:W(()=>K(()=>import(`./VersionsPage-Cio4LjMy.js`),__vite__mapDeps([53,2,4,11,46,41,12,21,5,26,29,42,43,7,51,52,8,9,10,14,48])))},{path:`tags`,lazy:W(()=>K(()=>import(`./TagsPage-uiPmFKLu.js`),__vite__mapDeps([54,4,2,47,41,12,21,5,26,29,42,43,7,51,8,9,10,11,14,48])))}]},{path:`packages/:package/versions/:version`,lazy:W(()=>K(()=>import(`./VersionPage-BnH5-Eyf.js`),__vite__mapDeps([55,4,2,47,7,43,26,48,29,50,15,13,16,10,11,12,14,51,8,9,52])))}]},a_=({role:e})=>e===`ADMIN`,o_={server:[{path:`users`,lazy:W(()=>K(()=>import(`./UsersPage-DBVNZbvj.js`),__vite__mapDeps([56,2,5,4,6,7,21,12,9,10,11,14,57,8]))),link:{label:`Users`,icon:ur,shown:a_}},{path:`users/:user`,lazy:W(()=>K(()=>import(`./UserPage-EfHS-9hH.js`),__vite__mapDeps([58,2,4,7,3,5,6,8,9,10,11,12,13,14,59,16,60,29,15,57])))},{path:`groups`,lazy:W(()=>K(()=>import(`./GroupsPage-CV2nfKgl.js`),__vite__mapDeps([61,6,4,2,7,21,5,12,8,9,10,11,57]))),link:{label:`Groups`,icon:ir,shown:a_}},{path:`groups/:group`,lazy:W(()=>K(()=>import(`./GroupPage-DqD-rbh2.js`),__vite__mapDeps([62,6,4,2,7,3,5,8,9,10,11,12,13,14,29,57])))},{path:`account`,lazy:W(()=>K(()=>import(`./AccountPage-Bdc1mYaq.js`),__vite__mapDeps([63,4,2,7,3,5,6,8,9,10,11,12,13,14,57])))}]},s_={repository:[{path:`upstream`,lazy:W(()=>K(()=>import(`./UpstreamPage-BJSnGdBP.js`),__vite__mapDeps([64,2,4,7,29,15,13,44]))),link:{label:`Upstream`,icon:ue,shown:({kind:e})=>e===`REMOTE`}},{path:`resolve`,lazy:W(()=>K(()=>import(`./ResolvePage-FutrvnjE.js`),__vite__mapDeps([65,2,4,7,12,13,10,11]))),link:{label:`Resolve`,icon:ai,shown:({kind:e})=>e!==`HOSTED`}}]},c_={namespace:[{path:`repositories`,lazy:W(()=>K(()=>import(`./RepositoriesPage-CbJnC7oI.js`),__vite__mapDeps([66,2,5,4,6,7,21,12,8,9,10,11,14,67,17]))),link:{label:`Repositories`,icon:r}}],repository:[{path:`setup`,lazy:W(()=>K(()=>import(`./SetUpPage-OQ2hUDit.js`),__vite__mapDeps([68,2,4,5,60,7,12,13,16]))),link:{label:`Set up`,icon:or}},{path:`settings`,lazy:W(()=>K(()=>import(`./SettingsPage-BKSWiXLV.js`),__vite__mapDeps([69,4,2,7,44,13,67,11,5,17]))),link:{label:`Settings`,icon:ii,shown:({namespace:e,viewerRole:t})=>lg(e,t,`MAINTAINER`)}}]},l_={server:[{path:`search`,lazy:W(()=>K(()=>import(`./SearchPage-CSrjU0_k.js`),__vite__mapDeps([70,4,2,21,5,12,8,9,10,11,14])))}]},u_={server:[{path:`tokens`,lazy:W(()=>K(()=>import(`./TokensPage-VjVRAPQx.js`),__vite__mapDeps([71,2,11,4,6,7,8,9,10,12,14,59,13,16,60,5]))),link:{label:`Tokens`,icon:ct,shown:e=>!e.anonymous}}]},d_=[r_,i_,s_,c_,{namespace:[{path:`trash`,lazy:W(()=>K(()=>import(`./TrashPage-DhemJvo6.js`),__vite__mapDeps([72,2,4,73,7,26,29,21,5,12,8,9,10,11,42,14,25]))),link:{label:`Trash`,icon:sn,shown:(e,t)=>!t.anonymous}}]},dg,n_,ih,cm({path:`webhooks`,children:[{index:!0,lazy:W(()=>K(()=>import(`./WebhooksPage-De9L0T5X.js`),__vite__mapDeps([74,2,6,4,7,22,13,8,9,10,11,12,14,75,16,76])))},{path:`:webhook`,lazy:W(()=>K(()=>import(`./WebhookPage-CRM9oAot.js`),__vite__mapDeps([77,2,4,7,22,13,29,15,21,5,12,8,9,10,11,16,14,75,76])))}]},{label:`Webhooks`,icon:ni}),o_,rh,t_,u_,l_,e_],e1=d_.flatMap(e=>e.server??[]),t1=d_.flatMap(e=>e.namespace??[]),n1=d_.flatMap(e=>e.repository??[]);function _(e){return/^[\w@%+=:,./-]+$/.test(e)?e:`'${e.replaceAll(`'`,`'\\''`)}'`}function r1(e){return e.replaceAll(`&`,`&amp;`).replaceAll(`<`,`&lt;`).replaceAll(`>`,`&gt;`)}function i1(e){return JSON.stringify(e).replaceAll(`$`,`\\$`)}function Z(e){return e.startsWith(`http:`)}function a1({url:e}){let t=Z(location.href);return{host:e.replace(/\/.*/,``),prefix:e,insecure:t,podman:t?` --tls-verify=false`:``,plain:t?` --plain-http`:``}}var Q={MAVEN:{label:`Maven`,icon:si,color:`#d9730d`,packageNoun:`artifact`,versionNoun:`version`,install({name:e,version:t,files:n}){let[r=``,i=``]=e.split(`:`),a=[`jar`,`war`,`aar`,`pom`].find(e=>n.some(t=>t.endsWith(`.${e}`)))??`jar`,o={groupId:r,artifactId:i,version:t,...a!==`jar`&&{type:a}},s=Object.entries(o).map(([e,t])=>`  <${e}>${r1(t)}</${e}>`),E=i1(`${e}:${t}`);return[{label:`Maven`,text:`<dependency>
${s.join(`
`)}
</dependency>`},{label:`Gradle`,text:`implementation(${a===`pom`?`platform(${E})`:E})`}]},setUp({url:e,path:t},n){let r=`purser-${t.replace(`/`,`-`)}`,i=r.replace(/[._-](.)/g,(e,t)=>t.toUpperCase()),a=`  <repository>
    <id>${r}</id>
    <url>${r1(e)}</url>
  </repository>`,o=[`repositories {`,`    maven {`,`        name = "${i}"`,`        url = uri(${i1(e)})`,...Z(e)?[`        isAllowInsecureProtocol = true`]:[],`        credentials(PasswordCredentials::class)`,`    }`,`}`];return[{client:`Maven`,steps:[{title:`Add the credentials`,note:`In ~/.m2/settings.xml`,text:`<settings>
  <servers>
    <server>
      <id>${r}</id>
      <username>token</username>
      <password>${n}</password>
    </server>
  </servers>
</settings>`},{title:`Resolve from this repository`,note:`In pom.xml${Z(e)?`. Maven refuses plain HTTP, except from localhost.`:``}`,text:`<repositories>
${a}
</repositories>`},{title:`Publish to it`,note:`In pom.xml. Then run mvn deploy.`,text:`<distributionManagement>
${a}
</distributionManagement>`,publishing:!0}]},{client:`Gradle`,steps:[{title:`Add the credentials`,note:`In ~/.gradle/gradle.properties`,text:`${i}Username=token
${i}Password=${n}`},{title:`Resolve from this repository`,note:`In build.gradle.kts`,text:o.join(`
`)},{title:`Publish to it`,note:`In build.gradle.kts, with the maven-publish plugin and a publication. Then run gradle publish.`,text:`publishing {
${o.map(e=>`    ${e}`).join(`
`)}
}`,publishing:!0}]}]}},NPM:{label:`npm`,icon:li,color:`#d6404a`,packageNoun:`package`,versionNoun:`version`,tagNoun:`dist-tag`,install({name:e,version:t}){let n=_(`${e}@${t}`),r=e.startsWith(`-`)?`-- ${n}`:n;return[{label:`npm`,text:`npm install ${r}`},{label:`pnpm`,text:`pnpm add ${r}`},{label:`Yarn`,text:`yarn add ${r}`},{label:`Bun`,text:`bun add ${r}`}]},setUp({url:e,kind:t,namespace:{slug:n}},r){let i=t===`HOSTED`,a=i?`Only @${n}/… comes from here, so other dependencies resolve as before. Any scope will do.`:`Every package comes from here.`,o={title:`Publish`,note:i?`From a package whose name starts with @${n}/`:void 0,publishing:!0},s=[`npmRegistryServer: "${e}"`,`npmPublishRegistry: "${e}"`,`npmAuthToken: "${r}"`];return[{client:`npm, pnpm, Bun, Yarn 1`,steps:[{title:`Add the registry`,note:`In ~/.npmrc. ${a}`,text:`${i?`@${n}:`:``}registry=${e}
${e.replace(/^https?:/,``)}:_authToken=${r}`},{...o,text:`npm publish`}]},{client:`Yarn 4`,steps:[{title:`Add the registry`,note:`In ~/.yarnrc.yml. ${a}`,text:[...i?[`npmScopes:`,`  "${n}":`,...[...s,`npmMinimalAgeGate: 0`].map(e=>`    ${e}`)]:[...s,`npmAlwaysAuth: true`],...Z(e)?[`unsafeHttpWhitelist: ["${new URL(e).hostname}"]`]:[]].join(`
`)},{...o,text:`yarn npm publish`}]}]}},OCI:{label:`OCI`,icon:n,color:`#2b87d1`,packageNoun:`image`,versionNoun:`manifest`,tagNoun:`tag`,install({repository:e,name:t,version:n,tag:r,type:i}){let{prefix:a,podman:o,plain:s}=a1(e),E=_(`${a}/${t}@${n}`),B=r?_(`${a}/${t}:${r}`):E;return i?.includes(`.helm.`)?[{label:`Helm`,text:`helm pull${s} oci://${B}`}]:i&&!/\.(image\.config|container\.image)\./.test(i)?[{label:`ORAS`,text:`oras pull${s} ${B}`}]:[{label:`Docker`,text:`docker pull ${B}`},{label:`Podman`,text:`podman pull${o} ${B}`},...r?[{label:`By digest`,text:`docker pull ${E}`}]:[]]},setUp(e,t){let{host:n,prefix:r,insecure:i,podman:a,plain:o}=a1(e),s=(e,r)=>({title:`Log in`,note:r,text:`echo ${_(t)} | ${e} ${_(n)} --username token --password-stdin`}),E=e=>({title:`Push`,text:e,publishing:!0}),B=e=>({title:`Pull`,text:e}),G=_(`${r}/app:1.0`);return[{client:`Docker`,steps:[s(`docker login`,i?`Docker takes plain HTTP only from localhost and its insecure-registries.`:void 0),E(`docker tag app:1.0 ${G}
docker push ${G}`),B(`docker pull ${G}`)]},{client:`Podman`,steps:[s(`podman login${a}`),E(`podman push${a} app:1.0 ${G}`),B(`podman pull${a} ${G}`)]},{client:`Helm`,steps:[s(`helm registry login${o}`),E(`helm push${o} chart-1.0.0.tgz ${_(`oci://${r}`)}`),B(`helm pull${o} ${_(`oci://${r}/chart`)} --version 1.0.0`)]},{client:`ORAS`,steps:[s(`oras login${o}`),E(`oras push${o} ${G} report.pdf`),B(`oras pull${o} ${G}`)]}]}}},o1=Object.keys(Q),s1=o1.map(e=>({value:e,label:Q[e].label}));function c1({format:e}){let{label:t,icon:n,color:r}=Q[e];return N.jsx(v,{miw:`max-content`,leftSection:N.jsx(n,{size:12,color:r}),children:t})}function l1({visibility:e}){return N.jsx(v,{color:e===`PUBLIC`?`green`:`gray`,leftSection:N.jsx(e===`PUBLIC`?le:ui,{size:11}),children:q(e)})}var u1={ACTIVE:`green`,APPLIED:`green`,DELIVERED:`green`,ANSWERED:`green`,HEALTHY:`green`,SUCCEEDED:`green`,RUNNING:`indigo`,BLOCKED:`yellow`,CONFLICT:`yellow`,FAILING:`yellow`,FROZEN:`yellow`,WITHHELD:`yellow`,FAILED:`red`};function d1({status:e,label:t=q(e)}){return N.jsx(v,{miw:`max-content`,color:u1[e]??`gray`,children:t})}function e0({names:e,more:t}){return N.jsxs(N.Fragment,{children:[e.map(e=>N.jsx(v,{color:`indigo`,maw:220,title:e,children:e},e)),t&&N.jsx(v,{children:`and more`})]})}function t0({label:e,links:t}){return N.jsx(`nav`,{className:`tabs`,"aria-label":e,children:t.map(({to:e,label:t,icon:n})=>N.jsxs(ea,{to:e,end:!0,children:[N.jsx(n,{size:15}),t]},e))})}function n0({onClose:e}){let t=D.useId(),n=ee(),[r,i]=D.useState(``),[a,o]=D.useState(0),[s]=se(r.trim(),100),{data:E,error:B,isPlaceholderData:G}=C({...j(su,{text:s,first:7}),enabled:s!==``,placeholderData:ot}),H=s?E?.search:void 0,I=s===r.trim()&&!G,p=`/search?${new URLSearchParams({text:r.trim()})}`,J=(H?.nodes??[]).map(({name:e,format:t,repository:n})=>({to:g.package(n.path,e),content:N.jsxs(N.Fragment,{children:[N.jsxs(`span`,{className:`grow`,children:[N.jsx(`span`,{className:`name`,children:e}),` `,N.jsx(`span`,{className:`dim small`,children:n.path})]}),N.jsx(c1,{format:t})]})}));return H?.pageInfo.hasNextPage&&J.push({to:p,content:N.jsx(`span`,{className:`dim`,children:`All results`})}),N.jsxs(P,{title:`Search packages`,size:620,onClose:e,children:[N.jsx(y,{"data-autofocus":!0,autoFocus:!0,mb:`xs`,role:`combobox`,"aria-label":`Package name`,"aria-expanded":J.length>0,"aria-controls":t,"aria-activedescendant":J[a]&&`${t}-${a}`,autoComplete:`off`,placeholder:`Any part of a name, in any repository`,leftSection:N.jsx(en,{size:15}),onKeyDown:function(t){let i={ArrowDown:1,ArrowUp:J.length-1}[t.key];i!==void 0&&J.length>0?(t.preventDefault(),o((a+i)%J.length)):t.key===`Enter`&&!t.nativeEvent.isComposing&&r.trim()&&(t.preventDefault(),n(I&&J[a]?.to||p),e())},onChange:e=>{i(e.currentTarget.value),o(0)}}),N.jsx(`div`,{id:t,role:`listbox`,"aria-label":`Results`,"aria-busy":!I,hidden:J.length===0,children:J.map(({to:n,content:r},i)=>N.jsx(R,{id:`${t}-${i}`,to:n,role:`option`,"aria-selected":i===a,tabIndex:-1,className:`result`,onClick:e,children:r},n))}),N.jsx(f,{error:B}),N.jsxs(`p`,{className:`dim small break`,role:`status`,children:[!s&&`Use ↑ and ↓ to choose, and Enter to open.`,I&&H?.nodes.length===0&&`No package that you may read has “${s}” in its name.`]})]})}function r0(){return N.jsx(S,{role:`status`,"aria-label":`Loading`,"aria-busy":!0,gap:`sm`,py:`md`,children:[`35%`,`100%`,`80%`].map(e=>N.jsx(ut,{h:16,w:e,opacity:.5},e))})}var i0=[{value:`auto`,label:`System`,icon:rn},{value:`light`,label:`Light`,icon:ar},{value:`dark`,label:`Dark`,icon:an}];function a0(){let{viewer:e}=d(),{pathname:t,search:n}=G(),{colorScheme:r,setColorScheme:i}=ri(),o=oe({mutationFn:()=>T(lu,{}).then(()=>location.assign(g.signIn()))});return N.jsxs(`div`,{className:`account`,children:[N.jsx(f,{error:o.error}),e.anonymous&&N.jsx(x,{component:R,to:g.signIn(t+n),fullWidth:!0,mb:`xs`,children:`Sign in`}),N.jsxs(b,{width:`target`,position:`top-start`,children:[N.jsx(b.Target,{children:N.jsxs(er,{className:`nav-item`,"aria-label":`${e.name??`Guest`}: account and theme`,children:[N.jsx(E,{size:16}),N.jsx(`span`,{className:`grow`,children:e.name??`Guest`}),N.jsx(ie,{size:14})]})}),N.jsxs(b.Dropdown,{children:[i0.map(({value:e,label:t,icon:n})=>N.jsxs(b.Item,{leftSection:N.jsx(n,{size:15}),rightSection:e===r&&N.jsx(a,{size:14}),onClick:()=>i(e),children:[t,` theme`]},e)),!e.anonymous&&N.jsxs(N.Fragment,{children:[N.jsx(b.Divider,{}),N.jsx(b.Item,{component:R,to:`/account`,leftSection:N.jsx(E,{size:15}),children:`Your account`}),N.jsx(b.Item,{leftSection:N.jsx(oi,{size:15}),onClick:()=>o.mutate(),children:`Sign out`})]})]})]})]})}function o0(){return N.jsxs(R,{to:`/`,className:`brand`,children:[N.jsx(`img`,{src:op,alt:``,width:24,height:24}),`Purser`]})}function s0({onSearch:e}){let{viewer:t,namespaces:n}=d(),r=U();return N.jsxs(N.Fragment,{children:[N.jsxs(er,{className:`nav-item outlined`,onClick:e,"aria-keyshortcuts":`/ Control+K Meta+K`,children:[N.jsx(en,{size:16}),N.jsx(`span`,{className:`grow`,children:`Search packages`}),N.jsx(cr,{size:`xs`,"aria-hidden":!0,children:`/`})]}),r&&N.jsxs(`nav`,{"aria-label":`Namespace`,children:[N.jsx(`p`,{className:`nav-heading`,children:`Namespace`}),N.jsxs(b,{width:`target`,position:`bottom-start`,children:[N.jsx(b.Target,{children:N.jsxs(er,{className:`nav-item strong`,"aria-label":`${r.slug}: switch namespace`,children:[N.jsx(`span`,{className:`initial`,"data-letter":r.slug[0]}),N.jsx(`span`,{className:`grow`,children:r.slug}),N.jsx(ie,{size:14})]})}),N.jsxs(b.Dropdown,{children:[n.nodes.map(({slug:e})=>N.jsx(b.Item,{component:R,to:g.namespace(e),rightSection:e===r.slug&&N.jsx(a,{size:14}),children:e},e)),N.jsx(b.Divider,{}),N.jsx(b.Item,{component:R,to:`/namespaces`,children:`All namespaces`})]})]}),u(t1,r,t,g.namespace(r.slug)).map(e=>N.jsx(c0,{...e},e.to))]}),N.jsxs(`nav`,{"aria-label":`Server`,children:[N.jsx(`p`,{className:`nav-heading`,children:`Server`}),u(e1,t,t,``).map(e=>N.jsx(c0,{...e,end:e.to===`/namespaces`},e.to))]}),N.jsx(a0,{})]})}function c0({to:e,end:t,label:n,icon:r}){return N.jsxs(ea,{to:e,end:t,className:`nav-item`,children:[N.jsx(r,{size:16}),n]})}var l0=D.lazy(()=>K(()=>import(`./OperationDialog-D0KIkVcr.js`),__vite__mapDeps([78,4,2,73,7,29,15,21,5,12,8,9,10,11,36,25,26])));function u0(){let e=i({predicate:({state:e})=>e.data===void 0}),{state:t}=lr();return(e>0||t!==`idle`)&&N.jsx(`div`,{className:`waiting`})}function d0(){let e=U();return!J().namespace||!e||e.state===`ACTIVE`?null:N.jsxs(lt,{color:`yellow`,icon:N.jsx(ei,{size:16}),mb:`lg`,children:[e.slug,` is `,e.state.toLowerCase(),`: nothing in it can be published, deleted or restored`,e.state===`BLOCKED`&&`, and package clients are refused`,`. An administrator of the server can change that in its settings.`]})}var ev={path:`repositories/:repository`,Component:function(){let e=om(),{viewer:t}=d(),{slug:n}=e.namespace,{artifactsCount:r,sizeBytes:i}=e.statistics;return J().package?N.jsx(V,{}):N.jsxs(N.Fragment,{children:[N.jsx(up,{crumbs:[{label:n,to:g.namespace(n)},{label:`Repositories`,to:g.namespace(n,`repositories`)}],title:e.name,badges:N.jsxs(N.Fragment,{children:[N.jsx(c1,{format:e.format}),e.kind!==`HOSTED`&&N.jsx(d1,{status:e.kind}),N.jsx(l1,{visibility:e.visibility})]}),description:[e.description,...e.kind===`VIRTUAL`?[]:[ch(r,Q[e.format].versionNoun),oh(i)]].filter(Boolean).join(` · `)}),N.jsx(t0,{label:`Repository`,links:u(n1,e,t,g.repository(e.path))}),N.jsx(V,{},e.id)]})},children:n1},tv=nt([{Component:function(){return N.jsxs(D.Suspense,{children:[N.jsx(V,{}),N.jsx(tn,{getKey:e=>e.pathname})]})},ErrorBoundary:rm,HydrateFallback:()=>null,children:[{path:`sign-in`,Component:function(){let[e]=X(),[t,n]=D.useState(!1);return h(`Sign in`),N.jsxs(`main`,{className:`sign-in`,children:[N.jsxs(`header`,{children:[N.jsx(`img`,{src:op,alt:``,width:44,height:44}),N.jsx(`h1`,{children:`Sign in to Purser`})]}),N.jsxs(`div`,{className:`card padded`,children:[N.jsx(em,{}),N.jsx(L,{submit:`Sign in`,onSubmit:async function(n){await T(cu,t?{token:n(`token`).trim()}:{username:n(`username`).trim(),password:n(`password`)}),location.replace(function(e){let t=URL.parse(e??`/`,location.origin);return t?.origin===location.origin?t.href:`/`}(e.get(`next`)))},wide:!0,children:t?N.jsx(y,{name:`token`,label:`API token`,type:`password`,autoComplete:`off`,required:!0,withAsterisk:!1,autoFocus:!0}):N.jsxs(N.Fragment,{children:[N.jsx(y,{name:`username`,label:`User name`,autoComplete:`username`,autoCapitalize:`none`,required:!0,withAsterisk:!1,autoFocus:!0}),N.jsx(y,{name:`password`,label:`Password`,type:`password`,autoComplete:`current-password`,required:!0,withAsterisk:!1})]})},String(t)),N.jsx(x,{variant:`subtle`,color:`gray`,fullWidth:!0,mt:`xs`,onClick:()=>n(!t),children:t?`Use a password instead`:`Use a token instead`})]}),N.jsx(di,{c:`dimmed`,size:`xs`,ta:`center`,children:`On a new server, sign in as admin. The first start printed the password, and saved it in the data directory.`})]})}},{Component:function(){let e=G(),t=X()[0].get(`operation`),[n,r]=D.useState(!1),[i,a]=D.useState(),o=()=>{a(void 0),r(!0)};return te([[`mod+K`,o]],[]),te([`/`,`shift+/`].map(e=>[e,o])),N.jsxs(`div`,{className:`shell`,children:[N.jsx(`a`,{className:`skip`,href:`#content`,children:`Skip to the content`}),N.jsx(u0,{}),N.jsxs(`header`,{className:`topbar`,children:[N.jsx(s,{size:`lg`,"aria-label":`Open the menu`,onClick:()=>a(e.key),children:N.jsx(ti,{size:18})}),N.jsx(o0,{}),N.jsx(s,{size:`lg`,ml:`auto`,"aria-label":`Search packages`,onClick:o,children:N.jsx(en,{size:18})})]}),N.jsxs(`aside`,{className:`rail`,children:[N.jsx(o0,{}),N.jsx(s0,{onSearch:o})]}),N.jsx(rr,{opened:i===e.key,onClose:()=>a(void 0),title:`Purser`,size:290,classNames:{body:`drawer`},children:N.jsx(s0,{onSearch:o})}),N.jsxs(`main`,{id:`content`,tabIndex:-1,children:[N.jsx(d0,{}),N.jsx(D.Suspense,{fallback:N.jsx(r0,{}),children:N.jsx(V,{})})]}),n&&N.jsx(n0,{onClose:()=>r(!1)}),N.jsx(D.Suspense,{children:t&&N.jsx(l0,{id:t})})]})},children:[{ErrorBoundary:rm,children:[{index:!0,Component:function(){let{viewer:e}=d(),t=U();return t?N.jsx(B,{replace:!0,to:g.namespace(t.slug)}):N.jsx(B,{replace:!0,to:e.anonymous?g.signIn():`/namespaces`})}},...e1,{path:`namespaces/:namespace`,children:[...t1,ev]},{path:`*`,Component:im}]}]}]}]),nv={closeButtonProps:{"aria-label":`Close`},overlayProps:{backgroundOpacity:.4}},rv=p({fontFamily:`-apple-system, BlinkMacSystemFont, "Segoe UI", Inter, Roboto, system-ui, sans-serif`,fontSizes:{xs:`0.75rem`,sm:`0.875rem`,md:`0.875rem`},headings:{fontWeight:`600`},defaultRadius:6,cursorType:`pointer`,respectReducedMotion:!0,primaryColor:`indigo`,primaryShade:8,colors:{dark:[`#e6e7eb`,`#c3c5cc`,`#9da0aa`,`#7c7f89`,`#3b3e47`,`#26282e`,`#1c1d22`,`#131417`,`#0e0f11`,`#09090b`]},components:{ActionIcon:{defaultProps:{variant:`subtle`,color:`gray`}},Badge:{defaultProps:{variant:`light`,color:`gray`,radius:`sm`,tt:`none`,fw:500,fz:`xs`,lts:0,px:7}},Button:{defaultProps:{fw:500}},Checkbox:{defaultProps:{radius:4}},Drawer:{defaultProps:nv},Menu:{defaultProps:{shadow:`md`,withInitialFocusPlaceholder:!1}},NativeSelect:{defaultProps:{rightSection:N.jsx(dn,{size:14})}},Modal:{defaultProps:{...nv,padding:`lg`,radius:10,yOffset:`10dvh`,xOffset:12}}}});function $(e,t,n){return{[`--mantine-color-${e}-text`]:t,[`--mantine-color-${e}-light-color`]:t,[`--mantine-color-${e}-light`]:n,[`--mantine-color-${e}-light-hover`]:n}}var iv=()=>({variables:{},light:{"--mantine-color-text":`#1b1d23`,"--mantine-color-dimmed":`#5f636e`,"--mantine-color-placeholder":`#70747f`,"--mantine-color-anchor":`#3651c9`,"--mantine-color-error":`#b42323`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#e4e5ea`,"--wash":`#f8f8fa`,"--hover":`#ededf1`,...$(`gray`,`#464a54`,`#efeff3`),...$(`indigo`,`#3148b4`,`#eaeefd`),...$(`green`,`#17692f`,`#e3f6e8`),...$(`yellow`,`#7d5200`,`#fdf3d7`),...$(`red`,`#b42323`,`#fdeaea`)},dark:{"--mantine-color-placeholder":`#9094a0`,"--mantine-color-anchor":`#9db1ff`,"--mantine-color-error":`#ff9b9b`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#282a31`,"--wash":`#18191d`,"--hover":`#24262c`,...$(`gray`,`#c3c5cc`,`#26282e`),...$(`indigo`,`#aebeff`,`#1f2644`),...$(`green`,`#7fdc9a`,`#152b1c`),...$(`yellow`,`#f2cb6b`,`#30270f`),...$(`red`,`#ff9b9b`,`#381a1a`)}}),av=document.querySelector(`meta[property=csp-nonce]`)?.nonce??``;function ov(e){e instanceof c||console.error(e)}ci(av),na.createRoot(document.getElementById(`root`),{onCaughtError:ov}).render(N.jsx(D.StrictMode,{children:N.jsx(ce,{theme:rv,cssVariablesResolver:iv,defaultColorScheme:`auto`,getStyleNonce:()=>av,children:N.jsx(st,{client:A,children:N.jsx(H,{router:tv,onError:ov})})})}));export{ra as $,ad as $t,z as A,rc as At,A as B,ao as Bt,q as C,sf as Cn,ls as Ct,om as D,os as Dt,am as E,ds as Et,cp as F,iu as Ft,dd as G,as as Gt,M as H,au as Ht,f as I,ou as It,no as J,uo as Jt,ro as K,tf as Kt,P as L,tp as Lt,up as M,il as Mt,lp as N,ef as Nt,d as O,nc as Ot,L as P,ru as Pt,oa as Q,nd as Qt,sp as R,np as Rt,ig as S,cf as Sn,ss as St,K as T,ec as Tt,da as U,eu as Ut,ap as V,ul as Vt,ua as W,su as Wt,sd as X,td as Xt,ld as Y,ed as Yt,sa as Z,du as Zt,sh as _,lf as _n,ts as _t,e0 as a,ia as an,ol as at,dh as b,uf as bn,us as bt,o1 as c,tl as cn,ud as ct,lg as d,nl as dn,el as dt,id as en,al as et,sg as f,cc as fn,aa as ft,oh as g,of as gn,oo as gt,ah as h,co as hn,to as ht,d1 as i,la as in,ll as it,tm as j,so as jt,g as k,ic as kt,Q as l,rl as ln,lo as lt,ag as m,oc as mn,is as mt,t0 as n,rd as nn,dc as nt,l1 as o,nu as on,uc as ot,cg as p,cd as pn,ns as pt,io as q,sc as qt,c1 as r,ca as rn,cl as rt,s1 as s,tu as sn,ac as st,r0 as t,od as tn,sl as tt,Y as u,lc as un,dl as ut,ch as v,af as vn,rs as vt,lh as w,nf as wn,cs as wt,rg as x,df as xn,tc as xt,eg as y,rf as yn,es as yt,j as z,eo as zt};