package trash_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
	"github.com/purser-registry/purser/internal/trash"
)

func previewEmpty(y *yard.Yard, matching trash.Filter) *operations.Operation {
	y.T.Helper()
	return y.Finish(y.Trash.StartEmpty(y.T.Context(), testkit.Actor(), y.Namespace, nil, matching, true))
}

// applyPurge checks that a dry run foretold its bytes.
func applyPurge(y *yard.Yard, preview *operations.Operation, want int64) *operations.Operation {
	y.T.Helper()
	const held = `SELECT coalesce(sum(size_bytes), 0) FROM blobs b WHERE EXISTS (SELECT FROM files WHERE blob_id = b.id)`
	before := y.Count(held)
	purge := y.Finish(y.Trash.StartApply(y.T.Context(), testkit.Actor(), preview))
	if freed := before - y.Count(held); *preview.ReclaimableBytes != want || freed != want {
		y.T.Errorf("%s foretold %d bytes and freed %d, want %d", preview.Description, *preview.ReclaimableBytes, freed, want)
	}
	return purge
}

func TestAPreviewOfEmptyingIsAllThatIsPurged(t *testing.T) {
	y := yard.New(t)
	y.Put("lib", "1", "jar", "shared")
	y.Put("lib", "2", "jar", "shared")
	y.Put("lib", "3", "jar", "own")
	y.Put("other", "later", "jar", "own")
	y.Delete(yard.Versions("lib"))
	preview := previewEmpty(y, trash.Filter{})
	y.Expect(preview, "1:APPLIED 2:APPLIED 3:APPLIED")
	later := y.Delete(yard.Versions("other"))
	y.Expect(applyPurge(y, preview, int64(len("shared"))), "1:APPLIED 2:APPLIED 3:APPLIED")
	y.Expect(y.Undo(later), "later:APPLIED")
	if again := y.Finish(y.Trash.StartApply(t.Context(), testkit.Actor(), preview)); again.AppliedCount != 3 {
		t.Errorf("applying it again gave %+v", again)
	}
}

func TestAPurgeNamesTheTrashInsideIt(t *testing.T) {
	y := yard.New(t)
	y.Put("lib", "1", "jar", "1", "old")
	y.Put("lib", "1", "pom", "pom")
	y.Put("lib", "2", "jar", "22")
	y.Put("lib", "3", "jar", "333")
	y.Put("other", "4", "jar", "4444")
	y.DeletePOM()
	y.Delete(yard.LibTags("old"))
	y.Delete(yard.Versions("lib", "1", "2"))
	y.Delete(yard.Versions("other"))
	y.Delete(yard.Packages("lib"))
	y.Expect(previewEmpty(y, trash.Filter{Kind: new(catalog.VersionKind), Text: "lib"}), "1:APPLIED 2:APPLIED old:APPLIED pom:APPLIED")

	const all = "1:APPLIED 2:APPLIED lib:APPLIED old:APPLIED pom:APPLIED"
	preview := previewEmpty(y, trash.Filter{Kind: new(catalog.PackageKind)})
	y.Expect(preview, all)
	if inside := y.Count(`SELECT count(*) FROM operation_entries WHERE operation_id = $1 AND reason = 'goes with the package lib'`, preview.ID); inside != 4 {
		t.Errorf("%d entries say that they go with the package", inside)
	}
	y.Expect(applyPurge(y, preview, 9), all)

	y.Put("live", "5", "jar", "55555")
	testkit.Must(y.Catalog.DeleteRepository(t.Context(), testkit.Actor(), y.Repository, true))(t)
	if bytes := *previewEmpty(y, trash.Filter{}).ReclaimableBytes; bytes != 9 {
		t.Errorf("the repository frees %d bytes", bytes)
	}
	y.Expect(y.Finish(y.StartOn(operations.Purge, y.Repository.Name), nil), "4:APPLIED one:APPLIED")
}

