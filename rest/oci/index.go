package oci

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/upstream"
)

// maxListSize bounds all pages of one upstream's tags or referrers.
const maxListSize = 32 << 20

func (s *server) versionList(image string) (*resolve.List, error) {
	if len(image) > maxNameLength || !namePattern.MatchString(image) {
		return nil, fault.New(fault.Invalid, "%.100q is not an image's name", image)
	}
	return s.tagList(image, catalog.NamePage{Size: budget.MaxItems}), nil
}

// tagList has a page of what is hosted, and all of an upstream's.
func (s *server) tagList(image string, page catalog.NamePage) *resolve.List {
	return &resolve.List{
		Name: resolve.Name{Package: image}, Key: "tags.json", Page: strconv.Itoa(page.Size) + " " + page.After, Limit: 2 * maxListSize,
		Stored: func(ctx context.Context, in catalog.Target, w *resolve.Writer) error {
			names, more, err := s.Catalog.TagNames(ctx, in, page)
			if w.More = more; err == nil && len(names) == 0 {
				_, err = s.Catalog.Package(ctx, in)
			}
			for _, name := range names {
				err = cmp.Or(err, w.Add(resolve.Release{Version: name}, nil))
			}
			return err
		},
		Ask: func(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
			return gather(ctx, f, "tags", func(tag string) any { return tag }, upstream.Request{URL: upstreamURL(f.Client, "tags", "list")})
		},
		Parse: func(body io.Reader, w *resolve.Writer) error {
			return rawjson.ReadArray(body, func(tag rawjson.Value) error { return w.Add(resolve.Release{Version: tag.Text()}, nil) })
		},
	}
}

type referrerEntry struct {
	MediaType    string          `json:"mediaType"`
	Digest       string          `json:"digest"`
	Size         int64           `json:"size"`
	ArtifactType string          `json:"artifactType,omitempty"`
	Annotations  json.RawMessage `json:"annotations,omitempty"`
}

// referrerList has each referrer's artifact type as its asset.
func (s *server) referrerList(image, subject, artifactType string, page catalog.NamePage) *resolve.List {
	add := func(w *resolve.Writer, r catalog.Referrer) error {
		return w.Add(resolve.Release{Version: r.Name, Asset: r.ArtifactType}, rawjson.Of(referrerEntry{r.MediaType, r.Name, r.ManifestSize, r.ArtifactType, r.Metadata}))
	}
	return &resolve.List{
		Name: resolve.Name{Package: image}, Key: "referrers " + subject, Page: fmt.Sprint(page, artifactType), Limit: 2 * maxListSize,
		Stored: func(ctx context.Context, in catalog.Target, w *resolve.Writer) error {
			found, more, err := s.Catalog.Referrers(ctx, in, subject, artifactType, page)
			for _, each := range found {
				w.More, err = more, cmp.Or(err, add(w, each))
			}
			return err
		},
		Ask: func(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
			convert := func(e referrerEntry) any {
				return catalog.Referrer{Name: e.Digest, MediaType: e.MediaType, ArtifactType: e.ArtifactType, Metadata: e.Annotations, ManifestSize: e.Size}
			}
			response, err := gather(ctx, f, "manifests", convert, upstream.Request{URL: upstreamURL(f.Client, "referrers", subject)})
			// A registry without the API keeps the same list under a tag. Clients that find the API here do not look there.
			// One that has listed some has the API, so its refusal is a failure, and the copy is served.
			listedSome := f.Cached != nil && f.Cached.Blob.Size > int64(len("[]"))
			if fault.Is(err, fault.NotFound) || !listedSome && (upstream.IsUnsupported(err) || upstream.IsDenied(err)) {
				response, err = gather(ctx, f, "manifests", convert, manifestRequest(f.Client, strings.Replace(subject, ":", "-", 1)))
			}
			// That a cached image has none is kept too, since some clients fail a pull if they cannot learn it.
			if cached, _ := s.Catalog.HasVersion(ctx, f.Target(), subject); cached && fault.Is(err, fault.NotFound) {
				return f.Gather(ctx, func(func(any) error) error { return nil })
			}
			return response, err
		},
		Parse: func(body io.Reader, w *resolve.Writer) error {
			return rawjson.ReadArray(body, func(entry rawjson.Value) error {
				var kept catalog.Referrer
				err := json.Unmarshal(entry, &kept)
				return cmp.Or(err, add(w, kept))
			})
		},
	}
}

// gather joins the entries under a key of all pages of an upstream's list.
func gather[E any](ctx context.Context, f *resolve.Fetch, key string, convert func(E) any, first upstream.Request) (*http.Response, error) {
	return f.Gather(ctx, func(add func(any) error) error {
		return f.ReadPages(ctx, first, maxListSize, func(page []byte) error {
			var entries []E
			err := rawjson.CheckObject(page)
			if listed := rawjson.Value(page).Get(key); err == nil && listed != nil {
				err = json.Unmarshal(listed, &entries)
			}
			if err != nil {
				return f.Failed("sent a malformed list: %v", err)
			}
			for _, each := range entries {
				err = cmp.Or(err, add(convert(each)))
			}
			return err
		})
	})
}
