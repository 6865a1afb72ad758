package dependents

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"syscall"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/postgres"
)

// A batch ends with this many versions, or once their metadata has this many bytes.
const rereadVersions, rereadBytes = 200, 4 << 20

type rereadJob struct{}

func (rereadJob) Kind() string                 { return "requirements" }
func (rereadJob) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Audit) }

type unread struct {
	catalog.Rereading
	namespaceID int64
	pkg, name   string
	metadata    []byte
	file        *blob.Blob
}

// AnyUnread reports whether a namespace has a version whose requirements are not known yet.
func AnyUnread(ctx context.Context, tx postgres.Tx, namespaceID int64) (found bool, err error) {
	err = tx.QueryRow(ctx, `SELECT (SELECT version_id FROM unread_versions WHERE namespace_id = $1 ORDER BY version_id LIMIT 1) IS NOT NULL`, namespaceID).Scan(&found)
	return found, err
}

// Reread records the requirements of some unread versions of a namespace, or for 0 of any, and reports whether it did.
// A version whose file cannot be fetched for now stays unread, and is an error only once nothing else can be read.
func (s *Service) Reread(ctx context.Context, namespaceID int64) (found bool, err error) {
	var failure error
	for first, last := namespaceID, cmp.Or(namespaceID, math.MaxInt64); ; {
		batch, err := s.nextUnread(ctx, first, last)
		if err != nil || len(batch) == 0 {
			return false, cmp.Or(err, failure)
		} else if err := s.findFiles(ctx, batch); err != nil {
			return false, err
		}
		var read []catalog.Rereading
		for _, each := range batch {
			if err := s.reread(ctx, each); err == nil {
				read = append(read, each.Rereading)
			} else if failure == nil {
				failure = fmt.Errorf("reading the dependencies of %s %s: %w", each.pkg, each.name, err)
			}
		}
		if len(read) > 0 {
			return true, s.Catalog.RecordRereadings(ctx, read)
		}
		first = batch[0].namespaceID + 1
	}
}

func (s *Service) nextUnread(ctx context.Context, firstNamespace, lastNamespace int64) ([]*unread, error) {
	rows, _ := s.Pool.Query(ctx, `
		SELECT id, pushed_at, (SELECT r.format FROM repositories r WHERE r.id = repository_id),
			namespace_id, (SELECT p.name FROM packages p WHERE p.id = package_id), name, metadata FROM (
			SELECT v.*, u.namespace_id, u.pushed_at, sum(coalesce(length(v.metadata), 0)) OVER (ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS earlier_bytes
			FROM (SELECT * FROM unread_versions WHERE namespace_id BETWEEN $1 AND $2 ORDER BY namespace_id, version_id LIMIT $3) u,
				LATERAL (SELECT id, repository_id, package_id, name, metadata FROM versions WHERE id = u.version_id OFFSET 0) v
		) next WHERE coalesce(earlier_bytes, 0) < $4`, firstNamespace, lastNamespace, rereadVersions, rereadBytes)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (*unread, error) {
		u := &unread{}
		return u, row.Scan(&u.VersionID, &u.PushedAt, &u.Format, &u.namespaceID, &u.pkg, &u.name, &u.metadata)
	})
}

func (s *Service) findFiles(ctx context.Context, batch []*unread) error {
	ids, suffixes := make([]int64, len(batch)), make([]string, len(batch))
	for i, each := range batch {
		if rules := s.Catalog.RulesOf(each.Format).Dependencies; rules != nil {
			ids[i], suffixes[i] = each.VersionID, rules.RereadSuffix
		}
	}
	rows, _ := s.Pool.Query(ctx, `
		SELECT wanted.place - 1, b.size_bytes, coalesce(b.storage_key, ''), b.content
		FROM unnest($1::bigint[], $2::text[]) WITH ORDINALITY AS wanted (id, suffix, place), LATERAL (
			SELECT blob_id FROM files WHERE version_id = wanted.id AND right(name, length(wanted.suffix)) = wanted.suffix
			ORDER BY deleted_at IS NULL DESC, build DESC, length(name) LIMIT 1
		) f, LATERAL (SELECT * FROM blobs WHERE id = f.blob_id AND damaged_at IS NULL OFFSET 0) b
		WHERE wanted.suffix <> ''`, ids, suffixes)
	var i int
	var file blob.Blob
	_, err := pgx.ForEachRow(rows, []any{&i, &file.Size, &file.StorageKey, &file.Content}, func() error {
		batch[i].file = new(file)
		return nil
	})
	return err
}

// maxFileSize is more than any format takes in a file that declares requirements.
const maxFileSize = 8 << 20

// reread makes do without a file that is lost, or its namespace could never be cleaned up again.
func (s *Service) reread(ctx context.Context, version *unread) error {
	rules := s.Catalog.RulesOf(version.Format).Dependencies
	if rules == nil || rules.Reread == nil {
		return nil
	}
	read := func(file []byte) error {
		version.Requirements = rules.Reread(version.name, version.metadata, file)
		return nil
	}
	if version.file != nil && version.file.Size <= maxFileSize {
		if err := s.Budget.ParseBlob(ctx, s.Blobs, version.file, read); err == nil || !s.lost(ctx, version.file, err) {
			return err
		}
	}
	return read(nil)
}

// lost tells a file that is missing, cut short or on a failing disk from one that may be read later.
func (s *Service) lost(ctx context.Context, file *blob.Blob, err error) bool {
	return errors.Is(err, syscall.EIO) || blob.IsDamage(err) || blob.IsDamage(blob.CheckSize(ctx, s.Blobs.Storage(), file))
}
