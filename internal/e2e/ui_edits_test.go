package e2e

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"
)

func (b *browser) value(label string) string {
	b.t.Helper()
	return evaluate[string](b, script("driver.find(%s).value", label))
}

// refocus is a return to the tab, which reads the page's data again if that is a second old.
func (b *browser) refocus() {
	b.t.Helper()
	evaluate[bool](b, "((now) => Date.now = () => now() + 2000)(Date.now), window.dispatchEvent(new Event('visibilitychange'))")
	b.settle()
}

// doubleClick lets the first click take its full effect before the second, as a quick server does.
func (b *browser) doubleClick(name string) {
	b.t.Helper()
	point := await[[2]float64](b, script("driver.settled() && driver.aim(%s)", name))
	b.do(chromedp.MouseClickXY(point[0], point[1]))
	b.settle()
	b.do(chromedp.MouseClickXY(point[0], point[1], chromedp.ClickCount(2)))
	b.settle()
}

func (s *server) answers(query, want string) {
	s.t.Helper()
	var got json.RawMessage
	if s.graphql(query, nil, &got); !strings.Contains(string(got), want) {
		s.t.Errorf("%s\n got %s\nwant %s", query, got, want)
	}
}

func TestUIStaleFormsOverwriteNothing(t *testing.T) {
	t.Parallel()
	s := startServer(t, withLoopbackAllowed())
	first, second := httptest.NewServer(http.NotFoundHandler()), httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(first.Close)
	t.Cleanup(second.Close)
	s.graphql(`mutation($url: String) {
		cache: repositoryCreate(input: {namespace: "default", name: "cache", format: NPM, kind: REMOTE, visibility: PUBLIC, upstream: {url: $url}}) { id }
		all: repositoryCreate(input: {namespace: "default", name: "all", format: NPM, kind: VIRTUAL, members: ["npm", "cache"]}) { id }
		groupCreate(input: {name: "team"}) { id }
	}`, map[string]any{"url": first.URL}, nil)
	elsewhere := func(field string) { s.graphql("mutation { "+field+" { id } }", nil, nil) }
	b := newBrowser(t, s)
	b.signIn(s.Token)
	save := func() {
		t.Helper()
		b.see("Unsaved changes")
		b.click("Save")
		b.see("Saved")
		b.settle()
	}

	const cache = `{ repository(path: "default/cache") { description visibility upstream { block hasSecret } } }`
	b.open("/namespaces/default/repositories/cache/settings")
	b.fill("Description", "mine")
	elsewhere(`repositoryUpdate(path: "default/cache", input: {visibility: PRIVATE, upstream: {block: ["bad"]}})`)
	b.refocus()
	b.click("Save")
	b.see("Not saved", "Visibility Was: PUBLIC Now: PRIVATE", "Blocked versions Was: none Now: bad")
	b.lacks("Save")
	b.audit()
	elsewhere(`repositoryUpdate(path: "default/cache", input: {description: "theirs"})`)
	b.click("Save my changes on top")
	b.see("Now: theirs You changed this too")
	b.click("Save my changes on top")
	b.see("Saved")
	s.answers(cache, `{"description":"mine","visibility":"PRIVATE","upstream":{"block":["bad"],`)
	await[bool](b, "driver.find('Blocked versions').value === 'bad' && !driver.find('Public').checked")

	b.fill("Password or token", "hunter2")
	save()
	s.answers(cache, `"hasSecret":true`)
	b.fill("Upstream URL", second.URL)
	save()
	s.answers(cache, `"hasSecret":false`)
	b.fill("Password or token", "hunter3")
	save()
	b.fill("Password or token", "hunter4")
	b.click("Forget the password or token")
	save()
	s.answers(cache, `"hasSecret":false`)

	b.open("/namespaces/default/repositories/all/settings")
	b.click("Move cache up")
	save()
	b.click("Remove npm")
	save()
	s.answers(`{ repository(path: "default/all") { memberNames } }`, `["cache"]`)

	b.open("/namespaces/default/settings")
	elsewhere(`namespaceUpdate(slug: "default", input: {quotaBytes: 1048576})`)
	b.refocus()
	await[bool](b, "driver.find('Quota').value === '1'")
	b.fill("Trash retention", "3d")
	elsewhere(`namespaceUpdate(slug: "default", input: {state: FROZEN, quotaBytes: 2097152})`)
	b.click("Save")
	b.see("State Was: ACTIVE Now: FROZEN", "Quota Was: 1 MiB Now: 2 MiB")
	b.click("Discard my changes")
	if b.lacks("Discard my changes"); b.value("State") != "FROZEN" || b.value("Trash retention") == "3d" {
		t.Error("discarding did not load the newer settings")
	}

	b.open("/groups/team")
	b.click("Edit")
	b.fill("Description", "mine")
	elsewhere(`groupUpdate(name: "team", input: {ssoName: "staff"})`)
	b.click("Save")
	b.see("Name at the provider Was: none Now: staff")
	b.click("Save my changes on top")
	b.see("mine", "puts in staff")
}

