package resolve

import (
	"cmp"
	"context"
	"io"
	"slices"
	"time"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/upstream"
)

// absenceTTL is how long a 404 is believed, unless the upstream's MetadataMaxAge is shorter.
const absenceTTL = time.Minute

// remote reads a cache, and fills it from its upstream. It knows nothing of guards.
type remote struct {
	*Resolver
	client upstream.Client
	// waitsFor is the private member whose failure keeps this one from its upstream, if any.
	waitsFor string
}

func (r remote) settings() *catalog.Upstream { return r.client.Repository.Upstream }

func (r remote) rules() *Rules { return r.formats[r.client.Repository.Format] }

func (r remote) changes(version string) bool {
	changes := r.rules().Changes
	return changes != nil && changes(r.settings(), r.client.Package, version)
}

var errNotCached = fault.New(fault.Unavailable, "not cached")

// mayAsk is for a read that needs the upstream. It returns the error of one that has to do without.
func (r remote) mayAsk(far reach) error {
	if r.waitsFor != "" {
		return fault.New(fault.Unavailable, "the upstream of %s is not asked while the private upstream of %s fails or is no longer shared, since the name may be that one's",
			r.client.Repository.Path(), r.waitsFor)
	} else if far.look != nil {
		far.look.unconfirmed = true
		return errNotCached
	}
	return nil
}

// note is what the upstream last said of a resource.
type note struct {
	at     time.Time
	absent bool
	// sum is the SHA-256 of what it confirmed, since another node may have stored something else meanwhile.
	sum string
}

// open serves from the cache if that is fresh or the upstream fails, and otherwise as the bytes arrive.
func (r remote) open(ctx context.Context, resource *Resource, far reach) (*Content, error) {
	key := r.client.Key(resource.key())
	cached, settled, err := r.lookUp(ctx, resource, key, far)
	if err != nil {
		return nil, err
	} else if settled || cached != nil && !far.urgent && r.client.Limited() {
		return r.hit(cached, far), nil
	} else if refusal := r.mayAsk(far); refusal != nil {
		if cached == nil {
			return nil, refusal
		}
		return r.hit(cached, far), nil
	}
	if far.urgent {
		cached = nil
	} else if cached != nil && resource.Fresh {
		far.until = time.Now().Add(freshPatience * cmp.Or(r.StaleWait, defaultStaleWait))
	} else if cached != nil && far.until.IsZero() {
		far.until = r.deadline()
	}
	download := r.client.Join(ctx, key, resource.Whole && !resource.Listed && !resource.nested, func(ctx context.Context, download *upstream.Download) (upstream.Result, error) {
		return r.fetch(ctx, download, resource, key, far.urgent)
	})
	outcome, err := download.Await(ctx, far.until, cached != nil)
	if err != nil && cached != nil && !fault.Is(err, fault.NotFound) {
		return r.hit(cached, far), nil
	} else if err != nil {
		return nil, err
	}
	content := contentOf(download, outcome)
	r.client.Count(content.Download == nil)
	return content, nil
}

func (r remote) hit(cached *catalog.File, far reach) *Content {
	if far.look != nil {
		far.look.hit = r.client
	} else {
		r.client.Count(true)
	}
	return &Content{File: cached}
}

// lookUp returns the stored copy, if any, and whether it can be served without asking. It returns
// NotFound for what the upstream has lately said that it lacks.
func (r remote) lookUp(ctx context.Context, resource *Resource, key string, far reach) (cached *catalog.File, settled bool, err error) {
	known, _ := r.notes.GetIfPresent(key)
	age, maxAge := time.Since(known.at), r.settings().MetadataMaxAge
	if resource.Fresh && resource.Mutable {
		maxAge = 0
	}
	// Without the upstream an old 404 will do: it spares asking again for what a later member has for good.
	if offline := far.look != nil || r.waitsFor != ""; known.absent && !far.urgent && (age < min(absenceTTL, maxAge) || offline && !resource.Mutable) {
		return nil, false, r.client.NotFound()
	}
	if cached, err = resource.find(ctx, r.Catalog, r.client.Target()); err != nil {
		return nil, false, fault.Unless(fault.NotFound, err)
	}
	return cached, !resource.Mutable || known.sum == string(cached.Blob.SHA256) && age < maxAge && !far.urgent, nil
}

