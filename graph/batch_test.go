package graph

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/browse"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
)

// tripCounter counts round trips to the database.
type tripCounter struct{ trips atomic.Int64 }

func (c *tripCounter) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	return ctx
}

func (c *tripCounter) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData) {}

func (c *tripCounter) TraceAcquireStart(ctx context.Context, _ *pgxpool.Pool, _ pgxpool.TraceAcquireStartData) context.Context {
	c.trips.Add(1)
	return ctx
}

func (c *tripCounter) TraceAcquireEnd(context.Context, *pgxpool.Pool, pgxpool.TraceAcquireEndData) {}

// counting returns a function that says how many times a query has the browser go to the database.
func counting(t *testing.T, kit *testkit.Kit) func(query string) int64 {
	counter, config := &tripCounter{}, kit.Pool.Config()
	config.ConnConfig.Tracer = counter
	pool := testkit.Must(pgxpool.NewWithConfig(t.Context(), config))(t)
	t.Cleanup(pool.Close)
	counted := serve(kit, func(services *Services) { services.Browser = browse.New(pool) })
	return func(query string) int64 {
		t.Helper()
		counted.ask(query).succeeds()
		return counter.trips.Swap(0)
	}
}

func TestQueriesDoNotGrowWithPages(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	trips := counting(t, s.Kit)
	queries := wholeGraph("acme/images", "app", s.queue(s.images, operations.Delete).ID)
	var few []int64
	for _, query := range queries {
		few = append(few, trips(query))
	}
	for i := range 2 {
		namespace := s.NewNamespace(fmt.Sprint("more", i))
		s.stockImage(s.repositoryIn(namespace, "images"), "app")
		s.stockImage(s.repositoryIn(s.Namespace, namespace.Slug), "app")
		s.stockImage(s.images, namespace.Slug)
		s.queue(s.images, operations.Delete)
		s.ask(`mutation($name: String!) { tagSet(input: {repository: "acme/images", package: "app", name: $name, version: "index"}) { name } }`, "name", namespace.Slug).succeeds()
	}
	for i, query := range queries {
		if many := trips(query); many != few[i] || many == 0 {
			t.Errorf("%.100s: %d queries for few items, and %d for more", query, few[i], many)
		}
	}
}

func TestOnlyWhatIsSelectedIsRead(t *testing.T) {
	t.Parallel()
	trips := counting(t, newStocked(t).Kit)
	for selection, want := range map[string]int64{
		"slug": 1,
		"statistics { componentsCount deduplicatedSizeBytes lastReconciledAt }":                               2,
		"repositories { nodes { statistics { artifactsCount sizeBytes } } }":                                  3,
		"repositories { totalCount nodes { name } }":                                                          3,
		"repositories { nodes { packages { nodes { versions(first: 5) { nodes { license homepage } } } } } }": 5,
	} {
		if got := trips("{ namespaces { nodes { " + selection + " } } }"); got != want {
			t.Errorf("%s: %d queries, want %d", selection, got, want)
		}
	}
}

func TestBatchesKeepArgumentsApart(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	got := s.ask(`{ search(text: "app") { nodes {
		a: versions(filter: {name: "a*"}, first: 1) { ...page }
		b: versions(filter: {name: "{1.0,index}"}) { ...page }
	} } } fragment page on VersionConnection { totalCount nodes { name } }`)
	got.lists("totalCount", "2 1 2 1 0 1")
	got.lists("name", "arm index arm index 1.0")
}

func TestEachMutationSeesTheOnesBefore(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	const set = `NAME: tagSet(input: {repository: "acme/js", package: "left-pad", name: "NAME", version: "1.9.0"}) {
		version { package { repository { package(name: "left-pad") { ...tags } } } } } `
	s.ask("mutation { "+strings.ReplaceAll(set, "NAME", "a")+strings.ReplaceAll(set, "NAME", "b")+"} fragment tags on Package { tags { totalCount } }").
		lists("totalCount", "1 2")
}
