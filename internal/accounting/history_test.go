package accounting_test

import (
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/lifecycle"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestHistoryKeepsEachDaysLastMeasurement(t *testing.T) {
	k, repository := newStocked(t)
	testkit.AvoidMidnight()
	expect := func(want string) {
		t.Helper()
		testkit.Must(k.Bookkeeper.RecordHistory(t.Context()))(t)
		var got string
		testkit.Check(t, k.Pool.QueryRow(t.Context(), `
			SELECT string_agg(concat_ws(' ', components_count, deduplicated_size_bytes, trashed_bytes, unreferenced_bytes), ', ' ORDER BY day)
			FROM storage_history`).Scan(&got))
		if got != want {
			t.Errorf("the history is %q, want %q", got, want)
		}
	}
	expect("2 120 0 0")

	put(k, repository, "2", 3)
	testkit.Check(t, k.Catalog.Write(t.Context(), testkit.Actor(), repository.Target("lib"), func(tx *catalog.Tx) error {
		return lifecycle.TrashIn(tx).Version(t.Context(), "1")
	}))
	expect("2 120 0 0")
	exec(k, `UPDATE storage_history SET measured_at = now() - interval '61 minutes'`)
	expect("2 123 100 20")

	exec(k, `UPDATE storage_history SET day = day - 1`)
	put(k, repository, "3", 100)
	expect("2 123 100 20, 3 123 0 20")
}
