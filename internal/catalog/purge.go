package catalog

import (
	"context"
	"slices"
	"time"

	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
)

// Purge removes for good as much as one transaction should of some tombstones, which are of one kind and of
// packages that have had the locked name.
func (tx *Tx) Purge(ctx context.Context, tombstoneIDs []int64) (Verdicts, error) {
	// Read under the lock: a restore or a push may have taken them out of the trash.
	standing, err := tx.queries.TombstonesByID(ctx, tombstoneIDs)
	if err != nil || len(standing) == 0 {
		return nil, err
	}
	found := Verdicts{}
	for _, tombstone := range standing {
		found[tombstone.ID] = Verdict{Outcome: operations.Pending}
	}
	// Several packages may have had the name, and a transaction can settle the books of only one.
	packageID := *standing[0].PackageID
	standing = slices.DeleteFunc(standing, func(other catalogdb.Tombstone) bool { return *other.PackageID != packageID })
	return found, tx.purgeItems(ctx, packageID, standing, found)
}

func (tx *Tx) purgeItems(ctx context.Context, packageID int64, tombstones []catalogdb.Tombstone, found Verdicts) error {
	// A 404 must stop offering a restore.
	tx.invalidate = true
	kind := ItemKind(tombstones[0].Kind)
	var err error
	switch kind {
	case PackageKind:
		if gone, err := tx.PurgePackage(ctx, packageID); err != nil {
			return err
		} else if !gone {
			return tx.later.StartPurge(ctx, tombstones[0].ID)
		}
	case VersionKind:
		if tombstones, err = tx.withoutListed(ctx, tombstones, found); err != nil {
			return err
		}
	default:
	}
	var ids []int64
	for _, tombstone := range tombstones {
		ids, found[tombstone.ID] = append(ids, itemID(tombstone)), Verdict{Outcome: operations.Applied}
		tx.Audit(kind.action("purge"), tombstone.Name)
	}
	switch kind {
	case TagKind:
		return tx.later.RemoveTags(ctx, ids)
	case FileKind:
		return tx.removeContent(ctx, packageID, nil, ids)
	case VersionKind:
		return tx.removeContent(ctx, packageID, ids, nil)
	default:
		return nil
	}
}

// ListedInTrash is a purge's verdict on a version that the named indexes still list.
func ListedInTrash(indexes []string) Verdict {
	return Verdict{Outcome: operations.Blocked, BlockedBy: indexes, Message: "an index in the trash lists it; purge that first"}
}

// withoutListed blocks the versions that a trashed index will still list, since that can be restored.
func (tx *Tx) withoutListed(ctx context.Context, oldestFirst []catalogdb.Tombstone, found Verdicts) ([]catalogdb.Tombstone, error) {
	var ids []int64
	for _, tombstone := range oldestFirst {
		ids = append(ids, *tombstone.VersionID)
	}
	edges, err := tx.queries.Parents(ctx, ids)
	parents := map[int64][]catalogdb.ParentsRow{}
	for _, edge := range edges {
		parents[edge.ChildID] = append(parents[edge.ChildID], edge)
	}
	going := map[int64]bool{}
	var free []catalogdb.Tombstone
	for _, tombstone := range oldestFirst {
		var staying []string
		for _, parent := range parents[*tombstone.VersionID] {
			if !going[parent.ID] {
				staying = append(staying, parent.Name)
			}
		}
		if len(staying) > 0 {
			found[tombstone.ID] = ListedInTrash(staying)
			continue
		}
		going[*tombstone.VersionID], free = true, append(free, tombstone)
	}
	return free, err
}

// PurgePackage removes a chunk of what a package holds, and with the last of it the package.
func (tx *Tx) PurgePackage(ctx context.Context, packageID int64) (gone bool, err error) {
	versions, err := tx.queries.DoomVersions(ctx, catalogdb.DoomVersionsParams{PackageID: packageID, Most: operations.ChunkSize})
	if err != nil {
		return false, err
	}
	if tx.Package != nil && tx.Package.ID == packageID {
		tx.Delta.Artifacts -= versions.Live
	}
	files, err := tx.queries.FilesOfPackage(ctx, catalogdb.FilesOfPackageParams{PackageID: packageID, Most: operations.ChunkSize})
	if err != nil {
		return false, err
	}
	return len(versions.Ids) < operations.ChunkSize && len(files) < operations.ChunkSize, tx.removeContent(ctx, packageID, versions.Ids, files)
}

// Purge begins or ends the purge of the repository that WriteRepository has locked. The first call makes
// a restore impossible, and it stays Pending until PurgePackage has taken all of its packages.
func (r *Repository) Purge(ctx context.Context, tx postgres.Tx, actor events.Actor, tombstoneID int64) (Verdicts, error) {
	queries := catalogdb.New(tx)
	if standing, err := queries.TombstonesByID(ctx, []int64{tombstoneID}); err != nil || len(standing) == 0 {
		return nil, err
	}
	if err := queries.StartPurge(ctx, tombstoneID); err != nil {
		return nil, err
	}
	// Another namespace may still list it, and be saving that list.
	if err := lockMembership(ctx, tx); err != nil {
		return nil, err
	}
	if removed, err := queries.RemoveRepositoryIfEmpty(ctx, r.ID); err != nil || removed == 0 {
		return Verdicts{tombstoneID: {Outcome: operations.Pending}}, err
	}
	purged := events.Event{Action: RepositoryKind.action("purge"), Name: r.Name}
	return Verdicts{tombstoneID: {Outcome: operations.Applied}}, events.Record(ctx, tx, actor, r.Place(), purged)
}

// PostponePurge has the sweep pass over tombstones for a while.
func PostponePurge(ctx context.Context, db catalogdb.DBTX, tombstoneIDs []int64, delay time.Duration) error {
	if len(tombstoneIDs) == 0 {
		return nil
	}
	return catalogdb.New(db).PostponePurge(ctx, catalogdb.PostponePurgeParams{Ids: tombstoneIDs, Delay: delay})
}
