package oci_test

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	v1 "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
)

const (
	dockerManifest = "application/vnd.docker.distribution.manifest.v2+json"
	dockerList     = "application/vnd.docker.distribution.manifest.list.v2+json"
)

func TestManifestsComeBackAsSent(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	layer, cacheConfig, empty := content(1, onDisk), []byte(`{"layers":[]}`), []byte("{}")
	image := r.pushImage(app, "", layer)
	r.pushBlobs(app, cacheConfig, empty)
	docker := r.pushManifest(app, "", with(imageOf(layer), "mediaType", dockerManifest))
	inner := r.pushManifest(app, "", indexOf(image))
	cacheEntry := descriptor("application/vnd.buildkit.cacheconfig.v0", cacheConfig)
	artifact := with(imageOf(empty), "config", descriptor(v1.MediaTypeEmptyJSON, empty))

	for tag, manifest := range map[string]object{
		"repeated-layer": imageOf(layer, layer),
		"no-layers":      imageOf(),
		"docker-list":    with(indexOf(docker), "mediaType", dockerList),
		"nested":         indexOf(inner, image, image),
		"empty-index":    indexOf(),
		"artifact":       with(artifact, "artifactType", "application/x.example"),
		"cache-index":    indexOf(descriptor(v1.MediaTypeImageLayerGzip, layer), cacheEntry),
		"cache-image":    with(imageOf(layer), "config", cacheEntry),
		"foreign":        with(imageOf(), "layers", []object{descriptor("application/vnd.docker.image.rootfs.foreign.diff.tar.gzip", content(2, 9))}),
		"large":          with(imageOf(), "x-unknown", strings.Repeat("x", onDisk)),
	} {
		body := encode(manifest)
		digest := digestOf(body)
		expectHeaders(t, r.putManifest(app, tag, manifest).Expect(http.StatusCreated), "Location", app+"/manifests/"+digest, "Docker-Content-Digest", digest)
		for _, path := range []string{app + "/manifests/" + tag, app + "/manifests/" + digest} {
			headers := []string{"Content-Type", manifest["mediaType"].(string), "Content-Length", strconv.Itoa(len(body)), "Docker-Content-Digest", digest}
			expectHeaders(t, r.expectContent(path, body), headers...)
			expectHeaders(t, r.Do("HEAD", path, nil, "Accept", "text/plain").Expect(http.StatusOK), headers...)
			r.Do("GET", path, nil, "If-None-Match", `"`+digest+`"`).Expect(http.StatusNotModified)
		}
	}
	if holds := r.Count(`SELECT count(*) FROM files WHERE held_until IS NOT NULL`); holds != 0 {
		t.Errorf("%d blobs that manifests name could still lapse", holds)
	}
	r.CheckBooks()
}

func TestMediaTypeComesFromTheBodyOrTheHeader(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	r.pushBlobs(app, []byte(config))
	r.Do("PUT", app+"/manifests/header", encode(with(imageOf(), "mediaType", nil)), "Content-Type", v1.MediaTypeImageManifest+"; charset=utf-8").Expect(http.StatusCreated)
	r.Do("PUT", app+"/manifests/body", encode(imageOf())).Expect(http.StatusCreated)
	for _, tag := range []string{"header", "body"} {
		expectHeaders(t, r.Do("GET", app+"/manifests/"+tag, nil).Expect(http.StatusOK), "Content-Type", v1.MediaTypeImageManifest)
	}
}

func TestPushedForeignLayerIsKept(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	layer := content(1, 10)
	r.pushBlobs(app, layer, []byte(config))
	r.pushManifest(app, "1", with(imageOf(), "layers", []object{descriptor("application/vnd.oci.image.layer.nondistributable.v1.tar", layer)}))
	expectError(t, r.Do("DELETE", app+"/blobs/"+digestOf(layer), nil), http.StatusMethodNotAllowed, "UNSUPPORTED", "needed by")
}

