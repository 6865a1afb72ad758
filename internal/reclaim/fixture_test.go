package reclaim_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/reclaim"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
)

func TestMain(m *testing.M) {
	testkit.SeedProperties(12)
	pgtest.Main(m)
}

const everything = 1 << 50

func cacheBeside(y *yard.Yard) *yard.Yard {
	cache := *y
	spec := catalog.NewRepository{Name: "cache", Format: "TEST"}
	cache.Repository = testkit.Must(y.Catalog.CreateRepository(y.T.Context(), testkit.Actor(), y.Repository.Namespace.ID, spec))(y.T)
	y.Exec(`UPDATE repositories SET kind = 'REMOTE' WHERE id = $1`, cache.Repository.ID)
	return &cache
}

// passDays moves every push, download and restore of the yard's namespace back, and lets its holds lapse.
func passDays(y *yard.Yard, days int) {
	for _, set := range []string{
		`versions SET pushed_at = pushed_at - $1::interval, untagged_at = untagged_at - $1::interval, last_downloaded_at = last_downloaded_at - $1::interval`,
		`packages SET last_downloaded_at = last_downloaded_at - $1::interval`,
		`repositories SET restored_at = restored_at - $1::interval`,
		`packages SET restored_at = restored_at - $1::interval`,
		`versions SET restored_at = restored_at - $1::interval`,
		`files SET pushed_at = pushed_at - $1::interval, held_until = held_until - $1::interval`,
	} {
		y.Exec(`UPDATE `+set+` WHERE namespace_id = $2`, time.Duration(days)*24*time.Hour, y.Repository.Namespace.ID)
	}
}

func download(y *yard.Yard, name string) {
	y.Exec(`UPDATE versions SET last_downloaded_at = now() WHERE repository_id = $1 AND name IN ($2, $3)`, y.Repository.ID, name, yard.DigestOf(name))
}

func putPrerelease(y *yard.Yard, version, content string, tags ...string) {
	publication := y.FilePublication("lib", version, "jar", content, tags...)
	publication.Version.Prerelease = true
	testkit.Check(y.T, y.Publish(y.Repository, publication))
}

// putBuild adds a jar and a POM to a snapshot that is in use.
func putBuild(y *yard.Yard, build, content string) {
	for variant, body := range map[string]string{"jar": content, "pom": "pom"} {
		publication := y.FilePublication("app", "SNAPSHOT", build+"."+variant, body, "nightly")
		publication.Version.Prerelease, publication.Files[0].Build, publication.Files[0].Variant = true, build, variant
		testkit.Check(y.T, y.Publish(y.Repository, publication))
	}
}

func putDocument(y *yard.Yard, pkg, content string) {
	testkit.Check(y.T, y.Publish(y.Repository, catalog.Publication{Package: pkg, Files: []catalog.NewFile{{Name: "list", Upload: y.Upload([]byte(content))}}}))
}

func plan(y *yard.Yard, target int64) *operations.Operation {
	y.T.Helper()
	return succeeded(y, y.Finish(y.Reclaim.StartPlan(y.T.Context(), testkit.Actor(), y.Repository.Namespace, target)))
}

func succeeded(y *yard.Yard, op *operations.Operation) *operations.Operation {
	y.T.Helper()
	if op.State != operations.Succeeded {
		y.T.Fatalf("%s is %s: %s", op.Description, op.State, y.Outcomes(op))
	}
	return op
}

// without revises a plan, leaving out steps, and the entries with some names or labels.
func without(y *yard.Yard, op *operations.Operation, steps []reclaim.StepKind, names ...string) *operations.Operation {
	y.T.Helper()
	items := y.Texts(`SELECT target_kind || ':' || target_id FROM operation_entries WHERE operation_id = $1 AND name = ANY ($2)`, op.ID, append(yard.DigestsOf(names...), names...))
	return succeeded(y, y.Finish(y.Reclaim.StartRevision(y.T.Context(), testkit.Actor(), op, steps, items)))
}

func apply(y *yard.Yard, op *operations.Operation) *operations.Operation {
	y.T.Helper()
	return succeeded(y, y.Finish(y.Reclaim.StartApply(y.T.Context(), testkit.Actor(), op)))
}

// figures sums the steps up, as in "TRASH:2:40".
func figures(y *yard.Yard, op *operations.Operation) string {
	var steps []string
	for _, step := range testkit.Must(reclaim.ReportOf(op))(y.T).Steps {
		if step.Count > 0 {
			steps = append(steps, fmt.Sprintf("%s:%d:%d", step.Kind, step.Count, step.Bytes))
		}
	}
	return strings.Join(steps, " ")
}

func expectFigures(y *yard.Yard, op *operations.Operation, want string) {
	y.T.Helper()
	if got := figures(y, op); got != want {
		y.T.Errorf("the steps are %q, want %q: %s", got, want, y.Outcomes(op))
	}
}

// expectKept applies a plan, which must do all that it said, and free what it promised in each step.
func expectKept(y *yard.Yard, op *operations.Operation) {
	y.T.Helper()
	before := y.Stored()
	done := apply(y, op)
	byEntry := y.Count(`SELECT coalesce(sum(promised_bytes), 0) FROM operation_entries WHERE operation_id = $1`, op.ID)
	if fall := before - y.Stored(); fall != *op.ReclaimableBytes || fall != *done.ReclaimableBytes || fall != byEntry || done.SkippedCount > 0 {
		y.T.Errorf("%d bytes were promised, %d by the entries, %d reported and %d freed: %s %q", *op.ReclaimableBytes, byEntry, *done.ReclaimableBytes, fall,
			y.Outcomes(done), y.Texts(`SELECT message FROM operation_entries WHERE operation_id = $1 AND message <> ''`, done.ID))
	}
	expectFigures(y, done, figures(y, op))
	if files := y.Count(`SELECT count(storage_key) FROM blobs`); int64(y.StoredFiles()) != files {
		y.T.Errorf("storage has %d files for %d blobs", y.StoredFiles(), files)
	}
	y.CheckBooks()
}

// stock gives each step something, of 1, 2, 4 and so on times 100 bytes.
func stock(y *yard.Yard) (cache *yard.Yard) {
	cache = cacheBeside(y)
	sized := func(hundreds int) string { return strings.Repeat("x", 100*hundreds) }
	y.Put("lib", "purged", "jar", sized(1))
	y.Purge(y.Delete(yard.Versions("lib", "purged")))
	testkit.Check(y.T, y.Hold("broken", sized(2)))
	cache.Put("lib", "cached", "jar", sized(4))
	y.Put("lib", "deleted", "jar", sized(8))
	y.Delete(yard.Versions("lib", "deleted"))
	putBuild(y, "a", sized(16))
	putBuild(y, "b", "new")
	putPrerelease(y, "beta", sized(32))
	y.Put("lib", "release", "jar", sized(64))
	passDays(y, 100)
	return cache
}

const stocked = "UNREFERENCED:1:100 LAPSED_PUSHES:1:200 CACHES:1:400 TRASH:1:800 OLD_BUILDS:2:1600 UNUSED:1:3200"

func hostedBeside(y *yard.Yard) *yard.Yard {
	other := *y
	other.Repository = y.NewRepository(catalog.NewRepository{Name: "other", Format: "TEST"})
	return &other
}
