const __vite__mapDeps=(i,m=__vite__mapDeps,d=(m.f||(m.f=["assets/ExplorerPage-e2GvR77e.js","assets/rolldown-runtime-BLXQ4ufn.js","assets/libraries-KgR4r9o-.js","assets/Textarea-Cq88-ZGg.js","assets/client-CHqVkWTV.js","assets/Snippet-BufcpsN_.js","assets/filters-vXtHwpsm.js","assets/NativeSelect-4XZZGKfw.js","assets/params-C-U9Msif.js","assets/ExplorerPage-CIhXIyu5.css","assets/NamespacesPage-BapwYnSk.js","assets/plus-Cmu8grrD.js","assets/Table-BF-UsYEI.js","assets/Checkbox-NFcqxTZA.js","assets/PagedTable-CV1rBhLS.js","assets/fields-DOHmGynH.js","assets/SettingsPage-sPy7hdCK.js","assets/show-C8S1kzqO.js","assets/ActionButton-Do6tm5A5.js","assets/Section-BYBsMjDJ.js","assets/OperationsPage-9BOgK97P.js","assets/When-CfW5KSFl.js","assets/progress-D-MQ9aps.js","assets/wording-DkfjL07k.js","assets/OverviewPage-CZ2uvFe7.js","assets/package-open-W6aPyITt.js","assets/Facts-wdVRmb7b.js","assets/OverviewPage-DGtwt07V.css","assets/PackagesPage-yuslNs7G.js","assets/filter-NKNFwJzF.js","assets/selection-Oj-xqXJ7.js","assets/preview-DcgBOF0Z.js","assets/PackageLayout-42KNS38M.js","assets/layers-CnUurbh2.js","assets/tag-BeqhDG2J.js","assets/scope-g8fjZDGD.js","assets/PackagePage-BrkIu_Rg.js","assets/VersionDetails-CQGG6Qha.js","assets/manifests-D3fYrOEU.js","assets/ReferrerLinks-Ey2s9yMh.js","assets/VersionsPage-BRDbqd49.js","assets/TagsPage-BokxZuV2.js","assets/VersionPage-B49NOgmu.js","assets/RepositoriesPage-BcXTveJn.js","assets/fields-5FKIOJLv.js","assets/SetUpPage-C-9FTHPO.js","assets/TokenDialog-CG_QD9jh.js","assets/SettingsPage-BjgXCeNy.js","assets/SearchPage-DOf_2t-i.js","assets/TokensPage-CWcpvccV.js","assets/TrashPage-_Ww-9bHD.js","assets/undo-2-Dxs9vsPs.js","assets/OperationDialog-6veiC8Ty.js"])))=>i.map(i=>d[i]);
import{r as e}from"./rolldown-runtime-BLXQ4ufn.js";import{$ as t,A as o,At as n,B as i,C as a,D as r,E,Et as c,F,G,H,Ht as ee,I,It as p,J as te,Jt as m,K,L,M,N,O as ne,Ot as re,P as ie,Q as ae,R as oe,S as se,T as ce,U as le,V as ue,W as de,X as et,Y as sr,Z as dn,_ as ir,_t as it,a as er,at,b as st,c as ct,ct as y,d as lt,dt,et as b,f as lr,g as en,gt as tn,h as nn,ht as rn,i as an,it as x,j as on,jt as sn,l as cn,m as ln,n as un,nt,o as S,ot,p as tr,q as nr,r as rr,rt,s as ar,st as C,t as or,tt,u as cr,ut,v as ur,w as dr,x as ei,y as ti,yt as w,z as ni}from"./libraries-KgR4r9o-.js";import{i as T,o as ri,r as ii,t as ai}from"./client-CHqVkWTV.js";var s=e(m(),1),oi=le(),D=class extends String{__apiType;value;__meta__;constructor(e,t){super(e),this.value=e,this.__meta__=t}toString(){return this.value}};new D(`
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
    fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}
    `,{fragmentName:`NamespaceSummary`}),new D(`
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
}`,{fragmentName:`RepositoryDetails`});var si=new D(`
    mutation PackagesPreview($input: PackagesBulkDeleteInput!) {
  preview: packagesBulkDelete(input: $input) {
    id
  }
}
    `),ci=new D(`
    mutation VersionsPreview($input: VersionsBulkDeleteInput!) {
  preview: versionsBulkDelete(input: $input) {
    id
  }
}
    `),li=new D(`
    mutation ManifestsPreview($input: ManifestsBulkDeleteInput!) {
  preview: manifestsBulkDelete(input: $input) {
    id
  }
}
    `),ui=new D(`
    mutation TagsPreview($input: TagsBulkDeleteInput!) {
  preview: tagsBulkDelete(input: $input) {
    id
  }
}
    `),di=new D(`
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
}`),ea=new D(`
    query NamespaceSettings($slug: String!) {
  namespace(slug: $slug) {
    quotaBytes
    statistics {
      lastReconciledAt
    }
  }
}
    `),ta=new D(`
    mutation NamespaceCreate($input: NamespaceCreateInput!) {
  namespaceCreate(input: $input) {
    slug
  }
}
    `),na=new D(`
    mutation NamespaceUpdate($slug: String!, $input: NamespaceUpdateInput!) {
  namespaceUpdate(slug: $slug, input: $input) {
    slug
  }
}
    `),ra=new D(`
    mutation NamespaceDelete($slug: String!) {
  namespaceDelete(slug: $slug)
}
    `),ia=new D(`
    mutation StorageReconcile($slug: String!) {
  storageReconcile(namespace: $slug) {
    id
  }
}
    `),aa=new D(`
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
}`),oa=new D(`
    query Operation($id: ID!) {
  operation(id: $id) {
    ...OperationSummary
    namespace {
      ...NamespaceSummary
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
}
fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}`),sa=new D(`
    subscription OperationProgress($id: ID!) {
  operation(id: $id) {
    ...OperationSummary
    namespace {
      ...NamespaceSummary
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
}
fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}`),ca=new D(`
    query OperationEntries($id: ID!, $outcome: Outcome, $after: String) {
  operation(id: $id) {
    entries(outcome: $outcome, first: 20, after: $after) {
      nodes {
        package
        name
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
    `),la=new D(`
    mutation OperationApply($id: ID!) {
  next: operationApply(id: $id) {
    id
  }
}
    `),ua=new D(`
    mutation OperationUndo($id: ID!) {
  next: operationUndo(id: $id) {
    id
  }
}
    `),da=new D(`
    mutation OperationPurge($id: ID!) {
  next: operationPurge(id: $id) {
    id
  }
}
    `),eo=new D(`
    mutation OperationCancel($id: ID!) {
  next: operationCancel(id: $id) {
    id
  }
}
    `),to=new D(`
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
}`),no=new D(`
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
    `),ro=new D(`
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
    `),io=new D(`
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
}`),ao=new D(`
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
}`),oo=new D(`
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
    `),so=new D(`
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
    `),co=new D(`
    mutation RepositoryCreate($input: RepositoryCreateInput!) {
  repositoryCreate(input: $input) {
    path
  }
}
    `),lo=new D(`
    mutation RepositoryUpdate($path: String!, $input: RepositoryUpdateInput!) {
  repositoryUpdate(path: $path, input: $input) {
    path
  }
}
    `),uo=new D(`
    mutation RepositoryDelete($path: String!) {
  repositoryDelete(path: $path, force: true) {
    id
  }
}
    `),es=new D(`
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
    `),ts=new D(`
    mutation SignIn($username: String, $password: String, $token: String) {
  signIn(username: $username, password: $password, token: $token) {
    name
  }
}
    `),ns=new D(`
    mutation SignOut {
  signOut {
    anonymous
  }
}
    `),rs=new D(`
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
    `),is=new D(`
    mutation TokenCreate($input: TokenCreateInput!) {
  tokenCreate(input: $input) {
    secret
  }
}
    `),as=new D(`
    mutation TokenRevoke($id: ID!) {
  tokenRevoke(id: $id) {
    id
  }
}
    `),os=new D(`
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
    `),ss=new D(`
    query TrashSize($slug: String!) {
  namespace(slug: $slug) {
    statistics {
      trashedBytes
      unreferencedBytes
    }
  }
}
    `),cs=new D(`
    mutation TombstonesRestore($ids: [ID!]!) {
  tombstonesRestore(ids: $ids) {
    id
  }
}
    `),ls=new D(`
    mutation TombstonesPurge($ids: [ID!]!) {
  tombstonesPurge(ids: $ids) {
    id
  }
}
    `),us=new D(`
    mutation TrashEmpty($slug: String!, $repository: String) {
  trashEmpty(namespace: $slug, repository: $repository) {
    id
  }
}
    `),ds=new D(`
    mutation GarbageCollect($slug: String!) {
  garbageCollect(namespace: $slug) {
    id
  }
}
    `),ec=new D(`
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
}`),tc=new D(`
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
}`),nc=new D(`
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
}`),rc=new D(`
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
}`),ic=new D(`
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
}`),ac=new D(`
    mutation TagSet($input: TagSetInput!) {
  tagSet(input: $input) {
    name
  }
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
}`),oc=new D(`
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
}`),sc=new D(`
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
}`),cc=new D(`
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
    `);function lc(e){(T(e,`UNAUTHENTICATED`)||T(e,`NOT_FOUND`))&&k.invalidateQueries(A(O,{}),{cancelRefetch:!1})}var k=new sr({queryCache:new et({onError:(e,{queryKey:t})=>t[0]!==O.toString()&&lc(e)}),mutationCache:new dn({onError:lc,onSuccess:()=>void dc()}),defaultOptions:{queries:{networkMode:`always`,retry:(e,t)=>e<1&&!(t instanceof ai)},mutations:{networkMode:`always`}}});function uc(){k.removeQueries({type:`inactive`,fetchStatus:`idle`})}function dc(){return uc(),k.invalidateQueries()}function A(e,t){return K({queryKey:[e.toString(),t],queryFn:()=>ri(e,t)})}function j(e,t){return nr(A(e,t)).data}var el=`/assets/logo-Cbv_omfD.svg`,_=n();function v({title:e,onClose:t,size:n=480,children:r}){let[i]=s.useState(document.activeElement);return s.useEffect(()=>()=>{i instanceof HTMLElement&&i.focus({preventScroll:!0})},[i]),_.jsx(rt,{opened:!0,title:e,onClose:t,size:n,returnFocus:!1,children:r})}function tl({label:e,children:t,...n}){let[r,i]=s.useState(!1);return _.jsxs(_.Fragment,{children:[_.jsx(C,{...n,onClick:()=>i(!0),children:e}),r&&t(()=>i(!1))]})}function P(e){return(e instanceof Error?e.message:String(e)).replace(/^(the|a|an|this|that|no|only|there|you|wrong) /,e=>e.charAt(0).toUpperCase()+e.slice(1))}function l({error:e}){return e?_.jsx(dt,{color:`red`,p:`sm`,icon:_.jsx(st,{size:16}),children:P(e)}):null}function f({submit:e,onSubmit:t,children:n,onCancel:r,danger:i,disabled:a,done:o,wide:E}){let c=s.useRef(null),F=de({mutationFn:e=>t(t=>String(e.get(t)??``)),onError(e){let t=e instanceof ai&&c.current?.elements.namedItem(e.field?.split(`.`).at(-1)??``);t instanceof HTMLElement&&t.focus()}});return _.jsx(`form`,{ref:c,onChange:()=>F.isSuccess&&F.reset(),onSubmit:e=>{e.preventDefault(),F.isPending||F.mutate(new FormData(e.currentTarget))},children:_.jsxs(tt,{children:[n,_.jsx(l,{error:F.error}),_.jsxs(tn,{gap:`xs`,mt:4,justify:r?`end`:`start`,children:[r&&_.jsx(C,{variant:`default`,onClick:r,children:`Cancel`}),_.jsx(C,{type:`submit`,color:i?`red`:void 0,fullWidth:E,disabled:a,loading:F.isPending,children:e}),o&&_.jsx(`span`,{className:`dim`,role:`status`,children:F.isSuccess&&o})]})]})})}function nl({title:e,onClose:t,onSubmit:n,...r}){return _.jsx(v,{title:e,onClose:t,children:_.jsx(f,{...r,onCancel:t,onSubmit:e=>n(e).then(t)})})}function rl({typed:e,children:t,...n}){let[r,i]=s.useState(``);return _.jsxs(nl,{...n,danger:!0,disabled:e!==void 0&&r.trim()!==e,children:[t,e&&_.jsx(b,{label:`Type ${e} to confirm`,autoComplete:`off`,"data-autofocus":!0,onChange:e=>i(e.currentTarget.value)})]})}function g(...e){let t=[...e,`Purser`].filter(Boolean).join(` · `);s.useEffect(()=>{document.title=t},[t])}function il({title:e,crumbs:t,badges:n,description:r,actions:i}){return g(e,t?.at(-1)?.label),_.jsxs(`header`,{className:`page-header`,children:[_.jsxs(`div`,{children:[t&&_.jsx(`nav`,{className:`crumbs`,"aria-label":`Breadcrumb`,children:t.map(({label:e,to:t})=>_.jsxs(s.Fragment,{children:[_.jsx(o,{to:t,children:e}),_.jsx(`span`,{"aria-hidden":!0,children:`/`})]},t))}),_.jsxs(`div`,{className:`row`,children:[_.jsx(`h1`,{children:e}),n]}),r&&_.jsx(`p`,{className:`dim break`,children:r})]}),i&&_.jsx(`div`,{className:`row`,children:i})]})}function R({icon:e,title:t,children:n,action:r,page:i}){return _.jsxs(`div`,{className:i?`empty`:`empty card`,children:[_.jsx(e,{size:20}),i?_.jsx(`h1`,{children:t}):_.jsx(`strong`,{children:t}),_.jsx(`p`,{className:`dim`,children:n}),r]})}function al(){return _.jsx(R,{icon:ar,title:`Nothing matches`,children:`Change or clear the filters to see more.`})}function ol(e){return encodeURIComponent(e).replaceAll(`%40`,`@`).replaceAll(`%3A`,`:`)}function sl(e,...t){return[e,...t.map(ol)].join(`/`)}var z={signIn:e=>e?`/sign-in?${new URLSearchParams({next:e})}`:`/sign-in`,namespace:(e,...t)=>sl(`/namespaces`,e,...t),repository(e,...t){let[n=``,r=``]=e.split(`/`);return z.namespace(n,`repositories`,r,...t)},package:(e,t,...n)=>z.repository(e,`packages`,t,...n),version:(e,t,n)=>z.package(e,t,`versions`,n)};function cl(){let e=ue(),{pathname:t,search:n}=L(),r=te(A(O,{}));s.useEffect(uc);let i=T(e,`NOT_FOUND`),a=T(e,`FORBIDDEN`)||T(e,`UNAUTHENTICATED`);return(i||a)&&r.data?.viewer.anonymous?_.jsx(M,{replace:!0,to:z.signIn(t+n)}):i?_.jsx(ll,{message:P(e)}):_.jsx(R,{page:!0,icon:st,title:a?`Your role does not allow this`:`This page could not be shown`,action:_.jsx(C,{variant:`default`,onClick:()=>location.reload(),children:`Try again`}),children:P(e)})}function ll({message:e=`There is no page at this address.`}){let{namespace:t,repository:n}=i();g(`Not found`);let r=_.jsxs(`div`,{className:`row`,children:[_.jsx(C,{variant:`default`,component:o,to:`/`,children:`Go to the start page`}),t&&n&&_.jsx(C,{variant:`default`,component:o,to:z.namespace(t,`trash`),children:`Look in the trash`})]});return _.jsx(R,{page:!0,icon:ar,title:`Not found`,action:r,children:e})}function B(){return j(O,{})}function ul(){let{namespace:e=``}=i();return ii(j(oc,{slug:e}).namespace,`The namespace ${e}`)}function dl(){let{namespace:e,repository:t}=i(),n=`${e}/${t}`;return ii(j(sc,{path:n}).repository,`The repository ${n}`)}var eu=`purser-namespace`;function V(){let e=B().namespaces.nodes,t=i().namespace??localStorage.getItem(eu)??``,n=e.find(e=>e.slug===t),r=te({...A(oc,{slug:t}),enabled:!n&&t!==``}),a=n??r.data?.namespace??void 0;return s.useEffect(()=>{a&&localStorage.setItem(eu,a.slug)},[a]),a??e[0]}function d(e){return async()=>({Component:(await e()).default})}function U(e,t,n,r){return e.flatMap(({link:e,path:i})=>e&&(e.shown?.(t,n)??!0)?[{...e,to:i?`${r}/${i}`:r,end:!i}]:[])}var tu=(function(){let e=typeof document<`u`&&document.createElement(`link`).relList;return e&&e.supports&&e.supports(`modulepreload`)?`modulepreload`:`preload`})(),nu={},W={},ru=function(e,t,n){if(t in e)return e[t];let r=n();if(!r){e[t]=void 0;return}let i=r.then(()=>{e[t]=void 0},n=>{throw delete e[t],n});return e[t]=i,i},u=function(e,t,n){let r=Promise.resolve();if(t&&t.length>0){let e,i=document.querySelector(`meta[property=csp-nonce]`),a=i?.nonce||i?.getAttribute(`nonce`);r=function(e){return Promise.all(e.map(e=>Promise.resolve(e).then(e=>({status:`fulfilled`,value:e}),e=>({status:`rejected`,reason:e}))))}(t.map(t=>{var r;t=function(e){return`/`+e}(t,n);let i=(r=t,import.meta.resolve?new URL(import.meta.resolve(r)):new URL(r,import.meta.url)),o=i.pathname.endsWith(`.css`);return ru(nu,i.href,()=>{if(e===void 0){e={all:new Set,styles:new Set};let t=document.getElementsByTagName(`link`);for(let n=t.length-1;n>=0;n--){let r=t[n];e.all.add(r.href),r.rel===`stylesheet`&&e.styles.add(r.href)}}let t=o?e.styles:e.all,n=o?W[i.href]:void 0;if(!n&&t.has(i.href))return;let r=document.createElement(`link`);if(r.rel=o?`stylesheet`:tu,o||(r.as=`script`),r.crossOrigin=``,r.href=i.href,a&&r.setAttribute(`nonce`,a),n&&delete W[i.href],n?.isConnected?n.replaceWith(r):document.head.appendChild(r),o)return new Promise((e,t)=>{let n=a=>{r.removeEventListener(`load`,n),r.removeEventListener(`error`,n),a.type===`error`?(W[i.href]=r,t(Error(`Unable to preload CSS for ${i}`))):e(a)};r.addEventListener(`load`,n),r.addEventListener(`error`,n)})})}).filter(e=>e!==void 0))}function i(e){let t=new Event(`vite:preloadError`,{cancelable:!0});if(t.payload=e,window.dispatchEvent(t),!t.defaultPrevented)throw e}return r.then(t=>{for(let e of t||[])e.status===`rejected`&&i(e.reason);return e().catch(i)})},iu={server:[{path:`explorer`,lazy:d(()=>u(()=>import(`./ExplorerPage-e2GvR77e.js`),__vite__mapDeps([0,1,2,3,4,5,6,7,8,9]))),link:{label:`API explorer`,icon:E}}]},h=[`READER`,`PUBLISHER`,`MAINTAINER`,`ADMIN`];function q(e,t){return e!=null&&h.indexOf(e)>=h.indexOf(t)}function au(e,t,n){return e.state===`ACTIVE`&&q(t,n)}var ou={server:[{path:`namespaces`,lazy:d(()=>u(()=>import(`./NamespacesPage-BapwYnSk.js`),__vite__mapDeps([10,2,1,11,4,12,13,8,14,15,7]))),link:{label:`Namespaces`,icon:ce}}],namespace:[{path:`settings`,lazy:d(()=>u(()=>import(`./SettingsPage-sPy7hdCK.js`),__vite__mapDeps([16,7,2,1,4,17,18,19,15]))),link:{label:`Settings`,icon:er,shown:({viewerRole:e})=>q(e,`ADMIN`)}}]},su={namespace:[{path:`operations`,lazy:d(()=>u(()=>import(`./OperationsPage-9BOgK97P.js`),__vite__mapDeps([20,2,1,6,7,8,12,13,14,21,22,4,17,23]))),link:{label:`Operations`,icon:ne,shown:(e,t)=>!t.anonymous}}]},cu={namespace:[{index:!0,lazy:d(()=>u(()=>import(`./OverviewPage-CZ2uvFe7.js`),__vite__mapDeps([24,1,2,25,4,26,12,13,8,19,27]))),link:{label:`Overview`,icon:dr,shown:e=>e.viewerRole!=null}}]},lu={repository:[{index:!0,lazy:d(()=>u(()=>import(`./PackagesPage-yuslNs7G.js`),__vite__mapDeps([28,2,1,25,29,8,6,7,17,18,30,31,4,12,13,14,21]))),link:{label:`Packages`,icon:ct}},{path:`packages/:package`,lazy:d(()=>u(()=>import(`./PackageLayout-42KNS38M.js`),__vite__mapDeps([32,2,1,33,34,35,4]))),children:[{index:!0,lazy:d(()=>u(()=>import(`./PackagePage-BrkIu_Rg.js`),__vite__mapDeps([36,2,1,25,37,26,19,5,12,13,8,21,38,14,39,35,4])))},{path:`versions`,lazy:d(()=>u(()=>import(`./VersionsPage-BRDbqd49.js`),__vite__mapDeps([40,1,2,13,33,29,8,6,7,17,18,30,31,4,38,39,12,14,21,35])))},{path:`tags`,lazy:d(()=>u(()=>import(`./TagsPage-BokxZuV2.js`),__vite__mapDeps([41,2,1,34,29,8,6,7,17,18,30,31,4,38,12,13,14,21,35])))}]},{path:`packages/:package/versions/:version`,lazy:d(()=>u(()=>import(`./VersionPage-B49NOgmu.js`),__vite__mapDeps([42,2,1,34,4,31,17,35,18,37,26,19,5,12,13,8,21,38,14,39])))}]},uu={namespace:[{path:`repositories`,lazy:d(()=>u(()=>import(`./RepositoriesPage-BcXTveJn.js`),__vite__mapDeps([43,1,7,2,11,4,6,8,12,13,14,21,44,3]))),link:{label:`Repositories`,icon:r}}],repository:[{path:`setup`,lazy:d(()=>u(()=>import(`./SetUpPage-C-9FTHPO.js`),__vite__mapDeps([45,1,2,7,46,4,8,19,5]))),link:{label:`Set up`,icon:un}},{path:`settings`,lazy:d(()=>u(()=>import(`./SettingsPage-BjgXCeNy.js`),__vite__mapDeps([47,2,1,4,19,44,13,7,3]))),link:{label:`Settings`,icon:er,shown:({namespace:e,viewerRole:t})=>au(e,t,`MAINTAINER`)}}]},du={server:[{path:`search`,lazy:d(()=>u(()=>import(`./SearchPage-DOf_2t-i.js`),__vite__mapDeps([48,2,1,6,7,8,12,13,14,21])))}]},ed={server:[{path:`tokens`,lazy:d(()=>u(()=>import(`./TokensPage-CWcpvccV.js`),__vite__mapDeps([49,1,13,2,11,4,12,8,14,19,5,21,46,7]))),link:{label:`Tokens`,icon:ln,shown:e=>!e.anonymous}}]},td=[cu,lu,uu,{namespace:[{path:`trash`,lazy:d(()=>u(()=>import(`./TrashPage-_Ww-9bHD.js`),__vite__mapDeps([50,1,2,51,4,17,18,6,7,8,12,13,14,30,21,22]))),link:{label:`Trash`,icon:or,shown:(e,t)=>!t.anonymous}}]},su,ou,ed,du,iu],nd=td.flatMap(e=>e.server??[]),rd=td.flatMap(e=>e.namespace??[]),id=td.flatMap(e=>e.repository??[]);function J(e){return/^[\w@%+=:,./-]+$/.test(e)?e:`'${e.replaceAll(`'`,`'\\''`)}'`}function ad(e){return e.replaceAll(`&`,`&amp;`).replaceAll(`<`,`&lt;`).replaceAll(`>`,`&gt;`)}function od(e){return JSON.stringify(e).replaceAll(`$`,`\\$`)}function Y(e){return e.startsWith(`http:`)}function sd({url:e}){let t=Y(location.href);return{host:e.replace(/\/.*/,``),prefix:e,insecure:t,podman:t?` --tls-verify=false`:``,plain:t?` --plain-http`:``}}var X={MAVEN:{label:`Maven`,icon:ur,color:`#d9730d`,packageNoun:`artifact`,versionNoun:`version`,install({name:e,version:t,files:n}){let[r=``,i=``]=e.split(`:`),a=[`jar`,`war`,`aar`,`pom`].find(e=>n.some(t=>t.endsWith(`.${e}`)))??`jar`,o={groupId:r,artifactId:i,version:t,...a!==`jar`&&{type:a}},E=Object.entries(o).map(([e,t])=>`  <${e}>${ad(t)}</${e}>`),c=od(`${e}:${t}`);return[{label:`Maven`,text:`<dependency>
${E.join(`
`)}
</dependency>`},{label:`Gradle`,text:`implementation(${a===`pom`?`platform(${c})`:c})`}]},setUp({url:e,path:t},n){let r=`purser-${t.replace(`/`,`-`)}`,i=r.replace(/[._-](.)/g,(e,t)=>t.toUpperCase()),a=`  <repository>
    <id>${r}</id>
    <url>${ad(e)}</url>
  </repository>`,o=[`repositories {`,`    maven {`,`        name = "${i}"`,`        url = uri(${od(e)})`,...Y(e)?[`        isAllowInsecureProtocol = true`]:[],`        credentials(PasswordCredentials::class)`,`    }`,`}`];return[{client:`Maven`,steps:[{title:`Add the credentials`,note:`In ~/.m2/settings.xml`,text:`<settings>
  <servers>
    <server>
      <id>${r}</id>
      <username>token</username>
      <password>${n}</password>
    </server>
  </servers>
</settings>`},{title:`Resolve from this repository`,note:`In pom.xml${Y(e)?`. Maven refuses plain HTTP, except from localhost.`:``}`,text:`<repositories>
${a}
</repositories>`},{title:`Publish to it`,note:`In pom.xml. Then run mvn deploy.`,text:`<distributionManagement>
${a}
</distributionManagement>`,publishing:!0}]},{client:`Gradle`,steps:[{title:`Add the credentials`,note:`In ~/.gradle/gradle.properties`,text:`${i}Username=token
${i}Password=${n}`},{title:`Resolve from this repository`,note:`In build.gradle.kts`,text:o.join(`
`)},{title:`Publish to it`,note:`In build.gradle.kts, with the maven-publish plugin and a publication. Then run gradle publish.`,text:`publishing {
${o.map(e=>`    ${e}`).join(`
`)}
}`,publishing:!0}]}]}},NPM:{label:`npm`,icon:nn,color:`#d6404a`,packageNoun:`package`,versionNoun:`version`,tagNoun:`dist-tag`,install({name:e,version:t}){let n=J(`${e}@${t}`),r=e.startsWith(`-`)?`-- ${n}`:n;return[{label:`npm`,text:`npm install ${r}`},{label:`pnpm`,text:`pnpm add ${r}`},{label:`Yarn`,text:`yarn add ${r}`},{label:`Bun`,text:`bun add ${r}`}]},setUp({url:e,namespace:{slug:t}},n){let r=`Only @${t}/… comes from here, so other dependencies resolve as before. Any scope will do.`,i={title:`Publish`,note:`From a package whose name starts with @${t}/`,publishing:!0};return[{client:`npm, pnpm, Bun, Yarn 1`,steps:[{title:`Add the registry`,note:`In ~/.npmrc. ${r}`,text:`@${t}:registry=${e}
${e.replace(/^https?:/,``)}:_authToken=${n}`},{...i,text:`npm publish`}]},{client:`Yarn 4`,steps:[{title:`Add the registry`,note:`In ~/.yarnrc.yml. ${r}`,text:[`npmScopes:`,`  "${t}":`,`    npmRegistryServer: "${e}"`,`    npmPublishRegistry: "${e}"`,`    npmAuthToken: "${n}"`,`    npmMinimalAgeGate: 0`,...Y(e)?[`unsafeHttpWhitelist: ["${new URL(e).hostname}"]`]:[]].join(`
`)},{...i,text:`yarn npm publish`}]}]}},OCI:{label:`OCI`,icon:ir,color:`#2b87d1`,packageNoun:`image`,versionNoun:`manifest`,tagNoun:`tag`,install({repository:e,name:t,version:n,tag:r,type:i}){let{prefix:a,podman:o,plain:E}=sd(e),c=J(`${a}/${t}@${n}`),F=r?J(`${a}/${t}:${r}`):c;return i?.includes(`.helm.`)?[{label:`Helm`,text:`helm pull${E} oci://${F}`}]:i&&!/\.(image\.config|container\.image)\./.test(i)?[{label:`ORAS`,text:`oras pull${E} ${F}`}]:[{label:`Docker`,text:`docker pull ${F}`},{label:`Podman`,text:`podman pull${o} ${F}`},...r?[{label:`By digest`,text:`docker pull ${c}`}]:[]]},setUp(e,t){let{host:n,prefix:r,insecure:i,podman:a,plain:o}=sd(e),E=(e,r)=>({title:`Log in`,note:r,text:`echo ${J(t)} | ${e} ${J(n)} --username token --password-stdin`}),c=e=>({title:`Push`,text:e,publishing:!0}),F=e=>({title:`Pull`,text:e}),G=J(`${r}/app:1.0`);return[{client:`Docker`,steps:[E(`docker login`,i?`Docker takes plain HTTP only from localhost and its insecure-registries.`:void 0),c(`docker tag app:1.0 ${G}
docker push ${G}`),F(`docker pull ${G}`)]},{client:`Podman`,steps:[E(`podman login${a}`),c(`podman push${a} app:1.0 ${G}`),F(`podman pull${a} ${G}`)]},{client:`Helm`,steps:[E(`helm registry login${o}`),c(`helm push${o} chart-1.0.0.tgz ${J(`oci://${r}`)}`),F(`helm pull${o} ${J(`oci://${r}/chart`)} --version 1.0.0`)]},{client:`ORAS`,steps:[E(`oras login${o}`),c(`oras push${o} ${G} report.pdf`),F(`oras pull${o} ${G}`)]}]}}},cd=Object.keys(X),ld=cd.map(e=>({value:e,label:X[e].label})),ud=[`B`,`KiB`,`MiB`,`GiB`,`TiB`,`PiB`];function dd(e){let t=Math.min(Math.floor(Math.log2(Math.max(e,1))/10),ud.length-1),n=e/1024**t;return`${n.toLocaleString(`en`,{maximumFractionDigits:+(n<100)})} ${ud[t]}`}function ef(e){return e.toLocaleString(`en`)}function tf(e,t,n=`${t}s`){return`${ef(e)} ${e===1?t:n}`}function nf(e){return e.charAt(0).toUpperCase()+e.slice(1).toLowerCase().replaceAll(`_`,` `)}function rf(e){return e.replace(/^(sha\d+:[0-9a-f]{12})[0-9a-f]{52,}$/,`$1`)}var af={s:`second`,m:`minute`,h:`hour`,d:`day`};function of(e){let t=af[e.replace(/^\d+/,``)];return t?tf(Number.parseInt(e,10),t):e}var Z=864e5;function sf(e,t=Date.now()){return new Date(t+e*Z).toISOString()}var cf=new Intl.RelativeTimeFormat(`en`),lf=[[`year`,365*Z],[`month`,30*Z],[`day`,Z],[`hour`,36e5],[`minute`,6e4]];function uf(e){let t=Date.parse(e)-Date.now(),n=lf.find(([,e])=>Math.abs(t)>=e);return n?cf.format(Math.round(t/n[1]),n[0]):`just now`}function df(e){return Number.parseInt(e,10)===0?`This namespace keeps no trash, so this cannot be undone.`:`You can restore from the trash for ${of(e)}.`}function Q({format:e}){let{label:t,icon:n,color:r}=X[e];return _.jsx(y,{miw:`max-content`,leftSection:_.jsx(n,{size:12,color:r}),children:t})}function ep({visibility:e}){return _.jsx(y,{color:e===`PUBLIC`?`green`:`gray`,leftSection:_.jsx(e===`PUBLIC`?en:tr,{size:11}),children:nf(e)})}var tp={ACTIVE:`green`,APPLIED:`green`,SUCCEEDED:`green`,RUNNING:`indigo`,BLOCKED:`yellow`,CONFLICT:`yellow`,FROZEN:`yellow`,FAILED:`red`};function np({status:e,label:t=nf(e)}){return _.jsx(y,{miw:`max-content`,color:tp[e]??`gray`,children:t})}function rp({names:e,more:t}){return _.jsxs(_.Fragment,{children:[e.map(e=>_.jsx(y,{color:`indigo`,maw:220,title:e,children:e},e)),t&&_.jsx(y,{children:`and more`})]})}function ip({label:e,links:t}){return _.jsx(`nav`,{className:`tabs`,"aria-label":e,children:t.map(({to:e,label:t,icon:n})=>_.jsxs(on,{to:e,end:!0,children:[_.jsx(n,{size:15}),t]},e))})}function ap({onClose:e}){let t=s.useId(),n=oe(),[r,i]=s.useState(``),[a,E]=s.useState(0),[c]=ee(r.trim(),100),{data:F,error:G,isPlaceholderData:H}=te({...A(es,{text:c,first:7}),enabled:c!==``,placeholderData:ae}),I=c?F?.search:void 0,p=c===r.trim()&&!H,m=`/search?${new URLSearchParams({text:r.trim()})}`,K=(I?.nodes??[]).map(({name:e,format:t,repository:n})=>({to:z.package(n.path,e),content:_.jsxs(_.Fragment,{children:[_.jsxs(`span`,{className:`grow`,children:[_.jsx(`span`,{className:`name`,children:e}),` `,_.jsx(`span`,{className:`dim small`,children:n.path})]}),_.jsx(Q,{format:t})]})}));return I?.pageInfo.hasNextPage&&K.push({to:m,content:_.jsx(`span`,{className:`dim`,children:`All results`})}),_.jsxs(v,{title:`Search packages`,size:620,onClose:e,children:[_.jsx(b,{"data-autofocus":!0,autoFocus:!0,mb:`xs`,role:`combobox`,"aria-label":`Package name`,"aria-expanded":K.length>0,"aria-controls":t,"aria-activedescendant":K[a]&&`${t}-${a}`,autoComplete:`off`,placeholder:`Any part of a name, in any repository`,leftSection:_.jsx(S,{size:15}),onKeyDown:function(t){let i={ArrowDown:1,ArrowUp:K.length-1}[t.key];i!==void 0&&K.length>0?(t.preventDefault(),E((a+i)%K.length)):t.key===`Enter`&&!t.nativeEvent.isComposing&&r.trim()&&(t.preventDefault(),n(p&&K[a]?.to||m),e())},onChange:e=>{i(e.currentTarget.value),E(0)}}),_.jsx(`div`,{id:t,role:`listbox`,"aria-label":`Results`,"aria-busy":!p,hidden:K.length===0,children:K.map(({to:n,content:r},i)=>_.jsx(o,{id:`${t}-${i}`,to:n,role:`option`,"aria-selected":i===a,tabIndex:-1,className:`result`,onClick:e,children:r},n))}),_.jsx(l,{error:G}),_.jsxs(`p`,{className:`dim small break`,role:`status`,children:[!c&&`Use ↑ and ↓ to choose, and Enter to open.`,p&&I?.nodes.length===0&&`No package that you may read has “${c}” in its name.`]})]})}function op(){return _.jsx(tt,{role:`status`,"aria-label":`Loading`,"aria-busy":!0,gap:`sm`,py:`md`,children:[`35%`,`100%`,`80%`].map(e=>_.jsx(nt,{h:16,w:e,opacity:.5},e))})}var sp=[{value:`auto`,label:`System`,icon:cr},{value:`light`,label:`Light`,icon:rr},{value:`dark`,label:`Dark`,icon:cn}];function cp(){let{viewer:e}=B(),{pathname:t,search:n}=L(),{colorScheme:r,setColorScheme:i}=sn(),E=de({mutationFn:()=>ri(ns,{}).then(()=>location.assign(z.signIn()))});return _.jsxs(`div`,{className:`account`,children:[_.jsx(l,{error:E.error}),e.anonymous&&_.jsx(C,{component:o,to:z.signIn(t+n),fullWidth:!0,mb:`xs`,children:`Sign in`}),_.jsxs(x,{width:`target`,position:`top-start`,children:[_.jsx(x.Target,{children:_.jsxs(w,{className:`nav-item`,"aria-label":`${e.name??`Guest`}: account and theme`,children:[_.jsx(ti,{size:16}),_.jsx(`span`,{className:`grow`,children:e.name??`Guest`}),_.jsx(ei,{size:14})]})}),_.jsxs(x.Dropdown,{children:[sp.map(({value:e,label:t,icon:n})=>_.jsxs(x.Item,{leftSection:_.jsx(n,{size:15}),rightSection:e===r&&_.jsx(a,{size:14}),onClick:()=>i(e),children:[t,` theme`]},e)),!e.anonymous&&_.jsxs(_.Fragment,{children:[_.jsx(x.Divider,{}),_.jsx(x.Item,{leftSection:_.jsx(lr,{size:15}),onClick:()=>E.mutate(),children:`Sign out`})]})]})]})]})}function lp(){return _.jsxs(o,{to:`/`,className:`brand`,children:[_.jsx(`img`,{src:el,alt:``,width:24,height:24}),`Purser`]})}function up({onSearch:e}){let{viewer:t,namespaces:n}=B(),r=V();return _.jsxs(_.Fragment,{children:[_.jsxs(w,{className:`nav-item outlined`,onClick:e,"aria-keyshortcuts":`/ Control+K Meta+K`,children:[_.jsx(S,{size:16}),_.jsx(`span`,{className:`grow`,children:`Search packages`}),_.jsx(at,{size:`xs`,"aria-hidden":!0,children:`/`})]}),r&&_.jsxs(`nav`,{"aria-label":`Namespace`,children:[_.jsx(`p`,{className:`nav-heading`,children:`Namespace`}),_.jsxs(x,{width:`target`,position:`bottom-start`,children:[_.jsx(x.Target,{children:_.jsxs(w,{className:`nav-item strong`,"aria-label":`${r.slug}: switch namespace`,children:[_.jsx(`span`,{className:`initial`,"data-letter":r.slug[0]}),_.jsx(`span`,{className:`grow`,children:r.slug}),_.jsx(ei,{size:14})]})}),_.jsxs(x.Dropdown,{children:[n.nodes.map(({slug:e})=>_.jsx(x.Item,{component:o,to:z.namespace(e),rightSection:e===r.slug&&_.jsx(a,{size:14}),children:e},e)),_.jsx(x.Divider,{}),_.jsx(x.Item,{component:o,to:`/namespaces`,children:`All namespaces`})]})]}),U(rd,r,t,z.namespace(r.slug)).map(e=>_.jsx(dp,{...e},e.to))]}),_.jsxs(`nav`,{"aria-label":`Server`,children:[_.jsx(`p`,{className:`nav-heading`,children:`Server`}),U(nd,t,t,``).map(e=>_.jsx(dp,{...e,end:e.to===`/namespaces`},e.to))]}),_.jsx(cp,{})]})}function dp({to:e,end:t,label:n,icon:r}){return _.jsxs(on,{to:e,end:t,className:`nav-item`,children:[_.jsx(r,{size:16}),n]})}var em=s.lazy(()=>u(()=>import(`./OperationDialog-6veiC8Ty.js`),__vite__mapDeps([52,2,1,51,4,18,26,6,7,8,12,13,14,23,22,17])));function tm(){let e=G({predicate:({state:e})=>e.data===void 0}),{state:t}=ni();return(e>0||t!==`idle`)&&_.jsx(`div`,{className:`waiting`})}function nm(){let e=V();return!i().namespace||!e||e.state===`ACTIVE`?null:_.jsxs(dt,{color:`yellow`,icon:_.jsx(an,{size:16}),mb:`lg`,children:[e.slug,` is `,e.state.toLowerCase(),`: nothing in it can be published, deleted or restored`,e.state===`BLOCKED`&&`, and package clients are refused`,`. An administrator of the server can change that in its settings.`]})}var rm={path:`repositories/:repository`,Component:function(){let e=dl(),{viewer:t}=B(),{slug:n}=e.namespace,{artifactsCount:r,sizeBytes:a}=e.statistics;return i().package?_.jsx(N,{}):_.jsxs(_.Fragment,{children:[_.jsx(il,{crumbs:[{label:n,to:z.namespace(n)},{label:`Repositories`,to:z.namespace(n,`repositories`)}],title:e.name,badges:_.jsxs(_.Fragment,{children:[_.jsx(Q,{format:e.format}),_.jsx(ep,{visibility:e.visibility})]}),description:[e.description,tf(r,X[e.format].versionNoun),dd(a)].filter(Boolean).join(` · `)}),_.jsx(ip,{label:`Repository`,links:U(id,e,t,z.repository(e.path))}),_.jsx(N,{},e.id)]})},children:id},im=I([{Component:function(){return _.jsxs(s.Suspense,{children:[_.jsx(N,{}),_.jsx(F,{getKey:e=>e.pathname})]})},ErrorBoundary:cl,HydrateFallback:()=>null,children:[{path:`sign-in`,Component:function(){let[e]=H(),[t,n]=s.useState(!1);return g(`Sign in`),_.jsxs(`main`,{className:`sign-in`,children:[_.jsxs(`header`,{children:[_.jsx(`img`,{src:el,alt:``,width:44,height:44}),_.jsx(`h1`,{children:`Sign in to Purser`})]}),_.jsxs(`div`,{className:`card padded`,children:[_.jsx(f,{submit:`Sign in`,onSubmit:async function(n){await ri(ts,t?{token:n(`token`).trim()}:{username:n(`username`).trim(),password:n(`password`)}),location.replace(function(e){let t=URL.parse(e??`/`,location.origin);return t?.origin===location.origin?t.href:`/`}(e.get(`next`)))},wide:!0,children:t?_.jsx(b,{name:`token`,label:`API token`,type:`password`,autoComplete:`off`,required:!0,withAsterisk:!1,autoFocus:!0}):_.jsxs(_.Fragment,{children:[_.jsx(b,{name:`username`,label:`User name`,autoComplete:`username`,autoCapitalize:`none`,required:!0,withAsterisk:!1,autoFocus:!0}),_.jsx(b,{name:`password`,label:`Password`,type:`password`,autoComplete:`current-password`,required:!0,withAsterisk:!1})]})},String(t)),_.jsx(C,{variant:`subtle`,color:`gray`,fullWidth:!0,mt:`xs`,onClick:()=>n(!t),children:t?`Use a password instead`:`Use a token instead`})]}),_.jsx(ut,{c:`dimmed`,size:`xs`,ta:`center`,children:`On a new server, sign in as admin. The first start printed the password, and saved it in the data directory.`})]})}},{Component:function(){let e=L(),t=H()[0].get(`operation`),[n,r]=s.useState(!1),[i,a]=s.useState(),o=()=>{a(void 0),r(!0)};return p([[`mod+K`,o]],[]),p([`/`,`shift+/`].map(e=>[e,o])),_.jsxs(`div`,{className:`shell`,children:[_.jsx(`a`,{className:`skip`,href:`#content`,children:`Skip to the content`}),_.jsx(tm,{}),_.jsxs(`header`,{className:`topbar`,children:[_.jsx(it,{size:`lg`,"aria-label":`Open the menu`,onClick:()=>a(e.key),children:_.jsx(lt,{size:18})}),_.jsx(lp,{}),_.jsx(it,{size:`lg`,ml:`auto`,"aria-label":`Search packages`,onClick:o,children:_.jsx(S,{size:18})})]}),_.jsxs(`aside`,{className:`rail`,children:[_.jsx(lp,{}),_.jsx(up,{onSearch:o})]}),_.jsx(ot,{opened:i===e.key,onClose:()=>a(void 0),title:`Purser`,size:290,classNames:{body:`drawer`},children:_.jsx(up,{onSearch:o})}),_.jsxs(`main`,{id:`content`,tabIndex:-1,children:[_.jsx(nm,{}),_.jsx(s.Suspense,{fallback:_.jsx(op,{}),children:_.jsx(N,{})})]}),n&&_.jsx(ap,{onClose:()=>r(!1)}),_.jsx(s.Suspense,{children:t&&_.jsx(em,{id:t})})]})},children:[{ErrorBoundary:cl,children:[{index:!0,Component:function(){let{viewer:e}=B(),t=V();return t?_.jsx(M,{replace:!0,to:z.namespace(t.slug)}):_.jsx(M,{replace:!0,to:e.anonymous?z.signIn():`/namespaces`})}},...nd,{path:`namespaces/:namespace`,children:[...rd,rm]},{path:`*`,Component:ll}]}]}]}]),am={closeButtonProps:{"aria-label":`Close`},overlayProps:{backgroundOpacity:.4}},om=c({fontFamily:`-apple-system, BlinkMacSystemFont, "Segoe UI", Inter, Roboto, system-ui, sans-serif`,fontSizes:{xs:`0.75rem`,sm:`0.875rem`,md:`0.875rem`},headings:{fontWeight:`600`},defaultRadius:6,cursorType:`pointer`,respectReducedMotion:!0,primaryColor:`indigo`,primaryShade:8,colors:{dark:[`#e6e7eb`,`#c3c5cc`,`#9da0aa`,`#7c7f89`,`#3b3e47`,`#26282e`,`#1c1d22`,`#131417`,`#0e0f11`,`#09090b`]},components:{ActionIcon:{defaultProps:{variant:`subtle`,color:`gray`}},Badge:{defaultProps:{variant:`light`,color:`gray`,radius:`sm`,tt:`none`,fw:500,fz:`xs`,lts:0,px:7}},Button:{defaultProps:{fw:500}},Checkbox:{defaultProps:{radius:4}},Drawer:{defaultProps:am},Menu:{defaultProps:{shadow:`md`,withInitialFocusPlaceholder:!1}},NativeSelect:{defaultProps:{rightSection:_.jsx(se,{size:14})}},Modal:{defaultProps:{...am,padding:`lg`,radius:10,yOffset:`10dvh`,xOffset:12}}}});function $(e,t,n){return{[`--mantine-color-${e}-text`]:t,[`--mantine-color-${e}-light-color`]:t,[`--mantine-color-${e}-light`]:n,[`--mantine-color-${e}-light-hover`]:n}}var sm=()=>({variables:{},light:{"--mantine-color-text":`#1b1d23`,"--mantine-color-dimmed":`#5f636e`,"--mantine-color-placeholder":`#70747f`,"--mantine-color-anchor":`#3651c9`,"--mantine-color-error":`#b42323`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#e4e5ea`,"--wash":`#f8f8fa`,"--hover":`#ededf1`,...$(`gray`,`#464a54`,`#efeff3`),...$(`indigo`,`#3148b4`,`#eaeefd`),...$(`green`,`#17692f`,`#e3f6e8`),...$(`yellow`,`#7d5200`,`#fdf3d7`),...$(`red`,`#b42323`,`#fdeaea`)},dark:{"--mantine-color-placeholder":`#9094a0`,"--mantine-color-anchor":`#9db1ff`,"--mantine-color-error":`#ff9b9b`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#282a31`,"--wash":`#18191d`,"--hover":`#24262c`,...$(`gray`,`#c3c5cc`,`#26282e`),...$(`indigo`,`#aebeff`,`#1f2644`),...$(`green`,`#7fdc9a`,`#152b1c`),...$(`yellow`,`#f2cb6b`,`#30270f`),...$(`red`,`#ff9b9b`,`#381a1a`)}}),cm=document.querySelector(`meta[property=csp-nonce]`)?.nonce??``;function lm(e){e instanceof ai||console.error(e)}rn(cm),oi.createRoot(document.getElementById(`root`),{onCaughtError:lm}).render(_.jsx(s.StrictMode,{children:_.jsx(re,{theme:om,cssVariablesResolver:sm,defaultColorScheme:`auto`,getStyleNonce:()=>cm,children:_.jsx(t,{client:k,children:_.jsx(ie,{router:im,onError:lm})})})}));export{eo as $,il as A,ec as At,j as B,u as C,as as Ct,z as D,cs as Dt,B as E,ls as Et,v as F,nc as G,tc as H,tl as I,ra as J,li as K,A as L,f as M,ci as Mt,nl as N,R as O,us as Ot,l as P,la as Q,k as R,h as S,is as St,dl as T,os as Tt,ds as U,rc as V,io as W,na as X,ea as Y,di as Z,ld as _,es as _t,rp as a,aa as at,q as b,oo as bt,dd as c,no as ct,sf as d,so as dt,oa as et,of as f,co as ft,rf as g,lo as gt,nf as h,cc as ht,np as i,ua as it,rl as j,ao as jt,al as k,ss as kt,ef as l,si as lt,df as m,sc as mt,ip as n,sa as nt,ep as o,to as ot,uf as p,uo as pt,ta as q,Q as r,da as rt,ud as s,ro as st,op as t,ca as tt,tf as u,ic as ut,cd as v,ia as vt,ul as w,rs as wt,au as x,ui as xt,X as y,ac as yt,dc as z};