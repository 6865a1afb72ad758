package usage_test

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
	"github.com/purser-registry/purser/internal/usage"
)

func TestMain(m *testing.M) {
	testkit.SeedProperties(6)
	pgtest.Main(m)
}

type books struct{ *yard.Yard }

func newBooks(t *testing.T) books {
	b := books{yard.New(t)}
	b.measure()
	return b
}

func (b books) measure() { testkit.Check(b.T, b.Books.Measure(b.T.Context())) }

func (b books) beside(name string) books {
	other := *b.Yard
	other.Repository = testkit.Must(b.Catalog.CreateRepository(b.T.Context(), testkit.Actor(), b.Repository.Namespace.ID, catalog.NewRepository{Name: name, Format: "TEST"}))(b.T)
	return books{&other}
}

// wait moves the history back, as if so many days had passed with no node running.
func (b books) wait(days int) {
	for _, table := range strings.Fields("usage_days growth_by_repository growth_by_package former_accounts served_by_repository served_by_package") {
		b.Exec(fmt.Sprintf(`CREATE TEMP TABLE moved ON COMMIT DROP AS TABLE %[1]s; UPDATE moved SET day = day - %[2]d;
			DELETE FROM %[1]s; INSERT INTO %[1]s TABLE moved`, table, days))
	}
}

func (b books) pass(days int) {
	b.wait(days)
	b.measure()
}

func (b books) serve(pkg string, bytes int) {
	b.Exec(`WITH p AS (INSERT INTO served_by_package VALUES ($1, $2, $3, $4, $5, 1))
		INSERT INTO served_by_repository AS r VALUES ($1, $2, $3, $5, 1)
		ON CONFLICT (day, repository_id) DO UPDATE SET served_bytes = r.served_bytes + $5, downloads_count = r.downloads_count + 1`,
		ago(0), b.Repository.Namespace.ID, b.Repository.ID, pkg, bytes)
}

func (b books) destroy() {
	testkit.Must(b.Catalog.DeleteRepository(b.T.Context(), testkit.Actor(), b.Repository, true))(b.T)
	b.Empty()
}

func ago(days int) string { return time.Now().UTC().AddDate(0, 0, -days).Format(time.DateOnly) }

func over(from, to int, by usage.Level) usage.Question {
	return usage.Question{From: ago(from), To: ago(to), By: by, Order: usage.NameOrder, First: 1000}
}

func reader(scope access.Scope) *access.Principal {
	return &access.Principal{UserID: 1, Grants: []access.Grant{{Role: access.Reader, Scope: scope}}}
}

func (b books) report(q usage.Question) *usage.Report {
	b.T.Helper()
	return testkit.Must(b.Books.Report(b.T.Context(), b.Admin, q))(b.T)
}

func figures(r *usage.Row) [5]int64 {
	return [5]int64{r.StartBytes, r.EndBytes, int64(r.ByteDays), r.ServedBytes, r.DownloadsCount}
}

func plus(a, b [5]int64) [5]int64 {
	for i := range a {
		a[i] += b[i]
	}
	return a
}

// expect takes rows as "name [start end byteDays served downloads]", and checks that they make up the total.
func (b books) expect(caller *access.Principal, q usage.Question, want ...string) {
	b.T.Helper()
	report := testkit.Must(b.Books.Report(b.T.Context(), caller, q))(b.T)
	var got []string
	var sum [5]int64
	for _, row := range report.Items {
		text := row.Name
		if row.Kind != usage.Content {
			text += " " + string(row.Kind)
		}
		if row.Deleted {
			text += " deleted"
		}
		got, sum = append(got, fmt.Sprint(text, " ", figures(row))), plus(sum, figures(row))
	}
	if got, want := strings.Join(got, "\n"), strings.Join(want, "\n"); got != want || sum != figures(report.Total) {
		b.T.Errorf("%s from %s to %s, with the total %v:\n%s\nwant\n%s", q.By, q.From, q.To, figures(report.Total), got, want)
	}
}

func sized(fill string, size int) string { return strings.Repeat(fill, size) }

