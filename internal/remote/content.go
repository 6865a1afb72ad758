package remote

import (
	"context"
	"io"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// Content is a file that is stored, or that is being fetched.
type Content struct {
	// File is nil while the bytes are arriving.
	File   *catalog.File
	flight *flight
}

// Complete returns the content once all of it has arrived and been checked.
func (c *Content) Complete(ctx context.Context) (*Content, error) {
	if c.File != nil {
		return c, nil
	}
	select {
	case <-c.flight.done:
		return c.flight.content()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Unstored returns the bytes of complete content that the catalog did not take, and otherwise nil.
func (c *Content) Unstored() io.ReadSeeker {
	if c.flight == nil || c.flight.stored {
		return nil
	}
	return c.flight.all()
}

// Length is the size that the upstream announced for content that is arriving, or -1.
func (c *Content) Length() int64 { return c.flight.length }

// Stream copies content to w as it arrives. The last byte waits until all has been checked, so no
// client ever holds the whole of a bad download.
func (c *Content) Stream(ctx context.Context, w io.Writer) error {
	f, buffer := c.flight, make([]byte, 64<<10)
	var sent int64
	sendUpTo := func(end int64) error {
		n, err := io.CopyBuffer(w, io.NewSectionReader(f.backing, sent, max(end-sent, 0)), buffer)
		sent += n
		return err
	}
	for {
		size, grown := f.progress()
		if err := sendUpTo(size - 1); err != nil {
			return err
		}
		select {
		case <-grown:
		case <-ctx.Done():
			return ctx.Err()
		case <-f.done:
			if f.err != nil {
				return f.err
			}
			// Not the stored file's size: another node may have replaced that already.
			size, _ = f.progress()
			return sendUpTo(size)
		}
	}
}

// Parsed fetches a Whole resource and returns what parse makes of it, which is remembered for as
// long as the bytes stay the same. The version tells one such content from another.
func Parsed[T any](ctx context.Context, s *Service, source Source, resource Resource, parse func([]byte) (T, error)) (value T, version string, err error) {
	content, err := s.Fetch(ctx, source, resource)
	if err != nil {
		return value, "", err
	}
	version = content.File.Blob.Digest()
	size := content.File.Blob.Size
	fill := func(ctx context.Context) (parsed T, _ int, err error) {
		use := func(body []byte) (err error) {
			parsed, err = parse(body)
			return err
		}
		if unstored := content.Unstored(); unstored != nil {
			err = s.Budget.Parse(ctx, unstored, size, use)
		} else {
			err = s.Budget.ParseBlob(ctx, s.Blobs, &content.File.Blob, use)
		}
		return parsed, int(size) * 3 / 2, err
	}
	key := source.Target().Key("parsed", resource.Name, version)
	// The spool lasts only as long as its clients, and a fill that others have joined must not end with this one.
	if content.Unstored() != nil {
		if known, ok := cache.Peek[T](s.Cache, key); ok {
			return known, version, nil
		}
		parsed, weight, err := fill(ctx)
		fill = func(context.Context) (T, int, error) { return parsed, weight, err }
	}
	value, err = cache.Get(ctx, s.Cache, key, fill)
	return value, version, err
}

// Hosted returns what find, which reads from memory when warm, finds in a hosted source. For a
// virtual repository's member it remembers NotFound too, until the scope changes: other members' reads would pay for it.
func Hosted[T any](ctx context.Context, s *Service, source Source, name string, scope cache.Scope, find func(context.Context) (T, error)) (found T, err error) {
	if !source.member {
		return find(ctx)
	}
	absence, err := cache.Get(ctx, s.Cache, source.Target().Key("absent", name), func(ctx context.Context) (*fault.Error, int, error) {
		_, err := find(ctx)
		if fault.Is(err, fault.NotFound) && !catalog.IsDamaged(err) {
			return fault.From(err), 0, nil
		}
		return nil, 0, err
	}, scope)
	if err != nil {
		return found, err
	} else if absence != nil {
		return found, absence
	}
	return find(ctx)
}

// File returns a resource from a source of either kind. Of a hosted one, only Name and Cached are used.
func (s *Service) File(ctx context.Context, source Source, resource Resource) (*Content, error) {
	if source.Kind == catalog.Remote {
		return s.Fetch(ctx, source, resource)
	}
	file, err := Hosted(ctx, s, source, resource.Name, source.Target().Scope(), resource.Cached)
	if catalog.IsDamaged(err) {
		err = Final(err)
	}
	return &Content{File: file}, err
}
