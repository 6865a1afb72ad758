package accounting_test

import (
	"fmt"
	"testing"

	"github.com/purser-registry/purser/internal/accounting"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
)

// BenchmarkBooks compares two namespaces in one database: one of 10 blobs, and one of 1,000 packages
// with 100 versions of two files each.
func BenchmarkBooks(b *testing.B) {
	k := testkit.New(b)
	large := k.NewRepository(catalog.NewRepository{Name: "libs", Format: "TEST"})
	exec(k, `
		INSERT INTO packages (namespace_id, repository_id, name, live_versions, size_bytes)
		SELECT namespace_id, id, n::text, 100, 200 FROM repositories, generate_series(1, 1000) n;
		INSERT INTO versions (namespace_id, repository_id, package_id, name, sort_key, prerelease, release_name,
		                      media_type, artifact_type, subject_digest, platform, size_bytes, published_by)
		SELECT namespace_id, repository_id, id, n::text, '', false, '', '', '', '', '', 2, '' FROM packages, generate_series(1, 100) n;
		INSERT INTO blobs (namespace_id, size_bytes, sha256, content) SELECT id, 1, sha256(n::text::bytea), 'x' FROM namespaces, generate_series(1, 200000) n;
		ANALYZE;
		INSERT INTO files (namespace_id, repository_id, package_id, version_id, name, role, media_type, build, blob_id)
		SELECT namespace_id, repository_id, package_id, id, n::text, '', '', '', 2 * id - n FROM versions, generate_series(0, 1) n;
		UPDATE repository_totals SET artifacts_count = 100000, size_bytes = 200000;
		UPDATE namespace_totals SET components_count = 100000, deduplicated_size_bytes = 200000;
		ANALYZE`)
	spec := catalog.NewRepository{Name: "libs", Format: "TEST"}
	small := testkit.Must(k.Catalog.CreateRepository(b.Context(), testkit.Actor(), k.NewNamespace("small").ID, spec))(b)
	for size := range 10 {
		put(k, small, fmt.Sprint(size), size)
	}
	testkit.Must(k.Bookkeeper.Fold(b.Context()))(b)

	for _, each := range []struct {
		blobs      int
		repository *catalog.Repository
	}{{10, small}, {200_000, large}} {
		b.Run(fmt.Sprint("read/blobs=", each.blobs), func(b *testing.B) {
			for b.Loop() {
				k.Counters(each.repository)
			}
		})
		b.Run(fmt.Sprint("recount/blobs=", each.blobs), func(b *testing.B) {
			for b.Loop() {
				if drifts := testkit.Must(accounting.Recount(b.Context(), k.Pool, each.repository.Namespace.ID))(b); len(drifts) > 0 {
					b.Fatal(drifts[0])
				}
			}
		})
	}
}
