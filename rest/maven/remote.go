package maven

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/decode"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/upstream"
	"github.com/purser-registry/purser/rest"
)

// prefixesPath lists all that a repository holds, and Maven skips whatever it does not list.
const prefixesPath = ".meta/prefixes.txt"

// escapePath covers a semicolon too. A servlet would drop what follows it, and so serve a path that no guard has seen.
func escapePath(path string) string {
	return strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ";", "%3B")
}

// fileAt is the resource at a location in a directory.
func (h *handler) fileAt(in directory, at location) *resolve.Resource {
	resource := &resolve.Resource{
		Name: resolve.Name{Package: at.pkg, Version: at.ref.Version}, File: at.ref, Limit: h.limits.File, Hashes: rest.ChecksumHashes,
		// The names of a unique snapshot's files say which build they are of.
		Anywhere: at.build != build{}, Mutable: at.replaceable(), Partial: at.ref.Name == prefixesPath,
		Ask: func(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
			return f.Get(ctx, upstream.Verbatim(f.URL(escapePath(at.path()))))
		},
		Accept: func(ctx context.Context, arrival *resolve.Arrival) (resolve.Keep, error) {
			return accept(ctx, arrival, at)
		},
	}
	if at.suffix == ".pom" {
		resource.Whole, resource.Limit = true, min(resource.Limit, decode.MaxXMLSize)
	}
	if at.pkg == "" {
		resource.Name = in.looseName()
	}
	return resource
}

// looseName is for a file that is no artifact's by its name. It may still be part of any artifact and version above it.
func (d directory) looseName() resolve.Name {
	group, _ := d.asGroup()
	name := resolve.Name{Group: group + ":"}
	for i := range d {
		if at, ok := d[:i+1].asArtifact(); ok {
			name.Readings = append(name.Readings, resolve.Reading{Package: at.pkg(), Version: strings.Join(d[i+1:min(i+2, len(d))], "")})
		}
	}
	return name
}

func (h *handler) pomOf(pkg, version string) (*resolve.Resource, error) {
	at, err := parseResource(pomPath(pkg, version)).locate()
	if err != nil || at.ref.Version != version || strings.Trim(version, ".") == "" {
		return nil, fault.InvalidField("version", "%.100q is not a Maven version", version)
	}
	return h.fileAt(nil, at), nil
}

func pomPath(pkg, version string) string {
	_, artifact, _ := strings.Cut(pkg, ":")
	return filePath(pkg, version, artifact+"-"+version+".pom")
}

// accept takes a POM that does not parse too: whether it will do is for the client to say.
func accept(ctx context.Context, arrival *resolve.Arrival, at location) (resolve.Keep, error) {
	var described *description
	verified, err := verifyArrival(ctx, arrival, at.path())
	if err == nil && at.suffix == ".pom" {
		err = arrival.Parse(ctx, func(pom []byte) error {
			described, _ = describePOM(at.ref.Name, at.ref.Version, pom)
			return nil
		})
	}
	// A release is kept for good, so something must show that all of it came.
	if err == nil && !verified && !arrival.Sized && described == nil {
		if !strings.HasPrefix(readAt(arrival.Body, 0), zipStart) {
			return nil, nil
		} else if !strings.Contains(readAt(arrival.Body, max(0, arrival.Body.Size()-zipTailSize)), zipEnd) {
			return nil, arrival.Failed("sent only a part of %s", at.path())
		}
	}
	return func(ctx context.Context, tx *catalog.Tx, upload *blob.Upload) error {
		return publishFile(ctx, tx, at.publication(upload), described)
	}, err
}

// A jar closes with a record of 22 bytes, and a comment of up to 64 KiB.
const zipStart, zipEnd, zipTailSize = "PK\x03\x04", "PK\x05\x06", 22 + 64<<10

func readAt(body *io.SectionReader, offset int64) string {
	part, _ := io.ReadAll(io.NewSectionReader(body, offset, zipTailSize)) // what is unread shows nothing
	return string(part)
}

// verifyArrival compares a download with the checksums in its headers, or else with its .sha1 file.
// Clients are given checksums of the stored bytes, so they could not find a fault themselves.
func verifyArrival(ctx context.Context, arrival *resolve.Arrival, path string) (bool, error) {
	claims := rest.ClaimedChecksums(arrival.Header)
	if sha1 := &rest.Checksums[0]; len(claims) == 0 {
		_, err := arrival.Read(ctx, upstream.Request{URL: arrival.URL(escapePath(path + sha1.Suffix))}, decode.MaxXMLSize, func(body []byte) error {
			claims[sha1] = decode.Text(body[:min(len(body), maxChecksumFileSize)])
			return nil
		})
		if fault.Unless(fault.NotFound, err) != nil && !upstream.IsDenied(err) {
			return false, err
		}
	}
	verified, err := rest.VerifyArrival(arrival, path, claims)
	if err != nil {
		return false, err
	}
	// A gateway's sign-in page comes with a 200 at every path, the checksum's too, and a release is kept for good.
	if !verified && arrival.IsWebPage() && !strings.HasSuffix(path, ".html") {
		return false, arrival.Failed("sent a web page in place of %s, and no checksum for it", path)
	}
	return verified, nil
}

// releaseDate goes by a version's POM, or else by its file. One without a Last-Modified has appeared just now.
func releaseDate(ctx context.Context, from upstream.Client, version, file string) (time.Time, error) {
	header, err := from.Head(ctx, upstream.Request{URL: from.URL(escapePath(pomPath(from.Package, version)))})
	if fault.Is(err, fault.NotFound) && file != "" {
		header, err = from.Head(ctx, upstream.Request{URL: from.URL(escapePath(filePath(from.Package, version, file)))})
	}
	modified, _ := http.ParseTime(header.Get("Last-Modified"))
	return cmp.Or(modified, time.Now()), err
}
