package main

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/testkit"
)

func (c *tenant) npmPublishWith(name, version, fields string) answer {
	return c.send(http.MethodPut, c.npmPath("npm1", name), "application/json",
		fmt.Sprintf(`{"name": %q, "versions": {%q: {"name": %[1]q, "version": %[2]q, %s}}, "_attachments": {"a.tgz": {"data": "aGk="}}}`, name, version, fields))
}

func TestAQuotaBoundsMetadataToo(t *testing.T) {
	t.Parallel()
	c := startNode(t).newTenant(t, "acme")
	c.graphql(`mutation { namespaceUpdate(slug: "acme", input: {quotaBytes: 10000}) { id } }`)
	text := strings.Repeat("x", 3<<20)
	for i, field := range []string{"readme", "other", "readme", "other", "readme"} {
		c.expect(c.npmPublishWith("lib", fmt.Sprint("1.0.", i), fmt.Sprintf("%q: %q", field, text)), http.StatusCreated)
	}
	sixth := func() answer { return c.npmPublishWith("more", "1.0.0", fmt.Sprintf(`"readme": %q`, text)) }
	if got := sixth(); got.status != http.StatusRequestEntityTooLarge || !strings.Contains(got.body, "READMEs") || c.figures().DeduplicatedSizeBytes != 2 {
		t.Errorf("got %d, %s, and %+v", got.status, got.body, c.figures())
	}
	c.expect(c.npmUnpublish("npm1", "lib", "1.0.0"), http.StatusOK)
	c.operate(`trashEmpty(namespace: "acme")`)
	c.expect(sixth(), http.StatusCreated)
	testkit.CheckBooks(t, c.Pool)
}

func TestIndexesNestOnlySoDeep(t *testing.T) {
	t.Parallel()
	c := startNode(t).newTenant(t, "acme")
	c.expect(c.ociUpload("oci1", "app", "{}", digestOf("{}"), false), http.StatusCreated)
	manifest := imageOf("{}", "{}")
	for range 9 {
		c.expect(c.ociPut("oci1", "app", "", manifest), http.StatusCreated)
		manifest = indexOf(manifest)
	}
	if got := c.ociPut("oci1", "app", "", manifest); got.status != http.StatusBadRequest || !strings.Contains(got.body, "at most 8 deep") {
		t.Errorf("got %d, %s", got.status, got.body)
	}
}

func TestSearchesFoldMoreThanASCII(t *testing.T) {
	t.Parallel()
	c := startNode(t).newTenant(t, "acme")
	c.expect(c.npmPublishWith("lib", "1.0.0", `"description": "Über die ПОГОДА"`), http.StatusCreated)
	c.graphql(`mutation { userCreate(input: {name: "robot", displayName: "Élan", kind: SERVICE}) { id } }`)
	for _, text := range []string{"über", "ÜBER", "die+погода", "lib+die+über"} {
		if got := c.get(c.npmPath("npm1", "-/v1/search?text="+strings.ReplaceAll(url.QueryEscape(text), "%2B", "+"))); !strings.Contains(got.body, `"total":1`) {
			t.Errorf("%s: %s", text, got.body)
		}
	}
	if found := c.graphql(`{ users(text: "élan") { totalCount } }`).Get("totalCount").Int(); found != 1 {
		t.Errorf("%d users are found", found)
	}
}

func TestWhatOnlyGrowsIsForgotten(t *testing.T) {
	t.Parallel()
	c := startNode(t, "--sweep-interval", "20ms").newTenant(t, "acme")
	for _, name := range []string{"expired", "revoked", "recent", "link", "working"} {
		c.graphql(`mutation { tokenCreate(input: {name: %q, role: READER}) { secret } }`, name)
	}
	testkit.Must(c.Pool.Exec(t.Context(), `
		UPDATE tokens SET expires_at = now() - interval '91 days' WHERE name = 'expired';
		UPDATE tokens SET revoked_at = now() - interval '91 days' WHERE name IN ('revoked', 'link');
		UPDATE tokens SET revoked_at = now() - interval '89 days' WHERE name = 'recent';
		UPDATE tokens SET parent_id = (SELECT id FROM tokens WHERE name = 'link') WHERE name = 'working';
		INSERT INTO storage_history SELECT id, '2001-01-01', 0, 0, 0, 0, '2001-01-01' FROM namespaces;
		INSERT INTO release_dates SELECT id, namespace_id, 'gone', '1', now(), now() - interval '2 years' FROM repositories`))(t)
	testkit.Eventually(t, "the old rows to go", func() bool {
		return c.count(t, `SELECT (SELECT count(*) FROM release_dates) + count(*) FROM storage_history WHERE day < '2002-01-01'`) == 0
	})
	if all, kept := c.count(t, `SELECT count(*) FROM tokens WHERE kind = 'API'`), c.count(t, `SELECT count(*) FROM tokens WHERE name IN ('recent', 'link', 'working')`); all != 3 || kept != 3 {
		t.Errorf("%d tokens are left, %d of them rightly", all, kept)
	}
}

func TestAFetchThatNobodyWaitsForGivesWay(t *testing.T) {
	t.Parallel()
	began := make(chan struct{})
	upstream := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, "slow-1.jar") {
			fmt.Fprint(w, "quick")
			return
		}
		for close(began); r.Context().Err() == nil; time.Sleep(10 * time.Millisecond) {
			fmt.Fprint(w, strings.Repeat("x", 100))
			w.(http.Flusher).Flush()
		}
	}))
	t.Cleanup(upstream.Close)
	c := startNode(t, "--max-fetches", "1", "--outbound-allow", "127.0.0.1/32").newTenant(t, "acme")
	c.graphql(`mutation { repositoryCreate(input: {namespace: "acme", name: "cache", format: MAVEN, kind: REMOTE, visibility: PUBLIC, upstream: {url: %q}}) { id } }`, upstream.URL)
	ctx, leave := context.WithCancel(t.Context())
	go func() { <-began; leave() }()
	if response, err := http.DefaultClient.Do(testkit.Must(http.NewRequestWithContext(ctx, http.MethodGet, c.url+"/maven/acme/cache/a/slow/1/slow-1.jar", nil))(t)); err == nil {
		_ = response.Body.Close()
	}
	c.expect(c.get("/maven/acme/cache/a/quick/1/quick-1.jar"), http.StatusOK)
}
