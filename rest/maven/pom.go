package maven

import (
	"cmp"
	"encoding/xml"
	"maps"
	"regexp"
	"strings"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/decode"
)

const (
	maxDescriptionLength = 2000
	maxFieldLength       = 300
	maxDependencies      = 1000
	maxPropertyDepth     = 4
)

// pom is as much of a POM as the management API shows, and as cleanup needs. What it inherits from a parent is not known.
type pom struct {
	GroupID          string   `xml:"groupId"`
	ArtifactID       string   `xml:"artifactId"`
	Version          string   `xml:"version"`
	ParentGroupID    string   `xml:"parent>groupId"`
	ParentArtifactID string   `xml:"parent>artifactId"`
	ParentVersion    string   `xml:"parent>version"`
	Description      string   `xml:"description"`
	URL              string   `xml:"url"`
	Licenses         []string `xml:"licenses>license>name"`
	Properties       struct {
		All []property `xml:",any"`
	} `xml:"properties"`
	Dependencies        []dependency `xml:"dependencies>dependency"`
	Managed             []dependency `xml:"dependencyManagement>dependencies>dependency"`
	ProfileDependencies []dependency `xml:"profiles>profile>dependencies>dependency"`
	ProfileManaged      []dependency `xml:"profiles>profile>dependencyManagement>dependencies>dependency"`
	Relocation          *dependency  `xml:"distributionManagement>relocation"`
}

type dependency struct {
	GroupID    string `xml:"groupId"`
	ArtifactID string `xml:"artifactId"`
	Version    string `xml:"version"`
	Scope      string `xml:"scope"`
	Optional   string `xml:"optional"`
}

// parsePOM returns Invalid.
func parsePOM(name string, content []byte) (*pom, error) {
	var project pom
	// The first Maven 2 POMs have the root <model>.
	if err := decode.XML(name, content, &project, "project", "model"); err != nil {
		return nil, err
	}
	return &project, nil
}

// description is what a POM says of its version.
type description struct {
	catalog.Details
	requirements []catalog.Requirement
}

// describePOM returns Invalid.
func describePOM(name, version string, content []byte) (*description, error) {
	project, err := parsePOM(name, content)
	if err != nil {
		return nil, err
	}
	expand := project.expander()
	found := catalog.Details{
		Description: expand(project.Description, maxDescriptionLength),
		License:     expand(strings.Join(project.Licenses, ", "), maxFieldLength),
		Homepage:    expand(project.URL, maxFieldLength),
	}
	for _, each := range project.Dependencies[:min(len(project.Dependencies), maxDependencies)] {
		found.Dependencies = append(found.Dependencies, catalog.Dependency{
			Name:  expand(each.GroupID, maxFieldLength) + ":" + expand(each.ArtifactID, maxFieldLength),
			Range: expand(each.Version, maxFieldLength),
			Kind:  dependencyKind(expand(each.Scope, maxFieldLength), expand(each.Optional, maxFieldLength) == "true"),
		})
	}
	return &description{found, project.requirements(version)}, nil
}

var placeholder = regexp.MustCompile(`\$\{[^{}]+\}`)

// expander returns a function that fills in the placeholders which the POM itself defines. It makes
// a few passes over bounded text, so properties that name each other cannot blow up.
func (p *pom) expander() func(text string, limit int) string {
	values := map[string]string{
		"${project.groupId}":        cmp.Or(p.GroupID, p.ParentGroupID),
		"${project.artifactId}":     p.ArtifactID,
		"${project.version}":        cmp.Or(p.Version, p.ParentVersion),
		"${project.parent.version}": p.ParentVersion,
		"${project.parent.groupId}": p.ParentGroupID,
	}
	// Maven 2 had shorter names for them.
	for name, value := range maps.Clone(values) {
		short := strings.TrimPrefix(name, "${project.")
		values["${"+short], values["${pom."+short] = value, value
	}
	for _, each := range p.Properties.All {
		values["${"+each.XMLName.Local+"}"] = each.Value
	}
	for name, value := range values {
		values[name] = decode.Excerpt(value, maxFieldLength)
	}
	return func(text string, limit int) string {
		text = decode.Excerpt(text, limit)
		for pass := 0; pass < maxPropertyDepth && strings.Contains(text, "${"); pass++ {
			text = decode.Excerpt(placeholder.ReplaceAllStringFunc(text, func(name string) string { return cmp.Or(values[name], name) }), limit)
		}
		return text
	}
}

func dependencyKind(scope string, optional bool) string {
	switch {
	case scope == "test":
		return "DEVELOPMENT"
	case optional:
		return "OPTIONAL"
	case scope == "provided", scope == "system":
		return "PEER"
	}
	return "RUNTIME"
}

type property struct {
	XMLName xml.Name
	Value   string `xml:",chardata"`
}
