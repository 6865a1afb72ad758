package npm

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"io"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/Masterminds/semver/v3"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/fault"
)

func requireClientFault(t *testing.T, err error) {
	t.Helper()
	if fault.Is(err, fault.Internal) || fault.Is(err, fault.Unavailable) {
		t.Fatalf("the server is blamed for %v", err)
	}
}

func FuzzPublishBody(f *testing.F) {
	f.Add(`{"name": "a", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": {"name": "a", "version": "1.0.0", "dist": {},
		"license": {"type": "MIT"}, "keywords": ["k"], "dependencies": {"b": "^1"}}}, "_attachments": {"a-1.0.0.tgz": {"data": "aGk=", "length": 2}}}`)
	f.Add(`{"_attachments": {"a.tgz": {"d\u0061ta": "\/\/8="}, "a.sigstore": {"data": "{}"}}, "x": [{"\"": "\\"}]}`)
	f.Add("\ufeff[1, \"2\"]")
	f.Fuzz(func(t *testing.T, body string) {
		var tarball *blob.Blob
		kept, err := splitJSON(strings.NewReader(body), 1<<20, func(content io.Reader) error {
			size, err := io.Copy(io.Discard, content)
			tarball = &blob.Blob{Size: size, SHA1: make([]byte, 20), SHA512: make([]byte, 64)}
			return err
		})
		requireClientFault(t, err)
		var want bytes.Buffer
		if valid := utf8.ValidString(body) && json.Compact(&want, []byte(body)) == nil; valid && tarball == nil && kept != want.String() {
			t.Fatalf("got %q, %v", kept, err)
		}
		if err != nil || tarball == nil {
			return
		}
		submitted, err := parseSubmission("a", parseObject(kept), tarball)
		if requireClientFault(t, err); err == nil {
			listing(submitted.manifest)
			describe([]byte(submitted.manifest.String()))
			if !json.Valid([]byte(submitted.manifest.String())) {
				t.Errorf("the manifest to store is %s", submitted.manifest)
			}
		}
	})
}

// FuzzTarball compares the streaming decoder with reading the whole string and then decoding it.
func FuzzTarball(f *testing.F) {
	for _, seed := range []string{"", "aGk=", `\/\/8=`, `aG\u006b=`, `aGk=\n`, "aGk=aGk=", "aGk", strings.Repeat("AAAA", 20)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		var text string
		if json.Unmarshal([]byte(`"`+data+`"`), &text) != nil {
			return
		}
		var got []byte
		body := iotest.HalfReader(strings.NewReader(`{"_attachments": {"a.tgz": {"data": "` + data + `"}}}`))
		_, err := splitJSON(body, 1<<20, func(content io.Reader) (err error) {
			got, err = io.ReadAll(content)
			return err
		})
		requireClientFault(t, err)
		want, wantErr := base64.StdEncoding.DecodeString(text)
		if wantErr == nil && (err != nil || !bytes.Equal(got, want)) {
			t.Errorf("got %x, %v; want %x", got, err, want)
		}
	})
}

func FuzzObject(f *testing.F) {
	f.Add(`{"b": 1, "a": {"\u0061": [1e999, "\ud800"]}, "b": null}`)
	f.Fuzz(func(t *testing.T, text string) {
		var want, got map[string]json.RawMessage
		if !utf8.ValidString(text) || json.Unmarshal([]byte(text), &want) != nil || want == nil {
			return
		}
		rendered := parseObject(text).String()
		if err := json.Unmarshal([]byte(rendered), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("rendered as %s (%v)", rendered, err)
		}
	})
}

func FuzzAddress(f *testing.F) {
	for _, seed := range []string{"a", "@s/a/1.0.0", "@s/a/-/a-1.0.0.tgz/-rev/1", "-/package/a/dist-tags/next", "-/npm/v1/attestations/@s/a@1.0.0", "-/user/token/t"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, path string) {
		found, err := parseAddress(path)
		if requireClientFault(t, err); err == nil && found.name != "" && checkName(found.name) != nil {
			t.Errorf("got the name %q", found.name)
		}
	})
}

func FuzzVersionOrder(f *testing.F) {
	f.Add("1.0.0-rc.2", "1.0.0-rc.10")
	f.Add("1.0.0-a.b+x", "1.0.0-a-b")
	f.Add("1.10.0", "1.9.0-0")
	f.Fuzz(func(t *testing.T, one, other string) {
		a, errA := parseVersion(one)
		b, errB := parseVersion(other)
		// The library reads a number past 64 bits as text, and "-1" as a number.
		if errA != nil || errB != nil || len(one) > 24 || len(other) > 24 || strings.Contains(one+other, "--") || strings.Contains(one+other, ".-") {
			return
		}
		if got, want := bytes.Compare(a.SortKey, b.SortKey), semver.MustParse(one).Compare(semver.MustParse(other)); got != want {
			t.Errorf("compared as %d, want %d", got, want)
		}
	})
}

func FuzzProvenance(f *testing.F) {
	statement := base64.StdEncoding.EncodeToString([]byte(`{"predicateType": "p", "subject": [{"digest": {"sha512": "00"}}]}`))
	f.Add(`{"dsseEnvelope": {"payload": "` + statement + `"}}`)
	f.Fuzz(func(t *testing.T, bundle string) {
		_, err := parseProvenance(bundle)
		if requireClientFault(t, err); err != nil {
			return
		}
		if rendered, err := renderAttestations(bundle); err != nil || !json.Valid([]byte(rendered)) {
			t.Errorf("an accepted bundle is rendered as %q, %v", rendered, err)
		}
	})
}
