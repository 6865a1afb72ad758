package npm

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

func TestOddFieldsComeBackAsSent(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	fields := `"exports":{".":{"types":"./a.d.ts","import":"./a.mjs","default":"./a.js"}},"bin":"cli.js","keywords":"one, two",` +
		`"dependencies":["x"],"bundleDependencies":true,"engines":["node >=0.4"],"license":{"type":"MIT"},"deprecated":false,` +
		`"author":null,"description":"NUL \u0000, half \ud83d, <b>&é</b>","big":12345678901234567890,"exact":1.50,"Name":"other",` +
		`"a.b*":{},"\u006bey":1,"_attachments":{"x.tgz":{"data":"not a tarball"}},`
	f.publish(draft{name: "odd", version: "1.0.0", fields: fields})
	f.get("odd").Expect(http.StatusOK, fields)
	f.get("odd/1.0.0").Expect(http.StatusOK, fields)
	equal(t, "keywords", f.document("-/v1/search?text=odd").Get("objects.0.package.keywords").Raw, `["one","two"]`)
}

func TestAVersionIsPublishedOnce(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	first := draft{name: "lib", version: "1.0.0+build.5", tarball: noise(40_000)}
	f.publish(first)
	equal(t, "version", f.document("lib/1.0.0").Get("version").Str, "1.0.0")
	for _, again := range []draft{first, {name: "lib", version: "1.0.0", tarball: noise(50_000)}} {
		f.put("lib", again.body()).Expect(http.StatusConflict, "lib 1.0.0 is already published")
	}
	equal(t, "tarball", string(f.get("lib/-/lib-1.0.0.tgz").Body), string(first.tarball))
	equal(t, "stored files", f.StoredFiles(), 1)
}

func TestOldNamesKeepTheirCase(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, name := range []string{"JSONStream", "jsonstream", "events", "@acme/_private"} {
		d := draft{name: name, version: "1.0.0"}
		f.publish(d)
		f.get(name+"/-/"+unscoped(name)+"-1.0.0.tgz").Expect(http.StatusOK, string(d.content()))
	}
}

func TestAttachmentMayComeFirstAndReadmeLast(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := draft{name: "lib", version: "1.0.0", tarball: noise(100_000)}
	f.put("lib", `{"_attachments":{"lib-1.0.0.tgz":{"data":"`+d.data()+`"}},"versions":{"1.0.0":{"name":"lib","version":"1.0.0"}},"readme":"# Lib"}`).
		Expect(http.StatusCreated)
	full := f.document("lib")
	equal(t, "integrity", full.Get(`versions.1\.0\.0.dist.integrity`).Str, d.integrity())
	equal(t, "readme", full.Get("readme").Str, "# Lib")
	equal(t, "tags", f.tags("lib"), `{"latest":"1.0.0"}`)
}

func TestProvenance(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	d := draft{name: "@acme/lib", version: "1.0.0"}
	d.bundle = provenanceOf(d.content())
	f.publish(d)
	attestations := f.document("@acme/lib/1.0.0").Get("dist.attestations")
	equal(t, "url", attestations.Get("url").Str, f.URL+root+"-/npm/v1/attestations/@acme/lib@1.0.0")
	equal(t, "predicate", attestations.Get("provenance.predicateType").Str, "https://slsa.example/provenance/v1")
	equal(t, "attestations", f.document("-/npm/v1/attestations/@acme%2flib@1.0.0").Raw,
		`{"attestations":[{"predicateType":"https://slsa.example/provenance/v1","bundle":`+d.bundle+`}]}`)
	f.get("@acme/lib/-/lib-1.0.0.sigstore").Expect(http.StatusOK, d.bundle)

	// A manifest cannot claim provenance that was not sent.
	plain := draft{name: "@acme/lib", version: "2.0.0"}
	f.put("@acme/lib", strings.Replace(plain.body(), `"dist":{`, `"dist":{"attestations":{"url":"x"},"fileCount":3,`, 1)).Expect(http.StatusCreated)
	dist := f.document("@acme/lib/2.0.0").Get("dist")
	equal(t, "dist's keys", dist.Get("@keys").Raw, `["fileCount","integrity","shasum","tarball"]`)
	f.get("-/npm/v1/attestations/@acme/lib@2.0.0").Expect(http.StatusNotFound)
}

func TestParallelFirstPublishes(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const versions = 6
	statuses := make([]int, 2*versions)
	var running sync.WaitGroup
	for i := range statuses {
		running.Go(func() {
			statuses[i] = f.put("lib", draft{name: "lib", version: fmt.Sprintf("1.0.%d", i/2), tarball: noise(30_000)}.body()).Status
		})
	}
	running.Wait()
	for i := range versions {
		pair := statuses[2*i : 2*i+2]
		equal(t, "statuses", [2]int{min(pair[0], pair[1]), max(pair[0], pair[1])}, [2]int{http.StatusCreated, http.StatusConflict})
		equal(t, "tarball", string(f.get(fmt.Sprintf("lib/-/lib-1.0.%d.tgz", i)).Body), string(noise(30_000)))
	}
	equal(t, "versions", len(f.document("lib").Get("versions").Map()), versions)
	equal(t, "stored files", f.StoredFiles(), 1)
}

