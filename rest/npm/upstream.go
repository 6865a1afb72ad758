package npm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/remote"
)

const (
	packumentFile    = "packument.json"
	maxPackumentSize = 256 << 20
)

func checkObject(body []byte) error {
	if err := budget.CheckJSON(body); err != nil {
		return err
	} else if !json.Valid(body) || !bytes.HasPrefix(bytes.TrimSpace(body), []byte("{")) {
		return errors.New("it is not a JSON object")
	}
	return nil
}

func jsonRequest(source remote.Source, path string) remote.Request {
	return remote.Request{URL: source.Upstream.URL + "/" + path, Header: http.Header{"Accept": {jsonType}}}
}

// upstreamPackument returns all that the upstream lists, guarded or not. It asks for the full form,
// since only that has the dates.
func (s *server) upstreamPackument(ctx context.Context, source remote.Source) (p *packument, version string, err error) {
	request := jsonRequest(source, strings.Replace(source.Package, "/", "%2f", 1))
	resource := s.Remotes.Document(source, packumentFile, request, maxPackumentSize, func(body []byte) error {
		// A package that was unpublished has only a time.
		if err := checkObject(body); err != nil || gjson.GetBytes(body, "versions").IsObject() || gjson.GetBytes(body, "time").IsObject() {
			return err
		}
		return errors.New("it is not a packument")
	})
	p, version, err = remote.Parsed(ctx, s.Remotes, source, resource, func(body []byte) (*packument, error) {
		return parsePackument(source.Package, string(body)), nil
	})
	if err == nil && len(p.releases) == 0 {
		err = errNoPackage(source.Package)
	}
	return p, version, err
}

