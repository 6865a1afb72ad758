const __vite__mapDeps=(i,m=__vite__mapDeps,d=(m.f||(m.f=["assets/ServerAccessPage-B8x0mqlT.js","assets/Access-BJXpUIU4.js","assets/rolldown-runtime-BLXQ4ufn.js","assets/Grants-BFsBsZED.js","assets/libraries-DW3a-Maf.js","assets/NativeSelect-C1YjQict.js","assets/plus-BpArFBkB.js","assets/client-CHqVkWTV.js","assets/Named-Bcw8adRh.js","assets/PagedTable-CjPMSPU6.js","assets/Table-VR76zBoB.js","assets/Checkbox-CK7ngQlX.js","assets/params-DvC4B9ty.js","assets/Section-DqRQRHlh.js","assets/When-B2GMJtuk.js","assets/Facts-9wuebYj9.js","assets/Snippet-BiNdfATd.js","assets/Textarea-CLzCIaDp.js","assets/NamespaceAccessPage-CkK-lTcB.js","assets/RepositoryAccessPage-BRZV8Eta.js","assets/AuditPage-xtwQxAeb.js","assets/filters-CUyTqU3z.js","assets/scope-D88KhxLt.js","assets/ExplorerPage-CfhRfTrp.js","assets/ExplorerPage-CIhXIyu5.css","assets/NamespacesPage-D7_Z7LBK.js","assets/fields-owY_MWXk.js","assets/SettingsPage-CRPkBneQ.js","assets/show-6Sf04fxY.js","assets/ActionButton-DVQ1yYBD.js","assets/OperationsPage-Br2IQBuZ.js","assets/progress-DtKvE6Hj.js","assets/wording-DkfjL07k.js","assets/OverviewPage-DHnxG-x7.js","assets/package-open-wiMw3HUX.js","assets/OverviewPage-DGtwt07V.css","assets/PackagesPage-DSmb6vA0.js","assets/filter-zZdk70Jo.js","assets/selection-B6XSuc2j.js","assets/preview-CE-TSzXg.js","assets/PackageLayout-D5CkH8eY.js","assets/layers-viWJjWYL.js","assets/tag-CZUwLdV7.js","assets/scope-Dw4r-Nr-.js","assets/PackagePage-D4uw4OpV.js","assets/VersionDetails-BCBG3mg5.js","assets/manifests-D3fYrOEU.js","assets/ReferrerLinks-DcdF-6Tu.js","assets/VersionsPage-928CIPF1.js","assets/TagsPage-CNjZYFOR.js","assets/VersionPage-Cq22yLM1.js","assets/UsersPage-C14bFjQB.js","assets/parts-BrTNR13u.js","assets/UserPage-DqsmNebf.js","assets/NewSecret-DPbJeyMx.js","assets/TokenDialog-D2Z-TrZG.js","assets/GroupsPage-Cqh40ug0.js","assets/GroupPage-BWz9MTk1.js","assets/AccountPage-CA-WiLXW.js","assets/RepositoriesPage-B8Cb7dT3.js","assets/fields-2rKoDVNo.js","assets/SetUpPage-CwlTtFeu.js","assets/SettingsPage-CuiKUeTk.js","assets/SearchPage-BjhcsDSN.js","assets/TokensPage-Dm36IXQ8.js","assets/TrashPage-RLCKVM62.js","assets/undo-2-CxyNfwNI.js","assets/WebhooksPage-wrsX-ZbO.js","assets/WebhookDialog-BPiQ0rwu.js","assets/WebhookDialog-D55KIWCy.css","assets/WebhookPage-sowttW7-.js","assets/OperationDialog-u2STTRMR.js"])))=>i.map(i=>d[i]);
import{r as e}from"./rolldown-runtime-BLXQ4ufn.js";import{$ as i,A as t,B as o,C as n,Ct as a,D as r,E,F,G as l,H,Ht as d,I,It as p,J,Jt as ee,K,L,Lt as te,M as ne,Mt as re,N as ie,O as ae,Pt as oe,Q as se,R,S as ce,St as le,T as ue,Tt as v,U as de,V as nn,W as ti,X as ir,Y as lr,Z as un,_ as at,_t as ot,a as dr,at as y,b as ri,c as lt,ct,d as tn,dt,en,et,f as rn,ft as an,g as on,gt as sn,h as cn,i as ln,it,j as dn,k as er,l as tr,lt as b,m as nr,mt as x,n as rr,nt,o as ar,ot as S,p as or,pt as C,q as sr,r as cr,rt,s as ur,st,t as ei,tt,u as ni,ut,v as ii,w as ai,x as oi,xt as si,y as ci,z as li}from"./libraries-DW3a-Maf.js";import{i as w,o as T,r as ui,t as s}from"./client-CHqVkWTV.js";var D=e(en(),1),di=J(),O=class extends String{__apiType;value;__meta__;constructor(e,t){super(e),this.value=e,this.__meta__=t}toString(){return this.value}};new O(`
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
}`,{fragmentName:`RepositoryDetails`});var ea=new O(`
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
    `),ta=new O(`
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
    `),na=new O(`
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
    `),ra=new O(`
    mutation GrantSet($input: GrantSetInput!) {
  grantSet(input: $input) {
    id
  }
}
    `),ia=new O(`
    mutation GrantRemove($id: ID!) {
  grantRemove(id: $id) {
    id
  }
}
    `),aa=new O(`
    mutation TrustRuleCreate($input: TrustRuleCreateInput!) {
  trustRuleCreate(input: $input) {
    id
  }
}
    `),oa=new O(`
    mutation TrustRuleDelete($id: ID!) {
  trustRuleDelete(id: $id) {
    id
  }
}
    `),sa=new O(`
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
    `),ca=new O(`
    query AuditActions {
  auditActions
}
    `),la=new O(`
    mutation PackagesPreview($input: PackagesBulkDeleteInput!) {
  preview: packagesBulkDelete(input: $input) {
    id
  }
}
    `),ua=new O(`
    mutation VersionsPreview($input: VersionsBulkDeleteInput!) {
  preview: versionsBulkDelete(input: $input) {
    id
  }
}
    `),da=new O(`
    mutation ManifestsPreview($input: ManifestsBulkDeleteInput!) {
  preview: manifestsBulkDelete(input: $input) {
    id
  }
}
    `),eo=new O(`
    mutation TagsPreview($input: TagsBulkDeleteInput!) {
  preview: tagsBulkDelete(input: $input) {
    id
  }
}
    `),to=new O(`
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
}`),no=new O(`
    query NamespaceSettings($slug: String!) {
  namespace(slug: $slug) {
    quotaBytes
    statistics {
      lastReconciledAt
    }
  }
}
    `),ro=new O(`
    mutation NamespaceCreate($input: NamespaceCreateInput!) {
  namespaceCreate(input: $input) {
    slug
  }
}
    `),io=new O(`
    mutation NamespaceUpdate($slug: String!, $input: NamespaceUpdateInput!) {
  namespaceUpdate(slug: $slug, input: $input) {
    slug
  }
}
    `),ao=new O(`
    mutation NamespaceDelete($slug: String!) {
  namespaceDelete(slug: $slug)
}
    `),oo=new O(`
    mutation StorageReconcile($slug: String!) {
  storageReconcile(namespace: $slug) {
    id
  }
}
    `),so=new O(`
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
}`),co=new O(`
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
}`),lo=new O(`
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
}`),uo=new O(`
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
    `),es=new O(`
    mutation OperationApply($id: ID!) {
  next: operationApply(id: $id) {
    id
  }
}
    `),ts=new O(`
    mutation OperationUndo($id: ID!) {
  next: operationUndo(id: $id) {
    id
  }
}
    `),ns=new O(`
    mutation OperationPurge($id: ID!) {
  next: operationPurge(id: $id) {
    id
  }
}
    `),rs=new O(`
    mutation OperationCancel($id: ID!) {
  next: operationCancel(id: $id) {
    id
  }
}
    `),is=new O(`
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
}`),as=new O(`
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
    `),os=new O(`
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
    `),ss=new O(`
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
}`),cs=new O(`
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
}`),ls=new O(`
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
    `),us=new O(`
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
}`),ds=new O(`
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
}`),ec=new O(`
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
    `),tc=new O(`
    query Group($name: String!) {
  group(name: $name) {
    name
    description
    ssoName
  }
}
    `),nc=new O(`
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
}`),rc=new O(`
    mutation UserCreate($input: UserCreateInput!) {
  userCreate(input: $input) {
    name
  }
}
    `),ic=new O(`
    mutation UserUpdate($name: String!, $input: UserUpdateInput!) {
  userUpdate(name: $name, input: $input) {
    name
  }
}
    `),ac=new O(`
    mutation UserDelete($name: String!) {
  userDelete(name: $name)
}
    `),oc=new O(`
    mutation PasswordChange($current: String!, $new: String!) {
  passwordChange(current: $current, new: $new) {
    name
  }
}
    `),sc=new O(`
    mutation GroupCreate($input: GroupCreateInput!) {
  groupCreate(input: $input) {
    name
  }
}
    `),cc=new O(`
    mutation GroupUpdate($name: String!, $input: GroupUpdateInput!) {
  groupUpdate(name: $name, input: $input) {
    name
  }
}
    `),lc=new O(`
    mutation GroupDelete($name: String!) {
  groupDelete(name: $name)
}
    `),uc=new O(`
    mutation GroupMemberAdd($group: String!, $user: String!) {
  groupMemberAdd(group: $group, user: $user) {
    name
  }
}
    `),dc=new O(`
    mutation GroupMemberRemove($group: String!, $user: String!) {
  groupMemberRemove(group: $group, user: $user) {
    name
  }
}
    `),el=new O(`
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
    `),tl=new O(`
    mutation RepositoryCreate($input: RepositoryCreateInput!) {
  repositoryCreate(input: $input) {
    path
  }
}
    `),nl=new O(`
    mutation RepositoryUpdate($path: String!, $input: RepositoryUpdateInput!) {
  repositoryUpdate(path: $path, input: $input) {
    path
  }
}
    `),rl=new O(`
    mutation RepositoryDelete($path: String!) {
  repositoryDelete(path: $path, force: true) {
    id
  }
}
    `),il=new O(`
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
    `),al=new O(`
    mutation SignIn($username: String, $password: String, $token: String) {
  signIn(username: $username, password: $password, token: $token) {
    name
  }
}
    `),ol=new O(`
    mutation SignOut {
  signOut {
    anonymous
  }
}
    `),sl=new O(`
    query SingleSignOn {
  singleSignOn {
    label
    path
  }
}
    `),cl=new O(`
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
    `),ll=new O(`
    mutation TokenCreate($input: TokenCreateInput!) {
  tokenCreate(input: $input) {
    secret
  }
}
    `),ul=new O(`
    mutation TokenRevoke($id: ID!) {
  tokenRevoke(id: $id) {
    id
  }
}
    `),dl=new O(`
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
    `),eu=new O(`
    query TrashSize($slug: String!) {
  namespace(slug: $slug) {
    statistics {
      trashedBytes
      unreferencedBytes
    }
  }
}
    `),tu=new O(`
    mutation TombstonesRestore($ids: [ID!]!) {
  tombstonesRestore(ids: $ids) {
    id
  }
}
    `),nu=new O(`
    mutation TombstonesPurge($ids: [ID!]!) {
  tombstonesPurge(ids: $ids) {
    id
  }
}
    `),ru=new O(`
    mutation TrashEmpty($slug: String!, $repository: String) {
  trashEmpty(namespace: $slug, repository: $repository) {
    id
  }
}
    `),iu=new O(`
    mutation GarbageCollect($slug: String!) {
  garbageCollect(namespace: $slug) {
    id
  }
}
    `),au=new O(`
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
}`),ou=new O(`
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
}`),su=new O(`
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
}`),cu=new O(`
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
}`),lu=new O(`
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
}`),uu=new O(`
    mutation TagSet($input: TagSetInput!) {
  tagSet(input: $input) {
    name
  }
}
    `),du=new O(`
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
}`),ed=new O(`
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
}`),td=new O(`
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
    `),nd=new O(`
    mutation WebhookCreate($input: WebhookCreateInput!) {
  webhookCreate(input: $input) {
    secret
  }
}
    `),rd=new O(`
    mutation WebhookUpdate($id: ID!, $input: WebhookUpdateInput!) {
  webhookUpdate(id: $id, input: $input) {
    id
  }
}
    `),id=new O(`
    mutation WebhookRotateSecret($id: ID!) {
  webhookRotateSecret(id: $id) {
    secret
  }
}
    `),ad=new O(`
    mutation WebhookDelete($id: ID!) {
  webhookDelete(id: $id)
}
    `),od=new O(`
    mutation WebhookPing($id: ID!) {
  webhookPing(id: $id) {
    id
  }
}
    `),sd=new O(`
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
}`),cd=new O(`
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
}`),ld=new O(`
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
}`),ud=new O(`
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
    `);function dd(e){(w(e,`UNAUTHENTICATED`)||w(e,`NOT_FOUND`))&&A.invalidateQueries(j(k,{}),{cancelRefetch:!1})}var A=new et({queryCache:new tt({onError:(e,{queryKey:t})=>t[0]!==k.toString()&&dd(e)}),mutationCache:new nt({onError:dd,onSuccess:()=>void tf()}),defaultOptions:{queries:{networkMode:`always`,retry:(e,t)=>e<1&&!(t instanceof s)},mutations:{networkMode:`always`}}});function ef(){A.removeQueries({type:`inactive`,fetchStatus:`idle`})}function tf(){return ef(),A.invalidateQueries()}function j(e,t){return un({queryKey:[e.toString(),t],queryFn:()=>T(e,t)})}function M(e,t){return se(j(e,t)).data}var nf=`/assets/logo-Cbv_omfD.svg`,N=p();function P({title:e,onClose:t,size:n=480,children:r}){let[i]=D.useState(document.activeElement);return D.useEffect(()=>()=>{i instanceof HTMLElement&&i.focus({preventScroll:!0})},[i]),N.jsx(ct,{opened:!0,title:e,onClose:t,size:n,returnFocus:!1,children:r})}function rf({label:e,children:t,...n}){let[r,i]=D.useState(!1);return N.jsxs(N.Fragment,{children:[N.jsx(C,{...n,onClick:()=>i(!0),children:e}),r&&t(()=>i(!1))]})}function c(e){return(e instanceof Error?e.message:String(e)).replace(/^(the|a|an|this|that|no|only|there|you|wrong) /,e=>e.charAt(0).toUpperCase()+e.slice(1))}function f({error:e}){return e?N.jsx(ot,{color:`red`,p:`sm`,icon:N.jsx(ue,{size:16}),children:c(e)}):null}function g({submit:e,onSubmit:t,children:n,onCancel:r,danger:i,disabled:a,done:o,wide:E}){let F=D.useRef(null),l=lr({mutationFn:e=>t(t=>String(e.get(t)??``)),onError(e){let t=e instanceof s&&F.current?.elements.namedItem(e.field?.split(`.`).at(-1)??``);t instanceof HTMLElement&&t.focus()}});return N.jsx(`form`,{ref:F,onChange:()=>l.isSuccess&&l.reset(),onSubmit:e=>{e.preventDefault(),l.isPending||l.mutate(new FormData(e.currentTarget))},children:N.jsxs(S,{children:[n,N.jsx(f,{error:l.error}),N.jsxs(le,{gap:`xs`,mt:4,justify:r?`end`:`start`,children:[r&&N.jsx(C,{variant:`default`,onClick:r,children:`Cancel`}),N.jsx(C,{type:`submit`,color:i?`red`:void 0,fullWidth:E,disabled:a,loading:l.isPending,children:e}),o&&N.jsx(`span`,{className:`dim`,role:`status`,children:l.isSuccess&&o})]})]})})}function af({title:e,onClose:t,onSubmit:n,...r}){return N.jsx(P,{title:e,onClose:t,children:N.jsx(g,{...r,onCancel:t,onSubmit:e=>n(e).then(t)})})}function of({typed:e,children:t,...n}){let[r,i]=D.useState(``);return N.jsxs(af,{...n,danger:!0,disabled:e!==void 0&&r.trim()!==e,children:[t,e&&N.jsx(y,{label:`Type ${e} to confirm`,autoComplete:`off`,"data-autofocus":!0,onChange:e=>i(e.currentTarget.value)})]})}function _(...e){let t=[...e,`Purser`].filter(Boolean).join(` · `);D.useEffect(()=>{document.title=t},[t])}function sf({title:e,crumbs:t,badges:n,description:r,actions:i}){return _(e,t?.at(-1)?.label),N.jsxs(`header`,{className:`page-header`,children:[N.jsxs(`div`,{children:[t&&N.jsx(`nav`,{className:`crumbs`,"aria-label":`Breadcrumb`,children:t.map(({label:e,to:t})=>N.jsxs(D.Fragment,{children:[N.jsx(F,{to:t,children:e}),N.jsx(`span`,{"aria-hidden":!0,children:`/`})]},t))}),N.jsxs(`div`,{className:`row`,children:[N.jsx(`h1`,{children:e}),n]}),r&&N.jsx(`p`,{className:`dim break`,children:r})]}),i&&N.jsx(`div`,{className:`row`,children:i})]})}var cf=new Map([[`unavailable`,`The provider cannot be reached. Try again shortly.`],[`expired`,`The sign-in took too long, or began in another tab or at another address. Try again.`],[`denied`,`The provider refused the sign-in.`],[`taken`,`Another user here already has your name. Ask an administrator.`],[`disabled`,`Your user is disabled. Ask an administrator.`],[`failed`,`The sign-in failed. The server's log has the cause.`]]);function lf(){let[e]=sr(),t=M(sl,{}).singleSignOn;if(!t)return null;let n=`${t.path}?${new URLSearchParams({next:e.get(`next`)??`/`})}`;return N.jsxs(S,{mb:`md`,children:[N.jsx(f,{error:cf.get(e.get(`sso`)??``)}),N.jsxs(C,{component:`a`,href:n,variant:`default`,fullWidth:!0,children:[`Continue with `,t.label]}),N.jsx(an,{label:`or`})]})}function z({icon:e,title:t,children:n,action:r,page:i}){return N.jsxs(`div`,{className:i?`empty`:`empty card`,children:[N.jsx(e,{size:20}),i?N.jsx(`h1`,{children:t}):N.jsx(`strong`,{children:t}),N.jsx(`p`,{className:`dim`,children:n}),r]})}function uf(){return N.jsx(z,{icon:tn,title:`Nothing matches`,children:`Change or clear the filters to see more.`})}function df(e){return encodeURIComponent(e).replaceAll(`%40`,`@`).replaceAll(`%3A`,`:`)}function B(e,...t){return[e,...t.map(df)].join(`/`)}var V={signIn:e=>e?`/sign-in?${new URLSearchParams({next:e})}`:`/sign-in`,user:e=>B(`/users`,e),group:e=>B(`/groups`,e),namespace:(e,...t)=>B(`/namespaces`,e,...t),repository(e,...t){let[n=``,r=``]=e.split(`/`);return V.namespace(n,`repositories`,r,...t)},package:(e,t,...n)=>V.repository(e,`packages`,t,...n),version:(e,t,n)=>V.package(e,t,`versions`,n)};function ep(){let e=K(),{pathname:t,search:n}=H(),r=i(j(k,{}));D.useEffect(ef);let a=w(e,`NOT_FOUND`),o=w(e,`FORBIDDEN`)||w(e,`UNAUTHENTICATED`);return(a||o)&&r.data?.viewer.anonymous?N.jsx(L,{replace:!0,to:V.signIn(t+n)}):a?N.jsx(tp,{message:c(e)}):N.jsx(z,{page:!0,icon:ue,title:o?`Your role does not allow this`:`This page could not be shown`,action:N.jsx(C,{variant:`default`,onClick:()=>location.reload(),children:`Try again`}),children:c(e)})}function tp({message:e=`There is no page at this address.`}){let{namespace:t,repository:n}=l();_(`Not found`);let r=N.jsxs(`div`,{className:`row`,children:[N.jsx(C,{variant:`default`,component:F,to:`/`,children:`Go to the start page`}),t&&n&&N.jsx(C,{variant:`default`,component:F,to:V.namespace(t,`trash`),children:`Look in the trash`})]});return N.jsx(z,{page:!0,icon:tn,title:`Not found`,action:r,children:e})}function u(){return M(k,{})}function np(){let{namespace:e=``}=l();return ui(M(cd,{slug:e}).namespace,`The namespace ${e}`)}function rp(){let{namespace:e,repository:t}=l(),n=`${e}/${t}`;return ui(M(ld,{path:n}).repository,`The repository ${n}`)}var ip=`purser-namespace`;function U(){let e=u().namespaces.nodes,t=l().namespace??localStorage.getItem(ip)??``,n=e.find(e=>e.slug===t),r=i({...j(cd,{slug:t}),enabled:!n&&t!==``}),a=n??r.data?.namespace??void 0;return D.useEffect(()=>{a&&localStorage.setItem(ip,a.slug)},[a]),a??e[0]}function W(e){return async()=>({Component:(await e()).default})}function G(e,t,n,r){return e.flatMap(({link:e,path:i})=>e&&(e.shown?.(t,n)??!0)?[{...e,to:i?`${r}/${i}`:r,end:!i}]:[])}function ap(e,t){let n=[{...e,link:{...t,shown:e=>e.viewerRole===`ADMIN`}}];return{server:[{...e,link:{...t,shown:e=>e.role===`ADMIN`}}],namespace:n,repository:n}}var op=(function(){let e=typeof document<`u`&&document.createElement(`link`).relList;return e&&e.supports&&e.supports(`modulepreload`)?`modulepreload`:`preload`})(),sp={},h={},cp=function(e,t,n){if(t in e)return e[t];let r=n();if(!r){e[t]=void 0;return}let i=r.then(()=>{e[t]=void 0},n=>{throw delete e[t],n});return e[t]=i,i},q=function(e,t,n){let r=Promise.resolve();if(t&&t.length>0){let e,i=document.querySelector(`meta[property=csp-nonce]`),a=i?.nonce||i?.getAttribute(`nonce`);r=function(e){return Promise.all(e.map(e=>Promise.resolve(e).then(e=>({status:`fulfilled`,value:e}),e=>({status:`rejected`,reason:e}))))}(t.map(t=>{var r;t=function(e){return`/`+e}(t,n);let i=(r=t,import.meta.resolve?new URL(import.meta.resolve(r)):new URL(r,import.meta.url)),o=i.pathname.endsWith(`.css`);return cp(sp,i.href,()=>{if(e===void 0){e={all:new Set,styles:new Set};let t=document.getElementsByTagName(`link`);for(let n=t.length-1;n>=0;n--){let r=t[n];e.all.add(r.href),r.rel===`stylesheet`&&e.styles.add(r.href)}}let t=o?e.styles:e.all,n=o?h[i.href]:void 0;if(!n&&t.has(i.href))return;let r=document.createElement(`link`);if(r.rel=o?`stylesheet`:op,o||(r.as=`script`),r.crossOrigin=``,r.href=i.href,a&&r.setAttribute(`nonce`,a),n&&delete h[i.href],n?.isConnected?n.replaceWith(r):document.head.appendChild(r),o)return new Promise((e,t)=>{let n=a=>{r.removeEventListener(`load`,n),r.removeEventListener(`error`,n),a.type===`error`?(h[i.href]=r,t(Error(`Unable to preload CSS for ${i}`))):e(a)};r.addEventListener(`load`,n),r.addEventListener(`error`,n)})})}).filter(e=>e!==void 0))}function i(e){let t=new Event(`vite:preloadError`,{cancelable:!0});if(t.payload=e,window.dispatchEvent(t),!t.defaultPrevented)throw e}return r.then(t=>{for(let e of t||[])e.status===`rejected`&&i(e.reason);return e().catch(i)})},lp={label:`Access`,icon:lt},up=({viewerRole:e})=>e===`ADMIN`,dp={server:[{path:`access`,lazy:W(()=>q(()=>import(`./ServerAccessPage-B8x0mqlT.js`),__vite__mapDeps([0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17]))),link:{...lp,label:`All access`,shown:e=>e.role===`ADMIN`}}],namespace:[{path:`access`,lazy:W(()=>q(()=>import(`./NamespaceAccessPage-CkK-lTcB.js`),__vite__mapDeps([18,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17]))),link:{...lp,shown:up}}],repository:[{path:`access`,lazy:W(()=>q(()=>import(`./RepositoryAccessPage-BRZV8Eta.js`),__vite__mapDeps([19,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17]))),link:{...lp,shown:up}}]},em=ap({path:`audit`,lazy:W(()=>q(()=>import(`./AuditPage-xtwQxAeb.js`),__vite__mapDeps([20,4,2,21,5,12,9,10,11,22,13])))},{label:`Audit log`,icon:rn}),tm={server:[{path:`explorer`,lazy:W(()=>q(()=>import(`./ExplorerPage-CfhRfTrp.js`),__vite__mapDeps([23,2,4,17,7,16,21,5,12,24]))),link:{label:`API explorer`,icon:dn}}]},nm=[`B`,`KiB`,`MiB`,`GiB`,`TiB`,`PiB`];function rm(e){let t=Math.min(Math.floor(Math.log2(Math.max(e,1))/10),nm.length-1),n=e/1024**t;return`${n.toLocaleString(`en`,{maximumFractionDigits:+(n<100)})} ${nm[t]}`}function im(e){return e.toLocaleString(`en`)}function am(e,t,n=`${t}s`){return`${im(e)} ${e===1?t:n}`}function m(e){return e.charAt(0).toUpperCase()+e.slice(1).toLowerCase().replaceAll(`_`,` `)}function om(e){return e.replace(/^(sha\d+:[0-9a-f]{12})[0-9a-f]{52,}$/,`$1`)}var sm={s:`second`,m:`minute`,h:`hour`,d:`day`};function cm(e){let t=sm[e.replace(/^\d+/,``)];return t?am(Number.parseInt(e,10),t):e}var Y=864e5;function lm(e,t=Date.now()){return new Date(t+e*Y).toISOString()}var um=new Intl.RelativeTimeFormat(`en`),dm=[[`year`,365*Y],[`month`,30*Y],[`day`,Y],[`hour`,36e5],[`minute`,6e4]];function eh(e){let t=Date.parse(e)-Date.now(),n=dm.find(([,e])=>Math.abs(t)>=e);return n?um.format(Math.round(t/n[1]),n[0]):`just now`}function th(e){return Number.parseInt(e,10)===0?`This namespace keeps no trash, so this cannot be undone.`:`You can restore from the trash for ${cm(e)}.`}var nh=[`READER`,`PUBLISHER`,`MAINTAINER`,`ADMIN`],rh={READER:`download`,PUBLISHER:`download and publish`,MAINTAINER:`also delete and restore`,ADMIN:`everything`};function ih(e){return{value:e,label:`${m(e)}: ${rh[e]}`}}function ah({role:e,scope:t}){return`${m(e)} on ${t??`the whole server`}`}function oh(e,t){return e!=null&&nh.indexOf(e)>=nh.indexOf(t)}function sh(e,t,n){return e.state===`ACTIVE`&&oh(t,n)}var ch={server:[{path:`namespaces`,lazy:W(()=>q(()=>import(`./NamespacesPage-D7_Z7LBK.js`),__vite__mapDeps([25,4,2,6,7,8,9,10,11,12,26,5]))),link:{label:`Namespaces`,icon:t}}],namespace:[{path:`settings`,lazy:W(()=>q(()=>import(`./SettingsPage-CRPkBneQ.js`),__vite__mapDeps([27,5,4,2,7,28,29,13,26]))),link:{label:`Settings`,icon:tr,shown:({viewerRole:e})=>oh(e,`ADMIN`)}}]},lh={namespace:[{path:`operations`,lazy:W(()=>q(()=>import(`./OperationsPage-Br2IQBuZ.js`),__vite__mapDeps([30,4,2,21,5,12,8,9,10,11,14,31,7,28,32]))),link:{label:`Operations`,icon:ie,shown:(e,t)=>!t.anonymous}}]},uh={namespace:[{index:!0,lazy:W(()=>q(()=>import(`./OverviewPage-DHnxG-x7.js`),__vite__mapDeps([33,2,4,34,7,15,8,13,10,11,12,35]))),link:{label:`Overview`,icon:er,shown:e=>e.viewerRole!=null}}]},dh={repository:[{index:!0,lazy:W(()=>q(()=>import(`./PackagesPage-DSmb6vA0.js`),__vite__mapDeps([36,4,2,34,37,12,21,5,28,29,38,39,7,8,9,10,11,14]))),link:{label:`Packages`,icon:or}},{path:`packages/:package`,lazy:W(()=>q(()=>import(`./PackageLayout-D5CkH8eY.js`),__vite__mapDeps([40,4,2,41,42,43,7]))),children:[{index:!0,lazy:W(()=>q(()=>import(`./PackagePage-D4uw4OpV.js`),__vite__mapDeps([44,4,2,34,45,15,13,16,10,11,12,14,46,8,9,47,43,7])))},{path:`versions`,lazy:W(()=>q(()=>import(`./VersionsPage-928CIPF1.js`),__vite__mapDeps([48,2,4,11,41,37,12,21,5,28,29,38,39,7,46,47,8,9,10,14,43])))},{path:`tags`,lazy:W(()=>q(()=>import(`./TagsPage-CNjZYFOR.js`),__vite__mapDeps([49,4,2,42,37,12,21,5,28,29,38,39,7,46,8,9,10,11,14,43])))}]},{path:`packages/:package/versions/:version`,lazy:W(()=>q(()=>import(`./VersionPage-Cq22yLM1.js`),__vite__mapDeps([50,4,2,42,7,39,28,43,29,45,15,13,16,10,11,12,14,46,8,9,47])))}]},eg=({role:e})=>e===`ADMIN`,tg={server:[{path:`users`,lazy:W(()=>q(()=>import(`./UsersPage-C14bFjQB.js`),__vite__mapDeps([51,2,5,4,6,7,21,12,9,10,11,14,52,8]))),link:{label:`Users`,icon:cr,shown:eg}},{path:`users/:user`,lazy:W(()=>q(()=>import(`./UserPage-DqsmNebf.js`),__vite__mapDeps([53,2,4,7,3,5,6,8,9,10,11,12,13,14,54,16,55,29,15,52])))},{path:`groups`,lazy:W(()=>q(()=>import(`./GroupsPage-Cqh40ug0.js`),__vite__mapDeps([56,6,4,2,7,21,5,12,8,9,10,11,52]))),link:{label:`Groups`,icon:rr,shown:eg}},{path:`groups/:group`,lazy:W(()=>q(()=>import(`./GroupPage-BWz9MTk1.js`),__vite__mapDeps([57,6,4,2,7,3,5,8,9,10,11,12,13,14,29,52])))},{path:`account`,lazy:W(()=>q(()=>import(`./AccountPage-CA-WiLXW.js`),__vite__mapDeps([58,4,2,7,3,5,6,8,9,10,11,12,13,14,52])))}]},ng={namespace:[{path:`repositories`,lazy:W(()=>q(()=>import(`./RepositoriesPage-B8Cb7dT3.js`),__vite__mapDeps([59,2,5,4,6,7,21,12,8,9,10,11,14,60,17]))),link:{label:`Repositories`,icon:ne}}],repository:[{path:`setup`,lazy:W(()=>q(()=>import(`./SetUpPage-CwlTtFeu.js`),__vite__mapDeps([61,2,4,5,55,7,12,13,16]))),link:{label:`Set up`,icon:dr}},{path:`settings`,lazy:W(()=>q(()=>import(`./SettingsPage-CuiKUeTk.js`),__vite__mapDeps([62,4,2,7,13,60,11,5,17]))),link:{label:`Settings`,icon:tr,shown:({namespace:e,viewerRole:t})=>sh(e,t,`MAINTAINER`)}}]},rg={server:[{path:`search`,lazy:W(()=>q(()=>import(`./SearchPage-BjhcsDSN.js`),__vite__mapDeps([63,4,2,21,5,12,8,9,10,11,14])))}]},ig={server:[{path:`tokens`,lazy:W(()=>q(()=>import(`./TokensPage-Dm36IXQ8.js`),__vite__mapDeps([64,2,11,4,6,7,8,9,10,12,14,54,13,16,55,5]))),link:{label:`Tokens`,icon:ci,shown:e=>!e.anonymous}}]},ag=[uh,dh,ng,{namespace:[{path:`trash`,lazy:W(()=>q(()=>import(`./TrashPage-RLCKVM62.js`),__vite__mapDeps([65,2,4,66,7,28,29,21,5,12,8,9,10,11,38,14,31]))),link:{label:`Trash`,icon:ln,shown:(e,t)=>!t.anonymous}}]},lh,em,ap({path:`webhooks`,children:[{index:!0,lazy:W(()=>q(()=>import(`./WebhooksPage-wrsX-ZbO.js`),__vite__mapDeps([67,2,6,4,7,22,13,8,9,10,11,12,14,68,16,69])))},{path:`:webhook`,lazy:W(()=>q(()=>import(`./WebhookPage-sowttW7-.js`),__vite__mapDeps([70,2,4,7,22,13,29,15,21,5,12,8,9,10,11,16,14,68,69])))}]},{label:`Webhooks`,icon:ei}),tg,dp,ch,ig,rg,tm],og=ag.flatMap(e=>e.server??[]),sg=ag.flatMap(e=>e.namespace??[]),cg=ag.flatMap(e=>e.repository??[]);function X(e){return/^[\w@%+=:,./-]+$/.test(e)?e:`'${e.replaceAll(`'`,`'\\''`)}'`}function lg(e){return e.replaceAll(`&`,`&amp;`).replaceAll(`<`,`&lt;`).replaceAll(`>`,`&gt;`)}function ug(e){return JSON.stringify(e).replaceAll(`$`,`\\$`)}function Z(e){return e.startsWith(`http:`)}function dg({url:e}){let t=Z(location.href);return{host:e.replace(/\/.*/,``),prefix:e,insecure:t,podman:t?` --tls-verify=false`:``,plain:t?` --plain-http`:``}}var Q={MAVEN:{label:`Maven`,icon:n,color:`#d9730d`,packageNoun:`artifact`,versionNoun:`version`,install({name:e,version:t,files:n}){let[r=``,i=``]=e.split(`:`),a=[`jar`,`war`,`aar`,`pom`].find(e=>n.some(t=>t.endsWith(`.${e}`)))??`jar`,o={groupId:r,artifactId:i,version:t,...a!==`jar`&&{type:a}},E=Object.entries(o).map(([e,t])=>`  <${e}>${lg(t)}</${e}>`),F=ug(`${e}:${t}`);return[{label:`Maven`,text:`<dependency>
${E.join(`
`)}
</dependency>`},{label:`Gradle`,text:`implementation(${a===`pom`?`platform(${F})`:F})`}]},setUp({url:e,path:t},n){let r=`purser-${t.replace(`/`,`-`)}`,i=r.replace(/[._-](.)/g,(e,t)=>t.toUpperCase()),a=`  <repository>
    <id>${r}</id>
    <url>${lg(e)}</url>
  </repository>`,o=[`repositories {`,`    maven {`,`        name = "${i}"`,`        url = uri(${ug(e)})`,...Z(e)?[`        isAllowInsecureProtocol = true`]:[],`        credentials(PasswordCredentials::class)`,`    }`,`}`];return[{client:`Maven`,steps:[{title:`Add the credentials`,note:`In ~/.m2/settings.xml`,text:`<settings>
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
}`,publishing:!0}]}]}},NPM:{label:`npm`,icon:ri,color:`#d6404a`,packageNoun:`package`,versionNoun:`version`,tagNoun:`dist-tag`,install({name:e,version:t}){let n=X(`${e}@${t}`),r=e.startsWith(`-`)?`-- ${n}`:n;return[{label:`npm`,text:`npm install ${r}`},{label:`pnpm`,text:`pnpm add ${r}`},{label:`Yarn`,text:`yarn add ${r}`},{label:`Bun`,text:`bun add ${r}`}]},setUp({url:e,namespace:{slug:t}},n){let r=`Only @${t}/… comes from here, so other dependencies resolve as before. Any scope will do.`,i={title:`Publish`,note:`From a package whose name starts with @${t}/`,publishing:!0};return[{client:`npm, pnpm, Bun, Yarn 1`,steps:[{title:`Add the registry`,note:`In ~/.npmrc. ${r}`,text:`@${t}:registry=${e}
${e.replace(/^https?:/,``)}:_authToken=${n}`},{...i,text:`npm publish`}]},{client:`Yarn 4`,steps:[{title:`Add the registry`,note:`In ~/.yarnrc.yml. ${r}`,text:[`npmScopes:`,`  "${t}":`,`    npmRegistryServer: "${e}"`,`    npmPublishRegistry: "${e}"`,`    npmAuthToken: "${n}"`,`    npmMinimalAgeGate: 0`,...Z(e)?[`unsafeHttpWhitelist: ["${new URL(e).hostname}"]`]:[]].join(`
`)},{...i,text:`yarn npm publish`}]}]}},OCI:{label:`OCI`,icon:ce,color:`#2b87d1`,packageNoun:`image`,versionNoun:`manifest`,tagNoun:`tag`,install({repository:e,name:t,version:n,tag:r,type:i}){let{prefix:a,podman:o,plain:E}=dg(e),F=X(`${a}/${t}@${n}`),l=r?X(`${a}/${t}:${r}`):F;return i?.includes(`.helm.`)?[{label:`Helm`,text:`helm pull${E} oci://${l}`}]:i&&!/\.(image\.config|container\.image)\./.test(i)?[{label:`ORAS`,text:`oras pull${E} ${l}`}]:[{label:`Docker`,text:`docker pull ${l}`},{label:`Podman`,text:`podman pull${o} ${l}`},...r?[{label:`By digest`,text:`docker pull ${F}`}]:[]]},setUp(e,t){let{host:n,prefix:r,insecure:i,podman:a,plain:o}=dg(e),E=(e,r)=>({title:`Log in`,note:r,text:`echo ${X(t)} | ${e} ${X(n)} --username token --password-stdin`}),F=e=>({title:`Push`,text:e,publishing:!0}),l=e=>({title:`Pull`,text:e}),H=X(`${r}/app:1.0`);return[{client:`Docker`,steps:[E(`docker login`,i?`Docker takes plain HTTP only from localhost and its insecure-registries.`:void 0),F(`docker tag app:1.0 ${H}
docker push ${H}`),l(`docker pull ${H}`)]},{client:`Podman`,steps:[E(`podman login${a}`),F(`podman push${a} app:1.0 ${H}`),l(`podman pull${a} ${H}`)]},{client:`Helm`,steps:[E(`helm registry login${o}`),F(`helm push${o} chart-1.0.0.tgz ${X(`oci://${r}`)}`),l(`helm pull${o} ${X(`oci://${r}/chart`)} --version 1.0.0`)]},{client:`ORAS`,steps:[E(`oras login${o}`),F(`oras push${o} ${H} report.pdf`),l(`oras pull${o} ${H}`)]}]}}},e_=Object.keys(Q),t_=e_.map(e=>({value:e,label:Q[e].label}));function n_({format:e}){let{label:t,icon:n,color:r}=Q[e];return N.jsx(x,{miw:`max-content`,leftSection:N.jsx(n,{size:12,color:r}),children:t})}function r_({visibility:e}){return N.jsx(x,{color:e===`PUBLIC`?`green`:`gray`,leftSection:N.jsx(e===`PUBLIC`?oi:ii,{size:11}),children:m(e)})}var i_={ACTIVE:`green`,APPLIED:`green`,DELIVERED:`green`,SUCCEEDED:`green`,RUNNING:`indigo`,BLOCKED:`yellow`,CONFLICT:`yellow`,FAILING:`yellow`,FROZEN:`yellow`,FAILED:`red`};function a_({status:e,label:t=m(e)}){return N.jsx(x,{miw:`max-content`,color:i_[e]??`gray`,children:t})}function o_({names:e,more:t}){return N.jsxs(N.Fragment,{children:[e.map(e=>N.jsx(x,{color:`indigo`,maw:220,title:e,children:e},e)),t&&N.jsx(x,{children:`and more`})]})}function s_({label:e,links:t}){return N.jsx(`nav`,{className:`tabs`,"aria-label":e,children:t.map(({to:e,label:t,icon:n})=>N.jsxs(I,{to:e,end:!0,children:[N.jsx(n,{size:15}),t]},e))})}function c_({onClose:e}){let t=D.useId(),n=de(),[r,a]=D.useState(``),[o,E]=D.useState(0),[l]=ee(r.trim(),100),{data:H,error:d,isPlaceholderData:I}=i({...j(il,{text:l,first:7}),enabled:l!==``,placeholderData:rt}),p=l?H?.search:void 0,J=l===r.trim()&&!I,K=`/search?${new URLSearchParams({text:r.trim()})}`,L=(p?.nodes??[]).map(({name:e,format:t,repository:n})=>({to:V.package(n.path,e),content:N.jsxs(N.Fragment,{children:[N.jsxs(`span`,{className:`grow`,children:[N.jsx(`span`,{className:`name`,children:e}),` `,N.jsx(`span`,{className:`dim small`,children:n.path})]}),N.jsx(n_,{format:t})]})}));return p?.pageInfo.hasNextPage&&L.push({to:K,content:N.jsx(`span`,{className:`dim`,children:`All results`})}),N.jsxs(P,{title:`Search packages`,size:620,onClose:e,children:[N.jsx(y,{"data-autofocus":!0,autoFocus:!0,mb:`xs`,role:`combobox`,"aria-label":`Package name`,"aria-expanded":L.length>0,"aria-controls":t,"aria-activedescendant":L[o]&&`${t}-${o}`,autoComplete:`off`,placeholder:`Any part of a name, in any repository`,leftSection:N.jsx(ni,{size:15}),onKeyDown:function(t){let i={ArrowDown:1,ArrowUp:L.length-1}[t.key];i!==void 0&&L.length>0?(t.preventDefault(),E((o+i)%L.length)):t.key===`Enter`&&!t.nativeEvent.isComposing&&r.trim()&&(t.preventDefault(),n(J&&L[o]?.to||K),e())},onChange:e=>{a(e.currentTarget.value),E(0)}}),N.jsx(`div`,{id:t,role:`listbox`,"aria-label":`Results`,"aria-busy":!J,hidden:L.length===0,children:L.map(({to:n,content:r},i)=>N.jsx(F,{id:`${t}-${i}`,to:n,role:`option`,"aria-selected":i===o,tabIndex:-1,className:`result`,onClick:e,children:r},n))}),N.jsx(f,{error:d}),N.jsxs(`p`,{className:`dim small break`,role:`status`,children:[!l&&`Use ↑ and ↓ to choose, and Enter to open.`,J&&p?.nodes.length===0&&`No package that you may read has “${l}” in its name.`]})]})}function l_(){return N.jsx(S,{role:`status`,"aria-label":`Loading`,"aria-busy":!0,gap:`sm`,py:`md`,children:[`35%`,`100%`,`80%`].map(e=>N.jsx(st,{h:16,w:e,opacity:.5},e))})}var u_=[{value:`auto`,label:`System`,icon:cn},{value:`light`,label:`Light`,icon:ar},{value:`dark`,label:`Dark`,icon:nr}];function d_(){let{viewer:e}=u(),{pathname:t,search:n}=H(),{colorScheme:r,setColorScheme:i}=te(),a=lr({mutationFn:()=>T(ol,{}).then(()=>location.assign(V.signIn()))});return N.jsxs(`div`,{className:`account`,children:[N.jsx(f,{error:a.error}),e.anonymous&&N.jsx(C,{component:F,to:V.signIn(t+n),fullWidth:!0,mb:`xs`,children:`Sign in`}),N.jsxs(b,{width:`target`,position:`top-start`,children:[N.jsx(b.Target,{children:N.jsxs(v,{className:`nav-item`,"aria-label":`${e.name??`Guest`}: account and theme`,children:[N.jsx(ai,{size:16}),N.jsx(`span`,{className:`grow`,children:e.name??`Guest`}),N.jsx(E,{size:14})]})}),N.jsxs(b.Dropdown,{children:[u_.map(({value:e,label:t,icon:n})=>N.jsxs(b.Item,{leftSection:N.jsx(n,{size:15}),rightSection:e===r&&N.jsx(ae,{size:14}),onClick:()=>i(e),children:[t,` theme`]},e)),!e.anonymous&&N.jsxs(N.Fragment,{children:[N.jsx(b.Divider,{}),N.jsx(b.Item,{component:F,to:`/account`,leftSection:N.jsx(ai,{size:15}),children:`Your account`}),N.jsx(b.Item,{leftSection:N.jsx(at,{size:15}),onClick:()=>a.mutate(),children:`Sign out`})]})]})]})]})}function e1(){return N.jsxs(F,{to:`/`,className:`brand`,children:[N.jsx(`img`,{src:nf,alt:``,width:24,height:24}),`Purser`]})}function t1({onSearch:e}){let{viewer:t,namespaces:n}=u(),r=U();return N.jsxs(N.Fragment,{children:[N.jsxs(v,{className:`nav-item outlined`,onClick:e,"aria-keyshortcuts":`/ Control+K Meta+K`,children:[N.jsx(ni,{size:16}),N.jsx(`span`,{className:`grow`,children:`Search packages`}),N.jsx(ut,{size:`xs`,"aria-hidden":!0,children:`/`})]}),r&&N.jsxs(`nav`,{"aria-label":`Namespace`,children:[N.jsx(`p`,{className:`nav-heading`,children:`Namespace`}),N.jsxs(b,{width:`target`,position:`bottom-start`,children:[N.jsx(b.Target,{children:N.jsxs(v,{className:`nav-item strong`,"aria-label":`${r.slug}: switch namespace`,children:[N.jsx(`span`,{className:`initial`,"data-letter":r.slug[0]}),N.jsx(`span`,{className:`grow`,children:r.slug}),N.jsx(E,{size:14})]})}),N.jsxs(b.Dropdown,{children:[n.nodes.map(({slug:e})=>N.jsx(b.Item,{component:F,to:V.namespace(e),rightSection:e===r.slug&&N.jsx(ae,{size:14}),children:e},e)),N.jsx(b.Divider,{}),N.jsx(b.Item,{component:F,to:`/namespaces`,children:`All namespaces`})]})]}),G(sg,r,t,V.namespace(r.slug)).map(e=>N.jsx(n1,{...e},e.to))]}),N.jsxs(`nav`,{"aria-label":`Server`,children:[N.jsx(`p`,{className:`nav-heading`,children:`Server`}),G(og,t,t,``).map(e=>N.jsx(n1,{...e,end:e.to===`/namespaces`},e.to))]}),N.jsx(d_,{})]})}function n1({to:e,end:t,label:n,icon:r}){return N.jsxs(I,{to:e,end:t,className:`nav-item`,children:[N.jsx(r,{size:16}),n]})}var r1=D.lazy(()=>q(()=>import(`./OperationDialog-u2STTRMR.js`),__vite__mapDeps([71,4,2,66,7,29,15,21,5,12,8,9,10,11,32,31,28])));function i1(){let e=ir({predicate:({state:e})=>e.data===void 0}),{state:t}=ti();return(e>0||t!==`idle`)&&N.jsx(`div`,{className:`waiting`})}function a1(){let e=U();return!l().namespace||!e||e.state===`ACTIVE`?null:N.jsxs(ot,{color:`yellow`,icon:N.jsx(ur,{size:16}),mb:`lg`,children:[e.slug,` is `,e.state.toLowerCase(),`: nothing in it can be published, deleted or restored`,e.state===`BLOCKED`&&`, and package clients are refused`,`. An administrator of the server can change that in its settings.`]})}var o1={path:`repositories/:repository`,Component:function(){let e=rp(),{viewer:t}=u(),{slug:n}=e.namespace,{artifactsCount:r,sizeBytes:i}=e.statistics;return l().package?N.jsx(R,{}):N.jsxs(N.Fragment,{children:[N.jsx(sf,{crumbs:[{label:n,to:V.namespace(n)},{label:`Repositories`,to:V.namespace(n,`repositories`)}],title:e.name,badges:N.jsxs(N.Fragment,{children:[N.jsx(n_,{format:e.format}),N.jsx(r_,{visibility:e.visibility})]}),description:[e.description,am(r,Q[e.format].versionNoun),rm(i)].filter(Boolean).join(` · `)}),N.jsx(s_,{label:`Repository`,links:G(cg,e,t,V.repository(e.path))}),N.jsx(R,{},e.id)]})},children:cg},s1=nn([{Component:function(){return N.jsxs(D.Suspense,{children:[N.jsx(R,{}),N.jsx(o,{getKey:e=>e.pathname})]})},ErrorBoundary:ep,HydrateFallback:()=>null,children:[{path:`sign-in`,Component:function(){let[e]=sr(),[t,n]=D.useState(!1);return _(`Sign in`),N.jsxs(`main`,{className:`sign-in`,children:[N.jsxs(`header`,{children:[N.jsx(`img`,{src:nf,alt:``,width:44,height:44}),N.jsx(`h1`,{children:`Sign in to Purser`})]}),N.jsxs(`div`,{className:`card padded`,children:[N.jsx(lf,{}),N.jsx(g,{submit:`Sign in`,onSubmit:async function(n){await T(al,t?{token:n(`token`).trim()}:{username:n(`username`).trim(),password:n(`password`)}),location.replace(function(e){let t=URL.parse(e??`/`,location.origin);return t?.origin===location.origin?t.href:`/`}(e.get(`next`)))},wide:!0,children:t?N.jsx(y,{name:`token`,label:`API token`,type:`password`,autoComplete:`off`,required:!0,withAsterisk:!1,autoFocus:!0}):N.jsxs(N.Fragment,{children:[N.jsx(y,{name:`username`,label:`User name`,autoComplete:`username`,autoCapitalize:`none`,required:!0,withAsterisk:!1,autoFocus:!0}),N.jsx(y,{name:`password`,label:`Password`,type:`password`,autoComplete:`current-password`,required:!0,withAsterisk:!1})]})},String(t)),N.jsx(C,{variant:`subtle`,color:`gray`,fullWidth:!0,mt:`xs`,onClick:()=>n(!t),children:t?`Use a password instead`:`Use a token instead`})]}),N.jsx(sn,{c:`dimmed`,size:`xs`,ta:`center`,children:`On a new server, sign in as admin. The first start printed the password, and saved it in the data directory.`})]})}},{Component:function(){let e=H(),t=sr()[0].get(`operation`),[n,r]=D.useState(!1),[i,o]=D.useState(),E=()=>{o(void 0),r(!0)};return d([[`mod+K`,E]],[]),d([`/`,`shift+/`].map(e=>[e,E])),N.jsxs(`div`,{className:`shell`,children:[N.jsx(`a`,{className:`skip`,href:`#content`,children:`Skip to the content`}),N.jsx(i1,{}),N.jsxs(`header`,{className:`topbar`,children:[N.jsx(a,{size:`lg`,"aria-label":`Open the menu`,onClick:()=>o(e.key),children:N.jsx(on,{size:18})}),N.jsx(e1,{}),N.jsx(a,{size:`lg`,ml:`auto`,"aria-label":`Search packages`,onClick:E,children:N.jsx(ni,{size:18})})]}),N.jsxs(`aside`,{className:`rail`,children:[N.jsx(e1,{}),N.jsx(t1,{onSearch:E})]}),N.jsx(dt,{opened:i===e.key,onClose:()=>o(void 0),title:`Purser`,size:290,classNames:{body:`drawer`},children:N.jsx(t1,{onSearch:E})}),N.jsxs(`main`,{id:`content`,tabIndex:-1,children:[N.jsx(a1,{}),N.jsx(D.Suspense,{fallback:N.jsx(l_,{}),children:N.jsx(R,{})})]}),n&&N.jsx(c_,{onClose:()=>r(!1)}),N.jsx(D.Suspense,{children:t&&N.jsx(r1,{id:t})})]})},children:[{ErrorBoundary:ep,children:[{index:!0,Component:function(){let{viewer:e}=u(),t=U();return t?N.jsx(L,{replace:!0,to:V.namespace(t.slug)}):N.jsx(L,{replace:!0,to:e.anonymous?V.signIn():`/namespaces`})}},...og,{path:`namespaces/:namespace`,children:[...sg,o1]},{path:`*`,Component:tp}]}]}]}]),c1={closeButtonProps:{"aria-label":`Close`},overlayProps:{backgroundOpacity:.4}},l1=re({fontFamily:`-apple-system, BlinkMacSystemFont, "Segoe UI", Inter, Roboto, system-ui, sans-serif`,fontSizes:{xs:`0.75rem`,sm:`0.875rem`,md:`0.875rem`},headings:{fontWeight:`600`},defaultRadius:6,cursorType:`pointer`,respectReducedMotion:!0,primaryColor:`indigo`,primaryShade:8,colors:{dark:[`#e6e7eb`,`#c3c5cc`,`#9da0aa`,`#7c7f89`,`#3b3e47`,`#26282e`,`#1c1d22`,`#131417`,`#0e0f11`,`#09090b`]},components:{ActionIcon:{defaultProps:{variant:`subtle`,color:`gray`}},Badge:{defaultProps:{variant:`light`,color:`gray`,radius:`sm`,tt:`none`,fw:500,fz:`xs`,lts:0,px:7}},Button:{defaultProps:{fw:500}},Checkbox:{defaultProps:{radius:4}},Drawer:{defaultProps:c1},Menu:{defaultProps:{shadow:`md`,withInitialFocusPlaceholder:!1}},NativeSelect:{defaultProps:{rightSection:N.jsx(r,{size:14})}},Modal:{defaultProps:{...c1,padding:`lg`,radius:10,yOffset:`10dvh`,xOffset:12}}}});function $(e,t,n){return{[`--mantine-color-${e}-text`]:t,[`--mantine-color-${e}-light-color`]:t,[`--mantine-color-${e}-light`]:n,[`--mantine-color-${e}-light-hover`]:n}}var u1=()=>({variables:{},light:{"--mantine-color-text":`#1b1d23`,"--mantine-color-dimmed":`#5f636e`,"--mantine-color-placeholder":`#70747f`,"--mantine-color-anchor":`#3651c9`,"--mantine-color-error":`#b42323`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#e4e5ea`,"--wash":`#f8f8fa`,"--hover":`#ededf1`,...$(`gray`,`#464a54`,`#efeff3`),...$(`indigo`,`#3148b4`,`#eaeefd`),...$(`green`,`#17692f`,`#e3f6e8`),...$(`yellow`,`#7d5200`,`#fdf3d7`),...$(`red`,`#b42323`,`#fdeaea`)},dark:{"--mantine-color-placeholder":`#9094a0`,"--mantine-color-anchor":`#9db1ff`,"--mantine-color-error":`#ff9b9b`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#282a31`,"--wash":`#18191d`,"--hover":`#24262c`,...$(`gray`,`#c3c5cc`,`#26282e`),...$(`indigo`,`#aebeff`,`#1f2644`),...$(`green`,`#7fdc9a`,`#152b1c`),...$(`yellow`,`#f2cb6b`,`#30270f`),...$(`red`,`#ff9b9b`,`#381a1a`)}}),d1=document.querySelector(`meta[property=csp-nonce]`)?.nonce??``;function e0(e){e instanceof s||console.error(e)}si(d1),di.createRoot(document.getElementById(`root`),{onCaughtError:e0}).render(N.jsx(D.StrictMode,{children:N.jsx(oe,{theme:l1,cssVariablesResolver:u1,defaultColorScheme:`auto`,getStyleNonce:()=>d1,children:N.jsx(it,{client:A,children:N.jsx(li,{router:s1,onError:e0})})})}));export{tc as $,ic as $t,z as A,rl as At,A as B,ul as Bt,m as C,os as Ct,rp as D,lu as Dt,np as E,oc as Et,af as F,oo as Ft,cu as G,ru as Gt,M as H,dl as Ht,f as I,uu as It,ia as J,oa as Jt,ou as K,eu as Kt,P as L,ls as Lt,sf as M,ud as Mt,of as N,nl as Nt,u as O,el as Ot,g as P,il as Pt,lc as Q,ds as Qt,rf as R,eo as Rt,th as S,is as St,q as T,la as Tt,ca as U,nu as Ut,tf as V,cl as Vt,sa as W,tu as Wt,ea as X,rc as Xt,ra as Y,ta as Yt,sc as Z,ac as Zt,im as _,uo as _t,o_ as a,ad as an,su as at,cm as b,ts as bt,e_ as c,od as cn,na as ct,sh as d,rd as dn,no as dt,us as en,uc as et,ih as f,du as fn,io as ft,rm as g,co as gt,nm as h,rs as ht,a_ as i,nd as in,ss as it,uf as j,ld as jt,V as k,tl as kt,Q as l,sd as ln,ro as lt,nh as m,es as mt,s_ as n,cs as nn,cc as nt,r_ as o,td as on,da as ot,ah as p,to as pt,iu as q,aa as qt,n_ as r,ua as rn,ec as rt,t_ as s,ed as sn,nc as st,l_ as t,au as tn,dc as tt,oh as u,id as un,ao as ut,am as v,lo as vt,om as w,as as wt,eh as x,so as xt,lm as y,ns as yt,j as z,ll as zt};