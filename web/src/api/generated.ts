import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
export type Maybe<T> = T | null;
export type InputMaybe<T> = Maybe<T>;
export type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
export type MakeOptional<T, K extends keyof T> = Omit<T, K> & { [SubKey in K]?: Maybe<T[SubKey]> };
export type MakeMaybe<T, K extends keyof T> = Omit<T, K> & { [SubKey in K]: Maybe<T[SubKey]> };
export type MakeEmpty<T extends { [key: string]: unknown }, K extends keyof T> = { [_ in K]?: never };
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
/** All built-in and custom scalars, mapped to their actual values */
export type Scalars = {
  ID: { input: string; output: string; }
  String: { input: string; output: string; }
  Boolean: { input: boolean; output: boolean; }
  Int: { input: number; output: number; }
  Float: { input: number; output: number; }
  Duration: { input: string; output: string; }
  Int64: { input: number; output: number; }
  Time: { input: string; output: string; }
};

export type AuditFilter = {
  actions?: InputMaybe<Array<Scalars['String']['input']>>;
  actor?: InputMaybe<Scalars['String']['input']>;
  address?: InputMaybe<Scalars['String']['input']>;
  package?: InputMaybe<Scalars['String']['input']>;
  since?: InputMaybe<Scalars['Time']['input']>;
  text?: InputMaybe<Scalars['String']['input']>;
  until?: InputMaybe<Scalars['Time']['input']>;
};

export type ClaimConditionInput = {
  claim: Scalars['String']['input'];
  pattern: Scalars['String']['input'];
};

export type DependencyKind =
  | 'DEVELOPMENT'
  | 'OPTIONAL'
  | 'PEER'
  | 'RUNTIME';

export type Filter = {
  maxSizeBytes?: InputMaybe<Scalars['Int64']['input']>;
  minSizeBytes?: InputMaybe<Scalars['Int64']['input']>;
  name?: InputMaybe<Scalars['String']['input']>;
  notDownloadedSince?: InputMaybe<Scalars['Time']['input']>;
  pushedBefore?: InputMaybe<Scalars['Time']['input']>;
  tagged?: InputMaybe<Scalars['Boolean']['input']>;
};

export type Format =
  | 'MAVEN'
  | 'NPM'
  | 'OCI';

export type GrantSetInput = {
  group?: InputMaybe<Scalars['String']['input']>;
  role: Role;
  scope?: InputMaybe<Scalars['String']['input']>;
  user?: InputMaybe<Scalars['String']['input']>;
};

export type GroupCreateInput = {
  description?: InputMaybe<Scalars['String']['input']>;
  name: Scalars['String']['input'];
  ssoName?: InputMaybe<Scalars['String']['input']>;
};

export type GroupUpdateInput = {
  description?: InputMaybe<Scalars['String']['input']>;
  ssoName?: InputMaybe<Scalars['String']['input']>;
};

export type ManifestsBulkDeleteInput = {
  all?: InputMaybe<Scalars['Boolean']['input']>;
  cascade?: InputMaybe<Scalars['Boolean']['input']>;
  digests?: InputMaybe<Array<Scalars['String']['input']>>;
  dryRun?: InputMaybe<Scalars['Boolean']['input']>;
  filter?: InputMaybe<Filter>;
  image: Scalars['String']['input'];
  repository: Scalars['String']['input'];
};

export type NamespaceCreateInput = {
  quotaBytes?: InputMaybe<Scalars['Int64']['input']>;
  slug: Scalars['String']['input'];
  trashRetention?: InputMaybe<Scalars['Duration']['input']>;
};

export type NamespaceState =
  | 'ACTIVE'
  | 'BLOCKED'
  | 'FROZEN';

export type NamespaceUpdateInput = {
  quotaBytes?: InputMaybe<Scalars['Int64']['input']>;
  state?: InputMaybe<NamespaceState>;
  trashRetention?: InputMaybe<Scalars['Duration']['input']>;
};

export type OperationKind =
  | 'CLEANUP'
  | 'COLLECT'
  | 'DELETE'
  | 'PURGE'
  | 'RECONCILE'
  | 'RESTORE';

export type OperationState =
  | 'CANCELLED'
  | 'FAILED'
  | 'QUEUED'
  | 'RUNNING'
  | 'SUCCEEDED';

export type Outcome =
  | 'APPLIED'
  | 'BLOCKED'
  | 'CONFLICT'
  | 'FAILED'
  | 'NOT_FOUND';

export type PackageOrder =
  | 'DOWNLOADED_ASC'
  | 'DOWNLOADED_DESC'
  | 'NAME_ASC'
  | 'NAME_DESC'
  | 'PUSHED_ASC'
  | 'PUSHED_DESC'
  | 'SIZE_ASC'
  | 'SIZE_DESC';

export type PackagesBulkDeleteInput = {
  all?: InputMaybe<Scalars['Boolean']['input']>;
  dryRun?: InputMaybe<Scalars['Boolean']['input']>;
  filter?: InputMaybe<Filter>;
  names?: InputMaybe<Array<Scalars['String']['input']>>;
  repository: Scalars['String']['input'];
};

export type RepositoryCreateInput = {
  description?: InputMaybe<Scalars['String']['input']>;
  format: Format;
  immutableTags?: InputMaybe<Array<Scalars['String']['input']>>;
  kind?: InputMaybe<RepositoryKind>;
  members?: InputMaybe<Array<Scalars['String']['input']>>;
  name: Scalars['String']['input'];
  namespace: Scalars['String']['input'];
  publishTo?: InputMaybe<Scalars['String']['input']>;
  sharedNames?: InputMaybe<Array<Scalars['String']['input']>>;
  upstream?: InputMaybe<UpstreamInput>;
  versionPolicy?: InputMaybe<VersionPolicy>;
  visibility?: InputMaybe<Visibility>;
};

export type RepositoryKind =
  | 'HOSTED'
  | 'REMOTE'
  | 'VIRTUAL';

export type RepositoryOrder =
  | 'CREATED_ASC'
  | 'CREATED_DESC'
  | 'NAME_ASC'
  | 'NAME_DESC'
  | 'SIZE_ASC'
  | 'SIZE_DESC';

export type RepositoryUpdateInput = {
  description?: InputMaybe<Scalars['String']['input']>;
  immutableTags?: InputMaybe<Array<Scalars['String']['input']>>;
  members?: InputMaybe<Array<Scalars['String']['input']>>;
  publishTo?: InputMaybe<Scalars['String']['input']>;
  sharedNames?: InputMaybe<Array<Scalars['String']['input']>>;
  upstream?: InputMaybe<UpstreamInput>;
  versionPolicy?: InputMaybe<VersionPolicy>;
  visibility?: InputMaybe<Visibility>;
};

export type ResolutionOutcome =
  | 'ANSWERED'
  | 'FAILED'
  | 'NOT_FOUND'
  | 'PASSED_OVER'
  | 'WITHHELD';

export type Role =
  | 'ADMIN'
  | 'MAINTAINER'
  | 'PUBLISHER'
  | 'READER';

