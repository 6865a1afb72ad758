package rest

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
)

// Presentation is the headers of a download.
type Presentation struct {
	// ContentType must never be a type that a browser runs or renders.
	ContentType string
	// ETag has no quotes. Left empty, it is the content's SHA-256 digest.
	ETag     string
	Modified time.Time
	// Immutable lets If-Modified-Since decide. For anything else its whole seconds would hide a change.
	Immutable bool
}

// ServeFile sends a file, with HEAD, ranges and conditions. A GET counts as a download of its version.
func (g *Registry) ServeFile(w http.ResponseWriter, r *http.Request, file *catalog.File, as Presentation) error {
	if as.ETag == "" {
		as.ETag = file.Blob.Digest()
	}
	if r.Method == http.MethodGet {
		g.noteDownload(file)
	}
	if redirected, err := g.redirect(w, r, file); redirected || err != nil {
		return err
	}
	content, err := g.Blobs.Open(r.Context(), &file.Blob)
	if err != nil {
		return err
	}
	defer func() { _ = content.Close() }()
	if object, ok := content.(*blob.Object); ok && r.Method == http.MethodGet {
		return as.serveObject(w, r, object)
	}
	as.serve(w, r, content)
	return nil
}

// noteDownload leaves out layers: they are shared, so fetching one says nothing of which version is in use.
func (g *Registry) noteDownload(file *catalog.File) {
	if file.Role != catalog.RoleLayer && file.Role != catalog.RoleConfig {
		g.Catalog.NoteDownload(file)
	}
}

func (p Presentation) serve(w http.ResponseWriter, r *http.Request, content io.ReadSeeker) {
	header := w.Header()
	header.Set("Content-Type", p.ContentType)
	header.Set("Etag", `"`+p.ETag+`"`)
	if !p.Immutable && !p.Modified.IsZero() {
		header.Set("Last-Modified", p.Modified.UTC().Format(http.TimeFormat))
		p.Modified = time.Time{}
	}
	http.ServeContent(w, r, "", p.Modified, content)
}

// Document is a rendered answer, fit to be cached and served many times.
type Document struct {
	Presentation
	Body       []byte
	compressed func() []byte
}

// Below this, compressing saves less than a packet.
const compressFrom = 1400

// NewDocument returns a document that is always sent as it is.
func NewDocument(body []byte, as Presentation) *Document {
	if as.ETag == "" {
		sum := sha256.Sum256(body)
		as.ETag = "sha256:" + hex.EncodeToString(sum[:])
	}
	return &Document{Presentation: as, Body: body}
}

// NewCompressibleDocument returns a document that is sent with gzip to clients that take it.
func NewCompressibleDocument(body []byte, as Presentation) *Document {
	document := NewDocument(body, as)
	if len(body) >= compressFrom {
		document.compressed = sync.OnceValue(func() []byte {
			var packed bytes.Buffer
			writer := gzip.NewWriter(&packed)
			_, _ = writer.Write(body)
			_ = writer.Close()
			return packed.Bytes()
		})
	}
	return document
}

// Size is about how much memory the document takes.
func (d *Document) Size() int {
	if d.compressed != nil {
		return cap(d.Body) + len(d.Body)/3
	}
	return cap(d.Body)
}

// Serve sends the document, with HEAD, ranges and conditions.
func (d *Document) Serve(w http.ResponseWriter, r *http.Request) {
	as, body := d.Presentation, d.Body
	if d.compressed != nil {
		w.Header().Add("Vary", "Accept-Encoding")
		if r.Header.Get("Range") == "" && acceptsGzip(r) {
			as.ETag, body = as.ETag+"-gzip", d.compressed()
			w.Header().Set("Content-Encoding", "gzip")
		}
	}
	as.serve(w, r, bytes.NewReader(body))
}

func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if name, weight, weighted := strings.Cut(coding, ";"); strings.TrimSpace(name) == "gzip" {
			return !weighted || strings.ContainsAny(weight, "123456789")
		}
	}
	return false
}
