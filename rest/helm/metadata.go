package helm

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/Masterminds/semver/v3"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/decode"
)

const (
	maxFieldLength = 500
	maxKeywords    = 50
)

// entry is a Chart.yaml, and with the last three fields a version in an index. It is a version's Metadata in the catalog.
// Helm refuses a whole index for one unknown field or wrong type, so nothing else is passed on.
type entry struct {
	Name         string            `json:"name" yaml:"name"`
	Version      string            `json:"version" yaml:"version"`
	APIVersion   string            `json:"apiVersion,omitempty" yaml:"apiVersion"`
	AppVersion   string            `json:"appVersion,omitempty" yaml:"appVersion"`
	KubeVersion  string            `json:"kubeVersion,omitempty" yaml:"kubeVersion"`
	Type         string            `json:"type,omitempty" yaml:"type"`
	Description  string            `json:"description,omitempty" yaml:"description"`
	Home         string            `json:"home,omitempty" yaml:"home"`
	Icon         string            `json:"icon,omitempty" yaml:"icon"`
	Deprecated   bool              `json:"deprecated,omitempty" yaml:"deprecated"`
	Sources      []string          `json:"sources,omitempty" yaml:"sources"`
	Keywords     []string          `json:"keywords,omitempty" yaml:"keywords"`
	Maintainers  []maintainer      `json:"maintainers,omitempty" yaml:"maintainers"`
	Dependencies []dependency      `json:"dependencies,omitempty" yaml:"dependencies"`
	Annotations  map[string]string `json:"annotations,omitempty" yaml:"annotations"`

	Created string   `json:"created,omitempty" yaml:"created"`
	Digest  string   `json:"digest,omitempty" yaml:"digest"`
	URLs    []string `json:"urls,omitempty" yaml:"urls"`
}

type maintainer struct {
	Name  string `json:"name,omitempty"`
	Email string `json:"email,omitempty"`
	URL   string `json:"url,omitempty"`
}

type dependency struct {
	Name       string   `json:"name"`
	Version    string   `json:"version,omitempty"`
	Repository string   `json:"repository"`
	Condition  string   `json:"condition,omitempty"`
	Tags       []string `json:"tags,omitempty"`
	Alias      string   `json:"alias,omitempty"`
}

// decodeEntry leaves out a member of the wrong type.
func decodeEntry(raw []byte) (e entry) {
	_ = json.Unmarshal(raw, &e)
	return e
}

func (e *entry) listing() *catalog.Listing {
	listing := &catalog.Listing{Description: decode.Excerpt(e.Description, maxFieldLength)}
	for _, keyword := range e.Keywords[:min(len(e.Keywords), maxKeywords)] {
		listing.Keywords = append(listing.Keywords, decode.Excerpt(keyword, maxFieldLength))
	}
	return listing
}

func describe(metadata []byte) catalog.Details {
	e := decodeEntry(metadata)
	details := catalog.Details{
		Description: decode.Excerpt(e.Description, maxFieldLength), Homepage: decode.Excerpt(e.Home, maxFieldLength),
		License: decode.Excerpt(cmp.Or(e.Annotations["artifacthub.io/license"], e.Annotations["licenses"]), maxFieldLength),
	}
	if e.Deprecated {
		details.Deprecated = "Its Chart.yaml marks it as deprecated."
	}
	for _, each := range e.Dependencies {
		kind := "RUNTIME"
		if each.Condition != "" || len(each.Tags) > 0 {
			kind = "OPTIONAL"
		}
		details.Dependencies = append(details.Dependencies, catalog.Dependency{Name: strings.ToLower(each.Name), Range: each.Version, Kind: kind})
	}
	return details
}

// requirements leaves out what comes from a folder or from an OCI registry.
func (e *entry) requirements() (all []catalog.Requirement) {
	for _, each := range e.Dependencies {
		if each.Repository != "" && !strings.HasPrefix(each.Repository, "file:") && !strings.HasPrefix(each.Repository, "oci:") {
			all = append(all, catalog.Requirement{Name: strings.ToLower(each.Name), Range: each.Version})
		}
	}
	return all
}

// parseRange uses the library that Helm does. No range is a pin, since a version has several spellings.
func parseRange(text string) catalog.Range {
	constraint, err := semver.NewConstraint(cmp.Or(text, "*"))
	if err != nil {
		return catalog.Range{}
	}
	return catalog.Range{Fit: func(candidate *catalog.Candidate) catalog.Fit {
		if candidate.Parsed == nil {
			candidate.Parsed, _ = semver.NewVersion(candidate.Name)
		}
		if version, _ := candidate.Parsed.(*semver.Version); version != nil {
			return catalog.AdmittedIf(constraint.Check(version))
		}
		return catalog.Unsure
	}}
}
