package maven

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/purser-registry/purser/internal/fault"
)

// maxXMLSize bounds the files that are parsed: POMs and metadata.
const maxXMLSize = 8 << 20

// maxXMLItems bounds their tags and attributes, and so their nesting. A list of versions has two for each.
const maxXMLItems = 250_000

var (
	declaration      = regexp.MustCompile(`^\s*<\?xml\s[^>]*>`)
	declaredEncoding = regexp.MustCompile(`^\s*<\?xml\s[^>]*encoding\s*=\s*["']([^"']+)`)
)

// decodeText follows a byte order mark if there is one. Like Maven, it replaces bytes that do not decode.
func decodeText(content []byte, from encoding.Encoding) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(from.NewDecoder()), content)
	return string(text)
}

func fromLatin1(text string) string { return decodeText([]byte(text), charmap.ISO8859_1) }

// decodeXML reads a file whose root element is one of roots, or returns Invalid.
func decodeXML(name string, content []byte, into any, roots ...string) (err error) {
	if bytes.Count(content, []byte("<"))+bytes.Count(content, []byte("=")) > maxXMLItems {
		return fault.New(fault.Invalid, "%s has more than the limit of %d tags and attributes", name, maxXMLItems)
	}
	from := unicode.UTF8
	if label := declaredEncoding.FindSubmatch(content); label != nil {
		if from, err = htmlindex.Get(string(label[1])); err != nil {
			return fault.New(fault.Invalid, "%s declares the unknown encoding %.40q", name, label[1])
		}
	}
	// Without the declaration, for which encoding/xml would decode again, or refuse XML 1.1.
	text := decodeText(content, from)
	decoder := xml.NewDecoder(strings.NewReader(text[len(declaration.FindString(text)):]))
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

// tidy puts an element's text on one line of at most limit bytes.
func tidy(text string, limit int) string {
	text = strings.Join(strings.Fields(text), " ")
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}
