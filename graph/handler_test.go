package graph

import (
	"bytes"
	"fmt"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql/introspection"
	"golang.org/x/text/encoding/unicode"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestBodiesAsEditorsSaveThem(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	const body = "{\r\n\"query\": \"# é\\r\\n{ viewer { name } }\", \"variables\": null\r\n}\r\n"
	utf16 := testkit.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(body))(t)
	for _, saved := range []string{body, "\uFEFF" + body, utf16} {
		s.raw(http.MethodPost, saved).lists("name", "admin")
	}
	s.ask("\uFEFF"+whoAmI).lists("name", "admin")
	s.raw(http.MethodPost, strings.Replace(body, "é", "\xe9", 1)).fails("INVALID body", "UTF-8")
	s.ask("{\u00a0viewer { name } }").fails("INVALID query", "no-break space")
	s.raw(http.MethodPost, utf16[2:]).fails("INVALID body", "UTF-8")
}

func TestUnreadableRequests(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	valid := s.encode(whoAmI)
	for _, test := range []struct {
		got    *answer
		status int
		want   string
	}{
		{s.raw(http.MethodPut, ""), 405, "INVALID method"},
		{s.raw(http.MethodGet, ""), 400, "INVALID query"},
		{s.ask("{" + strings.Repeat(`a: user(name: "0") { id } `, 300) + "}"), 200, "INVALID query"},
		{s.raw(http.MethodPost, ""), 400, "INVALID body"},
		{s.raw(http.MethodPost, `{"password": hunter2}`), 400, "INVALID body"},
		{s.raw(http.MethodPost, "["+valid+"]"), 400, "INVALID body"},
		{s.raw(http.MethodPost, valid+valid), 400, "INVALID body"},
		{s.raw(http.MethodPost, valid+strings.Repeat(" ", maxBodyBytes+1-len(valid))), 413, "INVALID body"},
		{s.as("wrong").ask(whoAmI), 401, "UNAUTHENTICATED"},
		{s.raw(http.MethodPost, "{}"), 400, "INVALID query"},
		{s.ask("{ viewer {"), 200, "INVALID query"},
		{s.ask("{ viewer { age } }"), 200, "INVALID query"},
		{s.ask("query A { viewer { name } } query B { viewer { name } }"), 200, "INVALID query"},
		{s.ask("{ viewer { ... @defer { name } } }"), 200, "INVALID query"},
	} {
		if test.got.fails(test.want); test.got.status != test.status || strings.Contains(test.got.body, "hunter2") {
			t.Errorf("%.100s: status %d, want %d; %.300s", test.got.sent, test.got.status, test.status, test.got.body)
		}
	}
	s.raw(http.MethodPost, valid+strings.Repeat(" ", maxBodyBytes-len(valid))).succeeds()
}

func TestBadVariablesAreNamed(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	create := func(input any) *answer {
		return s.ask(`mutation($input: TokenCreateInput!) { tokenCreate(input: $input) { secret } }`, "input", input)
	}
	create(nil).fails("INVALID input")
	create("text").fails("INVALID input")
	create(map[string]any{"name": "ci"}).fails("INVALID role")
	create(map[string]any{"name": "ci", "role": "OWNER"}).fails("INVALID role")
	create(map[string]any{"name": "ci", "role": "admin"}).fails("INVALID role", "capitals")
	create(map[string]any{"name": "ci", "role": "ADMIN", "colour": "red"}).fails("INVALID colour")
	create(map[string]any{"name": "ci", "role": "ADMIN", "expiresAt": ""}).fails("INVALID expiresAt")
	create(map[string]any{"name": "c\x00i", "role": "ADMIN"}).fails("INVALID name", "NUL")
	for _, first := range []any{"many", 1.5, 1e30, true, []int{1}} {
		s.ask(`query($first: Int) { namespaces(first: $first) { totalCount } }`, "first", first).fails("INVALID first")
	}
	s.ask(`{ namespaces(first: 99999999999999999999) { totalCount } }`).fails("INVALID query")
	s.ask(`mutation { namespaceCreate(input: {slug: "big", quotaBytes: 1e999}) { id } }`).fails("INVALID query")
	s.ask(`mutation($n: Int64) { namespaceCreate(input: {slug: "big", quotaBytes: $n}) { id } }`, "n", uint64(1<<63)).fails("INVALID quotaBytes")
	s.ask(`query($text: String!) { search(text: $text) { totalCount } }`, "text", "\x00").fails("INVALID text")
}

