package e2e

import (
	"fmt"
	"net/http"
	"path"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/blob/s3test"
	"github.com/purser-registry/purser/internal/testkit"
)

// checkUndoAcrossNodes has one node undo what the other deleted. It ends the first node.
func checkUndoAcrossNodes(t *testing.T, one, two *server) {
	versions := []string{"2", "3"}
	awaitAll := func(s *server, status int) {
		t.Helper()
		for _, version := range versions {
			testkit.Eventually(t, fmt.Sprint(status, " for ", version), func() bool {
				got, body := s.send(http.MethodGet, jarPath(version), "")
				return got == status && (got != http.StatusOK || body == jarContent(version))
			})
		}
	}
	awaitBoth := func(s *server, id string) {
		t.Helper()
		var got gjson.Result
		testkit.Eventually(t, "operation "+id, func() bool {
			got = s.ask(`{ operation(id: %q) { state appliedCount finishedAt } }`, id)
			return got.Get("finishedAt").Str != ""
		})
		if got.Get("state").Str != "SUCCEEDED" || got.Get("appliedCount").Int() != 2 {
			t.Fatalf("operation %s ended as %s", id, got.Raw)
		}
	}
	// Both nodes then remember that the jars are gone.
	deleteOn := func(s *server) (undo string) {
		t.Helper()
		id := s.ask(`mutation { versionsBulkDelete(input: {repository: "default/maven", package: "com.example:lib", names: ["2", "3"], dryRun: false}) { id } }`).Get("id").Str
		awaitBoth(s, id)
		awaitAll(one, http.StatusNotFound)
		awaitAll(two, http.StatusNotFound)
		return fmt.Sprintf(`mutation { operationUndo(id: %q) { id } }`, id)
	}
	for _, version := range versions {
		one.expect(http.StatusCreated, http.MethodPut, jarPath(version), jarContent(version))
	}

	awaitBoth(one, two.ask("%s", deleteOn(one)).Get("id").Str)
	awaitAll(one, http.StatusOK)
	awaitAll(two, http.StatusOK)

	// An undo outlasts the node on which it was begun.
	begun := one.ask("%s", deleteOn(two)).Get("id").Str
	one.terminate()
	awaitBoth(two, begun)
	awaitAll(two, http.StatusOK)
}

// checkTheBucketShrinks compares the counter with what S3 itself lists, at each step of a delete. It
// begins with the jar 1 in the trash, and with 2 and 3 live.
func checkTheBucketShrinks(t *testing.T, s *server, bucket *s3test.Server) {
	counted := func() int64 {
		return s.ask(`{ namespace(slug: "default") { statistics { deduplicatedSizeBytes } } }`).Get("statistics.deduplicatedSizeBytes").Int()
	}
	expect := func(after string, want int64) {
		t.Helper()
		if got := counted(); got != want {
			t.Fatalf("after %s %d bytes are counted, want %d", after, got, want)
		}
		testkit.Eventually(t, fmt.Sprintf("the bucket to hold %d bytes after %s", want, after), func() bool {
			var held int64
			for object := range bucket.Client.Client.ListObjects(t.Context(), s3test.Bucket, minio.ListObjectsOptions{Prefix: "blobs/", Recursive: true}) {
				must(t, object.Err)
				// The marks of the storage's owner are at the top.
				if path.Dir(object.Key) != "blobs" {
					held += object.Size
				}
			}
			return held == want
		})
	}
	operate := func(mutation string) {
		t.Helper()
		if got := s.operate(mutation); got.Get("state").Str != "SUCCEEDED" {
			t.Fatalf("%s: %s", mutation, got.Raw)
		}
	}
	before := counted()
	s.expect(http.StatusCreated, http.MethodPut, jarPath("4"), jarContent("3"))
	expect("a push of the same bytes", before)
	operate(`versionsBulkDelete(input: {repository: "default/maven", package: "com.example:lib", names: ["2", "3"], dryRun: false})`)
	operate(`garbageCollect(namespace: "default")`)
	expect("a delete", before)
	operate(`trashEmpty(namespace: "default")`)
	expect("a purge", before)
	operate(`garbageCollect(namespace: "default")`)
	expect("a collection", before-int64(len(jarContent("1")+jarContent("2"))))
	if s.expect(http.StatusOK, http.MethodGet, jarPath("4"), "") != jarContent("3") {
		t.Error("the jar that shared its bytes has changed")
	}
}
