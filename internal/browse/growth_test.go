package browse_test

import (
	"testing"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/browse"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestPagesAndSearchesReadFewOfManyPackages(t *testing.T) {
	t.Parallel()
	kit := testkit.New(t)
	repository := kit.NewRepository(catalog.NewRepository{Name: "js", Format: "NPM", RepositorySettings: catalog.RepositorySettings{Visibility: catalog.Public}})
	pool := kit.OneConnection()
	const packages = 6000
	testkit.Must(pool.Exec(t.Context(), `
		INSERT INTO packages (namespace_id, repository_id, name, description, live_versions, size_bytes, last_downloaded_at)
		SELECT $1, $2, md5(n::text) || CASE WHEN n % 1000 = 0 THEN '-quokka' ELSE '-client' END, CASE WHEN n = 7 THEN 'A Wombat' ELSE 'A tool' END,
		       1, n * 7919 % 1000, CASE WHEN n % 3 = 0 THEN clock_timestamp() END
		FROM generate_series(1, $3::int) n`, kit.Namespace.ID, repository.ID, packages))(t)
	testkit.Must(pool.Exec(t.Context(), `VACUUM ANALYZE`))(t)

	ctx, browser, repositories := t.Context(), browse.New(pool), []*catalog.Repository{repository}
	expect := func(what string, want int, find func() int) {
		t.Helper()
		// Past the fifth run, after which PostgreSQL may keep one plan for all arguments.
		for range 8 {
			found := 0
			if rows, _ := kit.RowsRead(pool, "^(packages|search_)", func() { found = find() }); found != want || rows > packages/20 {
				t.Fatalf("%s found %d in %d rows, want %d", what, found, rows, want)
			}
		}
	}
	for _, order := range []string{"NAME_DESC", "SIZE_ASC", "SIZE_DESC", "PUSHED_DESC", "DOWNLOADED_ASC", "DOWNLOADED_DESC"} {
		list := browser.Packages(nil, order)
		deep := testkit.Must(list.Pages(ctx, repositories, browse.MaxPageSize, ""))(t)[0].EndCursor
		expect(order, 10, func() int { return len(testkit.Must(list.Pages(ctx, repositories, 10, *deep))(t)[0].Items) })
	}
	for name, want := range map[string]int{"*-quok?a": 6, "*-QUOKKA": 0, "*client": 10} {
		list := browser.Packages(&catalog.Filter{Name: &name}, "NAME_ASC")
		expect(name, want, func() int { return len(testkit.Must(list.Pages(ctx, repositories, 10, ""))(t)[0].Items) })
	}
	expect("the count", packages, func() int {
		return int(testkit.Must(browser.Packages(nil, "NAME_ASC").Counts(ctx, repositories))(t)[0])
	})
	expect("the largest", 10, func() int {
		return len(testkit.Must(browser.LargestPackages().Pages(ctx, []*catalog.Namespace{kit.Namespace}, 10, ""))(t)[0].Items)
	})
	for text, want := range map[string]int{"QUOKKA": 6, "client": 10, "c": 10} {
		expect("a search for "+text, want, func() int {
			return len(testkit.Must(browser.Search(&access.Principal{}, text, nil).Pages(ctx, []*browse.Root{{}}, 10, ""))(t)[0].Items)
		})
	}
	listings := catalog.New(pool, nil, catalog.Config{})
	expect("a search of listings", 1, func() int {
		_, total, err := listings.SearchListings(ctx, repository, catalog.ListingSearch{Words: []string{"a", "wombat", "client"}, Limit: 10})
		testkit.Check(t, err)
		return int(total)
	})
}
