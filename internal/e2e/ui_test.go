package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// snippet returns the text of the copyable block that holds some text.
func (b *browser) snippet(holding string) string {
	b.t.Helper()
	return await[string](b, script("[...document.querySelectorAll('.snippet pre')].map((block) => block.textContent).find((text) => text.includes(%s))", holding))
}

func TestUIFromSignInToUndo(t *testing.T) {
	t.Parallel()
	need(t, "npm")
	s := startServer(t)
	b := newBrowser(t, s)

	b.open("/namespaces/default/repositories")
	b.fill("User name", "admin")
	b.fill("Password", s.saved("PURSER_PASSWORD")+"x")
	b.press(kb.Enter)
	await[bool](b, "!!document.querySelector('[role=alert]')")
	b.fill("Password", s.saved("PURSER_PASSWORD"))
	b.press(kb.Enter)

	b.click("New repository")
	if cookies := evaluate[string](b, "document.cookie"); cookies != "" {
		t.Errorf("scripts can read the cookies %q", cookies)
	}
	b.fill("Name", "Web Libraries")
	b.choose("Format", "NPM")
	b.click("Create repository")
	await[bool](b, "document.querySelector('[role=alert]')?.innerText.includes('lowercase') && document.activeElement.name === 'name'")
	b.fill("Name", "web")
	b.click("Create repository", "Fill in a new token", "Create token")
	b.see("Your new token is filled in")

	// The client knows nothing but what the page says.
	sh := newShell(t)
	sh.Env = append(sh.Env, "npm_config_update_notifier=false", "npm_config_audit=false", "npm_config_fetch_retries=0", "NO_PROXY=127.0.0.1")
	must(t, os.WriteFile(filepath.Join(sh.Home, ".npmrc"), []byte(b.snippet("_authToken")), 0o600))
	for _, version := range []string{"1.0.0", "1.1.0", "2.0.0"} {
		npmProject(sh, `{"name": "@default/tool", "version": "`+version+`"}`, "module.exports = '"+version+"'")
		sh.run("sh", "-c", b.snippet("npm publish"))
	}

	// As one event, like a real key: the page must keep its character out of the box that it opens.
	_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Key: "/", Code: "Slash", Text: "/"})
	must(t, err)
	b.see("Use ↑ and ↓")
	b.press("TOOL")
	await[bool](b, "!!document.querySelector('[role=listbox][aria-busy=false] [role=option]')")
	b.audit()
	b.press(kb.Enter)
	b.click("Versions", "1.1.0")
	install := b.snippet("tool@1.1.0")
	await[bool](b, "!!document.querySelector('a[download][href$=\"/tool-1.1.0.tgz\"]')")
	b.click("@default/tool")

	b.fill("Name, or a glob such as 1.*", "1.*")
	b.seeRows("Versions", "1.1.0", "1.0.0")
	b.click("Select this page", "Select all matching versions", "Preview delete")
	b.seeRows("Entries", "1.0.0", "1.1.0")
	b.see("Will be deleted 2", "Freed once purged")

	// What is confirmed is what was shown, though this matches the filter too.
	newSeeder(s, 1).npm("default/web", "@default/tool", "1.2.0", "old", 10, nil)
	b.reload()
	preview := b.path()
	b.click("Delete 2 items")
	b.see("Succeeded", "Deleted 2")
	b.seeRows("Versions", "1.2.0")
	npmProject(sh, "{}", "")
	expectOutput(t, sh.runFailing("sh", "-c", install+" --prefer-online"), "No matching version")

	b.click("Undo")
	b.see("Succeeded", "Restored 2")
	b.click("Done")
	b.seeRows("Versions", "1.2.0", "1.1.0", "1.0.0")
	sh.run("sh", "-c", install+" --prefer-online")
	expectOutput(t, sh.run("node", "-p", "require('@default/tool')"), "1.1.0")

	b.open(preview)
	b.see("Applied")
	b.lacks("Delete 2 items")
	b.click("Show the delete")
	b.see("Undone", "has since been restored or purged")
	b.lacks("Undo", "Preview purge")
	b.click("Done")

	b.click("admin: account and theme", "Sign out")
	b.see("Sign in to Purser")
	b.open("/namespaces/default/repositories/web")
	b.see("Sign in to Purser")
}

