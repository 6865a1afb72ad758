package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

const testPassword = "a long password"

func (b *browser) signInAs(user string) {
	b.t.Helper()
	b.fill("User name", user)
	b.fill("Password", testPassword)
	b.click("Sign in")
	await[bool](b, script("location.pathname !== '/sign-in' && driver.find(%s) && driver.settled()", user+": account and theme"))
}

// holds waits until a control has a value.
func (b *browser) holds(label, value string) {
	b.t.Helper()
	await[bool](b, script("driver.find(%s)?.value === %s", label, value))
}

// hides requires that the page, as it has settled, shows none of the texts.
func (b *browser) hides(texts ...string) {
	b.t.Helper()
	b.settle()
	if shown := evaluate[[]string](b, script("%s.filter((text) => document.body.innerText.includes(text))", texts)); len(shown) > 0 {
		b.t.Errorf("%s shows %q", b.path(), shown)
	}
}

// failQueries has the page's requests that hold some text fail, until it is called with none.
func (b *browser) failQueries(holding string) {
	b.t.Helper()
	evaluate[bool](b, script(`((text) => {
		const real = window.realFetch ??= fetch
		window.fetch = (url, sent) => text && sent.body.includes(text) ? Promise.reject(new TypeError()) : real(url, sent)
		return true
	})(%s)`, holding))
}

func TestUIStateEndsWithItsPageOrItsUser(t *testing.T) {
	t.Parallel()
	s, execute := startServerWithSQL(t)
	// These come last, and take a picker past the longest page.
	execute(`INSERT INTO namespaces (slug, trash_retention_seconds) SELECT 'zone-' || n, 0 FROM generate_series(1000, 1999) n`)
	var teams strings.Builder
	for i := range 120 {
		fmt.Fprintf(&teams, `n%d: namespaceCreate(input: {slug: "team-%03[1]d"}) { id } `, i)
		if i%20 == 19 {
			s.graphql("mutation { "+teams.String()+"}", nil, nil)
			teams.Reset()
		}
	}
	s.graphql(`mutation($password: String) {
		a: userCreate(input: {name: "lead", password: $password}) { id }
		b: userCreate(input: {name: "dev", password: $password}) { id }
		c: userCreate(input: {name: "robot", kind: SERVICE}) { id }
		d: grantSet(input: {user: "lead", role: ADMIN}) { id }
		e: grantSet(input: {user: "dev", role: PUBLISHER, scope: "default"}) { id }
		f: grantSet(input: {user: "dev", role: ADMIN, scope: "team-119"}) { id }
	}`, map[string]any{"password": testPassword}, nil)
	b := newBrowser(t, s)
	b.open("/sign-in")
	b.lacks("Browse the public repositories")
	b.signInAs("lead")

	// A new page of a list starts at its top, and its filter follows the address even while it has the focus.
	b.click("Namespaces", "Next")
	await[bool](b, "location.search.includes('after') && driver.settled() && document.querySelector('.table').getBoundingClientRect().top >= 0")
	b.fill("Filter by name", "team-119")
	b.seeRows("Namespaces", "team-119")
	evaluate[bool](b, "history.back(), true")
	b.holds("Filter by name", "")
	b.see("default", "team-000")

	// The click comes within the pause in the typing, and the page that it asks for is slower than that.
	point := await[[2]float64](b, "driver.aim('Groups')")
	evaluate[bool](b, `((real, box) => {
		window.fetch = (...request) => new Promise((resume) => setTimeout(resume, 600)).then(() => real(...request))
		addEventListener('mousemove', () => document.execCommand('insertText', false, 'team'), { once: true })
		box.focus()
		return true
	})(window.realFetch = fetch, driver.find('Filter by name'))`)
	b.do(chromedp.MouseEvent("mouseMoved", point[0], point[1]), chromedp.MouseClickXY(point[0], point[1]))
	b.see("No groups")
	b.holds("Filter by name", "")

	// A failure is not an empty list.
	b.failQueries("query Users")
	b.click("Users")
	b.see("cannot be reached")
	b.failQueries("query NamespaceNames")
	b.click("Try again", "robot", "New token")
	b.see("cannot be reached")
	b.click("Cancel")
	b.failQueries("")

	// From one user's page straight to another's.
	b.click("New token")
	b.choose("Namespace", "zone-1999")
	b.choose("Namespace", "team-119")
	b.fill("Name", "deploy")
	b.click("Create token")
	b.see("purser_", "Acts for robot: no role at present", "up to Publisher on team-119")
	evaluate[bool](b, "history.pushState(history.state, '', '/users/dev'), dispatchEvent(new PopStateEvent('popstate')), true")
	b.see("Admin on team-119")
	b.hides("purser_")

	b.click("API explorer")
	b.fill("Variables", `{"password": "typed by lead"}`)
	b.reload()
	b.holds("Variables", `{"password": "typed by lead"}`)
	b.click("Tokens", "New token")
	b.fill("Name", "laptop")
	b.click("Create token")
	b.see("purser_")

	ctx, closeTab := chromedp.NewContext(b.ctx)
	defer closeTab()
	other := &browser{t: t, ctx: ctx, server: s}
	_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: driver})
	must(t, err)
	other.look(desktopLight)
	other.open("/sign-in")
	other.signInAs("dev")
	closeTab()
	await[bool](b, "!!driver.find('dev: account and theme')")
	b.seeRows("Tokens", "deploy")
	b.hides("purser_")
	b.click("API explorer")
	b.holds("Variables", "")
	b.fill("Variables", `{"password": "typed by dev"}`)

	b.click("Tokens", "New token")
	b.choose("Role", "READER")
	for _, namespace := range []string{"default", "team-119"} {
		b.choose("Namespace", namespace)
		b.holds("Role", "READER")
	}
	b.click("Cancel", "dev: account and theme", "Sign out")
	b.see("Sign in to Purser")
	b.signInAs("dev")
	b.click("API explorer")
	b.holds("Variables", "")

	// An anonymous caller's list would be empty rather than refused.
	b.click("Namespaces")
	b.seeRows("Namespaces", "default", "team-119")
	s.graphql(`mutation($password: String) { userUpdate(name: "dev", input: {password: $password}) { id } }`, map[string]any{"password": testPassword}, nil)
	b.fill("Filter by name", "team")
	b.see("Your session has ended")
	b.signInAs("dev")
	b.seeRows("Namespaces", "team-119")
}

