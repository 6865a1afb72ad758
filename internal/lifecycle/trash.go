// Package lifecycle takes content out again: delete → tombstone → purge → collection, with a way
// back until the purge.
package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/glob"
	"github.com/purser-registry/purser/internal/lifecycle/lifecycledb"
)

// Trash deletes items of the package that a transaction has locked, leaving a tombstone for each.
type Trash struct {
	tx          *catalog.Tx
	queries     *lifecycledb.Queries
	operationID int64
}

// TrashIn returns the Trash of tx's package.
func TrashIn(tx *catalog.Tx) Trash {
	return Trash{tx: tx, queries: lifecycledb.New(tx)}
}

// Refusal says why an item cannot be deleted. As a fault it is a Conflict.
type Refusal struct {
	Name string
	// Parents are the live indexes that list it.
	Parents       []string
	ImmutableTags []string
}

func (r *Refusal) Error() string {
	if len(r.Parents) > 0 {
		return fmt.Sprintf("%s is listed by the index %s; delete that first", r.Name, strings.Join(r.Parents, ", "))
	}
	return fmt.Sprintf("%s is protected by the immutable tag %s", r.Name, strings.Join(r.ImmutableTags, ", "))
}

func (r *Refusal) Unwrap() error { return &fault.Error{Code: fault.Conflict, Message: r.Error()} }

// Version deletes a version, and its tags go with it. It returns NotFound or a *Refusal.
func (t Trash) Version(ctx context.Context, name string) error {
	version, err := t.tx.Version(ctx, name)
	if err != nil {
		return err
	}
	return t.version(ctx, version.ID)
}

func (t Trash) version(ctx context.Context, id int64) error {
	_, refusals, err := t.versions(ctx, []int64{id})
	if refusal := refusals[id]; refusal != nil {
		return refusal
	}
	return err
}

// versions deletes those of ids that are live and that nothing keeps. An index among them still
// keeps its children, so callers pass parents in an earlier call.
func (t Trash) versions(ctx context.Context, ids []int64) (deleted []int64, refusals map[int64]*Refusal, err error) {
	immutable, err := glob.Compile(t.tx.Repository.ImmutableTags...)
	if err != nil {
		return nil, nil, err
	}
	rows, err := t.queries.VersionRefusals(ctx, lifecycledb.VersionRefusalsParams{PackageID: t.tx.Package.ID, Ids: ids, Immutable: immutable.SQL()})
	if err != nil {
		return nil, nil, err
	}
	refusals = map[int64]*Refusal{}
	for _, row := range rows {
		if len(row.Parents)+len(row.ImmutableTags) > 0 {
			refusals[row.ID] = &Refusal{Name: row.Name, Parents: row.Parents, ImmutableTags: row.ImmutableTags}
			continue
		}
		deleted = append(deleted, row.ID)
		t.tx.Changed("version.delete", row.Name)
	}
	t.tx.CountLive(-int64(len(deleted)))
	return deleted, refusals, t.queries.TrashVersions(ctx, t.tombstones(deleted...))
}

// Tag deletes a tag and keeps its version. It returns NotFound or a *Refusal.
func (t Trash) Tag(ctx context.Context, name string) error {
	missing := fault.New(fault.NotFound, "%s has no tag %s", t.tx.PackageName, name)
	if t.tx.Package == nil {
		return missing
	}
	found, err := t.queries.LiveTags(ctx, lifecycledb.LiveTagsParams{PackageID: t.tx.Package.ID, Names: []string{name}})
	if err != nil {
		return err
	} else if len(found) == 0 {
		return missing
	}
	refusals, err := t.tags(ctx, found)
	if refusal := refusals[found[0].ID]; refusal != nil {
		return refusal
	}
	return err
}

func (t Trash) tags(ctx context.Context, live []lifecycledb.LiveTagsRow) (map[int64]*Refusal, error) {
	immutable, err := glob.Compile(t.tx.Repository.ImmutableTags...)
	if err != nil {
		return nil, err
	}
	refusals := map[int64]*Refusal{}
	var deleted []int64
	for _, tag := range live {
		if tag.SubjectDigest == "" && immutable.Match(tag.Name) {
			refusals[tag.ID] = &Refusal{Name: t.tx.PackageName, ImmutableTags: []string{tag.Name}}
			continue
		}
		deleted = append(deleted, tag.ID)
		t.tx.Changed("tag.delete", tag.Name)
	}
	return refusals, t.queries.TrashTags(ctx, lifecycledb.TrashTagsParams(t.tombstones(deleted...)))
}

// File deletes a file, or its version if it is the last one there. It returns NotFound.
func (t Trash) File(ctx context.Context, file *catalog.File) error {
	missing := fault.New(fault.NotFound, "%s not found", file.Name)
	if t.tx.Package == nil {
		return missing
	}
	row, err := t.queries.LiveFile(ctx, lifecycledb.LiveFileParams{ID: file.ID, PackageID: t.tx.Package.ID})
	switch {
	case errors.Is(err, pgx.ErrNoRows):
		return missing
	case err != nil:
		return err
	case row.VersionID != nil && !row.HasSiblings:
		return t.version(ctx, *row.VersionID)
	}
	t.tx.Changed("file.delete", file.Name)
	if err := t.queries.TrashFiles(ctx, lifecycledb.TrashFilesParams(t.tombstones(file.ID))); err != nil {
		return err
	}
	return t.tx.MeasureVersions(ctx, file.VersionID)
}

// Package deletes the package with all that is in it. It returns NotFound or a *Refusal.
func (t Trash) Package(ctx context.Context) error {
	pkg := t.tx.Package
	if pkg == nil || pkg.LiveVersions == 0 {
		return fault.New(fault.NotFound, "%s not found", t.tx.PackageName)
	}
	if refusal, err := packageRefusal(ctx, t.queries, t.tx.Repository, pkg.ID, pkg.Name); err != nil {
		return err
	} else if refusal != nil {
		return refusal
	}
	t.tx.Changed("package.delete", pkg.Name)
	t.tx.Delta.Artifacts -= pkg.LiveVersions
	return t.queries.TrashPackage(ctx, lifecycledb.TrashPackageParams(t.tombstones(pkg.ID)))
}

func packageRefusal(ctx context.Context, queries *lifecycledb.Queries, repository *catalog.Repository, id int64, name string) (*Refusal, error) {
	immutable, err := glob.Compile(repository.ImmutableTags...)
	if err != nil || len(repository.ImmutableTags) == 0 {
		return nil, err
	}
	tags, err := queries.ImmutableTagsOfPackage(ctx, lifecycledb.ImmutableTagsOfPackageParams{PackageID: id, Immutable: immutable.SQL()})
	if err != nil || len(tags) == 0 {
		return nil, err
	}
	return &Refusal{Name: name, ImmutableTags: tags}, nil
}

func (t Trash) tombstones(ids ...int64) lifecycledb.TrashVersionsParams {
	return lifecycledb.TrashVersionsParams{
		Ids: ids, PackageName: t.tx.PackageName, OperationID: t.operationID,
		DeletedBy: t.tx.Actor.Name, Retention: t.tx.Repository.Namespace.TrashRetention,
	}
}
