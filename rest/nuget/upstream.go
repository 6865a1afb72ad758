package nuget

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/decode"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/upstream"
)

const (
	maxServiceIndexSize = 1 << 20
	maxRegistrationSize = 256 << 20
	maxPages            = 1000
	maxLinkLength       = 8 << 10
	serviceIndexMaxAge  = 30 * time.Minute
)

func serviceIndexURL(settings *catalog.Upstream) string {
	if strings.HasSuffix(settings.URL, ".json") {
		return settings.URL
	}
	return settings.URL + "/index.json"
}

func signs() upstream.Signs {
	const public = "https://api.nuget.org/v3/index.json"
	return upstream.Signs{
		Recognize: func(root upstream.Glimpse) bool {
			return !root.IsHTML() && bytes.Contains(root.Start, []byte(`"resources"`))
		},
		Required: true, Ending: "/v3/index.json", Websites: map[string]string{"nuget.org": public},
		// Only that has a URL which is known beforehand.
		Sample: func(from upstream.Client, _, _ string) upstream.Request {
			return upstream.Request{URL: serviceIndexURL(from.Repository.Upstream)}
		},
		Advice: "a NuGet URL is that of a V3 service index, such as " + public,
	}
}

// readJSON visits the members of an answer, and closes it.
func readJSON(from upstream.Client, response *http.Response, limit int64, visit func(string, *rawjson.Stream) error) error {
	from.Unwrap(response, "index.json")
	defer response.Body.Close()
	body := &io.LimitedReader{R: response.Body, N: limit}
	err := rawjson.ReadObject(decode.Reader(body), visit)
	if body.N == 0 {
		return from.Failed("sent more than the limit of %d MiB", limit>>20)
	} else if err != nil && !fault.Is(err, fault.Unavailable) && !fault.Is(err, fault.StorageFull) {
		return from.Failed("sent a malformed answer: %v", err)
	}
	return err
}

// follow returns where a link in a document leads, or "".
func follow(base *url.URL, link string) string {
	if target, err := base.Parse(link); err == nil && link != "" && len(target.String()) <= maxLinkLength {
		return target.String()
	}
	return ""
}

// registrationsOf returns the URL below which an upstream has its registrations.
func (s *server) registrationsOf(ctx context.Context, from upstream.Client) (string, error) {
	settings := from.Repository.Upstream
	state := fmt.Sprint(settings.URL, settings.Generation, time.Now().Truncate(serviceIndexMaxAge).Unix())
	return cache.Derived(ctx, s.Cache, from.Repository.Target("").Key("service index"), state, func(ctx context.Context) (string, int, error) {
		response, err := from.Do(ctx, upstream.Accepting(serviceIndexURL(settings), jsonType))
		// That says nothing of any package, and must not pass a private feed's names on to a public one.
		if fault.Is(err, fault.NotFound) && s.Resolver.IsPrivate(from.Repository) {
			return "", 0, from.Failed("has no service index at this URL")
		} else if err != nil {
			return "", 0, err
		}
		links := map[string]string{}
		err = readJSON(from, response, maxServiceIndexSize, func(key string, stream *rawjson.Stream) error {
			if key != "resources" {
				return nil
			}
			return stream.Elements(func(resource rawjson.Value) error {
				link := follow(response.Request.URL, resource.Get("@id").Text())
				for _, kind := range resource.Get("@type").Elements() {
					links[kind.Text()] = cmp.Or(links[kind.Text()], link)
				}
				return nil
			})
		})
		// All but the first two lack the versions that need SemVer 2.
		for _, version := range []string{"/3.6.0", "/Versioned", "/3.4.0", "/3.0.0-rc", "/3.0.0-beta", ""} {
			if link := links["RegistrationsBaseUrl"+version]; link != "" {
				return strings.TrimSuffix(link, "/") + "/", len(link), err
			}
		}
		return "", 0, cmp.Or(err, from.Failed("has no RegistrationsBaseUrl in its service index"))
	})
}

// askRegistration answers with the entries of all of a registration's pages.
func (s *server) askRegistration(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
	base, err := s.registrationsOf(ctx, f.Client)
	if err != nil {
		return nil, err
	}
	return f.Gather(ctx, func(add func(any) error) error {
		// Its validator is kept only if the index shows every change to its pages.
		conditional := *f
		response, err := conditional.Get(ctx, upstream.Accepting(base+f.Package+"/index.json", jsonType)) //nolint:bodyclose // readJSON does
		if err != nil {
			return f.OrUnstored(err)
		}
		pages, err := gatherItems(f, response, add, true)
		if !slices.ContainsFunc(pages, func(each page) bool { return !each.stamped }) {
			*f = conditional
		}
		for i := 0; err == nil && i < len(pages); i++ {
			response, err = f.Do(ctx, upstream.Accepting(pages[i].link, jsonType)) //nolint:bodyclose // readJSON does
			if fault.Is(err, fault.NotFound) {
				return f.Failed("lacks a page that its registration of %s names", f.Package)
			} else if err == nil {
				_, err = gatherItems(f, response, add, false)
			}
		}
		return err
	})
}