func TestInternalErrorsGoOnlyToTheLog(t *testing.T) {
	t.Parallel()
	var log bytes.Buffer
	s := serve(newStocked(t).Kit, func(services *Services) {
		services.Logger = slog.New(slog.NewTextHandler(&log, nil))
		services.Formats["NPM"] = catalog.FormatRules{Describe: func([]byte) catalog.Details { panic("a bug in readmes") }}
	})
	s.exec("DROP TABLE readmes CASCADE")
	for _, field := range []string{"readme", "license"} {
		if got := s.ask(inPackage("acme/js", "left-pad", "versions { nodes { x: "+field+" } }")).fails("INTERNAL"); strings.Contains(got.body, "readmes") {
			t.Errorf("the cause is shown: %s", got.body)
		}
	}
	if strings.Count(log.String(), "SQLSTATE") != 1 || !strings.Contains(log.String(), "a bug in readmes") {
		t.Errorf("the log should have each cause, and the page's failed query once:\n%s", &log)
	}
}

func TestLimits(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	s.as("").ask(introspection.Query).succeeds()

	nested := func(depth int) string {
		path := strings.Fields(strings.Repeat("latestVersion package ", depth))[:depth-3]
		return inPackage("acme/js", "a", strings.Join(path, " { ")+" { id"+strings.Repeat(" }", len(path)))
	}
	s.ask(nested(maxDepth)).succeeds()
	s.ask(nested(maxDepth+1)).fails("INVALID query", "depth", "15")

	const lists = `query($n: Int) { search(text: "", first: $n) { nodes { versions(first: $n) { nodes { ...files } } } } } fragment files on Version { files { totalCount } }`
	s.ask(lists, "n", 100).succeeds()
	s.ask(lists, "n", 1000).fails("INVALID query", "cost")

	doubling := "{ viewer { ...f0 } } fragment f40 on Viewer { name }"
	for i := range 40 {
		doubling += fmt.Sprintf(" fragment f%d on Viewer { ...f%d ...f%[2]d }", i, i+1)
	}
	s.ask("{ "+strings.Repeat("a", maxAliasLength+1)+": viewer { name } }").fails("INVALID query", "alias")
	s.ask("{"+strings.Repeat(" a: __typename", maxTypenameAliases+1)+" }").fails("INVALID query", "aliases")
	s.ask(doubling).fails("INVALID query", "fields")
	s.ask(strings.NewReplacer("viewer", "__schema", "Viewer", "__Schema", "name", "description").Replace(doubling)).fails("INVALID query", "fields")
	// Refused for its length, and so before the validator has seen that there is no such field.
	s.ask("{ viewer {"+strings.Repeat(" age", maxFields)+" } }").fails("INVALID query", "limit of 1000 fields")
	s.ask("{ viewer {"+strings.Repeat(" name", maxTokens)+" } }").fails("INVALID query", "limit")
}

func TestAnswersAreBounded(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	s.exec("INSERT INTO namespaces (slug, trash_retention_seconds) SELECT 'n' || i, 0 FROM generate_series(1, 1000) i")
	var aliases strings.Builder
	for i := range maxValues / 1000 {
		fmt.Fprintf(&aliases, " a%d: id", i)
	}
	if got := s.ask("{ namespaces(first: 1000) { nodes {"+aliases.String()+" } } }").fails("INVALID query", "values"); len(got.body) > 500 {
		t.Errorf("the refusal has %d bytes", len(got.body))
	}
	s.publish(s.repositoryIn(s.Namespace, "images"), catalog.Publication{Package: "app", Version: &catalog.NewVersion{Name: "1", SortKey: []byte{}, Readme: bytes.Repeat([]byte("x"), 1<<18)}})
	s.ask(inPackage("acme/images", "app", "latestVersion {"+strings.ReplaceAll(aliases.String(), "id", "readme")+" }")).fails("INVALID query", "values")
	if got := s.ask(`{ namespaces(first: 1000) { nodes { repositories(after: "x") { totalCount } } } }`).fails("INVALID after"); len(got.Errors) > maxErrors {
		t.Errorf("%d errors", len(got.Errors))
	}
}

func TestLongTextsAreRefusedBeforeTheyAreRead(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	const size = maxValues*bytesPerValue/3 + 1
	s.exec("UPDATE versions SET metadata = convert_to(repeat(' ', $1), 'UTF8') WHERE repository_id = $2", size, s.js.ID)
	s.exec(`INSERT INTO readmes SELECT id, namespace_id, metadata FROM versions WHERE repository_id = $1
		ON CONFLICT (version_id, namespace_id) DO UPDATE SET content = excluded.content`, s.js.ID)
	for _, field := range []string{"readme", "license"} {
		s.ask(inPackage("acme/js", "left-pad", "versions { nodes { "+field+" } }")).fails("INVALID first", "smaller pages")
	}
}
