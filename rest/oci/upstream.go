package oci

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	v1 "github.com/opencontainers/image-spec/specs-go/v1"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/remote"
)

// dockerHub is the name that image references give to Docker Hub, whose API is on a subdomain.
const dockerHub = "docker.io"

// upstreamRoot splits an upstream's URL into its /v2/ and the path that its images' names start with.
func upstreamRoot(upstream *catalog.Upstream) (root, names string) {
	scheme, address, _ := strings.Cut(upstream.URL, "://")
	host, path, _ := strings.Cut(address+"/", "/")
	before, after, explicit := strings.Cut("/"+path, prefix+"/")
	if !explicit {
		before, after = "", path
	}
	return scheme + "://" + host + before + prefix + "/", after
}

func probeURL(upstream *catalog.Upstream) string {
	root, _ := upstreamRoot(upstream)
	return root
}

func upstreamURL(source remote.Source, kind, reference string) string {
	root, names := upstreamRoot(source.Upstream)
	return root + names + source.Package + "/" + kind + "/" + reference
}

// registryName returns the host that image references use for an upstream. It is only a guess if
// it comes from the URL, which may be a mirror's.
func registryName(upstream *catalog.Upstream) (name string, certain bool) {
	if upstream.RegistryName != "" {
		return upstream.RegistryName, true
	}
	_, address, _ := strings.Cut(upstream.URL, "://")
	host, _, _ := strings.Cut(address, "/")
	if strings.HasSuffix("."+host, "."+dockerHub) {
		return dockerHub, true
	}
	return host, false
}

// upstreamNames adds the library/ that clients add only to names without a host.
func upstreamNames(upstream *catalog.Upstream, image string) []string {
	short := strings.TrimPrefix(image, "library/")
	if name, _ := registryName(upstream); name == dockerHub && !strings.Contains(short, "/") {
		return []string{"library/" + short, short}
	}
	return []string{image}
}

// sources returns whom to ask for an image. containerd says with ns which registry the image is of,
// and another registry's image of that name must not stand in for it.
func (s *server) sources(r *request) ([]remote.Source, error) {
	sources, err := s.Remotes.Sources(r.Context(), r.repository, r.target.Package)
	if err != nil || r.URL.RawQuery == "" || r.repository.Kind == catalog.Hosted {
		return sources, err
	}
	wanted := queryOf(r.Request).Get("ns")
	configured := slices.ContainsFunc(remote.Members(r.repository), func(member *catalog.Repository) bool {
		if member.Upstream == nil {
			return false
		}
		name, _ := registryName(member.Upstream)
		return strings.EqualFold(name, wanted)
	})
	sources = slices.DeleteFunc(sources, func(source remote.Source) bool {
		if source.Upstream == nil || wanted == "" {
			return false
		}
		name, certain := registryName(source.Upstream)
		return !strings.EqualFold(name, wanted) && (certain || configured)
	})
	if len(sources) == 0 {
		return nil, fault.New(fault.NotFound, "%s is not a mirror of %.100q", r.repository.Path(), wanted)
	}
	return sources, nil
}

// first returns the answer of the first source that has what the request's reference names.
func (s *server) first(r *request, from func(context.Context, remote.Source, string) (*remote.Content, error)) (*remote.Content, error) {
	sources, err := s.sources(r)
	if err != nil {
		return nil, err
	}
	return remote.First(r.Context(), sources, func(ctx context.Context, source remote.Source) (*remote.Content, error) {
		return from(ctx, source, r.reference)
	})
}

// manifestRequest accepts every type: otherwise an upstream may answer 404, or pick one platform.
func manifestRequest(source remote.Source, reference string) remote.Request {
	accepted := strings.Join([]string{v1.MediaTypeImageIndex, v1.MediaTypeImageManifest, dockerListType, dockerManifestType}, ", ")
	return remote.Request{URL: upstreamURL(source, "manifests", url.PathEscape(reference)), Header: http.Header{"Accept": {accepted}}}
}