func TestOneManifestUnderTwoAlgorithms(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	layer := content(1, 10)
	r.pushBlobs(app, []byte(config))
	r.Do("POST", app+"/blobs/uploads/?digest="+digest512Of(layer), layer).Expect(http.StatusCreated)
	manifest := with(imageOf(), "layers", []object{with(descriptor(v1.MediaTypeImageLayer, layer), "digest", digest512Of(layer))})
	body := encode(manifest)
	short := r.pushManifest(app, "short", manifest)
	response := r.putManifest(app, digest512Of(body)+"?tag=long&tag=longer", manifest).Expect(http.StatusCreated)
	if got := response.Header.Values("OCI-Tag"); !slices.Equal(got, []string{"long", "longer"}) {
		t.Errorf("OCI-Tag is %q", got)
	}
	expectHeaders(t, r.expectContent(app+"/manifests/short", body), "Docker-Content-Digest", digestOf(body))
	expectHeaders(t, r.expectContent(app+"/manifests/longer", body), "Docker-Content-Digest", digest512Of(body))
	if got := r.Counters(r.images); got.Artifacts != 2 || got.SizeBytes != int64(len(body)+len(layer)+len(config)) {
		t.Errorf("got %+v, want two versions over the same blobs", got)
	}
	r.pushManifest(app, "index", indexOf(with(short, "digest", digest512Of(body))))
	r.Do("DELETE", app+"/manifests/"+digestOf(body), nil).Expect(http.StatusAccepted)
	r.expectContent(app+"/manifests/"+digest512Of(body), body)
	r.expectContent(app+"/blobs/"+digest512Of(layer), layer)
}

func TestWhatIsRecordedOfAManifest(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	layer, target := content(1, 10), r.images.Target("team/app")
	r.pushBlobs("/v2/acme/images/team/app", layer, []byte(config))
	manifest := with(imageOf(layer), "annotations", object{v1.AnnotationDescription: "<b>Café</b>\x00", v1.AnnotationLicenses: "MIT"})
	pushed := r.pushManifest("/v2/acme/images/team/app", "1", manifest)
	r.pushManifest("/v2/acme/images/team/app", "all", indexOf(with(pushed, "platform", object{"os": "linux", "architecture": "s390x"})))

	version := testkit.Must(r.Catalog.Version(t.Context(), target, digestIn(pushed)))(t)
	details := r.rules.Describe(version.Metadata)
	if version.Platform != "linux/arm64/v8" || details.Description != "<b>Café</b>\x00" || details.License != "MIT" || len(details.Annotations) != 2 {
		t.Errorf("got the platform %q and %+v", version.Platform, details)
	}
	if r.Count(`SELECT count(*) FROM edges WHERE platform = 'linux/s390x'`) != 1 {
		t.Error("the index's platform for its child is not recorded")
	}
	byRole := map[string][]byte{catalog.RoleManifest: encode(manifest), catalog.RoleConfig: []byte(config), catalog.RoleLayer: layer}
	for _, file := range testkit.Must(r.Catalog.Files(t.Context(), version))(t) {
		r.expectContent(r.rules.FileURL("", r.images, target.Package, &file), byRole[file.Role])
		delete(byRole, file.Role)
	}
	if len(byRole) > 0 {
		t.Errorf("%d roles have no file", len(byRole))
	}
}

func TestCheckingAManifestCountsAsADownload(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	layer := content(1, 10)
	pushed := r.pushImage(app, "1", layer)
	downloaded := func() int64 {
		testkit.Check(t, r.Catalog.FlushDownloads(t.Context()))
		return r.Count(`SELECT count(last_downloaded_at) FROM versions`)
	}
	r.pushImage(app, "2", content(2, 10))
	if r.expectContent(app+"/blobs/"+digestOf(layer), layer); downloaded() != 0 {
		t.Error("a layer, which others may share, counted")
	}
	for i, reference := range []string{digestIn(pushed), "2"} {
		if r.Do("HEAD", app+"/manifests/"+reference, nil).Expect(http.StatusOK); downloaded() != int64(i+1) {
			t.Errorf("checking %s did not count", reference)
		}
	}
}

