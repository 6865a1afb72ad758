package cargo

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/rest"
)

func FuzzPublish(f *testing.F) {
	f.Add(bodyOf(metadataOf("lib", "1.0.0", `,"deps":[{"name":"a","version_req":"^1","optional":true}],"features":{"b":["a?/c"]}`), nil))
	f.Fuzz(func(t *testing.T, body []byte) {
		_ = readPart(bytes.NewReader(body), "metadata", maxSubmissionSize, func(part io.Reader) error {
			text, _ := io.ReadAll(part)
			l, _, err := parseSubmission(text, sumOf(nil), time.Now())
			if err == nil && (bytes.ContainsRune(rawjson.Of(l), '\n') || len(dependenciesIn(rawjson.Of(l))) != len(l.Deps)) {
				t.Errorf("the line is %s", rawjson.Of(l))
			}
			return err
		})
	})
}

func FuzzCrate(f *testing.F) {
	f.Add(manifestOf("lib", "1.0.0")+"keywords = ['a', 1]\nreadme = false\n[[bin]]\na.b = {c = 1} # d\n", "lib-1.0.0/README.md")
	s := &server{Registry: &rest.Registry{Budget: budget.New(f.TempDir(), 0)}}
	f.Fuzz(func(t *testing.T, manifest, other string) {
		_, err := s.readCrate(t.Context(), heading{Name: "lib", Version: "1.0.0"}, bytes.NewReader(tarOf("lib-1.0.0/Cargo.toml", manifest, other, "text")))
		if fault.Unless(fault.Invalid, err) != nil {
			t.Error(err)
		}
	})
}

func FuzzUpstream(f *testing.F) {
	f.Add(`{"dl":"https://example.com/{prefix}"}`)
	f.Add(`{"name":"Lib","vers":"1.0.0+a","deps":[{"name":"a"}],"cksum":"` + sumOf(nil) + "\"}\r\nnonsense\n")
	f.Fuzz(func(t *testing.T, body string) {
		_ = parseConfig(strings.NewReader(body), &resolve.Writer{})
		index, err := resolve.Parse(func(body io.Reader, w *resolve.Writer) error { return parseIndex("lib", body, w) }, body)
		for i := 0; err == nil && i < len(index.Releases); i++ {
			line, _ := index.Releases[i].Raw.Bytes()
			if dependenciesIn(line); !json.Valid(withYanked(line, true)) || canonical(downloadURL("{crate}", decodeHeading(line))) != "lib" {
				t.Errorf("%q was taken", line)
			}
		}
	})
}
