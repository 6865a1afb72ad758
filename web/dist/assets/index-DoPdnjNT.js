const __vite__mapDeps=(i,m=__vite__mapDeps,d=(m.f||(m.f=["assets/ServerAccessPage-BIH8ZzgF.js","assets/Access-CxGj36ie.js","assets/rolldown-runtime-BLXQ4ufn.js","assets/Grants-D69nOhmm.js","assets/libraries-DY9LSq4Q.js","assets/NativeSelect-nJ5LYC94.js","assets/plus-BLd2Rf1k.js","assets/client-CHqVkWTV.js","assets/Named-DQQeDJTN.js","assets/PagedTable-BKMwheog.js","assets/Table-Ego0gg-Y.js","assets/Checkbox-BAzeViLf.js","assets/params-5Eh3yBU6.js","assets/Section-Bs6e0LPJ.js","assets/When-DMPLkwVA.js","assets/Facts-Dhuu34LH.js","assets/Snippet-g-YIZDph.js","assets/Textarea-D1lvzrVt.js","assets/NamespaceAccessPage-B0RKBSog.js","assets/RepositoryAccessPage-DDPUtAWt.js","assets/AuditPage-CDklIOPi.js","assets/filters-DW2pPR3a.js","assets/scope-Pct7pDh_.js","assets/NamespaceCleanupPage-C-osGXxv.js","assets/Preview-B4oEqmqk.js","assets/progress-CPEmMET7.js","assets/show-P7Q_Gt_q.js","assets/Preview-DYusAK06.css","assets/RepositoryCleanupPage-DRImusYy.js","assets/ActionButton-B6fgj5FN.js","assets/ExplorerPage-CaQIi9GB.js","assets/ExplorerPage-CIhXIyu5.css","assets/NamespacesPage-BjL8V4Py.js","assets/fields-BxIDhIhH.js","assets/SettingsPage-CGidhM-y.js","assets/OperationsPage-D1pElRYh.js","assets/wording-DkfjL07k.js","assets/OverviewPage-_dTOc5u4.js","assets/package-open-DWMwhsrt.js","assets/OverviewPage-DGtwt07V.css","assets/PackagesPage-d_phe1IC.js","assets/filter-Dt_45ubS.js","assets/selection-_7Ybfe16.js","assets/preview-C9nmPQi4.js","assets/PackageLayout-CazDiE5o.js","assets/layers-Cd4hDmC3.js","assets/tag-CE684TlF.js","assets/scope-DdaOfsqb.js","assets/PackagePage-BxjX9pqa.js","assets/VersionDetails-szUFHJfY.js","assets/manifests-D3fYrOEU.js","assets/ReferrerLinks-C5cS4fS9.js","assets/VersionsPage-zLY1rmS7.js","assets/TagsPage-PS3f8RXa.js","assets/VersionPage-lpd7g3au.js","assets/UsersPage-CNRyjTaF.js","assets/parts-B5C7N3VN.js","assets/UserPage-Dy7UZKoe.js","assets/NewSecret-B-QymFTV.js","assets/TokenDialog-Bqi79o9i.js","assets/GroupsPage-BMk6b1Sj.js","assets/GroupPage-DHq3Bjrh.js","assets/AccountPage-p2W1C0uG.js","assets/RepositoriesPage-DpnUXkFe.js","assets/fields-wn23VAdP.js","assets/SetUpPage-CpqaVfvr.js","assets/SettingsPage-BZ7xY3UR.js","assets/SearchPage-b6VhJCpw.js","assets/TokensPage-CjDpQJfl.js","assets/TrashPage-Dgwk0Ycz.js","assets/undo-2-CrWgbIdk.js","assets/WebhooksPage-oFR7NTYq.js","assets/WebhookDialog-DQxDm1yC.js","assets/WebhookDialog-D55KIWCy.css","assets/WebhookPage-frVba-jz.js","assets/OperationDialog-CPjXr9iP.js"])))=>i.map(i=>d[i]);
import{r as e}from"./rolldown-runtime-BLXQ4ufn.js";import{$ as i,A as t,B as n,C as r,Ct as a,D as o,Dt as s,E,G as l,H,I,It as f,J,K,L,M as ee,N as te,O as ne,P as re,Pt as ie,Q as ae,R,Rt as oe,S as se,St as ce,T as le,Tt as ue,U as de,V as et,W as ri,Wt as or,X as ei,Xt as un,Y as ut,Z as ot,_ as st,_t as tn,a as nr,at,b as rn,c as en,ct,d as ar,dt,et as _,f as an,ft as on,g as sn,h as cn,ht as v,i as ln,it,j as dn,k as er,l as tr,lt,m as rr,mt as y,n as ir,nn,nt,o as sr,ot as b,p as cr,pt as lr,q as ur,r as dr,rt,s as ti,st as x,t as ni,tt,u,ut as C,v as ii,vt as ai,w as oi,x as si,y as ci,z,zt as li}from"./libraries-DY9LSq4Q.js";import{i as T,o as ui,r as di,t as ea}from"./client-CHqVkWTV.js";var c=e(nn(),1),ta=ut(),D=class extends String{__apiType;value;__meta__;constructor(e,t){super(e),this.value=e,this.__meta__=t}toString(){return this.value}};new D(`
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
    `,{fragmentName:`Policy`}),new D(`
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
    fragment UserSummary on User {
  name
  displayName
  kind
  disabled
  lastSignInAt
}
    `,{fragmentName:`UserSummary`}),new D(`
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
}`,{fragmentName:`RepositoryDetails`});var na=new D(`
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
    `),ra=new D(`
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
    `),ia=new D(`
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
    `),aa=new D(`
    mutation GrantSet($input: GrantSetInput!) {
  grantSet(input: $input) {
    id
  }
}
    `),oa=new D(`
    mutation GrantRemove($id: ID!) {
  grantRemove(id: $id) {
    id
  }
}
    `),sa=new D(`
    mutation TrustRuleCreate($input: TrustRuleCreateInput!) {
  trustRuleCreate(input: $input) {
    id
  }
}
    `),ca=new D(`
    mutation TrustRuleDelete($id: ID!) {
  trustRuleDelete(id: $id) {
    id
  }
}
    `),la=new D(`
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
    `),ua=new D(`
    query AuditActions {
  auditActions
}
    `),da=new D(`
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
}`),eo=new D(`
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
}`),to=new D(`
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
}`),no=new D(`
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
    `),ro=new D(`
    mutation CleanupPreview($path: String!, $rules: [CleanupRuleInput!]) {
  preview: cleanupRun(repository: $path, rules: $rules, dryRun: true) {
    id
  }
}
    `),io=new D(`
    mutation RepositoryPolicySet($path: String!, $policy: CleanupPolicyInput) {
  repositoryCleanupPolicySet(path: $path, policy: $policy) {
    id
  }
}
    `),ao=new D(`
    mutation NamespacePolicySet($slug: String!, $policy: CleanupPolicyInput) {
  namespaceCleanupPolicySet(slug: $slug, policy: $policy) {
    id
  }
}
    `),oo=new D(`
    mutation PackagesPreview($input: PackagesBulkDeleteInput!) {
  preview: packagesBulkDelete(input: $input) {
    id
  }
}
    `),so=new D(`
    mutation VersionsPreview($input: VersionsBulkDeleteInput!) {
  preview: versionsBulkDelete(input: $input) {
    id
  }
}
    `),co=new D(`
    mutation ManifestsPreview($input: ManifestsBulkDeleteInput!) {
  preview: manifestsBulkDelete(input: $input) {
    id
  }
}
    `),lo=new D(`
    mutation TagsPreview($input: TagsBulkDeleteInput!) {
  preview: tagsBulkDelete(input: $input) {
    id
  }
}
    `),uo=new D(`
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
}`),es=new D(`
    query NamespaceSettings($slug: String!) {
  namespace(slug: $slug) {
    quotaBytes
    statistics {
      lastReconciledAt
    }
  }
}
    `),ts=new D(`
    mutation NamespaceCreate($input: NamespaceCreateInput!) {
  namespaceCreate(input: $input) {
    slug
  }
}
    `),ns=new D(`
    mutation NamespaceUpdate($slug: String!, $input: NamespaceUpdateInput!) {
  namespaceUpdate(slug: $slug, input: $input) {
    slug
  }
}
    `),rs=new D(`
    mutation NamespaceDelete($slug: String!) {
  namespaceDelete(slug: $slug)
}
    `),is=new D(`
    mutation StorageReconcile($slug: String!) {
  storageReconcile(namespace: $slug) {
    id
  }
}
    `),as=new D(`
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
}`),os=new D(`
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
}`),ss=new D(`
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
}`),cs=new D(`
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
    `),ls=new D(`
    mutation OperationApply($id: ID!) {
  next: operationApply(id: $id) {
    id
  }
}
    `),us=new D(`
    mutation OperationUndo($id: ID!) {
  next: operationUndo(id: $id) {
    id
  }
}
    `),ds=new D(`
    mutation OperationPurge($id: ID!) {
  next: operationPurge(id: $id) {
    id
  }
}
    `),ec=new D(`
    mutation OperationCancel($id: ID!) {
  next: operationCancel(id: $id) {
    id
  }
}
    `),tc=new D(`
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
}`),nc=new D(`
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
    `),rc=new D(`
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
    `),ic=new D(`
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
}`),ac=new D(`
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
}`),oc=new D(`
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
    `),sc=new D(`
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
}`),cc=new D(`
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
}`),lc=new D(`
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
    `),uc=new D(`
    query Group($name: String!) {
  group(name: $name) {
    name
    description
    ssoName
  }
}
    `),dc=new D(`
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
}`),el=new D(`
    mutation UserCreate($input: UserCreateInput!) {
  userCreate(input: $input) {
    name
  }
}
    `),tl=new D(`
    mutation UserUpdate($name: String!, $input: UserUpdateInput!) {
  userUpdate(name: $name, input: $input) {
    name
  }
}
    `),nl=new D(`
    mutation UserDelete($name: String!) {
  userDelete(name: $name)
}
    `),rl=new D(`
    mutation PasswordChange($current: String!, $new: String!) {
  passwordChange(current: $current, new: $new) {
    name
  }
}
    `),il=new D(`
    mutation GroupCreate($input: GroupCreateInput!) {
  groupCreate(input: $input) {
    name
  }
}
    `),al=new D(`
    mutation GroupUpdate($name: String!, $input: GroupUpdateInput!) {
  groupUpdate(name: $name, input: $input) {
    name
  }
}
    `),ol=new D(`
    mutation GroupDelete($name: String!) {
  groupDelete(name: $name)
}
    `),sl=new D(`
    mutation GroupMemberAdd($group: String!, $user: String!) {
  groupMemberAdd(group: $group, user: $user) {
    name
  }
}
    `),cl=new D(`
    mutation GroupMemberRemove($group: String!, $user: String!) {
  groupMemberRemove(group: $group, user: $user) {
    name
  }
}
    `),ll=new D(`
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
    `),ul=new D(`
    mutation RepositoryCreate($input: RepositoryCreateInput!) {
  repositoryCreate(input: $input) {
    path
  }
}
    `),dl=new D(`
    mutation RepositoryUpdate($path: String!, $input: RepositoryUpdateInput!) {
  repositoryUpdate(path: $path, input: $input) {
    path
  }
}
    `),eu=new D(`
    mutation RepositoryDelete($path: String!) {
  repositoryDelete(path: $path, force: true) {
    id
  }
}
    `),tu=new D(`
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
    `),nu=new D(`
    mutation SignIn($username: String, $password: String, $token: String) {
  signIn(username: $username, password: $password, token: $token) {
    name
  }
}
    `),ru=new D(`
    mutation SignOut {
  signOut {
    anonymous
  }
}
    `),iu=new D(`
    query SingleSignOn {
  singleSignOn {
    label
    path
  }
}
    `),au=new D(`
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
    `),ou=new D(`
    mutation TokenCreate($input: TokenCreateInput!) {
  tokenCreate(input: $input) {
    secret
  }
}
    `),su=new D(`
    mutation TokenRevoke($id: ID!) {
  tokenRevoke(id: $id) {
    id
  }
}
    `),cu=new D(`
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
    `),lu=new D(`
    query TrashSize($slug: String!) {
  namespace(slug: $slug) {
    statistics {
      trashedBytes
      unreferencedBytes
    }
  }
}
    `),uu=new D(`
    mutation TombstonesRestore($ids: [ID!]!) {
  tombstonesRestore(ids: $ids) {
    id
  }
}
    `),du=new D(`
    mutation TombstonesPurge($ids: [ID!]!) {
  tombstonesPurge(ids: $ids) {
    id
  }
}
    `),ed=new D(`
    mutation TrashEmpty($slug: String!, $repository: String) {
  trashEmpty(namespace: $slug, repository: $repository) {
    id
  }
}
    `),td=new D(`
    mutation GarbageCollect($slug: String!) {
  garbageCollect(namespace: $slug) {
    id
  }
}
    `),nd=new D(`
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
}`),rd=new D(`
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
}`),id=new D(`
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
}`),ad=new D(`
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
}`),od=new D(`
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
}`),sd=new D(`
    mutation TagSet($input: TagSetInput!) {
  tagSet(input: $input) {
    name
  }
}
    `),cd=new D(`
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
}`),ld=new D(`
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
}`),ud=new D(`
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
    `),dd=new D(`
    mutation WebhookCreate($input: WebhookCreateInput!) {
  webhookCreate(input: $input) {
    secret
  }
}
    `),ef=new D(`
    mutation WebhookUpdate($id: ID!, $input: WebhookUpdateInput!) {
  webhookUpdate(id: $id, input: $input) {
    id
  }
}
    `),tf=new D(`
    mutation WebhookRotateSecret($id: ID!) {
  webhookRotateSecret(id: $id) {
    secret
  }
}
    `),nf=new D(`
    mutation WebhookDelete($id: ID!) {
  webhookDelete(id: $id)
}
    `),rf=new D(`
    mutation WebhookPing($id: ID!) {
  webhookPing(id: $id) {
    id
  }
}
    `),af=new D(`
    mutation WebhookRedeliver($id: ID!, $deliveries: [ID!]) {
  webhookRedeliver(id: $id, deliveries: $deliveries)
}
    `),O=new D(`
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
}`),of=new D(`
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
}`),sf=new D(`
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
}`),cf=new D(`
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
    `);function lf(e){(T(e,`UNAUTHENTICATED`)||T(e,`NOT_FOUND`))&&k.invalidateQueries(A(O,{}),{cancelRefetch:!1})}var k=new tt({queryCache:new nt({onError:(e,{queryKey:t})=>t[0]!==O.toString()&&lf(e)}),mutationCache:new rt({onError:lf,onSuccess:()=>void df()}),defaultOptions:{queries:{networkMode:`always`,retry:(e,t)=>e<1&&!(t instanceof ea)},mutations:{networkMode:`always`}}});function uf(){k.removeQueries({type:`inactive`,fetchStatus:`idle`})}function df(){return uf(),k.invalidateQueries()}function A(e,t){return ae({queryKey:[e.toString(),t],queryFn:()=>ui(e,t)})}function j(e,t){return i(A(e,t)).data}var ep=`/assets/logo-Cbv_omfD.svg`,M=oe();function N({title:e,onClose:t,size:n=480,children:r}){let[i]=c.useState(document.activeElement);return c.useEffect(()=>()=>{i instanceof HTMLElement&&i.focus({preventScroll:!0})},[i]),M.jsx(lt,{opened:!0,title:e,onClose:t,size:n,returnFocus:!1,children:r})}function tp({label:e,children:t,...n}){let[r,i]=c.useState(!1);return M.jsxs(M.Fragment,{children:[M.jsx(y,{...n,onClick:()=>i(!0),children:e}),r&&t(()=>i(!1))]})}function P(e){return(e instanceof Error?e.message:String(e)).replace(/^(the|a|an|this|that|no|only|there|you|wrong) /,e=>e.charAt(0).toUpperCase()+e.slice(1))}function F({error:e}){return e?M.jsx(ai,{color:`red`,p:`sm`,icon:M.jsx(le,{size:16}),children:P(e)}):null}function d({submit:e,onSubmit:t,children:n,onCancel:r,danger:i,disabled:o,done:s,wide:E}){let l=c.useRef(null),H=ei({mutationFn:e=>t(t=>String(e.get(t)??``)),onError(e){let t=e instanceof ea&&l.current?.elements.namedItem(e.field?.split(`.`).at(-1)??``);t instanceof HTMLElement&&t.focus()}});return M.jsx(`form`,{ref:l,onChange:()=>H.isSuccess&&H.reset(),onSubmit:e=>{e.preventDefault(),H.isPending||H.mutate(new FormData(e.currentTarget))},children:M.jsxs(x,{children:[n,M.jsx(F,{error:H.error}),M.jsxs(a,{gap:`xs`,mt:4,justify:r?`end`:`start`,children:[r&&M.jsx(y,{variant:`default`,onClick:r,children:`Cancel`}),M.jsx(y,{type:`submit`,color:i?`red`:void 0,fullWidth:E,disabled:o,loading:H.isPending,children:e}),s&&M.jsx(`span`,{className:`dim`,role:`status`,children:H.isSuccess&&s})]})]})})}function np({title:e,onClose:t,onSubmit:n,...r}){return M.jsx(N,{title:e,onClose:t,children:M.jsx(d,{...r,onCancel:t,onSubmit:e=>n(e).then(t)})})}function rp({typed:e,children:t,...n}){let[r,i]=c.useState(``);return M.jsxs(np,{...n,danger:!0,disabled:e!==void 0&&r.trim()!==e,children:[t,e&&M.jsx(b,{label:`Type ${e} to confirm`,autoComplete:`off`,"data-autofocus":!0,onChange:e=>i(e.currentTarget.value)})]})}function h(...e){let t=[...e,`Purser`].filter(Boolean).join(` · `);c.useEffect(()=>{document.title=t},[t])}function ip({title:e,crumbs:t,badges:n,description:r,actions:i}){return h(e,t?.at(-1)?.label),M.jsxs(`header`,{className:`page-header`,children:[M.jsxs(`div`,{children:[t&&M.jsx(`nav`,{className:`crumbs`,"aria-label":`Breadcrumb`,children:t.map(({label:e,to:t})=>M.jsxs(c.Fragment,{children:[M.jsx(I,{to:t,children:e}),M.jsx(`span`,{"aria-hidden":!0,children:`/`})]},t))}),M.jsxs(`div`,{className:`row`,children:[M.jsx(`h1`,{children:e}),n]}),r&&M.jsx(`p`,{className:`dim break`,children:r})]}),i&&M.jsx(`div`,{className:`row`,children:i})]})}var ap=new Map([[`unavailable`,`The provider cannot be reached. Try again shortly.`],[`expired`,`The sign-in took too long, or began in another tab or at another address. Try again.`],[`denied`,`The provider refused the sign-in.`],[`taken`,`Another user here already has your name. Ask an administrator.`],[`disabled`,`Your user is disabled. Ask an administrator.`],[`failed`,`The sign-in failed. The server's log has the cause.`]]);function op(){let[e]=J(),t=j(iu,{}).singleSignOn;if(!t)return null;let n=`${t.path}?${new URLSearchParams({next:e.get(`next`)??`/`})}`;return M.jsxs(x,{mb:`md`,children:[M.jsx(F,{error:ap.get(e.get(`sso`)??``)}),M.jsxs(y,{component:`a`,href:n,variant:`default`,fullWidth:!0,children:[`Continue with `,t.label]}),M.jsx(lr,{label:`or`})]})}function g({icon:e,title:t,children:n,action:r,page:i}){return M.jsxs(`div`,{className:i?`empty`:`empty card`,children:[M.jsx(e,{size:20}),i?M.jsx(`h1`,{children:t}):M.jsx(`strong`,{children:t}),M.jsx(`p`,{className:`dim`,children:n}),r]})}function sp(){return M.jsx(g,{icon:ar,title:`Nothing matches`,children:`Change or clear the filters to see more.`})}function cp(e){return encodeURIComponent(e).replaceAll(`%40`,`@`).replaceAll(`%3A`,`:`)}function w(e,...t){return[e,...t.map(cp)].join(`/`)}var B={signIn:e=>e?`/sign-in?${new URLSearchParams({next:e})}`:`/sign-in`,user:e=>w(`/users`,e),group:e=>w(`/groups`,e),namespace:(e,...t)=>w(`/namespaces`,e,...t),repository(e,...t){let[n=``,r=``]=e.split(`/`);return B.namespace(n,`repositories`,r,...t)},package:(e,t,...n)=>B.repository(e,`packages`,t,...n),version:(e,t,n)=>B.package(e,t,`versions`,n)};function lp(){let e=ur(),{pathname:t,search:n}=de(),r=_(A(O,{}));c.useEffect(uf);let i=T(e,`NOT_FOUND`),a=T(e,`FORBIDDEN`)||T(e,`UNAUTHENTICATED`);return(i||a)&&r.data?.viewer.anonymous?M.jsx(R,{replace:!0,to:B.signIn(t+n)}):i?M.jsx(up,{message:P(e)}):M.jsx(g,{page:!0,icon:le,title:a?`Your role does not allow this`:`This page could not be shown`,action:M.jsx(y,{variant:`default`,onClick:()=>location.reload(),children:`Try again`}),children:P(e)})}function up({message:e=`There is no page at this address.`}){let{namespace:t,repository:n}=K();h(`Not found`);let r=M.jsxs(`div`,{className:`row`,children:[M.jsx(y,{variant:`default`,component:I,to:`/`,children:`Go to the start page`}),t&&n&&M.jsx(y,{variant:`default`,component:I,to:B.namespace(t,`trash`),children:`Look in the trash`})]});return M.jsx(g,{page:!0,icon:ar,title:`Not found`,action:r,children:e})}function V(){return j(O,{})}function dp(){let{namespace:e=``}=K();return di(j(of,{slug:e}).namespace,`The namespace ${e}`)}function em(){let{namespace:e,repository:t}=K(),n=`${e}/${t}`;return di(j(sf,{path:n}).repository,`The repository ${n}`)}var tm=`purser-namespace`;function S(){let e=V().namespaces.nodes,t=K().namespace??localStorage.getItem(tm)??``,n=e.find(e=>e.slug===t),r=_({...A(of,{slug:t}),enabled:!n&&t!==``}),i=n??r.data?.namespace??void 0;return c.useEffect(()=>{i&&localStorage.setItem(tm,i.slug)},[i]),i??e[0]}function U(e){return async()=>({Component:(await e()).default})}function W(e,t,n,r){return e.flatMap(({link:e,path:i})=>e&&(e.shown?.(t,n)??!0)?[{...e,to:i?`${r}/${i}`:r,end:!i}]:[])}function nm(e,t){let n=[{...e,link:{...t,shown:e=>e.viewerRole===`ADMIN`}}];return{server:[{...e,link:{...t,shown:e=>e.role===`ADMIN`}}],namespace:n,repository:n}}var rm=(function(){let e=typeof document<`u`&&document.createElement(`link`).relList;return e&&e.supports&&e.supports(`modulepreload`)?`modulepreload`:`preload`})(),im={},am={},om=function(e,t,n){if(t in e)return e[t];let r=n();if(!r){e[t]=void 0;return}let i=r.then(()=>{e[t]=void 0},n=>{throw delete e[t],n});return e[t]=i,i},G=function(e,t,n){let r=Promise.resolve();if(t&&t.length>0){let e,i=document.querySelector(`meta[property=csp-nonce]`),a=i?.nonce||i?.getAttribute(`nonce`);r=function(e){return Promise.all(e.map(e=>Promise.resolve(e).then(e=>({status:`fulfilled`,value:e}),e=>({status:`rejected`,reason:e}))))}(t.map(t=>{var r;t=function(e){return`/`+e}(t,n);let i=(r=t,import.meta.resolve?new URL(import.meta.resolve(r)):new URL(r,import.meta.url)),o=i.pathname.endsWith(`.css`);return om(im,i.href,()=>{if(e===void 0){e={all:new Set,styles:new Set};let t=document.getElementsByTagName(`link`);for(let n=t.length-1;n>=0;n--){let r=t[n];e.all.add(r.href),r.rel===`stylesheet`&&e.styles.add(r.href)}}let t=o?e.styles:e.all,n=o?am[i.href]:void 0;if(!n&&t.has(i.href))return;let r=document.createElement(`link`);if(r.rel=o?`stylesheet`:rm,o||(r.as=`script`),r.crossOrigin=``,r.href=i.href,a&&r.setAttribute(`nonce`,a),n&&delete am[i.href],n?.isConnected?n.replaceWith(r):document.head.appendChild(r),o)return new Promise((e,t)=>{let n=a=>{r.removeEventListener(`load`,n),r.removeEventListener(`error`,n),a.type===`error`?(am[i.href]=r,t(Error(`Unable to preload CSS for ${i}`))):e(a)};r.addEventListener(`load`,n),r.addEventListener(`error`,n)})})}).filter(e=>e!==void 0))}function i(e){let t=new Event(`vite:preloadError`,{cancelable:!0});if(t.payload=e,window.dispatchEvent(t),!t.defaultPrevented)throw e}return r.then(t=>{for(let e of t||[])e.status===`rejected`&&i(e.reason);return e().catch(i)})},sm={label:`Access`,icon:en},cm=({viewerRole:e})=>e===`ADMIN`,lm={server:[{path:`access`,lazy:U(()=>G(()=>import(`./ServerAccessPage-BIH8ZzgF.js`),__vite__mapDeps([0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17]))),link:{...sm,label:`All access`,shown:e=>e.role===`ADMIN`}}],namespace:[{path:`access`,lazy:U(()=>G(()=>import(`./NamespaceAccessPage-B0RKBSog.js`),__vite__mapDeps([18,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17]))),link:{...sm,shown:cm}}],repository:[{path:`access`,lazy:U(()=>G(()=>import(`./RepositoryAccessPage-DDPUtAWt.js`),__vite__mapDeps([19,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17]))),link:{...sm,shown:cm}}]},um=nm({path:`audit`,lazy:U(()=>G(()=>import(`./AuditPage-CDklIOPi.js`),__vite__mapDeps([20,4,2,21,5,12,9,10,11,22,13])))},{label:`Audit log`,icon:an}),dm=[`B`,`KiB`,`MiB`,`GiB`,`TiB`,`PiB`];function eh(e){let t=Math.min(Math.floor(Math.log2(Math.max(e,1))/10),dm.length-1),n=e/1024**t;return`${n.toLocaleString(`en`,{maximumFractionDigits:+(n<100)})} ${dm[t]}`}function th(e){return e.toLocaleString(`en`)}function nh(e,t,n=`${t}s`){return`${th(e)} ${e===1?t:n}`}function m(e){return e.charAt(0).toUpperCase()+e.slice(1).toLowerCase().replaceAll(`_`,` `)}function rh(e){return e.replace(/^(sha\d+:[0-9a-f]{12})[0-9a-f]{52,}$/,`$1`)}var ih={s:`second`,m:`minute`,h:`hour`,d:`day`};function ah(e){let t=ih[e.replace(/^\d+/,``)];return t?nh(Number.parseInt(e,10),t):e}var q=864e5;function oh(e,t=Date.now()){return new Date(t+e*q).toISOString()}var sh=new Intl.RelativeTimeFormat(`en`),ch=[[`year`,365*q],[`month`,30*q],[`day`,q],[`hour`,36e5],[`minute`,6e4]];function lh(e){let t=Date.parse(e)-Date.now(),n=ch.find(([,e])=>Math.abs(t)>=e);return n?sh.format(Math.round(t/n[1]),n[0]):`just now`}function uh(e){return Number.parseInt(e,10)===0?`This namespace keeps no trash, so this cannot be undone.`:`You can restore from the trash for ${ah(e)}.`}var dh=[`READER`,`PUBLISHER`,`MAINTAINER`,`ADMIN`],eg={READER:`download`,PUBLISHER:`download and publish`,MAINTAINER:`also delete and restore`,ADMIN:`everything`};function tg(e){return{value:e,label:`${m(e)}: ${eg[e]}`}}function ng({role:e,scope:t}){return`${m(e)} on ${t??`the whole server`}`}function p(e,t){return e!=null&&dh.indexOf(e)>=dh.indexOf(t)}function rg(e,t,n){return e.state===`ACTIVE`&&p(t,n)}var ig={label:`Clean-up`,icon:dn},ag={namespace:[{path:`cleanup`,lazy:U(()=>G(()=>import(`./NamespaceCleanupPage-C-osGXxv.js`),__vite__mapDeps([23,2,5,4,7,24,25,11,10,12,6,8,13,15,26,27]))),link:{...ig,shown:({viewerRole:e})=>p(e,`ADMIN`)}}],repository:[{path:`cleanup`,lazy:U(()=>G(()=>import(`./RepositoryCleanupPage-DRImusYy.js`),__vite__mapDeps([28,4,2,7,25,11,26,29,8,9,10,12,13,14,24,5,6,15,27]))),link:{...ig,shown:({kind:e,viewerRole:t})=>e!==`VIRTUAL`&&p(t,`MAINTAINER`)}}]},og={server:[{path:`explorer`,lazy:U(()=>G(()=>import(`./ExplorerPage-CaQIi9GB.js`),__vite__mapDeps([30,2,4,17,7,16,21,5,12,31]))),link:{label:`API explorer`,icon:ee}}]},sg={server:[{path:`namespaces`,lazy:U(()=>G(()=>import(`./NamespacesPage-BjL8V4Py.js`),__vite__mapDeps([32,4,2,6,7,8,9,10,11,12,33,5]))),link:{label:`Namespaces`,icon:t}}],namespace:[{path:`settings`,lazy:U(()=>G(()=>import(`./SettingsPage-CGidhM-y.js`),__vite__mapDeps([34,5,4,2,7,26,29,13,33]))),link:{label:`Settings`,icon:tr,shown:({viewerRole:e})=>p(e,`ADMIN`)}}]},cg={namespace:[{path:`operations`,lazy:U(()=>G(()=>import(`./OperationsPage-D1pElRYh.js`),__vite__mapDeps([35,4,2,21,5,12,8,9,10,11,14,25,7,26,36]))),link:{label:`Operations`,icon:re,shown:(e,t)=>!t.anonymous}}]},lg={namespace:[{index:!0,lazy:U(()=>G(()=>import(`./OverviewPage-_dTOc5u4.js`),__vite__mapDeps([37,2,4,38,7,15,8,13,10,11,12,39]))),link:{label:`Overview`,icon:er,shown:e=>e.viewerRole!=null}}]},ug={repository:[{index:!0,lazy:U(()=>G(()=>import(`./PackagesPage-d_phe1IC.js`),__vite__mapDeps([40,4,2,38,41,12,21,5,26,29,42,43,7,8,9,10,11,14]))),link:{label:`Packages`,icon:cr}},{path:`packages/:package`,lazy:U(()=>G(()=>import(`./PackageLayout-CazDiE5o.js`),__vite__mapDeps([44,4,2,45,46,47,7]))),children:[{index:!0,lazy:U(()=>G(()=>import(`./PackagePage-BxjX9pqa.js`),__vite__mapDeps([48,4,2,38,49,15,13,16,10,11,12,14,50,8,9,51,47,7])))},{path:`versions`,lazy:U(()=>G(()=>import(`./VersionsPage-zLY1rmS7.js`),__vite__mapDeps([52,2,4,11,45,41,12,21,5,26,29,42,43,7,50,51,8,9,10,14,47])))},{path:`tags`,lazy:U(()=>G(()=>import(`./TagsPage-PS3f8RXa.js`),__vite__mapDeps([53,4,2,46,41,12,21,5,26,29,42,43,7,50,8,9,10,11,14,47])))}]},{path:`packages/:package/versions/:version`,lazy:U(()=>G(()=>import(`./VersionPage-lpd7g3au.js`),__vite__mapDeps([54,4,2,46,7,43,26,47,29,49,15,13,16,10,11,12,14,50,8,9,51])))}]},dg=({role:e})=>e===`ADMIN`,e_={server:[{path:`users`,lazy:U(()=>G(()=>import(`./UsersPage-CNRyjTaF.js`),__vite__mapDeps([55,2,5,4,6,7,21,12,9,10,11,14,56,8]))),link:{label:`Users`,icon:dr,shown:dg}},{path:`users/:user`,lazy:U(()=>G(()=>import(`./UserPage-Dy7UZKoe.js`),__vite__mapDeps([57,2,4,7,3,5,6,8,9,10,11,12,13,14,58,16,59,29,15,56])))},{path:`groups`,lazy:U(()=>G(()=>import(`./GroupsPage-BMk6b1Sj.js`),__vite__mapDeps([60,6,4,2,7,21,5,12,8,9,10,11,56]))),link:{label:`Groups`,icon:ir,shown:dg}},{path:`groups/:group`,lazy:U(()=>G(()=>import(`./GroupPage-DHq3Bjrh.js`),__vite__mapDeps([61,6,4,2,7,3,5,8,9,10,11,12,13,14,29,56])))},{path:`account`,lazy:U(()=>G(()=>import(`./AccountPage-p2W1C0uG.js`),__vite__mapDeps([62,4,2,7,3,5,6,8,9,10,11,12,13,14,56])))}]},t_={namespace:[{path:`repositories`,lazy:U(()=>G(()=>import(`./RepositoriesPage-DpnUXkFe.js`),__vite__mapDeps([63,2,5,4,6,7,21,12,8,9,10,11,14,64,17]))),link:{label:`Repositories`,icon:te}}],repository:[{path:`setup`,lazy:U(()=>G(()=>import(`./SetUpPage-CpqaVfvr.js`),__vite__mapDeps([65,2,4,5,59,7,12,13,16]))),link:{label:`Set up`,icon:nr}},{path:`settings`,lazy:U(()=>G(()=>import(`./SettingsPage-BZ7xY3UR.js`),__vite__mapDeps([66,4,2,7,13,64,11,5,17]))),link:{label:`Settings`,icon:tr,shown:({namespace:e,viewerRole:t})=>rg(e,t,`MAINTAINER`)}}]},n_={server:[{path:`search`,lazy:U(()=>G(()=>import(`./SearchPage-b6VhJCpw.js`),__vite__mapDeps([67,4,2,21,5,12,8,9,10,11,14])))}]},r_={server:[{path:`tokens`,lazy:U(()=>G(()=>import(`./TokensPage-CjDpQJfl.js`),__vite__mapDeps([68,2,11,4,6,7,8,9,10,12,14,58,13,16,59,5]))),link:{label:`Tokens`,icon:ci,shown:e=>!e.anonymous}}]},i_=[lg,ug,t_,{namespace:[{path:`trash`,lazy:U(()=>G(()=>import(`./TrashPage-Dgwk0Ycz.js`),__vite__mapDeps([69,2,4,70,7,26,29,21,5,12,8,9,10,11,42,14,25]))),link:{label:`Trash`,icon:ln,shown:(e,t)=>!t.anonymous}}]},ag,cg,um,nm({path:`webhooks`,children:[{index:!0,lazy:U(()=>G(()=>import(`./WebhooksPage-oFR7NTYq.js`),__vite__mapDeps([71,2,6,4,7,22,13,8,9,10,11,12,14,72,16,73])))},{path:`:webhook`,lazy:U(()=>G(()=>import(`./WebhookPage-frVba-jz.js`),__vite__mapDeps([74,2,4,7,22,13,29,15,21,5,12,8,9,10,11,16,14,72,73])))}]},{label:`Webhooks`,icon:ni}),e_,lm,sg,r_,n_,og],a_=i_.flatMap(e=>e.server??[]),o_=i_.flatMap(e=>e.namespace??[]),s_=i_.flatMap(e=>e.repository??[]);function Y(e){return/^[\w@%+=:,./-]+$/.test(e)?e:`'${e.replaceAll(`'`,`'\\''`)}'`}function c_(e){return e.replaceAll(`&`,`&amp;`).replaceAll(`<`,`&lt;`).replaceAll(`>`,`&gt;`)}function l_(e){return JSON.stringify(e).replaceAll(`$`,`\\$`)}function X(e){return e.startsWith(`http:`)}function u_({url:e}){let t=X(location.href);return{host:e.replace(/\/.*/,``),prefix:e,insecure:t,podman:t?` --tls-verify=false`:``,plain:t?` --plain-http`:``}}var Z={MAVEN:{label:`Maven`,icon:r,color:`#d9730d`,packageNoun:`artifact`,versionNoun:`version`,install({name:e,version:t,files:n}){let[r=``,i=``]=e.split(`:`),a=[`jar`,`war`,`aar`,`pom`].find(e=>n.some(t=>t.endsWith(`.${e}`)))??`jar`,o={groupId:r,artifactId:i,version:t,...a!==`jar`&&{type:a}},s=Object.entries(o).map(([e,t])=>`  <${e}>${c_(t)}</${e}>`),E=l_(`${e}:${t}`);return[{label:`Maven`,text:`<dependency>
${s.join(`
`)}
</dependency>`},{label:`Gradle`,text:`implementation(${a===`pom`?`platform(${E})`:E})`}]},setUp({url:e,path:t},n){let r=`purser-${t.replace(`/`,`-`)}`,i=r.replace(/[._-](.)/g,(e,t)=>t.toUpperCase()),a=`  <repository>
    <id>${r}</id>
    <url>${c_(e)}</url>
  </repository>`,o=[`repositories {`,`    maven {`,`        name = "${i}"`,`        url = uri(${l_(e)})`,...X(e)?[`        isAllowInsecureProtocol = true`]:[],`        credentials(PasswordCredentials::class)`,`    }`,`}`];return[{client:`Maven`,steps:[{title:`Add the credentials`,note:`In ~/.m2/settings.xml`,text:`<settings>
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
}`,publishing:!0}]}]}},NPM:{label:`npm`,icon:rn,color:`#d6404a`,packageNoun:`package`,versionNoun:`version`,tagNoun:`dist-tag`,install({name:e,version:t}){let n=Y(`${e}@${t}`),r=e.startsWith(`-`)?`-- ${n}`:n;return[{label:`npm`,text:`npm install ${r}`},{label:`pnpm`,text:`pnpm add ${r}`},{label:`Yarn`,text:`yarn add ${r}`},{label:`Bun`,text:`bun add ${r}`}]},setUp({url:e,namespace:{slug:t}},n){let r=`Only @${t}/… comes from here, so other dependencies resolve as before. Any scope will do.`,i={title:`Publish`,note:`From a package whose name starts with @${t}/`,publishing:!0};return[{client:`npm, pnpm, Bun, Yarn 1`,steps:[{title:`Add the registry`,note:`In ~/.npmrc. ${r}`,text:`@${t}:registry=${e}
${e.replace(/^https?:/,``)}:_authToken=${n}`},{...i,text:`npm publish`}]},{client:`Yarn 4`,steps:[{title:`Add the registry`,note:`In ~/.yarnrc.yml. ${r}`,text:[`npmScopes:`,`  "${t}":`,`    npmRegistryServer: "${e}"`,`    npmPublishRegistry: "${e}"`,`    npmAuthToken: "${n}"`,`    npmMinimalAgeGate: 0`,...X(e)?[`unsafeHttpWhitelist: ["${new URL(e).hostname}"]`]:[]].join(`
`)},{...i,text:`yarn npm publish`}]}]}},OCI:{label:`OCI`,icon:se,color:`#2b87d1`,packageNoun:`image`,versionNoun:`manifest`,tagNoun:`tag`,install({repository:e,name:t,version:n,tag:r,type:i}){let{prefix:a,podman:o,plain:s}=u_(e),E=Y(`${a}/${t}@${n}`),l=r?Y(`${a}/${t}:${r}`):E;return i?.includes(`.helm.`)?[{label:`Helm`,text:`helm pull${s} oci://${l}`}]:i&&!/\.(image\.config|container\.image)\./.test(i)?[{label:`ORAS`,text:`oras pull${s} ${l}`}]:[{label:`Docker`,text:`docker pull ${l}`},{label:`Podman`,text:`podman pull${o} ${l}`},...r?[{label:`By digest`,text:`docker pull ${E}`}]:[]]},setUp(e,t){let{host:n,prefix:r,insecure:i,podman:a,plain:o}=u_(e),s=(e,r)=>({title:`Log in`,note:r,text:`echo ${Y(t)} | ${e} ${Y(n)} --username token --password-stdin`}),E=e=>({title:`Push`,text:e,publishing:!0}),l=e=>({title:`Pull`,text:e}),H=Y(`${r}/app:1.0`);return[{client:`Docker`,steps:[s(`docker login`,i?`Docker takes plain HTTP only from localhost and its insecure-registries.`:void 0),E(`docker tag app:1.0 ${H}
docker push ${H}`),l(`docker pull ${H}`)]},{client:`Podman`,steps:[s(`podman login${a}`),E(`podman push${a} app:1.0 ${H}`),l(`podman pull${a} ${H}`)]},{client:`Helm`,steps:[s(`helm registry login${o}`),E(`helm push${o} chart-1.0.0.tgz ${Y(`oci://${r}`)}`),l(`helm pull${o} ${Y(`oci://${r}/chart`)} --version 1.0.0`)]},{client:`ORAS`,steps:[s(`oras login${o}`),E(`oras push${o} ${H} report.pdf`),l(`oras pull${o} ${H}`)]}]}}},d_=Object.keys(Z),e1=d_.map(e=>({value:e,label:Z[e].label}));function Q({format:e}){let{label:t,icon:n,color:r}=Z[e];return M.jsx(v,{miw:`max-content`,leftSection:M.jsx(n,{size:12,color:r}),children:t})}function t1({visibility:e}){return M.jsx(v,{color:e===`PUBLIC`?`green`:`gray`,leftSection:M.jsx(e===`PUBLIC`?si:ii,{size:11}),children:m(e)})}var n1={ACTIVE:`green`,APPLIED:`green`,DELIVERED:`green`,SUCCEEDED:`green`,RUNNING:`indigo`,BLOCKED:`yellow`,CONFLICT:`yellow`,FAILING:`yellow`,FROZEN:`yellow`,FAILED:`red`};function r1({status:e,label:t=m(e)}){return M.jsx(v,{miw:`max-content`,color:n1[e]??`gray`,children:t})}function i1({names:e,more:t}){return M.jsxs(M.Fragment,{children:[e.map(e=>M.jsx(v,{color:`indigo`,maw:220,title:e,children:e},e)),t&&M.jsx(v,{children:`and more`})]})}function a1({label:e,links:t}){return M.jsx(`nav`,{className:`tabs`,"aria-label":e,children:t.map(({to:e,label:t,icon:n})=>M.jsxs(L,{to:e,end:!0,children:[M.jsx(n,{size:15}),t]},e))})}function o1({onClose:e}){let t=c.useId(),n=ri(),[r,i]=c.useState(``),[a,o]=c.useState(0),[s]=un(r.trim(),100),{data:E,error:l,isPlaceholderData:H}=_({...A(tu,{text:s,first:7}),enabled:s!==``,placeholderData:it}),f=s?E?.search:void 0,J=s===r.trim()&&!H,K=`/search?${new URLSearchParams({text:r.trim()})}`,L=(f?.nodes??[]).map(({name:e,format:t,repository:n})=>({to:B.package(n.path,e),content:M.jsxs(M.Fragment,{children:[M.jsxs(`span`,{className:`grow`,children:[M.jsx(`span`,{className:`name`,children:e}),` `,M.jsx(`span`,{className:`dim small`,children:n.path})]}),M.jsx(Q,{format:t})]})}));return f?.pageInfo.hasNextPage&&L.push({to:K,content:M.jsx(`span`,{className:`dim`,children:`All results`})}),M.jsxs(N,{title:`Search packages`,size:620,onClose:e,children:[M.jsx(b,{"data-autofocus":!0,autoFocus:!0,mb:`xs`,role:`combobox`,"aria-label":`Package name`,"aria-expanded":L.length>0,"aria-controls":t,"aria-activedescendant":L[a]&&`${t}-${a}`,autoComplete:`off`,placeholder:`Any part of a name, in any repository`,leftSection:M.jsx(u,{size:15}),onKeyDown:function(t){let i={ArrowDown:1,ArrowUp:L.length-1}[t.key];i!==void 0&&L.length>0?(t.preventDefault(),o((a+i)%L.length)):t.key===`Enter`&&!t.nativeEvent.isComposing&&r.trim()&&(t.preventDefault(),n(J&&L[a]?.to||K),e())},onChange:e=>{i(e.currentTarget.value),o(0)}}),M.jsx(`div`,{id:t,role:`listbox`,"aria-label":`Results`,"aria-busy":!J,hidden:L.length===0,children:L.map(({to:n,content:r},i)=>M.jsx(I,{id:`${t}-${i}`,to:n,role:`option`,"aria-selected":i===a,tabIndex:-1,className:`result`,onClick:e,children:r},n))}),M.jsx(F,{error:l}),M.jsxs(`p`,{className:`dim small break`,role:`status`,children:[!s&&`Use ↑ and ↓ to choose, and Enter to open.`,J&&f?.nodes.length===0&&`No package that you may read has “${s}” in its name.`]})]})}function s1(){return M.jsx(x,{role:`status`,"aria-label":`Loading`,"aria-busy":!0,gap:`sm`,py:`md`,children:[`35%`,`100%`,`80%`].map(e=>M.jsx(ct,{h:16,w:e,opacity:.5},e))})}var c1=[{value:`auto`,label:`System`,icon:cn},{value:`light`,label:`Light`,icon:sr},{value:`dark`,label:`Dark`,icon:rr}];function l1(){let{viewer:e}=V(),{pathname:t,search:n}=de(),{colorScheme:r,setColorScheme:i}=li(),a=ei({mutationFn:()=>ui(ru,{}).then(()=>location.assign(B.signIn()))});return M.jsxs(`div`,{className:`account`,children:[M.jsx(F,{error:a.error}),e.anonymous&&M.jsx(y,{component:I,to:B.signIn(t+n),fullWidth:!0,mb:`xs`,children:`Sign in`}),M.jsxs(C,{width:`target`,position:`top-start`,children:[M.jsx(C.Target,{children:M.jsxs(s,{className:`nav-item`,"aria-label":`${e.name??`Guest`}: account and theme`,children:[M.jsx(oi,{size:16}),M.jsx(`span`,{className:`grow`,children:e.name??`Guest`}),M.jsx(E,{size:14})]})}),M.jsxs(C.Dropdown,{children:[c1.map(({value:e,label:t,icon:n})=>M.jsxs(C.Item,{leftSection:M.jsx(n,{size:15}),rightSection:e===r&&M.jsx(ne,{size:14}),onClick:()=>i(e),children:[t,` theme`]},e)),!e.anonymous&&M.jsxs(M.Fragment,{children:[M.jsx(C.Divider,{}),M.jsx(C.Item,{component:I,to:`/account`,leftSection:M.jsx(oi,{size:15}),children:`Your account`}),M.jsx(C.Item,{leftSection:M.jsx(st,{size:15}),onClick:()=>a.mutate(),children:`Sign out`})]})]})]})]})}function u1(){return M.jsxs(I,{to:`/`,className:`brand`,children:[M.jsx(`img`,{src:ep,alt:``,width:24,height:24}),`Purser`]})}function d1({onSearch:e}){let{viewer:t,namespaces:n}=V(),r=S();return M.jsxs(M.Fragment,{children:[M.jsxs(s,{className:`nav-item outlined`,onClick:e,"aria-keyshortcuts":`/ Control+K Meta+K`,children:[M.jsx(u,{size:16}),M.jsx(`span`,{className:`grow`,children:`Search packages`}),M.jsx(dt,{size:`xs`,"aria-hidden":!0,children:`/`})]}),r&&M.jsxs(`nav`,{"aria-label":`Namespace`,children:[M.jsx(`p`,{className:`nav-heading`,children:`Namespace`}),M.jsxs(C,{width:`target`,position:`bottom-start`,children:[M.jsx(C.Target,{children:M.jsxs(s,{className:`nav-item strong`,"aria-label":`${r.slug}: switch namespace`,children:[M.jsx(`span`,{className:`initial`,"data-letter":r.slug[0]}),M.jsx(`span`,{className:`grow`,children:r.slug}),M.jsx(E,{size:14})]})}),M.jsxs(C.Dropdown,{children:[n.nodes.map(({slug:e})=>M.jsx(C.Item,{component:I,to:B.namespace(e),rightSection:e===r.slug&&M.jsx(ne,{size:14}),children:e},e)),M.jsx(C.Divider,{}),M.jsx(C.Item,{component:I,to:`/namespaces`,children:`All namespaces`})]})]}),W(o_,r,t,B.namespace(r.slug)).map(e=>M.jsx(e0,{...e},e.to))]}),M.jsxs(`nav`,{"aria-label":`Server`,children:[M.jsx(`p`,{className:`nav-heading`,children:`Server`}),W(a_,t,t,``).map(e=>M.jsx(e0,{...e,end:e.to===`/namespaces`},e.to))]}),M.jsx(l1,{})]})}function e0({to:e,end:t,label:n,icon:r}){return M.jsxs(L,{to:e,end:t,className:`nav-item`,children:[M.jsx(r,{size:16}),n]})}var t0=c.lazy(()=>G(()=>import(`./OperationDialog-CPjXr9iP.js`),__vite__mapDeps([75,4,2,70,7,29,15,21,5,12,8,9,10,11,36,25,26])));function n0(){let e=ot({predicate:({state:e})=>e.data===void 0}),{state:t}=l();return(e>0||t!==`idle`)&&M.jsx(`div`,{className:`waiting`})}function r0(){let e=S();return!K().namespace||!e||e.state===`ACTIVE`?null:M.jsxs(ai,{color:`yellow`,icon:M.jsx(ti,{size:16}),mb:`lg`,children:[e.slug,` is `,e.state.toLowerCase(),`: nothing in it can be published, deleted or restored`,e.state===`BLOCKED`&&`, and package clients are refused`,`. An administrator of the server can change that in its settings.`]})}var i0={path:`repositories/:repository`,Component:function(){let e=em(),{viewer:t}=V(),{slug:n}=e.namespace,{artifactsCount:r,sizeBytes:i}=e.statistics;return K().package?M.jsx(z,{}):M.jsxs(M.Fragment,{children:[M.jsx(ip,{crumbs:[{label:n,to:B.namespace(n)},{label:`Repositories`,to:B.namespace(n,`repositories`)}],title:e.name,badges:M.jsxs(M.Fragment,{children:[M.jsx(Q,{format:e.format}),M.jsx(t1,{visibility:e.visibility})]}),description:[e.description,nh(r,Z[e.format].versionNoun),eh(i)].filter(Boolean).join(` · `)}),M.jsx(a1,{label:`Repository`,links:W(s_,e,t,B.repository(e.path))}),M.jsx(z,{},e.id)]})},children:s_},a0=H([{Component:function(){return M.jsxs(c.Suspense,{children:[M.jsx(z,{}),M.jsx(et,{getKey:e=>e.pathname})]})},ErrorBoundary:lp,HydrateFallback:()=>null,children:[{path:`sign-in`,Component:function(){let[e]=J(),[t,n]=c.useState(!1);return h(`Sign in`),M.jsxs(`main`,{className:`sign-in`,children:[M.jsxs(`header`,{children:[M.jsx(`img`,{src:ep,alt:``,width:44,height:44}),M.jsx(`h1`,{children:`Sign in to Purser`})]}),M.jsxs(`div`,{className:`card padded`,children:[M.jsx(op,{}),M.jsx(d,{submit:`Sign in`,onSubmit:async function(n){await ui(nu,t?{token:n(`token`).trim()}:{username:n(`username`).trim(),password:n(`password`)}),location.replace(function(e){let t=URL.parse(e??`/`,location.origin);return t?.origin===location.origin?t.href:`/`}(e.get(`next`)))},wide:!0,children:t?M.jsx(b,{name:`token`,label:`API token`,type:`password`,autoComplete:`off`,required:!0,withAsterisk:!1,autoFocus:!0}):M.jsxs(M.Fragment,{children:[M.jsx(b,{name:`username`,label:`User name`,autoComplete:`username`,autoCapitalize:`none`,required:!0,withAsterisk:!1,autoFocus:!0}),M.jsx(b,{name:`password`,label:`Password`,type:`password`,autoComplete:`current-password`,required:!0,withAsterisk:!1})]})},String(t)),M.jsx(y,{variant:`subtle`,color:`gray`,fullWidth:!0,mt:`xs`,onClick:()=>n(!t),children:t?`Use a password instead`:`Use a token instead`})]}),M.jsx(tn,{c:`dimmed`,size:`xs`,ta:`center`,children:`On a new server, sign in as admin. The first start printed the password, and saved it in the data directory.`})]})}},{Component:function(){let e=de(),t=J()[0].get(`operation`),[n,r]=c.useState(!1),[i,a]=c.useState(),o=()=>{a(void 0),r(!0)};return or([[`mod+K`,o]],[]),or([`/`,`shift+/`].map(e=>[e,o])),M.jsxs(`div`,{className:`shell`,children:[M.jsx(`a`,{className:`skip`,href:`#content`,children:`Skip to the content`}),M.jsx(n0,{}),M.jsxs(`header`,{className:`topbar`,children:[M.jsx(ue,{size:`lg`,"aria-label":`Open the menu`,onClick:()=>a(e.key),children:M.jsx(sn,{size:18})}),M.jsx(u1,{}),M.jsx(ue,{size:`lg`,ml:`auto`,"aria-label":`Search packages`,onClick:o,children:M.jsx(u,{size:18})})]}),M.jsxs(`aside`,{className:`rail`,children:[M.jsx(u1,{}),M.jsx(d1,{onSearch:o})]}),M.jsx(on,{opened:i===e.key,onClose:()=>a(void 0),title:`Purser`,size:290,classNames:{body:`drawer`},children:M.jsx(d1,{onSearch:o})}),M.jsxs(`main`,{id:`content`,tabIndex:-1,children:[M.jsx(r0,{}),M.jsx(c.Suspense,{fallback:M.jsx(s1,{}),children:M.jsx(z,{})})]}),n&&M.jsx(o1,{onClose:()=>r(!1)}),M.jsx(c.Suspense,{children:t&&M.jsx(t0,{id:t})})]})},children:[{ErrorBoundary:lp,children:[{index:!0,Component:function(){let{viewer:e}=V(),t=S();return t?M.jsx(R,{replace:!0,to:B.namespace(t.slug)}):M.jsx(R,{replace:!0,to:e.anonymous?B.signIn():`/namespaces`})}},...a_,{path:`namespaces/:namespace`,children:[...o_,i0]},{path:`*`,Component:up}]}]}]}]),o0={closeButtonProps:{"aria-label":`Close`},overlayProps:{backgroundOpacity:.4}},s0=ie({fontFamily:`-apple-system, BlinkMacSystemFont, "Segoe UI", Inter, Roboto, system-ui, sans-serif`,fontSizes:{xs:`0.75rem`,sm:`0.875rem`,md:`0.875rem`},headings:{fontWeight:`600`},defaultRadius:6,cursorType:`pointer`,respectReducedMotion:!0,primaryColor:`indigo`,primaryShade:8,colors:{dark:[`#e6e7eb`,`#c3c5cc`,`#9da0aa`,`#7c7f89`,`#3b3e47`,`#26282e`,`#1c1d22`,`#131417`,`#0e0f11`,`#09090b`]},components:{ActionIcon:{defaultProps:{variant:`subtle`,color:`gray`}},Badge:{defaultProps:{variant:`light`,color:`gray`,radius:`sm`,tt:`none`,fw:500,fz:`xs`,lts:0,px:7}},Button:{defaultProps:{fw:500}},Checkbox:{defaultProps:{radius:4}},Drawer:{defaultProps:o0},Menu:{defaultProps:{shadow:`md`,withInitialFocusPlaceholder:!1}},NativeSelect:{defaultProps:{rightSection:M.jsx(o,{size:14})}},Modal:{defaultProps:{...o0,padding:`lg`,radius:10,yOffset:`10dvh`,xOffset:12}}}});function $(e,t,n){return{[`--mantine-color-${e}-text`]:t,[`--mantine-color-${e}-light-color`]:t,[`--mantine-color-${e}-light`]:n,[`--mantine-color-${e}-light-hover`]:n}}var c0=()=>({variables:{},light:{"--mantine-color-text":`#1b1d23`,"--mantine-color-dimmed":`#5f636e`,"--mantine-color-placeholder":`#70747f`,"--mantine-color-anchor":`#3651c9`,"--mantine-color-error":`#b42323`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#e4e5ea`,"--wash":`#f8f8fa`,"--hover":`#ededf1`,...$(`gray`,`#464a54`,`#efeff3`),...$(`indigo`,`#3148b4`,`#eaeefd`),...$(`green`,`#17692f`,`#e3f6e8`),...$(`yellow`,`#7d5200`,`#fdf3d7`),...$(`red`,`#b42323`,`#fdeaea`)},dark:{"--mantine-color-placeholder":`#9094a0`,"--mantine-color-anchor":`#9db1ff`,"--mantine-color-error":`#ff9b9b`,"--mantine-color-red-filled":`#c92a2a`,"--mantine-color-red-filled-hover":`#b42323`,"--line":`#282a31`,"--wash":`#18191d`,"--hover":`#24262c`,...$(`gray`,`#c3c5cc`,`#26282e`),...$(`indigo`,`#aebeff`,`#1f2644`),...$(`green`,`#7fdc9a`,`#152b1c`),...$(`yellow`,`#f2cb6b`,`#30270f`),...$(`red`,`#ff9b9b`,`#381a1a`)}}),l0=document.querySelector(`meta[property=csp-nonce]`)?.nonce??``;function u0(e){e instanceof ea||console.error(e)}ce(l0),ta.createRoot(document.getElementById(`root`),{onCaughtError:u0}).render(M.jsx(c.StrictMode,{children:M.jsx(f,{theme:s0,cssVariablesResolver:c0,defaultColorScheme:`auto`,getStyleNonce:()=>l0,children:M.jsx(at,{client:k,children:M.jsx(n,{router:a0,onError:u0})})})}));export{na as $,lu as $t,g as A,oo as At,k as B,dl as Bt,m as C,ss as Ct,em as D,tc as Dt,dp as E,as as Et,np as F,eu as Ft,ad as G,lo as Gt,j as H,is as Ht,F as I,sf as It,to as J,au as Jt,no as K,ou as Kt,N as L,cf as Lt,ip as M,od as Mt,rp as N,ll as Nt,V as O,rc as Ot,d as P,ul as Pt,aa as Q,ed as Qt,tp as R,da as Rt,uh as S,cs as St,G as T,us as Tt,ua as U,sd as Ut,df as V,tu as Vt,la as W,oc as Wt,td as X,du as Xt,rd as Y,cu as Yt,oa as Z,uu as Zt,th as _,tf as _n,ns as _t,i1 as a,cc as an,al as at,ah as b,ec as bt,d_ as c,nd as cn,id as ct,rg as d,dd as dn,ia as dt,sa as en,il as et,tg as f,nf as fn,ts as ft,eh as g,af as gn,es as gt,dm as h,rf as hn,ao as ht,r1 as i,nl as in,cl as it,sp as j,rl as jt,B as k,nc as kt,Z as l,ac as ln,co as lt,dh as m,ld as mn,eo as mt,a1 as n,ra as nn,uc as nt,t1 as o,tl as on,lc as ot,ng as p,ud as pn,rs as pt,ro as q,su as qt,Q as r,el as rn,sl as rt,e1 as s,sc as sn,ic as st,s1 as t,ca as tn,ol as tt,p as u,so as un,dc as ut,nh as v,ef as vn,uo as vt,rh as w,ds as wt,lh as x,os as xt,oh as y,cd as yn,ls as yt,A as z,io as zt};