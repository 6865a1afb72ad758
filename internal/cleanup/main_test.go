package cleanup_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/cleanup"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestMain(m *testing.M) {
	testkit.SeedProperties(12)
	pgtest.Main(m)
}

const image = "image"

// yard is a repository of a kit. Its tests call a manifest by a short
// label, which is also its body.
type yard struct {
	*testkit.Kit
	repository *catalog.Repository
	labels     map[string]string
}

func newYard(t *testing.T) *yard {
	t.Parallel()
	return yardOn(testkit.New(t))
}

func yardOn(kit *testkit.Kit) *yard {
	return &yard{Kit: kit, repository: kit.NewRepository(catalog.NewRepository{Name: "one", Format: "TEST"}), labels: map[string]string{}}
}

// in is the same yard with a repository in another namespace.
func (y *yard) in(slug string) *yard {
	other := *y
	spec := catalog.NewRepository{Name: "one", Format: "TEST"}
	other.repository = testkit.Must(y.Catalog.CreateRepository(y.T.Context(), testkit.Actor(), y.NewNamespace(slug).ID, spec))(y.T)
	return &other
}

func digestOf(content string) string { return fmt.Sprintf("sha256:%x", sha256.Sum256([]byte(content))) }

func digestsOf(labels ...string) (digests []string) {
	for _, label := range labels {
		digests = append(digests, digestOf(label))
	}
	return digests
}

// layerSize is large enough for a file on disk.
const layerSize = blob.InlineLimit + 1000

func layer(fill string) string { return strings.Repeat(fill, layerSize) }

// manifest is what to push under a label.
type manifest struct {
	tag, subject, attachedTo string
	layers, children         []string
}

func (y *yard) publication(label string, m manifest) catalog.Publication {
	y.labels[digestOf(label)] = label
	version := &catalog.NewVersion{Name: digestOf(label), Identity: catalog.ContentAddressed, MediaType: "manifest"}
	publication := catalog.Publication{
		Package: image, Version: version, Files: []catalog.NewFile{{Name: "manifest", Role: catalog.RoleManifest, Upload: y.Upload([]byte(label))}},
	}
	if m.subject != "" {
		version.SubjectDigest = digestOf(m.subject)
	}
	if m.tag != "" {
		publication.Tags = []catalog.NewTag{{Name: m.tag}}
	}
	if m.attachedTo != "" {
		publication.Tags = []catalog.NewTag{{Name: m.attachedTo + ".sig", SubjectDigest: digestOf(m.attachedTo)}}
	}
	for _, fill := range m.layers {
		publication.Files = append(publication.Files, catalog.NewFile{Name: fill, Role: catalog.RoleLayer, Upload: y.Upload([]byte(layer(fill)))})
	}
	for _, child := range m.children {
		publication.Children = append(publication.Children, catalog.Child{Name: digestOf(child)})
	}
	return publication
}

func (y *yard) push(label string, m manifest) {
	y.T.Helper()
	testkit.Check(y.T, y.Publish(y.repository, y.publication(label, m)))
}

func (y *yard) filePublication(pkg, version, name, content string, tags ...string) catalog.Publication {
	publication := catalog.Publication{
		Package: pkg, Version: &catalog.NewVersion{Name: version, SortKey: []byte(version)},
		Files: []catalog.NewFile{{Name: name, Upload: y.Upload([]byte(content))}},
	}
	for _, tag := range tags {
		publication.Tags = append(publication.Tags, catalog.NewTag{Name: tag})
	}
	return publication
}

func (y *yard) put(pkg, version, name, content string, tags ...string) {
	y.T.Helper()
	testkit.Check(y.T, y.Publish(y.repository, y.filePublication(pkg, version, name, content, tags...)))
}

func (y *yard) hold(pkg, content string) error {
	upload := y.Upload([]byte(content))
	defer y.Blobs.Discard(y.T.Context(), upload)
	return y.Catalog.Hold(y.T.Context(), testkit.Actor(), y.repository, pkg, upload)
}

func (y *yard) exec(sql string, args ...any) {
	y.T.Helper()
	testkit.Must(y.Pool.Exec(y.T.Context(), sql, args...))(y.T)
}

func (y *yard) strings(sql string, args ...any) []string {
	y.T.Helper()
	rows, _ := y.Pool.Query(y.T.Context(), sql, args...)
	return testkit.Must(pgx.CollectRows(rows, pgx.RowTo[string]))(y.T)
}

