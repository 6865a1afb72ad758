package pypi

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
)

func TestVersionsAreInTheOrderOfPEP440(t *testing.T) {
	var previous *catalog.NewVersion
	for text := range strings.FieldsSeq(`0.dev0 0 0.9 1.0.dev1 1.0a1.dev1 1.0a1 1.0a1.post1.dev1 1.0a1.post1 1.0a2 1.0a12 1.0b0 1.0rc1 1.0 1.0+abc 1.0+abc.5
		1.0+abcd 1.0+5 1.0+5.a 1.0+10 1.0.post0.dev1 1.0.post0 1.0.post0+x 1.0.post10 1.0.0.1 1.0.1.dev0 1.2 1.10 99999999999999999999 1!0.1`) {
		version := parseVersion(text)
		if expect(t, "name", version.Name, text); previous != nil && bytes.Compare(previous.SortKey, version.SortKey) >= 0 {
			t.Errorf("%s is not below %s", previous.Name, text)
		}
		expect(t, text+" is a prerelease", version.Prerelease, fmt.Sprint(regexp.MustCompile(`^[\d.]+(a|b|rc)|dev`).MatchString(text)))
		previous = version
	}
}

func TestSpellingsOfAVersion(t *testing.T) {
	for text, want := range map[string]string{
		" v3-RC.1\n": "3rc1", "01.020": "1.20", "0!1": "1", "10!1": "10!1", "1-1": "1.post1", "1.rev": "1.post0", "1_ALPHA": "1a0", "1.preview-2": "1rc2", "1c1": "1rc1",
		"1-dev": "1.dev0", "1+Cu118-01_a": "1+cu118.1.a",
	} {
		expect(t, text, parseVersion(text).Name, want)
	}
	expect(t, "3.1 is 3.1.0", same(parseVersion("3.1"), "3.1.0"), "true")
	for _, text := range []string{"", "one", "1.", "1..0", "1+", "1.0/x", "1.0a1a1", strings.Repeat("1", 201)} {
		expect(t, text, parseVersion(text), "<nil>")
	}
}

func FuzzVersion(f *testing.F) {
	f.Add("1!2.0a1.post2.dev3+x.04")
	f.Fuzz(func(t *testing.T, text string) {
		if version := parseVersion(text); version != nil && len(version.Name) <= maxNameLength && !reflect.DeepEqual(parseVersion(version.Name), version) {
			t.Errorf("%q is %+v, and that is %+v", text, version, parseVersion(version.Name))
		}
	})
}

func TestFilenames(t *testing.T) {
	for filename, want := range map[string]string{
		"my_lib-1.0+cu1-2-py3-none-any.whl": "1.0+cu1", "My.Lib-1.0-beta.tar.gz": "1.0-beta", "my-lib-2004d.zip": "2004d", "my_lib-1-py2.7.egg": "1",
		"my-1.0.tar.gz": "", "my_lib-1.0.exe": "", "my_lib-...zip": "", "my_lib-1/x.zip": "", "my_lib-.zip": "",
	} {
		version, _, ok := parseFilename("my-lib", filename)
		if ok != (want != "") || ok && version != want {
			t.Errorf("%s is read as %q, %t", filename, version, ok)
		}
	}
}

func TestAPatternMustBeNormalised(t *testing.T) {
	expect(t, "capitals", checkPattern("Acme_*@1.0", true), `"Acme_*@1.0" would match nothing, since names are compared in lower case and with dashes; write acme-*@1.0`)
	expect(t, "a version", checkPattern("lib@3.0-RC1", true), `"lib@3.0-RC1" would match nothing, since versions are compared in their normal form; write lib@3.0rc1`)
	expect(t, "a pin", checkPattern("lib==1", true) != nil, "true")
	expect(t, "a range", checkPattern("acme-*@<1.2", true), "<nil>")
}
