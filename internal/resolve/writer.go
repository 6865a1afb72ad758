package resolve

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/cache"
)

// These bound an upstream's list: what stays in memory, and what it comes to on disk.
const (
	maxHeldSize     = 32 << 20
	maxDocumentSize = 1 << 30
)

// Writer takes a list one entry at a time. It holds only their names in memory.
type Writer struct {
	// Others is what List.Others has found, so that Stored need not look again.
	Others string
	// These may be set at any time. Head is the format's own bytes for the list as a whole.
	Head     []byte
	Modified time.Time
	// More says that the entries are a page, and that others follow.
	More bool

	releases []*Release
	tags     [][2]string
	dates    map[string]time.Time
	out      io.Writer
	size     int64
	held     int
	bounded  bool
}

// Add takes an entry with its bytes. Of two that are the same the first counts.
func (w *Writer) Add(release Release, raw []byte) (err error) {
	if w.bounded && len(w.releases) == budget.MaxItems {
		return fmt.Errorf("it has more than the limit of %d entries", budget.MaxItems)
	}
	release.Position = int32(len(w.releases))
	release.Raw, err = w.put(raw)
	w.releases = append(w.releases, &release)
	return cmp.Or(err, w.hold(release.Package+release.Version, release.Asset, release.SortKey))
}

// Tag names a version.
func (w *Writer) Tag(name, version string) error {
	w.tags = append(w.tags, [2]string{name, version})
	return w.hold(name, version)
}

// Date is for a list that says apart from its entries when a version was published.
func (w *Writer) Date(version string, at time.Time) error {
	w.dates[version] = at
	return w.hold(version)
}

func (w *Writer) hold(texts ...string) error {
	for _, text := range texts {
		w.held += len(text) + 16
	}
	if w.bounded && (w.held > maxHeldSize || w.size > maxDocumentSize) {
		return fmt.Errorf("its names take more than the limit of %d MiB, or its entries more than %d MiB", maxHeldSize>>20, maxDocumentSize>>20)
	}
	return nil
}

func (w *Writer) put(raw []byte) (Fragment, error) {
	n, err := w.out.Write(raw)
	w.size += int64(n)
	return Fragment{Offset: w.size - int64(n), Size: int64(n)}, err
}

// outline follows the fragments in a document, and its offset follows that. With it a restart parses nothing.
type outline struct {
	Releases []*Release
	Head     Fragment
	Tags     [][2]string
	Modified time.Time
	More     bool
}

// writeDocument writes what fill gives. What an upstream sends is bounded.
func writeDocument(out io.Writer, bounded bool, fill func(*Writer) error) (*outline, error) {
	w := &Writer{out: out, bounded: bounded, dates: map[string]time.Time{}}
	if err := fill(w); err != nil {
		return nil, err
	}
	for _, each := range w.releases {
		each.Published = cmp.Or(each.Published, w.dates[each.Version])
	}
	head, err := w.put(w.Head)
	o := &outline{Releases: w.releases, Head: head, Tags: w.tags, Modified: w.Modified, More: w.More}
	return o, cmp.Or(err, gob.NewEncoder(out).Encode(o), binary.Write(out, binary.BigEndian, w.size))
}

func readOutline(content *io.SectionReader) (o *outline, err error) {
	var offset int64
	if err := binary.Read(io.NewSectionReader(content, content.Size()-8, 8), binary.BigEndian, &offset); err != nil {
		return nil, err
	}
	err = gob.NewDecoder(io.NewSectionReader(content, offset, content.Size()-offset)).Decode(&o)
	return o, err
}

// index keeps the document, whose file closes when nothing reaches it any more.
func (o *outline) index(slot, identity string, document cache.Document, hosted bool) *Index {
	content := document.Content()
	from := &origin{content: content, head: o.Head, hosted: hosted, weight: max(cap(document.Bytes), int(content.Size()/16))}
	from.head.origin = from
	for _, each := range o.Releases {
		each.Raw.origin = from
	}
	index := &Index{
		Slot: slot, Identity: identity, Releases: o.Releases, Tags: map[string]string{}, Modified: o.Modified,
		Heads: []Fragment{from.head}, Largest: o.Head.Size, more: o.More,
	}
	for _, tag := range o.Tags {
		index.Tags[tag[0]] = tag[1]
	}
	return index.settle()
}

// Parse returns the merged index of lists as upstreams send them, for a format's tests.
func Parse(parse func(io.Reader, *Writer) error, bodies ...string) (*Index, error) {
	var parts []*Index
	for _, body := range bodies {
		var out bytes.Buffer
		written, err := writeDocument(&out, true, func(w *Writer) error { return parse(strings.NewReader(body), w) })
		if err != nil {
			return nil, err
		}
		parts = append(parts, written.index("", "", cache.Document{Bytes: out.Bytes()}, false))
	}
	return merge("", parts, nil), nil
}