func (y *yard) setState(state catalog.NamespaceState) {
	testkit.Must(y.Catalog.UpdateNamespace(y.T.Context(), testkit.Actor(), y.repository.Namespace.ID, func(n *catalog.Namespace) { n.State = state }))(y.T)
}

func manifests(labels ...string) cleanup.Deletion {
	return cleanup.Deletion{Kind: catalog.VersionKind, Package: image, Names: digestsOf(labels...), All: len(labels) == 0}
}

func versions(pkg string, names ...string) cleanup.Deletion {
	return cleanup.Deletion{Kind: catalog.VersionKind, Package: pkg, Names: names, All: len(names) == 0}
}

func packages(names ...string) cleanup.Deletion {
	return cleanup.Deletion{Kind: catalog.PackageKind, Names: names, All: len(names) == 0}
}

func (y *yard) accept(deletion cleanup.Deletion) *operations.Operation {
	y.T.Helper()
	return testkit.Must(y.Cleanup.StartDelete(y.T.Context(), testkit.Actor(), y.repository, deletion, ""))(y.T)
}

func (y *yard) preview(deletion cleanup.Deletion) *operations.Operation {
	y.T.Helper()
	deletion.DryRun = true
	return y.Finish(y.accept(deletion), nil)
}

// delete also checks that a dry run changes nothing and foretells the outcome.
func (y *yard) delete(deletion cleanup.Deletion) *operations.Operation {
	y.T.Helper()
	const changes = `SELECT (SELECT count(*) FROM tombstones) + (SELECT count(*) FROM audit_events) + (SELECT count(*) FROM ledger)`
	before := y.Count(changes)
	preview := y.preview(deletion)
	if y.Count(changes) != before {
		y.T.Error("the dry run changed something")
	}
	done := y.Finish(y.accept(deletion), nil)
	if foretold, got := y.outcomes(preview), y.outcomes(done); foretold != got || *preview.ReclaimableBytes != *done.ReclaimableBytes {
		y.T.Errorf("the dry run said %q and %d bytes, the delete %q and %d", foretold, *preview.ReclaimableBytes, got, *done.ReclaimableBytes)
	}
	return done
}

func (y *yard) undo(op *operations.Operation) *operations.Operation {
	y.T.Helper()
	return y.Finish(y.Trash.StartOnDelete(y.T.Context(), testkit.Actor(), operations.Restore, op))
}

func (y *yard) purge(op *operations.Operation) *operations.Operation {
	y.T.Helper()
	return y.Finish(y.Trash.StartOnDelete(y.T.Context(), testkit.Actor(), operations.Purge, op))
}

// startOn accepts a restore or a purge of the tombstones with the given names or labels.
func (y *yard) startOn(kind operations.Kind, names ...string) *operations.Operation {
	y.T.Helper()
	rows, _ := y.Pool.Query(y.T.Context(), `SELECT id FROM tombstones WHERE name = ANY ($1)`, append(digestsOf(names...), names...))
	ids := testkit.Must(pgx.CollectRows(rows, pgx.RowTo[int64]))(y.T)
	found := testkit.Must(y.Trash.Tombstones(y.T.Context(), ids))(y.T)
	return testkit.Must(y.Trash.StartOnTombstones(y.T.Context(), testkit.Actor(), kind, ids, found))(y.T)
}

func (y *yard) restore(names ...string) *operations.Operation {
	y.T.Helper()
	return y.Finish(y.startOn(operations.Restore, names...), nil)
}

func (y *yard) empty() {
	y.T.Helper()
	y.Finish(y.Trash.StartEmpty(y.T.Context(), testkit.Actor(), y.repository.Namespace, nil))
}

func (y *yard) collect() *operations.Operation {
	y.T.Helper()
	return y.Finish(y.GC.StartCollect(y.T.Context(), testkit.Actor(), y.repository.Namespace))
}

func (y *yard) label(name string) string {
	if label := y.labels[name]; label != "" {
		return label
	}
	return name
}

