const __vite__mapDeps=(i,m=__vite__mapDeps,d=(m.f||(m.f=["assets/ExplorerPage-Dud4Mj06.js","assets/rolldown-runtime-BLXQ4ufn.js","assets/libraries-KgR4r9o-.js","assets/Textarea-Cq88-ZGg.js","assets/client-CHqVkWTV.js","assets/Snippet-BufcpsN_.js","assets/filters-vXtHwpsm.js","assets/NativeSelect-4XZZGKfw.js","assets/params-C-U9Msif.js","assets/ExplorerPage-CIhXIyu5.css","assets/NamespacesPage-BnxDTQ8d.js","assets/plus-Cmu8grrD.js","assets/Table-Ddfu3-s-.js","assets/Checkbox-NFcqxTZA.js","assets/PagedTable-bJmDqSvL.js","assets/fields-hJvGL4B5.js","assets/SettingsPage-C7Ht4hv_.js","assets/show-C8S1kzqO.js","assets/ActionButton-r_6rs54R.js","assets/Section-BYBsMjDJ.js","assets/OperationsPage-B6u0uoLH.js","assets/When-CdUKiMIw.js","assets/progress-BtB9qani.js","assets/wording-DkfjL07k.js","assets/OverviewPage-B_-OuZDV.js","assets/package-open-W6aPyITt.js","assets/Facts-wdVRmb7b.js","assets/OverviewPage-DGtwt07V.css","assets/PackagesPage-K6kWiTFY.js","assets/filter-DpPtbIgq.js","assets/selection-C7s6IvaB.js","assets/preview-Ddg99EPB.js","assets/PackageLayout-DIgEEjHX.js","assets/layers-CnUurbh2.js","assets/tag-BeqhDG2J.js","assets/scope-BKrc2SnO.js","assets/PackagePage-Cp6rqxEn.js","assets/VersionDetails-DQCpLnAE.js","assets/manifests-D3fYrOEU.js","assets/ReferrerLinks-BylvSnNV.js","assets/VersionsPage-DqMOLP_d.js","assets/TagsPage-a7uCnyTl.js","assets/VersionPage-CxgwgBKp.js","assets/RepositoriesPage-G3F4nny3.js","assets/fields-5FKIOJLv.js","assets/SetUpPage-CTvXk7-Y.js","assets/TokenDialog-BmFYoF5b.js","assets/SettingsPage-CVMggQmk.js","assets/SearchPage-DLJoPoH4.js","assets/TokensPage-Dyklf47B.js","assets/TrashPage-Dq72GjDX.js","assets/undo-2-Dxs9vsPs.js","assets/OperationDialog-AholaaE3.js"])))=>i.map(i=>d[i]);
import{r as e}from"./rolldown-runtime-BLXQ4ufn.js";import{$ as t,A as o,At as n,B as i,C as a,D as r,E,Et as c,F,G,H,Ht as ee,I,It as p,J,Jt as h,K,L,M,N,O as te,Ot as ne,P as re,Q as ie,R as ae,S as oe,T as se,U as ce,V as le,W as ue,X as de,Y as et,Z as sr,_ as un,_t as ir,a as it,at,b as er,c as st,ct as b,d as ct,dt,et as x,f as lr,g as lt,gt as en,h as tn,ht as nn,i as rn,it as S,j as an,jt as on,l as sn,m as cn,n as ln,nt,o as dn,ot,p as tr,q as nr,r as rr,rt,s as ar,st as C,t as or,tt,u as cr,ut,v as ur,w as dr,x as ei,y as ti,yt as w,z as ni}from"./libraries-KgR4r9o-.js";import{i as T,o as s,r as ri,t as ii}from"./client-CHqVkWTV.js";var D=e(h(),1),ai=ce(),O=class extends String{__apiType;value;__meta__;constructor(e,t){super(e),this.value=e,this.__meta__=t}toString(){return this.value}};new O(`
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
    fragment StorageParts on StorageDay {
  date
  deduplicatedSizeBytes
  trashedBytes
  unreferencedBytes
}
    `,{fragmentName:`StorageParts`}),new O(`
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
    fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}
    `,{fragmentName:`NamespaceSummary`}),new O(`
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
}`,{fragmentName:`RepositoryDetails`});var oi=new O(`
    mutation PackagesPreview($input: PackagesBulkDeleteInput!) {
  preview: packagesBulkDelete(input: $input) {
    id
  }
}
    `),si=new O(`
    mutation VersionsPreview($input: VersionsBulkDeleteInput!) {
  preview: versionsBulkDelete(input: $input) {
    id
  }
}
    `),ci=new O(`
    mutation ManifestsPreview($input: ManifestsBulkDeleteInput!) {
  preview: manifestsBulkDelete(input: $input) {
    id
  }
}
    `),li=new O(`
    mutation TagsPreview($input: TagsBulkDeleteInput!) {
  preview: tagsBulkDelete(input: $input) {
    id
  }
}
    `),ui=new O(`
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
}`),di=new O(`
    query NamespaceSettings($slug: String!) {
  namespace(slug: $slug) {
    quotaBytes
    statistics {
      lastReconciledAt
    }
  }
}
    `),ea=new O(`
    mutation NamespaceCreate($input: NamespaceCreateInput!) {
  namespaceCreate(input: $input) {
    slug
  }
}
    `),ta=new O(`
    mutation NamespaceUpdate($slug: String!, $input: NamespaceUpdateInput!) {
  namespaceUpdate(slug: $slug, input: $input) {
    slug
  }
}
    `),na=new O(`
    mutation NamespaceDelete($slug: String!) {
  namespaceDelete(slug: $slug)
}
    `),ra=new O(`
    mutation StorageReconcile($slug: String!) {
  storageReconcile(namespace: $slug) {
    id
  }
}
    `),ia=new O(`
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
}`),aa=new O(`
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
}`),oa=new O(`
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
}`),sa=new O(`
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
    `),ca=new O(`
    mutation OperationApply($id: ID!) {
  next: operationApply(id: $id) {
    id
  }
}
    `),la=new O(`
    mutation OperationUndo($id: ID!) {
  next: operationUndo(id: $id) {
    id
  }
}
    `),ua=new O(`
    mutation OperationPurge($id: ID!) {
  next: operationPurge(id: $id) {
    id
  }
}
    `),da=new O(`
    mutation OperationCancel($id: ID!) {
  next: operationCancel(id: $id) {
    id
  }
}
    `),eo=new O(`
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
}`),to=new O(`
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
    `),no=new O(`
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
    `),ro=new O(`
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
}`),io=new O(`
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
}`),ao=new O(`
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
    `),oo=new O(`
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
    `),so=new O(`
    mutation RepositoryCreate($input: RepositoryCreateInput!) {
  repositoryCreate(input: $input) {
    path
  }
}
    `),co=new O(`
    mutation RepositoryUpdate($path: String!, $input: RepositoryUpdateInput!) {
  repositoryUpdate(path: $path, input: $input) {
    path
  }
}
    `),lo=new O(`
    mutation RepositoryDelete($path: String!) {
  repositoryDelete(path: $path, force: true) {
    id
  }
}
    `),uo=new O(`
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
    `),es=new O(`
    mutation SignIn($username: String, $password: String, $token: String) {
  signIn(username: $username, password: $password, token: $token) {
    name
  }
}
    `),ts=new O(`
    mutation SignOut {
  signOut {
    anonymous
  }
}
    `),ns=new O(`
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
    `),rs=new O(`
    mutation TokenCreate($input: TokenCreateInput!) {
  tokenCreate(input: $input) {
    secret
  }
}
    `),is=new O(`
    mutation TokenRevoke($id: ID!) {
  tokenRevoke(id: $id) {
    id
  }
}
    `),as=new O(`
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
    `),os=new O(`
    query TrashSize($slug: String!) {
  namespace(slug: $slug) {
    statistics {
      trashedBytes
      unreferencedBytes
    }
  }
}
    `),ss=new O(`
    mutation TombstonesRestore($ids: [ID!]!) {
  tombstonesRestore(ids: $ids) {
    id
  }
}
    `),cs=new O(`
    mutation TombstonesPurge($ids: [ID!]!) {
  tombstonesPurge(ids: $ids) {
    id
  }
}
    `),ls=new O(`
    mutation TrashEmpty($slug: String!, $repository: String) {
  trashEmpty(namespace: $slug, repository: $repository) {
    id
  }
}
    `),us=new O(`
    mutation GarbageCollect($slug: String!) {
  garbageCollect(namespace: $slug) {
    id
  }
}
    `),ds=new O(`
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
}`),ec=new O(`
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
}`),tc=new O(`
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
}`),nc=new O(`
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
}`),rc=new O(`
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
}`),ic=new O(`
    mutation TagSet($input: TagSetInput!) {
  tagSet(input: $input) {
    name
  }
}
    `),k=new O(`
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
}`),ac=new O(`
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
}`),oc=new O(`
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
}`),sc=new O(`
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
    `);function cc(e){(T(e,`UNAUTHENTICATED`)||T(e,`NOT_FOUND`))&&A.invalidateQueries(j(k,{}),{cancelRefetch:!1})}var A=new et({queryCache:new de({onError:(e,{queryKey:t})=>t[0]!==k.toString()&&cc(e)}),mutationCache:new sr({onError:cc,onSuccess:()=>void uc()}),defaultOptions:{queries:{networkMode:`always`,retry:(e,t)=>e<1&&!(t instanceof ii)},mutations:{networkMode:`always`}}});function lc(){A.removeQueries({type:`inactive`,fetchStatus:`idle`})}function uc(){return lc(),A.invalidateQueries()}function j(e,t){return K({queryKey:[e.toString(),t],queryFn:()=>s(e,t)})}function v(e,t){return nr(j(e,t)).data}var dc=`/assets/logo-Cbv_omfD.svg`,y=n();function P({title:e,onClose:t,size:n=480,children:r}){let[i]=D.useState(document.activeElement);return D.useEffect(()=>()=>{i instanceof HTMLElement&&i.focus({preventScroll:!0})},[i]),y.jsx(rt,{opened:!0,title:e,onClose:t,size:n,returnFocus:!1,children:r})}function el({label:e,children:t,...n}){let[r,i]=D.useState(!1);return y.jsxs(y.Fragment,{children:[y.jsx(C,{...n,onClick:()=>i(!0),children:e}),r&&t(()=>i(!1))]})}function l(e){return(e instanceof Error?e.message:String(e)).replace(/^(the|a|an|this|that|no|only|there|you|wrong) /,e=>e.charAt(0).toUpperCase()+e.slice(1))}function f({error:e}){return e?y.jsx(dt,{color:`red`,p:`sm`,icon:y.jsx(er,{size:16}),children:l(e)}):null}function _({submit:e,onSubmit:t,children:n,onCancel:r,danger:i,disabled:a,done:o,wide:E}){let c=D.useRef(null),F=ue({mutationFn:e=>t(t=>String(e.get(t)??``)),onError(e){let t=e instanceof ii&&c.current?.elements.namedItem(e.field?.split(`.`).at(-1)??``);t instanceof HTMLElement&&t.focus()}});return y.jsx(`form`,{ref:c,onChange:()=>F.isSuccess&&F.reset(),onSubmit:e=>{e.preventDefault(),F.isPending||F.mutate(new FormData(e.currentTarget))},children:y.jsxs(tt,{children:[n,y.jsx(f,{error:F.error}),y.jsxs(en,{gap:`xs`,mt:4,justify:r?`end`:`start`,children:[r&&y.jsx(C,{variant:`default`,onClick:r,children:`Cancel`}),y.jsx(C,{type:`submit`,color:i?`red`:void 0,fullWidth:E,disabled:a,loading:F.isPending,children:e}),o&&y.jsx(`span`,{className:`dim`,role:`status`,children:F.isSuccess&&o})]})]})})}function tl({title:e,onClose:t,onSubmit:n,...r}){return y.jsx(P,{title:e,onClose:t,children:y.jsx(_,{...r,onCancel:t,onSubmit:e=>n(e).then(t)})})}function nl({typed:e,children:t,...n}){let[r,i]=D.useState(``);return y.jsxs(tl,{...n,danger:!0,disabled:e!==void 0&&r.trim()!==e,children:[t,e&&y.jsx(x,{label:`Type ${e} to confirm`,autoComplete:`off`,"data-autofocus":!0,onChange:e=>i(e.currentTarget.value)})]})}function R(...e){let t=[...e,`Purser`].filter(Boolean).join(` · `);D.useEffect(()=>{document.title=t},[t])}function rl({title:e,crumbs:t,badges:n,description:r,actions:i}){return R(e,t?.at(-1)?.label),y.jsxs(`header`,{className:`page-header`,children:[y.jsxs(`div`,{children:[t&&y.jsx(`nav`,{className:`crumbs`,"aria-label":`Breadcrumb`,children:t.map(({label:e,to:t})=>y.jsxs(D.Fragment,{children:[y.jsx(o,{to:t,children:e}),y.jsx(`span`,{"aria-hidden":!0,children:`/`})]},t))}),y.jsxs(`div`,{className:`row`,children:[y.jsx(`h1`,{children:e}),n]}),r&&y.jsx(`p`,{className:`dim break`,children:r})]}),i&&y.jsx(`div`,{className:`row`,children:i})]})}function z({icon:e,title:t,children:n,action:r,page:i}){return y.jsxs(`div`,{className:i?`empty`:`empty card`,children:[y.jsx(e,{size:20}),i?y.jsx(`h1`,{children:t}):y.jsx(`strong`,{children:t}),y.jsx(`p`,{className:`dim`,children:n}),r]})}function il(){return y.jsx(z,{icon:ar,title:`Nothing matches`,children:`Change or clear the filters to see more.`})}function al(e){return encodeURIComponent(e).replaceAll(`%40`,`@`).replaceAll(`%3A`,`:`)}function ol(e,...t){return[e,...t.map(al)].join(`/`)}var B={signIn:e=>e?`/sign-in?${new URLSearchParams({next:e})}`:`/sign-in`,namespace:(e,...t)=>ol(`/namespaces`,e,...t),repository(e,...t){let[n=``,r=``]=e.split(`/`);return B.namespace(n,`repositories`,r,...t)},package:(e,t,...n)=>B.repository(e,`packages`,t,...n),version:(e,t,n)=>B.package(e,t,`versions`,n)};function sl(){let e=le(),{pathname:t,search:n}=L(),r=J(j(k,{}));D.useEffect(lc);let i=T(e,`NOT_FOUND`),a=T(e,`FORBIDDEN`)||T(e,`UNAUTHENTICATED`);return(i||a)&&r.data?.viewer.anonymous?y.jsx(M,{replace:!0,to:B.signIn(t+n)}):i?y.jsx(cl,{message:l(e)}):y.jsx(z,{page:!0,icon:er,title:a?`Your role does not allow this`:`This page could not be shown`,action:y.jsx(C,{variant:`default`,onClick:()=>location.reload(),children:`Try again`}),children:l(e)})}function cl({message:e=`There is no page at this address.`}){let{namespace:t,repository:n}=i();R(`Not found`);let r=y.jsxs(`div`,{className:`row`,children:[y.jsx(C,{variant:`default`,component:o,to:`/`,children:`Go to the start page`}),t&&n&&y.jsx(C,{variant:`default`,component:o,to:B.namespace(t,`trash`),children:`Look in the trash`})]});return y.jsx(z,{page:!0,icon:ar,title:`Not found`,action:r,children:e})}function V(){return v(k,{})}function ll(){let{namespace:e=``}=i();return ri(v(ac,{slug:e}).namespace,`The namespace ${e}`)}function ul(){let{namespace:e,repository:t}=i(),n=`${e}/${t}`;return ri(v(oc,{path:n}).repository,`The repository ${n}`)}var dl=`purser-namespace`;function d(){let e=V().namespaces.nodes,t=i().namespace??localStorage.getItem(dl)??``,n=e.find(e=>e.slug===t),r=J({...j(ac,{slug:t}),enabled:!n&&t!==``}),a=n??r.data?.namespace??void 0;return D.useEffect(()=>{a&&localStorage.setItem(dl,a.slug)},[a]),a??e[0]}function U(e){return async()=>({Component:(await e()).default})}function W(e,t,n,r){return e.flatMap(({link:e,path:i})=>e&&(e.shown?.(t,n)??!0)?[{...e,to:i?`${r}/${i}`:r,end:!i}]:[])}var eu=(function(){let e=typeof document<`u`&&document.createElement(`link`).relList;return e&&e.supports&&e.supports(`modulepreload`)?`modulepreload`:`preload`})(),tu={},u={},nu=function(e,t,n){if(t in e)return e[t];let r=n();if(!r){e[t]=void 0;return}let i=r.then(()=>{e[t]=void 0},n=>{throw delete e[t],n});return e[t]=i,i},g=function(e,t,n){let r=Promise.resolve();if(t&&t.length>0){let e,i=document.querySelector(`meta[property=csp-nonce]`),a=i?.nonce||i?.getAttribute(`nonce`);r=function(e){return Promise.all(e.map(e=>Promise.resolve(e).then(e=>({status:`fulfilled`,value:e}),e=>({status:`rejected`,reason:e}))))}(t.map(t=>{var r;t=function(e){return`/`+e}(t,n);let i=(r=t,import.meta.resolve?new URL(import.meta.resolve(r)):new URL(r,import.meta.url)),o=i.pathname.endsWith(`.css`);return nu(tu,i.href,()=>{if(e===void 0){e={all:new Set,styles:new Set};let t=document.getElementsByTagName(`link`);for(let n=t.length-1;n>=0;n--){let r=t[n];e.all.add(r.href),r.rel===`stylesheet`&&e.styles.add(r.href)}}let t=o?e.styles:e.all,n=o?u[i.href]:void 0;if(!n&&t.has(i.href))return;let r=document.createElement(`link`);if(r.rel=o?`stylesheet`:eu,o||(r.as=`script`),r.crossOrigin=``,r.href=i.href,a&&r.setAttribute(`nonce`,a),n&&delete u[i.href],n?.isConnected?n.replaceWith(r):document.head.appendChild(r),o)return new Promise((e,t)=>{let n=a=>{r.removeEventListener(`load`,n),r.removeEventListener(`error`,n),a.type===`error`?(u[i.href]=r,t(Error(`Unable to preload CSS for ${i}`))):e(a)};r.addEventListener(`load`,n),r.addEventListener(`error`,n)})})}).filter(e=>e!==void 0))}function i(e){let t=new Event(`vite:preloadError`,{cancelable:!0});if(t.payload=e,window.dispatchEvent(t),!t.defaultPrevented)throw e}return r.then(t=>{for(let e of t||[])e.status===`rejected`&&i(e.reason);return e().catch(i)})},ru={server:[{path:`explorer`,lazy:U(()=>g(()=>import(`./ExplorerPage-Dud4Mj06.js`),__vite__mapDeps([0,1,2,3,4,5,6,7,8,9]))),link:{label:`API explorer`,icon:E}}]},q=[`READER`,`PUBLISHER`,`MAINTAINER`,`ADMIN`];function m(e,t){return e!=null&&q.indexOf(e)>=q.indexOf(t)}function iu(e,t,n){return e.state===`ACTIVE`&&m(t,n)}var au={server:[{path:`namespaces`,lazy:U(()=>g(()=>import(`./NamespacesPage-BnxDTQ8d.js`),__vite__mapDeps([10,2,1,11,4,12,13,8,14,15,7]))),link:{label:`Namespaces`,icon:se}}],namespace:[{path:`settings`,lazy:U(()=>g(()=>import(`./SettingsPage-C7Ht4hv_.js`),__vite__mapDeps([16,7,2,1,4,17,18,19,15]))),link:{label:`Settings`,icon:it,shown:({viewerRole:e})=>m(e,`ADMIN`)}}]},ou={namespace:[{path:`operations`,lazy:U(()=>g(()=>import(`./OperationsPage-B6u0uoLH.js`),__vite__mapDeps([20,2,1,6,7,8,12,13,14,21,22,4,17,23]))),link:{label:`Operations`,icon:te,shown:(e,t)=>!t.anonymous}}]},su={namespace:[{index:!0,lazy:U(()=>g(()=>import(`./OverviewPage-B_-OuZDV.js`),__vite__mapDeps([24,1,2,25,4,26,12,13,8,19,27]))),link:{label:`Overview`,icon:dr,shown:e=>e.viewerRole!=null}}]},cu={repository:[{index:!0,lazy:U(()=>g(()=>import(`./PackagesPage-K6kWiTFY.js`),__vite__mapDeps([28,2,1,25,29,8,6,7,17,18,30,31,4,12,13,14,21]))),link:{label:`Packages`,icon:st}},{path:`packages/:package`,lazy:U(()=>g(()=>import(`./PackageLayout-DIgEEjHX.js`),__vite__mapDeps([32,2,1,33,34,35,4]))),children:[{index:!0,lazy:U(()=>g(()=>import(`./PackagePage-Cp6rqxEn.js`),__vite__mapDeps([36,2,1,25,37,26,19,5,12,13,8,21,38,14,39,35,4])))},{path:`versions`,lazy:U(()=>g(()=>import(`./VersionsPage-DqMOLP_d.js`),__vite__mapDeps([40,1,2,13,33,29,8,6,7,17,18,30,31,4,38,39,12,14,21,35])))},{path:`tags`,lazy:U(()=>g(()=>import(`./TagsPage-a7uCnyTl.js`),__vite__mapDeps([41,2,1,34,29,8,6,7,17,18,30,31,4,38,12,13,14,21,35])))}]},{path:`packages/:package/versions/:version`,lazy:U(()=>g(()=>import(`./VersionPage-CxgwgBKp.js`),__vite__mapDeps([42,2,1,34,4,31,17,35,18,37,26,19,5,12,13,8,21,38,14,39])))}]},lu={namespace:[{path:`repositories`,lazy:U(()=>g(()=>import(`./RepositoriesPage-G3F4nny3.js`),__vite__mapDeps([43,1,7,2,11,4,6,8,12,13,14,21,44,3]))),link:{label:`Repositories`,icon:r}}],repository:[{path:`setup`,lazy:U(()=>g(()=>import(`./SetUpPage-CTvXk7-Y.js`),__vite__mapDeps([45,1,2,7,46,4,8,19,5]))),link:{label:`Set up`,icon:ln}},{path:`settings`,lazy:U(()=>g(()=>import(`./SettingsPage-CVMggQmk.js`),__vite__mapDeps([47,2,1,4,19,44,13,7,3]))),link:{label:`Settings`,icon:it,shown:({namespace:e,viewerRole:t})=>iu(e,t,`MAINTAINER`)}}]},uu={server:[{path:`search`,lazy:U(()=>g(()=>import(`./SearchPage-DLJoPoH4.js`),__vite__mapDeps([48,2,1,6,7,8,12,13,14,21])))}]},du={server:[{path:`tokens`,lazy:U(()=>g(()=>import(`./TokensPage-Dyklf47B.js`),__vite__mapDeps([49,1,13,2,11,4,12,8,14,19,5,21,46,7]))),link:{label:`Tokens`,icon:cn,shown:e=>!e.anonymous}}]},ed=[su,cu,lu,{namespace:[{path:`trash`,lazy:U(()=>g(()=>import(`./TrashPage-Dq72GjDX.js`),__vite__mapDeps([50,1,2,51,4,17,18,6,7,8,12,13,14,30,21,22]))),link:{label:`Trash`,icon:or,shown:(e,t)=>!t.anonymous}}]},ou,au,du,uu,ru],td=ed.flatMap(e=>e.server??[]),nd=ed.flatMap(e=>e.namespace??[]),rd=ed.flatMap(e=>e.repository??[]);function Y(e){return/^[\w@%+=:,./-]+$/.test(e)?e:`'${e.replaceAll(`'`,`'\\''`)}'`}function id(e){return e.replaceAll(`&`,`&amp;`).replaceAll(`<`,`&lt;`).replaceAll(`>`,`&gt;`)}function ad(e){return JSON.stringify(e).replaceAll(`$`,`\\$`)}function X(e){return e.startsWith(`http:`)}function od({url:e}){let t=X(location.href);return{host:e.replace(/\/.*/,``),prefix:e,insecure:t,podman:t?` --tls-verify=false`:``,plain:t?` --plain-http`:``}}var Z={MAVEN:{label:`Maven`,icon:ur,color:`#d9730d`,packageNoun:`artifact`,versionNoun:`version`,install({name:e,version:t,files:n}){let[r=``,i=``]=e.split(`:`),a=[`jar`,`war`,`aar`,`pom`].find(e=>n.some(t=>t.endsWith(`.${e}`)))??`jar`,o={groupId:r,artifactId:i,version:t,...a!==`jar`&&{type:a}},E=Object.entries(o).map(([e,t])=>`  <${e}>${id(t)}</${e}>`),c=ad(`${e}:${t}`);return[{label:`Maven`,text:`<dependency>
${E.join(`
`)}
</dependency>`},{label:`Gradle`,text:`implementation(${a===`pom`?`platform(${c})`:c})`}]},setUp({url:e,path:t},n){let r=`purser-${t.replace(`/`,`-`)}`,i=r.replace(/[._-](.)/g,(e,t)=>t.toUpperCase()),a=`  <repository>
    <id>${r}</id>
    <url>${id(e)}</url>
  </repository>`,o=[`repositories {`,`    maven {`,`        name = "${i}"`,`        url = uri(${ad(e)})`,...X(e)?[`        isAllowInsecureProtocol = true`]:[],`        credentials(PasswordCredentials::class)`,`    }`,`}`];return[{client:`Maven`,steps:[{title:`Add the credentials`,note:`In ~/.m2/settings.xml`,text:`<settings>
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
}`,publishing:!0}]}]}},NPM:{label:`npm`,icon:tn,color:`#d6404a`,packageNoun:`package`,versionNoun:`version`,tagNoun:`dist-tag`,install({name:e,version:t}){let n=Y(`${e}@${t}`),r=e.startsWith(`-`)?`-- ${n}`:n;return[{label:`npm`,text:`npm install ${r}`},{label:`pnpm`,text:`pnpm add ${r}`},{label:`Yarn`,text:`yarn add ${r}`},{label:`Bun`,text:`bun add ${r}`}]},setUp({url:e,namespace:{slug:t}},n){let r=`Only @${t}/… comes from here, so other dependencies resolve as before. Any scope will do.`,i={title:`Publish`,note:`From a package whose name starts with @${t}/`,publishing:!0};return[{client:`npm, pnpm, Bun, Yarn 1`,steps:[{title:`Add the registry`,note:`In ~/.npmrc. ${r}`,text:`@${t}:registry=${e}
${e.replace(/^https?:/,``)}:_authToken=${n}`},{...i,text:`npm publish`}]},{client:`Yarn 4`,steps:[{title:`Add the registry`,note:`In ~/.yarnrc.yml. ${r}`,text:[`npmScopes:`,`  "${t}":`,`    npmRegistryServer: "${e}"`,`    npmPublishRegistry: "${e}"`,`    npmAuthToken: "${n}"`,`    npmMinimalAgeGate: 0`,...X(e)?[`unsafeHttpWhitelist: ["${new URL(e).hostname}"]`]:[]].join(`
`)},{...i,text:`yarn npm publish`}]}]}},OCI:{label:`OCI`,icon:un,color:`#2b87d1`,packageNoun:`image`,versionNoun:`manifest`,tagNoun:`tag`,install({repository:e,name:t,version:n,tag:r,type:i}){let{prefix:a,podman:o,plain:E}=od(e),c=Y(`${a}/${t}@${n}`),F=r?Y(`${a}/${t}:${r}`):c;return i?.includes(`.helm.`)?[{label:`Helm`,text:`helm pull${E} oci://${F}`}]:i&&!/\.(image\.config|container\.image)\./.test(i)?[{label:`ORAS`,text:`oras pull${E} ${F}`}]:[{label:`Docker`,text:`docker pull ${F}`},{label:`Podman`,text:`podman pull${o} ${F}`},...r?[{label:`By digest`,text:`docker pull ${c}`}]:[]]},setUp(e,t){let{host:n,prefix:r,insecure:i,podman:a,plain:o}=od(e),E=(e,r)=>({title:`Log in`,note:r,text:`echo ${Y(t)} | ${e} ${Y(n)} --username token --password-stdin`}),c=e=>({title:`Push`,text:e,publishing:!0}),F=e=>({title:`Pull`,text:e}),G=Y(`${r}/app:1.0`);return[{client:`Docker`,steps:[E(`docker login`,i?`Docker takes plain HTTP only from localhost and its insecure-registries.`:void 0),c(`docker tag app:1.0 ${G}
docker push ${G}`),F(`docker pull ${G}`)]},{client:`Podman`,steps:[E(`podman login${a}`),c(`podman push${a} app:1.0 ${G}`),F(`podman pull${a} ${G}`)]},{client:`Helm`,steps:[E(`helm registry login${o}`),c(`helm push${o} chart-1.0.0.tgz ${Y(`oci://${r}`)}`),F(`helm pull${o} ${Y(`oci://${r}/chart`)} --version 1.0.0`)]},{client:`ORAS`,steps:[E(`oras login${o}`),c(`oras push${o} ${G} report.pdf`),F(`oras pull${o} ${G}`)]}]}}},sd=Object.keys(Z),cd=sd.map(e=>({value:e,label:Z[e].label})),ld=[`B`,`KiB`,`MiB`,`GiB`,`TiB`,`PiB`];function ud(e){let t=Math.min(Math.floor(Math.log2(Math.max(e,1))/10),ld.length-1),n=e/1024**t;return`${n.toLocaleString(`en`,{maximumFractionDigits:+(n<100)})} ${ld[t]}`}function dd(e){return e.toLocaleString(`en`)}function ef(e,t,n=`${t}s`){return`${dd(e)} ${e===1?t:n}`}function tf(e){return e.charAt(0).toUpperCase()+e.slice(1).toLowerCase().replaceAll(`_`,` `)}function nf(e){return e.replace(/^(sha\d+:[0-9a-f]{12})[0-9a-f]{52,}$/,`$1`)}var rf={s:`second`,m:`minute`,h:`hour`,d:`day`};function af(e){let t=rf[e.replace(/^\d+/,``)];return t?ef(Number.parseInt(e,10),t):e}var Q=864e5;function of(e,t=Date.now()){return new Date(t+e*Q).toISOString()}var sf=new Intl.RelativeTimeFormat(`en`),cf=[[`year`,365*Q],[`month`,30*Q],[`day`,Q],[`hour`,36e5],[`minute`,6e4]];function lf(e){let t=Date.parse(e)-Date.now(),n=cf.find(([,e])=>Math.abs(t)>=e);return n?sf.format(Math.round(t/n[1]),n[0]):`just now`}function uf(e){return Number.parseInt(e,10)===0?`This namespace keeps no trash, so this cannot be undone.`:`You can restore from the trash for ${af(e)}.`}function df({format:e}){let{label:t,icon:n,color:r}=Z[e];return y.jsx(b,{miw:`fit-content`,leftSection:y.jsx(n,{size:12,color:r}),children:t})}function ep({visibility:e}){return y.jsx(b,{color:e===`PUBLIC`?`green`:`gray`,leftSection:y.jsx(e===`PUBLIC`?lt:tr,{size:11}),children:tf(e)})}var tp={ACTIVE:`green`,APPLIED:`green`,SUCCEEDED:`green`,RUNNING:`indigo`,BLOCKED:`yellow`,CONFLICT:`yellow`,FROZEN:`yellow`,FAILED:`red`};function np({status:e,label:t=tf(e)}){return y.jsx(b,{miw:`fit-content`,color:tp[e]??`gray`,children:t})}function rp({names:e,more:t}){return y.jsxs(y.Fragment,{children:[e.map(e=>y.jsx(b,{color:`indigo`,maw:220,title:e,children:e},e)),t&&y.jsx(b,{children:`and more`})]})}function ip({label:e,links:t}){return y.jsx(`nav`,{className:`tabs`,"aria-label":e,children:t.map(({to:e,label:t,icon:n})=>y.jsxs(an,{to:e,end:!0,children:[y.jsx(n,{size:15}),t]},e))})}function ap({onClose:e}){let t=D.useId(),n=ae(),[r,i]=D.useState(``),[a,E]=D.useState(0),[c]=ee(r.trim(),100),{data:F,error:G,isPlaceholderData:H}=J({...j(uo,{text:c,first:7}),enabled:c!==``,placeholderData:ie}),I=c?F?.search:void 0,p=c===r.trim()&&!H,h=`/search?${new URLSearchParams({text:r.trim()})}`,K=(I?.nodes??[]).map(({name:e,format:t,repository:n})=>({to:B.package(n.path,e),content:y.jsxs(y.Fragment,{children:[y.jsxs(`span`,{className:`grow`,children:[y.jsx(`span`,{className:`name`,children:e}),` `,y.jsx(`span`,{className:`dim small`,children:n.path})]}),y.jsx(df,{format:t})]})}));return I?.pageInfo.hasNextPage&&K.push({to:h,content:y.jsx(`span`,{className:`dim`,children:`All results`})}),y.jsxs(P,{title:`Search packages`,size:620,onClose:e,children:[y.jsx(x,{"data-autofocus":!0,autoFocus:!0,mb:`xs`,role:`combobox`,"aria-label":`Package name`,"aria-expanded":K.length>0,"aria-controls":t,"aria-activedescendant":K[a]&&`${t}-${a}`,autoComplete:`off`,placeholder:`Any part of a name, in any repository`,leftSection:y.jsx(dn,{size:15}),onKeyDown:function(t){let i={ArrowDown:1,ArrowUp:K.length-1}[t.key];i!==void 0&&K.length>0?(t.preventDefault(),E((a+i)%K.length)):t.key===`Enter`&&!t.nativeEvent.isComposing&&r.trim()&&(t.preventDefault(),n(p&&K[a]?.to||h),e())},onChange:e=>{i(e.currentTarget.value),E(0)}}),y.jsx(`div`,{id:t,role:`listbox`,"aria-label":`Results`,"aria-busy":!p,hidden:K.length===0,children:K.map(({to:n,content:r},i)=>y.jsx(o,{id:`${t}-${i}`,to:n,role:`option`,"aria-selected":i===a,tabIndex:-1,className:`result`,onClick:e,children:r},n))}),y.jsx(f,{error:G}),y.jsxs(`p`,{className:`dim small break`,role:`status`,children:[!c&&`Use ↑ and ↓ to choose, and Enter to open.`,p&&I?.nodes.length===0&&`No package that you may read has “${c}” in its name.`]})]})}function op(){return y.jsx(tt,{role:`status`,"aria-label":`Loading`,"aria-busy":!0,gap:`sm`,py:`md`,children:[`35%`,`100%`,`80%`].map(e=>y.jsx(nt,{h:16,w:e,opacity:.5},e))})}var sp=[{value:`auto`,label:`System`,icon:cr},{value:`light`,label:`Light`,icon:rr},{value:`dark`,label:`Dark`,icon:sn}];function cp(){let{viewer:e}=V(),{pathname:t,search:n}=L(),{colorScheme:r,setColorScheme:i}=on(),E=ue({mutationFn:()=>s(ts,{}).then(()=>location.assign(B.signIn()))});return y.jsxs(`div`,{className:`account`,children:[y.jsx(f,{error:E.error}),e.anonymous&&y.jsx(C,{component:o,to:B.signIn(t+n),fullWidth:!0,mb:`xs`,children:`Sign in`}),y.jsxs(S,{width:`target`,position:`top-start`,children:[y.jsx(S.Target,{children:y.jsxs(w,{className:`nav-item`,"aria-label":`${e.name??`Guest`}: account and theme`,children:[y.jsx(ti,{size:16}),y.jsx(`span`,{className:`grow`,children:e.name??`Guest`}),y.jsx(ei,{size:14})]})}),y.jsxs(S.Dropdown,{children:[sp.map(({value:e,label:t,icon:n})=>y.jsxs(S.Item,{leftSection:y.jsx(n,{size:15}),rightSection:e===r&&y.jsx(a,{size:14}),onClick:()=>i(e),children:[t,` theme`]},e)),!e.anonymous&&y.jsxs(y.Fragment,{children:[y.jsx(S.Divider,{}),y.jsx(S.Item,{leftSection:y.jsx(lr,{size:15}),onClick:()=>E.mutate(),children:`Sign out`})]})]})]})]})}function lp(){return y.jsxs(o,{to:`/`,className:`brand`,children:[y.jsx(`img`,{src:dc,alt:``,width:24,height:24}),`Purser`]})}function up({onSearch:e}){let{viewer:t,namespaces:n}=V(),r=d();return y.jsxs(y.Fragment,{children:[y.jsxs(w,{className:`nav-item outlined`,onClick:e,"aria-keyshortcuts":`/ Control+K Meta+K`,children:[y.jsx(dn,{size:16}),y.jsx(`span`,{className:`grow`,children:`Search packages`}),y.jsx(at,{size:`xs`,"aria-hidden":!0,children:`/`})]}),r&&y.jsxs(`nav`,{"aria-label":`Namespace`,children:[y.jsx(`p`,{className:`nav-heading`,children:`Namespace`}),y.jsxs(S,{width:`target`,position:`bottom-start`,children:[y.jsx(S.Target,{children:y.jsxs(w,{className:`nav-item strong`,"aria-label":`${r.slug}: switch namespace`,children:[y.jsx(`span`,{className:`initial`,"data-letter":r.slug[0]}),y.jsx(`span`,{className:`grow`,children:r.slug}),y.jsx(ei,{size:14})]})}),y.jsxs(S.Dropdown,{children:[n.nodes.map(({slug:e})=>y.jsx(S.Item,{component:o,to:B.namespace(e),rightSection:e===r.slug&&y.jsx(a,{size:14}),children:e},e)),y.jsx(S.Divider,{}),y.jsx(S.Item,{component:o,to:`/namespaces`,children:`All namespaces`})]})]}),W(nd,r,t,B.namespace(r.slug)).map(e=>y.jsx(dp,{...e},e.to))]}),y.jsxs(`nav`,{"aria-label":`Server`,children:[y.jsx(`p`,{className:`nav-heading`,children:`Server`}),W(td,t,t,``).map(e=>y.jsx(dp,{...e,end:e.to===`/namespaces`},e.to))]}),y.jsx(cp,{})]})}function dp({to:e,end:t,label:n,icon:r}){return y.jsxs(an,{to:e,end:t,className:`nav-item`,children:[y.jsx(r,{size:16}),n]})}var em=D.lazy(()=>g(()=>import(`./OperationDialog-AholaaE3.js`),__vite__mapDeps([52,2,1,51,4,18,26,6,7,8,12,13,14,23,22,17])));function tm(){let e=G({predicate:({state:e})=>e.data===void 0}),{state:t}=ni();return(e>0||t!==`idle`)&&y.jsx(`div`,{className:`waiting`})}function nm(){let e=d();return!i().namespace||!e||e.state===`ACTIVE`?null:y.jsxs(dt,{color:`yellow`,icon:y.jsx(rn,{size:16}),mb:`lg`,children:[e.slug,` is `,e.state.toLowerCase(),`: nothing in it can be published, deleted or restored`,e.state===`BLOCKED`&&`, and package clients are refused`,`. An administrator of the server can change that in its settings.`]})}var rm={path:`repositories/:repository`,Component:function(){let e=ul(),{viewer:t}=V(),{slug:n}=e.namespace,{artifactsCount:r,sizeBytes:a}=e.statistics;return i().package?y.jsx(N,{}):y.jsxs(y.Fragment,{children:[y.jsx(rl,{crumbs:[{label:n,to:B.namespace(n)},{label:`Repositories`,to:B.namespace(n,`repositories`)}],title:e.name,badges:y.jsxs(y.Fragment,{children:[y.jsx(df,{format:e.format}),y.jsx(ep,{visibility:e.visibility})]}),description:[e.description,ef(r,Z[e.format].versionNoun),ud(a)].filter(Boolean).join(` · `)}),y.jsx(ip,{label:`Repository`,links:W(rd,e,t,B.repository(e.path))}),y.jsx(N,{},e.id)]})},children:rd},im=I([{Component:function(){return y.jsxs(D.Suspense,{children:[y.jsx(N,{}),y.jsx(F,{getKey:e=>e.pathname})]})},ErrorBoundary:sl,HydrateFallback:()=>null,children:[{path:`sign-in`,Component:function(){let[e]=H(),[t,n]=D.useState(!1);return R(`Sign in`),y.jsxs(`main`,{className:`sign-in`,children:[y.jsxs(`header`,{children:[y.jsx(`img`,{src:dc,alt:``,width:44,height:44}),y.jsx(`h1`,{children:`Sign in to Purser`})]}),y.jsxs(`div`,{className:`card padded`,children:[y.jsx(_,{submit:`Sign in`,onSubmit:async function(n){await s(es,t?{token:n(`token`).trim()}:{username:n(`username`).trim(),password:n(`password`)}),location.replace(function(e){let t=URL.parse(e??`/`,location.origin);return t?.origin===location.origin?t.href:`/`}(e.get(`next`)))},wide:!0,children:t?y.jsx(x,{name:`token`,label:`API token`,type:`password`,autoComplete:`off`,required:!0,withAsterisk:!1,autoFocus:!0}):y.jsxs(y.Fragment,{children:[y.jsx(x,{name:`username`,label:`User name`,autoComplete:`username`,autoCapitalize:`none`,required:!0,withAsterisk:!1,autoFocus:!0}),y.jsx(x,{name:`password`,label:`Password`,type:`password`,autoComplete:`current-password`,required:!0,withAsterisk:!1})]})},String(t)),y.jsx(C,{variant:`subtle`,color:`gray`,fullWidth:!0,mt:`xs`,onClick:()=>n(!t),children:t?`Use a password instead`:`Use a token instead`})]}),y.jsx(ut,{c:`dimmed`,size:`xs`,ta:`center`,children:`On a new server, sign in as admin. The first start printed the password, and saved it in the data directory.`})]})}},{Component:function(){let e=L(),t=H()[0].get(`operation`),[n,r]=D.useState(!1),[i,a]=D.useState(),o=()=>{a(void 0),r(!0)};return p([[`mod+K`,o]],[]),p([[`/`,o,{usePhysicalKeys:!1}]]),y.jsxs(`div`,{className:`shell`,children:[y.jsx(`a`,{className:`skip`,href:`#content`,children:`Skip to the content`}),y.jsx(tm,{}),y.jsxs(`header`,{className:`topbar`,children:[y.jsx(ir,{size:`lg`,"aria-label":`Open the menu`,onClick:()=>a(e.key),children:y.jsx(ct,{size:18})}),y.jsx(lp,{}),y.jsx(ir,{size:`lg`,ml:`auto`,"aria-label":`Search packages`,onClick:o,children:y.jsx(dn,{size:18})})]}),y.jsxs(`aside`,{className:`rail`,children:[y.jsx(lp,{}),y.jsx(up,{onSearch:o})]}),y.jsx(ot,{opened:i===e.key,onClose:()=>a(void 0),title:`Purser`,size:290,classNames:{body:`drawer`},children:y.jsx(up,{onSearch:o})}),y.jsxs(`main`,{id:`content`,tabIndex:-1,children:[y.jsx(nm,{}),y.jsx(D.Suspense,{fallback:y.jsx(op,{}),children:y.jsx(N,{})})]}),n&&y.jsx(ap,{onClose:()=>r(!1)}),y.jsx(D.Suspense,{children:t&&y.jsx(em,{id:t})})]})},children:[{ErrorBoundary:sl,children:[{index:!0,Component:function(){let{viewer:e}=V(),t=d();return t?y.jsx(M,{replace:!0,to:B.namespace(t.slug)}):y.jsx(M,{replace:!0,to:e.anonymous?B.signIn():`/namespaces`})}},...td,{path:`namespaces/:namespace`,children:[...nd,rm]},{path:`*`,Component:cl}]}]}]}]),am={closeButtonProps:{"aria-label":`Close`},overlayProps:{backgroundOpacity:.4}},om=c({fontFamily:`-apple-system, BlinkMacSystemFont, "Segoe UI", Inter, Roboto, system-ui, sans-serif`,fontSizes:{xs:`0.75rem`,sm:`0.875rem`,md:`0.875rem`},headings:{fontWeight:`600`},defaultRadius:6,cursorType:`pointer`,respectReducedMotion:!0,primaryColor:`indigo`,primaryShade:8,colors:{dark:[`#e6e7eb`,`#c3c5cc`,`#9da0aa`,`#7c7f89`,`#3b3e47`,`#26282e`,`#1c1d22`,`#131417`,`#0e0f11`,`#09090b`]},components:{ActionIcon:{defaultProps:{variant:`subtle`,color:`gray`}},Badge:{defaultProps:{variant:`light`,color:`gray`,radius:`sm`,tt:`none`,fw:500,fz:`xs`,lts:0,px:7}},Button:{defaultProps:{fw:500}},Checkbox:{defaultProps:{radius:4}},Drawer:{defaultProps:am},Menu:{defaultProps:{shadow:`md`,withInitialFocusPlaceholder:!1}},NativeSelect:{defaultProps:{rightSection:y.jsx(oe,{size:14})}},Modal:{defaultProps:{...am,padding:`lg`,radius:10,yOffset:`10dvh`,xOffset:12}}}});function $(e,t,n){return{[`--mantine-color-${e}-text`]:t,[`--mantine-color-${e}-light-color`]:t,[`--mantine-color-${e}-light`]:n,[`--mantine-color-${e}-light-hover`]:n}}var sm=()=>({variables:{},light:{"--mantine-color-text":`#1b1d23`,"--mantine-color-dimmed":`#5f636e`,"--mantine-color-placeholder":`#70747f`,"--mantine-color-anchor":`#3651c9`,"--mantine-color-error":`#b42323`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#e4e5ea`,"--wash":`#f8f8fa`,"--hover":`#ededf1`,...$(`gray`,`#464a54`,`#efeff3`),...$(`indigo`,`#3148b4`,`#eaeefd`),...$(`green`,`#17692f`,`#e3f6e8`),...$(`yellow`,`#7d5200`,`#fdf3d7`),...$(`red`,`#b42323`,`#fdeaea`)},dark:{"--mantine-color-placeholder":`#9094a0`,"--mantine-color-anchor":`#9db1ff`,"--mantine-color-error":`#ff9b9b`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#282a31`,"--wash":`#18191d`,"--hover":`#24262c`,...$(`gray`,`#c3c5cc`,`#26282e`),...$(`indigo`,`#aebeff`,`#1f2644`),...$(`green`,`#7fdc9a`,`#152b1c`),...$(`yellow`,`#f2cb6b`,`#30270f`),...$(`red`,`#ff9b9b`,`#381a1a`)}}),cm=document.querySelector(`meta[property=csp-nonce]`)?.nonce??``;nn(cm),ai.createRoot(document.getElementById(`root`)).render(y.jsx(D.StrictMode,{children:y.jsx(ne,{theme:om,cssVariablesResolver:sm,defaultColorScheme:`auto`,getStyleNonce:()=>cm,children:y.jsx(t,{client:A,children:y.jsx(re,{router:im})})})}));export{da as $,rl as A,ds as At,v as B,g as C,is as Ct,B as D,ss as Dt,V as E,cs as Et,P as F,tc as G,ec as H,el as I,na as J,ci as K,j as L,_ as M,si as Mt,tl as N,z as O,ls as Ot,f as P,ca as Q,A as R,q as S,rs as St,ul as T,as as Tt,us as U,nc as V,ro as W,ta as X,di as Y,ui as Z,cd as _,uo as _t,rp as a,ia as at,m as b,ao as bt,ud as c,to as ct,of as d,oo as dt,aa as et,af as f,so as ft,nf as g,co as gt,tf as h,sc as ht,np as i,la as it,nl as j,io as jt,il as k,os as kt,dd as l,oi as lt,uf as m,oc as mt,ip as n,oa as nt,ep as o,eo as ot,lf as p,lo as pt,ea as q,df as r,ua as rt,ld as s,no as st,op as t,sa as tt,ef as u,rc as ut,sd as v,ra as vt,ll as w,ns as wt,iu as x,li as xt,Z as y,ic as yt,uc as z};