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
