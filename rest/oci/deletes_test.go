package oci_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
)

func TestDeletingTagsAndManifests(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	layer := content(1, 10)
	body, manifest := encode(imageOf(layer)), app+"/manifests/"+digestIn(r.pushImage(app, "a", layer))
	r.pushManifest(app, "b", imageOf(layer))
	size := r.Counters(r.images).SizeBytes

	r.expectContent(app+"/manifests/a", body)
	r.Do("DELETE", app+"/manifests/a", nil).Expect(http.StatusAccepted)
	r.Do("GET", app+"/tags/list", nil).Expect(http.StatusOK, `["b"]`)
	r.expectContent(manifest, body)
	r.expectContent(app+"/blobs/"+digestOf(layer), layer)

	r.Do("DELETE", manifest, nil).Expect(http.StatusAccepted)
	for _, path := range []string{app + "/manifests/a", app + "/manifests/b", manifest, "/v2/acme/images/never/manifests/a"} {
		expectError(t, r.Do("GET", path, nil), http.StatusNotFound, "MANIFEST_UNKNOWN", "")
		expectError(t, r.Do("DELETE", path, nil), http.StatusNotFound, "MANIFEST_UNKNOWN", "")
	}
	expectError(t, r.Do("GET", app+"/blobs/"+digestOf(layer), nil), http.StatusNotFound, "BLOB_UNKNOWN", digestOf(layer))
	if got, tombstones := r.Counters(r.images), r.Count(`SELECT count(*) FROM tombstones`); got.Artifacts != 0 || got.SizeBytes != size || tombstones != 2 {
		t.Errorf("got %+v and %d tombstones, want the tag and the manifest in the trash", got, tombstones)
	}

	// The same digest comes back with its layers and without its old tags.
	r.pushManifest(app, "c", imageOf(layer))
	r.Do("GET", app+"/tags/list", nil).Expect(http.StatusOK, `["c"]`)
	r.expectContent(app+"/blobs/"+digestOf(layer), layer)
	r.CheckBooks()
}

func TestAnIndexNeverLacksAChild(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	image := r.pushImage(app, "")
	inner := r.pushManifest(app, "", indexOf(image))
	outer := r.pushManifest(app, "1", indexOf(inner))
	expectError(t, r.Do("DELETE", app+"/manifests/"+digestIn(image), nil), http.StatusConflict, "DENIED", digestIn(inner))
	expectError(t, r.Do("DELETE", app+"/manifests/"+digestIn(inner), nil), http.StatusConflict, "DENIED", digestIn(outer))
	for _, each := range []object{outer, inner, image} {
		r.Do("DELETE", app+"/manifests/"+digestIn(each), nil).Expect(http.StatusAccepted)
	}
	r.pushManifest(app, "2", indexOf(inner, inner))
	r.expectContent(app+"/manifests/"+digestIn(image), encode(imageOf()))
	r.CheckBooks()
}

func TestDeletingBlobs(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	used, spare := content(1, 10), content(2, 10)
	image := r.pushImage(app, "1", used)
	r.pushBlobs(app, spare)
	expectError(t, r.Do("DELETE", app+"/blobs/"+digestOf(used), nil), http.StatusMethodNotAllowed, "UNSUPPORTED", digestIn(image))
	r.expectContent(app+"/blobs/"+digestOf(spare), spare)
	r.Do("DELETE", app+"/blobs/"+digestOf(spare), nil).Expect(http.StatusAccepted)
	for _, method := range []string{"GET", "DELETE"} {
		expectError(t, r.Do(method, app+"/blobs/"+digestOf(spare), nil), http.StatusNotFound, "BLOB_UNKNOWN", digestOf(spare))
	}
	r.CheckBooks()
}

func TestImmutableTags(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	r.repository("releases", catalog.RepositorySettings{ImmutableTags: []string{"v*", "sha*"}})
	const image = "/v2/acme/releases/app"
	layer := content(1, 10)
	first := r.pushImage(image, "v1")
	r.pushBlobs(image, layer)

	before := r.footprint()
	r.pushManifest(image, "v1", imageOf())
	expectError(t, r.putManifest(image, "v1", imageOf(layer)), http.StatusConflict, "DENIED", "v1 is immutable")
	expectError(t, r.putManifest(image, "free?tag=v1", imageOf(layer)), http.StatusConflict, "DENIED", "v1 is immutable")
	for _, reference := range []string{"v1", digestIn(first)} {
		expectError(t, r.Do("DELETE", image+"/manifests/"+reference, nil), http.StatusConflict, "DENIED", "immutable tag v1")
	}
	r.expectFootprint(before)

	attachment := strings.Replace(digestIn(first), ":", "-", 1)
	for _, tag := range []string{"latest", attachment, attachment + ".sig", attachment + ".att", attachment + ".sbom"} {
		r.pushManifest(image, tag, imageOf())
		r.pushManifest(image, tag, imageOf(layer))
		r.expectContent(image+"/manifests/"+tag, encode(imageOf(layer)))
	}
	if attached := r.Count(`SELECT count(*) FROM tags WHERE subject_digest = $1`, digestIn(first)); attached != 4 {
		t.Errorf("%d tags are attached to the image, want 4", attached)
	}
	expectError(t, r.Do("DELETE", image+"/manifests/"+attachment+".sig", nil), http.StatusConflict, "DENIED", "immutable tag v1")
	r.pushManifest(image, attachment+".other", imageOf())
	r.putManifest(image, attachment+".other", imageOf(layer)).Expect(http.StatusConflict)
}

func TestQuota(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	held, extra := content(1, onDisk), content(2, 3*onDisk)
	image := r.pushImage(app, "1", held)
	r.changeNamespace(func(namespace *catalog.Namespace) { namespace.QuotaBytes = new(r.Counters(r.images).DeduplicatedBytes) })

	before := r.footprint()
	for _, upload := range uploadForms(r) {
		expectError(t, upload(extra, digestOf(extra)), http.StatusForbidden, "DENIED", "namespace acme is full: its quota is")
	}
	expectError(t, r.putManifest(app, "2", imageOf(held, held)), http.StatusForbidden, "DENIED", "would give back")
	r.expectFootprint(before)

	r.pushImage("/v2/acme/images/copy", "1", held)
	r.Do("DELETE", app+"/manifests/"+digestIn(image), nil).Expect(http.StatusAccepted)
	r.CheckBooks()
}