export type TagOrder =
  | 'NAME_ASC'
  | 'NAME_DESC'
  | 'UPDATED_ASC'
  | 'UPDATED_DESC';

export type TagSetInput = {
  name: Scalars['String']['input'];
  package: Scalars['String']['input'];
  repository: Scalars['String']['input'];
  version: Scalars['String']['input'];
};

export type TagsBulkDeleteInput = {
  all?: InputMaybe<Scalars['Boolean']['input']>;
  dryRun?: InputMaybe<Scalars['Boolean']['input']>;
  filter?: InputMaybe<Filter>;
  names?: InputMaybe<Array<Scalars['String']['input']>>;
  package: Scalars['String']['input'];
  repository: Scalars['String']['input'];
};

export type TokenCreateInput = {
  expiresAt?: InputMaybe<Scalars['Time']['input']>;
  name: Scalars['String']['input'];
  owner?: InputMaybe<Scalars['String']['input']>;
  role: Role;
  scope?: InputMaybe<Scalars['String']['input']>;
};

export type TombstoneKind =
  | 'FILE'
  | 'PACKAGE'
  | 'REPOSITORY'
  | 'TAG'
  | 'VERSION';

export type TrustRuleCreateInput = {
  audience: Scalars['String']['input'];
  conditions: Array<ClaimConditionInput>;
  issuer: Scalars['String']['input'];
  name: Scalars['String']['input'];
  role: Role;
  scope?: InputMaybe<Scalars['String']['input']>;
};

export type UpstreamInput = {
  ageExempt?: InputMaybe<Array<Scalars['String']['input']>>;
  allow?: InputMaybe<Array<Scalars['String']['input']>>;
  block?: InputMaybe<Array<Scalars['String']['input']>>;
  deny?: InputMaybe<Array<Scalars['String']['input']>>;
  metadataMaxAge?: InputMaybe<Scalars['Duration']['input']>;
  minimumReleaseAge?: InputMaybe<Scalars['Duration']['input']>;
  registryName?: InputMaybe<Scalars['String']['input']>;
  secret?: InputMaybe<Scalars['String']['input']>;
  url?: InputMaybe<Scalars['String']['input']>;
  username?: InputMaybe<Scalars['String']['input']>;
};

export type UserCreateInput = {
  displayName?: InputMaybe<Scalars['String']['input']>;
  kind?: InputMaybe<UserKind>;
  name: Scalars['String']['input'];
  password?: InputMaybe<Scalars['String']['input']>;
};

export type UserKind =
  | 'LOCAL'
  | 'SERVICE'
  | 'SSO';

export type UserUpdateInput = {
  disabled?: InputMaybe<Scalars['Boolean']['input']>;
  displayName?: InputMaybe<Scalars['String']['input']>;
  password?: InputMaybe<Scalars['String']['input']>;
};

export type VersionOrder =
  | 'CREATED_ASC'
  | 'CREATED_DESC'
  | 'DOWNLOADED_ASC'
  | 'DOWNLOADED_DESC'
  | 'NAME_ASC'
  | 'NAME_DESC'
  | 'PUSHED_ASC'
  | 'PUSHED_DESC'
  | 'SIZE_ASC'
  | 'SIZE_DESC'
  | 'VERSION_ASC'
  | 'VERSION_DESC';

export type VersionPolicy =
  | 'ANY'
  | 'RELEASES'
  | 'SNAPSHOTS';

export type VersionsBulkDeleteInput = {
  all?: InputMaybe<Scalars['Boolean']['input']>;
  dryRun?: InputMaybe<Scalars['Boolean']['input']>;
  filter?: InputMaybe<Filter>;
  names?: InputMaybe<Array<Scalars['String']['input']>>;
  package: Scalars['String']['input'];
  repository: Scalars['String']['input'];
};

export type Visibility =
  | 'PRIVATE'
  | 'PUBLIC';

export type WebhookCreateInput = {
  actions?: InputMaybe<Array<Scalars['String']['input']>>;
  description?: InputMaybe<Scalars['String']['input']>;
  enabled?: InputMaybe<Scalars['Boolean']['input']>;
  scope?: InputMaybe<Scalars['String']['input']>;
  url: Scalars['String']['input'];
};

export type WebhookDeliveryState =
  | 'DELIVERED'
  | 'FAILED'
  | 'PENDING';

export type WebhookUpdateInput = {
  actions?: InputMaybe<Array<Scalars['String']['input']>>;
  description?: InputMaybe<Scalars['String']['input']>;
  enabled?: InputMaybe<Scalars['Boolean']['input']>;
  url?: InputMaybe<Scalars['String']['input']>;
};

