package maven

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/rest"
)

// renderedMetadata is a maven-metadata.xml with the checksums of those very bytes.
type renderedMetadata struct {
	*rest.Document
	checksums blob.Blob
	model     *metadata
}

func newRenderedMetadata(m *metadata) (*renderedMetadata, error) {
	body, err := m.render()
	if err != nil {
		return nil, err
	}
	return presentMetadata(m, body), nil
}

func presentMetadata(m *metadata, body []byte) *renderedMetadata {
	checksums := checksumsOf(body)
	modified, _ := time.Parse(metadataTimeLayout, m.Versioning.LastUpdated) // a group's has no time
	as := rest.Presentation{ContentType: "application/xml", ETag: checksums.Digest(), Modified: modified}
	return &renderedMetadata{Document: rest.NewDocument(body, as), checksums: checksums, model: m}
}

// hostedMetadata returns a directory's metadata, from memory when warm. It returns NotFound.
//
// Any directory may be a group, and any write to the repository may change a group's plugins. They
// are cached apart, so that such a write costs one small query rather than a new rendering.
func (h *handler) hostedMetadata(ctx context.Context, repository *catalog.Repository, in directory) (*renderedMetadata, error) {
	plugins, err := cache.Get(ctx, h.Cache, repository.Target("").Key("maven plugins", in.path()), func(ctx context.Context) ([]plugin, int, error) {
		plugins, err := h.loadPlugins(ctx, repository, in)
		return plugins, len(fmt.Sprint(plugins)), err
	}, cache.Repository(repository.ID))
	if err != nil {
		return nil, err
	}
	rendered, err := h.renderWithPlugins(ctx, repository, in, plugins)
	if !fault.Is(err, fault.NotFound) {
		return rendered, err
	}
	// A 404 never rests on the cache: another node may have just taken the group's first plugin.
	if plugins, err = h.loadPlugins(ctx, repository, in); err != nil {
		return nil, err
	} else if len(plugins) == 0 {
		return nil, notFound(in.path() + metadataName)
	}
	return h.renderWithPlugins(ctx, repository, in, plugins)
}

func (h *handler) renderWithPlugins(ctx context.Context, repository *catalog.Repository, in directory, plugins []plugin) (*renderedMetadata, error) {
	artifact, _ := in.asArtifact()
	version, _ := in.asVersion()
	key := repository.Target("").Key("maven metadata", in.path())
	for _, each := range plugins {
		key += "\x00" + each.ArtifactID + "\x00" + each.Prefix + "\x00" + each.Name
	}
	return cache.Get(ctx, h.Cache, key, func(ctx context.Context) (*renderedMetadata, int, error) {
		m, err := h.loadMetadata(ctx, repository, in, plugins)
		if err != nil {
			return nil, 0, err
		}
		rendered, err := newRenderedMetadata(m)
		if err != nil {
			return nil, 0, err
		}
		return rendered, rendered.Size(), nil
	}, repository.Target(artifact.pkg()).Scope(), repository.Target(version.pkg()).Scope())
}

// loadMetadata gathers every level that a directory has, since its path does not tell. It returns NotFound.
func (h *handler) loadMetadata(ctx context.Context, repository *catalog.Repository, in directory, plugins []plugin) (*metadata, error) {
	m := &metadata{}
	if len(plugins) > 0 {
		m.Plugins = &pluginList{All: plugins}
	}
	var ref catalog.DirectoryRef
	artifact, isArtifact := in.asArtifact()
	if isArtifact {
		ref.Package = artifact.pkg()
	}
	version, isVersion := in.asVersion()
	if _, snapshot := cutSnapshot(version.version); isVersion && snapshot {
		ref.VersionOf, ref.Version = version.pkg(), version.version
	}
	found, err := h.Catalog.Directory(ctx, repository.ID, ref)
	if err != nil {
		return nil, err
	}
	if len(found.Versions) > 0 {
		m.addArtifact(artifact, found.Versions, found.ChangedAt)
	}
	if found.Version != nil {
		m.addSnapshot(version, found.Version, found.Files)
	}
	if *m == (metadata{}) {
		return nil, notFound(in.path() + metadataName)
	}
	return m, nil
}

func (h *handler) loadPlugins(ctx context.Context, repository *catalog.Repository, in directory) ([]plugin, error) {
	group, ok := in.asGroup()
	if !ok {
		return nil, nil
	}
	packages, err := h.Catalog.PackagesWithMetadata(ctx, repository.ID, group+":")
	var plugins []plugin
	for _, pkg := range packages {
		record := decodeRecord[packageRecord](pkg.Metadata)
		plugins = append(plugins, plugin{Name: record.PluginName, Prefix: record.PluginPrefix, ArtifactID: strings.TrimPrefix(pkg.Name, group+":")})
	}
	return plugins, err
}

func unlessNotFound(err error) error {
	if fault.Is(err, fault.NotFound) {
		return nil
	}
	return err
}
