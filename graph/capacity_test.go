package graph

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/testkit"
)

func (s *server) setQuota(slug string, quota int) {
	s.t.Helper()
	s.ask(fmt.Sprintf(`mutation { namespaceUpdate(slug: %q, input: {quotaBytes: %d}) { id } }`, slug, quota)).succeeds()
}

func TestTheServersContentsAreItsNamespaces(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	s.NewNamespace("vacant")
	s.ask(`mutation { repositoryDelete(path: "rival/vault", force: true) { id } }`).succeeds()
	s.trashVersion(s.js, "left-pad", "1.9.0")
	testkit.Check(t, s.Catalog.Hold(t.Context(), testkit.Actor(), s.images, "refused", s.Upload(bytes.Repeat([]byte("x"), 500))))
	testkit.Must(s.Bookkeeper.Fold(t.Context()))(t)
	s.exec(`INSERT INTO blobs (namespace_id, size_bytes, sha256, content, unreferenced_at) VALUES ($1, 7, sha256('lost'), '', now())`, s.Namespace.ID)
	s.exec(`INSERT INTO ledger VALUES (DEFAULT, $1, NULL, 0, 0, 0, 7)`, s.Namespace.ID)
	s.ask(`{ storage { contents { deduplicatedSizeBytes trashedBytes unreferencedBytes unfinishedBytes } } }`).
		is(`{"storage": {"contents": {"deduplicatedSizeBytes": 2910, "trashedBytes": 1165, "unreferencedBytes": 7, "unfinishedBytes": 500}}}`)

	s.setQuota("acme", 9000)
	s.setQuota("vacant", 0)
	s.NewNamespace("bare")
	s.setQuota("rival", 1300)
	for order, want := range map[string][]string{
		"SIZE_DESC": {"acme", "rival", "bare", "vacant"}, "QUOTA_DESC": {"rival", "acme", "vacant", "bare"}, "NAME_ASC": {"acme", "bare", "rival", "vacant"},
	} {
		after := ""
		for _, slug := range want {
			got := s.ask(fmt.Sprintf(`{ storage { namespaces(orderBy: %s, first: 1, after: %q) { nodes { slug } pageInfo { endCursor } } } }`, order, after))
			got.lists("slug", slug)
			after = got.values("endCursor")[0]
		}
	}
	s.ask(`{ storage { namespaces(text: "VA") { totalCount } } }`).lists("totalCount", "2")
	s.ask(`{ storage { namespaces(after: "nonsense") { totalCount } } }`).fails("INVALID after")
	s.as(s.NewToken(access.Admin, access.InNamespace(s.Namespace.ID))).ask(`{ storage { contents { trashedBytes } } }`).is(`{"storage": null}`)
}

func TestForecastsFollowTheHistory(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	testkit.AvoidMidnight()
	const (
		quotas = `{ namespaces { nodes { statistics { quotaForecast { outlook fullOn } } } } }`
		server = `{ storage { capacity { storedGrowthBytesPerDay databaseGrowthBytesPerDay } } }`
		today  = `(now() AT TIME ZONE 'UTC')::date`
	)
	s.setQuota("acme", 1278+50*100)
	s.ask(quotas).lists("outlook", "TOO_LITTLE_HISTORY")
	s.ask(server).is(`{"storage": {"capacity": {"storedGrowthBytesPerDay": null, "databaseGrowthBytesPerDay": null}}}`)

	// Each grows by 100 a day, with an import ten days ago, and grew much faster before the last four weeks.
	s.exec(`INSERT INTO storage_history SELECT id, ` + today + ` - ago, 0, 1e9 - ago * 100 - (ago > 10)::int * 1e8 - greatest(ago - 29, 0) * 1e6, 0, 0
		FROM namespaces, generate_series(1, 90) ago`)
	s.exec(`INSERT INTO database_history SELECT ` + today + ` - ago, 1e7 - ago * 70, 1e4 - ago * 30 FROM generate_series(1, 40) ago`)
	s.ask(quotas).is(`{"namespaces": {"nodes": [{"statistics": {"quotaForecast": {"outlook": "FILLING", "fullOn": "` +
		time.Now().UTC().AddDate(0, 0, 50).Format(time.DateOnly) + `"}}}, {"statistics": {"quotaForecast": null}}]}}`)
	s.ask(server).is(`{"storage": {"capacity": {"storedGrowthBytesPerDay": 200, "databaseGrowthBytesPerDay": 70}}}`)
	// The kit's database is external.
	s.ask(`{ storage { capacity { disks { holds forecast { growthBytesPerDay } } } } }`).
		is(`{"storage": {"capacity": {"disks": [{"holds": ["SCRATCH", "BLOBS"], "forecast": {"growthBytesPerDay": 170}}]}}}`)
	s.setQuota("acme", 1278)
	s.ask(quotas).lists("outlook", "FULL")

	testkit.Check(t, s.Catalog.Hold(t.Context(), testkit.Actor(), s.vault, "large", s.Upload(make([]byte, blob.InlineLimit+1))))
	for range 2 {
		testkit.Check(t, s.Planner.RecordDatabase(t.Context()))
	}
	if days, inline := s.Count(`SELECT count(*) FROM database_history`), s.Count(`SELECT inline_bytes FROM database_history WHERE size_bytes > 1e6 AND day = `+today); days != 30 || inline != 1278+1125 {
		t.Errorf("the database's history has %d days, and today %d inline bytes", days, inline)
	}
}

func TestAQuotaEventReachesTheLogAndAWebhook(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	s.ask(`mutation { webhookCreate(input: {scope: "acme", url: "http://127.0.0.1:1/hook", actions: ["quota.alert"]}) { secret } }`).succeeds()
	s.setQuota("acme", 1300)
	testkit.Must(s.Bookkeeper.AnnounceQuotas(t.Context()))(t)
	got := s.ask(`{ auditEvents(scope: "acme", filter: {actions: ["quota.*"]}) { nodes { action actor name changes { to } } } }`)
	got.lists("action", "quota.alert quota.warn")
	got.lists("actor", "(system) (system)")
	got.lists("to", "1278 1300 95 1278 1300 80")
	if queued := s.Count(`SELECT count(*) FROM webhook_deliveries`); queued != 1 {
		t.Errorf("%d deliveries are queued", queued)
	}
}
