package resolve

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/internal/upstream"
)

// Fetch is one asking of an upstream for a resource.
type Fetch struct {
	upstream.Client
	// Cached is the stored copy, if there is one.
	Cached *catalog.File
	// Name is the file's.
	Name string
	// Release is that of a resource that is Listed, and Entry is its bytes.
	Release *Release
	Entry   []byte

	resolver *Resolver
	// validator is that of the answer to Get.
	validator validator
}

// validator is stored with a file, so that any node can ask whether that is still right.
type validator struct {
	ETag, Modified string
	// It holds for these bytes, from the upstream as it was set up then.
	SHA256     []byte
	Generation int64
}

// Get is Do that returns ErrUnchanged if the stored copy is still right.
func (f *Fetch) Get(ctx context.Context, request upstream.Request) (*http.Response, error) {
	var known validator
	if f.Cached != nil {
		encoded, err := f.resolver.Catalog.Validator(ctx, f.Cached)
		if err != nil {
			return nil, err
		} else if json.Unmarshal(encoded, &known) != nil || !bytes.Equal(known.SHA256, f.Cached.Blob.SHA256) || known.Generation != f.Repository.Upstream.Generation {
			known = validator{}
		}
	}
	if request.Header = request.Header.Clone(); request.Header == nil {
		request.Header = http.Header{}
	}
	if known.ETag != "" {
		request.Header.Set("If-None-Match", known.ETag)
	} else if known.Modified != "" {
		request.Header.Set("If-Modified-Since", known.Modified)
	}
	response, err := f.Do(ctx, request)
	if err != nil {
		return nil, err
	} else if known.SHA256 != nil && response.StatusCode == http.StatusNotModified {
		_ = response.Body.Close()
		return nil, ErrUnchanged
	}
	f.validator = validator{ETag: response.Header.Get("Etag"), Generation: f.Repository.Upstream.Generation}
	// Its whole seconds would hide another change soon after.
	if modified, err := http.ParseTime(response.Header.Get("Last-Modified")); err == nil && time.Since(modified) > time.Minute {
		f.validator.Modified = response.Header.Get("Last-Modified")
	}
	return response, nil
}

// OrUnstored takes a 403 for a 404, as an index in an object store means it. That is too bold for an
// upstream that has a secret or is private, and for what it has served before.
func (f *Fetch) OrUnstored(err error) error {
	if upstream.IsForbidden(err) && f.Cached == nil && f.Repository.Upstream.SealedSecret == nil && !f.resolver.IsPrivate(f.Repository) {
		return f.NotFound()
	}
	return err
}

// Gather answers with a JSON array of what gather adds, for a list that takes several requests.
func (f *Fetch) Gather(ctx context.Context, gather func(add func(entry any) error) error) (*http.Response, error) {
	spool := f.resolver.Budget.NewSpool()
	context.AfterFunc(ctx, spool.Close)
	buffered, count := bufio.NewWriter(spool), 0
	err := gather(func(entry any) error {
		if count++; count > budget.MaxItems {
			return f.Failed("sent a list of more than the limit of %d entries", budget.MaxItems)
		} else if count > 1 {
			_ = buffered.WriteByte(',') // a failure comes again from the next write
		}
		_, err := buffered.Write(rawjson.Of(entry))
		return err
	})
	if err := cmp.Or(err, buffered.Flush()); err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(io.MultiReader(strings.NewReader("["), spool.Content(), strings.NewReader("]")))}, nil
}

// fetch is the work of a download, which outlives the client that began it.
func (r remote) fetch(ctx context.Context, download *upstream.Download, resource *Resource, key string, urgent bool) (outcome upstream.Result, err error) {
	// Again, since another download may have ended after the client looked.
	cached, settled, err := r.lookUp(ctx, resource, key, reach{urgent: urgent})
	outcome = upstream.Result{File: cached, Stored: true}
	if err != nil || settled {
		return outcome, err
	}
	defer func(began time.Time) { r.client.Observe(ctx, began, err) }(time.Now())
	f := &Fetch{Client: r.client, Cached: cached, Name: resource.File.Name, resolver: r.Resolver}
	if resource.Listed {
		if f.Release, err = r.release(ctx, resource.Version, resource.Asset, reach{}); err == nil {
			f.Entry, err = f.Release.Raw.Bytes()
		}
	}
	var response *http.Response
	if err == nil {
		response, err = resource.Ask(ctx, f)
	}
	// A private upstream's names must not go to later members on a guess, nor may what is listed or cached be taken for withdrawn.
	if cached == nil && !resource.Listed && !r.IsPrivate(r.client.Repository) {
		err = r.client.OrAbsent(ctx, err)
	}
	var kept bool
	if withdrawn := fault.Is(err, fault.NotFound); withdrawn || err == nil || errors.Is(err, ErrUnchanged) {
		var failure error
		if kept, failure = r.outlives(ctx, resource, cached, withdrawn); withdrawn {
			err = cmp.Or(failure, err)
		}
	}
	switch {
	case kept, errors.Is(err, ErrUnchanged):
	case fault.Is(err, fault.NotFound):
		r.notes.Set(key, note{at: time.Now(), absent: true})
		return outcome, err
	case err != nil:
		return outcome, err
	default:
		defer response.Body.Close()
		if outcome, err = r.receive(ctx, download, resource, f, response); err != nil || !outcome.Stored {
			return outcome, err
		}
	}
	if resource.Mutable {
		r.keepValidator(ctx, outcome.File, f.validator)
		r.notes.Set(key, note{at: time.Now(), sum: string(outcome.File.Blob.SHA256)})
	} else {
		r.notes.Invalidate(key)
	}
	return outcome, nil
}

