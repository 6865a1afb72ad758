package nuget

import (
	"bytes"
	"net/url"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/rawjson"
)

func TestVersions(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{"1": "1.0.0", "01.002": "1.2.0", "1.0.0.0": "1.0.0", "1.0.0.10": "1.0.0.10", "1.0-Beta.1+Sha.01": "1.0.0-beta.1"} {
		expect(t, text, parseVersion(text).Name, want)
	}
	for _, text := range []string{"", "*", "1.*", "v1", "1.2.3.4.5", "1.0-", "1.0-a..b", "1.0-01", "1.0+", "2147483648", "1-" + strings.Repeat("a", maxVersionLength)} {
		if parseVersion(text) != nil {
			t.Errorf("%q is taken", text)
		}
	}
	ordered := strings.Fields("0.9 1.0-2 1.0-10 1.0-a 1.0-A.2 1.0-a.10 1.0-a.b 1.0-B 1.0 1.0.0.1-a 1.0.0.1 1.0.1 1.2 1.10 256")
	for i, text := range ordered[1:] {
		if bytes.Compare(parseVersion(ordered[i]).SortKey, parseVersion(text).SortKey) >= 0 {
			t.Errorf("%s is not below %s", ordered[i], text)
		}
	}
}

func TestRanges(t *testing.T) {
	t.Parallel()
	for text, want := range map[string][3]string{
		"":          {"(, )", "0.0.1 9.0.0", ""},
		"1.0":       {"[1.0.0, )", "1.0.0 1.0.0.1 3.0.0", "0.9.0 1.0.0-a"},
		"1.*":       {"[1.0.0, )", "1.5.0", "0.1.0"},
		"[1.2.3.4]": {"[1.2.3.4, 1.2.3.4]", "1.2.3.4", "1.2.3 1.2.3.5"},
		"(1,2)":     {"(1.0.0, 2.0.0)", "1.5.0", "1.0.0 2.0.0"},
		"[,2]":      {"(, 2.0.0]", "1.0.0 2.0.0", "2.0.1"},
		"1.0-RC.1":  {"[1.0.0-RC.1, )", "1.0.0-rc.1 1.0.0", "1.0.0-beta"},
	} {
		normal, _ := normaliseRange(text)
		expect(t, text, normal, want[0])
		for versions, fit := range map[string]catalog.Fit{want[1]: catalog.Admitted, want[2]: catalog.Excluded} {
			for version := range strings.FieldsSeq(versions) {
				if parsed := parseRange(strings.ToLower(normal)); parsed.Fit == nil || parsed.Fit(&catalog.Candidate{Name: version}) != fit {
					t.Errorf("%s is wrong about %s", normal, version)
				}
			}
		}
	}
	for _, text := range []string{"[]", "(1)", "[2,1]", "[1,2,3]", "[1", "^1.0", "[1,1)"} {
		if normal, ok := normaliseRange(text); ok {
			t.Errorf("%q is taken as %s", text, normal)
		}
	}
}

func TestPatternsAreInNormalForm(t *testing.T) {
	t.Parallel()
	for pattern, advice := range map[string]string{"acme.*": "", "lib@<2.0": "", "lib@1.*": "", "lib@1.0.0": "", "Acme.*": "write acme.*", "lib@1.0-RC": "write lib@1.0.0-rc"} {
		if err := checkPattern(pattern, true); (err == nil) != (advice == "") || err != nil && !strings.HasSuffix(err.Error(), advice) {
			t.Errorf("%s: %v", pattern, err)
		}
	}
}

func FuzzVersionsAndRanges(f *testing.F) {
	f.Add("01.2-RC.1+b")
	f.Add("[1.0, 2.0-a)")
	f.Fuzz(func(t *testing.T, text string) {
		if v := parseVersion(text); v != nil {
			if again := parseVersion(v.display); again == nil || again.Name != v.Name || !bytes.Equal(parseVersion(v.Name).SortKey, v.SortKey) {
				t.Errorf("%q does not read back", v.display)
			}
		}
		if normal, ok := normaliseRange(text); ok {
			again, _ := normaliseRange(normal)
			expect(t, "read again", again, normal)
			parseRange(normal)
		}
	})
}

func FuzzDocuments(f *testing.F) {
	f.Add([]byte(nuspecOf("Lib", "1.0", `<dependencies><group><dependency id="a" version="1"/></group></dependencies>`)))
	f.Add([]byte(`{"packageContent":"a","catalogEntry":{"id":"Lib","version":"1.0",` + longAgo + `}}`))
	f.Add([]byte(portablePDB))
	f.Fuzz(func(t *testing.T, text []byte) {
		if m, err := parseNuspec(text); err == nil && m.normaliseDependencies() == nil {
			expect(t, "stored", decodeRecord(m.publication(catalog.Sealed, catalog.NewFile{}).Version.Metadata).ID, m.ID)
		}
		if e, ok := parseLeaf("lib", &url.URL{Scheme: "https", Host: "example.com"}, text); ok && parseVersion(decodeRecord(rawjson.Of(e)).Version) == nil {
			t.Errorf("%+v does not read back", e)
		}
		if signature := parseSignature(text); signature != "" && len(signature) != 40 {
			t.Errorf("the signature is %q", signature)
		}
	})
}
