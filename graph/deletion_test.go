package graph

import (
	"strconv"
	"testing"

	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/testkit"
)

// run starts an operation with a mutation, does its work, and returns its ID.
func (s *server) run(mutation string) string {
	s.t.Helper()
	id := s.ask("mutation { " + mutation + " { id } }").values("id")[0]
	s.Finish(&operations.Operation{ID: testkit.Must(strconv.ParseInt(id, 10, 64))(s.t)}, nil)
	return id
}

func TestPreviewApplyUndoPurgeAndCollect(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	const result = `query($id: ID!) { operation(id: $id) { description state dryRun totalCount appliedCount reclaimableBytes } }`
	preview := s.run(`versionsBulkDelete(input: {repository: "acme/js", package: "left-pad", filter: {name: "1.*"}, dryRun: true})`)
	s.ask(result, "id", preview).is(`{"operation": {"description": "Delete the matching versions of left-pad in acme/js",
		"state": "SUCCEEDED", "dryRun": true, "totalCount": 2, "appliedCount": 2, "reclaimableBytes": 81}}`)
	versions := inPackage("acme/js", "left-pad", "versions(orderBy: VERSION_ASC) { nodes { name } }")
	s.ask(versions).lists("name", "1.9.0 1.10.0 2.0.0-rc")

	deleted := s.run(`operationApply(id: "` + preview + `")`)
	s.ask(versions).lists("name", "2.0.0-rc")
	s.run(`operationUndo(id: "` + deleted + `")`)
	s.ask(versions).lists("name", "1.9.0 1.10.0 2.0.0-rc")

	deleted = s.run(`operationApply(id: "` + preview + `")`)
	const statistics = `{ namespace(slug: "acme") { statistics { trashedBytes unreferencedBytes } } }`
	s.ask(statistics).is(`{"namespace": {"statistics": {"trashedBytes": 81, "unreferencedBytes": 0}}}`)
	s.run(`operationPurge(id: "` + deleted + `")`)
	s.ask(statistics).is(`{"namespace": {"statistics": {"trashedBytes": 0, "unreferencedBytes": 81}}}`)
	s.ask(result, "id", s.run(`garbageCollect(namespace: "acme")`)).lists("reclaimableBytes", "81")
	s.CheckBooks()
}

func TestAnOperationSaysWhatBecameOfIt(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	s.exec(`UPDATE repositories SET immutable_tags = '{}'`)
	expect := func(id, appliedAs, trashed, tags string) {
		t.Helper()
		s.ask(`query($id: ID!) { operation(id: $id) { appliedAs { id } trashedCount entries { nodes { tags } } } }`, "id", id).
			is(`{"operation": {"appliedAs": ` + appliedAs + `, "trashedCount": ` + trashed + `, "entries": {"nodes": [{"tags": ` + tags + `}]}}}`)
	}
	preview := s.run(`versionsBulkDelete(input: {repository: "acme/images", package: "app", names: ["index"], dryRun: true})`)
	expect(preview, "null", "0", `["edge", "v1"]`)
	expect(s.run(`tagsBulkDelete(input: {repository: "acme/images", package: "app", names: ["edge"]})`), "null", "1", `[]`)

	deleted := s.run(`operationApply(id: "` + preview + `")`)
	expect(preview, `{"id": "`+deleted+`"}`, "0", `["v1"]`)
	expect(deleted, "null", "1", `["v1"]`)
	s.run(`operationUndo(id: "` + deleted + `")`)
	expect(deleted, "null", "0", `["v1"]`)
	s.ask(`{ namespace(slug: "acme") { operations(previews: false) { nodes { kind undoneBy { kind } } } } }`).is(`{"namespace": {"operations": {"nodes": [
		{"kind": "RESTORE", "undoneBy": null}, {"kind": "DELETE", "undoneBy": {"kind": "RESTORE"}}, {"kind": "DELETE", "undoneBy": null}]}}}`)

	again := s.run(`operationApply(id: "` + preview + `")`)
	s.run(`operationPurge(id: "` + again + `")`)
	expect(preview, `{"id": "`+again+`"}`, "0", `[]`)
	expect(again, "null", "0", `[]`)
}

