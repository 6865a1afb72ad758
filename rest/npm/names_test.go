package npm

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestSortKeysFollowSemVer(t *testing.T) {
	t.Parallel()
	ascending := strings.Fields(`0.9.0 0.10.0 1.0.0-0 1.0.0-9 1.0.0-10 1.0.0-99999999999999999999999 1.0.0-- 1.0.0-0a 1.0.0-A 1.0.0-a
		1.0.0-a.1 1.0.0-a.b 1.0.0-a-b 1.0.0-ab 1.0.0-b.2 1.0.0-b.11 1.0.0 1.0.255 1.0.256 1.1.0 9007199254740991.0.0`)
	var previous []byte
	for _, text := range ascending {
		key := testkit.Must(parseVersion(text))(t).SortKey
		if bytes.Compare(previous, key) >= 0 {
			t.Errorf("%s does not sort after the version before it", text)
		}
		previous = key
	}
}

func TestBadVersions(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"", "1", "1.0", "vv1.0.0", "v1.0", "01.0.0", "1.0.0-01", "1.0.0-", "1.0.0+", "1.0.0-a..b", "1.0.0-é", "1.0.0 ", "1.0.0-a/b",
		"9007199254740992.0.0", "1.0.0-" + strings.Repeat("a", 251),
	} {
		_, err := parseVersion(text)
		equal(t, text, fault.Is(err, fault.Invalid), true)
	}
}

func TestTagsAreNeverRanges(t *testing.T) {
	t.Parallel()
	for tags, valid := range map[string]bool{
		"latest next v14-lts 2.x-lts 1.0-beta release-1.2.3 v xx": true,
		"1 v2 1.x 1.2.X x * ~1 1.2.3 v1.2.3-rc.1 ^1 a/b é ..":     false,
	} {
		for tag := range strings.FieldsSeq(tags) {
			_, err := parseTag(tag)
			equal(t, tag, err == nil, valid)
		}
	}
}

func TestDescribe(t *testing.T) {
	t.Parallel()
	for manifest, want := range map[string]string{
		`{"description":"d","license":"MIT","homepage":"h","deprecated":"old"}`:                            "d|MIT|h|old|[]",
		`{"description":[],"license":{"type":"ISC"},"deprecated":true,"dependencies":["a"]}`:               "|ISC||deprecated|[]",
		`{"licenses":[{"type":"MIT"},"ISC"],"deprecated":false}`:                                           "|MIT OR ISC|||[]",
		`{"dependencies":{"a":"1","o":"2"},"optionalDependencies":{"o":"2"},"peerDependencies":{"p":"*"}}`: "||||[{a 1 RUNTIME} {o 2 OPTIONAL} {p * PEER}]",
		`{"devDependencies":{"d":"^3"}}`:                                                                   "||||[{d ^3 DEVELOPMENT}]",
	} {
		d := describe([]byte(manifest))
		equal(t, manifest, fmt.Sprintf("%s|%s|%s|%s|%v", d.Description, d.License, d.Homepage, d.Deprecated, d.Dependencies), want)
	}
}
