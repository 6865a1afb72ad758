package maven

import (
	"bytes"
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/purser-registry/purser/internal/fault"
)

func FuzzPath(f *testing.F) {
	for _, seed := range []string{
		"org/app/1.0/app-1.0-sources.jar.sha1", "org/app/1-SNAPSHOT/app-1-20240102.030405-6.pom", "org/app/maven-metadata.xml",
		"org/sbt_2.12_1.0/1/sbt-1.jar", "org/app/snapshot/app-20240102.030405-1", "archetype-catalog.xml", "a//b/", "",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, path string) {
		named := parseResource(path)
		if named.name == "" {
			return
		}
		found, err := named.locate()
		if err != nil && !fault.Is(err, fault.Invalid) {
			t.Fatal(err)
		}
		if back := filePath(found.pkg, found.ref.Version, found.ref.Name); err == nil && back != named.path() {
			t.Errorf("%q is kept as %q", named.path(), back)
		}
	})
}

func FuzzParameters(f *testing.F) {
	for _, seed := range []string{"a/b;c=d/e/f/1/f-1.jar;g=h/i.sha1", "a/b/%3Bc=d/;", "a;/;//b%2F;c", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, escaped string) {
		if _, err := url.PathUnescape(escaped); err != nil {
			return
		}
		if path := withoutParameters(prefix + "/" + escaped); !strings.HasPrefix(path, prefix+"/") {
			t.Errorf("%q is read as %q", escaped, path)
		}
	})
}

func FuzzVersion(f *testing.F) {
	for _, seed := range []string{"1.0", "1-SNAPSHOT", "1.0-rc1-20240102.030405-6", "00.a1-.-ga", "99999999999999999999999", "1.é"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		version := newVersion(name)
		if !strings.HasPrefix(name, version.ReleaseName) {
			t.Errorf("%q leads to %q", name, version.ReleaseName)
		}
		if utf8.ValidString(name) && !bytes.Equal(version.SortKey, sortKey(strings.ToLower(name))) {
			t.Errorf("%q sorts differently in lower case", name)
		}
	})
}

func FuzzPOM(f *testing.F) {
	f.Add([]byte(`<project><version>1</version><description>${a} &nbsp;</description><properties><a>${a}</a></properties>` +
		`<dependencies><dependency><groupId>g</groupId><version>${project.version}</version></dependency></dependencies></project>`))
	f.Add([]byte("<?xml version='1.1' encoding='ISO-8859-1'?><project><url>\xe9</url></project>"))
	f.Add([]byte("\xff\xfe<\x00m\x00o\x00d\x00e\x00l\x00/\x00>\x00"))
	f.Fuzz(func(t *testing.T, content []byte) {
		found, err := describePOM("app.pom", "1", content)
		if err != nil {
			if !fault.Is(err, fault.Invalid) {
				t.Fatal(err)
			}
			return
		}
		// The database takes neither NUL nor broken UTF-8.
		if text := found.Description + found.License + found.Homepage; !utf8.ValidString(text) || strings.ContainsRune(text, 0) || len(found.Description) > maxDescriptionLength {
			t.Errorf("got %+v", found)
		}
	})
}

func FuzzMetadata(f *testing.F) {
	f.Add([]byte(`<metadata><versioning><snapshot><timestamp> 20240102.030405 </timestamp><buildNumber>1</buildNumber></snapshot></versioning></metadata>`))
	f.Add([]byte(`<metadata><plugins><plugin><name>a &lt; b</name><prefix>p</prefix><artifactId>a</artifactId></plugin></plugins></metadata>`))
	f.Fuzz(func(t *testing.T, content []byte) {
		parsed, err := parseMetadata(content)
		if err != nil {
			if !fault.Is(err, fault.Invalid) {
				t.Fatal(err)
			}
			return
		}
		rendered, err := parsed.render()
		if err != nil {
			t.Fatal(err)
		}
		if again, err := parseMetadata(rendered); err != nil || len(again.plugins()) != len(parsed.plugins()) {
			t.Errorf("%s is read back as %+v, %v", rendered, again, err)
		}
	})
}

// FuzzMergedMetadata merges two members' files, hides a version, and reads what a client would get.
func FuzzMergedMetadata(f *testing.F) {
	f.Add([]byte(`<metadata><version>2</version><versioning><latest>2</latest><versions><version>2</version><version> 1.0 </version></versions></versioning></metadata>`),
		[]byte(`<metadata><versioning><versions><version>1</version><version>2</version><version>3-SNAPSHOT</version></versions></versioning></metadata>`), "2")
	f.Add([]byte(`<metadata><versioning><snapshot><timestamp>20240102.030405</timestamp><buildNumber>9</buildNumber></snapshot></versioning></metadata>`),
		[]byte(`<metadata><versioning><snapshot><timestamp>20250102.030405</timestamp></snapshot></versioning><plugins><plugin><prefix>p</prefix></plugin></plugins></metadata>`), "1")
	f.Fuzz(func(t *testing.T, one, other []byte, hidden string) {
		a, errA := parseMetadata(one)
		b, errB := parseMetadata(other)
		if errA != nil || errB != nil || hidden == "" {
			return
		}
		want := slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.versions(), b.versions()))))
		want = slices.DeleteFunc(want, func(version string) bool { return version == hidden })
		rendered, err := merge([]*metadata{a, b}).without(func(version string) bool { return version == hidden }).render()
		if err != nil {
			t.Fatal(err)
		}
		got, err := parseMetadata(rendered)
		if err != nil || !slices.Equal(slices.Sorted(slices.Values(got.versions())), want) || got.builtAt() != max(a.builtAt(), b.builtAt()) {
			t.Fatalf("got %s, %v; want the versions %q", rendered, err, want)
		}
		if swapped := merge([]*metadata{b, a}).without(func(version string) bool { return version == hidden }); !slices.Equal(swapped.versions(), got.versions()) {
			t.Errorf("got %q, but %q with the members swapped", got.versions(), swapped.versions())
		}
		if _, snapshot := cutSnapshot(got.Versioning.Release); snapshot || slices.Contains([]string{got.Version, got.Versioning.Latest, got.Versioning.Release}, hidden) {
			t.Errorf("got %s", rendered)
		}
		for _, each := range slices.Concat(a.plugins(), b.plugins()) {
			if !slices.ContainsFunc(got.plugins(), func(kept plugin) bool { return kept.Prefix == strings.TrimSpace(each.Prefix) }) {
				t.Errorf("%s lacks %+v", rendered, each)
			}
		}
	})
}

// FuzzSuffix requires that each reading of the end of a file's name leads back to that file.
func FuzzSuffix(f *testing.F) {
	for _, seed := range []string{".jar", ".tar.gz", "-sources.jar.asc", "-linux.x86_64.so", "-bin"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, suffix string) {
		if strings.IndexAny(suffix, "-.") != 0 || strings.HasPrefix(suffix, "-.") || strings.HasSuffix(suffix, ".") || suffix == "-" {
			return
		}
		readings := splitSuffix(suffix)
		if len(readings) == 0 {
			t.Error("it has no reading")
		}
		for _, each := range readings {
			name := strings.TrimSuffix("."+each.Extension, ".")
			if each.Classifier != "" {
				name = "-" + each.Classifier + name
			}
			if name != suffix {
				t.Errorf("%+v leads to %q", each, name)
			}
		}
	})
}
