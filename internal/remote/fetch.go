package remote

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// Resource says how one thing is found in the cache, fetched, checked and kept.
type Resource struct {
	// Name tells it from the package's other resources.
	Name string
	// Mutable resources are revalidated. Others are fetched once.
	Mutable bool
	// Whole resources are parsed by Accept, and reach no client before that.
	Whole  bool
	Limit  int64
	Hashes blob.Hashes
	// Cached finds the stored copy, from memory when warm. It returns NotFound.
	Cached func(context.Context) (*catalog.File, error)
	// Request fetches the resource, unless Ask is set.
	Request Request
	// Ask is given the stored copy, if any, and returns ErrUnchanged if that is still right.
	Ask func(ctx context.Context, cached *catalog.File) (*http.Response, error)
	// Owner, if set, says what a Mutable resource's stored copy stands for. While that is cached whole,
	// the copy is still served once the upstream has withdrawn it. It may return NotFound.
	Owner func(context.Context, *catalog.File) (versionID int64, tag string, err error)
	// Accept checks what has arrived, and returns what stores it. An error fails every client that is reading.
	Accept func(context.Context, *Arrival) (Keep, error)
}

// Keep stores an upload in the source's package.
type Keep func(context.Context, *catalog.Tx, *blob.Upload) error

// Arrival is a complete answer.
type Arrival struct {
	// File has the size and the hashes. Accept may set the rest, for clients whom the catalog cannot serve.
	File   *catalog.File
	Header http.Header
	// Parse passes the body to use, under the budget for parsing.
	Parse func(use func(body []byte) error) error
}

// ErrUnchanged is how Ask says that the stored copy is still right.
var ErrUnchanged = errors.New("the upstream's copy has not changed")

// errNotCached is an offline source's answer where only the upstream could tell.
var errNotCached = fault.New(fault.Unavailable, "not cached")

// errUnconfirmed is an instant source's answer where it has a copy, about which it would ask the upstream.
var errUnconfirmed = fault.New(fault.Unavailable, "not confirmed")

// note is what the upstream last said of a resource.
type note struct {
	at     time.Time
	absent bool
	// etag belongs to the content with the SHA-256 sum.
	etag, sum string
}

// confirms compares the content too, since another node may have stored something else meanwhile.
func (n note) confirms(cached *catalog.File) bool { return n.sum == string(cached.Blob.SHA256) }

// Fetch returns a resource of a remote source: from the cache if that is fresh or the upstream
// fails, and otherwise as it arrives. It returns NotFound only if the upstream said so. The content
// can be read until ctx ends, which it must.
func (s *Service) Fetch(ctx context.Context, source Source, resource Resource) (*Content, error) {
	key := source.Key(resource.Name)
	cached, settled, err := s.lookUp(ctx, source, resource, key)
	condition := s.conditionOf(source)
	switch {
	case err != nil:
		return nil, err
	case (source.offline || source.instant) && cached == nil:
		return nil, source.notCached()
	case source.offline:
		return &Content{File: cached}, nil
	case source.urgent && !source.instant:
		cached = nil
	case settled, cached != nil && condition.limited():
		condition.hits.Add(1)
		return &Content{File: cached}, nil
	case source.instant:
		return nil, errUnconfirmed
	}
	if cached != nil && source.until.IsZero() {
		source.until = source.deadline()
	}
	content, err := s.join(ctx, source, resource, key).await(ctx, source, cached != nil)
	if err != nil && cached != nil && !fault.Is(err, fault.NotFound) {
		content, err = &Content{File: cached}, nil
	}
	if err == nil && content.flight == nil {
		condition.hits.Add(1)
	} else if err == nil {
		condition.misses.Add(1)
	}
	return content, err
}