func TestASharedBlobIsDividedAmongRepositoriesAndThenPackages(t *testing.T) {
	one := newBooks(t)
	two := one.beside("two")
	one.Put("a", "1", "f", sized("x", 101))
	one.Put("a", "2", "f", sized("x", 101))
	one.Put("b", "1", "f", sized("x", 101))
	two.Put("a", "1", "f", sized("x", 101))
	two.Put("c", "1", "f", sized("y", 7))
	two.Purge(two.Delete(yard.Packages("c")))
	two.serve("", 5)
	for range 2 {
		one.expect(one.Admin, over(0, 0, usage.ByNamespace), "acme [0 108 108 5 1]")
		one.expect(one.Admin, over(0, 0, usage.ByRepository), "acme UNREFERENCED [0 7 7 0 0]", "acme/one [0 51 51 0 0]", "acme/two [0 50 50 5 1]")
		one.expect(one.Admin, over(0, 0, usage.ByPackage),
			"acme UNREFERENCED [0 7 7 0 0]", "acme/one/a [0 26 26 0 0]", "acme/one/b [0 25 25 0 0]", "acme/two OTHER [0 0 0 5 1]", "acme/two/a [0 50 50 0 0]")
		testkit.Must(one.Bookkeeper.Fold(t.Context()))(t)
	}
	one.pass(1)
	// Nothing may show that another repository has the same content.
	outsider := reader(access.InRepository(one.Repository))
	one.expect(outsider, over(1, 0, usage.ByNamespace), "acme [0 101 202 0 0]")
	one.expect(outsider, over(1, 0, usage.ByPackage), "acme/one/a [0 51 102 0 0]", "acme/one/b [0 50 100 0 0]")
}

func TestDaysWithoutANodeAreCarriedAndOldOnesForgotten(t *testing.T) {
	b := newBooks(t)
	b.Put("still", "1", "f", sized("s", 100))
	b.pass(1)
	b.Put("a", "1", "f", sized("a", 10))
	b.pass(1)
	b.Put("a", "2", "f", sized("b", 20))
	b.serve("a", 9)
	b.wait(3)
	// The same before the measurement and after it.
	for range 2 {
		var got []string
		for _, day := range b.report(over(6, 0, usage.ByPackage)).Days {
			got = append(got, fmt.Sprint(day.Bytes, day.ServedBytes, day.Carried))
		}
		if want := "[0 0 false 100 0 false 110 0 false 130 9 false 130 0 true 130 0 true 130 0 false]"; fmt.Sprint(got) != want {
			t.Errorf("got the days %v, want %s", got, want)
		}
		b.expect(b.Admin, over(4, 2, usage.ByPackage), "acme/one/a [0 30 70 9 1]", "acme/one/still [100 100 300 0 0]")
		b.expect(b.Admin, over(1, 0, usage.ByRepository), "acme/one [130 130 260 0 0]")
		b.measure()
	}
	b.pass(1)
	if rows := b.Count(`SELECT count(*) FROM growth_by_package`); rows != 3 {
		t.Errorf("three changes took %d rows", rows)
	}
	for testkit.Must(b.Books.Forget(t.Context(), 4*24*time.Hour, 1))(t) == 1 {
	}
	b.expect(b.Admin, over(4, 0, usage.ByPackage), "acme/one/a [10 30 150 9 1]", "acme/one/still [100 100 500 0 0]")
	if rows, since := b.Count(`SELECT count(*) FROM growth_by_package`), b.report(over(9, 0, usage.ByPackage)).RecordedSince; rows != 1 || since != ago(5) {
		t.Errorf("%d rows are left, since %s", rows, since)
	}
}