func TestUITellsWhoMayDoWhat(t *testing.T) {
	t.Parallel()
	s, execute := startServerWithSQL(t)
	newSeeder(s, 1).repository("default/open", "NPM", "PUBLIC", "")
	var made struct{ TokenCreate struct{ Secret string } }
	s.graphql(`mutation($password: String, $expiry: Time) {
		a: userCreate(input: {name: "owner", password: $password}) { id }
		b: userCreate(input: {name: "dev", password: $password}) { id }
		c: userCreate(input: {name: "newcomer", password: $password}) { id }
		groupCreate(input: {name: "platform", ssoName: "eng"}) { id }
		groupMemberAdd(group: "platform", user: "dev") { id }
		d: grantSet(input: {group: "platform", role: PUBLISHER, scope: "default"}) { id }
		e: grantSet(input: {user: "owner", role: ADMIN, scope: "default/oci"}) { id }
		f: grantSet(input: {user: "dev", role: MAINTAINER, scope: "default/oci"}) { id }
		tokenCreate(input: {name: "fortnight", role: ADMIN, expiresAt: $expiry}) { secret }
	}`, map[string]any{"password": testPassword, "expiry": time.Now().AddDate(0, 0, 14)}, &made)
	execute(`UPDATE users SET claimed_groups = '{eng}' WHERE name = 'dev'`)
	const repositories = "/namespaces/default/repositories/"
	b := newBrowser(t, s)

	b.open("/namespaces/default/trash")
	b.click("Browse the public repositories")
	b.seeRows("Repositories", "open")

	b.click("Sign in")
	b.signInAs("newcomer")
	b.open(repositories + "open/setup")
	b.lacks("Fill in a new token")
	b.click("Tokens")
	b.see("ask an administrator")
	b.lacks("New token")
	for _, path := range []string{"/users", "/access", "/refusals/check", "/namespaces/default/webhooks", repositories + "open/access"} {
		b.open(path)
		b.see("Your role does not allow this")
	}

	b.open("/sign-in?next=" + repositories + "oci/access")
	b.signInAs("owner")
	b.see("Publisher on default", "Admin on the whole server", "Inherited")
	b.lacks("Remove Publisher on default from platform", "Remove Admin on the whole server from admin")
	b.click("Grant a role")
	b.fill("User", "dev")
	b.click("Grant")
	b.see("has the higher role MAINTAINER")
	b.audit()
	b.click("Replace the higher role", "Grant")
	b.see("Reader on default/oci")
	b.click("Audit log")
	b.see("role: MAINTAINER → READER")

	b.signIn(made.TokenCreate.Secret)
	b.click("Tokens", "New token")
	b.see("cannot outlive “fortnight”")
	if offered := evaluate[string](b, "[...driver.find('Expires').options].map(({ text }) => text.slice(0, 4)).join()"); !strings.HasPrefix(offered, "In 7,On ") {
		t.Errorf("a token of 14 days offers the lifetimes %s", offered)
	}
	b.click("Cancel", "Groups", "platform")
	b.see("By hand, and from the provider")
	b.click("Remove dev")
	b.see("until the provider takes them out too")
	b.click("Remove what was added by hand")
	b.see("From the provider")
	b.lacks("Remove dev")

	s.graphql(`mutation { namespaceUpdate(slug: "default", input: {state: FROZEN}) { id } }`, nil, nil)
	b.open("/namespaces/default/settings")
	b.lacks("Delete namespace", "Recount now")
}
