package decode

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/purser-registry/purser/internal/fault"
)

// MaxXMLSize bounds the files that are parsed.
const MaxXMLSize = 8 << 20

// maxXMLItems bounds their tags and attributes, and so their nesting. A list of versions has two for each.
const maxXMLItems = 250_000

// xmlText passes XML 1.1 off as 1.0, the only one that encoding/xml takes.
func xmlText(content []byte, from encoding.Encoding) *strings.Reader {
	text := textIn(content, from)
	declared := max(strings.Index(text, "?>"), 0)
	return strings.NewReader(strings.Replace(text[:declared], "1.1", "1.0", 1) + text[declared:])
}

// XML reads a file whose root element is one of roots, or returns Invalid.
func XML(name string, content []byte, into any, roots ...string) (err error) {
	if bytes.Count(content, []byte("<"))+bytes.Count(content, []byte("=")) > maxXMLItems {
		return fault.New(fault.Invalid, "%s has more than the limit of %d tags and attributes", name, maxXMLItems)
	}
	decoder := xml.NewDecoder(xmlText(content, unicode.UTF8))
	// It starts again from the bytes as they came, which the first reading has made valid UTF-8.
	decoder.CharsetReader = func(label string, _ io.Reader) (io.Reader, error) {
		from, _ := charset.Lookup(label)
		if decoder.CharsetReader = nil; from == nil {
			return nil, fmt.Errorf("it declares the unknown encoding %.40q", label)
		}
		text := xmlText(content, from)
		_, err := text.Seek(decoder.InputOffset(), io.SeekStart)
		return text, err
	}
	// Maven knows HTML's entities, and published POMs use them.
	decoder.Entity = xml.HTMLEntity
	for err == nil {
		var token xml.Token
		token, err = decoder.Token()
		if root, ok := token.(xml.StartElement); ok {
			if !slices.Contains(roots, root.Name.Local) {
				return fault.New(fault.Invalid, "the root element of %s is <%.40s>, not <%s>", name, root.Name.Local, roots[0])
			}
			if err = decoder.DecodeElement(into, &root); err == nil {
				return nil
			}
		}
	}
	if errors.Is(err, io.EOF) {
		return fault.New(fault.Invalid, "%s is not XML: it has no <%s> element", name, roots[0])
	}
	return fault.New(fault.Invalid, "%s is malformed: %.200v", name, err)
}