func TestBadManifestsLeaveNothing(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	layer, absent := content(1, 10), content(2, 10)
	image := r.pushImage(app, "1", layer)
	withLayer := func(field string, value any) []byte {
		return encode(with(imageOf(), "layers", []object{with(descriptor(v1.MediaTypeImageLayer, layer), field, value)}))
	}
	good, before := encode(imageOf()), r.footprint()
	for _, bad := range []struct {
		body       []byte
		code, text string
	}{
		{nil, "MANIFEST_INVALID", "JSON"},
		{good[:len(good)/2], "MANIFEST_INVALID", "JSON"},
		{slices.Concat(good, good), "MANIFEST_INVALID", "JSON"},
		{[]byte("[]"), "MANIFEST_INVALID", "array"},
		{[]byte("null"), "MANIFEST_INVALID", "schemaVersion"},
		{slices.Concat([]byte("\uFEFF"), good), "MANIFEST_INVALID", "byte order mark"},
		{[]byte("\xff\xfe{\x00}\x00"), "MANIFEST_INVALID", "UTF-8"},
		{[]byte("{\x00}\x00"), "MANIFEST_INVALID", "UTF-8"},
		{[]byte(`{"schemaVersion":2,"layers":[null,{}]}`), "MANIFEST_INVALID", "digest"},
		{withLayer("size", "10"), "MANIFEST_INVALID", "size cannot be a JSON string"},
		{encode(with(imageOf(), "schemaVersion", 1)), "MANIFEST_INVALID", "schemaVersion"},
		{encode(with(imageOf(), "mediaType", "text/html")), "MANIFEST_INVALID", "text/html"},
		{encode(with(imageOf(), "mediaType", nil)), "MANIFEST_INVALID", "media type"},
		{encode(with(imageOf(), "config", nil)), "MANIFEST_INVALID", "no config"},
		{encode(with(imageOf(), "config", descriptor(v1.MediaTypeEmptyJSON, layer))), "MANIFEST_INVALID", "artifactType"},
		{encode(with(imageOf(), "manifests", []object{})), "MANIFEST_INVALID", "only an index"},
		{encode(with(indexOf(), "layers", []object{})), "MANIFEST_INVALID", "only an index"},
		{encode(with(imageOf(), "annotations", object{"a": 1})), "MANIFEST_INVALID", "annotations"},
		{encode(with(imageOf(), "artifactType", "a\x00b")), "MANIFEST_INVALID", "artifactType"},
		{encode(with(imageOf(), "subject", object{"digest": "latest"})), "MANIFEST_INVALID", "digest"},
		{withLayer("digest", "sha256:../x"), "MANIFEST_INVALID", "digest"},
		{withLayer("mediaType", "a\nb"), "MANIFEST_INVALID", "mediaType"},
		{withLayer("size", -1), "MANIFEST_INVALID", "negative"},
		{withLayer("size", 11), "SIZE_INVALID", "that has 10"},
		{encode(indexOf(with(descriptor(v1.MediaTypeImageManifest, nil), "digest", image["digest"]))), "SIZE_INVALID", digestIn(image)},
		{withLayer("digest", digest512Of(absent)), "MANIFEST_BLOB_UNKNOWN", digest512Of(absent)},
		{encode(with(imageOf(layer, absent), "x-padding", strings.Repeat("x", onDisk))), "MANIFEST_BLOB_UNKNOWN", digestOf(absent)},
		{encode(with(imageOf(), "config", descriptor(v1.MediaTypeImageConfig, absent))), "MANIFEST_BLOB_UNKNOWN", digestOf(absent)},
		{encode(indexOf(image, descriptor(v1.MediaTypeImageManifest, absent))), "MANIFEST_BLOB_UNKNOWN", digestOf(absent)},
		{encode(indexOf(descriptor(v1.MediaTypeImageManifest, layer))), "MANIFEST_BLOB_UNKNOWN", digestOf(layer)},
		{encode(indexOf(descriptor(v1.MediaTypeImageLayer, absent))), "MANIFEST_BLOB_UNKNOWN", digestOf(absent)},
	} {
		expectError(t, r.Do("PUT", app+"/manifests/1", bad.body), http.StatusBadRequest, bad.code, bad.text)
	}
	expectError(t, r.Do("PUT", app+"/manifests/1", good, "Content-Type", dockerManifest), http.StatusBadRequest, "MANIFEST_INVALID", "Content-Type")
	expectError(t, r.CutOff("PUT", app+"/manifests/1", good), http.StatusBadRequest, "MANIFEST_INVALID", "cut off")
	expectError(t, r.Do("PUT", app+"/manifests/"+digestOf(nil), good), http.StatusBadRequest, "DIGEST_INVALID", digestOf(good))
	for _, tag := range []string{".hidden", "a%20b", strings.Repeat("a", 129), "", "2?tag=-x"} {
		expectError(t, r.Do("PUT", app+"/manifests/"+tag, good), http.StatusBadRequest, "MANIFEST_INVALID", "not a valid tag")
	}
	if status := r.stream("PUT", app+"/manifests/1", make([]byte, manifestLimit+1)); status != http.StatusRequestEntityTooLarge {
		t.Errorf("a manifest past the limit got %d", status)
	}
	r.expectFootprint(before)
	r.expectContent(app+"/manifests/1", encode(imageOf(layer)))
}

