package browse_test

import (
	"testing"

	"github.com/purser-registry/purser/internal/browse"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

// What the lists hold is tested through the API, in package graph.

func TestMain(m *testing.M) { pgtest.Main(m) }

// fill makes a package of each size, with a tag on each version, and returns them in that order.
func fill(kit *testkit.Kit, sizes ...int) (packages []*browse.Package) {
	t := kit.T
	repository := kit.NewRepository(catalog.NewRepository{Name: "images", Format: "OCI"})
	for i, size := range sizes {
		pkg := &browse.Package{Repository: repository}
		pkg.ID = kit.Count(`
			WITH p AS (
				INSERT INTO packages (namespace_id, repository_id, name, live_versions) VALUES ($1, $2, 'p' || $3::int, $4::int) RETURNING id
			), v AS (
				INSERT INTO versions (namespace_id, repository_id, package_id, name, sort_key, prerelease, release_name, media_type,
					artifact_type, subject_digest, platform, published_by, size_bytes, last_downloaded_at)
				SELECT $1, $2, p.id, md5(n::text), sha256(n::text::bytea), false, '', 'manifest', '', '', '', 'admin', n * 7919 % 1000,
					CASE WHEN n % 3 = 0 THEN clock_timestamp() END
				FROM p, generate_series(1, $4) n RETURNING id, package_id, name
			), t AS (
				INSERT INTO tags (namespace_id, repository_id, package_id, version_id, name, subject_digest) SELECT $1, $2, package_id, id, name, '' FROM v
			)
			SELECT id FROM p`, kit.Namespace.ID, repository.ID, i, size)
		packages = append(packages, pkg)
	}
	testkit.Must(kit.Pool.Exec(t.Context(), "ANALYZE packages, versions, tags"))(t)
	return packages
}

func TestOneQueryReadsABoundedNumberOfItems(t *testing.T) {
	t.Parallel()
	kit := testkit.New(t)
	pkg := fill(kit, browse.MaxPageSize)[0]
	var parents []*browse.Package
	for range 101 {
		parents = append(parents, pkg)
	}
	list := browse.New(kit.Pool).Versions(nil, false, "NAME_ASC")
	if _, err := list.Pages(t.Context(), parents, browse.MaxPageSize, ""); !fault.Is(err, fault.Invalid) {
		t.Errorf("101 full pages gave %v", err)
	}
	for i, page := range testkit.Must(list.Pages(t.Context(), parents, 2, ""))(t) {
		if len(page.Items) != 2 || !page.HasNextPage || page.Items[0].Name >= page.Items[1].Name {
			t.Fatalf("page %d is %+v", i, page)
		}
	}
	// The planner's settings must not stay on the connections, which the protocols use too.
	for _, connection := range kit.Pool.AcquireAllIdle(t.Context()) {
		defer connection.Release()
		var sorts string
		if testkit.Check(t, connection.QueryRow(t.Context(), "SHOW enable_sort").Scan(&sorts)); sorts != "on" {
			t.Error("a connection was left with enable_sort off")
		}
	}
}

// BenchmarkPage reads a page of ten from a package of ten versions, and from the middle of one of
// 25,000: once where the planner knows only those two, and once where small packages are the rule.
func BenchmarkPage(b *testing.B) {
	for name, others := range map[string]int{"alone": 0, "among 3000": 3000} {
		sizes := []int{10, 25_000}
		for range others {
			sizes = append(sizes, 5)
		}
		b.Run(name, func(b *testing.B) {
			kit := testkit.New(b)
			packages, browser := fill(kit, sizes...), browse.New(kit.Pool)
			for _, order := range []string{"CREATED_DESC", "CREATED_ASC", "VERSION_DESC", "NAME_ASC", "SIZE_DESC", "PUSHED_DESC", "DOWNLOADED_ASC"} {
				benchmarkList(b, "versions "+order, browser.Versions(nil, false, order), packages)
			}
			benchmarkList(b, "top level", browser.Versions(nil, true, "PUSHED_DESC"), packages)
			benchmarkList(b, "tags NAME_ASC", browser.Tags(nil, "NAME_ASC"), packages)
			benchmarkList(b, "tags UPDATED_DESC", browser.Tags(nil, "UPDATED_DESC"), packages)
			benchmarkList(b, "latest", browser.LatestVersion(), packages)
		})
	}
}

func benchmarkList[T any](b *testing.B, name string, list browse.List[browse.Package, T], packages []*browse.Package) {
	middle := ""
	for range 12 {
		if page := testkit.Must(list.Pages(b.Context(), packages[1:2], browse.MaxPageSize, middle))(b)[0]; page.HasNextPage {
			middle = *page.EndCursor
		}
	}
	for i, size := range []string{"10", "25000"} {
		b.Run(name+"/"+size, func(b *testing.B) {
			for b.Loop() {
				testkit.Must(list.Pages(b.Context(), packages[i:i+1], 10, []string{"", middle}[i]))(b)
			}
		})
	}
}
