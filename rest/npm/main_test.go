package npm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha1"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	root             = "/npm/acme/packages/"
	testTarballLimit = 256 << 10
	installAccept    = abbreviatedType + "; q=1.0, application/json; q=0.8, */*"
)

// fixture is a server with the private repository acme/packages.
type fixture struct {
	*resttest.Server
	repository *catalog.Repository
}

func newFixture(t testing.TB) *fixture {
	s := resttest.New(t, func(registry *rest.Registry) rest.Protocol {
		return New(registry, Limits{TarballSize: testTarballLimit})
	})
	return &fixture{Server: s, repository: s.NewRepository(catalog.NewRepository{Name: "packages", Format: Format})}
}

func (f *fixture) get(path string, headers ...string) *resttest.Response {
	f.T.Helper()
	return f.Do(http.MethodGet, root+path, nil, headers...)
}

func (f *fixture) put(path, body string, headers ...string) *resttest.Response {
	f.T.Helper()
	return f.Do(http.MethodPut, root+path, []byte(body), headers...)
}

func (f *fixture) remove(path string, headers ...string) *resttest.Response {
	f.T.Helper()
	return f.Do(http.MethodDelete, root+path, nil, headers...)
}

// document requires a 200 with valid JSON.
func (f *fixture) document(path string, headers ...string) gjson.Result {
	f.T.Helper()
	body := f.get(path, headers...).Expect(http.StatusOK).Body
	if !json.Valid(body) {
		f.T.Fatalf("%s is not JSON: %s", path, body)
	}
	return gjson.ParseBytes(body)
}

func (f *fixture) publish(d draft) {
	f.T.Helper()
	f.put(strings.Replace(d.name, "/", "%2f", 1), d.body()).Expect(http.StatusCreated, `"ok":true`)
}

func (f *fixture) tags(name string) string {
	f.T.Helper()
	return f.document("-/package/" + name + "/dist-tags").Raw
}

// draft is a publish as npm sends it.
type draft struct {
	name, version string
	// tag is latest unless set.
	tag string
	// fields are more members of the manifest, each followed by a comma.
	fields  string
	tarball []byte
	bundle  string
}

func (d draft) content() []byte {
	if d.tarball == nil {
		return []byte("tarball of " + d.name + "@" + d.version)
	}
	return d.tarball
}

func (d draft) shasum() string { return fmt.Sprintf("%x", sha1.Sum(d.content())) }

func (d draft) integrity() string {
	sum := sha512.Sum512(d.content())
	return "sha512-" + base64.StdEncoding.EncodeToString(sum[:])
}

func (d draft) data() string { return base64.StdEncoding.EncodeToString(d.content()) }

func (d draft) body() string {
	if d.tag == "" {
		d.tag = latest
	}
	attachments := fmt.Sprintf(`"%s-%s.tgz":{"content_type":"application/octet-stream","data":%q,"length":%d}`, d.name, d.version, d.data(), len(d.content()))
	if d.bundle != "" {
		attachments += fmt.Sprintf(`,"%s-%s.sigstore":{"data":%s,"length":%d}`, d.name, d.version, encode(d.bundle), len(d.bundle))
	}
	return fmt.Sprintf(`{"_id":%[1]q,"name":%[1]q,"dist-tags":{%[3]q:%[2]q},"versions":{%[2]q:{"name":%[1]q,"version":%[2]q,%[4]s`+
		`"dist":{"integrity":%[5]q,"shasum":%[6]q,"tarball":"http://elsewhere.example/x.tgz"}}},"access":null,"_attachments":{%[7]s}}`,
		d.name, d.version, d.tag, d.fields, d.integrity(), d.shasum(), attachments)
}

func provenanceOf(tarball []byte) string {
	claim := fmt.Sprintf(`{"predicateType":"https://slsa.example/provenance/v1","subject":[{"digest":{"sha512":"%x"}}]}`, sha512.Sum512(tarball))
	return fmt.Sprintf(`{"mediaType":"application/vnd.dev.sigstore.bundle.v0.3+json","dsseEnvelope":{"payload":%s}}`, encode([]byte(claim)))
}

func noise(size int) []byte {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	return content
}

func pack(t testing.TB, paths ...string) []byte {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for _, path := range paths {
		testkit.Check(t, archive.WriteHeader(&tar.Header{Name: path, Mode: 0o644}))
	}
	testkit.Check(t, archive.Close())
	testkit.Check(t, compressor.Close())
	return packed.Bytes()
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %.600v\nwant %.600v", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func encode(data any) string { return string(rawjson.Of(data)) }
