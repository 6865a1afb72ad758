package nuget

import (
	"archive/zip"
	"context"
	"errors"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/purser-registry/purser/internal/archive"
	"github.com/purser-registry/purser/internal/decode"
	"github.com/purser-registry/purser/internal/fault"
)

const (
	maxNuspecSize = 1 << 20
	maxReadmeSize = 1 << 20
)

// manifest is what a package says of itself.
type manifest struct {
	entry
	name           string
	version        *version
	readmePath     string
	nuspec, readme []byte
	// pdbs are the signatures in a symbol package.
	pdbs []string
}

// readPackage reads a nupkg or a snupkg. It returns Invalid.
func (s *server) readPackage(ctx context.Context, content io.ReadSeeker) (m *manifest, err error) {
	err = archive.Zip(ctx, s.Budget, "the package", content, func(opened *zip.Reader) error {
		found := slices.DeleteFunc(slices.Clone(opened.File), func(each *zip.File) bool {
			return strings.ContainsAny(each.Name, `/\`) || !strings.HasSuffix(strings.ToLower(each.Name), ".nuspec")
		})
		if len(found) != 1 {
			return errors.New("it must hold exactly one .nuspec at its root")
		}
		text, err := archive.ZipEntry(found[0], maxNuspecSize)
		if err != nil {
			return err
		} else if m, err = parseNuspec(text); err != nil {
			return err
		} else if m.isA(symbolsType) {
			m.pdbs, err = signatures(opened)
			return err
		}
		if i := slices.IndexFunc(opened.File, func(each *zip.File) bool { return m.readmePath != "" && entryPath(each) == m.readmePath }); i >= 0 {
			m.readme, _ = archive.ZipEntry(opened.File[i], maxReadmeSize) // the package works without it
		}
		return nil
	})
	return m, err
}

// entryPath is in lower case, and without the escapes that packing adds.
func entryPath(file *zip.File) string {
	name, err := url.PathUnescape(file.Name)
	if err != nil {
		name = file.Name
	}
	return plainPath(name)
}

func plainPath(path string) string {
	return strings.TrimLeft(strings.ToLower(strings.ReplaceAll(strings.TrimSpace(path), `\`, "/")), "/")
}

// parseNuspec takes any namespace, since each release of NuGet had its own. It returns Invalid.
func parseNuspec(text []byte) (m *manifest, err error) {
	var file struct {
		Metadata struct {
			entry
			AuthorNames string       `xml:"authors"`
			TagWords    string       `xml:"tags"`
			Readme      string       `xml:"readme"`
			Acceptance  string       `xml:"requireLicenseAcceptance"`
			Ungrouped   []dependency `xml:"dependencies>dependency"`
			License     struct {
				Type string `xml:"type,attr"`
				Text string `xml:",chardata"`
			} `xml:"license"`
		} `xml:"metadata"`
	}
	if err := decode.XML("the nuspec", text, &file, "package"); err != nil {
		return nil, err
	}
	said := &file.Metadata
	m = &manifest{entry: said.entry, version: parseVersion(said.Version), readmePath: plainPath(said.Readme), nuspec: text}
	m.ID = strings.TrimSpace(m.ID)
	if m.name, err = normalise(m.ID); err != nil {
		return nil, err
	} else if m.version == nil {
		return nil, fault.New(fault.Invalid, "%.140q is not a version such as 1.2.3 or 2.0.0-rc.1, of at most %d characters", m.Version, maxVersionLength)
	}
	m.Version, m.Listed, m.MustAcceptLicense = m.version.display, true, strings.EqualFold(strings.TrimSpace(said.Acceptance), "true")
	m.Authors, m.Tags = decode.Excerpt(said.AuthorNames, maxFieldLength), strings.Fields(decode.Excerpt(said.TagWords, maxFieldLength))
	if said.License.Type == "expression" {
		m.LicenseExpression = said.License.Text
	}
	for _, field := range []*string{&m.Title, &m.Summary, &m.ProjectURL, &m.LicenseURL, &m.IconURL, &m.LicenseExpression, &m.MinClientVersion} {
		*field = decode.Excerpt(*field, maxFieldLength)
	}
	m.Description = strings.TrimSpace(strings.ToValidUTF8(m.Description[:min(len(m.Description), maxDescriptionLength)], ""))
	if len(m.DependencyGroups) == 0 && len(said.Ungrouped) > 0 {
		m.DependencyGroups = []group{{Dependencies: said.Ungrouped}}
	}
	return m, nil
}

// normaliseDependencies returns Invalid for one that would make clients fail on all of the package's versions.
func (m *manifest) normaliseDependencies() error {
	for _, group := range m.DependencyGroups {
		for i, each := range group.Dependencies {
			normal, ok := normaliseRange(each.Range)
			if _, err := normalise(each.ID); err != nil {
				return fault.New(fault.Invalid, "the dependency %v", err)
			} else if !ok {
				return fault.New(fault.Invalid, "the dependency on %s has %.140q, which is not a range such as 1.0 or [1.0,2.0)", each.ID, each.Range)
			}
			group.Dependencies[i].Range = normal
		}
	}
	return nil
}
