package catalog_test

import (
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"
	"golang.org/x/sync/errgroup"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/testkit"
)

// publishTogether applies publications in one transaction, in the order given, and then returns last.
func (s shelf) publishTogether(last error, publications ...catalog.Publication) error {
	var names []string
	var uploads []*blob.Upload
	for _, publication := range publications {
		names, uploads = append(names, publication.Package), append(uploads, publication.Files[0].Upload)
	}
	return s.Catalog.WriteMany(s.T.Context(), testkit.Actor(), s.repository, names, uploads, func(txs map[string]*catalog.Tx) error {
		for _, publication := range publications {
			if err := txs[publication.Package].Publish(s.T.Context(), publication); err != nil {
				return err
			}
		}
		return last
	})
}

func (s shelf) count(query string) (n int64) {
	s.T.Helper()
	testkit.Check(s.T, s.Pool.QueryRow(s.T.Context(), "SELECT count(*) FROM "+query).Scan(&n))
	return n
}

func TestSeveralPackagesCommitTogether(t *testing.T) {
	s := newShelf(t)
	old, shared := content('o', 10), content('s', onDisk)
	ref := catalog.FileRef{Version: "1", Name: "f"}
	for _, pkg := range []string{"a", "b"} {
		s.put(pkg, "1", "f", old)
		s.expectContent(pkg, ref, old)
	}
	a, b := s.file("a", "1", "f", shared), s.file("b", "1", "f", shared)
	a.Files[0].Overwrite, b.Files[0].Overwrite = true, true
	testkit.Check(t, s.publishTogether(nil, b, a, s.file("c", "1", "f", shared)))
	for _, pkg := range []string{"a", "b", "c"} {
		s.expectContent(pkg, ref, shared)
	}
	s.expectCounters(3, onDisk, 3, onDisk+10)
	if got := s.count("audit_events WHERE (action, package) IN (('version.publish', 'c'), ('file.publish', 'b'))"); got != 3 {
		t.Errorf("found %d events, want 3", got)
	}
}

func TestAFailedWriteToSeveralPackagesLeavesNothing(t *testing.T) {
	s := newShelf(t)
	rows := func() int64 {
		return s.count("packages") + s.count("blobs") + s.count("audit_events") + s.count("changes")
	}
	both := func() []catalog.Publication {
		return []catalog.Publication{s.file("a", "1", "f", content('a', 60)), s.file("b", "1", "f", content('b', 60))}
	}
	s.updateNamespace(func(n *catalog.Namespace) { n.QuotaBytes = new(int64(100)) })
	before := rows()
	expectFault(t, s.publishTogether(fault.New(fault.Conflict, "no"), both()...), fault.Conflict)
	// Each would fit by itself.
	expectFault(t, s.publishTogether(nil, both()...), fault.QuotaExceeded)
	expectFault(t, s.publishTogether(nil), fault.Invalid)
	if after := rows(); after != before {
		t.Errorf("there are %d rows, and were %d", after, before)
	}
	s.expectCounters(0, 0, 0, 0)
}

func TestAnUploadThatNoPackageTakesIsUnreferenced(t *testing.T) {
	s := newShelf(t)
	testkit.Check(t, s.Catalog.WriteMany(t.Context(), testkit.Actor(), s.repository, []string{"a"}, []*blob.Upload{s.Upload(content('a', 5))},
		func(map[string]*catalog.Tx) error { return nil }))
	if s.count("blobs WHERE unreferenced_at IS NOT NULL") != 1 {
		t.Error("collection would never find the blob")
	}
	s.expectCounters(0, 0, 0, 5)
}

func TestOppositeOrdersDoNotDeadlock(t *testing.T) {
	s := newShelf(t)
	const rounds = 15
	for round := range rounds {
		version, x, y := strconv.Itoa(round), content('x', round+1), content('y', round+1)
		var writers errgroup.Group
		// The first two meet at their packages, and all four at their blobs.
		for _, pair := range [][]catalog.Publication{
			{s.file("a", version, "x", x), s.file("b", version, "y", y)},
			{s.file("b", version, "x", x), s.file("a", version, "y", y)},
			{s.file("c", version, "y", y), s.file("d", version, "x", x)},
			{s.file("e", version, "x", x), s.file("f", version, "y", y)},
		} {
			writers.Go(func() error { return s.publishTogether(nil, pair...) })
		}
		testkit.Check(t, writers.Wait())
	}
	s.expectCounters(6*rounds, rounds*(rounds+1), 6*rounds, rounds*(rounds+1))
}

func TestSeveralPackagesDoNotWaitForAnUndeclaredBlob(t *testing.T) {
	s := newShelf(t)
	s.put("a", "1", "f", content('o', 10))
	other := testkit.Must(s.Pool.Begin(t.Context()))(t)
	defer func() { _ = other.Rollback(t.Context()) }()
	testkit.Must(other.Exec(t.Context(), "SELECT FROM blobs FOR NO KEY UPDATE"))(t)
	overwrite := s.file("a", "1", "f", content('n', 10))
	overwrite.Files[0].Overwrite = true
	err := s.publishTogether(nil, overwrite, s.file("b", "1", "f", content('n', 10)))
	expectFault(t, err, fault.Unavailable)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); !ok || !strings.Contains(refusal.Message, "could not obtain lock") {
		t.Errorf("it waited: %v", err)
	}
}
