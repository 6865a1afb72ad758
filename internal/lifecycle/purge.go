package lifecycle

import (
	"context"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/lifecycle/lifecycledb"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
)

func (s *Service) advancePurge(ctx context.Context, op *operations.Operation) error {
	return s.advanceBatch(ctx, op, chunkSize, func(entries []operations.Entry) error {
		chunk := purgeChunk{
			actor:      op.Actor(),
			target:     catalog.Target{NamespaceID: op.NamespaceID, RepositoryID: entries[0].RepositoryID, Package: entries[0].Package},
			repository: entries[0].Stage == stageOf(op, RepositoryKind, 0),
			tombstones: targetIDs(entries),
			report: func(tx postgres.Tx, found verdicts) error {
				if err := op.Claim(ctx, tx); err != nil {
					return err
				}
				return found.settle(ctx, tx, op, entries)
			},
		}
		return s.purge(ctx, chunk)
	})
}

// purgeChunk is tombstones of one kind under one package name, or a repository's own.
type purgeChunk struct {
	actor      events.Actor
	target     catalog.Target
	repository bool
	tombstones []int64
	// report is told, in the same transaction, what became of them. Those that are Pending need another chunk.
	report func(postgres.Tx, verdicts) error
}

// purge does as much of a chunk as one transaction should.
func (s *Service) purge(ctx context.Context, chunk purgeChunk) error {
	if chunk.repository {
		return s.purgeRepository(ctx, chunk)
	}
	return s.Catalog.WriteEvenIfTrashed(ctx, chunk.actor, chunk.target, func(tx *catalog.Tx) error {
		// Read under the lock: a restore or a push may have taken them out of the trash.
		standing, err := lifecycledb.New(tx).TombstonesByID(ctx, chunk.tombstones)
		if err != nil {
			return err
		}
		found := verdicts{}
		for _, tombstone := range standing {
			found[tombstone.ID] = verdict{outcome: operations.Pending}
		}
		if len(standing) > 0 {
			// Several packages may have had the name, and a transaction can settle the books of only one.
			packageID := *standing[0].PackageID
			standing = slices.DeleteFunc(standing, func(other lifecycledb.Tombstone) bool { return *other.PackageID != packageID })
			if err := purgeItems(ctx, tx, packageID, standing, found); err != nil {
				return err
			}
		}
		return chunk.report(tx, found)
	})
}

func purgeItems(ctx context.Context, tx *catalog.Tx, packageID int64, tombstones []lifecycledb.Tombstone, found verdicts) error {
	queries, kind := lifecycledb.New(tx), Kind(tombstones[0].Kind)
	var err error
	switch kind {
	case PackageKind:
		if gone, err := purgePackage(ctx, tx, packageID); err != nil {
			return err
		} else if !gone {
			return queries.StartPurge(ctx, tombstones[0].ID)
		}
	case VersionKind:
		if tombstones, err = withoutListed(ctx, queries, tombstones, found); err != nil {
			return err
		}
	default:
	}
	var ids []int64
	for _, tombstone := range tombstones {
		ids, found[tombstone.ID] = append(ids, itemID(tombstone)), verdict{outcome: operations.Applied}
		tx.Audit(kind.action("purge"), tombstone.Name)
	}
	switch kind {
	case TagKind:
		return queries.RemoveTags(ctx, ids)
	case FileKind:
		return removeContent(ctx, tx, packageID, nil, ids)
	case VersionKind:
		return removeContent(ctx, tx, packageID, ids, nil)
	default:
		return nil
	}
}

// withoutListed blocks the versions that a trashed index will still list, since that can be restored.
func withoutListed(ctx context.Context, queries *lifecycledb.Queries, oldestFirst []lifecycledb.Tombstone, found verdicts) ([]lifecycledb.Tombstone, error) {
	var ids []int64
	for _, tombstone := range oldestFirst {
		ids = append(ids, *tombstone.VersionID)
	}
	edges, err := queries.Parents(ctx, ids)
	parents := map[int64][]lifecycledb.ParentsRow{}
	for _, edge := range edges {
		parents[edge.ChildID] = append(parents[edge.ChildID], edge)
	}
	going := map[int64]bool{}
	var free []lifecycledb.Tombstone
	for _, tombstone := range oldestFirst {
		var staying []string
		for _, parent := range parents[*tombstone.VersionID] {
			if !going[parent.ID] {
				staying = append(staying, parent.Name)
			}
		}
		if len(staying) > 0 {
			found[tombstone.ID] = verdict{outcome: operations.Blocked, blockedBy: staying, message: "an index in the trash lists it; purge that first"}
			continue
		}
		going[*tombstone.VersionID], free = true, append(free, tombstone)
	}
	return free, err
}