// page is one that an index only links to. It is stamped if the index says when it last changed.
type page struct {
	link    string
	stamped bool
}

// gatherItems adds the leaves of an index or of a page, and returns the pages that are not inlined.
func gatherItems(f *resolve.Fetch, response *http.Response, add func(any) error, isIndex bool) (pages []page, err error) {
	base, absent := response.Request.URL, f.Failed("sent something else than a registration")
	leaves := func(stream *rawjson.Stream) error {
		return stream.Elements(func(leaf rawjson.Value) error {
			if e, ok := parseLeaf(f.Package, base, leaf); ok {
				return add(e)
			}
			return nil
		})
	}
	err = readJSON(f.Client, response, maxRegistrationSize, func(key string, stream *rawjson.Stream) error {
		if key != "items" {
			return nil
		} else if absent = nil; !isIndex {
			return leaves(stream)
		}
		return stream.Each(func() error {
			linked, inlined := page{}, false
			err := stream.Members(func(key string) error {
				if linked.stamped = linked.stamped || key == "commitId"; key == "items" && stream.IsArray() {
					inlined = true
					return leaves(stream)
				} else if key != "@id" {
					return nil
				}
				link, err := stream.Value()
				linked.link = follow(base, link.Text())
				return err
			})
			if err != nil || inlined {
				return err
			} else if pages = append(pages, linked); len(pages) > maxPages || linked.link == "" {
				return fmt.Errorf("a registration has at most %d pages, each with its items or a link", maxPages)
			}
			return nil
		})
	})
	return pages, cmp.Or(err, absent)
}

// parseLeaf reports false for a leaf that no client could use.
func parseLeaf(name string, base *url.URL, leaf rawjson.Value) (entry, bool) {
	// The date is read apart, since one that is malformed would end the decoding.
	said := struct {
		entry
		Published string `json:"published"`
	}{entry: entry{Listed: true}}
	_ = json.Unmarshal(leaf.Get("catalogEntry"), &said) // a member of the wrong type is left out
	e, version := said.entry, parseVersion(said.Version)
	// The public registry marks what is unlisted with the year 1900, which says nothing of its age.
	if published, err := time.Parse(time.RFC3339, said.Published); err == nil && published.Year() == 1900 {
		e.Listed = false
	} else if err == nil && published.Year() > 1900 && published.Year() < 9999 {
		e.Published = published.UTC()
	}
	if own, _ := normalise(e.ID); own != name || version == nil {
		return e, false
	}
	// An upstream serves the icon and the licence itself.
	e.Link, e.IconURL, e.LicenseURL = "", "", ""
	e.Version, e.Content = version.display, follow(base, cmp.Or(leaf.Get("packageContent").Text(), e.Content))
	return e, e.Content != ""
}

func parseEntries(body io.Reader, w *resolve.Writer) error {
	return rawjson.ReadArray(body, func(raw rawjson.Value) error {
		e := decodeRecord(raw)
		version := parseVersion(e.Version)
		if version == nil {
			return errors.New("an entry has no version")
		}
		return w.Add(resolve.Release{Version: version.Name, SortKey: string(version.SortKey), Prerelease: version.Prerelease, Published: e.Published}, raw)
	})
}

func askPackage(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
	return f.Do(ctx, upstream.Verbatim(decodeRecord(f.Entry).Content))
}

// askNothing is for symbols, which the protocol has no way to download.
func askNothing(_ context.Context, f *resolve.Fetch) (*http.Response, error) {
	return nil, f.NotFound()
}

// acceptPackage goes by the nuspec, since a registration has no hashes.
func (s *server) acceptPackage(ctx context.Context, arrival *resolve.Arrival) (resolve.Keep, error) {
	m, err := s.readPackage(ctx, arrival.Body)
	if fault.Is(err, fault.Invalid) {
		return nil, arrival.Failed("sent a %s that cannot be used: %v", arrival.Name, err)
	} else if err != nil {
		return nil, err
	} else if m.name != arrival.Package || m.version.Name != arrival.Release.Version {
		return nil, arrival.Failed("sent %s %s in place of %s", m.ID, m.Version, arrival.Name)
	}
	_ = m.normaliseDependencies() // whether they will do is for the client to say
	m.Published = arrival.Release.Published
	return func(ctx context.Context, tx *catalog.Tx, upload *blob.Upload) error {
		return tx.Publish(ctx, m.publication(catalog.Growing, m.file(upload)))
	}, nil
}