func TestAPreviewOfAPurgeKeepsWhatAnIndexLists(t *testing.T) {
	y := yard.New(t)
	y.PushTree()
	deleted := y.Delete(yard.Manifests())
	y.Expect(previewEmpty(y, trash.Filter{Text: yard.DigestOf("amd")}), "amd:BLOCKED(inner)")
	y.Expect(previewEmpty(y, trash.Filter{}), "amd:APPLIED arm:APPLIED inner:APPLIED outer:APPLIED")
	preview := y.Finish(y.Trash.StartOnDelete(t.Context(), testkit.Actor(), operations.Purge, deleted, true))
	y.Expect(applyPurge(y, preview, *deleted.ReclaimableBytes), "amd:APPLIED arm:APPLIED inner:APPLIED outer:APPLIED")
}

func TestTheTrashInsideAPackageIsListedAcrossPages(t *testing.T) {
	y := yard.New(t)
	const versions = operations.PageSize + 50
	y.SeedVersions(1, versions+1)
	y.Exec(`INSERT INTO tombstones (namespace_id, kind, repository_id, package_id, version_id, package_name, version_name, name, deleted_by, deleted_at, purge_at)
		SELECT namespace_id, 'VERSION', repository_id, package_id, id, 'p1', '', name, 'admin', now(), now() FROM versions LIMIT $1`, versions)
	y.Finish(y.Accept(yard.Packages("p1")), nil)
	if preview := previewEmpty(y, trash.Filter{Kind: new(catalog.PackageKind)}); preview.AppliedCount != versions+1 || *preview.ReclaimableBytes != 64*(versions+1) {
		t.Errorf("it lists %d items of %d bytes", preview.AppliedCount, *preview.ReclaimableBytes)
	}
}

func TestAnEarlierReleaseCannotMistakeAPreviewForAPurge(t *testing.T) {
	y := yard.New(t)
	y.Finish(y.Trash.StartApply(t.Context(), testkit.Actor(), previewEmpty(y, trash.Filter{})))
	y.Finish(y.Trash.StartEmpty(t.Context(), testkit.Actor(), y.Namespace, nil, trash.Filter{Text: "a"}, false))
	rows, _ := y.Pool.Query(t.Context(), `SELECT request FROM operations`)
	for _, request := range testkit.Must(pgx.CollectRows(rows, pgx.RowTo[[]byte]))(t) {
		var asPurge struct {
			IDs []int64 `json:"ids"`
		}
		var asDelete struct {
			Names []string `json:"names"`
		}
		if json.Unmarshal(request, &asPurge) == nil || json.Unmarshal(request, &asDelete) == nil {
			t.Errorf("it can read %s", request)
		}
	}
}

func TestTheTrashInsideARestoredPackageIsSpared(t *testing.T) {
	y := yard.New(t)
	y.Put("lib", "1", "jar", "1")
	y.Put("lib", "2", "jar", "22")
	y.Delete(yard.Versions("lib", "1"))
	y.Delete(yard.Packages("lib"))
	preview := previewEmpty(y, trash.Filter{Kind: new(catalog.PackageKind)})
	y.Expect(preview, "1:APPLIED lib:APPLIED")
	y.Expect(y.Finish(y.StartOn(operations.Restore, "lib"), nil), "lib:APPLIED")
	y.Expect(y.Finish(y.Trash.StartApply(t.Context(), testkit.Actor(), preview)), "1:BLOCKED lib:NOT_FOUND")
}

func TestAPreviewIsAppliedAgainOnlyOnceARestoreHasEnded(t *testing.T) {
	y := yard.New(t)
	y.Put("lib", "1", "jar", "1")
	preview := y.Preview(yard.Versions("lib", "1"))
	apply := func() (*operations.Operation, error) {
		return y.Cleanup.StartApply(t.Context(), testkit.Actor(), preview)
	}
	first := y.Finish(apply())
	y.Finish(y.StartOn(operations.Restore, "1"), nil)
	second := y.Finish(apply())
	if y.Expect(second, "1:APPLIED"); second.ID == first.ID {
		t.Error("a delete that was restored by hand still stands")
	}
	undo := y.Finish(y.Trash.StartOnDelete(t.Context(), testkit.Actor(), operations.Restore, second, false))
	y.Exec(fmt.Sprint(`UPDATE operations SET finished_at = NULL, state = 'RUNNING' WHERE id = `, undo.ID))
	if _, err := apply(); !fault.Is(err, fault.Conflict) {
		t.Errorf("applying during an undo: %v", err)
	}
}
