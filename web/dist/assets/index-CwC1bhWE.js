const __vite__mapDeps=(i,m=__vite__mapDeps,d=(m.f||(m.f=["assets/AuditPage-Udr4MCOo.js","assets/libraries-BvA4-NpL.js","assets/rolldown-runtime-BLXQ4ufn.js","assets/filters-CSN9PMgX.js","assets/NativeSelect-m_Za5iO_.js","assets/params-notKoF6q.js","assets/PagedTable-Nl_jbO2X.js","assets/Table-u64z8QGg.js","assets/arrow-up-BTgDmOaR.js","assets/scope-CRTJ9odx.js","assets/Section-Bm7dJGIw.js","assets/ExplorerPage-Wj-6mdlb.js","assets/Textarea-D36Ak2Kr.js","assets/client-CHqVkWTV.js","assets/Snippet-Cx-7Ts7x.js","assets/ExplorerPage-CIhXIyu5.css","assets/NamespacesPage-B4ZmxiPJ.js","assets/plus-BjlHeQYa.js","assets/Named-BsbvlYyU.js","assets/fields-DKRpyGZ3.js","assets/SettingsPage-P4xTPpOd.js","assets/show-CuAhvTSh.js","assets/ActionButton-CqoeNI59.js","assets/OperationsPage-kIrATXHI.js","assets/When-C2wm7Ljd.js","assets/progress-DSM84auP.js","assets/wording-DkfjL07k.js","assets/OverviewPage-CWvnXVe6.js","assets/package-open-D58Xv-Ji.js","assets/Facts-BPATiumc.js","assets/OverviewPage-DGtwt07V.css","assets/PackagesPage--x_nMo9G.js","assets/filter-LbNF5yDI.js","assets/selection-DLrkcoRY.js","assets/preview-BKci7bZK.js","assets/sources-BWD8Dhsy.js","assets/PackageLayout-CIb63VxY.js","assets/layers-BUuYN_mq.js","assets/tag-BE5Lj0jE.js","assets/scope-BsLXJOYf.js","assets/PackagePage-DFxR9HZv.js","assets/VersionDetails-CXDcqJmG.js","assets/manifests-D3fYrOEU.js","assets/ReferrerLinks-CTlHNRtG.js","assets/VersionsPage-CSSn8J8-.js","assets/TagsPage-BbWRrJXZ.js","assets/VersionPage-CwHCZMa-.js","assets/UpstreamPage-2jubzQHq.js","assets/ResolvePage-BOEP_XDf.js","assets/RepositoriesPage-Bl0pAda6.js","assets/fields-BjEIPK5w.js","assets/SetUpPage-Dt81bWHa.js","assets/TokenDialog-BIBUO2II.js","assets/SettingsPage-C1fto8_H.js","assets/SearchPage-C54Ej9A2.js","assets/TokensPage-hQIjTpyu.js","assets/TrashPage-gmudC0VV.js","assets/undo-2-Cxp6SzdG.js","assets/WebhooksPage-BoDFbNuQ.js","assets/WebhookDialog-YDoqGf-i.js","assets/WebhookDialog-D55KIWCy.css","assets/WebhookPage-DtULuHhU.js","assets/OperationDialog-CwBFRomD.js"])))=>i.map(i=>d[i]);
import{r as e}from"./rolldown-runtime-BLXQ4ufn.js";import{$ as t,A as n,At as r,B as i,Bt as a,C as o,Ct as s,D as v,E,F,Ft as d,G as f,H as ee,I,J,K as te,Kt as ne,L,M as re,Mt as ie,O as ae,P,Pt as oe,Q as se,Qt as ce,R as le,S as ue,T as de,U as dt,V as dr,W,X as tr,Y as sr,Z as it,_ as lr,a as rr,at,b as ct,bt as ln,c,ct as y,d as ti,dt as b,et,f as en,ft as x,g as tn,h as nn,ht as rn,i as an,it as S,j as on,k as sn,l as cn,lt,m as un,mt as dn,n as er,nt,o as nr,ot,p as ir,q as ar,r as or,rt,s as cr,st,t as ur,tt,u as ei,ut,v as ni,w as ri,x as ii,xt as ai,y as oi,yt as si,z as ci}from"./libraries-BvA4-NpL.js";import{i as C,o as w,r as li,t as T}from"./client-CHqVkWTV.js";var l=e(ce(),1),ui=ar(),D=class extends String{__apiType;value;__meta__;constructor(e,t){super(e),this.value=e,this.__meta__=t}toString(){return this.value}};new D(`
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
    `,{fragmentName:`OperationSummary`}),new D(`
    fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}
    `,{fragmentName:`NamespaceSummary`}),new D(`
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
}`,{fragmentName:`OperationDetails`}),new D(`
    fragment StorageParts on StorageDay {
  date
  deduplicatedSizeBytes
  trashedBytes
  unreferencedBytes
}
    `,{fragmentName:`StorageParts`}),new D(`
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
    `,{fragmentName:`UpstreamDetails`}),new D(`
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  config {
    mediaType
  }
}
    `,{fragmentName:`ManifestKind`}),new D(`
    fragment VersionDetails on Version {
  name
  sizeBytes
  exclusiveBytes
  license
  homepage
  deprecation
  readme
  publishedBy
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
}`,{fragmentName:`VersionDetails`}),new D(`
    fragment FilePage on FileConnection {
  nodes {
    name
    digest
    sizeBytes
    mediaType
    url
  }
  pageInfo {
    hasNextPage
    endCursor
  }
}
    `,{fragmentName:`FilePage`}),new D(`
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
}`,{fragmentName:`RelatedManifest`}),new D(`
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
}`,{fragmentName:`RelatedPage`}),new D(`
    fragment WebhookSettings on Webhook {
  id
  scope
  url
  description
  actions
  enabled
  failing
}
    `,{fragmentName:`WebhookSettings`}),new D(`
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
}`,{fragmentName:`RepositoryDetails`});var di=new D(`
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
    `),ea=new D(`
    query AuditActions {
  auditActions
}
    `),ta=new D(`
    mutation PackagesPreview($input: PackagesBulkDeleteInput!) {
  preview: packagesBulkDelete(input: $input) {
    id
  }
}
    `),na=new D(`
    mutation VersionsPreview($input: VersionsBulkDeleteInput!) {
  preview: versionsBulkDelete(input: $input) {
    id
  }
}
    `),ra=new D(`
    mutation ManifestsPreview($input: ManifestsBulkDeleteInput!) {
  preview: manifestsBulkDelete(input: $input) {
    id
  }
}
    `),ia=new D(`
    mutation TagsPreview($input: TagsBulkDeleteInput!) {
  preview: tagsBulkDelete(input: $input) {
    id
  }
}
    `),aa=new D(`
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
}`),oa=new D(`
    query NamespaceSettings($slug: String!) {
  namespace(slug: $slug) {
    quotaBytes
    statistics {
      lastReconciledAt
    }
  }
}
    `),sa=new D(`
    mutation NamespaceCreate($input: NamespaceCreateInput!) {
  namespaceCreate(input: $input) {
    slug
  }
}
    `),ca=new D(`
    mutation NamespaceUpdate($slug: String!, $input: NamespaceUpdateInput!) {
  namespaceUpdate(slug: $slug, input: $input) {
    slug
  }
}
    `),la=new D(`
    mutation NamespaceDelete($slug: String!) {
  namespaceDelete(slug: $slug)
}
    `),ua=new D(`
    mutation StorageReconcile($slug: String!) {
  storageReconcile(namespace: $slug) {
    id
  }
}
    `),da=new D(`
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
}`),eo=new D(`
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
}`),to=new D(`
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
}`),no=new D(`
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
    `),ro=new D(`
    mutation OperationApply($id: ID!) {
  next: operationApply(id: $id) {
    id
  }
}
    `),io=new D(`
    mutation OperationUndo($id: ID!) {
  next: operationUndo(id: $id) {
    id
  }
}
    `),ao=new D(`
    mutation OperationPurge($id: ID!) {
  next: operationPurge(id: $id) {
    id
  }
}
    `),oo=new D(`
    mutation OperationCancel($id: ID!) {
  next: operationCancel(id: $id) {
    id
  }
}
    `),so=new D(`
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
}`),co=new D(`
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
    `),lo=new D(`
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
    `),uo=new D(`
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
}`),es=new D(`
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
}`),ts=new D(`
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
    `),ns=new D(`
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
}`),rs=new D(`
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
    `),is=new D(`
    query Resolution($path: String!, $name: String!, $version: String) {
  resolution(repository: $path, package: $name, version: $version) {
    member
    kind
    outcome
    reason
  }
}
    `),as=new D(`
    mutation UpstreamTest($path: String!) {
  upstreamTest(repository: $path) {
    healthy
  }
}
    `),os=new D(`
    mutation UpstreamRefresh($path: String!) {
  upstreamRefresh(repository: $path) {
    path
  }
}
    `),ss=new D(`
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
    `),cs=new D(`
    mutation RepositoryCreate($input: RepositoryCreateInput!) {
  repositoryCreate(input: $input) {
    path
  }
}
    `),ls=new D(`
    mutation RepositoryUpdate($path: String!, $input: RepositoryUpdateInput!) {
  repositoryUpdate(path: $path, input: $input) {
    path
  }
}
    `),us=new D(`
    mutation RepositoryDelete($path: String!) {
  repositoryDelete(path: $path, force: true) {
    id
  }
}
    `),ds=new D(`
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
    `),ec=new D(`
    mutation SignIn($username: String, $password: String, $token: String) {
  signIn(username: $username, password: $password, token: $token) {
    name
  }
}
    `),tc=new D(`
    mutation SignOut {
  signOut {
    anonymous
  }
}
    `),nc=new D(`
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
    `),rc=new D(`
    mutation TokenCreate($input: TokenCreateInput!) {
  tokenCreate(input: $input) {
    secret
  }
}
    `),ic=new D(`
    mutation TokenRevoke($id: ID!) {
  tokenRevoke(id: $id) {
    id
  }
}
    `),ac=new D(`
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
    `),oc=new D(`
    query TrashSize($slug: String!) {
  namespace(slug: $slug) {
    statistics {
      trashedBytes
      unreferencedBytes
    }
  }
}
    `),sc=new D(`
    mutation TombstonesRestore($ids: [ID!]!) {
  tombstonesRestore(ids: $ids) {
    id
  }
}
    `),cc=new D(`
    mutation TombstonesPurge($ids: [ID!]!) {
  tombstonesPurge(ids: $ids) {
    id
  }
}
    `),lc=new D(`
    mutation TrashEmpty($slug: String!, $repository: String) {
  trashEmpty(namespace: $slug, repository: $repository) {
    id
  }
}
    `),uc=new D(`
    mutation GarbageCollect($slug: String!) {
  garbageCollect(namespace: $slug) {
    id
  }
}
    `),dc=new D(`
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
}`),el=new D(`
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
  }
  pageInfo {
    hasNextPage
    endCursor
  }
}`),tl=new D(`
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
  }
  pageInfo {
    hasNextPage
    endCursor
  }
}`),nl=new D(`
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
}`),rl=new D(`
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
}`),il=new D(`
    mutation TagSet($input: TagSetInput!) {
  tagSet(input: $input) {
    name
  }
}
    `),al=new D(`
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
}`),ol=new D(`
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
}`),sl=new D(`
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
    `),cl=new D(`
    mutation WebhookCreate($input: WebhookCreateInput!) {
  webhookCreate(input: $input) {
    secret
  }
}
    `),ll=new D(`
    mutation WebhookUpdate($id: ID!, $input: WebhookUpdateInput!) {
  webhookUpdate(id: $id, input: $input) {
    id
  }
}
    `),ul=new D(`
    mutation WebhookRotateSecret($id: ID!) {
  webhookRotateSecret(id: $id) {
    secret
  }
}
    `),dl=new D(`
    mutation WebhookDelete($id: ID!) {
  webhookDelete(id: $id)
}
    `),eu=new D(`
    mutation WebhookPing($id: ID!) {
  webhookPing(id: $id) {
    id
  }
}
    `),tu=new D(`
    mutation WebhookRedeliver($id: ID!, $deliveries: [ID!]) {
  webhookRedeliver(id: $id, deliveries: $deliveries)
}
    `),O=new D(`
    query Session {
  viewer {
    name
    anonymous
    role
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
}`),nu=new D(`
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
}`),ru=new D(`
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
}`),iu=new D(`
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
    `);function au(e){(C(e,`UNAUTHENTICATED`)||C(e,`NOT_FOUND`))&&k.invalidateQueries(A(O,{}),{cancelRefetch:!1})}var k=new t({queryCache:new et({onError:(e,{queryKey:t})=>t[0]!==O.toString()&&au(e)}),mutationCache:new tt({onError:au,onSuccess:()=>void su()}),defaultOptions:{queries:{networkMode:`always`,retry:(e,t)=>e<1&&!(t instanceof T)},mutations:{networkMode:`always`}}});function ou(){k.removeQueries({type:`inactive`,fetchStatus:`idle`})}function su(){return ou(),k.invalidateQueries()}function A(e,t){return tr({queryKey:[e.toString(),t],queryFn:()=>w(e,t)})}function j(e,t){return it(A(e,t)).data}var cu=`/assets/logo-Cbv_omfD.svg`,M=oe();function N({title:e,onClose:t,size:n=480,children:r}){let[i]=l.useState(document.activeElement);return l.useEffect(()=>()=>{i instanceof HTMLElement&&i.focus({preventScroll:!0})},[i]),M.jsx(st,{opened:!0,title:e,onClose:t,size:n,returnFocus:!1,children:r})}function lu({label:e,children:t,...n}){let[r,i]=l.useState(!1);return M.jsxs(M.Fragment,{children:[M.jsx(b,{...n,onClick:()=>i(!0),children:e}),r&&t(()=>i(!1))]})}function g(e){return(e instanceof Error?e.message:String(e)).replace(/^(the|a|an|this|that|no|only|there|you|wrong) /,e=>e.charAt(0).toUpperCase()+e.slice(1))}function u({error:e}){return e?M.jsx(rn,{color:`red`,p:`sm`,icon:M.jsx(ri,{size:16}),children:g(e)}):null}function p({submit:e,onSubmit:t,children:n,onCancel:r,danger:i,disabled:a,done:o,wide:s}){let v=l.useRef(null),E=J({mutationFn:e=>t(t=>String(e.get(t)??``)),onError(e){let t=e instanceof T&&v.current?.elements.namedItem(e.field?.split(`.`).at(-1)??``);t instanceof HTMLElement&&t.focus()}});return M.jsx(`form`,{ref:v,onChange:()=>E.isSuccess&&E.reset(),onSubmit:e=>{e.preventDefault(),E.isPending||E.mutate(new FormData(e.currentTarget))},children:M.jsxs(at,{children:[n,M.jsx(u,{error:E.error}),M.jsxs(ln,{gap:`xs`,mt:4,justify:r?`end`:`start`,children:[r&&M.jsx(b,{variant:`default`,onClick:r,children:`Cancel`}),M.jsx(b,{type:`submit`,color:i?`red`:void 0,fullWidth:s,disabled:a,loading:E.isPending,children:e}),o&&M.jsx(`span`,{className:`dim`,role:`status`,children:E.isSuccess&&o})]})]})})}function uu({title:e,onClose:t,onSubmit:n,...r}){return M.jsx(N,{title:e,onClose:t,children:M.jsx(p,{...r,onCancel:t,onSubmit:e=>n(e).then(t)})})}function du({typed:e,children:t,...n}){let[r,i]=l.useState(``);return M.jsxs(uu,{...n,danger:!0,disabled:e!==void 0&&r.trim()!==e,children:[t,e&&M.jsx(S,{label:`Type ${e} to confirm`,autoComplete:`off`,"data-autofocus":!0,onChange:e=>i(e.currentTarget.value)})]})}function h(...e){let t=[...e,`Purser`].filter(Boolean).join(` · `);l.useEffect(()=>{document.title=t},[t])}function ed({title:e,crumbs:t,badges:n,description:r,actions:i}){return h(e,t?.at(-1)?.label),M.jsxs(`header`,{className:`page-header`,children:[M.jsxs(`div`,{children:[t&&M.jsx(`nav`,{className:`crumbs`,"aria-label":`Breadcrumb`,children:t.map(({label:e,to:t})=>M.jsxs(l.Fragment,{children:[M.jsx(P,{to:t,children:e}),M.jsx(`span`,{"aria-hidden":!0,children:`/`})]},t))}),M.jsxs(`div`,{className:`row`,children:[M.jsx(`h1`,{children:e}),n]}),r&&M.jsx(`p`,{className:`dim break`,children:r})]}),i&&M.jsx(`div`,{className:`row`,children:i})]})}function R({icon:e,title:t,children:n,action:r,page:i}){return M.jsxs(`div`,{className:i?`empty`:`empty card`,children:[M.jsx(e,{size:20}),i?M.jsx(`h1`,{children:t}):M.jsx(`strong`,{children:t}),M.jsx(`p`,{className:`dim`,children:n}),r]})}function td(){return M.jsx(R,{icon:cn,title:`Nothing matches`,children:`Change or clear the filters to see more.`})}function nd(e){return encodeURIComponent(e).replaceAll(`%40`,`@`).replaceAll(`%3A`,`:`)}function rd(e,...t){return[e,...t.map(nd)].join(`/`)}var z={signIn:e=>e?`/sign-in?${new URLSearchParams({next:e})}`:`/sign-in`,namespace:(e,...t)=>rd(`/namespaces`,e,...t),repository(e,...t){let[n=``,r=``]=e.split(`/`);return z.namespace(n,`repositories`,r,...t)},package:(e,t,...n)=>z.repository(e,`packages`,t,...n),version:(e,t,n)=>z.package(e,t,`versions`,n)};function id(){let e=f(),{pathname:t,search:n}=dr(),r=se(A(O,{}));l.useEffect(ou);let i=C(e,`NOT_FOUND`),a=C(e,`FORBIDDEN`)||C(e,`UNAUTHENTICATED`);return(i||a)&&r.data?.viewer.anonymous?M.jsx(I,{replace:!0,to:z.signIn(t+n)}):i?M.jsx(ad,{message:g(e)}):M.jsx(R,{page:!0,icon:ri,title:a?`Your role does not allow this`:`This page could not be shown`,action:M.jsx(b,{variant:`default`,onClick:()=>location.reload(),children:`Try again`}),children:g(e)})}function ad({message:e=`There is no page at this address.`}){let{namespace:t,repository:n}=W();h(`Not found`);let r=M.jsxs(`div`,{className:`row`,children:[M.jsx(b,{variant:`default`,component:P,to:`/`,children:`Go to the start page`}),t&&n&&M.jsx(b,{variant:`default`,component:P,to:z.namespace(t,`trash`),children:`Look in the trash`})]});return M.jsx(R,{page:!0,icon:cn,title:`Not found`,action:r,children:e})}function B(){return j(O,{})}function od(){let{namespace:e=``}=W();return li(j(nu,{slug:e}).namespace,`The namespace ${e}`)}function sd(){let{namespace:e,repository:t}=W(),n=`${e}/${t}`;return li(j(ru,{path:n}).repository,`The repository ${n}`)}var cd=`purser-namespace`;function V(){let e=B().namespaces.nodes,t=W().namespace??localStorage.getItem(cd)??``,n=e.find(e=>e.slug===t),r=se({...A(nu,{slug:t}),enabled:!n&&t!==``}),i=n??r.data?.namespace??void 0;return l.useEffect(()=>{i&&localStorage.setItem(cd,i.slug)},[i]),i??e[0]}function H(e){return async()=>({Component:(await e()).default})}function U(e,t,n,r){return e.flatMap(({link:e,path:i})=>e&&(e.shown?.(t,n)??!0)?[{...e,label:typeof e.label==`string`?e.label:e.label(t),to:i?`${r}/${i}`:r,end:!i}]:[])}function ld(e,t){let n=[{...e,link:{...t,shown:e=>e.viewerRole===`ADMIN`}}];return{server:[{...e,link:{...t,shown:e=>e.role===`ADMIN`}}],namespace:n,repository:n}}var ud=(function(){let e=typeof document<`u`&&document.createElement(`link`).relList;return e&&e.supports&&e.supports(`modulepreload`)?`modulepreload`:`preload`})(),dd={},_={},ef=function(e,t,n){if(t in e)return e[t];let r=n();if(!r){e[t]=void 0;return}let i=r.then(()=>{e[t]=void 0},n=>{throw delete e[t],n});return e[t]=i,i},G=function(e,t,n){let r=Promise.resolve();if(t&&t.length>0){let e,i=document.querySelector(`meta[property=csp-nonce]`),a=i?.nonce||i?.getAttribute(`nonce`);r=function(e){return Promise.all(e.map(e=>Promise.resolve(e).then(e=>({status:`fulfilled`,value:e}),e=>({status:`rejected`,reason:e}))))}(t.map(t=>{var r;t=function(e){return`/`+e}(t,n);let i=(r=t,import.meta.resolve?new URL(import.meta.resolve(r)):new URL(r,import.meta.url)),o=i.pathname.endsWith(`.css`);return ef(dd,i.href,()=>{if(e===void 0){e={all:new Set,styles:new Set};let t=document.getElementsByTagName(`link`);for(let n=t.length-1;n>=0;n--){let r=t[n];e.all.add(r.href),r.rel===`stylesheet`&&e.styles.add(r.href)}}let t=o?e.styles:e.all,n=o?_[i.href]:void 0;if(!n&&t.has(i.href))return;let r=document.createElement(`link`);if(r.rel=o?`stylesheet`:ud,o||(r.as=`script`),r.crossOrigin=``,r.href=i.href,a&&r.setAttribute(`nonce`,a),n&&delete _[i.href],n?.isConnected?n.replaceWith(r):document.head.appendChild(r),o)return new Promise((e,t)=>{let n=a=>{r.removeEventListener(`load`,n),r.removeEventListener(`error`,n),a.type===`error`?(_[i.href]=r,t(Error(`Unable to preload CSS for ${i}`))):e(a)};r.addEventListener(`load`,n),r.addEventListener(`error`,n)})})}).filter(e=>e!==void 0))}function i(e){let t=new Event(`vite:preloadError`,{cancelable:!0});if(t.payload=e,window.dispatchEvent(t),!t.defaultPrevented)throw e}return r.then(t=>{for(let e of t||[])e.status===`rejected`&&i(e.reason);return e().catch(i)})},tf=ld({path:`audit`,lazy:H(()=>G(()=>import(`./AuditPage-Udr4MCOo.js`),__vite__mapDeps([0,1,2,3,4,5,6,7,8,9,10])))},{label:`Audit log`,icon:ei}),nf={server:[{path:`explorer`,lazy:H(()=>G(()=>import(`./ExplorerPage-Wj-6mdlb.js`),__vite__mapDeps([11,2,1,12,13,14,3,4,5,15]))),link:{label:`API explorer`,icon:n}}]},K=[`READER`,`PUBLISHER`,`MAINTAINER`,`ADMIN`];function q(e,t){return e!=null&&K.indexOf(e)>=K.indexOf(t)}function rf(e,t,n){return e.state===`ACTIVE`&&q(t,n)}var af={server:[{path:`namespaces`,lazy:H(()=>G(()=>import(`./NamespacesPage-B4ZmxiPJ.js`),__vite__mapDeps([16,1,2,17,13,18,6,7,8,5,19,4]))),link:{label:`Namespaces`,icon:sn}}],namespace:[{path:`settings`,lazy:H(()=>G(()=>import(`./SettingsPage-P4xTPpOd.js`),__vite__mapDeps([20,4,1,2,13,21,22,10,19]))),link:{label:`Settings`,icon:cr,shown:({viewerRole:e})=>q(e,`ADMIN`)}}]},of={namespace:[{path:`operations`,lazy:H(()=>G(()=>import(`./OperationsPage-kIrATXHI.js`),__vite__mapDeps([23,1,2,3,4,5,18,6,7,8,24,25,13,21,26]))),link:{label:`Operations`,icon:re,shown:(e,t)=>!t.anonymous}}]},sf={namespace:[{index:!0,lazy:H(()=>G(()=>import(`./OverviewPage-CWvnXVe6.js`),__vite__mapDeps([27,2,1,28,13,29,18,10,7,8,5,30]))),link:{label:`Overview`,icon:ae,shown:e=>e.viewerRole!=null}}]},cf={repository:[{index:!0,lazy:H(()=>G(()=>import(`./PackagesPage--x_nMo9G.js`),__vite__mapDeps([31,1,2,28,32,5,3,4,21,22,33,34,13,18,10,7,8,35,6,24]))),link:{label:({kind:e})=>e===`VIRTUAL`?`Members`:`Packages`,icon:ti}},{path:`packages/:package`,lazy:H(()=>G(()=>import(`./PackageLayout-CIb63VxY.js`),__vite__mapDeps([36,1,2,37,38,39,13]))),children:[{index:!0,lazy:H(()=>G(()=>import(`./PackagePage-DFxR9HZv.js`),__vite__mapDeps([40,1,2,28,41,29,10,14,7,8,5,24,42,18,6,43,39,13])))},{path:`versions`,lazy:H(()=>G(()=>import(`./VersionsPage-CSSn8J8-.js`),__vite__mapDeps([44,2,1,8,37,32,5,3,4,21,22,33,34,13,42,43,18,6,7,24,39])))},{path:`tags`,lazy:H(()=>G(()=>import(`./TagsPage-BbWRrJXZ.js`),__vite__mapDeps([45,1,2,38,32,5,3,4,21,22,33,34,13,42,18,6,7,8,24,39])))}]},{path:`packages/:package/versions/:version`,lazy:H(()=>G(()=>import(`./VersionPage-CwHCZMa-.js`),__vite__mapDeps([46,1,2,38,13,34,21,39,22,41,29,10,14,7,8,5,24,42,18,6,43])))}]},lf={repository:[{path:`upstream`,lazy:H(()=>G(()=>import(`./UpstreamPage-2jubzQHq.js`),__vite__mapDeps([47,2,1,13,22,29,10,35]))),link:{label:`Upstream`,icon:ue,shown:({kind:e})=>e===`REMOTE`}},{path:`resolve`,lazy:H(()=>G(()=>import(`./ResolvePage-BOEP_XDf.js`),__vite__mapDeps([48,2,1,13,5,10,7,8]))),link:{label:`Resolve`,icon:nr,shown:({kind:e})=>e!==`HOSTED`}}]},uf={namespace:[{path:`repositories`,lazy:H(()=>G(()=>import(`./RepositoriesPage-Bl0pAda6.js`),__vite__mapDeps([49,2,4,1,17,13,3,5,18,6,7,8,24,50,12]))),link:{label:`Repositories`,icon:on}}],repository:[{path:`setup`,lazy:H(()=>G(()=>import(`./SetUpPage-Dt81bWHa.js`),__vite__mapDeps([51,2,1,4,52,13,5,10,14]))),link:{label:`Set up`,icon:or}},{path:`settings`,lazy:H(()=>G(()=>import(`./SettingsPage-C1fto8_H.js`),__vite__mapDeps([53,1,2,13,35,10,50,8,4,12]))),link:{label:`Settings`,icon:cr,shown:({namespace:e,viewerRole:t})=>rf(e,t,`MAINTAINER`)}}]},df={server:[{path:`search`,lazy:H(()=>G(()=>import(`./SearchPage-C54Ej9A2.js`),__vite__mapDeps([54,1,2,3,4,5,18,6,7,8,24])))}]},ep={server:[{path:`tokens`,lazy:H(()=>G(()=>import(`./TokensPage-hQIjTpyu.js`),__vite__mapDeps([55,2,8,1,17,13,18,6,7,5,10,14,24,52,4]))),link:{label:`Tokens`,icon:lr,shown:e=>!e.anonymous}}]},m=[sf,cf,lf,uf,{namespace:[{path:`trash`,lazy:H(()=>G(()=>import(`./TrashPage-gmudC0VV.js`),__vite__mapDeps([56,2,1,57,13,21,22,3,4,5,18,6,7,8,33,24,25]))),link:{label:`Trash`,icon:er,shown:(e,t)=>!t.anonymous}}]},of,tf,ld({path:`webhooks`,children:[{index:!0,lazy:H(()=>G(()=>import(`./WebhooksPage-BoDFbNuQ.js`),__vite__mapDeps([58,2,17,1,13,9,10,18,6,7,8,5,24,59,14,60])))},{path:`:webhook`,lazy:H(()=>G(()=>import(`./WebhookPage-DtULuHhU.js`),__vite__mapDeps([61,2,1,13,9,10,22,29,3,4,5,18,6,7,8,14,24,59,60])))}]},{label:`Webhooks`,icon:ur}),af,ep,df,nf],tp=m.flatMap(e=>e.server??[]),np=m.flatMap(e=>e.namespace??[]),rp=m.flatMap(e=>e.repository??[]);function Y(e){return/^[\w@%+=:,./-]+$/.test(e)?e:`'${e.replaceAll(`'`,`'\\''`)}'`}function ip(e){return e.replaceAll(`&`,`&amp;`).replaceAll(`<`,`&lt;`).replaceAll(`>`,`&gt;`)}function ap(e){return JSON.stringify(e).replaceAll(`$`,`\\$`)}function X(e){return e.startsWith(`http:`)}function op({url:e}){let t=X(location.href);return{host:e.replace(/\/.*/,``),prefix:e,insecure:t,podman:t?` --tls-verify=false`:``,plain:t?` --plain-http`:``}}var Z={MAVEN:{label:`Maven`,icon:ii,color:`#d9730d`,packageNoun:`artifact`,versionNoun:`version`,install({name:e,version:t,files:n}){let[r=``,i=``]=e.split(`:`),a=[`jar`,`war`,`aar`,`pom`].find(e=>n.some(t=>t.endsWith(`.${e}`)))??`jar`,o={groupId:r,artifactId:i,version:t,...a!==`jar`&&{type:a}},s=Object.entries(o).map(([e,t])=>`  <${e}>${ip(t)}</${e}>`),v=ap(`${e}:${t}`);return[{label:`Maven`,text:`<dependency>
${s.join(`
`)}
</dependency>`},{label:`Gradle`,text:`implementation(${a===`pom`?`platform(${v})`:v})`}]},setUp({url:e,path:t},n){let r=`purser-${t.replace(`/`,`-`)}`,i=r.replace(/[._-](.)/g,(e,t)=>t.toUpperCase()),a=`  <repository>
    <id>${r}</id>
    <url>${ip(e)}</url>
  </repository>`,o=[`repositories {`,`    maven {`,`        name = "${i}"`,`        url = uri(${ap(e)})`,...X(e)?[`        isAllowInsecureProtocol = true`]:[],`        credentials(PasswordCredentials::class)`,`    }`,`}`];return[{client:`Maven`,steps:[{title:`Add the credentials`,note:`In ~/.m2/settings.xml`,text:`<settings>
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
}`,publishing:!0}]}]}},NPM:{label:`npm`,icon:ni,color:`#d6404a`,packageNoun:`package`,versionNoun:`version`,tagNoun:`dist-tag`,install({name:e,version:t}){let n=Y(`${e}@${t}`),r=e.startsWith(`-`)?`-- ${n}`:n;return[{label:`npm`,text:`npm install ${r}`},{label:`pnpm`,text:`pnpm add ${r}`},{label:`Yarn`,text:`yarn add ${r}`},{label:`Bun`,text:`bun add ${r}`}]},setUp({url:e,kind:t,namespace:{slug:n}},r){let i=t===`HOSTED`,a=i?`Only @${n}/… comes from here, so other dependencies resolve as before. Any scope will do.`:`Every package comes from here.`,o={title:`Publish`,note:i?`From a package whose name starts with @${n}/`:void 0,publishing:!0},s=[`npmRegistryServer: "${e}"`,`npmPublishRegistry: "${e}"`,`npmAuthToken: "${r}"`];return[{client:`npm, pnpm, Bun, Yarn 1`,steps:[{title:`Add the registry`,note:`In ~/.npmrc. ${a}`,text:`${i?`@${n}:`:``}registry=${e}
${e.replace(/^https?:/,``)}:_authToken=${r}`},{...o,text:`npm publish`}]},{client:`Yarn 4`,steps:[{title:`Add the registry`,note:`In ~/.yarnrc.yml. ${a}`,text:[...i?[`npmScopes:`,`  "${n}":`,...[...s,`npmMinimalAgeGate: 0`].map(e=>`    ${e}`)]:[...s,`npmAlwaysAuth: true`],...X(e)?[`unsafeHttpWhitelist: ["${new URL(e).hostname}"]`]:[]].join(`
`)},{...o,text:`yarn npm publish`}]}]}},OCI:{label:`OCI`,icon:ct,color:`#2b87d1`,packageNoun:`image`,versionNoun:`manifest`,tagNoun:`tag`,install({repository:e,name:t,version:n,tag:r,type:i}){let{prefix:a,podman:o,plain:s}=op(e),v=Y(`${a}/${t}@${n}`),E=r?Y(`${a}/${t}:${r}`):v;return i?.includes(`.helm.`)?[{label:`Helm`,text:`helm pull${s} oci://${E}`}]:i&&!/\.(image\.config|container\.image)\./.test(i)?[{label:`ORAS`,text:`oras pull${s} ${E}`}]:[{label:`Docker`,text:`docker pull ${E}`},{label:`Podman`,text:`podman pull${o} ${E}`},...r?[{label:`By digest`,text:`docker pull ${v}`}]:[]]},setUp(e,t){let{host:n,prefix:r,insecure:i,podman:a,plain:o}=op(e),s=(e,r)=>({title:`Log in`,note:r,text:`echo ${Y(t)} | ${e} ${Y(n)} --username token --password-stdin`}),v=e=>({title:`Push`,text:e,publishing:!0}),E=e=>({title:`Pull`,text:e}),F=Y(`${r}/app:1.0`);return[{client:`Docker`,steps:[s(`docker login`,i?`Docker takes plain HTTP only from localhost and its insecure-registries.`:void 0),v(`docker tag app:1.0 ${F}
docker push ${F}`),E(`docker pull ${F}`)]},{client:`Podman`,steps:[s(`podman login${a}`),v(`podman push${a} app:1.0 ${F}`),E(`podman pull${a} ${F}`)]},{client:`Helm`,steps:[s(`helm registry login${o}`),v(`helm push${o} chart-1.0.0.tgz ${Y(`oci://${r}`)}`),E(`helm pull${o} ${Y(`oci://${r}/chart`)} --version 1.0.0`)]},{client:`ORAS`,steps:[s(`oras login${o}`),v(`oras push${o} ${F} report.pdf`),E(`oras pull${o} ${F}`)]}]}}},sp=Object.keys(Z),cp=sp.map(e=>({value:e,label:Z[e].label})),lp=[`B`,`KiB`,`MiB`,`GiB`,`TiB`,`PiB`];function up(e){let t=Math.min(Math.floor(Math.log2(Math.max(e,1))/10),lp.length-1),n=e/1024**t;return`${n.toLocaleString(`en`,{maximumFractionDigits:+(n<100)})} ${lp[t]}`}function dp(e){return e.toLocaleString(`en`)}function em(e,t,n=`${t}s`){return`${dp(e)} ${e===1?t:n}`}function tm(e){return e.charAt(0).toUpperCase()+e.slice(1).toLowerCase().replaceAll(`_`,` `)}function nm(e){return e.replace(/^(sha\d+:[0-9a-f]{12})[0-9a-f]{52,}$/,`$1`)}var rm={s:`second`,m:`minute`,h:`hour`,d:`day`};function im(e){let t=rm[e.replace(/^\d+/,``)];return t?em(Number.parseInt(e,10),t):e}var Q=864e5;function am(e,t=Date.now()){return new Date(t+e*Q).toISOString()}var om=new Intl.RelativeTimeFormat(`en`),sm=[[`year`,365*Q],[`month`,30*Q],[`day`,Q],[`hour`,36e5],[`minute`,6e4]];function cm(e){let t=Date.parse(e)-Date.now(),n=sm.find(([,e])=>Math.abs(t)>=e);return n?om.format(Math.round(t/n[1]),n[0]):`just now`}function lm(e){return Number.parseInt(e,10)===0?`This namespace keeps no trash, so this cannot be undone.`:`You can restore from the trash for ${im(e)}.`}function um({format:e}){let{label:t,icon:n,color:r}=Z[e];return M.jsx(x,{miw:`max-content`,leftSection:M.jsx(n,{size:12,color:r}),children:t})}function dm({visibility:e}){return M.jsx(x,{color:e===`PUBLIC`?`green`:`gray`,leftSection:M.jsx(e===`PUBLIC`?oi:tn,{size:11}),children:tm(e)})}var eh={ACTIVE:`green`,APPLIED:`green`,DELIVERED:`green`,ANSWERED:`green`,HEALTHY:`green`,SUCCEEDED:`green`,RUNNING:`indigo`,BLOCKED:`yellow`,CONFLICT:`yellow`,FAILING:`yellow`,FROZEN:`yellow`,WITHHELD:`yellow`,FAILED:`red`};function th({status:e,label:t=tm(e)}){return M.jsx(x,{miw:`max-content`,color:eh[e]??`gray`,children:t})}function nh({names:e,more:t}){return M.jsxs(M.Fragment,{children:[e.map(e=>M.jsx(x,{color:`indigo`,maw:220,title:e,children:e},e)),t&&M.jsx(x,{children:`and more`})]})}function rh({label:e,links:t}){return M.jsx(`nav`,{className:`tabs`,"aria-label":e,children:t.map(({to:e,label:t,icon:n})=>M.jsxs(F,{to:e,end:!0,children:[M.jsx(n,{size:15}),t]},e))})}function ih({onClose:e}){let t=l.useId(),n=ee(),[r,i]=l.useState(``),[a,o]=l.useState(0),[s]=ne(r.trim(),100),{data:v,error:E,isPlaceholderData:F}=se({...A(ds,{text:s,first:7}),enabled:s!==``,placeholderData:nt}),d=s?v?.search:void 0,f=s===r.trim()&&!F,I=`/search?${new URLSearchParams({text:r.trim()})}`,J=(d?.nodes??[]).map(({name:e,format:t,repository:n})=>({to:z.package(n.path,e),content:M.jsxs(M.Fragment,{children:[M.jsxs(`span`,{className:`grow`,children:[M.jsx(`span`,{className:`name`,children:e}),` `,M.jsx(`span`,{className:`dim small`,children:n.path})]}),M.jsx(um,{format:t})]})}));return d?.pageInfo.hasNextPage&&J.push({to:I,content:M.jsx(`span`,{className:`dim`,children:`All results`})}),M.jsxs(N,{title:`Search packages`,size:620,onClose:e,children:[M.jsx(S,{"data-autofocus":!0,autoFocus:!0,mb:`xs`,role:`combobox`,"aria-label":`Package name`,"aria-expanded":J.length>0,"aria-controls":t,"aria-activedescendant":J[a]&&`${t}-${a}`,autoComplete:`off`,placeholder:`Any part of a name, in any repository`,leftSection:M.jsx(c,{size:15}),onKeyDown:function(t){let i={ArrowDown:1,ArrowUp:J.length-1}[t.key];i!==void 0&&J.length>0?(t.preventDefault(),o((a+i)%J.length)):t.key===`Enter`&&!t.nativeEvent.isComposing&&r.trim()&&(t.preventDefault(),n(f&&J[a]?.to||I),e())},onChange:e=>{i(e.currentTarget.value),o(0)}}),M.jsx(`div`,{id:t,role:`listbox`,"aria-label":`Results`,"aria-busy":!f,hidden:J.length===0,children:J.map(({to:n,content:r},i)=>M.jsx(P,{id:`${t}-${i}`,to:n,role:`option`,"aria-selected":i===a,tabIndex:-1,className:`result`,onClick:e,children:r},n))}),M.jsx(u,{error:E}),M.jsxs(`p`,{className:`dim small break`,role:`status`,children:[!s&&`Use ↑ and ↓ to choose, and Enter to open.`,f&&d?.nodes.length===0&&`No package that you may read has “${s}” in its name.`]})]})}function ah(){return M.jsx(at,{role:`status`,"aria-label":`Loading`,"aria-busy":!0,gap:`sm`,py:`md`,children:[`35%`,`100%`,`80%`].map(e=>M.jsx(ot,{h:16,w:e,opacity:.5},e))})}var oh=[{value:`auto`,label:`System`,icon:ir},{value:`light`,label:`Light`,icon:an},{value:`dark`,label:`Dark`,icon:en}];function sh(){let{viewer:e}=B(),{pathname:t,search:n}=dr(),{colorScheme:r,setColorScheme:i}=d(),a=J({mutationFn:()=>w(tc,{}).then(()=>location.assign(z.signIn()))});return M.jsxs(`div`,{className:`account`,children:[M.jsx(u,{error:a.error}),e.anonymous&&M.jsx(b,{component:P,to:z.signIn(t+n),fullWidth:!0,mb:`xs`,children:`Sign in`}),M.jsxs(y,{width:`target`,position:`top-start`,children:[M.jsx(y.Target,{children:M.jsxs(s,{className:`nav-item`,"aria-label":`${e.name??`Guest`}: account and theme`,children:[M.jsx(o,{size:16}),M.jsx(`span`,{className:`grow`,children:e.name??`Guest`}),M.jsx(de,{size:14})]})}),M.jsxs(y.Dropdown,{children:[oh.map(({value:e,label:t,icon:n})=>M.jsxs(y.Item,{leftSection:M.jsx(n,{size:15}),rightSection:e===r&&M.jsx(v,{size:14}),onClick:()=>i(e),children:[t,` theme`]},e)),!e.anonymous&&M.jsxs(M.Fragment,{children:[M.jsx(y.Divider,{}),M.jsx(y.Item,{leftSection:M.jsx(nn,{size:15}),onClick:()=>a.mutate(),children:`Sign out`})]})]})]})]})}function ch(){return M.jsxs(P,{to:`/`,className:`brand`,children:[M.jsx(`img`,{src:cu,alt:``,width:24,height:24}),`Purser`]})}function lh({onSearch:e}){let{viewer:t,namespaces:n}=B(),r=V();return M.jsxs(M.Fragment,{children:[M.jsxs(s,{className:`nav-item outlined`,onClick:e,"aria-keyshortcuts":`/ Control+K Meta+K`,children:[M.jsx(c,{size:16}),M.jsx(`span`,{className:`grow`,children:`Search packages`}),M.jsx(lt,{size:`xs`,"aria-hidden":!0,children:`/`})]}),r&&M.jsxs(`nav`,{"aria-label":`Namespace`,children:[M.jsx(`p`,{className:`nav-heading`,children:`Namespace`}),M.jsxs(y,{width:`target`,position:`bottom-start`,children:[M.jsx(y.Target,{children:M.jsxs(s,{className:`nav-item strong`,"aria-label":`${r.slug}: switch namespace`,children:[M.jsx(`span`,{className:`initial`,"data-letter":r.slug[0]}),M.jsx(`span`,{className:`grow`,children:r.slug}),M.jsx(de,{size:14})]})}),M.jsxs(y.Dropdown,{children:[n.nodes.map(({slug:e})=>M.jsx(y.Item,{component:P,to:z.namespace(e),rightSection:e===r.slug&&M.jsx(v,{size:14}),children:e},e)),M.jsx(y.Divider,{}),M.jsx(y.Item,{component:P,to:`/namespaces`,children:`All namespaces`})]})]}),U(np,r,t,z.namespace(r.slug)).map(e=>M.jsx(uh,{...e},e.to))]}),M.jsxs(`nav`,{"aria-label":`Server`,children:[M.jsx(`p`,{className:`nav-heading`,children:`Server`}),U(tp,t,t,``).map(e=>M.jsx(uh,{...e,end:e.to===`/namespaces`},e.to))]}),M.jsx(sh,{})]})}function uh({to:e,end:t,label:n,icon:r}){return M.jsxs(F,{to:e,end:t,className:`nav-item`,children:[M.jsx(r,{size:16}),n]})}var dh=l.lazy(()=>G(()=>import(`./OperationDialog-CwBFRomD.js`),__vite__mapDeps([62,1,2,57,13,22,29,3,4,5,18,6,7,8,26,25,21])));function eg(){let e=sr({predicate:({state:e})=>e.data===void 0}),{state:t}=dt();return(e>0||t!==`idle`)&&M.jsx(`div`,{className:`waiting`})}function tg(){let e=V();return!W().namespace||!e||e.state===`ACTIVE`?null:M.jsxs(rn,{color:`yellow`,icon:M.jsx(rr,{size:16}),mb:`lg`,children:[e.slug,` is `,e.state.toLowerCase(),`: nothing in it can be published, deleted or restored`,e.state===`BLOCKED`&&`, and package clients are refused`,`. An administrator of the server can change that in its settings.`]})}var ng={path:`repositories/:repository`,Component:function(){let e=sd(),{viewer:t}=B(),{slug:n}=e.namespace,{artifactsCount:r,sizeBytes:i}=e.statistics;return W().package?M.jsx(L,{}):M.jsxs(M.Fragment,{children:[M.jsx(ed,{crumbs:[{label:n,to:z.namespace(n)},{label:`Repositories`,to:z.namespace(n,`repositories`)}],title:e.name,badges:M.jsxs(M.Fragment,{children:[M.jsx(um,{format:e.format}),e.kind!==`HOSTED`&&M.jsx(th,{status:e.kind}),M.jsx(dm,{visibility:e.visibility})]}),description:[e.description,...e.kind===`VIRTUAL`?[]:[em(r,Z[e.format].versionNoun),up(i)]].filter(Boolean).join(` · `)}),M.jsx(rh,{label:`Repository`,links:U(rp,e,t,z.repository(e.path))}),M.jsx(L,{},e.id)]})},children:rp},rg=i([{Component:function(){return M.jsxs(l.Suspense,{children:[M.jsx(L,{}),M.jsx(ci,{getKey:e=>e.pathname})]})},ErrorBoundary:id,HydrateFallback:()=>null,children:[{path:`sign-in`,Component:function(){let[e]=te(),[t,n]=l.useState(!1);return h(`Sign in`),M.jsxs(`main`,{className:`sign-in`,children:[M.jsxs(`header`,{children:[M.jsx(`img`,{src:cu,alt:``,width:44,height:44}),M.jsx(`h1`,{children:`Sign in to Purser`})]}),M.jsxs(`div`,{className:`card padded`,children:[M.jsx(p,{submit:`Sign in`,onSubmit:async function(n){await w(ec,t?{token:n(`token`).trim()}:{username:n(`username`).trim(),password:n(`password`)}),location.replace(function(e){let t=URL.parse(e??`/`,location.origin);return t?.origin===location.origin?t.href:`/`}(e.get(`next`)))},wide:!0,children:t?M.jsx(S,{name:`token`,label:`API token`,type:`password`,autoComplete:`off`,required:!0,withAsterisk:!1,autoFocus:!0}):M.jsxs(M.Fragment,{children:[M.jsx(S,{name:`username`,label:`User name`,autoComplete:`username`,autoCapitalize:`none`,required:!0,withAsterisk:!1,autoFocus:!0}),M.jsx(S,{name:`password`,label:`Password`,type:`password`,autoComplete:`current-password`,required:!0,withAsterisk:!1})]})},String(t)),M.jsx(b,{variant:`subtle`,color:`gray`,fullWidth:!0,mt:`xs`,onClick:()=>n(!t),children:t?`Use a password instead`:`Use a token instead`})]}),M.jsx(dn,{c:`dimmed`,size:`xs`,ta:`center`,children:`On a new server, sign in as admin. The first start printed the password, and saved it in the data directory.`})]})}},{Component:function(){let e=dr(),t=te()[0].get(`operation`),[n,r]=l.useState(!1),[i,o]=l.useState(),s=()=>{o(void 0),r(!0)};return a([[`mod+K`,s]],[]),a([`/`,`shift+/`].map(e=>[e,s])),M.jsxs(`div`,{className:`shell`,children:[M.jsx(`a`,{className:`skip`,href:`#content`,children:`Skip to the content`}),M.jsx(eg,{}),M.jsxs(`header`,{className:`topbar`,children:[M.jsx(ai,{size:`lg`,"aria-label":`Open the menu`,onClick:()=>o(e.key),children:M.jsx(un,{size:18})}),M.jsx(ch,{}),M.jsx(ai,{size:`lg`,ml:`auto`,"aria-label":`Search packages`,onClick:s,children:M.jsx(c,{size:18})})]}),M.jsxs(`aside`,{className:`rail`,children:[M.jsx(ch,{}),M.jsx(lh,{onSearch:s})]}),M.jsx(ut,{opened:i===e.key,onClose:()=>o(void 0),title:`Purser`,size:290,classNames:{body:`drawer`},children:M.jsx(lh,{onSearch:s})}),M.jsxs(`main`,{id:`content`,tabIndex:-1,children:[M.jsx(tg,{}),M.jsx(l.Suspense,{fallback:M.jsx(ah,{}),children:M.jsx(L,{})})]}),n&&M.jsx(ih,{onClose:()=>r(!1)}),M.jsx(l.Suspense,{children:t&&M.jsx(dh,{id:t})})]})},children:[{ErrorBoundary:id,children:[{index:!0,Component:function(){let{viewer:e}=B(),t=V();return t?M.jsx(I,{replace:!0,to:z.namespace(t.slug)}):M.jsx(I,{replace:!0,to:e.anonymous?z.signIn():`/namespaces`})}},...tp,{path:`namespaces/:namespace`,children:[...np,ng]},{path:`*`,Component:ad}]}]}]}]),ig={closeButtonProps:{"aria-label":`Close`},overlayProps:{backgroundOpacity:.4}},ag=r({fontFamily:`-apple-system, BlinkMacSystemFont, "Segoe UI", Inter, Roboto, system-ui, sans-serif`,fontSizes:{xs:`0.75rem`,sm:`0.875rem`,md:`0.875rem`},headings:{fontWeight:`600`},defaultRadius:6,cursorType:`pointer`,respectReducedMotion:!0,primaryColor:`indigo`,primaryShade:8,colors:{dark:[`#e6e7eb`,`#c3c5cc`,`#9da0aa`,`#7c7f89`,`#3b3e47`,`#26282e`,`#1c1d22`,`#131417`,`#0e0f11`,`#09090b`]},components:{ActionIcon:{defaultProps:{variant:`subtle`,color:`gray`}},Badge:{defaultProps:{variant:`light`,color:`gray`,radius:`sm`,tt:`none`,fw:500,fz:`xs`,lts:0,px:7}},Button:{defaultProps:{fw:500}},Checkbox:{defaultProps:{radius:4}},Drawer:{defaultProps:ig},Menu:{defaultProps:{shadow:`md`,withInitialFocusPlaceholder:!1}},NativeSelect:{defaultProps:{rightSection:M.jsx(E,{size:14})}},Modal:{defaultProps:{...ig,padding:`lg`,radius:10,yOffset:`10dvh`,xOffset:12}}}});function $(e,t,n){return{[`--mantine-color-${e}-text`]:t,[`--mantine-color-${e}-light-color`]:t,[`--mantine-color-${e}-light`]:n,[`--mantine-color-${e}-light-hover`]:n}}var og=()=>({variables:{},light:{"--mantine-color-text":`#1b1d23`,"--mantine-color-dimmed":`#5f636e`,"--mantine-color-placeholder":`#70747f`,"--mantine-color-anchor":`#3651c9`,"--mantine-color-error":`#b42323`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#e4e5ea`,"--wash":`#f8f8fa`,"--hover":`#ededf1`,...$(`gray`,`#464a54`,`#efeff3`),...$(`indigo`,`#3148b4`,`#eaeefd`),...$(`green`,`#17692f`,`#e3f6e8`),...$(`yellow`,`#7d5200`,`#fdf3d7`),...$(`red`,`#b42323`,`#fdeaea`)},dark:{"--mantine-color-placeholder":`#9094a0`,"--mantine-color-anchor":`#9db1ff`,"--mantine-color-error":`#ff9b9b`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#282a31`,"--wash":`#18191d`,"--hover":`#24262c`,...$(`gray`,`#c3c5cc`,`#26282e`),...$(`indigo`,`#aebeff`,`#1f2644`),...$(`green`,`#7fdc9a`,`#152b1c`),...$(`yellow`,`#f2cb6b`,`#30270f`),...$(`red`,`#ff9b9b`,`#381a1a`)}}),sg=document.querySelector(`meta[property=csp-nonce]`)?.nonce??``;function cg(e){e instanceof T||console.error(e)}si(sg),ui.createRoot(document.getElementById(`root`),{onCaughtError:cg}).render(M.jsx(l.StrictMode,{children:M.jsx(ie,{theme:ag,cssVariablesResolver:og,defaultColorScheme:`auto`,getStyleNonce:()=>sg,children:M.jsx(rt,{client:k,children:M.jsx(le,{router:rg,onError:cg})})})}));export{ca as $,ed as A,ac as At,j as B,cl as Bt,G as C,ua as Ct,z as D,rc as Dt,B as E,ia as Et,N as F,os as Ft,uc as G,tu as Gt,di as H,sl as Ht,lu as I,as as It,ra as J,al as Jt,uo as K,ul as Kt,A as L,dc as Lt,p as M,sc as Mt,uu as N,lc as Nt,R as O,ic as Ot,u as P,oc as Pt,oa as Q,k as R,es as Rt,K as S,ds as St,sd as T,ts as Tt,nl as U,ol as Ut,ea as V,dl as Vt,el as W,eu as Wt,sa as X,rs as Y,la as Z,cp as _,ru as _t,nh as a,to as at,q as b,ls as bt,up as c,da as ct,am as d,co as dt,aa as et,im as f,ta as ft,nm as g,us as gt,tm as h,cs as ht,th as i,no as it,du as j,cc as jt,td as k,nc as kt,dp as l,so as lt,lm as m,ss as mt,rh as n,oo as nt,dm as o,ao as ot,cm as p,rl as pt,tl as q,ll as qt,um as r,eo as rt,lp as s,io as st,ah as t,ro as tt,em as u,lo as ut,sp as v,iu as vt,od as w,il as wt,rf as x,is as xt,Z as y,ns as yt,su as z,na as zt};