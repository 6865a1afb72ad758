package cache

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// node is a cache that follows changes only when the test says so.
type node struct {
	*Cache
	t  *testing.T
	at position
}

func newNode(t *testing.T, pool *pgxpool.Pool) *node {
	n := &node{Cache: New(pool, 1<<20), t: t}
	t.Cleanup(func() { n.entries.StopAllGoroutines() })
	t.Cleanup(n.at.disconnect)
	n.follow()
	return n
}

func (n *node) follow() {
	n.t.Helper()
	n.check(n.catchUp(n.t.Context(), &n.at))
	// However slowly the test runs.
	n.freshUntil.Add(int64(time.Hour))
}

func (n *node) check(err error) {
	n.t.Helper()
	if err != nil {
		n.t.Fatal(err)
	}
}

func (n *node) change(scope Scope) {
	n.t.Helper()
	n.check(n.Update(n.t.Context(), 0, scope, func(*postgres.BatchedTx) (bool, error) { return true, nil }))
}

// expect reads key while the database holds stored.
func (n *node) expect(key string, scope Scope, stored, want string) {
	n.t.Helper()
	got, err := Get(n.t.Context(), n.Cache, key, func(context.Context) (string, int, error) { return stored, 0, nil }, scope)
	if err != nil || got != want {
		n.t.Errorf("%s: got %q, %v; want %q", key, got, err, want)
	}
}

func TestWriteDropsWhatDependsOnItOnEveryNode(t *testing.T) {
	t.Parallel()
	pool := pgtest.New(t)
	writer, other := newNode(t, pool), newNode(t, pool)
	scopes := map[string]Scope{"package": Package(1, "lib"), "repository": Repository(1), "settings": Settings()}
	for key, scope := range scopes {
		writer.expect(key, scope, "old", "old")
		other.expect(key, scope, "old", "old")
	}
	writer.change(Package(1, "lib"))
	other.expect("package", scopes["package"], "new", "old")
	other.follow()
	for key, want := range map[string]string{"package": "new", "repository": "new", "settings": "old"} {
		writer.expect(key, scopes[key], "new", want)
		other.expect(key, scopes[key], "new", want)
	}
	writer.change(Settings())
	other.follow()
	other.expect("settings", Settings(), "new", "new")
	other.expect("package", scopes["package"], "newer", "new")
}

func TestChangeThatCommitsOutOfOrderIsSeen(t *testing.T) {
	t.Parallel()
	pool := pgtest.New(t)
	n := newNode(t, pool)
	slow, err := pool.Begin(t.Context())
	n.check(err)
	_, err = slow.Exec(t.Context(), recordChange, 1, "slow")
	n.check(err)
	n.change(Package(2, "quick"))
	n.follow()
	n.follow()
	n.expect("slow", Package(1, "slow"), "old", "old")
	n.check(slow.Commit(t.Context()))
	n.follow()
	n.expect("slow", Package(1, "slow"), "new", "new")
}

func TestFillThatAWriteOvertookIsNeitherJoinedNorKept(t *testing.T) {
	t.Parallel()
	n, scope := newNode(t, pgtest.New(t)), Package(1, "lib")
	_, err := Get(t.Context(), n.Cache, "key", func(context.Context) (string, int, error) {
		n.change(scope)
		n.expect("key", scope, "new", "new")
		return "old", 0, nil
	}, scope)
	n.check(err)
	n.expect("key", scope, "new", "new")
}

func TestNodeThatCannotFollowBypassesItsCache(t *testing.T) {
	t.Parallel()
	n := newNode(t, pgtest.New(t))
	n.expect("key", Settings(), "old", "old")
	lost, cancel := context.WithCancel(t.Context())
	cancel()
	if n.catchUp(lost, &n.at) == nil {
		t.Fatal("followed without the database")
	}
	n.freshUntil.Add(-int64(time.Hour + maxStaleness))
	n.expect("key", Settings(), "new", "new")

	// It cannot know what it missed.
	n.follow()
	n.expect("key", Settings(), "newer", "newer")
	n.expect("key", Settings(), "newest", "newer")
}

func TestFailuresAreNotKept(t *testing.T) {
	t.Parallel()
	n, missing := newNode(t, pgtest.New(t)), errors.New("not found")
	if _, err := Get(t.Context(), n.Cache, "key", func(context.Context) (string, int, error) { return "", 0, missing }); !errors.Is(err, missing) {
		t.Errorf("got %v, want %v", err, missing)
	}
	_, err := Get(t.Context(), n.Cache, "key", func(context.Context) (string, int, error) { panic("broken") })
	if err == nil || !strings.Contains(err.Error(), "panic: broken") {
		t.Errorf("got %v, want the panic", err)
	}
	n.expect("key", Settings(), "found", "found")
}

func TestFollowingNeedsNoConnectionOfThePool(t *testing.T) {
	t.Parallel()
	n := newNode(t, pgtest.New(t))
	for range n.pool.Stat().MaxConns() {
		busy, err := n.pool.Acquire(t.Context())
		n.check(err)
		t.Cleanup(busy.Release)
	}
	n.follow()
}
