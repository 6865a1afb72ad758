package maven

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/remote"
)

const (
	// maxDated is how many of the last versions in a list are dated. Each costs a request, once.
	maxDated      = 200
	datingTimeout = 10 * time.Second
)

// findMetadata returns a directory's metadata in a repository of any kind. It returns NotFound.
func (h *handler) findMetadata(ctx context.Context, repository *catalog.Repository, in directory) (*renderedMetadata, error) {
	if repository.Kind == catalog.Hosted {
		return h.hostedMetadata(ctx, repository, in)
	}
	sources, err := h.sourcesOf(ctx, repository, in)
	if err != nil {
		return nil, err
	}
	parts, err := remote.All(ctx, sources, func(ctx context.Context, source remote.Source) (*renderedMetadata, error) {
		return h.metadataFrom(ctx, source, in)
	})
	if err != nil {
		return nil, err
	} else if len(parts) == 1 {
		return parts[0], nil
	}
	key := "maven merged"
	for _, part := range parts {
		key += " " + part.ETag
	}
	return h.derived(ctx, key, func() *metadata { return merge(parts) })
}

// derived renders metadata that follows from its key alone.
func (h *handler) derived(ctx context.Context, key string, derive func() *metadata) (*renderedMetadata, error) {
	return cache.Get(ctx, h.Cache, key, func(context.Context) (*renderedMetadata, int, error) {
		rendered, err := newRenderedMetadata(derive())
		if err != nil {
			return nil, 0, err
		}
		return rendered, rendered.Size(), nil
	})
}

func (h *handler) metadataFrom(ctx context.Context, source remote.Source, in directory) (*renderedMetadata, error) {
	path := in.path() + metadataName
	if source.Kind == catalog.Hosted {
		return remote.Hosted(ctx, h.Remotes, source, path, cache.Repository(source.ID), func(ctx context.Context) (*renderedMetadata, error) {
			return h.hostedMetadata(ctx, source.Repository, in)
		})
	}
	if at, ok := in.asVersion(); ok && at.pkg() == source.Package && source.VersionPolicy == catalog.ReleasesOnly {
		return nil, notFound(path)
	}
	parse := func(body []byte) (*renderedMetadata, error) {
		m, err := parseMetadata(body)
		if err != nil {
			return nil, err
		}
		return presentMetadata(m, body), nil
	}
	resource := h.Remotes.Document(source, path, remote.Request{URL: upstreamURL(source, path)}, maxXMLSize, func(body []byte) error {
		_, err := parseMetadata(body)
		return err
	})
	if at, ok := in.asVersion(); ok && at.pkg() == source.Package {
		resource.Owner = func(ctx context.Context, _ *catalog.File) (int64, string, error) {
			snapshot, err := h.Catalog.Version(ctx, source.Target(), at.version)
			return snapshot.ID, "", err
		}
	}
	whole, _, err := remote.Parsed(ctx, h.Remotes, source, resource, parse)
	if at, ok := in.asArtifact(); ok && at.pkg() == source.Package {
		whole, err = h.orCachedVersions(ctx, source, at, resource, whole, err)
	}
	if err != nil {
		return nil, err
	}
	hidden, err := h.withheld(ctx, source, whole)
	if err != nil || len(hidden) == 0 {
		return whole, err
	}
	return h.derived(ctx, fmt.Sprintf("maven guarded %s %q", whole.ETag, hidden), func() *metadata { return whole.model.without(hidden) })
}

// orCachedVersions takes an upstream's answer for an artifact's list. If that has been withdrawn, it lists what is cached.
func (h *handler) orCachedVersions(ctx context.Context, source remote.Source, at coordinates, resource remote.Resource, listed *renderedMetadata, failure error) (*renderedMetadata, error) {
	if failure == nil {
		// For the marks alone: a pinned version needs no list, and a range should not reach a withdrawn one.
		_, err := h.Catalog.Unlisted(ctx, source.Target(), listed.ETag, func() map[string]bool {
			present := map[string]bool{}
			for _, version := range listed.model.versions() {
				present[version] = true
			}
			return present
		})
		return listed, err
	} else if !fault.Is(failure, fault.NotFound) {
		return nil, failure
	}
	if claimed, err := h.Catalog.Claims(ctx, source.Target()); err != nil || !claimed {
		return nil, cmp.Or(err, failure)
	} else if _, err := resource.Cached(ctx); err != nil {
		return nil, err
	}
	cached, err := h.Catalog.Unlisted(ctx, source.Target(), "", func() map[string]bool { return nil })
	if err != nil || len(cached) == 0 {
		return nil, cmp.Or(err, failure)
	}
	return h.derived(ctx, fmt.Sprintf("maven withdrawn %s %q", source.Package, cached), func() *metadata {
		m := &metadata{GroupID: at.group, ArtifactID: at.artifact}
		m.setVersions(slices.Clone(cached))
		return m
	})
}

