package lifecycle

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/lifecycle/lifecycledb"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
)

// advanceRestore takes all of a request's items of one package together, so that a child that comes
// back with its index is reported as restored, not as missing.
func (s *Service) advanceRestore(ctx context.Context, op *operations.Operation) error {
	request, _, err := decode[batch](op)
	if err != nil {
		return err
	}
	return s.advanceBatch(ctx, op, MaxNames, func(entries []operations.Entry) error {
		if entries[0].Stage == stageOf(op, RepositoryKind, 0) {
			return s.restoreRepository(ctx, op, entries)
		}
		return s.inPackage(ctx, op, entries, func(tx *catalog.Tx) error {
			found, err := restoreItems(ctx, tx, targetIDs(entries), request.Delete)
			if err != nil {
				return err
			}
			return found.settle(ctx, tx, op, entries)
		})
	})
}

func purgeBegun() verdict {
	return verdict{outcome: operations.NotFound, message: "it is being purged"}
}

func (s *Service) restoreRepository(ctx context.Context, op *operations.Operation, entries []operations.Entry) error {
	return s.Catalog.WriteRepository(ctx, op.NamespaceID, entries[0].RepositoryID, func(tx postgres.Tx, repository *catalog.Repository) error {
		if err := op.Claim(ctx, tx); err != nil {
			return err
		}
		queries, found := lifecycledb.New(tx), verdicts{}
		standing, err := queries.TombstonesByID(ctx, targetIDs(entries))
		if err != nil {
			return err
		}
		for _, tombstone := range standing {
			if found[tombstone.ID] = purgeBegun(); tombstone.PurgeStartedAt != nil {
				continue
			}
			madePrivate, err := repository.RejoinMembers(ctx, tx)
			if fault.Is(err, fault.Conflict) {
				found[tombstone.ID] = verdict{outcome: operations.Blocked, message: err.Error()}
				continue
			} else if err != nil {
				return err
			}
			if found[tombstone.ID] = (verdict{outcome: operations.Applied}); madePrivate {
				found[tombstone.ID] = verdict{outcome: operations.Applied, message: "it is private now, since one of its members has become so"}
			}
			if err := queries.ReviveRepository(ctx, repository.ID); err != nil {
				return err
			}
			restored := events.Event{Action: RepositoryKind.action("restore"), Name: repository.Name}
			if err := events.Record(ctx, tx, op.Actor(), repository.Place(), restored); err != nil {
				return err
			}
		}
		return found.settle(ctx, tx, op, entries)
	})
}

// restoreItems restores tombstones of one kind in the locked package. Of two that want one name,
// the one that had it last gets it.
func restoreItems(ctx context.Context, tx *catalog.Tx, ids []int64, undoing int64) (verdicts, error) {
	queries, found := lifecycledb.New(tx), verdicts{}
	rows, err := queries.RestoreObstacles(ctx, ids)
	if err != nil {
		return nil, err
	}
	var free []lifecycledb.Tombstone
	taken := map[[2]string]bool{}
	for _, row := range rows {
		tombstone := row.Tombstone
		name := [2]string{tombstone.VersionName, tombstone.Name}
		if tx.Repository.DeletedAt != nil {
			row.TrashedAncestor = "repository " + tx.Repository.Path()
		}
		switch {
		case tombstone.PurgeStartedAt != nil:
			found[tombstone.ID] = purgeBegun()
		case row.TrashedAncestor != "":
			found[tombstone.ID] = verdict{outcome: operations.Blocked, message: "its " + row.TrashedAncestor + " is in the trash; restore that first"}
		case row.NameTaken, taken[name]:
			found[tombstone.ID] = verdict{outcome: operations.Conflict, message: fmt.Sprintf("another %s has the name %s now", Kind(tombstone.Kind).noun(), tombstone.Name)}
		case Kind(tombstone.Kind) == PackageKind:
			// One a transaction, since each changes which package the next would merge into.
			if found[tombstone.ID] = (verdict{outcome: operations.Pending}); len(free) == 0 {
				free = append(free, tombstone)
			}
		default:
			taken[name], free = true, append(free, tombstone)
			found[tombstone.ID] = verdict{outcome: operations.Applied}
		}
	}
	if len(free) == 0 {
		return found, nil
	}
	return found, revive(ctx, tx, free, undoing, found)
}

// revive brings back items of one kind that nothing stands in the way of.
func revive(ctx context.Context, tx *catalog.Tx, tombstones []lifecycledb.Tombstone, undoing int64, found verdicts) (err error) {
	queries, kind := lifecycledb.New(tx), Kind(tombstones[0].Kind)
	var ids []int64
	for _, tombstone := range tombstones {
		ids = append(ids, itemID(tombstone))
		if kind == TagKind || kind == FileKind {
			tx.Changed(kind.action("restore"), tombstone.Name)
		}
	}
	switch kind {
	case TagKind:
		return queries.ReviveTags(ctx, ids)
	case FileKind:
		versions, err := queries.ReviveFiles(ctx, ids)
		if err != nil {
			return err
		}
		return tx.MeasureVersions(ctx, versions...)
	case VersionKind:
		revived, err := tx.Restore(ctx, ids, undoing)
		if err != nil {
			return err
		}
		for _, tombstone := range tombstones {
			found[tombstone.ID] = verdict{outcome: operations.Applied, message: tagsLost(revived[itemID(tombstone)].LostTags)}
		}
		return nil
	default:
		found[tombstones[0].ID], err = restorePackage(ctx, tx, tombstones[0])
		return err
	}
}

func tagsLost(tags []string) string {
	switch len(tags) {
	case 0:
		return ""
	case 1:
		return "the tag " + tags[0] + " has since been given to something else, and stays there"
	}
	return "the tags " + someOf(tags) + " have since been given to something else, and stay there"
}

// someOf lists names, or the first few of many.
func someOf(names []string) string {
	const most = 20
	slices.Sort(names)
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