func (f *fixture) expectNothingStored() {
	f.T.Helper()
	for _, table := range []string{"packages", "versions", "files", "blobs", "uploads"} {
		equal(f.T, table, f.Count("SELECT count(*) FROM "+table), 0)
	}
	equal(f.T, "stored files", f.StoredFiles(), 0)
}

func TestBadPublishesLeaveNothingBehind(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	good := draft{name: "lib", version: "1.0.0", tarball: noise(100_000)}
	other := draft{name: "lib", version: "1.0.0"}
	swap := func(old, with string) string { return strings.Replace(good.body(), old, with, 1) }
	edit := func(change func(*draft)) string {
		d := good
		change(&d)
		return d.body()
	}
	for cause, bodies := range map[string][]string{
		"dist.shasum":           {swap(good.shasum(), other.shasum())},
		"dist.integrity":        {swap(good.integrity(), other.integrity()), swap(good.integrity(), good.integrity()+" sha1-AAAA"), swap("sha512-", "md4-")},
		"its length says 99999": {swap(`"length":100000`, `"length":99999`)},
		"not base64":            {swap(`"data":"`, `"data":"!!!!`), swap(`"data":"`, "\"data\":\"\n\n\n\n"), swap(`"data":"`, `"data":"QQ==`), swap(`"data":"`, `"data":"\x`)},
		"the tarball is empty":  {swap(good.data(), "")},
		"not valid JSON":        {"", "<html>", good.body()[:50_000], good.body() + "}", strings.TrimSuffix(good.body(), "}"), strings.Repeat("[", 200)},
		"nested past the limit": {strings.Repeat("[", 20_000)},
		"not in UTF-8":          {edit(func(d *draft) { d.fields = "\"author\":\"Ren\xe9\"," })},
		"no tarball":            {"{}", "[]", "null", swap(`"_attachments"`, `"other"`), swap(".tgz\":", ".zip\":"), swap(`"data":`, `"data":1,"other":`)},
		"one tarball":           {swap(`"_attachments":{`, `"_attachments":{"b.tgz":{"data":"`+good.data()+`"},`)},
		"neither the tarball":   {swap(`"_attachments":{`, `"_attachments":{"b.zip":{"data":"QQ=="},`)},
		"exactly one entry":     {swap(`"versions":{`, `"versions":{"2.0.0":{},`), swap(`"versions"`, `"other"`)},
		"the URL is for lib":    {swap(`"name":"lib"`, `"name":"bil"`), swap(`{"name":"lib"`, `{"name":"../lib"`), edit(func(d *draft) { d.fields = `"name":"bil",` })},
		"has the version":       {swap(`"version":"1.0.0"`, `"version":"2.0.0"`)},
		"not a SemVer version":  {edit(func(d *draft) { d.version = "1.0" }), strings.ReplaceAll(good.body(), `"1.0.0"`, `"1.0.0-\u0000"`)},
		"range of versions":     {edit(func(d *draft) { d.tag = "1.x" })},
		"the tag latest names":  {swap(`"latest":"1.0.0"`, `"latest":"2.0.0"`)},
		"not a Sigstore bundle": {edit(func(d *draft) { d.bundle = "{}" })},
		"for another tarball":   {edit(func(d *draft) { d.bundle = provenanceOf(other.content()) })},
	} {
		for _, body := range bodies {
			f.put("lib", body).Expect(http.StatusBadRequest, `{"error":"`, cause)
		}
	}
	for name, cause := range map[string]string{
		"%2e%2e": "segment", "@acme%2f..": "segment", "li%00b": "NUL", ".lib": "starts with a dot", "@acme/.lib": "starts with a dot", "_lib": "underscore",
		"-lib": "starts with a dash", "node_modules": "reserved", "@acme": "@scope/name", "l%C3%AFb": "URL-safe", "@acme%252flib": "URL-safe",
		strings.Repeat("a", 215): "214",
	} {
		f.put(name, draft{name: name, version: "1.0.0"}.body()).Expect(http.StatusBadRequest, `{"error":"`, cause)
	}
	f.CutOff(http.MethodPut, root+"lib", []byte(good.body()[:120_000])).Expect(http.StatusBadRequest, "cut off")
	f.CutOff(http.MethodPut, root+"lib", []byte(good.body())).Expect(http.StatusBadRequest, "cut off")
	f.put("lib", edit(func(d *draft) { d.tarball = noise(testTarballLimit + 1) })).Expect(http.StatusRequestEntityTooLarge, "limit of 256 KiB")
	f.put("lib", edit(func(d *draft) { d.fields = `"readme":"` + strings.Repeat("a", maxManifestSize) + `",` })).
		Expect(http.StatusRequestEntityTooLarge, "README", "4.0 MiB")
	f.expectNothingStored()
	f.put("lib", edit(func(d *draft) { d.tarball = noise(testTarballLimit) })).Expect(http.StatusCreated)
}

func TestQuotaRefusal(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	testkit.Must(f.Pool.Exec(t.Context(), "UPDATE namespaces SET quota_bytes = 30000"))(t)
	f.put("lib", draft{name: "lib", version: "1.0.0", tarball: noise(30_001)}.body()).
		Expect(http.StatusRequestEntityTooLarge, `{"error":"namespace acme is full`, "30001 bytes")
	f.expectNothingStored()
	f.publish(draft{name: "lib", version: "1.0.0", tarball: noise(30_000)})
}
