package graph

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
)

func (s *server) statistics(selection string) *answer {
	s.t.Helper()
	return s.ask(`{ namespace(slug: "acme") { statistics { ` + selection + ` } } }`)
}

func TestBreakdownsAddUp(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	const query = `breakdown { totalBytes unreferencedBytes formats { format sizeBytes } repositories { name trashed sizeBytes } }`
	// A third holder of the 1,000 bytes, which then do not divide.
	s.publish(s.js, catalog.Publication{Package: "big", Version: &catalog.NewVersion{Name: "1"}, Files: []catalog.NewFile{s.file("big.tgz", "", 1000)}})
	s.ask(`mutation { repositoryDelete(path: "acme/jars", force: true) { sizeBytes } }`).lists("sizeBytes", "1030")
	s.exec(`INSERT INTO blobs (namespace_id, size_bytes, sha256, content, unreferenced_at) VALUES ($1, 7, sha256('lost'), '', now())`, s.Namespace.ID)
	s.exec(`UPDATE namespace_totals SET deduplicated_size_bytes = deduplicated_size_bytes + 7 WHERE namespace_id = $1`, s.Namespace.ID)
	s.statistics(query).is(`{"namespace": {"statistics": {"breakdown": {"totalBytes": 1285, "unreferencedBytes": 7,
		"formats": [{"format": "OCI", "sizeBytes": 459}, {"format": "NPM", "sizeBytes": 456}, {"format": "MAVEN", "sizeBytes": 363}],
		"repositories": [{"name": "images", "trashed": false, "sizeBytes": 459}, {"name": "js", "trashed": false, "sizeBytes": 456},
			{"name": "jars", "trashed": true, "sizeBytes": 363}]}}}}`)
	s.statistics(`breakdown { repositories(first: 1) { name } }`).lists("name", "images")
	s.statistics(`breakdown { repositories(first: -1) { name } }`).fails("INVALID first")
	s.NewNamespace("vacant")
	s.ask(`{ namespaces { nodes { statistics { breakdown { formats { sizeBytes } } } } } }`).lists("sizeBytes", "459 456 363 1125")
}

func TestUnfinishedPushesLeaveTheQuota(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	const large = blob.InlineLimit + 1
	other := s.repositoryIn(s.Namespace, "other")
	hold := func(repository *catalog.Repository, pkg string, size int) error {
		upload := s.Upload(bytes.Repeat([]byte("x"), size))
		defer s.Blobs.Discard(t.Context(), upload)
		return s.Catalog.Hold(t.Context(), testkit.Actor(), repository, pkg, upload)
	}
	discard := func(arguments, applied, freed string) {
		t.Helper()
		id := s.ask(`mutation { unfinishedDiscard(repository: "acme/images"` + arguments + `) { id } }`).succeeds().values("id")[0]
		s.Finish(s.Operations.Get(t.Context(), testkit.Must(strconv.ParseInt(id, 10, 64))(t)))
		s.ask(`{ operation(id: "` + id + `") { state appliedCount reclaimableBytes } }`).
			is(`{"operation": {"state": "SUCCEEDED", "appliedCount": ` + applied + `, "reclaimableBytes": ` + freed + `}}`)
	}
	// An image has the 1,000 bytes, another push the 200, and the 300 are pushed again just now.
	for _, size := range []int{large, 1000, 200, 300} {
		testkit.Check(t, hold(s.images, "refused", size))
	}
	testkit.Check(t, hold(s.images, "app", large))
	testkit.Check(t, hold(other, "app", 200))
	s.exec(`UPDATE files SET pushed_at = now() - interval '2 hours'`)
	testkit.Check(t, hold(s.images, "refused", 300))

	got := s.statistics(`unfinishedBytes unfinished { repository { name } layersCount sizeBytes }`)
	got.lists("unfinishedBytes", fmt.Sprint(large+500))
	got.lists("name", "images other")
	got.lists("layersCount", "3 1")
	got.lists("sizeBytes", fmt.Sprint(large+500, 200))
	s.ask(fmt.Sprintf(`mutation { namespaceUpdate(slug: "acme", input: {quotaBytes: %d}) { id } }`, 1278+large+500)).succeeds()
	if err := hold(other, "app", 900); err == nil || !strings.Contains(err.Error(), fmt.Sprintf("unfinished pushes 16 KiB (%d bytes)", large+500)) {
		t.Errorf("a push past the quota: %v", err)
	}

	discard("", "3", fmt.Sprint(large))
	s.statistics(`deduplicatedSizeBytes unfinishedBytes unreferencedBytes`).
		is(`{"namespace": {"statistics": {"deduplicatedSizeBytes": 1778, "unfinishedBytes": 500, "unreferencedBytes": 0}}}`)
	if files := s.StoredFiles(); files != 0 {
		t.Errorf("storage still has %d files", files)
	}
	testkit.Check(t, hold(other, "app", 900))
	discard(`, olderThan: "0s"`, "1", "300")
	s.ask(`mutation { unfinishedDiscard(repository: "acme/images", olderThan: "-1h") { id } }`).fails("INVALID olderThan")

	s.ask(`mutation { repositoryDelete(path: "acme/other", force: true) { id } }`).succeeds()
	s.statistics(`trashedBytes unfinishedBytes unfinished { sizeBytes }`).
		is(`{"namespace": {"statistics": {"trashedBytes": 1100, "unfinishedBytes": 0, "unfinished": []}}}`)
}

