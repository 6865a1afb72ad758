package accounting_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
)

func setQuota(k *testkit.Kit, quota *int64) {
	k.T.Helper()
	testkit.Must(k.Catalog.UpdateNamespace(k.T.Context(), testkit.Actor(), k.Namespace.ID, func(n *catalog.Namespace) { n.QuotaBytes = quota }))(k.T)
}

// announced has several runs race, as those of several nodes may, and takes their events out of the log.
func announced(k *testkit.Kit) (actions string) {
	k.T.Helper()
	var runs sync.WaitGroup
	for range 3 {
		runs.Go(func() {
			if _, err := k.Bookkeeper.AnnounceQuotas(k.T.Context()); err != nil {
				k.T.Error(err)
			}
		})
	}
	runs.Wait()
	testkit.Check(k.T, k.Pool.QueryRow(k.T.Context(), `WITH taken AS (DELETE FROM audit_events WHERE action LIKE 'quota.%' RETURNING id, action)
		SELECT coalesce(string_agg(action, ' ' ORDER BY id), '') FROM taken`).Scan(&actions))
	return actions
}

func TestEachCrossingOfAQuotaIsAnnouncedOnce(t *testing.T) {
	k, _ := newStocked(t)
	const both = "quota.warn quota.alert"
	used := int64(120)
	for i, step := range []struct {
		used, quota int64
		want        string
	}{
		{799, 1000, ""}, {800, 1000, "quota.warn"}, {799, 1000, ""}, {801, 1000, ""}, {750, 1000, ""}, {949, 1000, ""},
		{950, 1000, "quota.alert"}, {900, 1000, ""}, {1000, 1000, ""}, {899, 1000, ""}, {950, 1000, "quota.alert"},
		{760, 1000, ""}, {800, 1000, ""}, {749, 1000, ""}, {799, 1000, ""}, {800, 1000, "quota.warn"},
		{100, 1000, ""}, {990, 1000, both},
		// Only the quota changes. A negative one stands for none.
		{990, 5000, ""}, {990, 1200, "quota.warn"}, {990, 500, "quota.alert"}, {990, -1, ""}, {990, 0, both},
		// A slightly larger quota is a new one, whose thresholds lie ahead.
		{0, 0, ""}, {960, 1000, both}, {960, 1050, ""}, {1000, 1050, "quota.alert"},
		{0, 0, ""}, {1 << 62, 1<<63 - 1, ""}, {1 << 62, 1 << 62, both},
	} {
		exec(k, fmt.Sprintf(`INSERT INTO ledger VALUES (DEFAULT, %d, NULL, 0, 0, 0, %d)`, k.Namespace.ID, step.used-used))
		used = step.used
		if setQuota(k, nil); step.quota >= 0 {
			setQuota(k, &step.quota)
		}
		if i%2 == 0 {
			testkit.Must(k.Bookkeeper.Fold(t.Context()))(t)
		}
		if got := announced(k); got != step.want {
			t.Errorf("step %d, %d of %d: announced %q, want %q", i, step.used, step.quota, got, step.want)
		}
	}
}

func TestACrossingOutlivesAFailedAnnouncement(t *testing.T) {
	k, _ := newStocked(t)
	setQuota(k, new(int64(150)))
	exec(k, `ALTER TABLE audit_events ADD CONSTRAINT broken CHECK (action <> 'quota.warn')`)
	if _, err := k.Bookkeeper.AnnounceQuotas(t.Context()); err == nil {
		t.Fatal("the event was recorded")
	}
	exec(k, `ALTER TABLE audit_events DROP CONSTRAINT broken`)
	if got := announced(k); got != "quota.warn" {
		t.Errorf("announced %q", got)
	}
}

func TestManyCrossingsAreAnnouncedByTheTimer(t *testing.T) {
	k, _ := newStocked(t)
	const count = 250
	exec(k, fmt.Sprintf(`WITH made AS (
		INSERT INTO namespaces (slug, quota_bytes, trash_retention_seconds) SELECT 'n' || i, 100, 0 FROM generate_series(1, %d) i RETURNING id
	) INSERT INTO namespace_totals (namespace_id, deduplicated_size_bytes, last_reconciled_at, last_attempted_at) SELECT id, 80, now(), now() FROM made`, count))
	k.Bookkeeper.Schedule()
	k.StartJobs()
	k.Await(`SELECT count(*) = $1 AND count(DISTINCT scope) = $1 FROM audit_events WHERE action = 'quota.warn'`, count)
}