// outcomes sums an operation up, as in "a:APPLIED b:BLOCKED(parent)".
func (y *yard) outcomes(op *operations.Operation) string {
	y.T.Helper()
	var all []string
	var name, outcome string
	var parents []string
	rows, _ := y.Pool.Query(y.T.Context(), `SELECT name, coalesce(outcome, 'PENDING'), blocked_by FROM operation_entries WHERE operation_id = $1`, op.ID)
	testkit.Must(pgx.ForEachRow(rows, []any{&name, &outcome, &parents}, func() error {
		for _, parent := range parents {
			outcome += "(" + y.label(parent) + ")"
		}
		all = append(all, y.label(name)+":"+outcome)
		return nil
	}))(y.T)
	slices.Sort(all)
	return strings.Join(all, " ")
}

func (y *yard) expect(op *operations.Operation, outcomes string) {
	y.T.Helper()
	if got := y.outcomes(op); got != outcomes || op.State != operations.Succeeded {
		y.T.Errorf("%s is %s with %q, want %q", op.Description, op.State, got, outcomes)
	}
	if entries := int64(len(strings.Fields(outcomes))); *op.TotalCount != entries || op.AppliedCount+op.SkippedCount != entries {
		y.T.Errorf("%s counts %d applied and %d skipped of %d, want %d in all", op.Description, op.AppliedCount, op.SkippedCount, *op.TotalCount, entries)
	}
	y.CheckBooks()
}

func (y *yard) expectMessage(op *operations.Operation, part string) {
	y.T.Helper()
	if got := strings.Join(y.strings(`SELECT message FROM operation_entries WHERE operation_id = $1`, op.ID), "\n"); !strings.Contains(got, part) {
		y.T.Errorf("the entries say %q, want %q among it", got, part)
	}
}

func (y *yard) expectLive(pkg, want string) {
	y.T.Helper()
	if got := y.live(pkg); got != want {
		y.T.Errorf("%s has %q, want %q", pkg, got, want)
	}
}

// live returns what clients see of a package, as in "a=latest b", having checked that it all downloads.
func (y *yard) live(pkg string) string {
	y.T.Helper()
	live := map[string]string{}
	if found, err := y.Catalog.Package(y.T.Context(), y.repository.Target(pkg)); err == nil {
		for _, version := range y.Versions(found) {
			slices.Sort(version.Tags)
			live[strings.Join(append([]string{y.label(version.Name)}, version.Tags...), "=")] = version.Name
			for _, listed := range testkit.Must(y.Catalog.Files(y.T.Context(), &version.Version))(y.T) {
				file := testkit.Must(y.Catalog.File(y.T.Context(), y.repository.Target(pkg), catalog.FileRef{Version: version.Name, Name: listed.Name}))(y.T)
				if sum := sha256.Sum256(testkit.Must(y.Blobs.ReadAll(y.T.Context(), &file.Blob))(y.T)); !bytes.Equal(sum[:], listed.Blob.SHA256) {
					y.T.Errorf("%s of %s is damaged", listed.Name, version.Name)
				}
			}
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(live)), " ")
}

func (y *yard) stored() int64 { return y.Count(`SELECT coalesce(sum(size_bytes), 0) FROM blobs`) }

// expectFrees checks an operation's estimate, and that purge and collection bear it out.
func (y *yard) expectFrees(op *operations.Operation, want int64) {
	y.T.Helper()
	before := y.stored()
	y.purge(op)
	y.collect()
	if fall := before - y.stored(); *op.ReclaimableBytes != want || fall != want {
		y.T.Errorf("%s foretold %d bytes and freed %d, want %d", op.Description, *op.ReclaimableBytes, fall, want)
	}
	y.CheckBooks()
}

func (y *yard) expectNothingLeft() {
	y.T.Helper()
	for _, table := range []string{"tombstones", "packages", "versions", "files", "tags", "blobs", "discards", "uploads"} {
		if left := y.Count("SELECT count(*) FROM " + table); left != 0 {
			y.T.Errorf("%d %s are left", left, table)
		}
	}
	if left := y.StoredFiles(); left != 0 {
		y.T.Errorf("%d files are left on disk", left)
	}
	y.CheckBooks()
}

// failOn makes a statement on a table fail with an SQLSTATE where a condition holds, until the result is called.
func (y *yard) failOn(event, table, condition, state string) (heal func()) {
	y.exec(fmt.Sprintf(`
		CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE EXCEPTION 'refused' USING ERRCODE = '%s'; END $$;
		CREATE TRIGGER refuse BEFORE %s ON %s FOR EACH ROW WHEN (%s) EXECUTE FUNCTION refuse()`, state, event, table, condition))
	return func() { y.exec(`DROP FUNCTION refuse CASCADE`) }
}
