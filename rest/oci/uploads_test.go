package oci_test

import (
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest/resttest"
)

func span(first int, chunk []byte) string { return fmt.Sprintf("%d-%d", first, first+len(chunk)-1) }

// uploadForms are the ways in which clients send a blob. Each returns the closing answer.
func uploadForms(r *registry) map[string]func(data []byte, digest string) *resttest.Response {
	streamed := func(query string) func([]byte, string) *resttest.Response {
		return func(data []byte, digest string) *resttest.Response {
			location := r.Do("PATCH", r.startUpload(app, query), data).Expect(http.StatusAccepted).Header.Get("Location")
			return r.Do("PUT", location+"?digest="+digest, nil)
		}
	}
	return map[string]func([]byte, string) *resttest.Response{
		"one POST": func(data []byte, digest string) *resttest.Response {
			return r.Do("POST", app+"/blobs/uploads/?digest="+digest, data)
		},
		"POST and PUT": func(data []byte, digest string) *resttest.Response {
			return r.Do("PUT", r.startUpload(app, "")+"?digest="+digest, data)
		},
		"one PATCH":             streamed(""),
		"one PATCH with a hint": streamed("?digest-algorithm=sha512"),
		"chunks, the last in the PUT": func(data []byte, digest string) *resttest.Response {
			location, third := r.startUpload(app, ""), len(data)/3
			r.Do("PATCH", location, data[:third], "Content-Range", span(0, data[:third])).Expect(http.StatusAccepted)
			r.Do("PATCH", location, data[third:2*third], "Content-Range", span(third, data[:third])).Expect(http.StatusAccepted)
			return r.Do("PUT", location+"?digest="+digest, data[2*third:], "Content-Range", span(2*third, data[2*third:]))
		},
	}
}

func TestEveryUploadForm(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	var seed byte
	var large, total int
	for form, upload := range uploadForms(r) {
		for _, size := range []int{0, 100, 3 * onDisk} {
			for _, digester := range []func([]byte) string{digestOf, digest512Of} {
				seed++
				data := content(seed, size)
				digest := digester(data)
				t.Log(form, size, digest[:6])
				path := app + "/blobs/" + digest
				expectHeaders(t, upload(data, digest).Expect(http.StatusCreated), "Location", path, "Docker-Content-Digest", digest)
				r.expectContent(path, data)
				expectHeaders(t, r.Do("HEAD", path, nil).Expect(http.StatusOK), "Content-Length", strconv.Itoa(size), "Docker-Content-Digest", digest)
				if total += size; size > onDisk {
					large++
				}
			}
		}
	}
	if files, left := r.StoredFiles(), r.Count(`SELECT (SELECT count(*) FROM uploads) + count(*) FROM upload_sessions`); files != large || left != 0 {
		t.Errorf("%d stored files and %d rows of uploads, want %d and 0", files, left, large)
	}
	if got := r.Counters(r.images).SizeBytes; got != int64(total) {
		t.Errorf("the repository holds %d bytes, want %d", got, total)
	}
	r.CheckBooks()
}

func TestWrongDigestLeavesNothingInAnyForm(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	before, data := r.footprint(), content(1, 3*onDisk)
	for _, upload := range uploadForms(r) {
		expectError(t, upload(data, digestOf(nil)), http.StatusBadRequest, "DIGEST_INVALID", digestOf(data))
		expectError(t, upload(data, digest512Of(nil)), http.StatusBadRequest, "DIGEST_INVALID", digest512Of(data))
		r.expectFootprint(before)
	}
}

func TestUploadResumes(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	data := content(1, 2*onDisk)
	head, tail, location := data[:onDisk], data[onDisk:], r.startUpload(app, "")
	closing := location + "?digest=" + digestOf(data)
	expectHeaders(t, r.Do("GET", location, nil).Expect(http.StatusNoContent), "Range", "0-0")
	expectHeaders(t, r.Do("PATCH", location, head, "Content-Range", span(0, head)).Expect(http.StatusAccepted), "Range", span(0, head))

	before := r.footprint()
	for _, request := range [][2]string{{"PATCH", location}, {"PUT", closing}} {
		method, path := request[0], request[1]
		expectError(t, r.CutOff(method, path, tail), http.StatusBadRequest, "BLOB_UPLOAD_INVALID", "cut off")
		for _, first := range []int{0, onDisk + 1} {
			response := r.Do(method, path, tail, "Content-Range", span(first, tail))
			expectError(t, response, http.StatusRequestedRangeNotSatisfiable, "BLOB_UPLOAD_INVALID", "goes on at byte "+strconv.Itoa(onDisk))
			expectHeaders(t, response, "Range", span(0, head), "Location", location)
		}
		expectError(t, r.Do(method, path, tail, "Content-Range", span(onDisk, tail[1:])), http.StatusBadRequest, "SIZE_INVALID", "Content-Range")
		expectError(t, r.Do(method, path, tail[1:], "Content-Range", span(onDisk, tail)), http.StatusBadRequest, "SIZE_INVALID", "Content-Range")
		for _, malformed := range []string{"bytes", "9-3", "-1-5", "0-99999999999999999999"} {
			expectError(t, r.Do(method, path, tail, "Content-Range", malformed), http.StatusBadRequest, "BLOB_UPLOAD_INVALID", "Content-Range")
		}
	}
	expectError(t, r.Do("PUT", location, tail), http.StatusBadRequest, "DIGEST_INVALID", "digest")
	r.expectFootprint(before)

	expectHeaders(t, r.Do("GET", location, nil).Expect(http.StatusNoContent), "Range", span(0, head), "Location", location)
	r.Do("HEAD", app+"/blobs/"+digestOf(head), nil).Expect(http.StatusNotFound)
	r.Do("PUT", closing, tail, "Content-Range", span(onDisk, tail)).Expect(http.StatusCreated)
	r.expectContent(app+"/blobs/"+digestOf(data), data)
	expectError(t, r.Do("GET", location, nil), http.StatusNotFound, "BLOB_UPLOAD_UNKNOWN", "completed")
}

