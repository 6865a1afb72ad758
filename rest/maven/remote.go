package maven

import (
	"context"
	"errors"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/remote"
)

// prefixesPath lists all that a repository holds, and Maven skips whatever it does not list. One
// member's copy would hide the others.
const prefixesPath = ".meta/prefixes.txt"

func upstreamURL(source remote.Source, path string) string {
	return source.Upstream.URL + "/" + (&url.URL{Path: path}).EscapedPath()
}

// sourcesOf returns whom to ask about a directory. Its path may be read as a group, an artifact or a
// version, and a guard that covers either package holds.
func (h *handler) sourcesOf(ctx context.Context, repository *catalog.Repository, in directory) ([]remote.Source, error) {
	var name string
	if artifact, ok := in.asArtifact(); ok {
		name = artifact.pkg()
	}
	group, _ := in.asGroup()
	version, ok := in.asVersion()
	_, snapshot := cutSnapshot(version.version)
	if !ok || !snapshot && !isDigit(rune(version.version[0])) {
		return h.Remotes.Sources(ctx, repository, name, group+":")
	}
	asArtifact, err := h.Remotes.Sources(ctx, repository, name, version.pkg())
	if err != nil {
		return nil, err
	}
	asVersion, err := h.Remotes.Sources(ctx, repository, version.pkg(), name)
	if err != nil {
		return nil, err
	}
	sources, others := asArtifact, asVersion
	if snapshot {
		sources, others = asVersion, asArtifact
	}
	sources = slices.DeleteFunc(sources, func(source remote.Source) bool {
		return !slices.ContainsFunc(others, func(other remote.Source) bool { return other.ID == source.ID })
	})
	if len(sources) == 0 {
		return nil, notFound(in.path())
	}
	return sources, nil
}

// findFile asks each source in turn. All files of a version come from the first that has any, except
// those of a unique snapshot, whose names say which build they are of.
func (h *handler) findFile(r request, at location) (*remote.Content, error) {
	var sources []remote.Source
	var err error
	switch {
	case r.repository.Kind == catalog.Virtual && at.ref.Name == prefixesPath:
		err = notFound(prefixesPath)
	case at.pkg == "":
		sources, err = h.sourcesOf(r.Context(), r.repository, r.resource.directory)
	default:
		sources, err = h.Remotes.Sources(r.Context(), r.repository, at.pkg)
	}
	if err != nil {
		return nil, err
	}
	return remote.First(r.Context(), sources, func(ctx context.Context, source remote.Source) (*remote.Content, error) {
		content, err := h.fileFrom(ctx, source, at)
		if err != nil && len(sources) > 1 && at.pkg != "" && at.build == (build{}) {
			if owns, _ := h.Catalog.HasVersion(ctx, source.Target(), at.ref.Version); owns {
				err = remote.Final(err)
			}
		}
		return content, err
	})
}

func (h *handler) fileFrom(ctx context.Context, source remote.Source, at location) (*remote.Content, error) {
	source.Package = at.pkg
	path := filePath(at.pkg, at.ref.Version, at.ref.Name)
	resource := remote.Resource{
		Name: path, Mutable: at.replaceable(), Limit: h.limits.File, Hashes: allHashes,
		Cached: func(ctx context.Context) (*catalog.File, error) { return h.Catalog.File(ctx, source.Target(), at.ref) },
	}
	if source.Kind == catalog.Hosted {
		return h.Remotes.File(ctx, source, resource)
	}
	if at.suffix == ".pom" {
		resource.Whole, resource.Limit = true, min(resource.Limit, maxXMLSize)
	}
	resource.Request = remote.Request{URL: upstreamURL(source, path), Header: remote.Verbatim()}
	resource.Accept = func(ctx context.Context, arrival *remote.Arrival) (remote.Keep, error) {
		if err := h.verifyArrival(ctx, source, path, arrival); err != nil {
			return nil, err
		}
		return keepFile(at, arrival)
	}
	if at.pkg == "" {
		return h.Remotes.Fetch(ctx, source, resource)
	}
	resource.Owner = func(_ context.Context, cached *catalog.File) (int64, string, error) { return cached.VersionID, "", nil }
	_, snapshot := cutSnapshot(at.ref.Version)
	if source.Accepts(at.ref.Version, snapshot) != nil {
		return nil, notFound(path)
	} else if err := source.Blocked(at.ref.Version); err != nil {
		return nil, err
	} else if snapshot || !source.Ages(at.ref.Version) {
		return h.Remotes.Fetch(ctx, source, resource)
	}
	resource.Ask = func(ctx context.Context, _ *catalog.File) (*http.Response, error) {
		if err := h.checkAge(ctx, source, at.ref.Version, path); err != nil {
			return nil, err
		}
		return h.Remotes.Do(ctx, source, resource.Request)
	}
	content, err := h.Remotes.Fetch(ctx, source, resource)
	// It may have been cached before the age was set. What has been here for that long is old enough.
	if err == nil && content.File != nil && content.File.PushedAt.After(source.Cutoff()) {
		err = h.checkAge(ctx, source, at.ref.Version, path)
	}
	return content, err
}