func (s *server) manifestFrom(ctx context.Context, source remote.Source, reference string) (*remote.Content, error) {
	resource := remote.Resource{
		Name: "manifest " + reference, Mutable: !isDigest(reference), Whole: true, Limit: s.limits.Manifest,
		Cached: func(ctx context.Context) (*catalog.File, error) {
			return s.findManifest(ctx, source.Target(), reference)
		},
	}
	if source.Kind == catalog.Hosted {
		return s.Remotes.File(ctx, source, resource)
	}
	wanted, newTags, err := parsePushReference(reference, nil)
	if err != nil && !isDigest(reference) {
		return nil, fault.New(fault.NotFound, "%v", err)
	} else if err := cmp.Or(err, source.Blocked(reference)); err != nil {
		return nil, err
	}
	resource.Hashes = blob.SHA512
	resource.Owner = func(_ context.Context, cached *catalog.File) (int64, string, error) {
		return cached.VersionID, reference, nil
	}
	resource.Ask = func(ctx context.Context, cached *catalog.File) (*http.Response, error) {
		request := manifestRequest(source, reference)
		if cached != nil {
			// Docker Hub does not count a HEAD as a pull.
			if header, err := s.Remotes.Head(ctx, source, request); err != nil {
				return nil, err
			} else if header.Get(digestHeader) == cached.VersionName {
				return nil, remote.ErrUnchanged
			}
		}
		return s.Remotes.Do(ctx, source, request)
	}
	resource.Accept = func(_ context.Context, arrival *remote.Arrival) (keep remote.Keep, err error) {
		err = arrival.Parse(func(body []byte) (err error) {
			if keep, err = acceptManifest(arrival, body, wanted, newTags); err != nil {
				return source.Failed("sent a bad manifest: %v", err)
			}
			return nil
		})
		return keep, err
	}
	content, err := s.Remotes.Fetch(ctx, source, resource)
	if err != nil {
		return nil, err
	}
	return content, source.Blocked(content.File.VersionName)
}

// acceptManifest checks a manifest against the digest that was asked for, or else the one that the upstream gives it.
func acceptManifest(arrival *remote.Arrival, body []byte, wanted digest, newTags []catalog.NewTag) (remote.Keep, error) {
	if wanted == nil {
		wanted, _ = parseDigest(arrival.Header.Get(digestHeader))
	}
	if wanted == nil {
		wanted = arrival.File.Blob.SHA256
	} else if err := wanted.verify(&arrival.File.Blob); err != nil {
		return nil, err
	}
	contentType, _, _ := strings.Cut(arrival.Header.Get("Content-Type"), ";")
	// Static file servers do not know the type, and the body says it too.
	if !isImageType(contentType) && !isIndexType(contentType) {
		contentType = ""
	}
	parsed, err := parseManifest(body, contentType)
	if err != nil {
		return nil, err
	}
	arrival.File.VersionName, arrival.File.MediaType = wanted.String(), parsed.MediaType
	return func(ctx context.Context, tx *catalog.Tx, upload *blob.Upload) error {
		files, children := parsed.contents()
		return tx.Publish(ctx, catalog.Publication{
			Package: tx.PackageName, Version: parsed.version(wanted.String()), Children: children, Tags: newTags,
			Files: append(files, catalog.NewFile{Name: manifestFile, Role: catalog.RoleManifest, MediaType: parsed.MediaType, Upload: upload}),
		})
	}, nil
}

func (s *server) blobFrom(ctx context.Context, source remote.Source, reference string) (*remote.Content, error) {
	resource := remote.Resource{
		Name: "blob " + reference, Limit: s.limits.Blob,
		Cached: func(ctx context.Context) (*catalog.File, error) {
			return s.Catalog.Blob(ctx, source.Target(), reference)
		},
	}
	if source.Kind == catalog.Hosted {
		return s.Remotes.File(ctx, source, resource)
	}
	wanted, err := parseDigest(reference)
	if err := cmp.Or(err, source.Blocked(reference)); err != nil {
		return nil, err
	}
	resource.Hashes = wanted.hashes()
	resource.Request = remote.Request{URL: upstreamURL(source, "blobs", reference), Header: remote.Verbatim()}
	resource.Accept = func(_ context.Context, arrival *remote.Arrival) (remote.Keep, error) {
		if err := wanted.verify(&arrival.File.Blob); err != nil {
			return nil, source.Failed("sent a bad blob: %v", err)
		}
		return func(ctx context.Context, tx *catalog.Tx, upload *blob.Upload) error { return tx.Supply(ctx, upload) }, nil
	}
	return s.Remotes.Fetch(ctx, source, resource)
}

// find serves remote.Rules.
func (s *server) find(ctx context.Context, source remote.Source, reference string) (string, error) {
	if len(source.Package) > maxNameLength || !namePattern.MatchString(source.Package) {
		return "", fault.InvalidField("package", "%.100q is not an image's name", source.Package)
	}
	if reference == "" {
		found, err := s.tagsFrom(ctx, source)
		return "it lists " + remote.Count(len(found.entries), "tag"), err
	}
	content, err := s.manifestFrom(ctx, source, reference)
	if err != nil {
		return "", err
	}
	return "it has the manifest " + content.File.VersionName, nil
}
