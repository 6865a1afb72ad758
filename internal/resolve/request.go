package resolve

import (
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"time"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/upstream"
)

// Name is what a request is about, which is what the guards go by.
type Name struct {
	// Package is empty for a file of the repository itself.
	Package string
	// Spelling is how the client wrote it. Ask gets that as a hint, and nothing else goes by it.
	Spelling string
	// Version is set if it is about one. It may be a tag.
	Version string
	// Readings are what else the path could be about. A guard on any of them holds.
	Readings []Reading
	// Within is set for a file of the repository itself that lies in a version's directory, and so goes by its policy and its age.
	Within Reading
	// Group is one more name that an allow pattern may match.
	Group string
	// Registry is the one whose package the client wants, if it says.
	Registry string
	// Global is set if it is about the upstreams themselves, which no guard covers.
	Global bool
}

// Reading is a package, or one version of it.
type Reading struct{ Package, Version string }

// List says how one list of releases is read, from the catalog and from an upstream.
type List struct {
	Name
	// Key tells it from the package's other lists, and names the file in which a cache keeps it.
	Key string
	// Complete is set if it has all of the package's versions, so that a cached one that it lacks was withdrawn.
	Complete bool
	// Omits, if set, tells the versions that an upstream serves without listing them.
	Omits func(version string) bool
	// Required is set if clients find files only through it. Without a release it is then an error.
	Required bool
	// Joint is set if Ask gets one list of all packages. Each release then names its Package, in Stored too.
	Joint bool

	// Stored writes what the catalog holds, or returns NotFound. Nil stands for the latter.
	Stored func(context.Context, catalog.Target, *Writer) error
	// Page is whatever else Stored goes by.
	Page string
	// Others, if Stored reads packages that Name does not have, returns what it would find there. Any
	// write to the repository then costs that call, rather than a new index.
	Others func(ctx context.Context, repositoryID int64) (string, error)

	// Limit bounds what Ask gets, and Parse reads that as a stream.
	Limit int64
	Ask   Ask
	Parse func(io.Reader, *Writer) error
	// nested is set if Ask waits for another list, and so must not take one of the lists' slots.
	nested bool
}

// Resource says how one file is found in the catalog, and how it is fetched, checked and kept.
type Resource struct {
	Name
	File catalog.FileRef
	// Find, if set, looks for it in place of File. It reads from memory when warm, and returns NotFound.
	Find func(context.Context, catalog.Target) (*catalog.File, error)
	// Listed is set if the list of versions says where it is. Asset is then that of its release.
	Listed bool
	Asset  string
	// Mutable resources are revalidated. Others are fetched once.
	Mutable bool
	// Fresh has a Mutable one revalidated however young its copy is, for a client that checks files against each other.
	Fresh bool
	// Whole resources reach no client before Accept has seen them.
	Whole bool
	// Anywhere lets any member answer. Otherwise all files of a version come from the first that has it.
	Anywhere bool
	// Partial is set if one member's copy would hide the others, so that a virtual repository has none.
	Partial bool

	Limit  int64
	Hashes blob.Hashes
	Ask    Ask
	// Accept checks what has arrived, and returns what stores it, or nil to only pass it on. An error fails every client that is reading.
	Accept func(context.Context, *Arrival) (Keep, error)

	nested bool
}

func (r *Resource) key() string { return r.File.Version + "\x00" + r.File.Tag + "\x00" + r.File.Name }

func (r *Resource) find(ctx context.Context, in *catalog.Catalog, target catalog.Target) (*catalog.File, error) {
	if r.Find != nil {
		return r.Find(ctx, target)
	}
	return in.File(ctx, target, r.File)
}

// Ask gets something from an upstream. It returns ErrUnchanged if the stored copy is still right.
type Ask func(context.Context, *Fetch) (*http.Response, error)

// ErrUnchanged is how Ask says that the stored copy is still right.
var ErrUnchanged = errors.New("the upstream's copy has not changed")

// Keep stores an upload in the package.
type Keep func(context.Context, *catalog.Tx, *blob.Upload) error

// KeepDocument is the Keep for something that can change, as a file of the package itself.
func KeepDocument(name string) Keep {
	return func(ctx context.Context, tx *catalog.Tx, upload *blob.Upload) error {
		file := catalog.NewFile{Name: name, Role: "upstream", Overwrite: true, Upload: upload}
		return tx.Publish(ctx, catalog.Publication{Package: tx.PackageName, Files: []catalog.NewFile{file}})
	}
}

// Arrival is a complete answer.
type Arrival struct {
	*Fetch
	// File has the size and the hashes. Accept may set the rest, for clients whom the catalog cannot serve.
	File   *catalog.File
	Header http.Header
	Body   *io.SectionReader
	// Sized is set if the upstream said how long it is, so that it cannot have been cut off.
	Sized bool
	// Framed is set if it is Sized, or if the protocol marked its end.
	Framed bool
	// ChecksumExempt is set if the repository takes it whatever checksum the upstream gives.
	ChecksumExempt bool
}

// IsWebPage reports whether the answer says that it is one.
func (a *Arrival) IsWebPage() bool {
	mediaType, _, _ := mime.ParseMediaType(a.Header.Get("Content-Type"))
	return mediaType == "text/html"
}

// Parse passes the whole body to use, under the budget for parsing.
func (a *Arrival) Parse(ctx context.Context, use func(body []byte) error) error {
	return a.resolver.Budget.Parse(ctx, io.NewSectionReader(a.Body, 0, a.Body.Size()), a.Body.Size(), use)
}

// Content is a file that is stored, or that is being fetched.
type Content struct {
	// File is nil while the bytes are arriving, and are read from Download.
	File     *catalog.File
	Download *upstream.Download
	// Unstored has the bytes of complete content that the catalog did not take.
	Unstored *io.SectionReader
}

func contentOf(download *upstream.Download, outcome *upstream.Result) *Content {
	switch {
	case outcome == nil:
		return &Content{Download: download}
	case !outcome.Fetched:
		return &Content{File: outcome.File}
	case outcome.Stored:
		return &Content{File: outcome.File, Download: download}
	}
	return &Content{File: outcome.File, Download: download, Unstored: download.Spooled()}
}

// Complete returns the content once all of it has arrived and been checked.
func (c *Content) Complete(ctx context.Context) (*Content, error) {
	if c.File != nil {
		return c, nil
	}
	outcome, err := c.Download.Await(ctx, time.Time{}, true)
	if err != nil {
		return nil, err
	}
	return contentOf(c.Download, outcome), nil
}

// Read passes all of some content to use.
func (r *Resolver) Read(ctx context.Context, content *Content, use func(io.ReadSeeker) error) error {
	content, err := content.Complete(ctx)
	if err != nil {
		return err
	} else if content.Unstored != nil {
		return use(content.Unstored)
	}
	bytes, err := r.Blobs.Open(ctx, &content.File.Blob)
	if err != nil {
		return err
	}
	defer bytes.Close()
	return use(bytes)
}