func TestUISecondClicksAndAWebhooksPage(t *testing.T) {
	t.Parallel()
	s := startServer(t, withLoopbackAllowed())
	var status atomic.Int64
	status.Store(http.StatusInternalServerError)
	endpoint := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(int(status.Load())) }))
	t.Cleanup(endpoint.Close)
	s.graphql(`mutation {
		groupCreate(input: {name: "team"}) { id }
		a: userCreate(input: {name: "bot-a", kind: SERVICE}) { id } b: userCreate(input: {name: "bot-b", kind: SERVICE}) { id }
		c: groupMemberAdd(group: "team", user: "bot-a") { id } d: groupMemberAdd(group: "team", user: "bot-b") { id }
	}`, nil, nil)
	seed, b := newSeeder(s, 1), newBrowser(t, s)
	seed.npm("default/npm", "kit", "1.0.0", "latest", 10, nil)
	b.signIn(s.Token)

	b.open("/groups/team")
	b.doubleClick("Remove bot-a")
	b.seeRows("Members", "bot-b")

	b.open("/namespaces/default/repositories/npm?operation=" + seed.operate(`packagesBulkDelete(input: {repository: "default/npm", names: ["kit"], dryRun: true})`))
	b.doubleClick("Delete 1 item")
	b.see("1 item still in the trash")
	b.doubleClick("Undo")
	b.see("Restored 1")

	b.open("/explorer")
	b.fill("Query", `mutation { namespaceUpdate(slug: "default", input: {quotaBytes: null}) { id } }`)
	b.doubleClick("Run")
	s.answers(`{ namespace(slug: "default") { revision } }`, `"revision":2`)

	b.open("/webhooks")
	b.doubleClick("New webhook")
	b.fill("URL", endpoint.URL)
	b.click("Send every action")
	// Two in one task come before the button can be disabled.
	evaluate[bool](b, "(({ form }) => (form.requestSubmit(), form.requestSubmit(), true))(driver.find('Create webhook'))")
	b.see("The signing secret")
	b.settle()
	s.answers(`{ webhooks { totalCount } }`, `"totalCount":1`)

	b.click("Webhook 1")
	b.choose("Filter by state", "FAILED")
	b.see("Nothing matches")
	seed.npm("default/npm", "kit", "1.0.1", "latest", 10, nil)
	b.see("Retrying", "500 Internal Server Error")
	status.Store(http.StatusGone)
	seed.npm("default/npm", "kit", "1.0.2", "latest", 10, nil)
	b.see("turned off because the endpoint answered 410 Gone")
	status.Store(http.StatusOK)
	b.click("Edit", "Active", "Save")
	await[bool](b, "!document.body.innerText.includes('turned off') && driver.top() === document.body")
	s.answers(`{ webhook(id: "1") { actions enabled disabledReason } }`, `{"actions":["version.publish"],"enabled":true,"disabledReason":null}`)
}
