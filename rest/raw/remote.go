package raw

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/upstream"
	"github.com/purser-registry/purser/rest"
)

func (s *server) fileAt(at location) *resolve.Resource {
	return &resolve.Resource{
		Name: at.guardedAs(), File: at.ref(), Limit: s.limits.File, Hashes: rest.ChecksumHashes,
		Ask: func(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
			response, err := f.Get(ctx, upstream.Verbatim(f.URL(at.escaped())))
			// A server sends whoever leaves out a folder's slash to its index, which must not be kept as a file.
			if err == nil && strings.HasSuffix(response.Request.URL.Path, "/"+at.name+"/") {
				_ = response.Body.Close()
				return nil, f.NotFound()
			}
			return response, f.OrUnstored(err)
		},
		Accept: func(_ context.Context, arrival *resolve.Arrival) (resolve.Keep, error) { return accept(arrival, at) },
	}
}

// accept passes on without keeping what may not be the file, since most are kept for good.
func accept(arrival *resolve.Arrival, at location) (resolve.Keep, error) {
	verified, err := rest.VerifyArrival(arrival, at.name, rest.ClaimedChecksums(arrival.Header))
	if err != nil {
		return nil, err
	}
	// A gateway's sign-in page comes with a 200 at every path.
	if !verified && !isPage(at.name) && looksLikePage(arrival) {
		if path.Ext(at.name) != "" || arrival.Cached != nil {
			return nil, arrival.Failed("sent a web page in place of %s", at)
		}
		return nil, nil
	} else if !verified && !arrival.Framed {
		return nil, nil
	}
	return func(ctx context.Context, tx *catalog.Tx, upload *blob.Upload) error {
		publication := at.publication(catalog.Growing, upload)
		publication.Files[0].Overwrite = true
		return tx.Publish(ctx, publication)
	}, nil
}

func isPage(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".html", ".htm", ".xhtml", ".shtml", ".php", ".asp", ".aspx", ".jsp", ".cgi":
		return true
	}
	return false
}

// looksLikePage goes by the content too, since servers call what they do not know HTML.
func looksLikePage(arrival *resolve.Arrival) bool {
	if !arrival.IsWebPage() {
		return false
	}
	start, _ := io.ReadAll(io.NewSectionReader(arrival.Body, 0, 4<<10)) // what is unread shows nothing
	return upstream.Glimpse{Start: start}.IsHTML()
}

// changes tells the indexes of apt, dnf, apk and pacman, what is named as a pointer or a list, and what the settings add.
func changes(settings *catalog.Upstream, folder, name string) bool {
	if settings.MutablePaths.Match(folder + name) {
		return true
	} else if strings.Contains(folder, "/by-hash/") {
		return false
	}
	stem, _, _ := strings.Cut(name, ".")
	switch stem {
	case "InRelease", "Release", "Packages", "Sources", "Index", "repomd", "APKINDEX", "index", "latest", "stable":
		return true
	}
	switch strings.ToLower(path.Ext(name)) {
	case ".db", ".json", ".xml", ".yaml", ".yml", ".txt", ".gpg", ".key", ".pub":
		return true
	}
	return isPage(name) || strings.HasPrefix(name, "Contents-") || strings.HasPrefix(name, "Translation-") || strings.HasSuffix(name, ".db.sig") ||
		strings.Contains(name, "SUMS") || strings.Contains(name, "-latest") ||
		strings.Contains(folder, "/dists/") || strings.Contains(folder, "/latest/") || strings.Contains(folder, "/current/")
}

// releaseDate takes a file without a Last-Modified to have appeared just now.
func releaseDate(ctx context.Context, from upstream.Client, name, _ string) (time.Time, error) {
	header, err := from.Head(ctx, upstream.Request{URL: from.URL(location{from.Package, name}.escaped())})
	modified, _ := http.ParseTime(header.Get("Last-Modified"))
	return cmp.Or(modified, time.Now()), err
}

// folderOf is what the resolver asks whether a member has a folder. An upstream's index has no set form, so only its status counts.
func (s *server) folderOf(folder string) (*resolve.List, error) {
	at, err := locate(folder)
	if err != nil || at.name != "" {
		return nil, fault.New(fault.Invalid, "%.100q is not a folder, such as /tools/linux/", folder)
	}
	return &resolve.List{
		Name: resolve.Name{Package: folder}, Key: "folder", Limit: 1,
		Stored: func(ctx context.Context, in catalog.Target, w *resolve.Writer) error {
			names, err := s.Catalog.VersionNames(ctx, in, catalog.BranchPage{Size: budget.MaxItems})
			if err == nil && len(names) == 0 {
				return fault.New(fault.NotFound, "%s holds no files", folder)
			}
			for _, name := range names {
				err = cmp.Or(err, w.Add(resolve.Release{Version: name}, nil))
			}
			return err
		},
		Ask: func(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
			if _, err := f.Head(ctx, upstream.Request{URL: f.URL(at.escaped())}); err != nil {
				return nil, f.OrUnstored(err)
			}
			return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}, nil
		},
		Parse: func(io.Reader, *resolve.Writer) error { return nil },
	}, nil
}

func (s *server) sample(folder, name string) (*resolve.Resource, error) {
	at, err := locate(folder + name)
	if err != nil || at.name != name {
		return nil, fault.InvalidField("version", "%.100q is not a file's name", name)
	}
	resource := s.fileAt(at)
	resource.Whole = true
	return resource, nil
}

func signs() upstream.Signs {
	return upstream.Signs{
		Recognize: upstream.Glimpse.IsListing, Static: true,
		Sample: func(from upstream.Client, name, _ string) upstream.Request {
			request := upstream.Verbatim(from.URL(location{from.Package, name}.escaped()))
			// More of it would be taken for a gateway's page.
			if isPage(name) {
				request.Header.Set("Range", "bytes=0-0")
			}
			return request
		},
		Advice: "the URL is the folder that holds the files, such as https://mirror.example.com/debian",
	}
}
