package golang

import (
	"context"
	"encoding/json"
	"regexp"

	"golang.org/x/mod/modfile"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/decode"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/rawjson"
)

const (
	maxFieldLength  = 500
	maxDependencies = 1000
	// modWeight is how much more memory a go.mod takes to parse than other documents of its size.
	modWeight = 8
)

var (
	// prose is a README's first paragraph that is no heading, badge or markup.
	prose = regexp.MustCompile(`(?:\A|\n\r?\n|(?m:^#.*\n))(\pL.*(?:\n\pL.*)*)(?:\n\r?\n|\s*\z)`)
	link  = regexp.MustCompile(`\[([^\]]*)\](?:\([^)]*\))?`)
)

// summarize adds what a module says of itself to its publication, and returns the path that its go.mod declares. It returns Invalid.
func (s *server) summarize(ctx context.Context, found contents, into *catalog.Publication) (declared string, err error) {
	var details catalog.Details
	if match := prose.FindSubmatch(found.readme[:min(len(found.readme), 8<<10)]); match != nil {
		details.Description = decode.Excerpt(link.ReplaceAllString(string(match[1]), "$1"), maxFieldLength)
		into.Listing = &catalog.Listing{Description: details.Description}
	}
	err = s.Budget.Stream(ctx, modWeight*int64(len(found.mod)), func() error {
		parsed, err := modfile.ParseLax("go.mod", found.mod, nil)
		if err != nil {
			return fault.New(fault.Invalid, "the module's go.mod cannot be read: %.500v", err)
		} else if parsed.Module != nil {
			declared, details.Deprecated = parsed.Module.Mod.Path, decode.Excerpt(parsed.Module.Deprecated, maxFieldLength)
		}
		for i, each := range parsed.Require[:min(len(parsed.Require), catalog.MaxRequirements)] {
			name, version := decode.Excerpt(each.Mod.Path, maxFieldLength), decode.Excerpt(each.Mod.Version, maxFieldLength)
			if into.Version.Requirements = append(into.Version.Requirements, catalog.Requirement{Name: name, Range: version}); i < maxDependencies {
				details.Dependencies = append(details.Dependencies, catalog.Dependency{Name: name, Range: version, Kind: "RUNTIME"})
			}
		}
		return nil
	})
	into.Version.Metadata, into.Version.Readme = rawjson.Of(details), found.readme
	return declared, err
}

// describe returns nothing for a version of which only the .info is cached.
func describe(metadata []byte) (details catalog.Details) {
	_ = json.Unmarshal(metadata, &details)
	return details
}

// parseRange pins: go may build with a higher version, but needs the go.mod of the one that is named.
func parseRange(version string) catalog.Range { return catalog.Range{Pin: version} }