func TestWhatIsDeletedStaysOnTheBillButNotOnItsSuccessors(t *testing.T) {
	home := newBooks(t)
	old := books{home.In("team")}
	brief := old.beside("brief")
	home.Exec(`UPDATE namespaces SET labels = '{"centre": "north"}' WHERE slug = 'team'; UPDATE repositories SET labels = '{"centre": "south"}' WHERE name = 'brief'`)
	old.Put("a", "1", "f", sized("a", 10))
	home.pass(1)
	brief.serve("a", 3)
	brief.destroy()
	old.expect(reader(access.InRepository(brief.Repository)), over(1, 0, usage.ByRepository))
	old.expect(reader(access.InNamespace(old.Repository.Namespace.ID)), over(1, 0, usage.ByRepository), "team/brief deleted [0 0 0 3 1]", "team/one [0 10 20 0 0]")
	labelled := over(1, 0, usage.ByNamespace)
	labelled.Label = new("centre")
	old.expect(reader(access.InRepository(old.Repository)), labelled, " UNLABELLED [0 10 20 0 0]")
	old.destroy()
	old.Collect()
	testkit.Check(t, home.Catalog.DeleteNamespace(t.Context(), testkit.Actor(), old.Repository.Namespace.ID))

	successor := books{home.In("team")}
	successor.Put("a", "1", "f", sized("a", 4))
	named := over(1, 0, usage.ByRepository)
	named.Repository = new("team/one")
	home.expect(home.Admin, named, "team/one deleted [0 0 10 0 0]", "team/one [0 4 4 0 0]")
	home.expect(home.Admin, over(1, 0, usage.ByNamespace), "team deleted [0 0 10 3 1]", "team [0 4 4 0 0]")
	home.expect(home.Admin, labelled, " UNLABELLED [0 4 4 0 0]", "north [0 0 10 0 0]", "south [0 0 0 3 1]")
	owner := reader(access.InNamespace(successor.Repository.Namespace.ID))
	home.expect(owner, named, "team/one [0 4 4 0 0]")
	named.Repository = new("team/brief")
	if _, err := home.Books.Report(t.Context(), owner, named); !fault.Is(err, fault.NotFound) {
		t.Errorf("the earlier owner's repository gave %v", err)
	}

	for range 3 {
		home.pass(1)
	}
	testkit.Must(home.Books.Forget(t.Context(), 24*time.Hour, 100))(t)
	if left := home.Count(`SELECT (SELECT count(*) FROM former_accounts) + (SELECT count(*) FROM held_by_package WHERE repository_id = $1)`, old.Repository.ID); left != 0 {
		t.Errorf("%d rows outlast the retention", left)
	}
}

func TestADayIsMeasuredOnceWhateverFails(t *testing.T) {
	b := newBooks(t)
	b.Put("a", "1", "f", sized("a", 10))
	b.wait(1)
	heal := b.FailOn("INSERT", "usage_days", "true", "58030")
	if b.Books.Measure(t.Context()) == nil || b.Count(`SELECT count(*) FROM held_by_package`) != 0 {
		t.Error("a measurement that failed left rows")
	}
	heal()
	var nodes sync.WaitGroup
	for range 3 {
		nodes.Go(func() {
			if err := b.Books.Measure(t.Context()); err != nil {
				t.Error(err)
			}
		})
	}
	nodes.Wait()
	b.Put("a", "2", "f", sized("b", 5))
	b.measure()
	b.expect(b.Admin, over(1, 0, usage.ByPackage), "acme/one/a [0 15 25 0 0]")
}

func TestPagesFollowEachOrder(t *testing.T) {
	b := newBooks(t)
	b.Put("a", "1", "f", sized("a", 30))
	b.Put("b c", "1", "f", sized("b", 30))
	b.pass(1)
	b.Put("d", "1", "f", sized("d", 40))
	b.Put("e", "1", "f", sized("e", 5))
	b.Purge(b.Delete(yard.Packages("a")))
	b.Collect()
	b.serve("e", 1)
	for order, want := range map[usage.Order]string{
		usage.NameOrder: "a,b c,d,e,", usage.EndBytesOrder: "d,b c,e,a,", usage.GrowthOrder: "d,e,b c,a,", usage.ByteDaysOrder: "d,b c,e,a,", usage.ServedBytesOrder: "e,a,b c,d,",
	} {
		q, got := over(0, 0, usage.ByPackage), ""
		q.Order, q.First = order, 1
		for more := true; more && len(got) < 50; {
			page := b.report(q)
			got += *page.Items[0].Package + ","
			q.After, more = *page.EndCursor, page.HasNextPage
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", order, got, want)
		}
		q.By = usage.ByRepository
		if _, err := b.Books.Report(t.Context(), b.Admin, q); !fault.Is(err, fault.Invalid) {
			t.Errorf("another level's cursor gave %v", err)
		}
	}
}

func TestAClockThatRanAheadLeavesNoWrongDay(t *testing.T) {
	b := newBooks(t)
	b.Put("a", "1", "f", sized("a", 10))
	b.pass(1)
	b.pass(300)
	b.Put("a", "2", "f", sized("b", 20))
	b.pass(1)
	// The clock is put right, and two days go by.
	b.pass(-301)
	b.pass(1)
	b.pass(1)
	b.expect(b.Admin, over(3, 0, usage.ByPackage), "acme/one/a [0 30 100 0 0]")
	b.expect(b.Admin, over(1, 1, usage.ByRepository), "acme/one [30 30 30 0 0]")
}
