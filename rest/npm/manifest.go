package npm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/catalog"
)

const (
	maxListedDescription = 1000
	maxListedKeywords    = 100
	maxKeywordLength     = 100
)

// describe reads a manifest: a version's package.json with what npm adds to it.
func describe(metadata []byte) catalog.Details {
	manifest := parseObject(string(metadata))
	details := catalog.Details{
		Description: manifest.text("description"),
		License:     license(manifest),
		Homepage:    manifest.text("homepage"),
		Deprecated:  manifest.text("deprecated"),
	}
	if manifest.get("deprecated").Type == gjson.True {
		details.Deprecated = "deprecated"
	}
	// npm repeats the optional ones among the dependencies.
	optional := manifest.get("optionalDependencies").Map()
	for _, list := range []struct{ field, kind string }{
		{"dependencies", "RUNTIME"}, {"optionalDependencies", "OPTIONAL"}, {"peerDependencies", "PEER"}, {"devDependencies", "DEVELOPMENT"},
	} {
		for _, each := range manifest.child(list.field) {
			if list.kind != "RUNTIME" || !optional[each.key].Exists() {
				details.Dependencies = append(details.Dependencies, catalog.Dependency{Name: each.key, Range: gjson.Parse(each.raw).Str, Kind: list.kind})
			}
		}
	}
	return details
}

// license also reads the old forms: an object with a type, and a list of choices.
func license(manifest object) string {
	var choices []string
	for _, each := range gjson.Parse(cmp.Or(manifest.raw("license"), manifest.raw("licenses"))).Array() {
		if name := cmp.Or(each.Str, each.Get("type").Str); name != "" {
			choices = append(choices, name)
		}
	}
	return strings.Join(choices, " OR ")
}

func listing(manifest object) *catalog.Listing {
	listed := &catalog.Listing{Description: excerpt(manifest.text("description"), maxListedDescription), Keywords: []string{}}
	// Old packages give one string, with commas.
	for _, each := range manifest.get("keywords").Array() {
		for keyword := range strings.SplitSeq(each.Str, ",") {
			if keyword = excerpt(keyword, maxKeywordLength); keyword != "" && len(listed.Keywords) < maxListedKeywords {
				listed.Keywords = append(listed.Keywords, keyword)
			}
		}
	}
	return listed
}

// excerpt fits any JSON string into a text column, which takes no NUL.
func excerpt(text string, limit int) string {
	text = strings.TrimSpace(strings.ReplaceAll(text, "\x00", ""))
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}

func hasInstallScript(manifest object) bool {
	scripts := manifest.child("scripts")
	return slices.ContainsFunc([]string{"preinstall", "install", "postinstall"}, func(name string) bool { return scripts.text(name) != "" })
}
