package npm

import (
	"fmt"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/rest/resttest"
)

func candidates() (all []*catalog.Candidate) {
	for name := range strings.FieldsSeq("0.1.0 0.2.0 1.0.0 1.2.0 1.3.0-rc.1 2.0.0-rc.1 2.0.0") {
		all = append(all, &catalog.Candidate{Name: name, Prerelease: strings.Contains(name, "-")})
	}
	return all
}

func TestRangesAdmitWhatClientsWould(t *testing.T) {
	versions := candidates()
	for text, want := range map[string]string{
		`^1.0.0`:       "1.0.0 1.2.0",
		`^0.1.0`:       "0.1.0",
		`~1.2`:         "1.2.0",
		`1`:            "1.0.0 1.2.0",
		`1.x || >=2`:   "1.0.0 1.2.0 2.0.0",
		`0.2 - 1.0`:    "0.2.0 1.0.0",
		`>= 1.0.0 < 2`: "1.0.0 1.2.0",
		`^1.3.0-rc.0`:  "1.3.0-rc.1",
		`=1.0.0`:       "1.0.0",
		`v1.0.0+build`: "pin 1.0.0",
		`next`:         "tag next",
		`v14-lts`:      "tag v14-lts",
		`*`:            "0.1.0 0.2.0 1.0.0 1.2.0 (1.3.0-rc.1) (2.0.0-rc.1) 2.0.0",
		``:             "0.1.0 0.2.0 1.0.0 1.2.0 (1.3.0-rc.1) (2.0.0-rc.1) 2.0.0",
		`^^1`:          "unreadable",
		`(unreadable)`: "unreadable",
	} {
		if got := resttest.Admits(parseRange(text), versions); got != want {
			t.Errorf("%q admits %q, want %q", text, got, want)
		}
	}
}

func FuzzRange(f *testing.F) {
	for _, seed := range []string{"^1.2.3-rc.1 || 2.x", "1 - 2", ">=1 <2"} {
		f.Add(seed, "1.0.0")
	}
	f.Fuzz(func(_ *testing.T, text, version string) {
		resttest.Admits(parseRange(text), append(candidates(), &catalog.Candidate{Name: version}))
	})
}

func TestAManifestRequiresWhatARegistryMustHave(t *testing.T) {
	got := fmt.Sprint(requirements([]byte(`{
		"dependencies": {"a": "^1", "b": "npm:@web/real@~2", "c": "npm:plain", "d": "npm:^3", "e": "github:some/where", "f": "file:../f", "g": "some/where",
			"@web/h": "https://example.com/npm/@web/h/-/h-1.2.3.tgz", "i": "npm:@web/bare"},
		"optionalDependencies": {"o": "next"}, "peerDependencies": {"p": ">=1"}, "devDependencies": {"t": "1"}}`)))
	if want := "[{a ^1} {@web/real ~2} {plain } {d ^3} {@web/h 1.2.3} {@web/bare } {o next} {p >=1}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestATarballURLRequiresThePackageThatItNames(t *testing.T) {
	for address, want := range map[string]string{
		"https://example.com/npm/@web/h/-/h-1.2.3.tgz":          "[{@web/h 1.2.3}]",
		"https://example.com/npm/@web/h/-/@web/h-1.2.3.tgz":     "[{@web/h 1.2.3}]",
		"https://example.com/npm/@web%2fh/-/@web%2fh-1.2.3.tgz": "[{@web/h 1.2.3}]",
		"https://example.com/npm/h/-/h-1.2.3.tgz#5b0d":          "[{h 1.2.3}]",
		"http://example.com/npm/h/-/h-1.2.3.tgz?cache=0":        "[{h 1.2.3}]",
		"https://example.com/files/own-1.2.3.tgz#5b0d":          "[{own 1.2.3}]",
		"https://example.com/some/where.git#main":               "[]",
		"https://example.com/%zz/-/":                            "[]",
	} {
		if got := fmt.Sprint(requirements(fmt.Appendf(nil, `{"dependencies": {"own": %q}}`, address))); got != want {
			t.Errorf("%s requires %s, want %s", address, got, want)
		}
	}
}
