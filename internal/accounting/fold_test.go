package accounting_test

import (
	"testing"

	"github.com/purser-registry/purser/internal/accounting"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestFoldingEmptiesTheLedgerAndMovesNoCounter(t *testing.T) {
	k, repository := newStocked(t)
	// More than one batch, and entries whose repository or namespace has gone.
	exec(k, `INSERT INTO ledger (namespace_id, repository_id, artifacts_count, size_bytes, components_count, deduplicated_size_bytes)
		SELECT namespace_id, id, 1, 2, 3, 4 FROM repositories, generate_series(1, 6000)
		UNION ALL SELECT id, -1, 1, 1, 0, 5 FROM namespaces
		UNION ALL SELECT -1, NULL, 0, 0, 1, 1`)
	want := accounting.Delta{Artifacts: 6002, SizeBytes: 12120, Components: 18002, DeduplicatedBytes: 24125}
	for batch, wantMore := range []bool{true, false, false} {
		if more := testkit.Must(k.Bookkeeper.Fold(t.Context()))(t); more != wantMore {
			t.Errorf("after batch %d more is %t", batch, more)
		}
		if got := k.Counters(repository); got != want {
			t.Errorf("after batch %d the counters are %+v, want %+v", batch, got, want)
		}
	}
	if left := k.Count(`SELECT count(*) FROM ledger`); left != 0 {
		t.Errorf("%d entries are left", left)
	}
}

func TestEntryThatCommitsLateIsNotLost(t *testing.T) {
	k, repository := newStocked(t)
	slow := testkit.Must(k.Pool.Begin(t.Context()))(t)
	testkit.Check(t, accounting.Append(t.Context(), slow, k.Namespace.ID, repository.ID, accounting.Delta{SizeBytes: 1000}))
	put(k, repository, "3", 3)
	testkit.Must(k.Bookkeeper.Fold(t.Context()))(t)
	testkit.Check(t, slow.Commit(t.Context()))
	testkit.Must(k.Bookkeeper.Fold(t.Context()))(t)
	if total := k.Count(`SELECT size_bytes FROM repository_totals`); total != 1123 {
		t.Errorf("the total is %d, want 1123", total)
	}
}

func TestAFoldDoesNotWaitForARepositoryThatIsBeingPurged(t *testing.T) {
	k, repository := newStocked(t)
	purge := testkit.Must(k.Pool.Begin(t.Context()))(t)
	defer func() { _ = purge.Rollback(t.Context()) }()
	testkit.Must(purge.Exec(t.Context(), `SELECT FROM repositories WHERE id = $1 FOR UPDATE`, repository.ID))(t)
	testkit.Must(k.Bookkeeper.Fold(t.Context()))(t)
	if left := k.Count(`SELECT (SELECT count(*) FROM ledger) + (SELECT count(*) FROM tallies)`); left != 0 {
		t.Errorf("%d entries are left", left)
	}
}
