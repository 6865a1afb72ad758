package maven

import (
	"fmt"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest/resttest"
)

func candidates() (all []*catalog.Candidate) {
	for name := range strings.FieldsSeq("0.9 1.0-rc1 1.0 1.5.Final 1.6-SNAPSHOT 2.0") {
		all = append(all, &catalog.Candidate{Name: name, Prerelease: isSnapshot(name)})
	}
	return all
}

func TestRangesAdmitWhatClientsWould(t *testing.T) {
	versions := candidates()
	for text, want := range map[string]string{
		`1.0`:                     "pin 1.0",
		`1.6-SNAPSHOT`:            "pin 1.6-SNAPSHOT",
		`1.6-20260102.030405-7`:   "pin 1.6-SNAPSHOT 0000000007-20260102.030405",
		`[1.6-20260102.030405-7]`: "pin 1.6-SNAPSHOT 0000000007-20260102.030405",
		`[1.0]`:                   "1.0",
		`[1, 2)`:                  "1.0 1.5.Final 1.6-SNAPSHOT",
		`(,1.0)`:                  "0.9 1.0-rc1",
		`(,0.9],[2,)`:             "0.9 2.0",
		`(1.0,1.5]`:               "1.5.Final",
		`1.+`:                     "1.0-rc1 1.0 1.5.Final 1.6-SNAPSHOT",
		`RELEASE`:                 "0.9 1.0-rc1 1.0 1.5.Final 2.0",
		`${inherited}`:            "unreadable",
		`[1,`:                     "unreadable",
		`]1,2[`:                   "unreadable",
		`(unreadable)`:            "unreadable",
	} {
		if got := resttest.Admits(parseRange(text), versions); got != want {
			t.Errorf("%q admits %q, want %q", text, got, want)
		}
	}
}

func FuzzRange(f *testing.F) {
	for _, seed := range []string{"[1,2),(3,)", "1.+", "1-20260102.030405-7"} {
		f.Add(seed, "1.0.0")
	}
	f.Fuzz(func(_ *testing.T, text, version string) {
		resttest.Admits(parseRange(text), append(candidates(), &catalog.Candidate{Name: version}))
	})
}

func TestAPOMRequiresItsParentAndWhatItManages(t *testing.T) {
	one := func(name, version, more string) string {
		return "<dependencies><dependency><groupId>${project.groupId}</groupId><artifactId>" + name + "</artifactId><version>" + version + "</version>" + more + "</dependency></dependencies>"
	}
	content := `<project><parent><groupId>g</groupId><artifactId>parent</artifactId><version>3</version></parent>
		<artifactId>app</artifactId><version>${revision}</version><properties><core.version>${project.version}</core.version></properties>` +
		one("core", "${core.version}", "") + one("check", "1", "<scope>test</scope>") + one("managed", "", "") + one("api", "${inherited}", "<optional>true</optional>") +
		"<dependencyManagement>" + one("bom", "[1,2)", "<scope>import</scope>") + "</dependencyManagement>" +
		"<profiles><profile>" + one("native", "4", "") + "</profile></profiles>" +
		"<distributionManagement><relocation><groupId>new</groupId></relocation></distributionManagement></project>"
	const want = "[{g:parent 3} {g:core 7} {g:api ${inherited}} {g:bom [1,2)} {g:native 4} {new:app 7}]"
	if got := fmt.Sprint(testkit.Must(describePOM("app.pom", "7", []byte(content)))(t).requirements); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	const record = `{"dependencies": [{"name": "g:a", "range": "1", "kind": "RUNTIME"}, {"name": "g:t", "range": "1", "kind": "DEVELOPMENT"}]}`
	if got := fmt.Sprint(reread("7", []byte(record), nil)); got != "[{g:a 1}]" {
		t.Errorf("without its POM it requires %s", got)
	}
}
