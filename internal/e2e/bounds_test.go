package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
)

func zipped(text string) string {
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, _ = io.WriteString(writer, text)
	_ = writer.Close()
	return packed.String()
}

// members returns the inside of an object of distinct, short members.
func members(count int, value string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, `"%x":%s,`, i, value)
	}
	return strings.TrimSuffix(text.String(), ",")
}

// Some of these are past a limit. The others are just inside one, which costs more.
func TestNoRequestSetsTheServersMemory(t *testing.T) {
	t.Parallel()
	const mib = 1 << 20
	empties, wide := `{`+strings.Repeat(`"":0,`, 3*mib)+`"":0}`, members(199_000, `""`)
	pom := "<project><properties>" + strings.Repeat("<a/>", 240_000) + "</properties><description>" + strings.Repeat("x", mib) + "</description></project>"
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case strings.HasSuffix(path, ".pom"):
			_, _ = io.WriteString(w, pom)
		case strings.HasSuffix(path, "/list"):
			fmt.Fprintf(w, `{"tags": [%s""]}`, strings.Repeat(`"",`, 10*mib))
		case strings.Contains(path, "/referrers/"):
			fmt.Fprintf(w, `{"manifests": [%s{}]}`, strings.Repeat(`{},`, 99_000))
		case strings.HasSuffix(path, "/bulk"):
			fmt.Fprintf(w, "{%s}", wide)
		case strings.Contains(path, "/lib"):
			fmt.Fprintf(w, `{"versions": %s}`, empties)
		default:
			http.NotFound(w, r)
		}
	}))
	defer upstream.Close()
	s := startServer(t, withLoopbackAllowed())
	for _, format := range []string{"maven", "npm", "oci"} {
		s.ask(`mutation { repositoryCreate(input: {namespace: "default", name: "%s-cache", format: %s, kind: REMOTE, upstream: {url: %q}}) { id } }`, format, strings.ToUpper(format), upstream.URL)
	}
	publish := func(name, version, fields string) string {
		return fmt.Sprintf(`{"name": %q, "versions": {%q: {"name": %[1]q, "version": %[2]q, %s}}, "_attachments": {"a.tgz": {"data": "aGk="}}}`, name, version, fields)
	}
	for i := range 7 {
		s.expect(http.StatusCreated, http.MethodPut, npmPath+"read", publish("read", fmt.Sprint("1.0.", i), `"readme": "`+strings.Repeat("x", 4*mib-500)+`"`))
	}
	const audit, index = "/npm/default/npm-cache/-/npm/v1/security/advisories/bulk", "application/vnd.oci.image.index.v1+json"
	var aliases strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&aliases, `a:user(name:\"%d\") `, i)
	}

	// A # in a path stands for the request's number.
	for _, each := range []struct {
		status             int
		method, path, body string
		headers            []string
	}{
		{200, "POST", "/graphql", `{"query": "{` + aliases.String() + `}"}`, nil},
		{200, "POST", "/graphql", `{"query": "{ viewer { name } }", "variables": {"a": [` + strings.Repeat("{},", 199_000) + `{}]}}`, nil},
		{200, "POST", "/graphql", `{"query": "{ repository(path: \"default/npm\") { package(name: \"read\") { versions { nodes { readme } } } } }"}`, nil},
		{400, "POST", audit, zipped(empties), []string{"Content-Encoding", "gzip"}},
		{200, "POST", audit, zipped("{" + wide + "}"), []string{"Content-Encoding", "gzip"}},
		{400, "PUT", npmPath + "bomb", empties, nil},
		{201, "PUT", npmPath + "wide#", publish("wide#", "1.0.0", wide), nil},
		{201, "PUT", "/maven/default/maven/a/b/#/b-#.pom", pom, nil},
		{400, "PUT", "/maven/default/maven/a/b/maven-metadata.xml", "<metadata>" + strings.Repeat("<a>", 2*mib), nil},
		{201, "PUT", "/v2/default/oci/app#/manifests/1", `{"schemaVersion": 2, "manifests": [], "annotations": {` + wide + `}}`, []string{"Content-Type", index}},
		{200, "GET", "/maven/default/maven-cache/a/b/#/b-#.pom", "", nil},
		{503, "GET", "/npm/default/npm-cache/lib#", "", nil},
		{503, "GET", "/v2/default/oci-cache/app#/tags/list", "", nil},
		{200, "GET", "/v2/default/oci-cache/app#/referrers/" + sha256Digest(""), "", nil},
	} {
		var sending sync.WaitGroup
		for i := range 16 {
			sending.Go(func() {
				number := strings.NewReplacer("#", fmt.Sprint(i+1))
				body := each.body
				if each.status == http.StatusCreated {
					body = number.Replace(body)
				}
				// On a busy machine the last in line may be told to come back.
				status, answer := 0, "busy with other large documents"
				for strings.Contains(answer, "busy with other large documents") {
					status, answer = s.send(each.method, number.Replace(each.path), body, append(each.headers, "Accept", "application/json")...)
				}
				if status != each.status {
					t.Errorf("%s %s: status %d, want %d: %.300s", each.method, each.path, status, each.status, answer)
				}
			})
		}
		sending.Wait()
		peak := s.peakRSS() / mib
		if t.Logf("%d MiB after %s %s", peak, each.method, each.path); peak >= 400 {
			t.FailNow()
		}
	}
}

func TestGraphQLOverHTTP(t *testing.T) {
	t.Parallel()
	need(t, "node")
	sh := newShell(t)
	sh.Dir = "../../web"
	if _, err := os.Stat("../../web/node_modules/graphql-http"); err != nil && os.Getenv("CI") == "" {
		t.Skip("graphql-http is not installed: run npm ci in web")
	}
	const audit = `
		const results = await (await import('graphql-http')).auditServer({ url: process.argv[1] })
		for (const each of results) if (each.status !== 'ok') console.log(each.status, each.name, each.reason)
		console.log(results.length > 50 ? 'done' : 'too few')`
	if said := sh.run("node", "--input-type=module", "-e", audit, startServer(t).URL+"/graphql"); strings.TrimSpace(said) != "done" {
		t.Error(said)
	}
}