func TestNames(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	for _, image := range []string{"a__b/c--d.e", "blobs", "manifests/tags", "blobs/uploads", "x/tags/list", "referrers"} {
		path, layer := "/v2/acme/images/"+image, []byte(image)
		r.Do("PUT", r.startUpload(path, "")+"?digest="+digestOf(layer), layer).Expect(http.StatusCreated)
		r.pushImage(path, "list", layer)
		r.expectContent(path+"/manifests/list", encode(imageOf(layer)))
		r.Do("GET", path+"/tags/list", nil).Expect(http.StatusOK, `"name":"acme/images/`+image+`"`)
	}
	before := r.footprint()
	for name, text := range map[string]string{
		"app":               "namespace/repository/image, such as default/oci/app",
		"acme/app":          "namespace/repository/image",
		"acme/images/App":   "lowercase",
		"acme/images//app":  "not a valid name",
		"acme/images/a___b": "not a valid name",
		"acme/images/../x":  "..",
		"acme/images/a%00b": "NUL",
		"acme/images/" + strings.Repeat("a", 250): "255",
	} {
		expectError(t, r.Do("POST", "/v2/"+name+"/blobs/uploads/", nil), http.StatusBadRequest, "NAME_INVALID", text)
	}
	r.Do("HEAD", "/v2/app/blobs/"+digestOf(nil), nil).Expect(http.StatusNotFound)
	expectError(t, r.Do("GET", app+"/nothing", nil), http.StatusNotFound, "UNSUPPORTED", "no such path")
	expectError(t, r.Do("POST", app+"/tags/list", nil), http.StatusMethodNotAllowed, "UNSUPPORTED", "POST")
	expectError(t, r.Do("GET", app+"/manifests/", nil), http.StatusNotFound, "MANIFEST_UNKNOWN", "no manifest")
	r.NewRepository(catalog.NewRepository{Name: "jars", Format: "MAVEN"})
	expectError(t, r.Do("POST", "/v2/acme/jars/app/blobs/uploads/", nil), http.StatusNotFound, "NAME_UNKNOWN", "MAVEN")
	r.expectFootprint(before)
}

func TestParallelFirstWrites(t *testing.T) {
	t.Parallel()
	r := newRegistry(t)
	const writers = 8
	shared := content(100, onDisk)
	statuses := make(chan int, 100)
	var running sync.WaitGroup
	for i := range writers {
		running.Go(func() {
			image, own := fmt.Sprint(app, i%2), content(byte(i), 10)
			for _, data := range [][]byte{shared, own, []byte(config)} {
				statuses <- r.Do("POST", image+"/blobs/uploads/?digest="+digestOf(data), data).Status
			}
			statuses <- r.putManifest(image, "same", imageOf(shared)).Status
			statuses <- r.putManifest(image, fmt.Sprint("own", i), imageOf(shared, own)).Status
		})
	}
	running.Wait()
	close(statuses)
	for status := range statuses {
		if status != http.StatusCreated {
			t.Errorf("a write got %d", status)
		}
	}
	for i := range writers {
		image, own := fmt.Sprint(app, i%2), content(byte(i), 10)
		r.expectContent(fmt.Sprint(image, "/manifests/own", i), encode(imageOf(shared, own)))
		r.expectContent(image+"/manifests/same", encode(imageOf(shared)))
		r.expectContent(image+"/blobs/"+digestOf(own), own)
		r.expectContent(image+"/blobs/"+digestOf(shared), shared)
	}
	if versions, files := r.Counters(r.images).Artifacts, r.StoredFiles(); versions != writers+2 || files != 1 {
		t.Errorf("%d versions and %d stored files, want %d and 1", versions, files, writers+2)
	}
	r.CheckBooks()
}
