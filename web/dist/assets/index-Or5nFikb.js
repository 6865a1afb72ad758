const __vite__mapDeps=(i,m=__vite__mapDeps,d=(m.f||(m.f=["assets/AuditPage-Vy60kegg.js","assets/libraries-DvxRqDqA.js","assets/rolldown-runtime-BLXQ4ufn.js","assets/filters-BPharKPT.js","assets/NativeSelect-D6_LKSoR.js","assets/params-YCRifGsv.js","assets/PagedTable-Bd0Vw7JE.js","assets/Table-DdLw6VVN.js","assets/Checkbox-DVRObBKR.js","assets/scope-CtbupXq1.js","assets/Section-CgukpMbM.js","assets/ExplorerPage-8Ozx0vRP.js","assets/Textarea-CrU1uq0b.js","assets/client-CHqVkWTV.js","assets/Snippet-DBd2LylK.js","assets/ExplorerPage-CIhXIyu5.css","assets/NamespacesPage-Dtjc0wbV.js","assets/plus-BPSU_51e.js","assets/Named-DhO1LjbV.js","assets/fields-DqgzV_b4.js","assets/SettingsPage-2259UFhQ.js","assets/show-CHDgn6kh.js","assets/ActionButton-CSykh6W8.js","assets/OperationsPage-B3U9CMr7.js","assets/When-Dlm6qb9d.js","assets/progress-DylVB8zi.js","assets/wording-DkfjL07k.js","assets/OverviewPage-PQHM_cW_.js","assets/package-open-M_D09Ft4.js","assets/Facts-B9QUcywG.js","assets/OverviewPage-DGtwt07V.css","assets/PackagesPage-Cgx7tjIf.js","assets/filter-D-rQho8R.js","assets/selection-Bnuykhxq.js","assets/preview-DHd0fX3V.js","assets/PackageLayout-BXd0DNGd.js","assets/layers-BueZr3S8.js","assets/tag-BVfeCr5O.js","assets/scope-6ap0H1Rf.js","assets/PackagePage-B5IgOMoX.js","assets/VersionDetails-CYhbOJc-.js","assets/manifests-D3fYrOEU.js","assets/ReferrerLinks-D3gaAGG-.js","assets/VersionsPage-D0kNc9VL.js","assets/TagsPage-B6sJiBFx.js","assets/VersionPage-BSmPG_4t.js","assets/RepositoriesPage-DrgFagCL.js","assets/fields-DGjfpBNi.js","assets/SetUpPage-DoKTzh0P.js","assets/TokenDialog-BbGIo_fi.js","assets/SettingsPage-BHvcf6TS.js","assets/SearchPage-ChNNB94y.js","assets/TokensPage-B6OmJFyV.js","assets/TrashPage-CMnR4BoS.js","assets/undo-2-CM-UeiIH.js","assets/WebhooksPage-CdL8MUm5.js","assets/WebhookDialog-C5iBBCVC.js","assets/WebhookDialog-D55KIWCy.css","assets/WebhookPage-D3X_SkNQ.js","assets/OperationDialog-C07WTq2Y.js"])))=>i.map(i=>d[i]);
import{r as e}from"./rolldown-runtime-BLXQ4ufn.js";import{$ as t,A as n,At as r,B as i,C as a,D as o,E,F as c,G,H,I as ee,J,K,L,M,Mt as h,N as te,Nt as ne,O as re,Ot as ie,P,Q as ae,R as oe,Rt as se,S as ce,T as le,U as ue,V as de,W as nn,Wt as ur,X as nt,Xt as sr,Y as ln,Z as lt,_ as ot,_t as cr,a as en,at,b as ut,c as dt,ct,d as tn,et,f as rn,ft as an,g as on,h as sn,i as cn,it,k as un,l as dn,lt as _,m as er,n as tr,nt as v,o as nr,ot as y,p as rr,pt as ir,q as ar,r as or,rt,s,st,t as lr,tt,u as dr,ut as x,v as ei,vt as ti,w as ni,x as ri,xt as ii,y as ai,yt as oi,z}from"./libraries-DvxRqDqA.js";import{i as C,o as w,r as si,t as T}from"./client-CHqVkWTV.js";var b=e(sr(),1),ci=G(),D=class extends String{__apiType;value;__meta__;constructor(e,t){super(e),this.value=e,this.__meta__=t}toString(){return this.value}};new D(`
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
}`,{fragmentName:`RepositoryDetails`});var li=new D(`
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
    `),ui=new D(`
    query AuditActions {
  auditActions
}
    `),di=new D(`
    mutation PackagesPreview($input: PackagesBulkDeleteInput!) {
  preview: packagesBulkDelete(input: $input) {
    id
  }
}
    `),ea=new D(`
    mutation VersionsPreview($input: VersionsBulkDeleteInput!) {
  preview: versionsBulkDelete(input: $input) {
    id
  }
}
    `),ta=new D(`
    mutation ManifestsPreview($input: ManifestsBulkDeleteInput!) {
  preview: manifestsBulkDelete(input: $input) {
    id
  }
}
    `),na=new D(`
    mutation TagsPreview($input: TagsBulkDeleteInput!) {
  preview: tagsBulkDelete(input: $input) {
    id
  }
}
    `),ra=new D(`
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
}`),ia=new D(`
    query NamespaceSettings($slug: String!) {
  namespace(slug: $slug) {
    quotaBytes
    statistics {
      lastReconciledAt
    }
  }
}
    `),aa=new D(`
    mutation NamespaceCreate($input: NamespaceCreateInput!) {
  namespaceCreate(input: $input) {
    slug
  }
}
    `),oa=new D(`
    mutation NamespaceUpdate($slug: String!, $input: NamespaceUpdateInput!) {
  namespaceUpdate(slug: $slug, input: $input) {
    slug
  }
}
    `),sa=new D(`
    mutation NamespaceDelete($slug: String!) {
  namespaceDelete(slug: $slug)
}
    `),ca=new D(`
    mutation StorageReconcile($slug: String!) {
  storageReconcile(namespace: $slug) {
    id
  }
}
    `),la=new D(`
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
}`),ua=new D(`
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
}`),da=new D(`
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
}`),eo=new D(`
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
    `),to=new D(`
    mutation OperationApply($id: ID!) {
  next: operationApply(id: $id) {
    id
  }
}
    `),no=new D(`
    mutation OperationUndo($id: ID!) {
  next: operationUndo(id: $id) {
    id
  }
}
    `),ro=new D(`
    mutation OperationPurge($id: ID!) {
  next: operationPurge(id: $id) {
    id
  }
}
    `),io=new D(`
    mutation OperationCancel($id: ID!) {
  next: operationCancel(id: $id) {
    id
  }
}
    `),ao=new D(`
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
}`),oo=new D(`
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
    `),so=new D(`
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
    `),co=new D(`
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
}`),lo=new D(`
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
}`),uo=new D(`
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
    `),es=new D(`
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
    `),ts=new D(`
    mutation RepositoryCreate($input: RepositoryCreateInput!) {
  repositoryCreate(input: $input) {
    path
  }
}
    `),ns=new D(`
    mutation RepositoryUpdate($path: String!, $input: RepositoryUpdateInput!) {
  repositoryUpdate(path: $path, input: $input) {
    path
  }
}
    `),rs=new D(`
    mutation RepositoryDelete($path: String!) {
  repositoryDelete(path: $path, force: true) {
    id
  }
}
    `),is=new D(`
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
    `),as=new D(`
    mutation SignIn($username: String, $password: String, $token: String) {
  signIn(username: $username, password: $password, token: $token) {
    name
  }
}
    `),os=new D(`
    mutation SignOut {
  signOut {
    anonymous
  }
}
    `),ss=new D(`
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
    `),cs=new D(`
    mutation TokenCreate($input: TokenCreateInput!) {
  tokenCreate(input: $input) {
    secret
  }
}
    `),ls=new D(`
    mutation TokenRevoke($id: ID!) {
  tokenRevoke(id: $id) {
    id
  }
}
    `),us=new D(`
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
    `),ds=new D(`
    query TrashSize($slug: String!) {
  namespace(slug: $slug) {
    statistics {
      trashedBytes
      unreferencedBytes
    }
  }
}
    `),ec=new D(`
    mutation TombstonesRestore($ids: [ID!]!) {
  tombstonesRestore(ids: $ids) {
    id
  }
}
    `),tc=new D(`
    mutation TombstonesPurge($ids: [ID!]!) {
  tombstonesPurge(ids: $ids) {
    id
  }
}
    `),nc=new D(`
    mutation TrashEmpty($slug: String!, $repository: String) {
  trashEmpty(namespace: $slug, repository: $repository) {
    id
  }
}
    `),rc=new D(`
    mutation GarbageCollect($slug: String!) {
  garbageCollect(namespace: $slug) {
    id
  }
}
    `),ic=new D(`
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
}`),ac=new D(`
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
}`),oc=new D(`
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
}`),sc=new D(`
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
}`),cc=new D(`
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
}`),lc=new D(`
    mutation TagSet($input: TagSetInput!) {
  tagSet(input: $input) {
    name
  }
}
    `),uc=new D(`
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
}`),dc=new D(`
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
}`),el=new D(`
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
    `),tl=new D(`
    mutation WebhookCreate($input: WebhookCreateInput!) {
  webhookCreate(input: $input) {
    secret
  }
}
    `),nl=new D(`
    mutation WebhookUpdate($id: ID!, $input: WebhookUpdateInput!) {
  webhookUpdate(id: $id, input: $input) {
    id
  }
}
    `),rl=new D(`
    mutation WebhookRotateSecret($id: ID!) {
  webhookRotateSecret(id: $id) {
    secret
  }
}
    `),il=new D(`
    mutation WebhookDelete($id: ID!) {
  webhookDelete(id: $id)
}
    `),al=new D(`
    mutation WebhookPing($id: ID!) {
  webhookPing(id: $id) {
    id
  }
}
    `),ol=new D(`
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
}`),sl=new D(`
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
}`),cl=new D(`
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
  viewerRole
  url
  namespace {
    ...NamespaceSummary
  }
  statistics {
    artifactsCount
    sizeBytes
  }
}`),ll=new D(`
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
    `);function ul(e){(C(e,`UNAUTHENTICATED`)||C(e,`NOT_FOUND`))&&k.invalidateQueries(A(O,{}),{cancelRefetch:!1})}var k=new lt({queryCache:new ae({onError:(e,{queryKey:t})=>t[0]!==O.toString()&&ul(e)}),mutationCache:new t({onError:ul,onSuccess:()=>void eu()}),defaultOptions:{queries:{networkMode:`always`,retry:(e,t)=>e<1&&!(t instanceof T)},mutations:{networkMode:`always`}}});function dl(){k.removeQueries({type:`inactive`,fetchStatus:`idle`})}function eu(){return dl(),k.invalidateQueries()}function A(e,t){return J({queryKey:[e.toString(),t],queryFn:()=>w(e,t)})}function j(e,t){return ln(A(e,t)).data}var tu=`/assets/logo-Cbv_omfD.svg`,m=h();function N({title:e,onClose:t,size:n=480,children:r}){let[i]=b.useState(document.activeElement);return b.useEffect(()=>()=>{i instanceof HTMLElement&&i.focus({preventScroll:!0})},[i]),m.jsx(at,{opened:!0,title:e,onClose:t,size:n,returnFocus:!1,children:r})}function nu({label:e,children:t,...n}){let[r,i]=b.useState(!1);return m.jsxs(m.Fragment,{children:[m.jsx(_,{...n,onClick:()=>i(!0),children:e}),r&&t(()=>i(!1))]})}function g(e){return(e instanceof Error?e.message:String(e)).replace(/^(the|a|an|this|that|no|only|there|you|wrong) /,e=>e.charAt(0).toUpperCase()+e.slice(1))}function F({error:e}){return e?m.jsx(ir,{color:`red`,p:`sm`,icon:m.jsx(ce,{size:16}),children:g(e)}):null}function I({submit:e,onSubmit:t,children:n,onCancel:r,danger:i,disabled:a,done:o,wide:E}){let c=b.useRef(null),G=K({mutationFn:e=>t(t=>String(e.get(t)??``)),onError(e){let t=e instanceof T&&c.current?.elements.namedItem(e.field?.split(`.`).at(-1)??``);t instanceof HTMLElement&&t.focus()}});return m.jsx(`form`,{ref:c,onChange:()=>G.isSuccess&&G.reset(),onSubmit:e=>{e.preventDefault(),G.isPending||G.mutate(new FormData(e.currentTarget))},children:m.jsxs(rt,{children:[n,m.jsx(F,{error:G.error}),m.jsxs(ti,{gap:`xs`,mt:4,justify:r?`end`:`start`,children:[r&&m.jsx(_,{variant:`default`,onClick:r,children:`Cancel`}),m.jsx(_,{type:`submit`,color:i?`red`:void 0,fullWidth:E,disabled:a,loading:G.isPending,children:e}),o&&m.jsx(`span`,{className:`dim`,role:`status`,children:G.isSuccess&&o})]})]})})}function ru({title:e,onClose:t,onSubmit:n,...r}){return m.jsx(N,{title:e,onClose:t,children:m.jsx(I,{...r,onCancel:t,onSubmit:e=>n(e).then(t)})})}function iu({typed:e,children:t,...n}){let[r,i]=b.useState(``);return m.jsxs(ru,{...n,danger:!0,disabled:e!==void 0&&r.trim()!==e,children:[t,e&&m.jsx(v,{label:`Type ${e} to confirm`,autoComplete:`off`,"data-autofocus":!0,onChange:e=>i(e.currentTarget.value)})]})}function p(...e){let t=[...e,`Purser`].filter(Boolean).join(` · `);b.useEffect(()=>{document.title=t},[t])}function au({title:e,crumbs:t,badges:n,description:r,actions:i}){return p(e,t?.at(-1)?.label),m.jsxs(`header`,{className:`page-header`,children:[m.jsxs(`div`,{children:[t&&m.jsx(`nav`,{className:`crumbs`,"aria-label":`Breadcrumb`,children:t.map(({label:e,to:t})=>m.jsxs(b.Fragment,{children:[m.jsx(M,{to:t,children:e}),m.jsx(`span`,{"aria-hidden":!0,children:`/`})]},t))}),m.jsxs(`div`,{className:`row`,children:[m.jsx(`h1`,{children:e}),n]}),r&&m.jsx(`p`,{className:`dim break`,children:r})]}),i&&m.jsx(`div`,{className:`row`,children:i})]})}function R({icon:e,title:t,children:n,action:r,page:i}){return m.jsxs(`div`,{className:i?`empty`:`empty card`,children:[m.jsx(e,{size:20}),i?m.jsx(`h1`,{children:t}):m.jsx(`strong`,{children:t}),m.jsx(`p`,{className:`dim`,children:n}),r]})}function ou(){return m.jsx(R,{icon:dt,title:`Nothing matches`,children:`Change or clear the filters to see more.`})}function su(e){return encodeURIComponent(e).replaceAll(`%40`,`@`).replaceAll(`%3A`,`:`)}function cu(e,...t){return[e,...t.map(su)].join(`/`)}var S={signIn:e=>e?`/sign-in?${new URLSearchParams({next:e})}`:`/sign-in`,namespace:(e,...t)=>cu(`/namespaces`,e,...t),repository(e,...t){let[n=``,r=``]=e.split(`/`);return S.namespace(n,`repositories`,r,...t)},package:(e,t,...n)=>S.repository(e,`packages`,t,...n),version:(e,t,n)=>S.package(e,t,`versions`,n)};function lu(){let e=ue(),{pathname:t,search:n}=z(),r=nt(A(O,{}));b.useEffect(dl);let i=C(e,`NOT_FOUND`),a=C(e,`FORBIDDEN`)||C(e,`UNAUTHENTICATED`);return(i||a)&&r.data?.viewer.anonymous?m.jsx(P,{replace:!0,to:S.signIn(t+n)}):i?m.jsx(uu,{message:g(e)}):m.jsx(R,{page:!0,icon:ce,title:a?`Your role does not allow this`:`This page could not be shown`,action:m.jsx(_,{variant:`default`,onClick:()=>location.reload(),children:`Try again`}),children:g(e)})}function uu({message:e=`There is no page at this address.`}){let{namespace:t,repository:n}=H();p(`Not found`);let r=m.jsxs(`div`,{className:`row`,children:[m.jsx(_,{variant:`default`,component:M,to:`/`,children:`Go to the start page`}),t&&n&&m.jsx(_,{variant:`default`,component:M,to:S.namespace(t,`trash`),children:`Look in the trash`})]});return m.jsx(R,{page:!0,icon:dt,title:`Not found`,action:r,children:e})}function B(){return j(O,{})}function du(){let{namespace:e=``}=H();return si(j(sl,{slug:e}).namespace,`The namespace ${e}`)}function ed(){let{namespace:e,repository:t}=H(),n=`${e}/${t}`;return si(j(cl,{path:n}).repository,`The repository ${n}`)}var td=`purser-namespace`;function V(){let e=B().namespaces.nodes,t=H().namespace??localStorage.getItem(td)??``,n=e.find(e=>e.slug===t),r=nt({...A(sl,{slug:t}),enabled:!n&&t!==``}),i=n??r.data?.namespace??void 0;return b.useEffect(()=>{i&&localStorage.setItem(td,i.slug)},[i]),i??e[0]}function u(e){return async()=>({Component:(await e()).default})}function U(e,t,n,r){return e.flatMap(({link:e,path:i})=>e&&(e.shown?.(t,n)??!0)?[{...e,to:i?`${r}/${i}`:r,end:!i}]:[])}function nd(e,t){let n=[{...e,link:{...t,shown:e=>e.viewerRole===`ADMIN`}}];return{server:[{...e,link:{...t,shown:e=>e.role===`ADMIN`}}],namespace:n,repository:n}}var rd=(function(){let e=typeof document<`u`&&document.createElement(`link`).relList;return e&&e.supports&&e.supports(`modulepreload`)?`modulepreload`:`preload`})(),id={},W={},ad=function(e,t,n){if(t in e)return e[t];let r=n();if(!r){e[t]=void 0;return}let i=r.then(()=>{e[t]=void 0},n=>{throw delete e[t],n});return e[t]=i,i},l=function(e,t,n){let r=Promise.resolve();if(t&&t.length>0){let e,i=document.querySelector(`meta[property=csp-nonce]`),a=i?.nonce||i?.getAttribute(`nonce`);r=function(e){return Promise.all(e.map(e=>Promise.resolve(e).then(e=>({status:`fulfilled`,value:e}),e=>({status:`rejected`,reason:e}))))}(t.map(t=>{var r;t=function(e){return`/`+e}(t,n);let i=(r=t,import.meta.resolve?new URL(import.meta.resolve(r)):new URL(r,import.meta.url)),o=i.pathname.endsWith(`.css`);return ad(id,i.href,()=>{if(e===void 0){e={all:new Set,styles:new Set};let t=document.getElementsByTagName(`link`);for(let n=t.length-1;n>=0;n--){let r=t[n];e.all.add(r.href),r.rel===`stylesheet`&&e.styles.add(r.href)}}let t=o?e.styles:e.all,n=o?W[i.href]:void 0;if(!n&&t.has(i.href))return;let r=document.createElement(`link`);if(r.rel=o?`stylesheet`:rd,o||(r.as=`script`),r.crossOrigin=``,r.href=i.href,a&&r.setAttribute(`nonce`,a),n&&delete W[i.href],n?.isConnected?n.replaceWith(r):document.head.appendChild(r),o)return new Promise((e,t)=>{let n=a=>{r.removeEventListener(`load`,n),r.removeEventListener(`error`,n),a.type===`error`?(W[i.href]=r,t(Error(`Unable to preload CSS for ${i}`))):e(a)};r.addEventListener(`load`,n),r.addEventListener(`error`,n)})})}).filter(e=>e!==void 0))}function i(e){let t=new Event(`vite:preloadError`,{cancelable:!0});if(t.payload=e,window.dispatchEvent(t),!t.defaultPrevented)throw e}return r.then(t=>{for(let e of t||[])e.status===`rejected`&&i(e.reason);return e().catch(i)})},od=nd({path:`audit`,lazy:u(()=>l(()=>import(`./AuditPage-Vy60kegg.js`),__vite__mapDeps([0,1,2,3,4,5,6,7,8,9,10])))},{label:`Audit log`,icon:dn}),sd={server:[{path:`explorer`,lazy:u(()=>l(()=>import(`./ExplorerPage-8Ozx0vRP.js`),__vite__mapDeps([11,2,1,12,13,14,3,4,5,15]))),link:{label:`API explorer`,icon:re}}]},f=[`READER`,`PUBLISHER`,`MAINTAINER`,`ADMIN`];function q(e,t){return e!=null&&f.indexOf(e)>=f.indexOf(t)}function cd(e,t,n){return e.state===`ACTIVE`&&q(t,n)}var ld={server:[{path:`namespaces`,lazy:u(()=>l(()=>import(`./NamespacesPage-Dtjc0wbV.js`),__vite__mapDeps([16,1,2,17,13,18,6,7,8,5,19,4]))),link:{label:`Namespaces`,icon:o}}],namespace:[{path:`settings`,lazy:u(()=>l(()=>import(`./SettingsPage-2259UFhQ.js`),__vite__mapDeps([20,4,1,2,13,21,22,10,19]))),link:{label:`Settings`,icon:nr,shown:({viewerRole:e})=>q(e,`ADMIN`)}}]},ud={namespace:[{path:`operations`,lazy:u(()=>l(()=>import(`./OperationsPage-B3U9CMr7.js`),__vite__mapDeps([23,1,2,3,4,5,18,6,7,8,24,25,13,21,26]))),link:{label:`Operations`,icon:n,shown:(e,t)=>!t.anonymous}}]},dd={namespace:[{index:!0,lazy:u(()=>l(()=>import(`./OverviewPage-PQHM_cW_.js`),__vite__mapDeps([27,2,1,28,13,29,18,10,7,8,5,30]))),link:{label:`Overview`,icon:E,shown:e=>e.viewerRole!=null}}]},ef={repository:[{index:!0,lazy:u(()=>l(()=>import(`./PackagesPage-Cgx7tjIf.js`),__vite__mapDeps([31,1,2,28,32,5,3,4,21,22,33,34,13,18,6,7,8,24]))),link:{label:`Packages`,icon:dr}},{path:`packages/:package`,lazy:u(()=>l(()=>import(`./PackageLayout-BXd0DNGd.js`),__vite__mapDeps([35,1,2,36,37,38,13]))),children:[{index:!0,lazy:u(()=>l(()=>import(`./PackagePage-B5IgOMoX.js`),__vite__mapDeps([39,1,2,28,40,29,10,14,7,8,5,24,41,18,6,42,38,13])))},{path:`versions`,lazy:u(()=>l(()=>import(`./VersionsPage-D0kNc9VL.js`),__vite__mapDeps([43,2,1,8,36,32,5,3,4,21,22,33,34,13,41,42,18,6,7,24,38])))},{path:`tags`,lazy:u(()=>l(()=>import(`./TagsPage-B6sJiBFx.js`),__vite__mapDeps([44,1,2,37,32,5,3,4,21,22,33,34,13,41,18,6,7,8,24,38])))}]},{path:`packages/:package/versions/:version`,lazy:u(()=>l(()=>import(`./VersionPage-BSmPG_4t.js`),__vite__mapDeps([45,1,2,37,13,34,21,38,22,40,29,10,14,7,8,5,24,41,18,6,42])))}]},tf={namespace:[{path:`repositories`,lazy:u(()=>l(()=>import(`./RepositoriesPage-DrgFagCL.js`),__vite__mapDeps([46,2,4,1,17,13,3,5,18,6,7,8,24,47,12]))),link:{label:`Repositories`,icon:un}}],repository:[{path:`setup`,lazy:u(()=>l(()=>import(`./SetUpPage-DoKTzh0P.js`),__vite__mapDeps([48,2,1,4,49,13,5,10,14]))),link:{label:`Set up`,icon:or}},{path:`settings`,lazy:u(()=>l(()=>import(`./SettingsPage-BHvcf6TS.js`),__vite__mapDeps([50,1,2,13,10,47,8,4,12]))),link:{label:`Settings`,icon:nr,shown:({namespace:e,viewerRole:t})=>cd(e,t,`MAINTAINER`)}}]},nf={server:[{path:`search`,lazy:u(()=>l(()=>import(`./SearchPage-ChNNB94y.js`),__vite__mapDeps([51,1,2,3,4,5,18,6,7,8,24])))}]},rf={server:[{path:`tokens`,lazy:u(()=>l(()=>import(`./TokensPage-B6OmJFyV.js`),__vite__mapDeps([52,2,8,1,17,13,18,6,7,5,10,14,24,49,4]))),link:{label:`Tokens`,icon:on,shown:e=>!e.anonymous}}]},d=[dd,ef,tf,{namespace:[{path:`trash`,lazy:u(()=>l(()=>import(`./TrashPage-CMnR4BoS.js`),__vite__mapDeps([53,2,1,54,13,21,22,3,4,5,18,6,7,8,33,24,25]))),link:{label:`Trash`,icon:tr,shown:(e,t)=>!t.anonymous}}]},ud,od,nd({path:`webhooks`,children:[{index:!0,lazy:u(()=>l(()=>import(`./WebhooksPage-CdL8MUm5.js`),__vite__mapDeps([55,2,17,1,13,9,10,18,6,7,8,5,24,56,14,57])))},{path:`:webhook`,lazy:u(()=>l(()=>import(`./WebhookPage-D3X_SkNQ.js`),__vite__mapDeps([58,2,1,13,9,10,22,29,3,4,5,18,6,7,8,14,24,56,57])))}]},{label:`Webhooks`,icon:lr}),ld,rf,nf,sd],af=d.flatMap(e=>e.server??[]),of=d.flatMap(e=>e.namespace??[]),sf=d.flatMap(e=>e.repository??[]);function Y(e){return/^[\w@%+=:,./-]+$/.test(e)?e:`'${e.replaceAll(`'`,`'\\''`)}'`}function cf(e){return e.replaceAll(`&`,`&amp;`).replaceAll(`<`,`&lt;`).replaceAll(`>`,`&gt;`)}function lf(e){return JSON.stringify(e).replaceAll(`$`,`\\$`)}function X(e){return e.startsWith(`http:`)}function uf({url:e}){let t=X(location.href);return{host:e.replace(/\/.*/,``),prefix:e,insecure:t,podman:t?` --tls-verify=false`:``,plain:t?` --plain-http`:``}}var Z={MAVEN:{label:`Maven`,icon:ut,color:`#d9730d`,packageNoun:`artifact`,versionNoun:`version`,install({name:e,version:t,files:n}){let[r=``,i=``]=e.split(`:`),a=[`jar`,`war`,`aar`,`pom`].find(e=>n.some(t=>t.endsWith(`.${e}`)))??`jar`,o={groupId:r,artifactId:i,version:t,...a!==`jar`&&{type:a}},E=Object.entries(o).map(([e,t])=>`  <${e}>${cf(t)}</${e}>`),c=lf(`${e}:${t}`);return[{label:`Maven`,text:`<dependency>
${E.join(`
`)}
</dependency>`},{label:`Gradle`,text:`implementation(${a===`pom`?`platform(${c})`:c})`}]},setUp({url:e,path:t},n){let r=`purser-${t.replace(`/`,`-`)}`,i=r.replace(/[._-](.)/g,(e,t)=>t.toUpperCase()),a=`  <repository>
    <id>${r}</id>
    <url>${cf(e)}</url>
  </repository>`,o=[`repositories {`,`    maven {`,`        name = "${i}"`,`        url = uri(${lf(e)})`,...X(e)?[`        isAllowInsecureProtocol = true`]:[],`        credentials(PasswordCredentials::class)`,`    }`,`}`];return[{client:`Maven`,steps:[{title:`Add the credentials`,note:`In ~/.m2/settings.xml`,text:`<settings>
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
}`,publishing:!0}]}]}},NPM:{label:`npm`,icon:ot,color:`#d6404a`,packageNoun:`package`,versionNoun:`version`,tagNoun:`dist-tag`,install({name:e,version:t}){let n=Y(`${e}@${t}`),r=e.startsWith(`-`)?`-- ${n}`:n;return[{label:`npm`,text:`npm install ${r}`},{label:`pnpm`,text:`pnpm add ${r}`},{label:`Yarn`,text:`yarn add ${r}`},{label:`Bun`,text:`bun add ${r}`}]},setUp({url:e,namespace:{slug:t}},n){let r=`Only @${t}/… comes from here, so other dependencies resolve as before. Any scope will do.`,i={title:`Publish`,note:`From a package whose name starts with @${t}/`,publishing:!0};return[{client:`npm, pnpm, Bun, Yarn 1`,steps:[{title:`Add the registry`,note:`In ~/.npmrc. ${r}`,text:`@${t}:registry=${e}
${e.replace(/^https?:/,``)}:_authToken=${n}`},{...i,text:`npm publish`}]},{client:`Yarn 4`,steps:[{title:`Add the registry`,note:`In ~/.yarnrc.yml. ${r}`,text:[`npmScopes:`,`  "${t}":`,`    npmRegistryServer: "${e}"`,`    npmPublishRegistry: "${e}"`,`    npmAuthToken: "${n}"`,`    npmMinimalAgeGate: 0`,...X(e)?[`unsafeHttpWhitelist: ["${new URL(e).hostname}"]`]:[]].join(`
`)},{...i,text:`yarn npm publish`}]}]}},OCI:{label:`OCI`,icon:ai,color:`#2b87d1`,packageNoun:`image`,versionNoun:`manifest`,tagNoun:`tag`,install({repository:e,name:t,version:n,tag:r,type:i}){let{prefix:a,podman:o,plain:E}=uf(e),c=Y(`${a}/${t}@${n}`),G=r?Y(`${a}/${t}:${r}`):c;return i?.includes(`.helm.`)?[{label:`Helm`,text:`helm pull${E} oci://${G}`}]:i&&!/\.(image\.config|container\.image)\./.test(i)?[{label:`ORAS`,text:`oras pull${E} ${G}`}]:[{label:`Docker`,text:`docker pull ${G}`},{label:`Podman`,text:`podman pull${o} ${G}`},...r?[{label:`By digest`,text:`docker pull ${c}`}]:[]]},setUp(e,t){let{host:n,prefix:r,insecure:i,podman:a,plain:o}=uf(e),E=(e,r)=>({title:`Log in`,note:r,text:`echo ${Y(t)} | ${e} ${Y(n)} --username token --password-stdin`}),c=e=>({title:`Push`,text:e,publishing:!0}),G=e=>({title:`Pull`,text:e}),H=Y(`${r}/app:1.0`);return[{client:`Docker`,steps:[E(`docker login`,i?`Docker takes plain HTTP only from localhost and its insecure-registries.`:void 0),c(`docker tag app:1.0 ${H}
docker push ${H}`),G(`docker pull ${H}`)]},{client:`Podman`,steps:[E(`podman login${a}`),c(`podman push${a} app:1.0 ${H}`),G(`podman pull${a} ${H}`)]},{client:`Helm`,steps:[E(`helm registry login${o}`),c(`helm push${o} chart-1.0.0.tgz ${Y(`oci://${r}`)}`),G(`helm pull${o} ${Y(`oci://${r}/chart`)} --version 1.0.0`)]},{client:`ORAS`,steps:[E(`oras login${o}`),c(`oras push${o} ${H} report.pdf`),G(`oras pull${o} ${H}`)]}]}}},df=Object.keys(Z),ep=df.map(e=>({value:e,label:Z[e].label})),tp=[`B`,`KiB`,`MiB`,`GiB`,`TiB`,`PiB`];function np(e){let t=Math.min(Math.floor(Math.log2(Math.max(e,1))/10),tp.length-1),n=e/1024**t;return`${n.toLocaleString(`en`,{maximumFractionDigits:+(n<100)})} ${tp[t]}`}function rp(e){return e.toLocaleString(`en`)}function ip(e,t,n=`${t}s`){return`${rp(e)} ${e===1?t:n}`}function ap(e){return e.charAt(0).toUpperCase()+e.slice(1).toLowerCase().replaceAll(`_`,` `)}function op(e){return e.replace(/^(sha\d+:[0-9a-f]{12})[0-9a-f]{52,}$/,`$1`)}var sp={s:`second`,m:`minute`,h:`hour`,d:`day`};function cp(e){let t=sp[e.replace(/^\d+/,``)];return t?ip(Number.parseInt(e,10),t):e}var Q=864e5;function lp(e,t=Date.now()){return new Date(t+e*Q).toISOString()}var up=new Intl.RelativeTimeFormat(`en`),dp=[[`year`,365*Q],[`month`,30*Q],[`day`,Q],[`hour`,36e5],[`minute`,6e4]];function em(e){let t=Date.parse(e)-Date.now(),n=dp.find(([,e])=>Math.abs(t)>=e);return n?up.format(Math.round(t/n[1]),n[0]):`just now`}function tm(e){return Number.parseInt(e,10)===0?`This namespace keeps no trash, so this cannot be undone.`:`You can restore from the trash for ${cp(e)}.`}function nm({format:e}){let{label:t,icon:n,color:r}=Z[e];return m.jsx(x,{miw:`max-content`,leftSection:m.jsx(n,{size:12,color:r}),children:t})}function rm({visibility:e}){return m.jsx(x,{color:e===`PUBLIC`?`green`:`gray`,leftSection:m.jsx(e===`PUBLIC`?ei:sn,{size:11}),children:ap(e)})}var im={ACTIVE:`green`,APPLIED:`green`,DELIVERED:`green`,SUCCEEDED:`green`,RUNNING:`indigo`,BLOCKED:`yellow`,CONFLICT:`yellow`,FAILING:`yellow`,FROZEN:`yellow`,FAILED:`red`};function am({status:e,label:t=ap(e)}){return m.jsx(x,{miw:`max-content`,color:im[e]??`gray`,children:t})}function om({names:e,more:t}){return m.jsxs(m.Fragment,{children:[e.map(e=>m.jsx(x,{color:`indigo`,maw:220,title:e,children:e},e)),t&&m.jsx(x,{children:`and more`})]})}function sm({label:e,links:t}){return m.jsx(`nav`,{className:`tabs`,"aria-label":e,children:t.map(({to:e,label:t,icon:n})=>m.jsxs(te,{to:e,end:!0,children:[m.jsx(n,{size:15}),t]},e))})}function cm({onClose:e}){let t=b.useId(),n=i(),[r,a]=b.useState(``),[o,E]=b.useState(0),[c]=ur(r.trim(),100),{data:G,error:H,isPlaceholderData:ee}=nt({...A(is,{text:c,first:7}),enabled:c!==``,placeholderData:et}),J=c?G?.search:void 0,K=c===r.trim()&&!ee,L=`/search?${new URLSearchParams({text:r.trim()})}`,h=(J?.nodes??[]).map(({name:e,format:t,repository:n})=>({to:S.package(n.path,e),content:m.jsxs(m.Fragment,{children:[m.jsxs(`span`,{className:`grow`,children:[m.jsx(`span`,{className:`name`,children:e}),` `,m.jsx(`span`,{className:`dim small`,children:n.path})]}),m.jsx(nm,{format:t})]})}));return J?.pageInfo.hasNextPage&&h.push({to:L,content:m.jsx(`span`,{className:`dim`,children:`All results`})}),m.jsxs(N,{title:`Search packages`,size:620,onClose:e,children:[m.jsx(v,{"data-autofocus":!0,autoFocus:!0,mb:`xs`,role:`combobox`,"aria-label":`Package name`,"aria-expanded":h.length>0,"aria-controls":t,"aria-activedescendant":h[o]&&`${t}-${o}`,autoComplete:`off`,placeholder:`Any part of a name, in any repository`,leftSection:m.jsx(s,{size:15}),onKeyDown:function(t){let i={ArrowDown:1,ArrowUp:h.length-1}[t.key];i!==void 0&&h.length>0?(t.preventDefault(),E((o+i)%h.length)):t.key===`Enter`&&!t.nativeEvent.isComposing&&r.trim()&&(t.preventDefault(),n(K&&h[o]?.to||L),e())},onChange:e=>{a(e.currentTarget.value),E(0)}}),m.jsx(`div`,{id:t,role:`listbox`,"aria-label":`Results`,"aria-busy":!K,hidden:h.length===0,children:h.map(({to:n,content:r},i)=>m.jsx(M,{id:`${t}-${i}`,to:n,role:`option`,"aria-selected":i===o,tabIndex:-1,className:`result`,onClick:e,children:r},n))}),m.jsx(F,{error:H}),m.jsxs(`p`,{className:`dim small break`,role:`status`,children:[!c&&`Use ↑ and ↓ to choose, and Enter to open.`,K&&J?.nodes.length===0&&`No package that you may read has “${c}” in its name.`]})]})}function lm(){return m.jsx(rt,{role:`status`,"aria-label":`Loading`,"aria-busy":!0,gap:`sm`,py:`md`,children:[`35%`,`100%`,`80%`].map(e=>m.jsx(it,{h:16,w:e,opacity:.5},e))})}var um=[{value:`auto`,label:`System`,icon:rn},{value:`light`,label:`Light`,icon:cn},{value:`dark`,label:`Dark`,icon:tn}];function dm(){let{viewer:e}=B(),{pathname:t,search:n}=z(),{colorScheme:r,setColorScheme:i}=ne(),o=K({mutationFn:()=>w(os,{}).then(()=>location.assign(S.signIn()))});return m.jsxs(`div`,{className:`account`,children:[m.jsx(F,{error:o.error}),e.anonymous&&m.jsx(_,{component:M,to:S.signIn(t+n),fullWidth:!0,mb:`xs`,children:`Sign in`}),m.jsxs(y,{width:`target`,position:`top-start`,children:[m.jsx(y.Target,{children:m.jsxs(ii,{className:`nav-item`,"aria-label":`${e.name??`Guest`}: account and theme`,children:[m.jsx(ri,{size:16}),m.jsx(`span`,{className:`grow`,children:e.name??`Guest`}),m.jsx(a,{size:14})]})}),m.jsxs(y.Dropdown,{children:[um.map(({value:e,label:t,icon:n})=>m.jsxs(y.Item,{leftSection:m.jsx(n,{size:15}),rightSection:e===r&&m.jsx(le,{size:14}),onClick:()=>i(e),children:[t,` theme`]},e)),!e.anonymous&&m.jsxs(m.Fragment,{children:[m.jsx(y.Divider,{}),m.jsx(y.Item,{leftSection:m.jsx(er,{size:15}),onClick:()=>o.mutate(),children:`Sign out`})]})]})]})]})}function eh(){return m.jsxs(M,{to:`/`,className:`brand`,children:[m.jsx(`img`,{src:tu,alt:``,width:24,height:24}),`Purser`]})}function th({onSearch:e}){let{viewer:t,namespaces:n}=B(),r=V();return m.jsxs(m.Fragment,{children:[m.jsxs(ii,{className:`nav-item outlined`,onClick:e,"aria-keyshortcuts":`/ Control+K Meta+K`,children:[m.jsx(s,{size:16}),m.jsx(`span`,{className:`grow`,children:`Search packages`}),m.jsx(st,{size:`xs`,"aria-hidden":!0,children:`/`})]}),r&&m.jsxs(`nav`,{"aria-label":`Namespace`,children:[m.jsx(`p`,{className:`nav-heading`,children:`Namespace`}),m.jsxs(y,{width:`target`,position:`bottom-start`,children:[m.jsx(y.Target,{children:m.jsxs(ii,{className:`nav-item strong`,"aria-label":`${r.slug}: switch namespace`,children:[m.jsx(`span`,{className:`initial`,"data-letter":r.slug[0]}),m.jsx(`span`,{className:`grow`,children:r.slug}),m.jsx(a,{size:14})]})}),m.jsxs(y.Dropdown,{children:[n.nodes.map(({slug:e})=>m.jsx(y.Item,{component:M,to:S.namespace(e),rightSection:e===r.slug&&m.jsx(le,{size:14}),children:e},e)),m.jsx(y.Divider,{}),m.jsx(y.Item,{component:M,to:`/namespaces`,children:`All namespaces`})]})]}),U(of,r,t,S.namespace(r.slug)).map(e=>m.jsx(nh,{...e},e.to))]}),m.jsxs(`nav`,{"aria-label":`Server`,children:[m.jsx(`p`,{className:`nav-heading`,children:`Server`}),U(af,t,t,``).map(e=>m.jsx(nh,{...e,end:e.to===`/namespaces`},e.to))]}),m.jsx(dm,{})]})}function nh({to:e,end:t,label:n,icon:r}){return m.jsxs(te,{to:e,end:t,className:`nav-item`,children:[m.jsx(r,{size:16}),n]})}var rh=b.lazy(()=>l(()=>import(`./OperationDialog-C07WTq2Y.js`),__vite__mapDeps([59,1,2,54,13,22,29,3,4,5,18,6,7,8,26,25,21])));function ih(){let e=ar({predicate:({state:e})=>e.data===void 0}),{state:t}=de();return(e>0||t!==`idle`)&&m.jsx(`div`,{className:`waiting`})}function ah(){let e=V();return!H().namespace||!e||e.state===`ACTIVE`?null:m.jsxs(ir,{color:`yellow`,icon:m.jsx(en,{size:16}),mb:`lg`,children:[e.slug,` is `,e.state.toLowerCase(),`: nothing in it can be published, deleted or restored`,e.state===`BLOCKED`&&`, and package clients are refused`,`. An administrator of the server can change that in its settings.`]})}var oh={path:`repositories/:repository`,Component:function(){let e=ed(),{viewer:t}=B(),{slug:n}=e.namespace,{artifactsCount:r,sizeBytes:i}=e.statistics;return H().package?m.jsx(c,{}):m.jsxs(m.Fragment,{children:[m.jsx(au,{crumbs:[{label:n,to:S.namespace(n)},{label:`Repositories`,to:S.namespace(n,`repositories`)}],title:e.name,badges:m.jsxs(m.Fragment,{children:[m.jsx(nm,{format:e.format}),m.jsx(rm,{visibility:e.visibility})]}),description:[e.description,ip(r,Z[e.format].versionNoun),np(i)].filter(Boolean).join(` · `)}),m.jsx(sm,{label:`Repository`,links:U(sf,e,t,S.repository(e.path))}),m.jsx(c,{},e.id)]})},children:sf},sh=oe([{Component:function(){return m.jsxs(b.Suspense,{children:[m.jsx(c,{}),m.jsx(L,{getKey:e=>e.pathname})]})},ErrorBoundary:lu,HydrateFallback:()=>null,children:[{path:`sign-in`,Component:function(){let[e]=nn(),[t,n]=b.useState(!1);return p(`Sign in`),m.jsxs(`main`,{className:`sign-in`,children:[m.jsxs(`header`,{children:[m.jsx(`img`,{src:tu,alt:``,width:44,height:44}),m.jsx(`h1`,{children:`Sign in to Purser`})]}),m.jsxs(`div`,{className:`card padded`,children:[m.jsx(I,{submit:`Sign in`,onSubmit:async function(n){await w(as,t?{token:n(`token`).trim()}:{username:n(`username`).trim(),password:n(`password`)}),location.replace(function(e){let t=URL.parse(e??`/`,location.origin);return t?.origin===location.origin?t.href:`/`}(e.get(`next`)))},wide:!0,children:t?m.jsx(v,{name:`token`,label:`API token`,type:`password`,autoComplete:`off`,required:!0,withAsterisk:!1,autoFocus:!0}):m.jsxs(m.Fragment,{children:[m.jsx(v,{name:`username`,label:`User name`,autoComplete:`username`,autoCapitalize:`none`,required:!0,withAsterisk:!1,autoFocus:!0}),m.jsx(v,{name:`password`,label:`Password`,type:`password`,autoComplete:`current-password`,required:!0,withAsterisk:!1})]})},String(t)),m.jsx(_,{variant:`subtle`,color:`gray`,fullWidth:!0,mt:`xs`,onClick:()=>n(!t),children:t?`Use a password instead`:`Use a token instead`})]}),m.jsx(an,{c:`dimmed`,size:`xs`,ta:`center`,children:`On a new server, sign in as admin. The first start printed the password, and saved it in the data directory.`})]})}},{Component:function(){let e=z(),t=nn()[0].get(`operation`),[n,r]=b.useState(!1),[i,a]=b.useState(),o=()=>{a(void 0),r(!0)};return se([[`mod+K`,o]],[]),se([`/`,`shift+/`].map(e=>[e,o])),m.jsxs(`div`,{className:`shell`,children:[m.jsx(`a`,{className:`skip`,href:`#content`,children:`Skip to the content`}),m.jsx(ih,{}),m.jsxs(`header`,{className:`topbar`,children:[m.jsx(oi,{size:`lg`,"aria-label":`Open the menu`,onClick:()=>a(e.key),children:m.jsx(rr,{size:18})}),m.jsx(eh,{}),m.jsx(oi,{size:`lg`,ml:`auto`,"aria-label":`Search packages`,onClick:o,children:m.jsx(s,{size:18})})]}),m.jsxs(`aside`,{className:`rail`,children:[m.jsx(eh,{}),m.jsx(th,{onSearch:o})]}),m.jsx(ct,{opened:i===e.key,onClose:()=>a(void 0),title:`Purser`,size:290,classNames:{body:`drawer`},children:m.jsx(th,{onSearch:o})}),m.jsxs(`main`,{id:`content`,tabIndex:-1,children:[m.jsx(ah,{}),m.jsx(b.Suspense,{fallback:m.jsx(lm,{}),children:m.jsx(c,{})})]}),n&&m.jsx(cm,{onClose:()=>r(!1)}),m.jsx(b.Suspense,{children:t&&m.jsx(rh,{id:t})})]})},children:[{ErrorBoundary:lu,children:[{index:!0,Component:function(){let{viewer:e}=B(),t=V();return t?m.jsx(P,{replace:!0,to:S.namespace(t.slug)}):m.jsx(P,{replace:!0,to:e.anonymous?S.signIn():`/namespaces`})}},...af,{path:`namespaces/:namespace`,children:[...of,oh]},{path:`*`,Component:uu}]}]}]}]),ch={closeButtonProps:{"aria-label":`Close`},overlayProps:{backgroundOpacity:.4}},lh=ie({fontFamily:`-apple-system, BlinkMacSystemFont, "Segoe UI", Inter, Roboto, system-ui, sans-serif`,fontSizes:{xs:`0.75rem`,sm:`0.875rem`,md:`0.875rem`},headings:{fontWeight:`600`},defaultRadius:6,cursorType:`pointer`,respectReducedMotion:!0,primaryColor:`indigo`,primaryShade:8,colors:{dark:[`#e6e7eb`,`#c3c5cc`,`#9da0aa`,`#7c7f89`,`#3b3e47`,`#26282e`,`#1c1d22`,`#131417`,`#0e0f11`,`#09090b`]},components:{ActionIcon:{defaultProps:{variant:`subtle`,color:`gray`}},Badge:{defaultProps:{variant:`light`,color:`gray`,radius:`sm`,tt:`none`,fw:500,fz:`xs`,lts:0,px:7}},Button:{defaultProps:{fw:500}},Checkbox:{defaultProps:{radius:4}},Drawer:{defaultProps:ch},Menu:{defaultProps:{shadow:`md`,withInitialFocusPlaceholder:!1}},NativeSelect:{defaultProps:{rightSection:m.jsx(ni,{size:14})}},Modal:{defaultProps:{...ch,padding:`lg`,radius:10,yOffset:`10dvh`,xOffset:12}}}});function $(e,t,n){return{[`--mantine-color-${e}-text`]:t,[`--mantine-color-${e}-light-color`]:t,[`--mantine-color-${e}-light`]:n,[`--mantine-color-${e}-light-hover`]:n}}var uh=()=>({variables:{},light:{"--mantine-color-text":`#1b1d23`,"--mantine-color-dimmed":`#5f636e`,"--mantine-color-placeholder":`#70747f`,"--mantine-color-anchor":`#3651c9`,"--mantine-color-error":`#b42323`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#e4e5ea`,"--wash":`#f8f8fa`,"--hover":`#ededf1`,...$(`gray`,`#464a54`,`#efeff3`),...$(`indigo`,`#3148b4`,`#eaeefd`),...$(`green`,`#17692f`,`#e3f6e8`),...$(`yellow`,`#7d5200`,`#fdf3d7`),...$(`red`,`#b42323`,`#fdeaea`)},dark:{"--mantine-color-placeholder":`#9094a0`,"--mantine-color-anchor":`#9db1ff`,"--mantine-color-error":`#ff9b9b`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#282a31`,"--wash":`#18191d`,"--hover":`#24262c`,...$(`gray`,`#c3c5cc`,`#26282e`),...$(`indigo`,`#aebeff`,`#1f2644`),...$(`green`,`#7fdc9a`,`#152b1c`),...$(`yellow`,`#f2cb6b`,`#30270f`),...$(`red`,`#ff9b9b`,`#381a1a`)}}),dh=document.querySelector(`meta[property=csp-nonce]`)?.nonce??``;function eg(e){e instanceof T||console.error(e)}cr(dh),ci.createRoot(document.getElementById(`root`),{onCaughtError:eg}).render(m.jsx(b.StrictMode,{children:m.jsx(r,{theme:lh,cssVariablesResolver:uh,defaultColorScheme:`auto`,getStyleNonce:()=>dh,children:m.jsx(tt,{client:k,children:m.jsx(ee,{router:sh,onError:eg})})})}));export{ra as $,au as A,nc as At,j as B,ol as Bt,l as C,na as Ct,S as D,us as Dt,B as E,ss as Et,N as F,tl as Ft,rc as G,li as H,nl as Ht,nu as I,il as It,ta as J,co as K,A as L,el as Lt,I as M,ic as Mt,ru as N,lo as Nt,R as O,tc as Ot,F as P,ea as Pt,oa as Q,k as R,dc as Rt,f as S,uo as St,ed as T,ls as Tt,sc as U,uc as Ut,ui as V,rl as Vt,ac as W,sa as X,aa as Y,ia as Z,ep as _,ll as _t,om as a,ro as at,q as b,ca as bt,np as c,ao as ct,lp as d,di as dt,to as et,cp as f,cc as ft,op as g,cl as gt,ap as h,rs as ht,am as i,da as it,iu as j,ds as jt,ou as k,ec as kt,rp as l,so as lt,tm as m,ts as mt,sm as n,ua as nt,rm as o,no as ot,em as p,es as pt,oc as q,nm as r,eo as rt,tp as s,la as st,lm as t,io as tt,ip as u,oo as ut,df as v,ns as vt,du as w,cs as wt,cd as x,lc as xt,Z as y,is as yt,eu as z,al as zt};