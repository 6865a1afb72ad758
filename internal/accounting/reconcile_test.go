package accounting_test

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/prometheus/client_golang/prometheus"

	"github.com/purser-registry/purser/internal/accounting/accountingdb"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
)

// metric returns the sum of a metric's series.
func metric(k *testkit.Kit, name string) (sum float64) {
	registry := prometheus.NewRegistry()
	registry.MustRegister(k.Bookkeeper.Collectors()...)
	for _, family := range testkit.Must(registry.Gather())(k.T) {
		for _, series := range family.GetMetric() {
			if family.GetName() == name {
				sum += series.GetCounter().GetValue() + series.GetGauge().GetValue()
			}
		}
	}
	return sum
}

func TestCounterCorruptedByHandIsFoundMeasuredAndRepaired(t *testing.T) {
	k, repository := newStocked(t)
	testkit.Must(k.Bookkeeper.Fold(t.Context()))(t)
	put(k, repository, "2", 3)
	if entries, due := metric(k, "purser_ledger_backlog_entries"), metric(k, "purser_reconciliation_backlog_namespaces"); entries != 1 || due != 1 {
		t.Errorf("the backlogs are %v entries and %v namespaces, want 1 and 1", entries, due)
	}
	want := k.Counters(repository)
	exec(k, `
		UPDATE namespace_totals SET components_count = components_count + 1, deduplicated_size_bytes = deduplicated_size_bytes - 2;
		UPDATE repository_totals SET artifacts_count = artifacts_count + 3, size_bytes = size_bytes - 4, packages_count = 8, file_bytes = file_bytes + 9;
		UPDATE packages SET live_versions = 5, size_bytes = 6;
		UPDATE versions SET size_bytes = 7 WHERE name = '1';
		UPDATE blobs SET unreferenced_at = CASE WHEN size_bytes = 3 THEN now() END`)

	operation := k.Finish(k.Bookkeeper.StartReconcile(t.Context(), testkit.Actor(), k.Namespace.ID))
	rows := testkit.Must(k.Pool.Query(t.Context(), `SELECT message FROM operation_entries`))(t)
	messages := testkit.Must(pgx.CollectRows(rows, pgx.RowTo[string]))(t)
	wantMessages := []string{
		"namespace.componentsCount was 3, and the rows give 2 (-1)",
		"namespace.deduplicatedSizeBytes was 121, and the rows give 123 (+2)",
		"repository.artifactsCount of libs was 5, and the rows give 2 (-3)",
		"repository.sizeBytes of libs was 99, and the rows give 103 (+4)",
		"repository.packagesCount of libs was 8, and the rows give 1 (-7)",
		"repository.fileBytes of libs was 112, and the rows give 103 (-9)",
		"package.versionsCount of lib was 5, and the rows give 2 (-3)",
		"package.sizeBytes of lib was 6, and the rows give 103 (+97)",
		"version.sizeBytes of lib 1 was 7, and the rows give 100 (+93)",
		fmt.Sprintf("blob.unreferenced of sha256:%x was 1, and the rows give 0 (-1)", sha256.Sum256([]byte("xxx"))),
		fmt.Sprintf("blob.unreferenced of sha256:%x was 0, and the rows give 1 (+1)", sha256.Sum256([]byte(strings.Repeat("x", 20)))),
	}
	if !slices.Equal(slices.Sorted(slices.Values(messages)), slices.Sorted(slices.Values(wantMessages))) {
		t.Errorf("the entries are:\n%s", strings.Join(messages, "\n"))
	}
	if operation.State != operations.Succeeded || operation.AppliedCount != 11 || *operation.TotalCount != 11 {
		t.Errorf("the operation ended as %+v", operation)
	}
	if got := k.Counters(repository); got != want {
		t.Errorf("the counters are %+v, want %+v", got, want)
	}
	k.CheckBooks()

	if again := k.Finish(k.Bookkeeper.StartReconcile(t.Context(), testkit.Actor(), k.Namespace.ID)); again.State != operations.Succeeded || *again.TotalCount != 0 {
		t.Errorf("a second operation ended as %+v", again)
	}
	if drift, due := metric(k, "purser_accounting_drift_total"), metric(k, "purser_reconciliation_backlog_namespaces"); drift != 11 || due != 0 {
		t.Errorf("the metrics show %v wrong counters and %v due namespaces, want 11 and 0", drift, due)
	}
}

