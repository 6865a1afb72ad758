package oci_test

import (
	"crypto/sha256"
	"crypto/sha512"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"testing"

	v1 "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest"
	"github.com/purser-registry/purser/rest/oci"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	app           = "/v2/acme/images/app"
	blobLimit     = 200 << 10
	manifestLimit = 2 << 20
	// onDisk is a size too large for a blob to live in its row.
	onDisk = blob.InlineLimit + 1000
)

// registry is a server with the private repository acme/images.
type registry struct {
	*resttest.Server
	images *catalog.Repository
	rules  catalog.FormatRules
}

func newRegistry(t testing.TB) *registry {
	t.Helper()
	r := &registry{}
	r.Server = resttest.New(t, func(services *rest.Registry) rest.Protocol {
		protocol := oci.New(services, oci.Limits{Blob: blobLimit, Manifest: manifestLimit})
		r.rules = protocol.FormatRules
		return protocol
	})
	r.images = r.repository("images", catalog.RepositorySettings{})
	return r
}

func (r *registry) repository(name string, settings catalog.RepositorySettings) *catalog.Repository {
	r.T.Helper()
	return r.NewRepository(catalog.NewRepository{Name: name, Format: oci.Format, RepositorySettings: settings})
}

func (r *registry) changeNamespace(change func(*catalog.Namespace)) {
	r.T.Helper()
	testkit.Must(r.Catalog.UpdateNamespace(r.T.Context(), testkit.Actor(), r.Namespace.ID, change))(r.T)
}

// content returns size bytes that are the same for the same seed.
func content(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func digestOf(data []byte) string    { return fmt.Sprintf("sha256:%x", sha256.Sum256(data)) }
func digest512Of(data []byte) string { return fmt.Sprintf("sha512:%x", sha512.Sum512(data)) }

type object = map[string]any

func descriptor(mediaType string, data []byte) object {
	return object{"mediaType": mediaType, "digest": digestOf(data), "size": len(data)}
}

// encode indents, so that a server that wrote a manifest again would change its bytes.
func encode(value any) []byte {
	encoded, err := json.MarshalIndent(value, "", "   ")
	if err != nil {
		panic(err)
	}
	return encoded
}

const config = `{"os":"linux","architecture":"arm64","variant":"v8"}`

func imageOf(layers ...[]byte) object {
	descriptors := []object{}
	for _, layer := range layers {
		descriptors = append(descriptors, descriptor(v1.MediaTypeImageLayerGzip, layer))
	}
	return object{
		"schemaVersion": 2, "mediaType": v1.MediaTypeImageManifest,
		"config": descriptor(v1.MediaTypeImageConfig, []byte(config)), "layers": descriptors,
	}
}

func indexOf(entries ...object) object {
	return object{"schemaVersion": 2, "mediaType": v1.MediaTypeImageIndex, "manifests": append([]object{}, entries...)}
}

// with sets a field, or removes it if value is nil.
func with(manifest object, field string, value any) object {
	if manifest[field] = value; value == nil {
		delete(manifest, field)
	}
	return manifest
}

func (r *registry) pushBlobs(image string, blobs ...[]byte) {
	r.T.Helper()
	for _, data := range blobs {
		r.Do("POST", image+"/blobs/uploads/?digest="+digestOf(data), data).Expect(http.StatusCreated)
	}
}

func (r *registry) putManifest(image, reference string, manifest object) *resttest.Response {
	r.T.Helper()
	return r.Do("PUT", image+"/manifests/"+reference, encode(manifest), "Content-Type", manifest["mediaType"].(string))
}

// pushManifest pushes by digest if tag is empty, and returns the manifest's descriptor.
func (r *registry) pushManifest(image, tag string, manifest object) object {
	r.T.Helper()
	if tag == "" {
		tag = digestOf(encode(manifest))
	}
	r.putManifest(image, tag, manifest).Expect(http.StatusCreated)
	return descriptor(manifest["mediaType"].(string), encode(manifest))
}

func (r *registry) pushImage(image, tag string, layers ...[]byte) object {
	r.T.Helper()
	r.pushBlobs(image, append(layers, []byte(config))...)
	return r.pushManifest(image, tag, imageOf(layers...))
}

func digestIn(descriptor object) string { return descriptor["digest"].(string) }

func (r *registry) startUpload(image, query string) string {
	r.T.Helper()
	return r.Do("POST", image+"/blobs/uploads/"+query, nil).Expect(http.StatusAccepted).Header.Get("Location")
}

// expectHeaders takes pairs of name and value.
func expectHeaders(t testing.TB, response *resttest.Response, pairs ...string) {
	t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := response.Header.Get(pairs[i]); got != pairs[i+1] {
			t.Errorf("%s is %q, want %q", pairs[i], got, pairs[i+1])
		}
	}
}

// expectError requires the protocol's own error, with a message that holds text.
func expectError(t testing.TB, response *resttest.Response, status int, code, text string) {
	t.Helper()
	var body struct {
		Errors []struct{ Code, Message string }
	}
	testkit.Check(t, json.Unmarshal(response.Expect(status, text).Body, &body))
	if len(body.Errors) != 1 || body.Errors[0].Code != code || body.Errors[0].Message == "" {
		t.Errorf("got %s, want the code %s", response.Body, code)
	}
}

func (r *registry) expectContent(path string, want []byte) *resttest.Response {
	r.T.Helper()
	response := r.Do("GET", path, nil).Expect(http.StatusOK)
	if string(response.Body) != string(want) {
		r.T.Errorf("%s: got %d other bytes, want the %d that were pushed", path, len(response.Body), len(want))
	}
	return response
}

// footprint sums up all that a write could leave behind.
func (r *registry) footprint() string {
	r.T.Helper()
	summary := fmt.Sprintf("%+v, %d stored files", r.Counters(r.images), r.StoredFiles())
	for _, table := range []string{"packages", "versions", "files", "tags", "edges", "blobs", "uploads", "upload_sessions"} {
		summary += fmt.Sprintf(", %d %s", r.Count("SELECT count(*) FROM "+table), table)
	}
	return summary
}

func (r *registry) expectFootprint(want string) {
	r.T.Helper()
	if got := r.footprint(); got != want {
		r.T.Errorf("something was left behind:\n got %s\nwant %s", got, want)
	}
}
