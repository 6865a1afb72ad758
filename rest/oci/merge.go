package oci

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/remote"
)

const (
	// These bound what one member adds to a merged list.
	maxMergedEntries = 200_000
	maxListSize      = 32 << 20
	maxListPages     = 2000
)

// listing is all of one source's tags or referrers. Two with one identity are the same.
type listing[T any] struct {
	entries  []T
	identity string
}

// mergedPage renders a page of what the sources list, once for each change to any of them.
func mergedPage[T any](s *server, r *request, key string, page catalog.NamePage, from remote.Ask[listing[T]], nameOf func(T) string,
	keep func(T) bool, render func(entries []T, more bool) *listPage,
) (*listPage, error) {
	sources, err := s.sources(r)
	if err != nil {
		return nil, err
	}
	parts, err := remote.All(r.Context(), sources, from)
	if err != nil {
		return nil, err
	}
	for _, part := range parts {
		key += "\x00" + part.identity
	}
	return cache.Get(r.Context(), s.Cache, key, func(ctx context.Context) (*listPage, int, error) {
		count := 0
		for _, part := range parts {
			count += len(part.entries)
		}
		if size := int64(count) * int64(reflect.TypeFor[T]().Size()); size > budget.Small {
			release, err := s.Budget.Take(ctx, size)
			if err != nil {
				return nil, 0, err
			}
			defer release()
		}
		entries := make([]T, 0, count)
		for _, part := range parts {
			entries = append(entries, part.entries...)
		}
		entries = slices.DeleteFunc(entries, func(entry T) bool { return nameOf(entry) <= page.After || !keep(entry) })
		slices.SortStableFunc(entries, func(a, b T) int { return strings.Compare(nameOf(a), nameOf(b)) })
		entries = slices.CompactFunc(entries, func(a, b T) bool { return nameOf(a) == nameOf(b) })
		list := render(entries[:min(len(entries), page.Size)], len(entries) > page.Size && page.Size > 0)
		return list, list.Size(), nil
	})
}

// hostedListing reads a member's list from memory when warm. It returns NotFound for an image that is not there.
func hostedListing[T any](ctx context.Context, s *server, source remote.Source, name string, load func(context.Context) ([]T, error)) (listing[T], error) {
	in := source.Target()
	return remote.Hosted(ctx, s.Remotes, source, name, in.Scope(), func(ctx context.Context) (listing[T], error) {
		return cache.Get(ctx, s.Cache, in.Key("listing", name), func(ctx context.Context) (listing[T], int, error) {
			if _, err := s.Catalog.Package(ctx, in); err != nil {
				return listing[T]{}, 0, err
			}
			entries, err := load(ctx)
			encoded := encode(entries)
			sum := sha256.Sum256(encoded)
			return listing[T]{entries, string(sum[:])}, 2 * len(encoded), err
		}, in.Scope())
	})
}

// upstreamListing keeps the entries that gather finds at the upstream as one document. They wait in a spool while pages arrive.
func upstreamListing[T any](ctx context.Context, s *server, source remote.Source, name string, gather func(ctx context.Context, add func(T) error) error) (listing[T], error) {
	resource := s.Remotes.Document(source, name, remote.Request{}, 2*maxListSize, func([]byte) error { return nil })
	resource.Ask = func(ctx context.Context, _ *catalog.File) (*http.Response, error) {
		spool := s.Budget.NewSpool()
		writer, count := bufio.NewWriter(spool), 0
		err := gather(ctx, func(entry T) error {
			if count++; count > maxMergedEntries {
				return source.Failed("sent a list of more than the limit of %d entries", maxMergedEntries)
			} else if count > 1 {
				_ = writer.WriteByte(',') // a failure comes again from the next write
			}
			_, err := writer.Write(encode(entry))
			return err
		})
		if err := cmp.Or(err, writer.Flush()); err != nil {
			spool.Close()
			return nil, err
		}
		context.AfterFunc(ctx, spool.Close)
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(io.MultiReader(strings.NewReader("["), spool.Content(), strings.NewReader("]")))}, nil
	}
	entries, version, err := remote.Parsed(ctx, s.Remotes, source, resource, func(body []byte) (entries []T, err error) {
		return entries, json.Unmarshal(body, &entries)
	})
	return listing[T]{entries, version}, err
}

var (
	// linkPattern matches a link's target, and its parameters up to a comma outside quotes.
	linkPattern   = regexp.MustCompile(`<([^>]*)>((?:"(?:[^"\\]|\\.)*"|[^,"])*)`)
	linkParameter = regexp.MustCompile(`([^\s;=]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s;]*))`)
)

// linkToNext finds the next page among any number of links, each with any number of relations.
func linkToNext(header http.Header) (target string, ok bool) {
	for _, link := range linkPattern.FindAllStringSubmatch(strings.Join(header.Values("Link"), ","), -1) {
		for _, parameter := range linkParameter.FindAllStringSubmatch(link[2], -1) {
			if strings.EqualFold(parameter[1], "rel") && slices.Contains(strings.Fields(strings.ToLower(parameter[2]+parameter[3])), "next") {
				return link[1], true
			}
		}
	}
	return "", false
}