// oldVersionPattern takes what was published before versions had to be SemVer, if it fits in a URL.
var oldVersionPattern = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z.+_-]{0,255}$`)

func upstreamVersion(text string) *catalog.NewVersion {
	version, err := parseVersion(text)
	if err != nil {
		version = &catalog.NewVersion{Name: withoutBuild(text), Prerelease: true}
	}
	// Its tarball is fetched again if that alone is deleted.
	version.Identity = catalog.Growing
	return version
}

func parsePackument(name, body string) *packument {
	document := parseObject(body)
	times := document.get("time").Map()
	timeOf := func(key string) time.Time {
		at, _ := time.Parse(time.RFC3339, times[key].Str)
		return at
	}
	p := &packument{
		name: name, revision: document.text("_rev"), tags: map[string]string{}, created: timeOf("created"), modified: timeOf("modified"),
		readme: document.text("readme"), maintainers: document.raw("maintainers"),
	}
	listed := map[string]bool{}
	for _, each := range document.child("versions") {
		version := upstreamVersion(each.key)
		if !oldVersionPattern.MatchString(each.key) || listed[version.Name] || !strings.HasPrefix(each.raw, "{") {
			continue
		}
		listed[version.Name] = true
		p.releases = append(p.releases, release{
			version: version.Name, sortKey: version.SortKey, prerelease: version.Prerelease, manifest: each.raw, published: timeOf(each.key),
		})
	}
	for tag, version := range document.get("dist-tags").Map() {
		if listed[withoutBuild(version.Str)] {
			p.tags[tag] = withoutBuild(version.Str)
		}
	}
	p.settle()
	return p
}

// releaseDates returns when each release counts as released. One without a date does from when it was first seen.
func (s *server) releaseDates(ctx context.Context, source remote.Source, p *packument) (func(release) time.Time, error) {
	var undated []string
	for _, each := range p.releases {
		if each.published.IsZero() && source.Ages(each.version) {
			undated = append(undated, each.version)
		}
	}
	var seen map[string]time.Time
	var err error
	if len(undated) > 0 {
		cached := sync.OnceValues(func() (*packument, error) { return s.loadPackument(ctx, source.Target()) })
		seen, err = s.Remotes.ReleaseDates(ctx, source, undated, func(_ context.Context, version string) (time.Time, error) {
			held, err := cached()
			if err == nil && held.indexOf(version) >= 0 {
				return held.releases[held.indexOf(version)].published, nil
			} else if err != nil && !fault.Is(err, fault.NotFound) {
				return time.Time{}, err
			}
			return time.Now(), nil
		})
	}
	return func(of release) time.Time { return cmp.Or(of.published, seen[of.version]) }, err
}

// upstreamRelease finds a version that the source's guards let through. It returns NotFound or Forbidden.
func (s *server) upstreamRelease(ctx context.Context, source remote.Source, version string) (release, error) {
	p, _, err := s.upstreamPackument(ctx, source)
	if err != nil {
		return release{}, err
	}
	i := p.indexOf(version)
	if i < 0 {
		return release{}, unlistedError{fault.New(fault.NotFound, "%s has no version %s", source.Package, version)}
	}
	releasedAt, err := s.releaseDates(ctx, source, p)
	if err != nil {
		return release{}, err
	}
	return p.releases[i], source.Withheld(version, releasedAt(p.releases[i]))
}

// withWithdrawn is upstreamPackument with the cached versions that the upstream no longer lists. Those
// are deprecated, so that clients warn of them, and choose one only if no other will do.
func (s *server) withWithdrawn(ctx context.Context, source remote.Source) (*packument, string, error) {
	listed, version, failure := s.upstreamPackument(ctx, source)
	if fault.Is(failure, fault.NotFound) {
		listed, version = &packument{name: source.Package, tags: map[string]string{}}, ""
	} else if failure != nil {
		return nil, "", failure
	}
	withdrawn, err := s.Catalog.Unlisted(ctx, source.Target(), version, func() map[string]bool {
		present := make(map[string]bool, len(listed.releases))
		for _, each := range listed.releases {
			present[each.version] = true
		}
		return present
	})
	if err != nil || len(withdrawn) == 0 {
		return listed, version, cmp.Or(err, failure)
	}
	version += " and " + strings.Join(withdrawn, " ")
	whole, err := cache.Get(ctx, s.Cache, source.Target().Key("with withdrawn", version), func(ctx context.Context) (*packument, int, error) {
		cached, err := s.loadPackument(ctx, source.Target())
		if err != nil {
			return nil, 0, err
		}
		whole := *listed
		whole.releases = slices.Clone(listed.releases)
		if len(listed.releases) > 0 {
			whole.tags = listed.distTags()
		}
		for _, each := range cached.releases {
			if slices.Contains(withdrawn, each.version) {
				manifest := parseObject(each.manifest)
				manifest.set("deprecated", encode("The upstream has withdrawn this version, and it is served from the cache."))
				each.manifest, each.publisher, each.withdrawn = manifest.String(), "", true
				whole.releases = append(whole.releases, each)
			}
		}
		whole.settle()
		return &whole, whole.size(), nil
	}, source.Target().Scope())
	return whole, version, err
}

// unlistedError means that the package exists without the version.
type unlistedError struct{ error }

func (u unlistedError) Unwrap() error { return u.error }

func (s *server) fileFrom(ctx context.Context, source remote.Source, ref catalog.FileRef) (*remote.Content, error) {
	var wanted release
	resource := remote.Resource{
		Name: ref.Name, Limit: s.limits.TarballSize, Hashes: blob.SHA1 | blob.SHA512,
		Cached: func(ctx context.Context) (*catalog.File, error) { return s.Catalog.File(ctx, source.Target(), ref) },
		// A locked install asks for no packument, but only that says where the tarball is, and what it must be.
		Ask: func(ctx context.Context, _ *catalog.File) (_ *http.Response, err error) {
			wanted, err = s.upstreamRelease(ctx, source.Patient(), ref.Version)
			if _, unlisted := errors.AsType[unlistedError](err); unlisted {
				// The lock file may be newer than the cached packument.
				wanted, err = s.upstreamRelease(ctx, source.Patient().Urgent(), ref.Version)
			}
			if err != nil {
				return nil, err
			}
			location := cmp.Or(parseObject(wanted.manifest).child("dist").text("tarball"), fileURL(source.Upstream.URL+"/", source.Package, ref.Name))
			return s.Remotes.Do(ctx, source, remote.Request{URL: location, Header: remote.Verbatim()})
		},
		Accept: func(_ context.Context, arrival *remote.Arrival) (remote.Keep, error) {
			if !matchesDist(&arrival.File.Blob, parseObject(wanted.manifest).child("dist")) {
				return nil, source.Failed("sent a tarball of %s@%s that does not match its integrity or shasum", source.Package, ref.Version)
			}
			return keepTarball(ref, wanted), nil
		},
	}
	if source.Kind == catalog.Hosted {
		return s.Remotes.File(ctx, source, resource)
	} else if !strings.HasSuffix(ref.Name, tarballSuffix) {
		return nil, fault.New(fault.NotFound, "%s has no file %s", source.Package, ref.Name)
	} else if err := source.Blocked(ref.Version); err != nil {
		return nil, err
	}
	content, err := s.Remotes.Fetch(ctx, source, resource)
	// It may have been cached before the age was set. What has been here for that long is old enough.
	if err == nil && content.File != nil && source.Ages(ref.Version) && content.File.PushedAt.After(source.Cutoff()) {
		if _, err := s.upstreamRelease(ctx, source.Offline(), ref.Version); fault.Is(err, fault.Forbidden) {
			return nil, err
		}
	}
	return content, err
}

// integrityOf returns a version's hashes, each without the options that may follow it.
func integrityOf(dist object) []string {
	entries := strings.Fields(dist.text("integrity"))
	for i, entry := range entries {
		entries[i], _, _ = strings.Cut(entry, "?")
	}
	return entries
}

// matchesDist checks the strongest hash that a version gives.
func matchesDist(tarball *blob.Blob, dist object) bool {
	entries := integrityOf(dist)
	for _, each := range []struct {
		prefix string
		sum    []byte
	}{{"sha512-", tarball.SHA512}, {"sha256-", tarball.SHA256}, {"sha1-", tarball.SHA1}} {
		if slices.ContainsFunc(entries, func(entry string) bool { return strings.HasPrefix(entry, each.prefix) }) {
			return slices.Contains(entries, each.prefix+base64.StdEncoding.EncodeToString(each.sum))
		}
	}
	return dist.text("shasum") == "" || strings.EqualFold(dist.text("shasum"), hex.EncodeToString(tarball.SHA1))
}

func keepTarball(ref catalog.FileRef, of release) remote.Keep {
	return func(ctx context.Context, tx *catalog.Tx, upload *blob.Upload) error {
		version := upstreamVersion(of.version)
		version.Metadata = []byte(of.manifest)
		return tx.Publish(ctx, catalog.Publication{
			Package: tx.PackageName, Version: version, Listing: listing(parseObject(of.manifest)),
			Files: []catalog.NewFile{{Name: ref.Name, Role: roleTarball, MediaType: binaryType, Upload: upload}},
		})
	}
}

// upstreamObject returns a small JSON document of the upstream's, and keeps it under name.
func (s *server) upstreamObject(ctx context.Context, source remote.Source, name, path string) (string, error) {
	resource := s.Remotes.Document(source, name, jsonRequest(source, path), 4*maxBundleSize, checkObject)
	body, _, err := remote.Parsed(ctx, s.Remotes, source, resource, func(body []byte) (string, error) { return string(body), nil })
	return body, err
}
