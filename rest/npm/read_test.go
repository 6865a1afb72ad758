package npm

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestFullPackument(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	stable := draft{name: "@acme/lib", version: "1.10.0", fields: `"description":"Stable","license":"MIT","readme":"# Stable",`}
	f.publish(draft{name: "@acme/lib", version: "1.9.0"})
	f.publish(stable)
	f.publish(draft{name: "@acme/lib", version: "2.0.0-rc.1", tag: "next", fields: `"description":"Preview","readme":"# Preview",`})

	full := f.document("@acme%2flib")
	for path, want := range map[string]string{
		"_id": `"@acme/lib"`, "name": `"@acme/lib"`, "description": `"Stable"`, "license": `"MIT"`, "readme": `"# Stable"`,
		"dist-tags": `{"latest":"1.10.0","next":"2.0.0-rc.1"}`, "maintainers": `[{"name":"admin","email":""}]`,
		"versions.@keys": `["1.9.0","1.10.0","2.0.0-rc.1"]`, "time.@keys": `["created","modified","1.9.0","1.10.0","2.0.0-rc.1"]`,
		`versions.1\.10\.0.readme`: "",
		`versions.1\.10\.0.dist`: fmt.Sprintf(`{"integrity":%q,"shasum":%q,"tarball":"%s@acme/lib/-/lib-1.10.0.tgz"}`,
			stable.integrity(), stable.shasum(), f.URL+root),
	} {
		equal(t, path, full.Get(path).Raw, want)
	}
	if times := full.Get("time").Map(); times["2.0.0-rc.1"].Time().IsZero() || times["modified"].Time().Before(times["2.0.0-rc.1"].Time()) {
		t.Errorf("modified must not be older than the newest version: %s", full.Get("time"))
	}
	for spec, version := range map[string]string{"1.9.0": "1.9.0", "1.9.0+b": "1.9.0", "latest": "1.10.0", "next": "2.0.0-rc.1"} {
		equal(t, spec, f.document("@acme/lib/"+spec).Raw, full.Get("versions").Map()[version].Raw)
	}
	for _, path := range []string{"@acme/lib/3.0.0", "@acme/lib/beta", "@acme/other", "@acme/lib/-/lib-3.0.0.tgz", "@acme/lib/-/bil-1.9.0.tgz", "-/npm/v1/keys", "-"} {
		f.get(path).Expect(http.StatusNotFound, `{"error":"`)
	}
}

func TestAbbreviatedPackument(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publish(draft{
		name: "lib", version: "1.0.0", tarball: pack(t, "package/package.json", "package/npm-shrinkwrap.json"),
		fields: `"description":"Long","libc":["musl"],"scripts":{"postinstall":"x"},"dependencies":{"a":"1"},`,
	})
	f.publish(draft{name: "lib", version: "2.0.0", tarball: pack(t, "package/test/npm-shrinkwrap.json"), fields: `"scripts":{"test":"x"},`})
	short := f.document("lib", "Accept", installAccept)
	for path, want := range map[string]string{
		"@keys":                             `["name","modified","dist-tags","versions"]`,
		`versions.1\.0\.0.@keys`:            `["name","version","libc","dependencies","dist","_hasShrinkwrap","hasInstallScript"]`,
		`versions.2\.0\.0.@keys`:            `["name","version","dist","_hasShrinkwrap"]`,
		`versions.@values.#._hasShrinkwrap`: `[true,false]`,
	} {
		equal(t, path, short.Get(path).Raw, want)
	}
	for accept, want := range map[string]string{
		installAccept: abbreviatedType, abbreviatedType: abbreviatedType, "application/json;q=0.5," + abbreviatedType: abbreviatedType,
		"": jsonType, "*/*": jsonType, jsonType: jsonType, abbreviatedType + ";q=0": jsonType, abbreviatedType + ";q=0.5, application/json": jsonType,
	} {
		equal(t, accept, f.get("lib", "Accept", accept).Header.Get("Content-Type"), want)
	}
}

func TestConditionsAndCompression(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publish(draft{name: "lib", version: "1.0.0", fields: `"readme":"` + strings.Repeat("word ", 1000) + `",`})
	plain := f.get("lib", "Accept-Encoding", "identity")
	equal(t, "Vary", strings.Join(plain.Header.Values("Vary"), ", "), "Accept, Accept-Encoding")
	equal(t, "Cache-Control", plain.Header.Get("Cache-Control"), "private, no-cache")
	packed := f.get("lib", "Accept-Encoding", "gzip")
	unpacked := testkit.Must(io.ReadAll(testkit.Must(gzip.NewReader(bytes.NewReader(packed.Body)))(t)))(t)
	equal(t, "unpacked", string(unpacked), string(plain.Body))

	tag := packed.Header.Get("Etag")
	f.get("lib", "If-None-Match", tag).Expect(http.StatusNotModified)
	f.get("lib", "If-None-Match", f.get("lib", "Accept", installAccept).Header.Get("Etag")).Expect(http.StatusOK)
	f.publish(draft{name: "lib", version: "1.0.1"})
	f.get("lib", "If-None-Match", tag).Expect(http.StatusOK, "1.0.1")
	f.get("lib", "If-Modified-Since", plain.Header.Get("Last-Modified")).Expect(http.StatusOK, "1.0.1")
}

