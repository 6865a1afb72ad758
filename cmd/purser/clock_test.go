package main

import (
	"net/http"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

func (c *tenant) count(t *testing.T, query string) (count int64) {
	t.Helper()
	testkit.Check(t, c.Pool.QueryRow(t.Context(), query).Scan(&count))
	return count
}

func (c *tenant) putJar(version string) string {
	path := c.mavenPath("maven1", "org:app", version, mavenFile("org:app", version, ".jar"))
	c.expect(c.send(http.MethodPut, path, "", version), http.StatusCreated)
	return path
}

// A clock that is years ahead sees every stored time years back, which is how this test makes it.
func TestAJumpOfTheClockPausesScheduledRemovals(t *testing.T) {
	t.Parallel()
	c := startNode(t, "--sweep-interval", "50ms", "--log-level", "error").newTenant(t, "acme")
	c.putJar("1")
	c.putJar("2")
	c.expect(c.delete(c.putJar("3")), http.StatusNoContent)
	c.graphql(`mutation { repositoryCleanupPolicySet(path: "acme/maven1", policy: {rules: [{keepNewest: 1}]}) { id } }`)
	events := c.count(t, `SELECT count(*) FROM audit_events`)
	testkit.Must(c.Pool.Exec(t.Context(), strings.ReplaceAll(`
		UPDATE clock SET seen_at = seen_at - YEARS; UPDATE tombstones SET purge_at = purge_at - YEARS;
		UPDATE audit_events SET occurred_at = occurred_at - YEARS; UPDATE cleanup_policies SET updated_at = updated_at - YEARS`, "YEARS", "interval '2 years'")))(t)

	const rounds = `SELECT min(runs) FROM (SELECT count(*) AS runs FROM river_job WHERE state = 'completed' AND kind IN ('sweep', 'policies', 'forget_events') GROUP BY kind) each`
	testkit.Eventually(t, "the first sweeps", func() bool { return c.count(t, `SELECT coalesce((`+rounds+`), 0)`) > 0 })
	began := c.count(t, rounds)
	testkit.Eventually(t, "more sweeps", func() bool { return c.count(t, rounds) > began+3 })
	if c.count(t, `SELECT count(*) FROM tombstones`) != 1 || c.count(t, `SELECT count(*) FROM audit_events`) != events || c.count(t, `SELECT count(*) FROM operations`) != 0 {
		t.Error("the trash was purged, events were forgotten, or a policy ran")
	}
	if pauses := c.graphql(`{ storage { pauses } }`).Raw; !strings.Contains(pauses, "clock went from") {
		t.Errorf("the pause does not show: %s", pauses)
	}

	testkit.Check(t, runCommand(t, "storage", "adopt", "--data", c.flags.Data, "--database-url", c.flags.DatabaseURL))
	testkit.Eventually(t, "the removals to go on", func() bool {
		return c.count(t, `SELECT count(*) FROM tombstones WHERE name = '1'`) == 1 &&
			c.count(t, `SELECT (SELECT count(*) FROM tombstones WHERE name = '3') + count(*) FROM audit_events WHERE occurred_at < now() - interval '1 year'`) == 0
	})
}

func TestTimesInTheFutureStallNoPolicy(t *testing.T) {
	t.Parallel()
	c := startNode(t, "--sweep-interval", "50ms").newTenant(t, "acme")
	c.putJar("1")
	c.putJar("2")
	c.graphql(`mutation { repositoryCleanupPolicySet(path: "acme/maven1", policy: {rules: [{keepNewest: 1}]}) { id } }`)
	testkit.Must(c.Pool.Exec(t.Context(), strings.ReplaceAll(`
		UPDATE clock SET seen_at = seen_at + WEEKS; UPDATE cleanup_policies SET updated_at = updated_at + WEEKS;
		INSERT INTO cleanup_runs SELECT repository_id, namespace_id, 0, now() + WEEKS FROM cleanup_policies`, "WEEKS", "interval '3 weeks'")))(t)
	testkit.Eventually(t, "the policy to run", func() bool { return c.count(t, `SELECT count(*) FROM tombstones WHERE name = '1'`) == 1 })
}

// From here, a clock that has been put right looks like one that has fallen behind.
func TestOnlyAnOperatorBringsContentBackFromTheFuture(t *testing.T) {
	t.Parallel()
	c := startNode(t, "--sweep-interval", "50ms", "--log-level", "error").newTenant(t, "acme")
	c.expect(c.delete(c.putJar("1")), http.StatusNoContent)
	testkit.Must(c.Pool.Exec(t.Context(), strings.ReplaceAll(`
		UPDATE clock SET seen_at = seen_at + YEAR; UPDATE versions SET pushed_at = pushed_at + YEAR;
		UPDATE tombstones SET deleted_at = deleted_at + YEAR, purge_at = purge_at + YEAR`, "YEAR", "interval '1 year'")))(t)
	testkit.Eventually(t, "the jump to be seen", func() bool { return c.count(t, `SELECT count(jumped_from) FROM clock`) == 1 })
	const ahead = `SELECT (SELECT count(*) FROM versions WHERE pushed_at > now()) + count(*) FROM tombstones WHERE purge_at > now() + interval '8 days'`
	if c.count(t, ahead) != 2 {
		t.Error("times were changed unasked")
	}
	testkit.Check(t, runCommand(t, "storage", "adopt", "--data", c.flags.Data, "--database-url", c.flags.DatabaseURL))
	if c.count(t, ahead) != 0 || c.count(t, `SELECT count(*) FROM tombstones WHERE purge_at > now() + interval '6 days'`) != 1 {
		t.Error("times are still in the future, or the trash has lost its week")
	}
}

func TestAdoptingRefusesTheWrongFolder(t *testing.T) {
	t.Parallel()
	c := startNode(t, "--log-level", "error+1").newTenant(t, "acme")
	c.expect(c.npmPublish("npm1", "lib", "1.0.0", sharedContents()[4]), http.StatusCreated)
	adopt := []string{"storage", "adopt", "--data", t.TempDir(), "--database-url", c.flags.DatabaseURL}
	if err := runCommand(t, adopt...); err == nil || !strings.Contains(err.Error(), "--blobs-are-lost") {
		t.Errorf("got %v", err)
	}
	testkit.Check(t, runCommand(t, append(adopt, "--blobs-are-lost")...))
}