// purgePackage removes a chunk of what a package holds, and with the last of it the package.
func purgePackage(ctx context.Context, tx *catalog.Tx, packageID int64) (gone bool, err error) {
	queries := lifecycledb.New(tx)
	versions, err := queries.DoomVersions(ctx, lifecycledb.DoomVersionsParams{PackageID: packageID, Most: chunkSize})
	if err != nil {
		return false, err
	}
	if tx.Package != nil && tx.Package.ID == packageID {
		tx.Delta.Artifacts -= versions.Live
	}
	files, err := queries.FilesOfPackage(ctx, lifecycledb.FilesOfPackageParams{PackageID: packageID, Most: chunkSize})
	if err != nil {
		return false, err
	}
	return len(versions.Ids) < chunkSize && len(files) < chunkSize, removeContent(ctx, tx, packageID, versions.Ids, files)
}

// removeContent deletes versions and files for good, and their package if nothing else is in it.
// A transaction may call it once.
func removeContent(ctx context.Context, tx *catalog.Tx, packageID int64, versionIDs, fileIDs []int64) error {
	if err := tx.ReusePlans(ctx); err != nil {
		return err
	}
	queries := lifecycledb.New(tx)
	blobs, err := queries.BlobsOf(ctx, lifecycledb.BlobsOfParams{VersionIds: versionIDs, FileIds: fileIDs})
	if err != nil {
		return err
	}
	err = tx.Detach(ctx, packageID, blobs, func() error {
		if err := queries.RemoveFiles(ctx, fileIDs); err != nil {
			return err
		}
		return removeVersions(ctx, tx, versionIDs)
	})
	if err != nil {
		return err
	}
	return queries.RemovePackageIfEmpty(ctx, packageID)
}

func removeVersions(ctx context.Context, tx *catalog.Tx, ids []int64) error {
	if len(ids) == 0 {
		return nil
	}
	queries := lifecycledb.New(tx)
	if err := queries.EmptyVersions(ctx, ids); err != nil {
		return err
	}
	tx.Delta.Components -= int64(len(ids))
	return queries.RemoveVersions(ctx, ids)
}

// purgeRepository first makes a restore impossible, then takes a chunk of a package at a time, and
// last the repository itself.
func (s *Service) purgeRepository(ctx context.Context, chunk purgeChunk) error {
	next, err := s.queries.NextPackageToPurge(ctx, chunk.tombstones)
	if err == nil {
		chunk.target.Package = next.Name
		return s.Catalog.WriteEvenIfTrashed(ctx, chunk.actor, chunk.target, func(tx *catalog.Tx) error {
			if _, err := purgePackage(ctx, tx, next.ID); err != nil {
				return err
			}
			return chunk.report(tx, verdicts{next.TombstoneID: {outcome: operations.Pending}})
		})
	} else if !errors.Is(err, pgx.ErrNoRows) {
		return err
	}
	return s.Catalog.WriteRepository(ctx, chunk.target.NamespaceID, chunk.target.RepositoryID, func(tx postgres.Tx, repository *catalog.Repository) error {
		queries := lifecycledb.New(tx)
		standing, err := queries.TombstonesByID(ctx, chunk.tombstones)
		if err != nil {
			return err
		} else if len(standing) == 0 {
			return chunk.report(tx, nil)
		}
		if err := queries.StartPurge(ctx, standing[0].ID); err != nil {
			return err
		}
		if removed, err := queries.RemoveRepositoryIfEmpty(ctx, repository.ID); err != nil {
			return err
		} else if removed == 0 {
			return chunk.report(tx, verdicts{standing[0].ID: {outcome: operations.Pending}})
		}
		purged := events.Event{Action: RepositoryKind.action("purge"), Name: repository.Name}
		if err := events.Record(ctx, tx, chunk.actor, repository.Place(), purged); err != nil {
			return err
		}
		return chunk.report(tx, verdicts{standing[0].ID: {outcome: operations.Applied}})
	})
}