// withheld returns the listed versions that the source would refuse. One that cannot be dated is among them.
func (h *handler) withheld(ctx context.Context, source remote.Source, listed *renderedMetadata) (hidden []string, err error) {
	versions := listed.model.versions()
	var recent []string
	// In a list that has not changed for that long, nothing is too young.
	mayBeYoung := source.Upstream.MinimumReleaseAge > 0 && (listed.Modified.IsZero() || listed.Modified.After(source.Cutoff()))
	if !mayBeYoung && len(source.Upstream.Block.List) == 0 && source.VersionPolicy == catalog.AnyVersion {
		return nil, nil
	}
	for i, version := range versions {
		if _, snapshot := cutSnapshot(version); source.Blocked(version) != nil || source.Accepts(version, snapshot) != nil {
			hidden = append(hidden, version)
		} else if mayBeYoung && !snapshot && len(versions)-i <= maxDated && source.Ages(version) {
			recent = append(recent, version)
		}
	}
	if len(recent) == 0 {
		return hidden, nil
	}
	ctx, cancel := context.WithTimeout(ctx, datingTimeout)
	defer cancel()
	dates, err := h.Remotes.ReleaseDates(ctx, source, recent, func(ctx context.Context, version string) (time.Time, error) {
		released, err := h.modifiedAt(ctx, source, pomPath(source.Package, version))
		if fault.Is(err, fault.NotFound) {
			return released, nil
		}
		return released, err
	})
	if len(dates) == 0 {
		return nil, err
	}
	for _, version := range recent {
		if dates[version].IsZero() || source.Withheld(version, dates[version]) != nil {
			hidden = append(hidden, version)
		}
	}
	return hidden, nil
}

func pomPath(pkg, version string) string {
	_, artifact, _ := strings.Cut(pkg, ":")
	return filePath(pkg, version, artifact+"-"+version+".pom")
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
		m.Versioning.Latest = version
		if _, snapshot := cutSnapshot(version); !snapshot {
			m.Versioning.Release = version
		}
	}
}

func (m *metadata) without(hidden []string) *metadata {
	shown := *m
	shown.setVersions(slices.DeleteFunc(slices.Clone(m.versions()), func(version string) bool { return slices.Contains(hidden, version) }))
	if slices.Contains(hidden, shown.Version) {
		shown.Version = ""
	}
	return &shown
}

// merge unites versions and plugins. A snapshot's files are all those of the member with the newest
// build, so that a build never mixes two members' files.
func merge(parts []*renderedMetadata) *metadata {
	merged := &metadata{}
	var versions []string
	var plugins []plugin
	var newest *metadata
	for _, part := range parts {
		m := part.model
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
		merged.setVersions(versions)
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
	if m.Versioning.Snapshot == nil {
		return ""
	}
	return m.Versioning.Snapshot.Timestamp
}

// find serves remote.Rules.
func (h *handler) find(ctx context.Context, source remote.Source, version string) (string, error) {
	group, artifact, _ := strings.Cut(source.Package, ":")
	in := directory(append(strings.Split(group, "."), artifact))
	if _, ok := in.asArtifact(); !ok || artifact == "." || artifact == ".." {
		return "", fault.InvalidField("package", "a Maven package is named group:artifact")
	}
	if version == "" {
		found, err := h.metadataFrom(ctx, source, in)
		if err != nil {
			return "", err
		} else if found.model.Versioning.Versions == nil {
			return "", notFound(source.Package)
		}
		return "it lists " + remote.Count(len(found.model.versions()), "version"), nil
	}
	in = append(in, version)
	at, err := resource{directory: in, name: artifact + "-" + version + ".pom"}.locate()
	if err != nil || strings.Contains(version, "/") || strings.Trim(version, ".") == "" {
		return "", fault.InvalidField("version", "%.100q is not a Maven version", version)
	}
	if _, snapshot := cutSnapshot(version); source.Kind == catalog.Hosted {
		_, err = h.Catalog.Version(ctx, source.Target(), version)
	} else if !snapshot {
		_, err = h.fileFrom(ctx, source, at)
	} else if err = source.Blocked(version); err == nil {
		_, err = h.metadataFrom(ctx, source, in)
	}
	return "it has this version", err
}
