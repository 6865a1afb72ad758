package maven

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/purser-registry/purser/internal/resolve"
)

// writeMetadata leaves one member's file as it came, unless a version in it is withheld.
func writeMetadata(w io.Writer, index *resolve.Index) (err error) {
	var parts []*metadata
	var body []byte
	for _, head := range index.Heads {
		if body, err = head.Bytes(); err != nil {
			return err
		} else if index.Edited {
			part, _ := parseMetadata(body) // it has parsed before
			parts = append(parts, cmp.Or(part, &metadata{}))
		}
	}
	// Versions are only taken out, so a withdrawn one stays unlisted: a pinned one needs no list, and a range should not reach it.
	shown := map[string]bool{}
	for _, each := range index.Releases {
		shown[each.Version] = true
	}
	hidden := func(version string) bool { return !shown[version] }
	if len(parts) > 1 {
		body, err = merge(parts).without(hidden).render()
	} else if len(parts) == 1 && slices.ContainsFunc(parts[0].versions(), hidden) {
		body, err = parts[0].without(hidden).render()
	}
	_, _ = w.Write(body)
	return err
}

func (m *metadata) versions() []string {
	if m.Versioning.Versions == nil {
		return nil
	}
	return m.Versioning.Versions.All
}

// setVersions sorts them, and makes latest the highest, and release the highest that is no snapshot.
func (m *metadata) setVersions(versions []string) {
	keys := make(map[string][]byte, len(versions))
	for _, version := range versions {
		keys[version] = sortKey(version)
	}
	slices.SortFunc(versions, func(a, b string) int { return cmp.Or(bytes.Compare(keys[a], keys[b]), strings.Compare(a, b)) })
	m.Versioning.Versions, m.Versioning.Latest, m.Versioning.Release = &versionList{All: slices.Compact(versions)}, "", ""
	for _, version := range m.versions() {
		if m.Versioning.Latest = version; !isSnapshot(version) {
			m.Versioning.Release = version
		}
	}
}

func (m *metadata) without(hidden func(version string) bool) *metadata {
	shown := *m
	if versions := m.versions(); len(versions) > 0 {
		if slices.Contains(versions, m.Version) && hidden(m.Version) {
			shown.Version = ""
		}
		shown.setVersions(slices.DeleteFunc(slices.Clone(versions), hidden))
	}
	return &shown
}

// merge unites versions and plugins. A snapshot's files are all those of the member with the newest
// build, so that a build never mixes two members' files.
func merge(parts []*metadata) *metadata {
	merged := &metadata{}
	var versions []string
	var plugins []plugin
	var newest *metadata
	for _, m := range parts {
		merged.GroupID, merged.ArtifactID = cmp.Or(merged.GroupID, m.GroupID), cmp.Or(merged.ArtifactID, m.ArtifactID)
		merged.Versioning.LastUpdated = max(merged.Versioning.LastUpdated, m.Versioning.LastUpdated)
		versions = append(versions, m.versions()...)
		for _, each := range m.plugins() {
			if !slices.ContainsFunc(plugins, func(earlier plugin) bool { return earlier.Prefix == each.Prefix }) {
				plugins = append(plugins, each)
			}
		}
		if (m.Versioning.Snapshot != nil || m.Versioning.SnapshotVersions != nil) && (newest == nil || m.builtAt() > newest.builtAt()) {
			newest = m
		}
	}
	if len(versions) > 0 {
		merged.Versioning.Versions = &versionList{All: versions}
	}
	if len(plugins) > 0 {
		merged.Plugins = &pluginList{All: plugins}
	}
	if newest != nil {
		merged.Model, merged.Version = newest.Model, newest.Version
		merged.Versioning.Snapshot, merged.Versioning.SnapshotVersions = newest.Versioning.Snapshot, newest.Versioning.SnapshotVersions
	}
	return merged
}

// builtAt compares as text in the order of time. Build numbers of different repositories say nothing.
func (m *metadata) builtAt() string {
	return cmp.Or(m.Versioning.Snapshot, &snapshot{}).Timestamp
}