func TestTarballDownload(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	const path = "a-1.0.0/-/a-1.0.0-2.0.0-rc-1.tgz"
	d := draft{name: "a-1.0.0", version: "2.0.0-rc-1", tarball: noise(50_000)}
	f.publish(d)
	whole := f.get(path, "Accept-Encoding", "gzip").Expect(http.StatusOK)
	equal(t, "body", string(whole.Body), string(d.tarball))
	for name, want := range map[string]string{"Content-Length": "50000", "Content-Encoding": "", "Content-Type": binaryType, "X-Content-Type-Options": "nosniff"} {
		equal(t, name, whole.Header.Get(name), want)
	}
	equal(t, "HEAD", f.Do(http.MethodHead, root+path, nil).Expect(http.StatusOK).Header.Get("Content-Length"), "50000")
	equal(t, "range", string(f.get(path, "Range", "bytes=10-19").Expect(http.StatusPartialContent).Body), string(d.tarball[10:20]))
	f.get(path, "If-None-Match", whole.Header.Get("Etag")).Expect(http.StatusNotModified)
}

func TestWarmReadsLeaveTheDatabaseAlone(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	f.publish(draft{name: "lib", version: "1.0.0", tarball: noise(50_000)})
	reader := as(f.NewToken(access.Reader, access.InRepository(f.repository)))
	// The cache's follower shares the pool, so one round without a query is the proof.
	for range 1000 {
		before := f.Pool.Stat().AcquireCount()
		for _, path := range []string{"lib", "lib/latest", "lib/-/lib-1.0.0.tgz", "-/package/lib/dist-tags"} {
			f.get(path, reader...).Expect(http.StatusOK)
		}
		f.get("lib", append(reader, "Accept", installAccept)...).Expect(http.StatusOK)
		if f.Pool.Stat().AcquireCount() == before {
			return
		}
	}
	t.Error("every round of reads used the database")
}

func TestEverySpellingOfAScopedName(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, name := range []string{"@s%2fp", "@s%2Fp", "@s/p", "%40s%2Fp"} {
		d := draft{name: "@s/p", version: "1.0.0"}
		f.put(name, d.body()).Expect(http.StatusCreated)
		f.get(name+"/1.0.0").Expect(http.StatusOK, `"name":"@s/p"`)
		for _, file := range []string{"p-1.0.0.tgz", "@s/p-1.0.0.tgz", name + "-1.0.0.tgz"} {
			f.get(name+"/-/"+file).Expect(http.StatusOK, string(d.content()))
		}
		f.put("-/package/"+name+"/dist-tags/beta", `"1.0.0"`).Expect(http.StatusOK)
		equal(t, name, f.tags(name), `{"beta":"1.0.0","latest":"1.0.0"}`)
		f.remove("-/package/" + name + "/dist-tags/beta").Expect(http.StatusOK)
		f.remove(name + "/-rev/" + f.revision(name)).Expect(http.StatusOK)
		f.remove(name + "/-/p-1.0.0.tgz/-rev/1").Expect(http.StatusOK)
		f.get(name).Expect(http.StatusNotFound)
	}
}

func TestSearch(t *testing.T) {
	t.Parallel()
	f := newFixture(t)
	for _, d := range []draft{
		{name: "barn", version: "1.0.0", fields: `"description":"Keeps SHEEP 100% dry",`},
		{name: "barn", version: "2.0.0-rc.1", tag: "next", fields: `"description":"Keeps goats",`},
		{name: "black-sheep", version: "2.0.0"},
		{name: "black-sheep", version: "1.0.0"},
		{name: "sheep", version: "1.0.0"},
		{name: "wool", version: "1.0.0", fields: `"keywords":["sheep","yarn"],`},
		{name: "lost-sheep", version: "1.0.0"},
	} {
		f.publish(d)
	}
	f.remove("lost-sheep/-rev/" + f.revision("lost-sheep")).Expect(http.StatusOK)
	for query, want := range map[string]string{
		"text=sheep":               `[4,["sheep","black-sheep","barn","wool"]]`,
		"text=sheep&size=2&from=1": `[4,["black-sheep","barn"]]`,
		"text=sheep&from=9":        `[4,[]]`,
		"text=Yarn+sheep":          `[1,["wool"]]`,
		"text=keeps+sheep+dry":     `[1,["barn"]]`,
		"text=keeps+sheep+wet":     `[0,[]]`,
		"text=%25":                 `[1,["barn"]]`,
		"text=goats":               `[0,[]]`,
		"text=":                    `[4,["barn","black-sheep","sheep","wool"]]`,
	} {
		equal(t, query, f.document("-/v1/search?"+query).Get("[total,objects.#.package.name]").Raw, want)
	}
	equal(t, "result", f.document("-/v1/search?text=black").Get("objects.0.package.[version,keywords,maintainers]").Raw, `["1.0.0",[],[{"username":"admin"}]]`)
	for _, query := range []string{"size=-1", "from=x", "from=99999999999", "text=%00", "text=%ff", "text=" + strings.Repeat("a", 251)} {
		f.get("-/v1/search?"+query).Expect(http.StatusBadRequest, `{"error":"`)
	}
}