func TestUploadBelongsToItsImageAndCanBeCancelled(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	before, location := r.footprint(), r.startUpload(app, "")
	r.Do("PATCH", location, content(1, onDisk)).Expect(http.StatusAccepted)
	for _, method := range []string{"GET", "PATCH", "PUT", "DELETE"} {
		expectError(t, r.Do(method, strings.Replace(location, "/app/", "/other/", 1), nil), http.StatusNotFound, "BLOB_UPLOAD_UNKNOWN", "unknown")
	}
	r.Do("DELETE", location, nil).Expect(http.StatusNoContent)
	r.expectFootprint(before)
}

// stream sends a body of unannounced length, as Docker does, and returns the status.
func (r *registry) stream(method, path string, body []byte) int {
	r.T.Helper()
	request := testkit.Must(http.NewRequestWithContext(r.T.Context(), method, r.URL+path, io.MultiReader(strings.NewReader(string(body)))))(r.T)
	request.SetBasicAuth("anyone", r.AdminToken)
	response, err := http.DefaultClient.Do(request)
	testkit.Check(r.T, err)
	defer response.Body.Close()
	return response.StatusCode
}

func TestBadUploadsLeaveNothing(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	before, tooLarge := r.footprint(), content(1, blobLimit+1)
	whole, closing := app+"/blobs/uploads/?digest=", "?digest="+digestOf(tooLarge)
	limit := strconv.Itoa(blobLimit)

	expectError(t, r.Do("POST", whole+digestOf(tooLarge), tooLarge), http.StatusRequestEntityTooLarge, "SIZE_INVALID", limit)
	expectError(t, r.Do("PUT", r.startUpload(app, "")+closing, tooLarge), http.StatusRequestEntityTooLarge, "SIZE_INVALID", limit)
	location := r.startUpload(app, "")
	r.Do("PATCH", location, tooLarge[:blobLimit]).Expect(http.StatusAccepted)
	expectError(t, r.Do("PATCH", location, tooLarge[blobLimit:]), http.StatusRequestEntityTooLarge, "SIZE_INVALID", limit)
	for method, path := range map[string]string{"POST": whole + digestOf(tooLarge), "PATCH": r.startUpload(app, ""), "PUT": r.startUpload(app, "") + closing} {
		if status := r.stream(method, path, tooLarge); status != http.StatusRequestEntityTooLarge {
			t.Errorf("a streamed %s past the limit got %d", method, status)
		}
	}

	expectError(t, r.CutOff("POST", whole+digestOf(tooLarge[:onDisk]), tooLarge[:onDisk]), http.StatusBadRequest, "BLOB_UPLOAD_INVALID", "cut off")
	expectError(t, r.Do("POST", app+"/blobs/uploads/?digest-algorithm=md5", nil), http.StatusBadRequest, "DIGEST_INVALID", "md5")
	for _, digest := range []string{"sha256:abc", "md5:" + strings.Repeat("a", 32), "sha256:" + strings.Repeat("A", 64), "sha512:" + strings.Repeat("a", 64)} {
		for _, request := range [][2]string{
			{"POST", whole}, {"POST", app + "/blobs/uploads/?mount="}, {"GET", app + "/blobs/"}, {"DELETE", app + "/blobs/"},
			{"GET", app + "/manifests/"}, {"PUT", app + "/manifests/"}, {"DELETE", app + "/manifests/"}, {"GET", app + "/referrers/"},
		} {
			expectError(t, r.Do(request[0], request[1]+digest, nil), http.StatusBadRequest, "DIGEST_INVALID", digest)
		}
	}
	r.expectFootprint(before)
}

func TestBlobRangesAndConditions(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	for _, data := range [][]byte{[]byte("<script>alert(1)</script>"), content(1, onDisk)} {
		r.pushBlobs(app, data)
		path := app + "/blobs/" + digestOf(data)
		expectHeaders(t, r.expectContent(path+"?ns=registry.example", data),
			"Content-Type", "application/octet-stream", "X-Content-Type-Options", "nosniff", "Etag", `"`+digestOf(data)+`"`)
		if part := r.Do("GET", path, nil, "Range", "bytes=10-").Expect(http.StatusPartialContent); string(part.Body) != string(data[10:]) {
			t.Error("the range has other bytes")
		}
		r.Do("GET", path, nil, "Range", fmt.Sprintf("bytes=%d-", len(data))).Expect(http.StatusRequestedRangeNotSatisfiable)
		r.Do("GET", path, nil, "If-None-Match", `"`+digestOf(data)+`"`).Expect(http.StatusNotModified)
	}
}

func TestHeadRenewsAHoldPastHalfItsLife(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	data := content(1, 10)
	r.pushBlobs(app, data)
	testkit.Must(r.Pool.Exec(t.Context(), `UPDATE files SET held_until = now() + interval '1 minute'`))(t)
	const renewed = `SELECT count(*) FROM files WHERE held_until > now() + interval '30 minutes'`

	r.Do("HEAD", app+"/blobs/"+digestOf(data), nil, "Authorization", r.bearer("READER", r.images)).Expect(http.StatusOK)
	if r.Count(renewed) != 0 {
		t.Error("a reader renewed the hold")
	}
	r.Do("HEAD", app+"/blobs/"+digestOf(data), nil).Expect(http.StatusOK)
	if r.Count(renewed) != 1 {
		t.Error("a publisher did not renew the hold")
	}
}
