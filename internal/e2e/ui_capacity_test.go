package e2e

import (
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/testkit"
)

func TestUICapacityShowsTheWholeServer(t *testing.T) {
	t.Parallel()
	server, execute := startServerWithSQL(t)
	s := newSeeder(server, 1024)
	b := newBrowser(t, server)
	s.graphql(`mutation { namespaceCreate(input: {slug: "idle", quotaBytes: 1048576}) { id }
		namespaceUpdate(slug: "default", input: {quotaBytes: 1024000}) { id } }`, nil, nil)
	s.layer("default/oci/app", "refused", 850)
	b.signIn(s.Token)
	b.click("Capacity")
	b.see("holds temporary files and blobs", "Uploads stop at 256 MiB", "Forecast Too little history", "The database is external", "Unfinished pushes 850 KiB")

	testkit.AvoidMidnight()
	execute(`INSERT INTO storage_history SELECT id, (now() AT TIME ZONE 'UTC')::date - ago, 0, (slug = 'default')::int * (850 - 10 * ago) * 1024, 0, 0
		FROM namespaces, generate_series(1, 28) ago`)
	full := "Full around " + time.Now().UTC().AddDate(0, 0, 15).Format("Jan 2, 2006")
	b.reload()
	b.see("Stored 850 KiB Up 10 KiB a day", "default 850 KiB 0 B 0 B 850 KiB 85% of 1,000 KiB "+full, "0% of 1 MiB No growth")
	b.inspect("capacity")
	b.fill("Filter by name", "idl")
	b.seeRows("Namespaces", "idle")

	b.open("/namespaces/default")
	b.see("85% of the 1,000 KiB quota " + full)
	testkit.Eventually(t, "the quota's event", func() bool {
		var log struct{ AuditEvents struct{ TotalCount int } }
		s.graphql(`{ auditEvents(filter: {actions: ["quota.warn"]}) { totalCount } }`, nil, &log)
		return log.AuditEvents.TotalCount == 1
	})
	b.open("/namespaces/default/audit?action=quota.warn")
	b.see("(system)")
	b.open("/webhooks")
	b.click("New webhook", "Send every action", "quota.warn", "quota.alert")
}

func TestThePrivateDatabaseSharesTheDisk(t *testing.T) {
	t.Parallel()
	var got struct {
		Storage struct {
			Capacity struct {
				DatabaseBytes int64
				Disks         []struct{ Holds []string }
			}
		}
	}
	startServer(t, withPrivateDatabase()).graphql(`{ storage { capacity { databaseBytes disks { holds } } } }`, nil, &got)
	if c := got.Storage.Capacity; c.DatabaseBytes == 0 || len(c.Disks) != 1 || len(c.Disks[0].Holds) != 3 {
		t.Errorf("the capacity is %+v", c)
	}
}
