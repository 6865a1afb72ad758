package cargo

import (
	"cmp"
	"encoding/json"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/rawjson"
)

const (
	maxDependencies = 2000
	number          = `(0|[1-9]\d{0,18})`
	comparator      = ` *(=|[<>]=?|~|\^)? *` + number + `(\.[*xX](\.[*xX])?|\.` + number + `(\.[*xX]|\.` + number + `(-[\da-zA-Z.-]+)?(\+[\da-zA-Z.-]+)?)?)? *`
)

var (
	requirementPattern = regexp.MustCompile(`^( *[*xX] *|` + comparator + `(,` + comparator + `){0,31})$`)
	rustVersionPattern = regexp.MustCompile(`^(` + number + `(\.` + number + `){0,2})?$`)
	targetPattern      = regexp.MustCompile(`^([\pL\pN_.-]*|cfg\(.+\))$`)
	featurePattern     = regexp.MustCompile(`^[\pL\pN_][\pL\pN\pM_+.-]*$`)
)

// submission is the JSON that is published with a crate. What only describes the crate is taken from its archive.
type submission struct {
	Name    string `json:"name"`
	Version string `json:"vers"`
	Deps    []struct {
		dependency
		VersionReq string `json:"version_req"`
		Alias      string `json:"explicit_name_in_toml"`
	}
	Features    map[string][]string
	Links       string
	RustVersion string `json:"rust_version"`
	Readme      string
}

// line has every feature in features: each cargo that reads a sparse index knows their newer syntax.
type line struct {
	heading
	Deps        []dependency        `json:"deps"`
	Features    map[string][]string `json:"features"`
	Yanked      bool                `json:"yanked"`
	Links       string              `json:"links,omitempty"`
	RustVersion string              `json:"rust_version,omitempty"`
}

// parseSubmission returns a version's line and its README. It returns Invalid for a line that cargo would pass over without a word.
func parseSubmission(text []byte, checksum string, now time.Time) (*line, string, error) {
	var sent submission
	err := rawjson.CheckObject(text)
	if err == nil {
		err = json.Unmarshal(text, &sent)
	}
	switch {
	case err != nil:
		return nil, "", fault.New(fault.Invalid, "the crate's metadata cannot be read: %.200v", err)
	case !isName(sent.Name) || !unicode.IsLetter(rune(sent.Name[0])):
		return nil, "", errName(sent.Name)
	case !rustVersionPattern.MatchString(sent.RustVersion):
		return nil, "", fault.New(fault.Invalid, "%.80q is not a Rust version such as 1.85", sent.RustVersion)
	case len(sent.Deps) > maxDependencies:
		return nil, "", fault.New(fault.Invalid, "a crate has at most %d dependencies", maxDependencies)
	}
	l := &line{
		heading: heading{Name: sent.Name, Version: sent.Version, Checksum: checksum, Published: now.UTC().Format(time.RFC3339)},
		Deps:    []dependency{}, Features: map[string][]string{}, Links: sent.Links, RustVersion: sent.RustVersion,
	}
	for _, each := range sent.Deps {
		d := each.dependency
		d.Requirement, d.Kind, d.DefaultFeatures, d.Features = each.VersionReq, cmp.Or(d.Kind, "normal"), cmp.Or(d.DefaultFeatures, new(true)), append([]string{}, d.Features...)
		if d.Package = ""; each.Alias != "" {
			d.Name, d.Package = each.Alias, d.Name
		}
		if problem := d.problem(); problem != "" {
			return nil, "", fault.New(fault.Invalid, "the dependency %.80q %s", d.Name, problem)
		}
		l.Deps = append(l.Deps, d)
	}
	for name, enabled := range sent.Features {
		l.Features[name] = append([]string{}, enabled...)
	}
	return l, sent.Readme, l.checkFeatures()
}

func (d *dependency) problem() string {
	registry, err := url.Parse(d.Registry)
	switch {
	case !featurePattern.MatchString(d.Name), !isName(cmp.Or(d.Package, d.Name)):
		return "does not have a crate's name"
	case !requirementPattern.MatchString(d.Requirement):
		return "needs a version requirement such as ^1.2"
	case d.Kind != "normal" && d.Kind != "build" && d.Kind != "dev":
		return "must be of the kind normal, build or dev"
	case d.Kind == "dev" && d.Optional:
		return "is for development, and so cannot be optional"
	case !targetPattern.MatchString(d.Target):
		return "has a target that is neither a platform nor cfg(...)"
	case d.Registry != "" && (err != nil || !registry.IsAbs()):
		return "has a registry that is not a URL"
	case slices.ContainsFunc(d.Features, func(feature string) bool { return strings.Contains(feature, "/") || strings.HasPrefix(feature, "dep:") }):
		return "can only be given features of its own"
	}
	return ""
}

func (l *line) checkFeatures() error {
	// An optional dependency is a feature too, unless some feature names it with dep:.
	optional, explicit, used := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, each := range l.Deps {
		optional[each.Name] = optional[each.Name] || each.Optional
	}
	for _, enabled := range l.Features {
		for _, each := range enabled {
			if name, ok := strings.CutPrefix(each, "dep:"); ok {
				explicit[name] = true
			}
		}
	}
	for feature, enabled := range l.Features {
		if !featurePattern.MatchString(feature) {
			return fault.New(fault.Invalid, "%.80q is not a feature's name", feature)
		}
		for _, each := range enabled {
			name, theirs, nested := strings.Cut(each, "/")
			_, known := optional[name]
			switch {
			case nested && strings.HasSuffix(name, "?"):
				name = name[:len(name)-1]
				known = optional[name]
			case nested:
			case strings.HasPrefix(name, "dep:"):
				name = name[len("dep:"):]
				known = optional[name]
			case l.Features[name] != nil:
				continue
			default:
				known = optional[name] && !explicit[name]
			}
			if used[name] = true; !known || strings.Contains(theirs, "/") {
				return fault.New(fault.Invalid, "the feature %.80q enables %.80q, which is neither a feature nor a dependency that it can enable", feature, each)
			}
		}
	}
	for name, is := range optional {
		if is && l.Features[name] != nil && !used[name] {
			return fault.New(fault.Invalid, "no feature enables the optional dependency %.80q", name)
		}
	}
	return nil
}