// readPages decodes each page of an upstream's list, and passes it to add.
func readPages[P any](ctx context.Context, s *server, source remote.Source, request remote.Request, add func(P) error) error {
	left := int64(maxListSize)
	for range maxListPages {
		header, err := s.Remotes.Read(ctx, source, request, left, func(body []byte) error {
			var page P
			err := budget.CheckJSON(body)
			if err == nil {
				err = json.Unmarshal(body, &page)
			}
			if err != nil {
				return source.Failed("sent a malformed list: %v", err)
			}
			left -= int64(len(body))
			return add(page)
		})
		if fault.Is(err, fault.NotFound) && left < maxListSize {
			return source.Failed("linked to a page of a list that it does not have")
		} else if err != nil {
			return err
		}
		link, more := linkToNext(header)
		if !more {
			return nil
		}
		current, _ := url.Parse(request.URL)
		next, err := current.Parse(link)
		if err != nil {
			return source.Failed("sent a malformed link to the next page of a list")
		}
		request.URL = next.String()
	}
	return source.Failed("sent a list of more than %d pages", maxListPages)
}

func (s *server) tagsFrom(ctx context.Context, source remote.Source) (listing[string], error) {
	if source.Kind == catalog.Hosted {
		return hostedListing(ctx, s, source, "tags", func(ctx context.Context) ([]string, error) {
			names, _, err := s.Catalog.TagNames(ctx, source.Target(), catalog.NamePage{Size: maxMergedEntries})
			return names, err
		})
	}
	all, err := upstreamListing(ctx, s, source, "tags.json", func(ctx context.Context, add func(string) error) error {
		return readPages(ctx, s, source, remote.Request{URL: upstreamURL(source, "tags", "list")}, func(page struct{ Tags []string }) error {
			for _, tag := range page.Tags {
				if err := add(tag); err != nil {
					return err
				}
			}
			return nil
		})
	})
	if err != nil || len(source.Upstream.Block.List) == 0 {
		return all, err
	}
	identity := source.Key("tags " + all.identity)
	return cache.Get(ctx, s.Cache, identity, func(context.Context) (listing[string], int, error) {
		shown := slices.DeleteFunc(slices.Clone(all.entries), func(tag string) bool { return source.Blocked(tag) != nil })
		return listing[string]{shown, identity}, len(encode(shown)), nil
	})
}

func (s *server) referrersFrom(ctx context.Context, source remote.Source, subject string) (listing[catalog.Referrer], error) {
	if source.Kind == catalog.Hosted {
		return hostedListing(ctx, s, source, "referrers "+subject, func(ctx context.Context) (all []catalog.Referrer, err error) {
			for page := (catalog.NamePage{Size: maxReferrersPerPage}); ; page.After = all[len(all)-1].Name {
				found, more, err := s.Catalog.Referrers(ctx, source.Target(), subject, "", page)
				if all = append(all, found...); err != nil || !more || len(all) >= maxMergedEntries {
					return all, err
				}
			}
		})
	}
	return upstreamListing(ctx, s, source, "referrers "+subject, func(ctx context.Context, keep func(catalog.Referrer) error) error {
		add := func(page struct{ Manifests []referrerEntry }) error {
			for _, each := range page.Manifests {
				err := keep(catalog.Referrer{
					Name: each.Digest, MediaType: each.MediaType, ArtifactType: each.ArtifactType, Metadata: each.Annotations, ManifestSize: each.Size,
				})
				if err != nil {
					return err
				}
			}
			return nil
		}
		err := readPages(ctx, s, source, remote.Request{URL: upstreamURL(source, "referrers", subject)}, add)
		// A registry without the API keeps the same list under a tag. Clients that find the API here do not look there.
		if fault.Is(err, fault.NotFound) {
			err = readPages(ctx, s, source, manifestRequest(source, strings.Replace(subject, ":", "-", 1)), add)
		}
		return err
	})
}

func (s *server) mergedTags(r *request, page catalog.NamePage) (*listPage, error) {
	key := r.target.Key("merged tags", string(r.name), strconv.Itoa(page.Size), page.After)
	return mergedPage(s, r, key, page, s.tagsFrom, func(tag string) string { return tag }, func(string) bool { return true },
		func(names []string, more bool) *listPage { return renderTags(r.name, names, page, more) })
}

func (s *server) mergedReferrers(r *request, artifactType string, page catalog.NamePage) (*listPage, error) {
	render := func(found []catalog.Referrer, more bool) *listPage {
		return renderReferrers(r.name.path("referrers", r.reference), artifactType, found, page, more)
	}
	key := r.target.Key("merged referrers", string(r.name), r.reference, artifactType, strconv.Itoa(page.Size), page.After)
	list, err := mergedPage(s, r, key, page,
		func(ctx context.Context, source remote.Source) (listing[catalog.Referrer], error) {
			return s.referrersFrom(ctx, source, r.reference)
		},
		func(each catalog.Referrer) string { return each.Name },
		func(each catalog.Referrer) bool { return artifactType == "" || each.ArtifactType == artifactType }, render)
	// A 404 would tell clients that there is no such API.
	if fault.Is(err, fault.NotFound) {
		return render(nil, false), nil
	}
	return list, err
}