export type AuditEventsQueryVariables = Exact<{
  scope?: InputMaybe<Scalars['String']['input']>;
  filter?: InputMaybe<AuditFilter>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type AuditEventsQuery = { auditEvents: { nodes: Array<{ id: string, occurredAt: string, actor: string, address?: string | null, action: string, scope?: string | null, package?: string | null, name: string, changes: Array<{ field: string, from?: string | null, to?: string | null }> }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type AuditActionsQueryVariables = Exact<{ [key: string]: never; }>;


export type AuditActionsQuery = { auditActions: Array<string> };

export type PackagesPreviewMutationVariables = Exact<{
  input: PackagesBulkDeleteInput;
}>;


export type PackagesPreviewMutation = { preview: { id: string } };

export type VersionsPreviewMutationVariables = Exact<{
  input: VersionsBulkDeleteInput;
}>;


export type VersionsPreviewMutation = { preview: { id: string } };

export type ManifestsPreviewMutationVariables = Exact<{
  input: ManifestsBulkDeleteInput;
}>;


export type ManifestsPreviewMutation = { preview: { id: string } };

export type TagsPreviewMutationVariables = Exact<{
  input: TagsBulkDeleteInput;
}>;


export type TagsPreviewMutation = { preview: { id: string } };

export type NamespacesQueryVariables = Exact<{
  figures: Scalars['Boolean']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type NamespacesQuery = { namespaces: { totalCount: number, nodes: Array<{ createdAt: string, quotaBytes?: number | null, id: string, slug: string, state: NamespaceState, viewerRole?: Role | null, trashRetention: string, statistics?: { deduplicatedSizeBytes: number } }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type NamespaceSettingsQueryVariables = Exact<{
  slug: Scalars['String']['input'];
}>;


export type NamespaceSettingsQuery = { namespace?: { quotaBytes?: number | null, statistics: { lastReconciledAt?: string | null } } | null };

export type NamespaceCreateMutationVariables = Exact<{
  input: NamespaceCreateInput;
}>;


export type NamespaceCreateMutation = { namespaceCreate: { slug: string } };

export type NamespaceUpdateMutationVariables = Exact<{
  slug: Scalars['String']['input'];
  input: NamespaceUpdateInput;
}>;


export type NamespaceUpdateMutation = { namespaceUpdate: { slug: string } };

export type NamespaceDeleteMutationVariables = Exact<{
  slug: Scalars['String']['input'];
}>;


export type NamespaceDeleteMutation = { namespaceDelete: string };

export type StorageReconcileMutationVariables = Exact<{
  slug: Scalars['String']['input'];
}>;


export type StorageReconcileMutation = { storageReconcile: { id: string } };

export type OperationSummaryFragment = { id: string, kind: OperationKind, state: OperationState, dryRun: boolean, description: string, repository?: string | null, totalCount?: number | null, appliedCount: number, skippedCount: number, failedCount: number, reclaimableBytes?: number | null, error?: string | null, createdBy: string, createdAt: string, finishedAt?: string | null };

export type OperationDetailsFragment = { trashedCount: number, id: string, kind: OperationKind, state: OperationState, dryRun: boolean, description: string, repository?: string | null, totalCount?: number | null, appliedCount: number, skippedCount: number, failedCount: number, reclaimableBytes?: number | null, error?: string | null, createdBy: string, createdAt: string, finishedAt?: string | null, appliedAs?: { id: string } | null, namespace: { id: string, slug: string, state: NamespaceState, viewerRole?: Role | null, trashRetention: string } };

export type OperationsQueryVariables = Exact<{
  slug: Scalars['String']['input'];
  kind?: InputMaybe<OperationKind>;
  state?: InputMaybe<OperationState>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type OperationsQuery = { namespace?: { operations: { nodes: Array<{ id: string, kind: OperationKind, state: OperationState, dryRun: boolean, description: string, repository?: string | null, totalCount?: number | null, appliedCount: number, skippedCount: number, failedCount: number, reclaimableBytes?: number | null, error?: string | null, createdBy: string, createdAt: string, finishedAt?: string | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } } | null };

export type OperationQueryVariables = Exact<{
  id: Scalars['ID']['input'];
}>;


export type OperationQuery = { operation?: { trashedCount: number, id: string, kind: OperationKind, state: OperationState, dryRun: boolean, description: string, repository?: string | null, totalCount?: number | null, appliedCount: number, skippedCount: number, failedCount: number, reclaimableBytes?: number | null, error?: string | null, createdBy: string, createdAt: string, finishedAt?: string | null, appliedAs?: { id: string } | null, namespace: { id: string, slug: string, state: NamespaceState, viewerRole?: Role | null, trashRetention: string } } | null };

export type OperationProgressSubscriptionVariables = Exact<{
  id: Scalars['ID']['input'];
}>;


export type OperationProgressSubscription = { operation: { trashedCount: number, id: string, kind: OperationKind, state: OperationState, dryRun: boolean, description: string, repository?: string | null, totalCount?: number | null, appliedCount: number, skippedCount: number, failedCount: number, reclaimableBytes?: number | null, error?: string | null, createdBy: string, createdAt: string, finishedAt?: string | null, appliedAs?: { id: string } | null, namespace: { id: string, slug: string, state: NamespaceState, viewerRole?: Role | null, trashRetention: string } } };

export type OperationEntriesQueryVariables = Exact<{
  id: Scalars['ID']['input'];
  outcome?: InputMaybe<Outcome>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type OperationEntriesQuery = { operation?: { entries: { totalCount: number, nodes: Array<{ package?: string | null, name: string, tags: Array<string>, outcome: Outcome, reason?: string | null, blockedBy: Array<string>, message?: string | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } } | null };

export type OperationApplyMutationVariables = Exact<{
  id: Scalars['ID']['input'];
}>;


export type OperationApplyMutation = { next: { id: string } };

export type OperationUndoMutationVariables = Exact<{
  id: Scalars['ID']['input'];
}>;


export type OperationUndoMutation = { next: { id: string } };

export type OperationPurgeMutationVariables = Exact<{
  id: Scalars['ID']['input'];
}>;


export type OperationPurgeMutation = { next: { id: string } };

export type OperationCancelMutationVariables = Exact<{
  id: Scalars['ID']['input'];
}>;


export type OperationCancelMutation = { next: { id: string } };

export type StoragePartsFragment = { date: string, deduplicatedSizeBytes: number, trashedBytes: number, unreferencedBytes: number };

export type OverviewQueryVariables = Exact<{
  slug: Scalars['String']['input'];
}>;


export type OverviewQuery = { namespace?: { quotaBytes?: number | null, statistics: { componentsCount: number, deduplicatedSizeBytes: number, trashedBytes: number, unreferencedBytes: number, savedBytes: number, formats: Array<{ format: Format, repositoriesCount: number, artifactsCount: number, sizeBytes: number }>, largestPackages: Array<{ id: string, name: string, format: Format, sizeBytes: number, versionsCount: number, repository: { path: string, viewerRole: Role } }>, history: Array<{ date: string, deduplicatedSizeBytes: number, trashedBytes: number, unreferencedBytes: number }> }, repositories: { nodes: Array<{ name: string, path: string, format: Format, statistics: { sizeBytes: number } }> } } | null };

export type PackagesQueryVariables = Exact<{
  path: Scalars['String']['input'];
  filter?: InputMaybe<Filter>;
  order?: InputMaybe<PackageOrder>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type PackagesQuery = { repository?: { packages: { nodes: Array<{ name: string, description?: string | null, sizeBytes: number, versionsCount: number, pushedAt: string, lastDownloadedAt?: string | null, latestVersion?: { name: string, tags: { nodes: Array<{ name: string }> } } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } } | null };

export type PackageQueryVariables = Exact<{
  path: Scalars['String']['input'];
  name: Scalars['String']['input'];
}>;


export type PackageQuery = { repository?: { package?: { id: string, name: string, description?: string | null, keywords: Array<string>, sizeBytes: number, versionsCount: number } | null } | null };

export type LatestVersionQueryVariables = Exact<{
  path: Scalars['String']['input'];
  name: Scalars['String']['input'];
}>;


export type LatestVersionQuery = { repository?: { package?: { latestVersion?: { name: string, sizeBytes: number, exclusiveBytes?: number | null, license?: string | null, homepage?: string | null, deprecation?: string | null, readme?: string | null, publishedBy: string, pushedAt: string, lastDownloadedAt?: string | null, dependencies: Array<{ name: string, range: string, kind: DependencyKind }>, tags: { nodes: Array<{ name: string }>, pageInfo: { hasNextPage: boolean } }, files: { nodes: Array<{ name: string }> }, manifest?: { subjectDigest?: string | null, platforms: Array<string>, totalSizeBytes: number, mediaType: string, artifactType?: string | null, annotations: Array<{ key: string, value: string }>, parents: { nodes: Array<{ name: string }> }, referrers: { nodes: Array<{ name: string }> }, config?: { mediaType?: string | null } | null } | null } | null, tags: { nodes: Array<{ name: string, version: { name: string } }> } } | null } | null };

export type VersionsQueryVariables = Exact<{
  path: Scalars['String']['input'];
  name: Scalars['String']['input'];
  filter?: InputMaybe<Filter>;
  order?: InputMaybe<VersionOrder>;
  topLevel?: InputMaybe<Scalars['Boolean']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type VersionsQuery = { repository?: { package?: { versions: { nodes: Array<{ name: string, prerelease: boolean, deprecation?: string | null, sizeBytes: number, publishedBy: string, pushedAt: string, lastDownloadedAt?: string | null, tags: { nodes: Array<{ name: string }>, pageInfo: { hasNextPage: boolean } }, manifest?: { platforms: Array<string>, totalSizeBytes: number, mediaType: string, artifactType?: string | null, referrers: { nodes: Array<{ name: string, manifest?: { mediaType: string, artifactType?: string | null, config?: { mediaType?: string | null } | null } | null }> }, config?: { mediaType?: string | null } | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } } | null } | null };

export type TagsQueryVariables = Exact<{
  path: Scalars['String']['input'];
  name: Scalars['String']['input'];
  filter?: InputMaybe<Filter>;
  order?: InputMaybe<TagOrder>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type TagsQuery = { repository?: { package?: { tags: { nodes: Array<{ name: string, immutable: boolean, updatedAt: string, version: { name: string, sizeBytes: number, manifest?: { platforms: Array<string>, totalSizeBytes: number } | null } }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } } | null } | null };

export type UpstreamDetailsFragment = { url: string, username?: string | null, hasSecret?: boolean | null, registryName?: string | null, metadataMaxAge: string, minimumReleaseAge?: string | null, allow?: Array<string> | null, deny?: Array<string> | null, ageExempt?: Array<string> | null, block?: Array<string> | null, hits: number, misses: number, hitRate?: number | null, health?: { healthy: boolean, problem?: string | null, checkedAt: string, latencyMs: number } | null };

export type RepositorySourcesQueryVariables = Exact<{
  path: Scalars['String']['input'];
}>;


export type RepositorySourcesQuery = { repository?: { memberNames: Array<string>, publishTo?: string | null, sharedNames?: Array<string> | null, upstream?: { url: string, username?: string | null, hasSecret?: boolean | null, registryName?: string | null, metadataMaxAge: string, minimumReleaseAge?: string | null, allow?: Array<string> | null, deny?: Array<string> | null, ageExempt?: Array<string> | null, block?: Array<string> | null, hits: number, misses: number, hitRate?: number | null, health?: { healthy: boolean, problem?: string | null, checkedAt: string, latencyMs: number } | null } | null, members: Array<{ name: string, path: string, kind: RepositoryKind, description?: string | null, statistics: { artifactsCount: number, sizeBytes: number }, upstream?: { url: string, health?: { healthy: boolean } | null } | null }> } | null };

export type MemberChoicesQueryVariables = Exact<{
  namespace: Scalars['String']['input'];
  format: Format;
}>;


export type MemberChoicesQuery = { namespace?: { repositories: { nodes: Array<{ name: string, kind: RepositoryKind }> } } | null };

export type ResolutionQueryVariables = Exact<{
  path: Scalars['String']['input'];
  name: Scalars['String']['input'];
  version?: InputMaybe<Scalars['String']['input']>;
}>;


export type ResolutionQuery = { resolution: Array<{ member: string, kind: RepositoryKind, outcome: ResolutionOutcome, reason: string }> };

export type UpstreamTestMutationVariables = Exact<{
  path: Scalars['String']['input'];
}>;


export type UpstreamTestMutation = { upstreamTest: { healthy: boolean } };

export type UpstreamRefreshMutationVariables = Exact<{
  path: Scalars['String']['input'];
}>;


export type UpstreamRefreshMutation = { upstreamRefresh: { path: string } };

export type RepositoriesQueryVariables = Exact<{
  slug: Scalars['String']['input'];
  format?: InputMaybe<Format>;
  filter?: InputMaybe<Filter>;
  order?: InputMaybe<RepositoryOrder>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type RepositoriesQuery = { namespace?: { repositories: { totalCount: number, nodes: Array<{ id: string, name: string, path: string, format: Format, kind: RepositoryKind, visibility: Visibility, description?: string | null, createdAt: string, statistics: { artifactsCount: number, sizeBytes: number } }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } } | null };

export type RepositoryCreateMutationVariables = Exact<{
  input: RepositoryCreateInput;
}>;


export type RepositoryCreateMutation = { repositoryCreate: { path: string } };

export type RepositoryUpdateMutationVariables = Exact<{
  path: Scalars['String']['input'];
  input: RepositoryUpdateInput;
}>;


export type RepositoryUpdateMutation = { repositoryUpdate: { path: string } };

export type RepositoryDeleteMutationVariables = Exact<{
  path: Scalars['String']['input'];
}>;


export type RepositoryDeleteMutation = { repositoryDelete: { id: string } };

export type SearchQueryVariables = Exact<{
  text: Scalars['String']['input'];
  format?: InputMaybe<Format>;
  first?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type SearchQuery = { search: { nodes: Array<{ id: string, name: string, format: Format, description?: string | null, pushedAt: string, repository: { path: string } }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type SignInMutationVariables = Exact<{
  username?: InputMaybe<Scalars['String']['input']>;
  password?: InputMaybe<Scalars['String']['input']>;
  token?: InputMaybe<Scalars['String']['input']>;
}>;


export type SignInMutation = { signIn: { name?: string | null } };

export type SignOutMutationVariables = Exact<{ [key: string]: never; }>;


export type SignOutMutation = { signOut: { anonymous: boolean } };

export type TokensQueryVariables = Exact<{
  includeRevoked?: InputMaybe<Scalars['Boolean']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type TokensQuery = { tokens: { totalCount: number, nodes: Array<{ id: string, name: string, owner: string, role: Role, scope?: string | null, createdAt: string, expiresAt?: string | null, lastUsedAt?: string | null, revokedAt?: string | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type TokenCreateMutationVariables = Exact<{
  input: TokenCreateInput;
}>;


export type TokenCreateMutation = { tokenCreate: { secret: string } };

export type TokenRevokeMutationVariables = Exact<{
  id: Scalars['ID']['input'];
}>;


export type TokenRevokeMutation = { tokenRevoke: { id: string } };

export type TombstonesQueryVariables = Exact<{
  slug: Scalars['String']['input'];
  repository?: InputMaybe<Scalars['String']['input']>;
  kind?: InputMaybe<TombstoneKind>;
  text?: InputMaybe<Scalars['String']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type TombstonesQuery = { namespace?: { tombstones: { totalCount: number, nodes: Array<{ id: string, kind: TombstoneKind, repository: string, package?: string | null, version?: string | null, name: string, tags: Array<string>, viewerRole: Role, deletedBy: string, deletedAt: string, purgeAt: string, reclaimableBytes: number, operation?: { id: string } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } } | null };

export type TrashSizeQueryVariables = Exact<{
  slug: Scalars['String']['input'];
}>;


export type TrashSizeQuery = { namespace?: { statistics: { trashedBytes: number, unreferencedBytes: number } } | null };

export type TombstonesRestoreMutationVariables = Exact<{
  ids: Array<Scalars['ID']['input']> | Scalars['ID']['input'];
}>;


export type TombstonesRestoreMutation = { tombstonesRestore: { id: string } };

export type TombstonesPurgeMutationVariables = Exact<{
  ids: Array<Scalars['ID']['input']> | Scalars['ID']['input'];
}>;


export type TombstonesPurgeMutation = { tombstonesPurge: { id: string } };

export type TrashEmptyMutationVariables = Exact<{
  slug: Scalars['String']['input'];
  repository?: InputMaybe<Scalars['String']['input']>;
}>;


export type TrashEmptyMutation = { trashEmpty: { id: string } };

export type GarbageCollectMutationVariables = Exact<{
  slug: Scalars['String']['input'];
}>;


export type GarbageCollectMutation = { garbageCollect: { id: string } };

export type ManifestKindFragment = { mediaType: string, artifactType?: string | null, config?: { mediaType?: string | null } | null };

export type RelatedManifestFragment = { name: string, pushedAt: string, manifest?: { platform?: string | null, totalSizeBytes: number, mediaType: string, artifactType?: string | null, config?: { mediaType?: string | null } | null } | null };

export type VersionDetailsFragment = { name: string, sizeBytes: number, exclusiveBytes?: number | null, license?: string | null, homepage?: string | null, deprecation?: string | null, readme?: string | null, publishedBy: string, pushedAt: string, lastDownloadedAt?: string | null, dependencies: Array<{ name: string, range: string, kind: DependencyKind }>, tags: { nodes: Array<{ name: string }>, pageInfo: { hasNextPage: boolean } }, files: { nodes: Array<{ name: string }> }, manifest?: { subjectDigest?: string | null, platforms: Array<string>, totalSizeBytes: number, mediaType: string, artifactType?: string | null, annotations: Array<{ key: string, value: string }>, parents: { nodes: Array<{ name: string }> }, referrers: { nodes: Array<{ name: string }> }, config?: { mediaType?: string | null } | null } | null };

export type FilePageFragment = { nodes: Array<{ name: string, digest: string, sizeBytes: number, mediaType?: string | null, url: string }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } };

export type VersionQueryVariables = Exact<{
  path: Scalars['String']['input'];
  name: Scalars['String']['input'];
  version: Scalars['String']['input'];
}>;


export type VersionQuery = { repository?: { package?: { version?: { name: string, sizeBytes: number, exclusiveBytes?: number | null, license?: string | null, homepage?: string | null, deprecation?: string | null, readme?: string | null, publishedBy: string, pushedAt: string, lastDownloadedAt?: string | null, dependencies: Array<{ name: string, range: string, kind: DependencyKind }>, tags: { nodes: Array<{ name: string }>, pageInfo: { hasNextPage: boolean } }, files: { nodes: Array<{ name: string }> }, manifest?: { subjectDigest?: string | null, platforms: Array<string>, totalSizeBytes: number, mediaType: string, artifactType?: string | null, annotations: Array<{ key: string, value: string }>, parents: { nodes: Array<{ name: string }> }, referrers: { nodes: Array<{ name: string }> }, config?: { mediaType?: string | null } | null } | null } | null } | null } | null };

export type FilesQueryVariables = Exact<{
  path: Scalars['String']['input'];
  name: Scalars['String']['input'];
  version: Scalars['String']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type FilesQuery = { repository?: { package?: { version?: { files: { nodes: Array<{ name: string, digest: string, sizeBytes: number, mediaType?: string | null, url: string }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } } | null } | null } | null };

export type LayersQueryVariables = Exact<{
  path: Scalars['String']['input'];
  name: Scalars['String']['input'];
  version: Scalars['String']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type LayersQuery = { repository?: { package?: { version?: { manifest?: { layers: { nodes: Array<{ name: string, digest: string, sizeBytes: number, mediaType?: string | null, url: string }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } } | null } | null } | null } | null };

export type RelatedPageFragment = { nodes: Array<{ name: string, pushedAt: string, manifest?: { platform?: string | null, totalSizeBytes: number, mediaType: string, artifactType?: string | null, referrers: { nodes: Array<{ name: string, manifest?: { mediaType: string, artifactType?: string | null, config?: { mediaType?: string | null } | null } | null }> }, config?: { mediaType?: string | null } | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } };

export type ChildrenQueryVariables = Exact<{
  path: Scalars['String']['input'];
  name: Scalars['String']['input'];
  version: Scalars['String']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type ChildrenQuery = { repository?: { package?: { version?: { manifest?: { related: { nodes: Array<{ name: string, pushedAt: string, manifest?: { platform?: string | null, totalSizeBytes: number, mediaType: string, artifactType?: string | null, referrers: { nodes: Array<{ name: string, manifest?: { mediaType: string, artifactType?: string | null, config?: { mediaType?: string | null } | null } | null }> }, config?: { mediaType?: string | null } | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } } | null } | null } | null } | null };

export type ReferrersQueryVariables = Exact<{
  path: Scalars['String']['input'];
  name: Scalars['String']['input'];
  version: Scalars['String']['input'];
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type ReferrersQuery = { repository?: { package?: { version?: { manifest?: { related: { nodes: Array<{ name: string, pushedAt: string, manifest?: { platform?: string | null, totalSizeBytes: number, mediaType: string, artifactType?: string | null, referrers: { nodes: Array<{ name: string, manifest?: { mediaType: string, artifactType?: string | null, config?: { mediaType?: string | null } | null } | null }> }, config?: { mediaType?: string | null } | null } | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } } | null } | null } | null } | null };

export type TagSetMutationVariables = Exact<{
  input: TagSetInput;
}>;


export type TagSetMutation = { tagSet: { name: string } };

export type WebhookSettingsFragment = { id: string, scope?: string | null, url: string, description: string, actions: Array<string>, enabled: boolean, failing: boolean };

export type WebhooksQueryVariables = Exact<{
  scope?: InputMaybe<Scalars['String']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type WebhooksQuery = { webhooks: { totalCount: number, nodes: Array<{ id: string, scope?: string | null, url: string, description: string, actions: Array<string>, enabled: boolean, failing: boolean, deliveries: { nodes: Array<{ queuedAt: string }> } }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } };

export type WebhookQueryVariables = Exact<{
  id: Scalars['ID']['input'];
}>;


export type WebhookQuery = { webhook?: { id: string, scope?: string | null, url: string, description: string, actions: Array<string>, enabled: boolean, failing: boolean, failed: { totalCount: number } } | null };

export type WebhookDeliveriesQueryVariables = Exact<{
  id: Scalars['ID']['input'];
  state?: InputMaybe<WebhookDeliveryState>;
  after?: InputMaybe<Scalars['String']['input']>;
}>;


export type WebhookDeliveriesQuery = { webhook?: { deliveries: { totalCount: number, nodes: Array<{ id: string, messageId: string, action: string, body: string, state: WebhookDeliveryState, attempts: number, queuedAt: string, nextAttemptAt?: string | null, durationMs?: number | null, responseStatus?: number | null, error?: string | null }>, pageInfo: { hasNextPage: boolean, endCursor?: string | null } } } | null };

export type WebhookCreateMutationVariables = Exact<{
  input: WebhookCreateInput;
}>;


export type WebhookCreateMutation = { webhookCreate: { secret: string } };

export type WebhookUpdateMutationVariables = Exact<{
  id: Scalars['ID']['input'];
  input: WebhookUpdateInput;
}>;


export type WebhookUpdateMutation = { webhookUpdate: { id: string } };

export type WebhookRotateSecretMutationVariables = Exact<{
  id: Scalars['ID']['input'];
}>;


export type WebhookRotateSecretMutation = { webhookRotateSecret: { secret: string } };

export type WebhookDeleteMutationVariables = Exact<{
  id: Scalars['ID']['input'];
}>;


export type WebhookDeleteMutation = { webhookDelete: string };

export type WebhookPingMutationVariables = Exact<{
  id: Scalars['ID']['input'];
}>;


export type WebhookPingMutation = { webhookPing: { id: string } };

export type WebhookRedeliverMutationVariables = Exact<{
  id: Scalars['ID']['input'];
  deliveries?: InputMaybe<Array<Scalars['ID']['input']> | Scalars['ID']['input']>;
}>;


export type WebhookRedeliverMutation = { webhookRedeliver: number };

export type NamespaceSummaryFragment = { id: string, slug: string, state: NamespaceState, viewerRole?: Role | null, trashRetention: string };

export type SessionQueryVariables = Exact<{ [key: string]: never; }>;


export type SessionQuery = { viewer: { name?: string | null, anonymous: boolean, role?: Role | null }, namespaces: { nodes: Array<{ id: string, slug: string, state: NamespaceState, viewerRole?: Role | null, trashRetention: string }> } };

export type NamespaceQueryVariables = Exact<{
  slug: Scalars['String']['input'];
}>;


export type NamespaceQuery = { namespace?: { id: string, slug: string, state: NamespaceState, viewerRole?: Role | null, trashRetention: string } | null };

export type RepositoryDetailsFragment = { id: string, name: string, path: string, format: Format, kind: RepositoryKind, visibility: Visibility, description?: string | null, immutableTags: Array<string>, versionPolicy: VersionPolicy, publishTo?: string | null, viewerRole: Role, url: string, namespace: { id: string, slug: string, state: NamespaceState, viewerRole?: Role | null, trashRetention: string }, statistics: { artifactsCount: number, sizeBytes: number } };

export type RepositoryQueryVariables = Exact<{
  path: Scalars['String']['input'];
}>;


export type RepositoryQuery = { repository?: { id: string, name: string, path: string, format: Format, kind: RepositoryKind, visibility: Visibility, description?: string | null, immutableTags: Array<string>, versionPolicy: VersionPolicy, publishTo?: string | null, viewerRole: Role, url: string, namespace: { id: string, slug: string, state: NamespaceState, viewerRole?: Role | null, trashRetention: string }, statistics: { artifactsCount: number, sizeBytes: number } } | null };

export type RepositoryNamesQueryVariables = Exact<{
  namespace: Scalars['String']['input'];
}>;


export type RepositoryNamesQuery = { namespace?: { repositories: { nodes: Array<{ name: string, path: string, viewerRole: Role }> } } | null };

export class TypedDocumentString<TResult, TVariables>
  extends String
  implements DocumentTypeDecoration<TResult, TVariables>
{
  __apiType?: NonNullable<DocumentTypeDecoration<TResult, TVariables>['__apiType']>;
  private value: string;
  public __meta__?: Record<string, any> | undefined;

  constructor(value: string, __meta__?: Record<string, any> | undefined) {
    super(value);
    this.value = value;
    this.__meta__ = __meta__;
  }

  override toString(): string & DocumentTypeDecoration<TResult, TVariables> {
    return this.value;
  }
}
export const OperationSummaryFragmentDoc = new TypedDocumentString(`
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
    `, {"fragmentName":"OperationSummary"}) as unknown as TypedDocumentString<OperationSummaryFragment, unknown>;
export const NamespaceSummaryFragmentDoc = new TypedDocumentString(`
    fragment NamespaceSummary on Namespace {
  id
  slug
  state
  viewerRole
  trashRetention
}
    `, {"fragmentName":"NamespaceSummary"}) as unknown as TypedDocumentString<NamespaceSummaryFragment, unknown>;
export const OperationDetailsFragmentDoc = new TypedDocumentString(`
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
}`, {"fragmentName":"OperationDetails"}) as unknown as TypedDocumentString<OperationDetailsFragment, unknown>;
export const StoragePartsFragmentDoc = new TypedDocumentString(`
    fragment StorageParts on StorageDay {
  date
  deduplicatedSizeBytes
  trashedBytes
  unreferencedBytes
}
    `, {"fragmentName":"StorageParts"}) as unknown as TypedDocumentString<StoragePartsFragment, unknown>;
export const UpstreamDetailsFragmentDoc = new TypedDocumentString(`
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
    `, {"fragmentName":"UpstreamDetails"}) as unknown as TypedDocumentString<UpstreamDetailsFragment, unknown>;
export const ManifestKindFragmentDoc = new TypedDocumentString(`
    fragment ManifestKind on Manifest {
  mediaType
  artifactType
  config {
    mediaType
  }
}
    `, {"fragmentName":"ManifestKind"}) as unknown as TypedDocumentString<ManifestKindFragment, unknown>;
export const VersionDetailsFragmentDoc = new TypedDocumentString(`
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
}`, {"fragmentName":"VersionDetails"}) as unknown as TypedDocumentString<VersionDetailsFragment, unknown>;
export const FilePageFragmentDoc = new TypedDocumentString(`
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
    `, {"fragmentName":"FilePage"}) as unknown as TypedDocumentString<FilePageFragment, unknown>;
export const RelatedManifestFragmentDoc = new TypedDocumentString(`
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
}`, {"fragmentName":"RelatedManifest"}) as unknown as TypedDocumentString<RelatedManifestFragment, unknown>;
export const RelatedPageFragmentDoc = new TypedDocumentString(`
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
}`, {"fragmentName":"RelatedPage"}) as unknown as TypedDocumentString<RelatedPageFragment, unknown>;
export const WebhookSettingsFragmentDoc = new TypedDocumentString(`
    fragment WebhookSettings on Webhook {
  id
  scope
  url
  description
  actions
  enabled
  failing
}
    `, {"fragmentName":"WebhookSettings"}) as unknown as TypedDocumentString<WebhookSettingsFragment, unknown>;
export const RepositoryDetailsFragmentDoc = new TypedDocumentString(`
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
}`, {"fragmentName":"RepositoryDetails"}) as unknown as TypedDocumentString<RepositoryDetailsFragment, unknown>;
export const AuditEventsDocument = new TypedDocumentString(`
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
    `) as unknown as TypedDocumentString<AuditEventsQuery, AuditEventsQueryVariables>;
export const AuditActionsDocument = new TypedDocumentString(`
    query AuditActions {
  auditActions
}
    `) as unknown as TypedDocumentString<AuditActionsQuery, AuditActionsQueryVariables>;
export const PackagesPreviewDocument = new TypedDocumentString(`
    mutation PackagesPreview($input: PackagesBulkDeleteInput!) {
  preview: packagesBulkDelete(input: $input) {
    id
  }
}
    `) as unknown as TypedDocumentString<PackagesPreviewMutation, PackagesPreviewMutationVariables>;
export const VersionsPreviewDocument = new TypedDocumentString(`
    mutation VersionsPreview($input: VersionsBulkDeleteInput!) {
  preview: versionsBulkDelete(input: $input) {
    id
  }
}
    `) as unknown as TypedDocumentString<VersionsPreviewMutation, VersionsPreviewMutationVariables>;
export const ManifestsPreviewDocument = new TypedDocumentString(`
    mutation ManifestsPreview($input: ManifestsBulkDeleteInput!) {
  preview: manifestsBulkDelete(input: $input) {
    id
  }
}
    `) as unknown as TypedDocumentString<ManifestsPreviewMutation, ManifestsPreviewMutationVariables>;
export const TagsPreviewDocument = new TypedDocumentString(`
    mutation TagsPreview($input: TagsBulkDeleteInput!) {
  preview: tagsBulkDelete(input: $input) {
    id
  }
}
    `) as unknown as TypedDocumentString<TagsPreviewMutation, TagsPreviewMutationVariables>;
export const NamespacesDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<NamespacesQuery, NamespacesQueryVariables>;
export const NamespaceSettingsDocument = new TypedDocumentString(`
    query NamespaceSettings($slug: String!) {
  namespace(slug: $slug) {
    quotaBytes
    statistics {
      lastReconciledAt
    }
  }
}
    `) as unknown as TypedDocumentString<NamespaceSettingsQuery, NamespaceSettingsQueryVariables>;
export const NamespaceCreateDocument = new TypedDocumentString(`
    mutation NamespaceCreate($input: NamespaceCreateInput!) {
  namespaceCreate(input: $input) {
    slug
  }
}
    `) as unknown as TypedDocumentString<NamespaceCreateMutation, NamespaceCreateMutationVariables>;
export const NamespaceUpdateDocument = new TypedDocumentString(`
    mutation NamespaceUpdate($slug: String!, $input: NamespaceUpdateInput!) {
  namespaceUpdate(slug: $slug, input: $input) {
    slug
  }
}
    `) as unknown as TypedDocumentString<NamespaceUpdateMutation, NamespaceUpdateMutationVariables>;
export const NamespaceDeleteDocument = new TypedDocumentString(`
    mutation NamespaceDelete($slug: String!) {
  namespaceDelete(slug: $slug)
}
    `) as unknown as TypedDocumentString<NamespaceDeleteMutation, NamespaceDeleteMutationVariables>;
export const StorageReconcileDocument = new TypedDocumentString(`
    mutation StorageReconcile($slug: String!) {
  storageReconcile(namespace: $slug) {
    id
  }
}
    `) as unknown as TypedDocumentString<StorageReconcileMutation, StorageReconcileMutationVariables>;
export const OperationsDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<OperationsQuery, OperationsQueryVariables>;
export const OperationDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<OperationQuery, OperationQueryVariables>;
export const OperationProgressDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<OperationProgressSubscription, OperationProgressSubscriptionVariables>;
export const OperationEntriesDocument = new TypedDocumentString(`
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
    `) as unknown as TypedDocumentString<OperationEntriesQuery, OperationEntriesQueryVariables>;
export const OperationApplyDocument = new TypedDocumentString(`
    mutation OperationApply($id: ID!) {
  next: operationApply(id: $id) {
    id
  }
}
    `) as unknown as TypedDocumentString<OperationApplyMutation, OperationApplyMutationVariables>;
export const OperationUndoDocument = new TypedDocumentString(`
    mutation OperationUndo($id: ID!) {
  next: operationUndo(id: $id) {
    id
  }
}
    `) as unknown as TypedDocumentString<OperationUndoMutation, OperationUndoMutationVariables>;
export const OperationPurgeDocument = new TypedDocumentString(`
    mutation OperationPurge($id: ID!) {
  next: operationPurge(id: $id) {
    id
  }
}
    `) as unknown as TypedDocumentString<OperationPurgeMutation, OperationPurgeMutationVariables>;
export const OperationCancelDocument = new TypedDocumentString(`
    mutation OperationCancel($id: ID!) {
  next: operationCancel(id: $id) {
    id
  }
}
    `) as unknown as TypedDocumentString<OperationCancelMutation, OperationCancelMutationVariables>;
export const OverviewDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<OverviewQuery, OverviewQueryVariables>;
export const PackagesDocument = new TypedDocumentString(`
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
    `) as unknown as TypedDocumentString<PackagesQuery, PackagesQueryVariables>;
export const PackageDocument = new TypedDocumentString(`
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
    `) as unknown as TypedDocumentString<PackageQuery, PackageQueryVariables>;
export const LatestVersionDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<LatestVersionQuery, LatestVersionQueryVariables>;
export const VersionsDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<VersionsQuery, VersionsQueryVariables>;
export const TagsDocument = new TypedDocumentString(`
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
    `) as unknown as TypedDocumentString<TagsQuery, TagsQueryVariables>;
export const RepositorySourcesDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<RepositorySourcesQuery, RepositorySourcesQueryVariables>;
export const MemberChoicesDocument = new TypedDocumentString(`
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
    `) as unknown as TypedDocumentString<MemberChoicesQuery, MemberChoicesQueryVariables>;
export const ResolutionDocument = new TypedDocumentString(`
    query Resolution($path: String!, $name: String!, $version: String) {
  resolution(repository: $path, package: $name, version: $version) {
    member
    kind
    outcome
    reason
  }
}
    `) as unknown as TypedDocumentString<ResolutionQuery, ResolutionQueryVariables>;
export const UpstreamTestDocument = new TypedDocumentString(`
    mutation UpstreamTest($path: String!) {
  upstreamTest(repository: $path) {
    healthy
  }
}
    `) as unknown as TypedDocumentString<UpstreamTestMutation, UpstreamTestMutationVariables>;
export const UpstreamRefreshDocument = new TypedDocumentString(`
    mutation UpstreamRefresh($path: String!) {
  upstreamRefresh(repository: $path) {
    path
  }
}
    `) as unknown as TypedDocumentString<UpstreamRefreshMutation, UpstreamRefreshMutationVariables>;
export const RepositoriesDocument = new TypedDocumentString(`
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
    `) as unknown as TypedDocumentString<RepositoriesQuery, RepositoriesQueryVariables>;
export const RepositoryCreateDocument = new TypedDocumentString(`
    mutation RepositoryCreate($input: RepositoryCreateInput!) {
  repositoryCreate(input: $input) {
    path
  }
}
    `) as unknown as TypedDocumentString<RepositoryCreateMutation, RepositoryCreateMutationVariables>;
export const RepositoryUpdateDocument = new TypedDocumentString(`
    mutation RepositoryUpdate($path: String!, $input: RepositoryUpdateInput!) {
  repositoryUpdate(path: $path, input: $input) {
    path
  }
}
    `) as unknown as TypedDocumentString<RepositoryUpdateMutation, RepositoryUpdateMutationVariables>;
export const RepositoryDeleteDocument = new TypedDocumentString(`
    mutation RepositoryDelete($path: String!) {
  repositoryDelete(path: $path, force: true) {
    id
  }
}
    `) as unknown as TypedDocumentString<RepositoryDeleteMutation, RepositoryDeleteMutationVariables>;
export const SearchDocument = new TypedDocumentString(`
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
    `) as unknown as TypedDocumentString<SearchQuery, SearchQueryVariables>;
export const SignInDocument = new TypedDocumentString(`
    mutation SignIn($username: String, $password: String, $token: String) {
  signIn(username: $username, password: $password, token: $token) {
    name
  }
}
    `) as unknown as TypedDocumentString<SignInMutation, SignInMutationVariables>;
export const SignOutDocument = new TypedDocumentString(`
    mutation SignOut {
  signOut {
    anonymous
  }
}
    `) as unknown as TypedDocumentString<SignOutMutation, SignOutMutationVariables>;
export const TokensDocument = new TypedDocumentString(`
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
    `) as unknown as TypedDocumentString<TokensQuery, TokensQueryVariables>;
export const TokenCreateDocument = new TypedDocumentString(`
    mutation TokenCreate($input: TokenCreateInput!) {
  tokenCreate(input: $input) {
    secret
  }
}
    `) as unknown as TypedDocumentString<TokenCreateMutation, TokenCreateMutationVariables>;
export const TokenRevokeDocument = new TypedDocumentString(`
    mutation TokenRevoke($id: ID!) {
  tokenRevoke(id: $id) {
    id
  }
}
    `) as unknown as TypedDocumentString<TokenRevokeMutation, TokenRevokeMutationVariables>;
export const TombstonesDocument = new TypedDocumentString(`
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
    `) as unknown as TypedDocumentString<TombstonesQuery, TombstonesQueryVariables>;
export const TrashSizeDocument = new TypedDocumentString(`
    query TrashSize($slug: String!) {
  namespace(slug: $slug) {
    statistics {
      trashedBytes
      unreferencedBytes
    }
  }
}
    `) as unknown as TypedDocumentString<TrashSizeQuery, TrashSizeQueryVariables>;
export const TombstonesRestoreDocument = new TypedDocumentString(`
    mutation TombstonesRestore($ids: [ID!]!) {
  tombstonesRestore(ids: $ids) {
    id
  }
}
    `) as unknown as TypedDocumentString<TombstonesRestoreMutation, TombstonesRestoreMutationVariables>;
export const TombstonesPurgeDocument = new TypedDocumentString(`
    mutation TombstonesPurge($ids: [ID!]!) {
  tombstonesPurge(ids: $ids) {
    id
  }
}
    `) as unknown as TypedDocumentString<TombstonesPurgeMutation, TombstonesPurgeMutationVariables>;
export const TrashEmptyDocument = new TypedDocumentString(`
    mutation TrashEmpty($slug: String!, $repository: String) {
  trashEmpty(namespace: $slug, repository: $repository) {
    id
  }
}
    `) as unknown as TypedDocumentString<TrashEmptyMutation, TrashEmptyMutationVariables>;
export const GarbageCollectDocument = new TypedDocumentString(`
    mutation GarbageCollect($slug: String!) {
  garbageCollect(namespace: $slug) {
    id
  }
}
    `) as unknown as TypedDocumentString<GarbageCollectMutation, GarbageCollectMutationVariables>;
export const VersionDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<VersionQuery, VersionQueryVariables>;
export const FilesDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<FilesQuery, FilesQueryVariables>;
export const LayersDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<LayersQuery, LayersQueryVariables>;
export const ChildrenDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<ChildrenQuery, ChildrenQueryVariables>;
export const ReferrersDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<ReferrersQuery, ReferrersQueryVariables>;
export const TagSetDocument = new TypedDocumentString(`
    mutation TagSet($input: TagSetInput!) {
  tagSet(input: $input) {
    name
  }
}
    `) as unknown as TypedDocumentString<TagSetMutation, TagSetMutationVariables>;
export const WebhooksDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<WebhooksQuery, WebhooksQueryVariables>;
export const WebhookDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<WebhookQuery, WebhookQueryVariables>;
export const WebhookDeliveriesDocument = new TypedDocumentString(`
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
    `) as unknown as TypedDocumentString<WebhookDeliveriesQuery, WebhookDeliveriesQueryVariables>;
export const WebhookCreateDocument = new TypedDocumentString(`
    mutation WebhookCreate($input: WebhookCreateInput!) {
  webhookCreate(input: $input) {
    secret
  }
}
    `) as unknown as TypedDocumentString<WebhookCreateMutation, WebhookCreateMutationVariables>;
export const WebhookUpdateDocument = new TypedDocumentString(`
    mutation WebhookUpdate($id: ID!, $input: WebhookUpdateInput!) {
  webhookUpdate(id: $id, input: $input) {
    id
  }
}
    `) as unknown as TypedDocumentString<WebhookUpdateMutation, WebhookUpdateMutationVariables>;
export const WebhookRotateSecretDocument = new TypedDocumentString(`
    mutation WebhookRotateSecret($id: ID!) {
  webhookRotateSecret(id: $id) {
    secret
  }
}
    `) as unknown as TypedDocumentString<WebhookRotateSecretMutation, WebhookRotateSecretMutationVariables>;
export const WebhookDeleteDocument = new TypedDocumentString(`
    mutation WebhookDelete($id: ID!) {
  webhookDelete(id: $id)
}
    `) as unknown as TypedDocumentString<WebhookDeleteMutation, WebhookDeleteMutationVariables>;
export const WebhookPingDocument = new TypedDocumentString(`
    mutation WebhookPing($id: ID!) {
  webhookPing(id: $id) {
    id
  }
}
    `) as unknown as TypedDocumentString<WebhookPingMutation, WebhookPingMutationVariables>;
export const WebhookRedeliverDocument = new TypedDocumentString(`
    mutation WebhookRedeliver($id: ID!, $deliveries: [ID!]) {
  webhookRedeliver(id: $id, deliveries: $deliveries)
}
    `) as unknown as TypedDocumentString<WebhookRedeliverMutation, WebhookRedeliverMutationVariables>;
export const SessionDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<SessionQuery, SessionQueryVariables>;
export const NamespaceDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<NamespaceQuery, NamespaceQueryVariables>;
export const RepositoryDocument = new TypedDocumentString(`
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
}`) as unknown as TypedDocumentString<RepositoryQuery, RepositoryQueryVariables>;
export const RepositoryNamesDocument = new TypedDocumentString(`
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
    `) as unknown as TypedDocumentString<RepositoryNamesQuery, RepositoryNamesQueryVariables>;