// index adds the cached versions that the upstream no longer lists.
func (r remote) index(ctx context.Context, list *List, far reach) (*Index, error) {
	listed, failure := r.listed(ctx, list, far)
	if !list.Complete || fault.Unless(fault.NotFound, failure) != nil {
		return listed, failure
	}
	in := r.client.Target()
	if failure != nil {
		// An upstream that never had the list has withdrawn nothing.
		if claimed, err := r.Catalog.Claims(ctx, in); err != nil || !claimed {
			return nil, cmp.Or(err, failure)
		} else if _, err := r.Catalog.File(ctx, in, catalog.FileRef{Name: list.Key}); err != nil && !list.Required {
			return nil, err
		}
		listed = &Index{Slot: in.Key("index", list.Key)}
	}
	withdrawn, err := r.Catalog.Unlisted(ctx, in, listed.Identity, listed.versions, list.Omits)
	if err = cmp.Or(err, failure); len(withdrawn) == 0 && err != nil {
		return nil, err
	} else if len(withdrawn) == 0 {
		return listed, nil
	}
	held, err := hosted{Resolver: r.Resolver, target: in}.index(ctx, list, far)
	if fault.Is(err, fault.NotFound) && failure == nil {
		return listed, nil
	} else if err != nil {
		return nil, err
	}
	from := listed.Identity + held.Identity
	return cache.Derived(ctx, r.Cache, listed.Slot+" withdrawn", from, func(context.Context) (*Index, int, error) {
		releases, present := slices.Clone(listed.Releases), listed.versions()
		for _, each := range held.Releases {
			if kept := *each; !present[each.Version] && (list.Omits == nil || !list.Omits(each.Version)) {
				kept.Withdrawn = true
				releases = append(releases, &kept)
			}
		}
		whole := listed.with(releases, from)
		if whole.Heads == nil {
			whole.Heads = held.Heads
		}
		return weighed(whole, nil)
	})
}

// listed returns just what the upstream lists.
func (r remote) listed(ctx context.Context, list *List, far reach) (*Index, error) {
	if list.Joint {
		return r.part(ctx, list, far)
	}
	content, err := r.open(ctx, &Resource{
		Name: list.Name, File: catalog.FileRef{Name: list.Key}, Mutable: true, Whole: true, Limit: list.Limit, Ask: list.Ask, nested: list.nested,
		// Parsed before it is kept, so that an error page never replaces a good copy.
		Accept: func(ctx context.Context, arrival *Arrival) (Keep, error) {
			_, err := r.parsed(ctx, list, &Content{File: arrival.File, Unstored: arrival.Body})
			return KeepDocument(list.Key), err
		},
	}, far)
	if err != nil {
		return nil, err
	}
	index, err := r.parsed(ctx, list, content)
	if err == nil && list.Required && len(index.Releases) == 0 {
		return nil, errNoPackage(r.client.Package)
	}
	return index, err
}

// parsed reads an upstream's list once for as long as its bytes stay the same.
func (r remote) parsed(ctx context.Context, list *List, content *Content) (*Index, error) {
	slot, bytes := r.client.Target().Key("index", list.Key), &content.File.Blob
	return cache.Derived(ctx, r.Cache, slot, string(bytes.SHA256), func(ctx context.Context) (*Index, int, error) {
		var written *outline
		document, err := r.Disk.Get(slot+bytes.Digest(), func(out io.Writer) error {
			return r.Budget.Stream(ctx, bytes.Size, func() error {
				return r.Read(ctx, content, func(body io.ReadSeeker) (err error) {
					written, err = writeDocument(out, true, func(w *Writer) error { return list.Parse(body, w) })
					if err != nil && !fault.Is(err, fault.StorageFull) {
						return r.client.Failed("sent a malformed answer: %v", err)
					}
					return err
				})
			})
		})
		if err == nil && written == nil {
			written, err = readOutline(document.Content())
		}
		if err != nil {
			return nil, 0, err
		}
		return weighed(written.index(slot, bytes.Digest(), document, false), nil)
	})
}

// release finds a resource in the upstream's list of versions. It returns NotFound.
func (r remote) release(ctx context.Context, version, asset string, far reach) (*Release, error) {
	list, err := r.rules().Versions(r.client.Package)
	if err != nil {
		return nil, err
	}
	index, err := r.listed(ctx, list, far)
	if err != nil {
		return nil, err
	} else if found := index.Find(version, asset); found != nil {
		return found, nil
	} else if far == (reach{}) {
		// A lock file may be newer than the cached list.
		return r.release(ctx, version, asset, reach{urgent: true})
	}
	return nil, fault.New(fault.NotFound, "%s has no version %s", r.client.Package, cmp.Or(asset, version))
}