func TestAnIndexKeepsItsSizeInTheTrash(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	s.ask(`mutation { repositoryUpdate(path: "acme/images", input: {immutableTags: null}) { id } }`).succeeds()
	s.trashVersion(s.images, "app", "index")
	s.trashVersion(s.images, "app", "amd")
	s.ask(`{ namespace(slug: "acme") { tombstones { nodes { sizeBytes } } } }`).lists("sizeBytes", "1111 1116")

	s.exec(`UPDATE versions SET listed_bytes = 1 WHERE name = 'index' AND deleted_at IS NULL`)
	if repair := s.Finish(s.Bookkeeper.StartReconcile(t.Context(), testkit.Actor(), s.vault.Namespace.ID)); repair.AppliedCount != 1 {
		t.Errorf("the recount corrected %d figures, want the index's size", repair.AppliedCount)
	}
	s.ask(inPackage("rival/vault", "app", `version(name: "index") { totalSizeBytes }`)).lists("totalSizeBytes", "1116")
}

func TestPartsAndBuildsPage(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	const page = " { nodes { name } pageInfo { hasNextPage endCursor } }"
	var files []catalog.NewFile
	for _, build := range []string{"09", "10", "02"} {
		file := s.file("app-"+strings.TrimPrefix(build, "0"), "", 1)
		file.Build = build
		files = append(files, file)
	}
	s.publish(s.jars, catalog.Publication{Package: "lib", Version: &catalog.NewVersion{Name: "1-SNAPSHOT"}, Files: files})
	for query, want := range map[string]string{
		inPackage("acme/jars", "lib", `version(name: "1-SNAPSHOT") { files(orderBy: BUILD_DESC, %s)`+page+" }"): "app-10 app-9 app-2",
		inPackage("acme/images", "app", `version(name: "amd") { manifest { parts(%s)`+page+" } }"):              "base absent base child",
	} {
		if got := strings.Join(s.walk(query), " "); got != want {
			t.Errorf("%s\n got %s\nwant %s", query, got, want)
		}
	}
	parts := func(arguments string) *answer {
		return s.ask(inPackage("acme/images", "app", `version(name: "amd") { manifest { parts`+arguments+` { totalCount nodes { file { sizeBytes } version { name } } } } }`))
	}
	parts("").is(`{"repository": {"package": {"version": {"manifest": {"parts": {"totalCount": 4, "nodes": [
		{"file": {"sizeBytes": 1000}, "version": null}, {"file": null, "version": null},
		{"file": {"sizeBytes": 1000}, "version": null}, {"file": null, "version": {"name": "arm"}}]}}}}}}`)
	parts(`(after: "UE9TSVRJT04AOQ")`).fails("INVALID after") // POSITION, and 9
	parts(`(first: 1001)`).fails("INVALID first")
	s.exec(`UPDATE blobs SET damaged_at = now() WHERE size_bytes = 1`)
	parts("").lists("totalCount", "0")
}