func TestUITrashAndNamespaces(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	b := newBrowser(t, s)
	seed := newSeeder(s, 1)
	b.signIn(s.Token)

	b.click("Namespaces", "New namespace")
	b.fill("Name", "team")
	b.fill("Quota", "1.5")
	b.fill("Trash retention", "3d")
	b.click("Create namespace")
	b.see("No repositories yet")
	seed.repository("team/images", "OCI", "PRIVATE", "")
	index, child := seed.release("team/images/app", "1.0", 100)
	b.click("Overview")
	b.see("of the 1.5 GiB quota")

	// A child is blocked by its index. The index takes its children and referrers with it.
	manifests := "/namespaces/team/repositories/images/packages/app/versions"
	b.open(manifests + "/" + child.Digest.String())
	b.click("Preview delete")
	b.see("Will be deleted 0", "Listed by the index "+index.Digest.String()[:19])
	b.lacks("Delete 0 items")
	b.click(index.Digest.String()[:19], "Add tag")
	b.fill("Name", "stable")
	b.click("Set tag")
	b.see("app:stable")
	b.click("Preview delete")
	b.see(index.Digest.String()[:19] + " 1.0 stable app")
	b.click("Delete 5 items")
	b.see("Succeeded", "Deleted 5")
	b.click("Done", "Trash")
	b.fill("Filter by name", index.Digest.Encoded()[:12])
	b.seeRows("Trash", index.Digest.String()[:19])
	b.see("in 3 days")
	b.click("Restore " + index.Digest.String()[:19])
	b.see("Succeeded")
	s.expect(http.StatusOK, http.MethodGet, "/v2/team/images/app/manifests/stable", "", "Accept", index.MediaType)

	b.open("/namespaces/team/repositories/images/settings")
	b.fill("Description", "Soon gone")
	b.click("Save")
	b.see("Saved", "Soon gone ·")
	b.click("Delete repository")
	b.lacks("Move to the trash")
	b.fill("Type images to confirm", "images")
	b.click("Move to the trash", "Empty the trash", "Purge 1 item", "Free the disk now")
	b.see("Collection", "Succeeded")
	b.click("Done")
	b.see("The trash is empty")

	// The server deletes a namespace only once its last byte is gone.
	b.click("Settings", "Delete namespace")
	b.fill("Type team to confirm", "team")
	b.click("Delete for good")
	b.seeRows("Namespaces", "default")
}

func TestUIOffersOnlyWhatTheRoleAllows(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	b := newBrowser(t, s)
	seed := newSeeder(s, 1)
	seed.repository("default/open", "NPM", "PUBLIC", "")
	seed.npm("default/open", "tool", "1.0.0", "latest", 10, nil)
	const repository = "/namespaces/default/repositories/open"
	const version = repository + "/packages/tool/versions/1.0.0"

	b.open("/")
	b.seeRows("Repositories", "open")
	b.lacks("New repository", "Overview", "Trash", "Operations", "Settings", "Tokens")
	b.open(version)
	b.see("npm install tool@1.0.0")
	b.lacks("Add dist-tag", "Preview delete")

	b.signIn(seed.token("pipeline", "PUBLISHER", "default/open"))
	b.open(repository)
	b.lacks("Select this page", "Settings")
	b.open(version)
	b.lacks("Preview delete")
	b.click("Add dist-tag", "Cancel", "Namespaces")
	b.see("Some repositories")
	b.lacks("New namespace")

	b.signIn(seed.token("keeper", "MAINTAINER", "default"))
	b.open(repository + "/settings")
	b.see("Save")
	b.lacks("Delete repository")
	b.click("Trash")
	b.see("The trash is empty")
	b.lacks("Empty the trash")

	s.graphql(`mutation { namespaceUpdate(slug: "default", input: {state: FROZEN}) { id } }`, nil, nil)
	b.open(version)
	b.see("default is frozen")
	b.lacks("Add dist-tag", "Preview delete")

	// Revoking the token of this very session ends it.
	b.click("Tokens", "Revoke keeper", "Revoke token")
	b.see("Sign in to Purser")
}

func TestUIKeepsMarkupAsText(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	b := newBrowser(t, s)
	seed := newSeeder(s, 1)
	const markup = `<img src=x onerror="window.ran=1"><b>bold</b>`
	seed.repository("default/odd", "NPM", "PRIVATE", markup)
	seed.token(markup, "READER", "")
	seed.npm("default/odd", "odd", "1.0.0", "latest", 10, map[string]any{
		"description": markup, "license": markup, "deprecated": markup, "keywords": []string{markup},
		"homepage": "javascript:window.ran=1", "dependencies": map[string]string{markup: markup},
		"readme": "# Odd\n\n<script>window.ran=1</script><style>body{display:none}</style>\n\n" +
			`<p align="center" style="position:fixed" onclick="window.ran=1"><img src="` + s.URL + `/-/pixel" alt="logo" onerror="window.ran=1"></p>` +
			"\n\n[run](javascript:window.ran=1) <a href='/sign-in'>here</a> <iframe src='/'></iframe> <form action='/'><input name=x></form>\n\n`<b>code</b>`",
	})
	const version = `1.0-$x&amp;%41`
	seed.upload(http.MethodPut, "/maven/default/maven/com/example/lib/"+url.PathEscape(version)+"/"+url.PathEscape("lib-"+version+".jar"), "", []byte("jar"))
	b.signIn(s.Token)

	for path, texts := range map[string][]string{
		"/tokens":                          {markup},
		"/namespaces/default/repositories": {markup},
		"/namespaces/default/repositories/odd/packages/odd": {
			"Deprecated " + markup, "License " + markup, "javascript:window.ran=1", "Odd logo run here", "<b>code</b>",
		},
		"/namespaces/default/repositories/maven/packages/com.example:lib":  {version, `<version>1.0-$x&amp;amp;%41</version>`},
		"/namespaces/default/repositories/" + url.PathEscape("<b>bold<b>"): {"<b>bold<b>"},
	} {
		b.open(path)
		b.see(texts...)
		if live := evaluate[string](b, `'ran' in window ? 'a script ran' : document.querySelector(
			'main :is(b, img, script, style, iframe, form, [onclick], [href^=javascript]), .readme :is(a, input, [style])')?.outerHTML ?? ''`); live != "" {
			t.Errorf("on %s: %s", path, live)
		}
	}

	b.open("/namespaces/default/repositories/maven/packages/com.example:lib/versions")
	b.click(version, "Gradle")
	b.see(`implementation("com.example:lib:1.0-\$x&amp;%41")`)

	b.open("/sign-in?next=" + url.QueryEscape("javascript:window.ran=1"))
	b.click("Use a token instead")
	b.fill("API token", s.Token+"\n")
	b.click("Sign in")
	await[bool](b, "location.pathname === '/namespaces/default'")
}

