package maven

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	root        = "/maven/acme/libs/"
	lib         = "com/example/lib/"
	maxFileSize = 100_000
)

// fixture is a server with the private repository acme/libs. Its methods take paths below that.
type fixture struct {
	*resttest.Server
	repository *catalog.Repository
	rules      catalog.FormatRules
	registry   *rest.Registry
}

func newFixture(t testing.TB) *fixture {
	t.Helper()
	f := &fixture{}
	f.Server = resttest.New(t, func(registry *rest.Registry) rest.Protocol {
		protocol := New(registry, Limits{File: maxFileSize})
		f.registry, f.rules = registry, protocol.FormatRules
		return protocol
	})
	f.repository = f.NewRepository(catalog.NewRepository{Name: "libs", Format: Format})
	return f
}

func (f *fixture) get(path string, headers ...string) *resttest.Response {
	f.T.Helper()
	return f.Do(http.MethodGet, root+path, nil, headers...)
}

func (f *fixture) put(path, content string, headers ...string) *resttest.Response {
	f.T.Helper()
	return f.Do(http.MethodPut, root+path, []byte(content), headers...)
}

func (f *fixture) delete(path string) *resttest.Response {
	f.T.Helper()
	return f.Do(http.MethodDelete, root+path, nil)
}

// publish uploads files in order, each with the content that contentOf gives it.
func (f *fixture) publish(paths ...string) {
	f.T.Helper()
	for _, path := range paths {
		f.put(path, contentOf(path)).Expect(http.StatusCreated)
	}
}

func contentOf(path string) string {
	if strings.HasSuffix(path, ".pom") {
		return fmt.Sprintf("<project><!-- %s --></project>", path)
	}
	return "the content of " + path
}

func (f *fixture) expectFile(path, content string) {
	f.T.Helper()
	if got := f.get(path).Expect(http.StatusOK).Body; !bytes.Equal(got, []byte(content)) {
		f.T.Fatalf("%s is %.200q, want %.200q", path, got, content)
	}
}

// servedMetadata reads the XML by its documented names, apart from the model that rendered it.
type servedMetadata struct {
	GroupID     string   `xml:"groupId"`
	ArtifactID  string   `xml:"artifactId"`
	Version     string   `xml:"version"`
	Latest      string   `xml:"versioning>latest"`
	Release     string   `xml:"versioning>release"`
	Versions    []string `xml:"versioning>versions>version"`
	Timestamp   string   `xml:"versioning>snapshot>timestamp"`
	BuildNumber string   `xml:"versioning>snapshot>buildNumber"`
	Files       []struct {
		Classifier string `xml:"classifier"`
		Extension  string `xml:"extension"`
		Value      string `xml:"value"`
	} `xml:"versioning>snapshotVersions>snapshotVersion"`
	Prefixes []string `xml:"plugins>plugin>prefix"`
}

func (f *fixture) metadata(directory string) (served servedMetadata) {
	f.T.Helper()
	testkit.Check(f.T, xml.Unmarshal(f.get(directory+metadataName).Expect(http.StatusOK).Body, &served))
	return served
}

// expect compares values as they print.
func expect(t testing.TB, what string, got any, want string) {
	t.Helper()
	if printed := fmt.Sprint(got); printed != want {
		t.Errorf("%s:\n got %s\nwant %s", what, printed, want)
	}
}