// lookUp returns the stored copy, if any, and whether it can be served without asking. It returns
// NotFound for what the upstream has lately said that it lacks.
func (s *Service) lookUp(ctx context.Context, source Source, resource Resource, key string) (cached *catalog.File, settled bool, err error) {
	known, noted := s.notes.GetIfPresent(key)
	age, maxAge := time.Since(known.at), source.Upstream.MetadataMaxAge
	// Offline, an old 404 will do: it spares asking again for what a later member has for good.
	if known.absent && !source.urgent && (age < min(absenceTTL, maxAge) || (source.offline || source.instant) && !resource.Mutable) {
		return nil, false, source.notFound()
	}
	if cached, err = resource.Cached(ctx); fault.Is(err, fault.NotFound) {
		return nil, false, nil
	} else if err != nil {
		return nil, false, err
	}
	return cached, !resource.Mutable || noted && known.confirms(cached) && age < maxAge && !source.urgent, nil
}

// ask returns the upstream's answer, or ErrUnchanged.
func (s *Service) ask(ctx context.Context, source Source, resource Resource, key string, cached *catalog.File) (*http.Response, error) {
	if resource.Ask != nil {
		return resource.Ask(ctx, cached)
	}
	request := resource.Request
	if request.Header = request.Header.Clone(); request.Header == nil {
		request.Header = http.Header{}
	}
	known, _ := s.notes.GetIfPresent(key)
	conditional := cached != nil && known.confirms(cached) && known.etag != ""
	if conditional {
		request.Header.Set("If-None-Match", known.etag)
	}
	response, err := s.Do(ctx, source, request)
	if err == nil && conditional && response.StatusCode == http.StatusNotModified {
		_ = response.Body.Close()
		return nil, ErrUnchanged
	}
	return response, err
}

// confirm notes that a stored file is what the upstream has. An empty etag keeps the one that is known for it.
func (s *Service) confirm(key string, resource Resource, file *catalog.File, etag string) {
	if !resource.Mutable {
		s.notes.Invalidate(key)
		return
	}
	if known, _ := s.notes.GetIfPresent(key); known.confirms(file) {
		etag = cmp.Or(etag, known.etag)
	}
	s.notes.Set(key, note{at: time.Now(), etag: etag, sum: string(file.Blob.SHA256)})
}

// outlives marks a stored copy by whether the upstream still has it, and reports whether it can be served regardless.
func (s *Service) outlives(ctx context.Context, resource Resource, cached *catalog.File, withdrawn bool) (bool, error) {
	if resource.Owner == nil || cached == nil {
		return false, nil
	}
	versionID, tag, err := resource.Owner(ctx, cached)
	if fault.Is(err, fault.NotFound) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	if err := s.Catalog.MarkWithdrawn(ctx, versionID, tag, withdrawn); err != nil || !withdrawn {
		return false, err
	}
	return s.Catalog.CachedWhole(ctx, versionID)
}

// Verbatim is the header that asks for a file's own bytes. Without it, a server that labels an
// archive as compressed would have it unpacked on the way.
func Verbatim() http.Header { return http.Header{"Accept-Encoding": {"identity"}} }

const roleDocument = "upstream"

// Document returns the resource for metadata that can change, which is kept as a file of the
// package itself. check keeps an error page from replacing a good copy.
func (s *Service) Document(source Source, name string, request Request, limit int64, check func([]byte) error) Resource {
	return Resource{
		Name: name, Mutable: true, Whole: true, Limit: limit, Request: request,
		Cached: func(ctx context.Context) (*catalog.File, error) {
			return s.Catalog.File(ctx, source.Target(), catalog.FileRef{Name: name})
		},
		Accept: func(_ context.Context, arrival *Arrival) (Keep, error) {
			err := arrival.Parse(func(body []byte) error {
				if err := check(body); err != nil {
					return source.Failed("sent a malformed answer: %v", err)
				}
				return nil
			})
			if err != nil {
				return nil, err
			}
			return func(ctx context.Context, tx *catalog.Tx, upload *blob.Upload) error {
				file := catalog.NewFile{Name: name, Role: roleDocument, Overwrite: true, Upload: upload}
				return tx.Publish(ctx, catalog.Publication{Package: source.Package, Files: []catalog.NewFile{file}})
			}, nil
		},
	}
}