// transferred is the number of bytes that the page has received from URLs that hold some text.
func (b *browser) transferred(holding string) int {
	b.t.Helper()
	return evaluate[int](b, script("performance.getEntries().filter(({ name }) => name.includes(%s)).reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)", holding))
}

func TestUILoadsLittle(t *testing.T) {
	t.Parallel()
	s, execute := startServerWithSQL(t)
	b := newBrowser(t, s)
	seed := newSeeder(s, 1)
	seed.maven("default/maven", "com.example", "small", "1", 10)
	seed.maven("default/maven", "com.example", "large", "1", 10)
	execute(`
		INSERT INTO versions (namespace_id, repository_id, package_id, name, sort_key, prerelease, release_name, media_type, artifact_type, subject_digest, platform, published_by)
		SELECT namespace_id, repository_id, id, n, '\xff'::bytea || int4send(n), false, '', '', '', '', '', 'admin'
		FROM packages, generate_series(2, CASE name WHEN 'com.example:large' THEN 25000 ELSE 40 END) n;
		UPDATE packages SET live_versions = (SELECT count(*) FROM versions WHERE package_id = packages.id);
		ANALYZE`)
	b.signIn(s.Token)

	b.emptyCache()
	b.open("/namespaces/default")
	b.see("Largest packages")
	size := b.transferred(s.URL)
	t.Logf("the first load is %d bytes", size)
	if size < 100_000 || size >= 250_000 {
		t.Errorf("the first load is %d bytes, want a cold one under 250 KB", size)
	}
	if b.transferred("Explorer")+b.transferred("Readme") > 0 {
		t.Error("the explorer or the Markdown renderer loaded without being opened")
	}

	received := map[string]int{}
	for _, name := range []string{"small", "large"} {
		b.open("/namespaces/default/repositories/maven/packages/com.example:" + name + "/versions")
		b.see("Next")
		received[name] = b.transferred("/graphql")
	}
	if received["large"] > received["small"]*3/2 {
		t.Errorf("the bytes of data for 40 and for 25,000 versions are %v", received)
	}
	page := func(first int) (rows []string) {
		for i := range 30 {
			rows = append(rows, fmt.Sprint(first-i))
		}
		return rows
	}
	b.see("25,000 versions")
	b.click("Next")
	b.seeRows("Versions", page(24970)...)
	b.click("Next")
	b.seeRows("Versions", page(24940)...)
	b.reload()
	b.seeRows("Versions", page(24940)...)
	b.click("Previous")
	b.seeRows("Versions", page(24970)...)
	b.click("Version")
	b.see("1 admin")
	if path := b.path(); !strings.HasSuffix(path, "/versions?order=VERSION_ASC") {
		t.Errorf("a new order leads to %s, want its first page", path)
	}
}

func TestUIKeepsPatternsWholeAndReleasesNames(t *testing.T) {
	t.Parallel()
	s, execute := startServerWithSQL(t)
	execute(`UPDATE repositories SET immutable_tags = '{^v.*}' WHERE name = 'oci';
		INSERT INTO name_claims (namespace_id, repository_id, name) SELECT namespace_id, id, 'retired' FROM repositories WHERE name = 'oci';
		INSERT INTO changes (repository_id, package) VALUES (0, '')`)
	b := newBrowser(t, s)
	b.signIn(s.Token)
	b.open("/namespaces/default/repositories/oci/settings")
	b.see("A pattern in the settings guards nothing", "^v.*")
	b.audit()
	b.fill("Immutable tags", "{latest, v*}, stable")
	b.click("Save")
	b.see("Saved")
	var saved struct {
		Repository struct{ ImmutableTags []string }
	}
	s.graphql(`{ repository(path: "default/oci") { immutableTags } }`, nil, &saved)
	if want := []string{"{latest,v*}", "stable"}; !slices.Equal(saved.Repository.ImmutableTags, want) {
		t.Errorf("the patterns are %q, want %q", saved.Repository.ImmutableTags, want)
	}

	b.seeRows("Reserved names", "retired")
	b.click("Release retired", "Release the name")
	b.see("There are none")
}
