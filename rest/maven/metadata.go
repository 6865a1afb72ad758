package maven

import (
	"encoding/xml"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/decode"
)

// metadata is a maven-metadata.xml of any level, or of several that share a directory.
type metadata struct {
	XMLName    xml.Name    `xml:"metadata"`
	Model      string      `xml:"modelVersion,attr,omitempty"`
	GroupID    string      `xml:"groupId,omitempty"`
	ArtifactID string      `xml:"artifactId,omitempty"`
	Version    string      `xml:"version,omitempty"`
	Versioning versioning  `xml:"versioning"`
	Plugins    *pluginList `xml:"plugins"`
}

type versioning struct {
	Latest           string               `xml:"latest,omitempty"`
	Release          string               `xml:"release,omitempty"`
	Snapshot         *snapshot            `xml:"snapshot"`
	Versions         *versionList         `xml:"versions"`
	LastUpdated      string               `xml:"lastUpdated,omitempty"`
	SnapshotVersions *snapshotVersionList `xml:"snapshotVersions"`
}

// The lists are types of their own, since encoding/xml writes the parent of an empty "a>b".
type (
	versionList struct {
		All []string `xml:"version"`
	}
	snapshotVersionList struct {
		All []snapshotVersion `xml:"snapshotVersion"`
	}
	pluginList struct {
		All []plugin `xml:"plugin"`
	}
)

// snapshot names the build from which Gradle takes every file. Deployers count on from its number.
type snapshot struct {
	Timestamp   string `xml:"timestamp,omitempty"`
	BuildNumber int64  `xml:"buildNumber"`
}

// snapshotVersion tells Maven which build has the file with a classifier and an extension.
type snapshotVersion struct {
	Classifier string `xml:"classifier,omitempty"`
	Extension  string `xml:"extension"`
	Value      string `xml:"value"`
	Updated    string `xml:"updated"`
}

type plugin struct {
	Name       string `xml:"name,omitempty"`
	Prefix     string `xml:"prefix"`
	ArtifactID string `xml:"artifactId"`
}

// parseMetadata returns Invalid for a file that Maven could not read.
func parseMetadata(content []byte) (*metadata, error) {
	parsed := &metadata{}
	if err := decode.XML(metadataName, content, parsed, "metadata"); err != nil {
		return nil, err
	}
	if snapshot := parsed.Versioning.Snapshot; snapshot != nil {
		snapshot.Timestamp = strings.TrimSpace(snapshot.Timestamp)
	}
	parsed.Versioning.LastUpdated = strings.TrimSpace(parsed.Versioning.LastUpdated)
	for i, version := range parsed.versions() {
		parsed.Versioning.Versions.All[i] = strings.TrimSpace(version)
	}
	for i, each := range parsed.plugins() {
		parsed.Plugins.All[i] = plugin{
			Name: decode.Excerpt(each.Name, maxFieldLength), Prefix: decode.Excerpt(each.Prefix, maxFieldLength), ArtifactID: decode.Excerpt(each.ArtifactID, maxFieldLength),
		}
	}
	return parsed, nil
}

func (m *metadata) plugins() []plugin {
	if m.Plugins == nil {
		return nil
	}
	return m.Plugins.All
}

// MarshalXML leaves the element out of a group's metadata.
func (v versioning) MarshalXML(encoder *xml.Encoder, start xml.StartElement) error {
	if v == (versioning{}) {
		return nil
	}
	type plain versioning
	return encoder.EncodeElement(plain(v), start)
}

// render gives the same bytes for the same model, so that a checksum fetched later still fits.
func (m *metadata) render() ([]byte, error) {
	body, err := xml.MarshalIndent(m, "", "  ")
	return []byte(xml.Header + string(body) + "\n"), err
}

// metadataTimeLayout compares as text in the order of time.
const metadataTimeLayout = "20060102150405"

func metadataTime(t time.Time) string { return t.UTC().Format(metadataTimeLayout) }
