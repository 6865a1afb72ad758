package pypi

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest/resttest"
)

func candidates() (all []*catalog.Candidate) {
	for name := range strings.FieldsSeq("0.9 1.0rc1 1.0 1.0+x 1.0.post1 1.1 2.0rc1 2.0") {
		all = append(all, &catalog.Candidate{Name: name, Prerelease: parseVersion(name).Prerelease})
	}
	return all
}

func TestRangesAdmitWhatClientsWould(t *testing.T) {
	versions := candidates()
	for text, want := range map[string]string{
		``:             "0.9 (1.0rc1) 1.0 1.0+x 1.0.post1 1.1 (2.0rc1) 2.0",
		`>=1.0,<2`:     "1.0 1.0+x 1.0.post1 1.1",
		`>1.0`:         "1.1 (2.0rc1) 2.0",
		`==1`:          "1.0 1.0+x",
		`==1.0+x`:      "1.0+x",
		`===1.0`:       "1.0",
		`==1.*`:        "(1.0rc1) 1.0 1.0+x 1.0.post1 1.1",
		`~=1.0.0`:      "1.0 1.0+x 1.0.post1",
		`!=1.0,<=1.1`:  "0.9 (1.0rc1) 1.0.post1 1.1",
		`!=1.*`:        "0.9 (2.0rc1) 2.0",
		`>=1.0rc1,<2`:  "1.0rc1 1.0 1.0+x 1.0.post1 1.1",
		`>1.0rc1,<1.1`: "1.0 1.0+x 1.0.post1",
		`1.0`:          "unreadable",
		`>=1!0`:        "unreadable",
		`>=banana`:     "unreadable",
	} {
		if got := resttest.Admits(parseRange(text), versions); got != want {
			t.Errorf("%q admits %q, want %q", text, got, want)
		}
	}
}

func FuzzRange(f *testing.F) {
	for _, seed := range []string{">=1.0rc1,<2", "~=1.0", "!=1.*"} {
		f.Add(seed, "1.0.0")
	}
	f.Fuzz(func(_ *testing.T, text, version string) {
		resttest.Admits(parseRange(text), append(candidates(), &catalog.Candidate{Name: version}))
	})
}

func TestMetadataRequiresWhatEveryExtraDoes(t *testing.T) {
	described := testkit.Must(parseCore([]byte("Name: app\nRequires-Dist: Web_Lib[fast] (>= 1.0, < 2)\n" +
		"Requires-Dist: plot; extra == 'charts'\nRequires-Dist: far @ https://example.com/far.whl\n")))(t)
	if got, want := fmt.Sprint(described.record().requirements()), "[{web-lib >=1.0,<2} {plot }]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAnExactVersionIsFoundByItsKey(t *testing.T) {
	for text, want := range map[string]string{
		`==1`: "1.0 1.0+x", `==1.0.0,>0.9`: "1.0 1.0+x", `==1.0+x`: "1.0+x", `==1.0rc1`: "1.0rc1", `==1.0.post1`: "1.0.post1",
		`==1.*`: "0.9 1.0rc1 1.0 1.0+x 1.0.post1 1.1 2.0rc1 2.0", `!=1.0`: "0.9 1.0rc1 1.0 1.0+x 1.0.post1 1.1 2.0rc1 2.0",
	} {
		var tried []string
		for _, each := range candidates() {
			if bytes.HasPrefix(parseVersion(each.Name).SortKey, parseRange(text).KeyPrefix) {
				tried = append(tried, each.Name)
			}
		}
		if got := strings.Join(tried, " "); got != want {
			t.Errorf("%q tries %q, want %q", text, got, want)
		}
	}
}