func TestReconciliationsSideBySideRepairOnce(t *testing.T) {
	k, _ := newStocked(t)
	exec(k, `UPDATE repository_totals SET size_bytes = 1000; UPDATE namespaces SET state = 'FROZEN'`)
	var running sync.WaitGroup
	for range 6 {
		running.Go(func() {
			if _, err := k.Bookkeeper.Reconcile(t.Context(), k.Namespace.ID); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	k.CheckBooks()
	if drift := metric(k, "purser_accounting_drift_total"); drift != 1 {
		t.Errorf("%v repairs, want 1", drift)
	}
}

func TestRepairNeverWaitsForAWriter(t *testing.T) {
	k, repository := newStocked(t)
	exec(k, `UPDATE packages SET size_bytes = 1`)
	testkit.Check(t, k.Catalog.Write(t.Context(), testkit.Actor(), repository.Target("lib"), func(tx *catalog.Tx) error {
		testkit.Check(t, tx.SetPackageMetadata(t.Context(), []byte("locks the package's row")))
		// The update waits for a statement that needs an answer.
		testkit.Check(t, tx.ReloadPackage(t.Context()))
		if _, err := k.Bookkeeper.Reconcile(t.Context(), k.Namespace.ID); !fault.Is(err, fault.Unavailable) {
			t.Errorf("got %v, want an error that is retried", err)
		}
		return nil
	}))
	testkit.Must(k.Bookkeeper.Reconcile(t.Context(), k.Namespace.ID))(t)
	k.CheckBooks()
}

func TestScheduleGoesOldestFirstAndPastFailures(t *testing.T) {
	k, _ := newStocked(t)
	for _, slug := range []string{"recent", "old", "older", "broken1", "broken2", "broken3"} {
		k.NewNamespace(slug)
	}
	// The broken ones are the oldest, outnumber the workers, and need a repair that the database refuses.
	exec(k, `
		UPDATE namespace_totals t SET last_reconciled_at = now() - ages.age::interval
		FROM namespaces n JOIN (VALUES ('recent', '23h'), ('old', '25h'), ('older', '26h'), ('acme', '27h')) ages (slug, age) USING (slug)
		WHERE n.id = t.namespace_id;
		UPDATE namespace_totals SET components_count = 1000 WHERE last_reconciled_at IS NULL;
		ALTER TABLE ledger ADD CHECK (components_count > -1000)`)
	k.Bookkeeper.Schedule()
	k.StartJobs()
	k.Await(`SELECT count(*) = 3 FROM namespace_totals WHERE last_reconciled_at > now() - interval '1 hour'`)
	k.Await(`SELECT count(*) = 3 FROM river_job WHERE kind = 'reconcile' AND state = 'discarded'`)
	k.Await(`SELECT NOT EXISTS (SELECT FROM ledger) AND (SELECT count(*) FROM storage_history) = 7`)

	rows := testkit.Must(k.Pool.Query(t.Context(), `
		SELECT n.slug FROM river_job j JOIN namespaces n ON n.id = (j.args->>'namespace')::bigint WHERE j.kind = 'reconcile' ORDER BY j.id`))(t)
	if order := testkit.Must(pgx.CollectRows(rows, pgx.RowTo[string]))(t); strings.Join(order, " ") != "broken1 broken2 broken3 acme older old" {
		t.Errorf("the namespaces were enqueued as %v", order)
	}

	exec(k, `UPDATE namespace_totals SET last_reconciled_at = now() - interval '25h' WHERE last_attempted_at IS NULL`)
	next := testkit.Must(accountingdb.New(k.Pool).DueNamespaces(t.Context(), accountingdb.DueNamespacesParams{Age: 24 * time.Hour, Most: 1}))(t)
	if next[0] != testkit.Must(k.Catalog.Namespace(t.Context(), "recent"))(t).ID {
		t.Error("a namespace that has just failed goes before one that is newly due")
	}
}
