package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/riverqueue/river"
	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/testkit"
)

const oneDay = 24 * time.Hour

// passADay moves every stored time a day back, which is all that a clock a day ahead would see. The
// server keeps running, and learns of it as of a change to the settings.
func (c *tenant) passADay(t *testing.T) {
	t.Helper()
	testkit.Check(t, c.Cache.UpdateSettings(t.Context(), func(tx postgres.Tx) error {
		// A date can be part of a key, so it makes a detour past those of the other rows.
		_, err := tx.Exec(t.Context(), `DO $$ DECLARE step text; BEGIN
			FOR step IN
				SELECT format('UPDATE %I SET %s', table_name, string_agg(format('%I = %1$I - %L::interval', column_name, back), ', '))
				FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
				JOIN (VALUES (1, 'timestamp with time zone', '24 hours'), (2, 'date', '1001 days'), (3, 'date', '-1000 days')) moves (turn, data_type, back) USING (data_type)
				WHERE table_schema = 'public' AND table_type = 'BASE TABLE' AND is_generated = 'NEVER' AND table_name !~ '^(river_|goose_|changes$)'
				GROUP BY table_name, turn ORDER BY turn
			LOOP EXECUTE step; END LOOP; END $$`)
		return err
	}))
}

// timer is the job that one of the server's timers asks for.
type timer struct{ kind string }

func (t timer) Kind() string               { return t.kind }
func (timer) InsertOpts() river.InsertOpts { return jobs.Once(jobs.Periodic) }

// ring returns once the timers' jobs, and all that they lead to, are done.
func (c *tenant) ring(t *testing.T, kinds ...string) {
	t.Helper()
	for _, kind := range kinds {
		testkit.Check(t, c.Jobs.Enqueue(t.Context(), timer{kind}))
	}
	testkit.Eventually(t, fmt.Sprint("the jobs of ", kinds), func() bool {
		return c.count(t, `SELECT count(*) FROM river_job WHERE finalized_at IS NULL`) == 0
	})
}

