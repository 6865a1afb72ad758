package testkit

import (
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/accounting"
	"github.com/purser-registry/purser/internal/accounting/accountingdb"
	"github.com/purser-registry/purser/internal/catalog"
)

// CheckBooks fails the test for each counter, in any namespace, that differs from a recount of the rows.
func (k *Kit) CheckBooks() {
	k.T.Helper()
	CheckBooks(k.T, k.Pool)
}

// CheckBooks is Kit.CheckBooks for any database.
func CheckBooks(t testing.TB, pool *pgxpool.Pool) {
	t.Helper()
	rows := Must(pool.Query(t.Context(), `SELECT id FROM namespaces`))(t)
	for _, id := range Must(pgx.CollectRows(rows, pgx.RowTo[int64]))(t) {
		for _, drift := range Must(accounting.Recount(t.Context(), pool, id))(t) {
			t.Errorf("drift in namespace %d: %s", id, drift)
		}
	}
	rows = Must(pool.Query(t.Context(), `
		SELECT coalesce(p.name, s.name) FROM (SELECT * FROM packages WHERE deleted_at IS NULL AND live_versions > 0) p
		FULL JOIN search_entries s ON s.package_id = p.id
		WHERE s.about IS DISTINCT FROM lower(array_to_string(nullif(p.description, '') || p.keywords, ' ') COLLATE folding) OR s.name IS DISTINCT FROM p.name`))(t)
	for _, name := range Must(pgx.CollectRows(rows, pgx.RowTo[string]))(t) {
		t.Errorf("searches have another idea of the package %s", name)
	}
	rows = Must(pool.Query(t.Context(), `
		SELECT format('package %s of repository %s', package_id, repository_id) FROM (
			SELECT repository_id, package_id, share_bytes, undivided_bytes FROM ceded_now
			UNION ALL
			SELECT c.repository_id, c.package_id, -c.share_bytes, -c.undivided_bytes
			FROM (SELECT blob_id, array_agg(repository_id) AS repositories, array_agg(package_id) AS packages
			      FROM (SELECT DISTINCT blob_id, repository_id, package_id FROM files) holders GROUP BY blob_id HAVING count(*) > 1) shared
			JOIN blobs b ON b.id = shared.blob_id, cessions(b.size_bytes, repositories, packages) c
		) parts GROUP BY repository_id, package_id HAVING (sum(share_bytes), sum(undivided_bytes)) <> (0, 0)`))(t)
	for _, holder := range Must(pgx.CollectRows(rows, pgx.RowTo[string]))(t) {
		t.Errorf("%s has a wrong share of the blobs that others hold too", holder)
	}
}

// Counters returns the two counters of a repository and the two of its namespace.
func (k *Kit) Counters(repository *catalog.Repository) accounting.Delta {
	k.T.Helper()
	queries := accountingdb.New(k.Pool)
	own := Must(queries.RepositoryCounters(k.T.Context(), []int64{repository.ID}))(k.T)[0]
	shared := Must(queries.NamespaceCounters(k.T.Context(), []int64{repository.Namespace.ID}))(k.T)[0]
	return accounting.Delta{
		Artifacts: own.ArtifactsCount, SizeBytes: own.SizeBytes,
		Components: shared.ComponentsCount, DeduplicatedBytes: shared.DeduplicatedSizeBytes,
	}
}
