package catalog

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog/catalogdb"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/glob"
)

// NewTag is a tag to set.
type NewTag struct {
	Name string
	// SubjectDigest is set where the name attaches the tagged version, a signature for one, to
	// another version. Tools rewrite such tags, so they are never immutable.
	SubjectDigest string
}

// Immutable matches the tags that cannot be moved or deleted.
func (s *RepositorySettings) Immutable() glob.Set { return glob.CompileValid(s.ImmutableTags...) }

// SetTag points a tag at a version of the package. It returns Conflict if that would move an immutable tag.
func (tx *Tx) SetTag(ctx context.Context, tag NewTag, version *Version) error {
	tx.settlement.Pushed = true
	if err := tx.pointTag(ctx, tag, version.ID, version.Name); err != nil {
		return err
	}
	// A bulk delete that was accepted before this must not take the version from under the tag.
	return tx.later.StampVersion(ctx, version.ID)
}

func (tx *Tx) pointTag(ctx context.Context, tag NewTag, versionID int64, versionName string) error {
	var previous string
	if tx.Package.LiveVersions > 0 {
		var err error
		previous, err = tx.queries.TaggedVersion(ctx, catalogdb.TaggedVersionParams{PackageID: tx.Package.ID, Name: tag.Name})
		if err != nil && !errors.Is(err, pgx.ErrNoRows) {
			return err
		}
	}
	if previous != "" && previous != versionName {
		if tag.SubjectDigest == "" && tx.Repository.Immutable().Match(tag.Name) {
			return fault.New(fault.Conflict, "the tag %s is immutable in %s, and already names something else", tag.Name, tx.Repository.Path())
		}
		if err := tx.later.StampUntagged(ctx, catalogdb.StampUntaggedParams{PackageID: tx.Package.ID, Name: previous}); err != nil {
			return err
		}
	}
	tx.Changed("tag.set", tag.Name, events.Change{Field: "version", From: previous, To: versionName})
	return tx.later.PointTag(ctx, catalogdb.PointTagParams{
		NamespaceID: tx.Repository.Namespace.ID, RepositoryID: tx.Repository.ID, PackageID: tx.Package.ID,
		VersionID: versionID, Name: tag.Name, SubjectDigest: tag.SubjectDigest,
	})
}
