package npm

import (
	"bytes"
	"io"
	"strings"

	"github.com/purser-registry/purser/internal/rawjson"
)

const (
	// maxDocumentSize bounds what is parsed of a body.
	maxDocumentSize = 32 << 20
	// maxMessageSize bounds a login or a tag.
	maxMessageSize = 64 << 10
)

func readMessage(body io.Reader) (rawjson.Value, error) {
	var kept bytes.Buffer
	if err := rawjson.Split(body, &kept, maxMessageSize, rawjson.Attachment{}); err != nil {
		return nil, err
	}
	return rawjson.Compact(kept.Bytes())
}

func tarballTo(receive func(tarball io.Reader) error) rawjson.Attachment {
	return rawjson.Attachment{Receive: receive, At: func(keys [3]string) bool {
		return keys[0] == "_attachments" && strings.HasSuffix(keys[1], tarballSuffix) && keys[2] == "data"
	}}
}

// readDocument passes a body to use, under the budget for parsing. Its tarball, if it may have one, goes to receive first.
func (s *server) readDocument(r *request, receive func(tarball io.Reader) error, use func(document rawjson.Value) error) error {
	spool := s.Budget.NewSpool()
	defer spool.Close()
	if err := rawjson.Split(r.Body, spool, maxPackumentSize, tarballTo(receive)); err != nil {
		return err
	}
	parse := func(kept []byte) error {
		document, err := rawjson.Compact(kept)
		if err != nil {
			return err
		}
		return use(document)
	}
	if sent := spool.Content(); sent.Size() > maxDocumentSize {
		return s.Budget.Stream(r.Context(), sent.Size(), func() error { return condense(sent, parse) })
	}
	return spool.Parse(r.Context(), parse)
}

// condense keeps what an edit reads of a large packument that has come back whole. A publish is never that large.
func condense(body io.Reader, use func([]byte) error) error {
	var document, versions rawjson.Value
	err := rawjson.ReadObject(body, func(key string, s *rawjson.Stream) error {
		switch key {
		case "versions":
			return s.Values(func(name string, manifest rawjson.Value) error {
				if versions = versions.Add(name, manifest.Only("deprecated")); len(versions) > maxDocumentSize/4 {
					return rawjson.TooLarge(maxDocumentSize)
				}
				return nil
			})
		case "_attachments":
			return s.Members(func(string) error { return rawjson.TooLarge(maxDocumentSize) })
		case "name", "_rev":
			value, err := s.Value()
			document = document.With(key, value)
			return err
		}
		return nil
	})
	if err != nil {
		return err
	}
	return use(document.Add("versions", versions))
}