func TestEverythingAgesOnItsDay(t *testing.T) {
	t.Parallel()
	testkit.AvoidMidnight()
	// The test rings the timers itself, so that no job sees half of a step.
	n := startNode(t, "--sweep-interval", "1h", "--trash-retention", "3d", "--audit-retention", "6d")
	c := &tenant{testNode: n, t: t}
	testkit.Eventually(t, "the jobs of a start", func() bool { return c.count(t, `SELECT count(*) FROM river_job WHERE kind = 'record_history'`) > 0 })
	c.ring(t)
	c = n.newTenant(t, "acme")

	// No two sets of these sizes have the same sum, and each is too large to live in a row.
	const deleted, unused, used, kept, layer = 20_000, 40_000, 80_000, 160_000, 320_000
	path := func(version string) string {
		return c.mavenPath("maven1", "org:app", version, mavenFile("org:app", version, ".jar"))
	}
	for version, size := range map[string]int{"deleted": deleted, "unused": unused, "used": used, "kept": kept} {
		c.expect(c.send(http.MethodPut, path(version), "", strings.Repeat("x", size)), http.StatusCreated)
	}
	loose := strings.Repeat("x", layer)
	c.expect(c.ociUpload("oci1", "app", loose, digestOf(loose), false), http.StatusCreated)
	c.operate(`versionsBulkDelete(input: {repository: "acme/maven1", package: "org:app", names: ["deleted"], dryRun: false})`)
	preview := c.operate(`packagesBulkDelete(input: {repository: "acme/maven1", all: true, dryRun: true})`).Get("id").Str
	c.graphql(`mutation { repositoryCleanupPolicySet(path: "acme/maven1", policy: {rules: [{notDownloadedFor: "2d", keep: ["kept"]}], maxSharePercent: 100}) { id } }`)
	token := c.graphql(`mutation { tokenCreate(input: {name: "brief", role: READER, expiresAt: %q}) { secret } }`, time.Now().Add(3*oneDay).Format(time.RFC3339)).Get("secret").Str

	type state struct {
		Live, Trash                   string
		Stored, Trashed, Unreferenced int64
		Files                         int
		Token, Preview, FirstEvents   bool
	}
	look := func() state {
		found := c.graphql(`{ namespace(slug: "acme") { tombstones { nodes { name } } statistics { deduplicatedSizeBytes trashedBytes unreferencedBytes } } }`)
		live := c.graphql(`{ repository(path: "acme/maven1") { package(name: "org:app") { versions { nodes { name } } } } }`)
		names := func(list gjson.Result) string {
			var all []string
			for _, node := range list.Array() {
				all = append(all, node.Get("name").Str)
			}
			return strings.Join(slices.Sorted(slices.Values(all)), " ")
		}
		return state{
			Live: names(live.Get("package.versions.nodes")), Trash: names(found.Get("tombstones.nodes")), Files: c.storedFiles(),
			Stored: found.Get("statistics.deduplicatedSizeBytes").Int(), Trashed: found.Get("statistics.trashedBytes").Int(),
			Unreferenced: found.Get("statistics.unreferencedBytes").Int(), Token: c.works(token),
			Preview:     gjson.Get(c.askAs(adminToken, fmt.Sprintf(`{ operation(id: %q) { id } }`, preview)).body, "data.operation.id").Exists(),
			FirstEvents: c.count(t, `SELECT count(*) FROM audit_events WHERE action = 'namespace.create'`) > 0,
		}
	}

	want := state{
		Live: "kept unused used", Trash: "deleted", Stored: deleted + unused + used + kept + layer, Trashed: deleted, Files: 5,
		Token: true, Preview: true, FirstEvents: true,
	}
	collect := func() { want.Stored, want.Unreferenced, want.Files = want.Stored-want.Unreferenced, 0, want.Files-1 }
	purge := func(size int64, left string) {
		want.Trash, want.Trashed, want.Unreferenced = left, want.Trashed-size, size
	}
	days := []func(){
		0: func() {},
		1: func() {
			want.Unreferenced = layer
			c.expect(c.get(path("used")), http.StatusOK)
			testkit.Eventually(t, "the download to count", func() bool {
				return c.count(t, `SELECT count(*) FROM versions WHERE last_downloaded_at IS NOT NULL`) == 1
			})
		},
		2: func() { collect(); want.Live, want.Trash, want.Trashed = "kept used", "deleted unused", deleted+unused },
		3: func() {
			want.Live, want.Trashed, want.Token = "kept", deleted+unused+used, false
			purge(deleted, "unused used")
		},
		4: collect,
		5: func() { purge(unused, "used") },
		6: func() { collect(); purge(used, ""); want.FirstEvents = false },
		7: func() { collect(); want.Preview = false },
	}
	var history []string
	for day, change := range days {
		if day > 0 {
			c.passADay(t)
		}
		change()
		c.ring(t, "sweep", "policies")
		c.ring(t, "tidy", "forget_events", "record_history")
		if got := look(); got != want {
			t.Fatalf("on day %d:\ngot  %+v\nwant %+v", day, got, want)
		}
		history = append(history, fmt.Sprintf(`{"date":%q,"deduplicatedSizeBytes":%d,"trashedBytes":%d,"unreferencedBytes":%d}`,
			time.Now().UTC().AddDate(0, 0, day+1-len(days)).Format(time.DateOnly), want.Stored, want.Trashed, want.Unreferenced))
	}

	for asked, want := range map[int][]string{30: history, 3: history[len(history)-3:]} {
		got := c.graphql(`{ namespace(slug: "acme") { statistics { history(days: %d) { date deduplicatedSizeBytes trashedBytes unreferencedBytes } } } }`, asked)
		if got, want := got.Get("statistics.history").Raw, "["+strings.Join(want, ",")+"]"; got != want {
			t.Errorf("the history of %d days:\ngot  %s\nwant %s", asked, got, want)
		}
	}
	if pauses := c.graphql(`{ storage { pauses } }`).Get("pauses").Array(); len(pauses) > 0 {
		t.Errorf("days were taken for a jump of the clock: %s", pauses)
	}
	c.expect(c.get(path("kept")), http.StatusOK)
	testkit.CheckBooks(t, c.Pool)
}