func TestTheTrashIsListedAndFiltered(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	s.exec(`UPDATE repositories SET immutable_tags = '{}'`)
	deleted := s.run(`versionsBulkDelete(input: {repository: "acme/images", package: "app", names: ["index"]})`)
	s.run(`tagsBulkDelete(input: {repository: "acme/images", package: "app", all: true})`)
	s.trashVersion(s.js, "left-pad", "1.9.0")
	s.ask(`mutation { repositoryDelete(path: "acme/jars") { id } }`).fails("CONFLICT", "force: true")
	s.ask(`mutation { repositoryDelete(path: "acme/jars", force: true) { kind repository package name deletedBy reclaimableBytes operation { id } } }`).
		is(`{"repositoryDelete": {"kind": "REPOSITORY", "repository": "acme/jars", "package": null, "name": "jars", "deletedBy": "admin",
			"reclaimableBytes": 30, "operation": null}}`)

	trash := func(arguments, fields string) *answer {
		return s.ask(`{ namespace(slug: "acme") { tombstones(` + arguments + `) { nodes { ` + fields + ` } } } }`)
	}
	for arguments, want := range map[string]string{
		`first: 9`: "jars 1.9.0 sig-index index", `kind: VERSION`: "1.9.0 index", `repository: "js"`: "1.9.0", `repository: "acme/jars"`: "jars",
		`repository: "rival/js"`: "", `text: "PAD"`: "1.9.0", `text: "edge"`: "index", `text: "%"`: "",
	} {
		trash(arguments, "name").lists("name", want)
	}
	trash(`text: "edge"`, "tags reclaimableBytes operation { id }").
		is(`{"namespace": {"tombstones": {"nodes": [{"tags": ["edge", "v1"], "reclaimableBytes": 3, "operation": {"id": "` + deleted + `"}}]}}}`)

	restored := s.run(`tombstonesRestore(ids: ["1", "999"])`)
	s.ask(`{ operation(id: "`+restored+`") { entries { nodes { outcome } } } }`).lists("outcome", "APPLIED NOT_FOUND")
	s.run(`trashEmpty(namespace: "acme", repository: "acme/jars")`)
	trash(`first: 9`, "name").lists("name", "1.9.0 sig-index")
}

func TestBadDeletesNameTheirField(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	for mutation, want := range map[string]string{
		`manifestsBulkDelete(input: {repository: "acme/images", image: "app"})`:                               "INVALID digests",
		`manifestsBulkDelete(input: {repository: "acme/images", image: "app", digests: ["latest"]})`:          "INVALID digests",
		`manifestsBulkDelete(input: {repository: "acme/js", image: "app", all: true})`:                        "INVALID repository",
		`versionsBulkDelete(input: {repository: "acme/js", package: "a", names: [], all: false})`:             "INVALID names",
		`packagesBulkDelete(input: {repository: "acme/js", filter: {}})`:                                      "INVALID filter",
		`packagesBulkDelete(input: {repository: "acme/js", names: ["a"], filter: {tagged: false}})`:           "INVALID names",
		`tagsBulkDelete(input: {repository: "acme/missing", package: "a", all: true})`:                        "NOT_FOUND",
		`packagesBulkDelete(input: {repository: "acme/js", names: ["a"], except: ["b"]})`:                     "INVALID except",
		`manifestsBulkDelete(input: {repository: "acme/images", image: "app", all: true, expectedTags: "["})`: "INVALID expectedTags",
		`namespaceCleanupPreview(slug: "acme", rules: [])`:                                                    "INVALID rules",
		`tombstonesPurge(ids: [])`:  "INVALID ids",
		`tombstonesPurge(ids: [1])`: "NOT_FOUND",
	} {
		s.ask("mutation { " + mutation + " { id } }").fails(want)
	}
	s.ask(`mutation { namespaceUpdate(slug: "acme", input: {state: FROZEN}) { id } }`).succeeds()
	s.ask(`mutation { packagesBulkDelete(input: {repository: "acme/js", all: true}) { id } }`).fails("READ_ONLY")
}
