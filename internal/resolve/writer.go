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

// Writer takes a list one entry at a time, so that no size of list is held in memory.
type Writer struct {
	Summary
	releases []*Release
	out      io.Writer
	size     int64
	limit    int
}

// Summary is what a list says besides its entries. It may be set at any time.
type Summary struct {
	// Head is the format's own bytes for the list as a whole.
	Head []byte
	Tags map[string]string
	// Dates, by version, are for a list that gives them apart from its entries.
	Dates    map[string]time.Time
	Modified time.Time
	// More says that the entries are a page, and that others follow.
	More bool
}

// Add takes an entry with its bytes. Of two that are the same the first counts.
func (w *Writer) Add(release Release, raw []byte) (err error) {
	if len(w.releases) == w.limit {
		return fmt.Errorf("it has more than the limit of %d entries", w.limit)
	}
	release.Position = int32(len(w.releases))
	release.Raw, err = w.put(raw)
	w.releases = append(w.releases, &release)
	return err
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
	Tags     map[string]string
	Modified time.Time
	More     bool
}

// writeDocument writes what fill gives. A negative limit is none.
func writeDocument(out io.Writer, limit int, fill func(*Writer) error) (*outline, error) {
	w := &Writer{out: out, limit: limit, Summary: Summary{Tags: map[string]string{}, Dates: map[string]time.Time{}}}
	if err := fill(w); err != nil {
		return nil, err
	}
	for _, each := range w.releases {
		each.Published = cmp.Or(each.Published, w.Dates[each.Version])
	}
	head, err := w.put(w.Head)
	o := &outline{Releases: w.releases, Head: head, Tags: w.Tags, Modified: w.Modified, More: w.More}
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
	from := &origin{content: document.Content(), head: o.Head, hosted: hosted}
	from.head.origin = from
	for _, each := range o.Releases {
		each.Raw.origin = from
	}
	index := &Index{
		Slot: slot, Identity: identity, Releases: o.Releases, Tags: o.Tags, Modified: o.Modified,
		Heads: []Fragment{from.head}, Largest: o.Head.Size, more: o.More,
	}
	return index.settle()
}

// Parse returns the merged index of lists as upstreams send them, for a format's tests.
func Parse(parse func(io.Reader, *Writer) error, bodies ...string) (*Index, error) {
	var parts []*Index
	for _, body := range bodies {
		var out bytes.Buffer
		written, err := writeDocument(&out, budget.MaxItems, func(w *Writer) error { return parse(strings.NewReader(body), w) })
		if err != nil {
			return nil, err
		}
		parts = append(parts, written.index("", "", cache.Document{Bytes: out.Bytes()}, false))
	}
	return merge("", parts, nil), nil
}
