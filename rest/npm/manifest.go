package npm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/decode"
	"github.com/purser-registry/purser/internal/rawjson"
)

const (
	maxListedDescription = 1000
	maxListedKeywords    = 100
	maxKeywordLength     = 100
)

// describe reads a manifest: a version's package.json with what npm adds to it.
func describe(metadata []byte) catalog.Details {
	manifest := rawjson.Value(metadata)
	details := catalog.Details{
		Description: manifest.Get("description").Text(),
		License:     license(manifest),
		Homepage:    manifest.Get("homepage").Text(),
		Deprecated:  manifest.Get("deprecated").Text(),
	}
	if manifest.Get("deprecated").Is("true") {
		details.Deprecated = "deprecated"
	}
	// npm repeats the optional ones among the dependencies.
	optional := manifest.Get("optionalDependencies").Map()
	for _, list := range []struct{ field, kind string }{
		{"dependencies", "RUNTIME"}, {"optionalDependencies", "OPTIONAL"}, {"peerDependencies", "PEER"}, {"devDependencies", "DEVELOPMENT"},
	} {
		for name, wanted := range manifest.Get(list.field).Members {
			if list.kind != "RUNTIME" || optional[name] == nil {
				details.Dependencies = append(details.Dependencies, catalog.Dependency{Name: name, Range: wanted.Text(), Kind: list.kind})
			}
		}
	}
	return details
}

// license also reads the old forms: an object with a type, and a list of choices.
func license(manifest rawjson.Value) string {
	var choices []string
	for _, each := range rawjson.Value(cmp.Or(string(manifest.Get("license")), string(manifest.Get("licenses")))).Elements() {
		if name := cmp.Or(each.Text(), each.Get("type").Text()); name != "" {
			choices = append(choices, name)
		}
	}
	return strings.Join(choices, " OR ")
}

func listing(manifest rawjson.Value) *catalog.Listing {
	listed := &catalog.Listing{Description: decode.Excerpt(manifest.Get("description").Text(), maxListedDescription), Keywords: []string{}}
	// Old packages give one string, with commas.
	for _, each := range manifest.Get("keywords").Elements() {
		for keyword := range strings.SplitSeq(each.Text(), ",") {
			if keyword = decode.Excerpt(keyword, maxKeywordLength); keyword != "" && len(listed.Keywords) < maxListedKeywords {
				listed.Keywords = append(listed.Keywords, keyword)
			}
		}
	}
	return listed
}

func hasInstallScript(manifest rawjson.Value) bool {
	scripts := manifest.Get("scripts")
	return slices.ContainsFunc([]string{"preinstall", "install", "postinstall"}, func(name string) bool { return scripts.Get(name).Text() != "" })
}
