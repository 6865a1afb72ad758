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

	"github.com/purser-registry/purser/internal/fault"
)

const (
	// maxDocumentSize bounds a body apart from its tarball. Deprecate and unpublish send a whole packument.
	maxDocumentSize = 32 << 20
	// maxMessageSize bounds a login or a tag.
	maxMessageSize = 64 << 10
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

// readJSON returns a body as valid, compact JSON.
func readJSON(body io.Reader, limit int) (string, error) {
	return splitJSON(body, limit, nil)
}

// splitJSON is readJSON for a body that may hold a tarball. It hands the decoded tarball to receive
// as it passes, wherever it stands, and leaves an empty string in its place. JSON decoders cannot do
// that: they hold a whole string in memory.
func splitJSON(body io.Reader, limit int, receive func(tarball io.Reader) error) (string, error) {
	s := splitter{in: bufio.NewReader(transform.NewReader(body, unicode.BOMOverride(transform.Nop))), limit: limit, receive: receive}
	if err := s.run(); err != nil {
		return "", err
	}
	if !utf8.Valid(s.kept) {
		return "", malformed("it is not in UTF-8")
	}
	var compact bytes.Buffer
	if err := json.Compact(&compact, s.kept); err != nil {
		return "", malformed(err.Error())
	}
	return compact.String(), nil
}

// splitter follows just enough of JSON to know where it is. What it keeps is validated afterwards.
type splitter struct {
	in      *bufio.Reader
	limit   int
	receive func(io.Reader) error

	kept  []byte
	depth int
	// path is the current key at each of the outermost levels.
	path [3]string
}

func (s *splitter) run() error {
	var previous byte
	var stringStart int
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
			s.enter(s.kept[stringStart:])
		case next == '"' && previous == ':' && s.atTarball():
			err = s.receive(&base64String{in: s.in})
			s.kept = append(s.kept, '"')
		case next == '"':
			stringStart = len(s.kept) - 1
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
	if s.kept = append(s.kept, next); len(s.kept) > s.limit {
		return 0, fault.New(fault.TooLarge, "the JSON, apart from a %s attachment, is larger than the limit of %s",
			tarballSuffix, humanize.IBytes(uint64(s.limit)))
	}
	return next, nil
}

func (s *splitter) keepString() error {
	for escaped := false; ; {
		next, err := s.keepByte()
		if err != nil || next == '"' && !escaped {
			return orTruncated(err)
		}
		escaped = next == '\\' && !escaped
	}
}
