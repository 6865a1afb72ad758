package catalog

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres"
)

func purgeBegun() Verdict {
	return Verdict{Outcome: operations.NotFound, Message: "it is being purged"}
}

// Restore takes the repository that WriteRepository has locked out of the trash.
func (r *Repository) Restore(ctx context.Context, tx postgres.Tx, actor events.Actor, tombstoneID int64) (Verdicts, error) {
	queries := catalogdb.New(tx)
	standing, err := queries.TombstonesByID(ctx, []int64{tombstoneID})
	if err != nil || len(standing) == 0 {
		return nil, err
	} else if standing[0].PurgeStartedAt != nil {
		return Verdicts{tombstoneID: purgeBegun()}, nil
	}
	verdict := Verdict{Outcome: operations.Applied}
	if madePrivate, err := r.rejoinMembers(ctx, tx); fault.Is(err, fault.Conflict) {
		return Verdicts{tombstoneID: {Outcome: operations.Blocked, Message: err.Error()}}, nil
	} else if err != nil {
		return nil, err
	} else if madePrivate {
		verdict.Message = "it is private now, since one of its members has become so"
	}
	if err := queries.ReviveRepository(ctx, r.ID); err != nil {
		return nil, err
	}
	return Verdicts{tombstoneID: verdict}, events.Record(ctx, tx, actor, r.Place(), events.Event{Action: RepositoryKind.action("restore"), Name: r.Name})
}

// Restore restores tombstones of one kind in the locked package. Of two that want one name,
// the one that had it last gets it.
func (tx *Tx) Restore(ctx context.Context, ids []int64, undoing int64) (Verdicts, error) {
	found := Verdicts{}
	rows, err := tx.queries.RestoreObstacles(ctx, ids)
	if err != nil {
		return nil, err
	}
	var free []catalogdb.Tombstone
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
			found[tombstone.ID] = Verdict{Outcome: operations.Blocked, Message: "its " + row.TrashedAncestor + " is in the trash; restore that first"}
		case row.NameTaken, taken[name]:
			found[tombstone.ID] = Verdict{Outcome: operations.Conflict, Message: fmt.Sprintf("another %s has the name %s now", ItemKind(tombstone.Kind).Noun(), tombstone.Name)}
		case ItemKind(tombstone.Kind) == PackageKind:
			// One a transaction, since each changes which package the next would merge into.
			if found[tombstone.ID] = (Verdict{Outcome: operations.Pending}); len(free) == 0 {
				free = append(free, tombstone)
			}
		default:
			taken[name], free = true, append(free, tombstone)
			found[tombstone.ID] = Verdict{Outcome: operations.Applied}
		}
	}
	if len(free) == 0 {
		return found, nil
	}
	return found, tx.reviveItems(ctx, free, undoing, found)
}

// reviveItems brings back items of one kind that nothing stands in the way of.
func (tx *Tx) reviveItems(ctx context.Context, tombstones []catalogdb.Tombstone, undoing int64, found Verdicts) (err error) {
	kind := ItemKind(tombstones[0].Kind)
	var ids []int64
	for _, tombstone := range tombstones {
		ids = append(ids, itemID(tombstone))
		if kind == TagKind || kind == FileKind {
			tx.Changed(kind.action("restore"), tombstone.Name)
		}
	}
	switch kind {
	case TagKind:
		return tx.later.ReviveDeletedTags(ctx, ids)
	case FileKind:
		versions, err := tx.queries.ReviveFiles(ctx, ids)
		if err != nil {
			return err
		}
		return tx.measureVersions(ctx, versions...)
	case VersionKind:
		revived, err := tx.RestoreVersions(ctx, ids, undoing)
		if err != nil {
			return err
		}
		for _, tombstone := range tombstones {
			found[tombstone.ID] = Verdict{Outcome: operations.Applied, Message: tagsLost(revived[itemID(tombstone)].LostTags)}
		}
		return nil
	default:
		found[tombstones[0].ID], err = tx.restorePackage(ctx, tombstones[0])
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