const maxValidatorSize = 1000

func (r remote) keepValidator(ctx context.Context, file *catalog.File, known validator) {
	if encoded, _ := json.Marshal(known); known.ETag+known.Modified != "" && len(encoded) <= maxValidatorSize && r.writable() {
		r.notKept(ctx, r.Catalog.SetValidator(ctx, file, encoded))
	}
}

// outlives marks the version or the tag that a stored copy stands for by whether the upstream still
// has it. It reports whether the copy is served regardless, as it is while that version is cached whole.
func (r remote) outlives(ctx context.Context, resource *Resource, cached *catalog.File, withdrawn bool) (bool, error) {
	if cached == nil || resource.Version == "" || resource.Listed {
		return false, nil
	}
	versionID := cached.VersionID
	if versionID == 0 {
		version, err := r.Catalog.Version(ctx, r.client.Target(), resource.Version)
		if err != nil {
			return false, fault.Unless(fault.NotFound, err)
		}
		versionID = version.ID
	}
	if err := r.Catalog.MarkWithdrawn(ctx, versionID, resource.File.Tag, withdrawn); err != nil || !withdrawn || r.changes(resource.Version) {
		return false, err
	}
	return r.Catalog.CachedWhole(ctx, versionID)
}

// receive reads an answer into the spool and into storage at once, checks it, and keeps it if it can.
func (r remote) receive(ctx context.Context, download *upstream.Download, resource *Resource, f *Fetch, response *http.Response) (outcome upstream.Result, err error) {
	r.client.Unwrap(response, resource.File.Name)
	body, err := download.Receive(response, resource.Limit, !resource.Whole)
	if err != nil {
		return outcome, err
	}
	upload, measured, err := r.upload(ctx, download, resource, body)
	if err != nil {
		return outcome, err
	}
	defer r.Blobs.Discard(ctx, upload)
	if f.validator.SHA256 = measured.SHA256; f.Cached != nil && bytes.Equal(f.Cached.Blob.SHA256, measured.SHA256) {
		return upstream.Result{File: f.Cached, Stored: true}, nil
	}
	arrival := &Arrival{Fetch: f, File: &catalog.File{Blob: *measured}, Header: response.Header, Body: download.Spooled()}
	// gzip ends with a length of its own.
	arrival.Sized = response.ContentLength >= 0 || response.Uncompressed
	arrival.Framed = arrival.Sized || response.ProtoMajor > 1 || slices.Contains(response.TransferEncoding, "chunked")
	arrival.ChecksumExempt = slices.ContainsFunc(append([]Reading{{resource.Package, resource.Version}}, resource.Readings...), func(each Reading) bool {
		return each.Package != "" && f.Repository.Upstream.ChecksumExempt.MatchVersion(each.Package, each.Version)
	})
	keep, err := resource.Accept(ctx, arrival)
	if outcome = (upstream.Result{File: arrival.File, Fetched: true}); err != nil || upload == nil || keep == nil {
		return outcome, err
	}
	var kept *catalog.File
	if err = r.Catalog.Keep(ctx, r.client.Target(), func(tx *catalog.Tx) error { return keep(ctx, tx, upload) }); err == nil {
		kept, err = resource.find(ctx, r.Catalog, r.client.Target())
	}
	if r.notKept(ctx, err); err == nil {
		outcome.File, outcome.Stored = kept, true
	}
	return outcome, nil
}

// upload reads all of body. If storage does not take it, clients still get it, and the upload is nil.
func (r remote) upload(ctx context.Context, download *upstream.Download, resource *Resource, body io.Reader) (*blob.Upload, *blob.Blob, error) {
	var refusal error
	if r.writable() {
		upload, err := r.Blobs.Receive(ctx, body, blob.Options{Limit: resource.Limit, Hashes: resource.Hashes})
		if refusal = err; err == nil {
			return upload, &upload.Blob, nil
		}
	}
	// If it was the body that failed, it fails again.
	if _, err := io.Copy(io.Discard, body); err != nil {
		return nil, nil, err
	}
	r.notKept(ctx, refusal)
	measured, err := blob.Measure(download.Spooled(), resource.Hashes)
	return nil, measured, err
}

func (r remote) writable() bool { return r.client.Repository.Namespace.Writable() == nil }

// notKept logs the error, if any, of a write that no client depends on.
func (r remote) notKept(ctx context.Context, err error) {
	if err != nil && !fault.Is(err, fault.QuotaExceeded) && !fault.Is(err, fault.ReadOnly) && ctx.Err() == nil {
		r.Logger.WarnContext(ctx, "a download was passed on but not cached", "repository", r.client.Repository.Path(), "package", r.client.Package, "error", err)
	}
}
