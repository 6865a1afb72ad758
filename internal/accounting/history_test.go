package accounting_test

import (
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/trash"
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
		return trash.In(tx).Version(t.Context(), "1")
	}))
	expect("2 120 0 0")
	exec(k, `UPDATE storage_history SET measured_at = now() - interval '61 minutes'`)
	expect("2 123 100 20")

	exec(k, `UPDATE storage_history SET day = day - 1`)
	put(k, repository, "3", 100)
	expect("2 123 100 20, 3 123 0 20")
}

func TestHistoryIsRecordedDespiteAChangeMeanwhile(t *testing.T) {
	for name, change := range map[string]string{
		"another run":         `INSERT INTO storage_history SELECT id, (now() AT TIME ZONE 'UTC')::date, 0, 0, 0, 0 FROM namespaces WHERE slug = 'acme'`,
		"a deleted namespace": `DELETE FROM namespaces WHERE slug = 'empty'`,
	} {
		t.Run(name, func(t *testing.T) {
			k, _ := newStocked(t)
			k.NewNamespace("empty")
			testkit.AvoidMidnight()
			tx := testkit.Must(k.Pool.Begin(t.Context()))(t)
			defer func() { _ = tx.Rollback(t.Context()) }()
			testkit.Must(tx.Exec(t.Context(), change))(t)
			recorded := make(chan error, 1)
			go func() {
				_, err := k.Bookkeeper.RecordHistory(t.Context())
				recorded <- err
			}()
			k.Await(`SELECT EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock')`)
			testkit.Check(t, tx.Commit(t.Context()))
			testkit.Check(t, <-recorded)
			k.Await(`SELECT deduplicated_size_bytes = 120 FROM storage_history WHERE namespace_id = $1`, k.Namespace.ID)
		})
	}
}
