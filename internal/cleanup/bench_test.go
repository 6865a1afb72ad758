package cleanup_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/cleanup"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
)

// seed writes an image of n manifests as pushes would: tagged indexes, each with four images that
// have a config and a layer of their own and share a base layer.
func seed(y *yard.Yard, n int) {
	y.T.Helper()
	y.Push("seed", yard.Manifest{Layers: []string{"b"}})
	y.Exec(`
		WITH p AS (SELECT * FROM packages),
		wanted AS (SELECT i, 'sha256:' || encode(sha256(i::text::bytea), 'hex') AS name FROM generate_series(1, $1::int - 1) i),
		v AS (
			INSERT INTO versions (namespace_id, repository_id, package_id, name, sort_key, prerelease, release_name, media_type,
			                      artifact_type, subject_digest, platform, published_by, size_bytes)
			SELECT p.namespace_id, p.repository_id, p.id, name, '', false, '', 'manifest', '', '', '', 'admin',
			       CASE WHEN i % 5 = 0 THEN 500 ELSE 1500 + $2 END
			FROM (SELECT i, wanted.name FROM wanted) w, (SELECT id, namespace_id, repository_id FROM p) p ORDER BY i
			RETURNING *
		), numbered AS (SELECT v.*, i FROM v JOIN wanted USING (name)),
		parts AS (
			SELECT numbered.*, role, sha256((i || role)::bytea) AS sum FROM numbered, unnest('{manifest,config,layer}'::text[]) role
			WHERE role = 'manifest' OR i % 5 <> 0
		), b AS (
			INSERT INTO blobs (namespace_id, size_bytes, sha256, content) SELECT namespace_id, 500, sum, repeat('x', 500)::bytea FROM parts
			RETURNING id, sha256
		), f AS (
			INSERT INTO files (namespace_id, repository_id, package_id, version_id, name, role, media_type, build, blob_id)
			SELECT namespace_id, repository_id, package_id, parts.id, role, role, '', '', b.id FROM parts JOIN b ON b.sha256 = parts.sum
			UNION ALL
			SELECT namespace_id, repository_id, package_id, id, 'b', 'layer', '', '', (SELECT blob_id FROM files WHERE name = 'b')
			FROM numbered WHERE i % 5 <> 0
		), e AS (
			INSERT INTO edges (parent_id, namespace_id, position, child_name, child_id, platform)
			SELECT parent.id, parent.namespace_id, child.i % 5, child.name, child.id, ''
			FROM numbered child JOIN numbered parent ON parent.i = child.i + 5 - child.i % 5 WHERE child.i % 5 <> 0
		), t AS (
			INSERT INTO tags (namespace_id, repository_id, package_id, version_id, name, subject_digest)
			SELECT namespace_id, repository_id, package_id, id, 'v' || i, '' FROM numbered WHERE i % 5 = 0
		), added AS (SELECT 500 * count(*) AS bytes FROM b),
		books AS (
			INSERT INTO ledger (namespace_id, repository_id, artifacts_count, components_count, size_bytes, deduplicated_size_bytes)
			SELECT namespace_id, repository_id, $1 - 1, $1 - 1, bytes, bytes FROM p, added
		)
		UPDATE packages SET live_versions = $1, size_bytes = size_bytes + bytes FROM added`, n, yard.LayerSize)
}

func BenchmarkDeletePurgeAndCollect10000Manifests(b *testing.B) {
	var previewing, deleting, purging time.Duration
	timed := func(total *time.Duration, work func()) {
		began := time.Now()
		work()
		*total += time.Since(began)
	}
	for b.Loop() {
		y := yard.On(testkit.New(b))
		seed(y, 10_000)
		timed(&previewing, func() { y.Preview(yard.Manifests()) })
		timed(&deleting, func() { y.Finish(y.Accept(yard.Manifests()), nil) })
		timed(&purging, func() { y.Empty(); y.Collect() })
		y.ExpectNothingLeft()
	}
	b.ReportMetric(previewing.Seconds()/float64(b.N), "s/preview")
	b.ReportMetric(deleting.Seconds()/float64(b.N), "s/delete")
	b.ReportMetric(purging.Seconds()/float64(b.N), "s/purge+collect")
	b.ReportMetric(0, "ns/op")
}

// Every namespace has something in its trash, and none of it is due.
func BenchmarkIdleSweepOver10000Namespaces(b *testing.B) {
	y := yard.On(testkit.New(b))
	y.Exec(`
		WITH n AS (INSERT INTO namespaces (slug, trash_retention_seconds) SELECT 'n' || i, 1 FROM generate_series(1, 10000) i RETURNING id),
		r AS (
			INSERT INTO repositories (namespace_id, name, format, kind, visibility, deleted_at)
			SELECT id, 'r', 'TEST', 'HOSTED', 'PRIVATE', now() FROM n RETURNING id, namespace_id
		)
		INSERT INTO tombstones (namespace_id, kind, repository_id, package_name, version_name, name, deleted_by, deleted_at, purge_at)
		SELECT namespace_id, 'REPOSITORY', id, '', '', 'r', 'admin', now(), now() + interval '1 day' FROM r`)
	for b.Loop() {
		testkit.Check(b, y.GC.Sweep(b.Context()))
	}
}

func BenchmarkPreviewOf100000Versions(b *testing.B) {
	for _, packages := range []int{1, 1000} {
		y := yard.On(testkit.New(b))
		y.SeedVersions(packages, 100_000/packages)
		y.Exec(`ANALYZE packages, versions, files, blobs`)
		for _, percent := range []int{10, 90} {
			b.Run(fmt.Sprintf("%d packages/%d%% go", packages, percent), func(b *testing.B) {
				for b.Loop() {
					if op := previewRules(y, &cleanup.Rule{KeepNewest: new(1000 * (100 - percent) / packages)}); op.AppliedCount != int64(1000*percent) {
						b.Fatalf("it chose %d", op.AppliedCount)
					}
				}
				var memory runtime.MemStats
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(memory.HeapSys)/(1<<20), "peak-heap-MiB")
			})
		}
	}
}

// Each pair should differ by about as much as its sizes do.
func BenchmarkGrowth(b *testing.B) {
	for _, images := range []int{1000, 10_000} {
		b.Run(fmt.Sprintf("purging %d images that share ten layers", images), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				y := yard.On(testkit.New(b))
				seed(y, images)
				y.Push("base", yard.Manifest{Layers: strings.Split("cdefghijk", "")})
				y.Exec(`INSERT INTO files (namespace_id, repository_id, package_id, version_id, name, role, media_type, build, blob_id)
					SELECT v.namespace_id, v.repository_id, v.package_id, v.id, f.name, f.role, '', '', f.blob_id
					FROM versions v, files f WHERE length(f.name) = 1 AND f.name <> 'b' AND f.version_id <> v.id ORDER BY v.id`)
				y.Finish(y.Accept(yard.Manifests()), nil)
				b.StartTimer()
				y.Empty()
			}
		})
	}
	for _, size := range []int{300, 900} {
		b.Run(fmt.Sprintf("previewing an index of %d on a new server", size), func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				y := yard.On(testkit.New(b))
				y.Push("first", yard.Manifest{})
				for range 8 {
					y.Preview(yard.Cascading(yard.Manifests("first")))
				}
				var children []string
				for i := range size {
					children = append(children, fmt.Sprint(i))
					y.Push(children[i], yard.Manifest{Layers: []string{"a"}})
				}
				y.Push("index", yard.Manifest{Children: children})
				b.StartTimer()
				y.Preview(yard.Cascading(yard.Manifests("index")))
			}
		})
	}
}
