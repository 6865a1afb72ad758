package graph

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/snippet"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// server is a kit behind the handler. As a client, it is admin.
type server struct {
	*testkit.Kit
	client
}

func newServer(t *testing.T, options ...func(*Services)) *server {
	t.Helper()
	return serve(testkit.New(t), options...)
}

func serve(kit *testkit.Kit, options ...func(*Services)) *server {
	services := Services{Node: new(*kit.Node), Formats: testFormats()}
	for _, option := range options {
		option(&services)
	}
	listening := httptest.NewServer(testkit.Must(NewHandler(services))(kit.T))
	kit.T.Cleanup(listening.Close)
	return &server{Kit: kit, client: client{t: kit.T, url: listening.URL}.as(kit.AdminToken)}
}

// testFormats stands in for the protocols, which this package may not import.
func testFormats() map[catalog.Format]catalog.FormatRules {
	plain := catalog.FormatRules{
		ReleaseAges: true,
		Setup:       func(at catalog.Endpoint) []snippet.Snippet { return []snippet.Snippet{{Client: "any", Text: at.URL}} },
		Install: func(of catalog.Artifact) []snippet.Snippet {
			return []snippet.Snippet{{Client: "any", Text: fmt.Sprint(of.Package, of.Files, of.Tags)}}
		},
		RepositoryURL: func(base string, repository *catalog.Repository) string { return base + "/" + repository.Path() },
		FileURL: func(_ string, repository *catalog.Repository, pkg string, file *catalog.File) string {
			return strings.Join([]string{repository.Path(), pkg, file.VersionName, file.Role, file.Name}, " ")
		},
	}
	maven, npm := plain, plain
	maven.Snapshots = true
	npm.Describe = func(metadata []byte) (details catalog.Details) {
		_ = json.Unmarshal(metadata, &details)
		return details
	}
	npm.ParseTag = func(name string) (catalog.NewTag, error) {
		if strings.Contains(name, " ") {
			return catalog.NewTag{}, fault.New(fault.Invalid, "a tag has no spaces")
		}
		return catalog.NewTag{Name: name}, nil
	}
	oci := npm
	oci.Manifests, oci.ReleaseAges = true, false
	oci.Parts = func([]byte, string) ([]catalog.Part, error) {
		base := catalog.Part{Name: "base", Digest: "z-base"}
		return []catalog.Part{base, {Name: "absent", Digest: "elsewhere"}, base, {Name: "child", Digest: "arm", Child: true}}, nil
	}
	raw := plain
	raw.PlainFiles = true
	return map[catalog.Format]catalog.FormatRules{"MAVEN": maven, "NPM": npm, "OCI": oci, "RAW": raw}
}

type client struct {
	t      testing.TB
	url    string
	header http.Header
}

// as returns a client with a token, or for "" an anonymous one.
func (c client) as(token string) client {
	c.header = http.Header{"Content-Type": {"application/json"}}
	if token != "" {
		c.header.Set("Authorization", "Bearer "+token)
	}
	return c
}

func (c client) with(name, value string) client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

type answer struct {
	Data   json.RawMessage
	Errors []struct {
		Message    string
		Extensions struct{ Code, Field string }
	}

	t      testing.TB
	sent   string
	status int
	header http.Header
	body   string
}

func (c client) send(method, body string) *http.Response {
	c.t.Helper()
	request := testkit.Must(http.NewRequestWithContext(c.t.Context(), method, c.url, strings.NewReader(body)))(c.t)
	request.Header = c.header
	response, err := http.DefaultClient.Do(request)
	testkit.Check(c.t, err)
	return response
}

func (c client) raw(method, body string) *answer {
	c.t.Helper()
	response := c.send(method, body)
	defer response.Body.Close()
	read := testkit.Must(io.ReadAll(response.Body))(c.t)
	got := &answer{t: c.t, sent: body, status: response.StatusCode, header: response.Header, body: string(read)}
	testkit.Check(c.t, json.Unmarshal(read, got))
	return got
}

// encode makes a body. Variables come in pairs of name and value.
func (c client) encode(query string, variables ...any) string {
	named := map[string]any{}
	for i := 0; i < len(variables); i += 2 {
		named[variables[i].(string)] = variables[i+1]
	}
	return string(testkit.Must(json.Marshal(map[string]any{"query": query, "variables": named}))(c.t))
}

func (c client) ask(query string, variables ...any) *answer {
	c.t.Helper()
	return c.raw(http.MethodPost, c.encode(query, variables...))
}

func (a *answer) succeeds() *answer {
	a.t.Helper()
	if a.status != http.StatusOK || len(a.Errors) > 0 {
		a.t.Fatalf("%.500s\nstatus %d: %.1000s", a.sent, a.status, a.body)
	}
	return a
}

// is requires the data to be want, which may have any white space between its tokens.
func (a *answer) is(want string) {
	a.t.Helper()
	var compact bytes.Buffer
	testkit.Check(a.t, json.Compact(&compact, []byte(want)))
	if got := string(a.succeeds().Data); got != compact.String() {
		a.t.Errorf("%.500s\n got %s\nwant %s", a.sent, got, &compact)
	}
}

// values returns every value in the data that has the key, in order, as text.
func (a *answer) values(key string) (found []string) {
	a.t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(a.succeeds().Data))
	decoder.UseNumber()
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		if token == key {
			var value json.RawMessage
			testkit.Check(a.t, decoder.Decode(&value))
			found = append(found, strings.Trim(string(value), `"`))
		}
	}
	return found
}

// lists requires the values of key to be those in want, which are separated by spaces.
func (a *answer) lists(key, want string) {
	a.t.Helper()
	if got := strings.Join(a.values(key), " "); got != want {
		a.t.Errorf("%.500s\n got %s %q\nwant %s %q", a.sent, key, got, key, want)
	}
}

// fails requires an error with a code, followed for INVALID by its field, and with each of texts in its message.
func (a *answer) fails(want string, texts ...string) *answer {
	a.t.Helper()
	if len(a.Errors) == 0 || strings.TrimSpace(a.Errors[0].Extensions.Code+" "+a.Errors[0].Extensions.Field) != want {
		a.t.Errorf("%.500s\n got %.1000s\nwant %s", a.sent, a.body, want)
		return a
	}
	for _, text := range texts {
		if !strings.Contains(a.Errors[0].Message, text) {
			a.t.Errorf("%.500s\nthe message lacks %q: %s", a.sent, text, a.Errors[0].Message)
		}
	}
	return a
}