// verifyArrival compares a download with the checksums in its headers, or else with its .sha1 file.
// Clients are given checksums of the stored bytes, so they could not find a fault themselves.
func (h *handler) verifyArrival(ctx context.Context, source remote.Source, path string, arrival *remote.Arrival) error {
	claims := map[*algorithm]string{}
	for i := range algorithms {
		if claimed := arrival.Header.Get(algorithms[i].header); claimed != "" {
			claims[&algorithms[i]] = claimed
		}
	}
	if sha1 := &algorithms[0]; len(claims) == 0 {
		_, err := h.Remotes.Read(ctx, source, remote.Request{URL: upstreamURL(source, path+sha1.suffix)}, maxXMLSize, func(body []byte) error {
			claims[sha1] = decodeText(body[:min(len(body), maxChecksumFileSize)], unicode.UTF8)
			return nil
		})
		// Object stores answer 403 for what they lack.
		if refusal, ok := errors.AsType[*remote.StatusError](err); unlessNotFound(err) != nil && (!ok || refusal.Status != http.StatusForbidden) {
			return err
		}
	}
	verified := false
	for each, claimed := range claims {
		if _, readable := parseChecksum(claimed, len(each.of(&arrival.File.Blob))); !readable {
			continue
		}
		if err := each.verify(claimed, path, &arrival.File.Blob); err != nil {
			return source.Failed("sent a file with a %v", err)
		}
		verified = true
	}
	// A gateway's sign-in page comes with a 200 at every path, the checksum's too, and a release is kept for good.
	mediaType, _, _ := mime.ParseMediaType(arrival.Header.Get("Content-Type"))
	if !verified && mediaType == "text/html" && !strings.HasSuffix(path, ".html") {
		return source.Failed("sent a web page in place of %s, and no checksum for it", path)
	}
	return nil
}

// keepFile takes a POM that does not parse too: whether it will do is for the client to say.
func keepFile(at location, arrival *remote.Arrival) (_ remote.Keep, err error) {
	var described *summary
	if at.suffix == ".pom" {
		err = arrival.Parse(func(pom []byte) error {
			described, _ = parsePOM(at.ref.Name, pom)
			return nil
		})
	}
	return func(ctx context.Context, tx *catalog.Tx, upload *blob.Upload) error {
		return publishFile(ctx, tx, at.publication(upload), described)
	}, err
}

// checkAge dates a version by its POM, or by the file at path if it has none.
func (h *handler) checkAge(ctx context.Context, source remote.Source, version, path string) error {
	dates, err := h.Remotes.ReleaseDates(ctx, source, []string{version}, func(ctx context.Context, version string) (time.Time, error) {
		released, err := h.modifiedAt(ctx, source, pomPath(source.Package, version))
		if fault.Is(err, fault.NotFound) {
			return h.modifiedAt(ctx, source, path)
		}
		return released, err
	})
	if err != nil {
		return err
	}
	return source.Withheld(version, dates[version])
}

// modifiedAt takes a file without a Last-Modified to have appeared just now.
func (h *handler) modifiedAt(ctx context.Context, source remote.Source, path string) (time.Time, error) {
	header, err := h.Remotes.Head(ctx, source, remote.Request{URL: upstreamURL(source, path)})
	if modified, unreadable := http.ParseTime(header.Get("Last-Modified")); unreadable == nil {
		return modified, err
	}
	return time.Now(), err
}
