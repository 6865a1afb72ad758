package npm

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/fault"
)

const (
	// maxDocumentSize bounds a body apart from its tarball. Deprecate and unpublish send a whole packument.
	maxDocumentSize = 32 << 20
	// maxMessageSize bounds a login or a tag.
	maxMessageSize = 64 << 10
	// maxKeyLength is more than the name of any tarball takes, even in escapes.
	maxKeyLength = 4 << 10
)

func malformed(cause string) error {
	return fault.New(fault.Invalid, "the body is not valid JSON: %s", cause)
}

// orTruncated gives the end of the body, where more must follow, a message.
func orTruncated(err error) error {
	if errors.Is(err, io.EOF) {
		return malformed("it ends inside a string")
	}
	return err
}

// readMessage returns a small body as valid, compact JSON.
func readMessage(body io.Reader) (string, error) {
	var kept bytes.Buffer
	if err := splitJSON(body, &kept, maxMessageSize, nil); err != nil {
		return "", err
	}
	return compactJSON(kept.Bytes())
}

// readDocument passes a body to use as valid, compact JSON, under the budget for parsing. receive is splitJSON's.
func (s *server) readDocument(r *request, receive func(tarball io.Reader) error, use func(document object) error) error {
	spool := s.Budget.NewSpool()
	defer spool.Close()
	if err := splitJSON(r.Body, spool, maxDocumentSize, receive); err != nil {
		return err
	}
	return spool.Parse(r.Context(), func(kept []byte) error {
		body, err := compactJSON(kept)
		if err != nil {
			return err
		}
		return use(parseObject(body))
	})
}

// splitJSON copies a body that may hold a tarball to kept. It hands the decoded tarball to receive
// as it passes, wherever it stands, and leaves an empty string in its place. JSON decoders cannot do
// that: they hold a whole string in memory.
func splitJSON(body io.Reader, kept io.Writer, limit int, receive func(tarball io.Reader) error) error {
	s := splitter{in: bufio.NewReader(transform.NewReader(body, unicode.BOMOverride(transform.Nop))), out: bufio.NewWriter(kept), limit: limit, receive: receive}
	if err := s.run(); err != nil {
		return err
	}
	return s.out.Flush()
}

func compactJSON(text []byte) (string, error) {
	if !utf8.Valid(text) {
		return "", malformed("it is not in UTF-8")
	} else if err := budget.CheckJSON(text); err != nil {
		return "", err
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, text); err != nil {
		return "", malformed(err.Error())
	}
	return compact.String(), nil
}

// splitter follows just enough of JSON to know where it is. What it keeps is validated afterwards.
type splitter struct {
	in      *bufio.Reader
	out     *bufio.Writer
	limit   int
	receive func(io.Reader) error

	size int
	// lastString is the start of the one just read, with its quotes.
	lastString []byte
	depth      int
	// path is the current key at each of the outermost levels.
	path [3]string
}

func (s *splitter) run() error {
	var previous byte
	for {
		next, err := s.keepByte()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		switch {
		case next == ' ', next == '\t', next == '\r', next == '\n':
			continue
		case next == '{', next == '[':
			s.depth++
			s.enter(nil)
		case next == '}', next == ']':
			s.depth--
		case next == ':' && previous == '"':
			s.enter(s.lastString)
		case next == '"' && previous == ':' && s.atTarball():
			err = s.receive(&base64String{in: s.in})
			_ = s.out.WriteByte('"') // a failure comes again from the next write
		case next == '"':
			err = s.keepString()
		}
		if err != nil {
			return err
		}
		previous = next
	}
}

func (s *splitter) enter(quotedKey []byte) {
	if s.depth >= 1 && s.depth <= len(s.path) {
		s.path[s.depth-1] = gjson.ParseBytes(quotedKey).Str
	}
}

func (s *splitter) atTarball() bool {
	return s.receive != nil && s.depth == len(s.path) &&
		s.path[0] == "_attachments" && strings.HasSuffix(s.path[1], tarballSuffix) && s.path[2] == "data"
}

func (s *splitter) keepByte() (byte, error) {
	next, err := s.in.ReadByte()
	if err != nil {
		return 0, err
	}
	if s.size++; s.size > s.limit {
		return 0, fault.New(fault.TooLarge, "the JSON, apart from a %s attachment, is larger than the limit of %s",
			tarballSuffix, humanize.IBytes(uint64(s.limit)))
	}
	return next, s.out.WriteByte(next)
}

func (s *splitter) keepString() error {
	s.lastString = append(s.lastString[:0], '"')
	for escaped := false; ; {
		next, err := s.keepByte()
		if len(s.lastString) < maxKeyLength {
			s.lastString = append(s.lastString, next)
		}
		if err != nil || next == '"' && !escaped {
			return orTruncated(err)
		}
		escaped = next == '\\' && !escaped
	}
}
