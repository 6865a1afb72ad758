package rawjson

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/purser-registry/purser/internal/fault"
)

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %.600v\nwant %.600v", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func inUTF16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func split(body io.Reader) (kept, tarball string, err error) {
	var text bytes.Buffer
	err = Split(body, &text, 1000, Attachment{
		At: func(keys [3]string) bool { return keys == [3]string{"_attachments", "x.tgz", "data"} },
		Receive: func(content io.Reader) error {
			all, err := io.ReadAll(content)
			tarball = string(all)
			return err
		},
	})
	if err != nil {
		return "", "", err
	}
	compact, err := Compact(text.Bytes())
	return string(compact), tarball, err
}

func withData(data string) string {
	return `{"a":"\\","b":"\"_attachments\":{é","c":[{"x.tgz":{"data":"kept"}}],"_attachments":{"x.tgz":{"n":["data"],"data":"` + data + `"}},"data":"kept"}`
}

func TestSplitReadsEverySpellingOfTheSameJSON(t *testing.T) {
	t.Parallel()
	const chunk = base64Chunk / 4 * 3
	for _, size := range []int{1, 2, 3, chunk - 1, chunk, chunk + 1} {
		content := make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(content)
		data := base64.StdEncoding.EncodeToString(content)
		for spelling, body := range map[string]io.Reader{
			"byte by byte": iotest.OneByteReader(strings.NewReader(withData(data))),
			"escaped":      strings.NewReader(withData(strings.NewReplacer("/", `\/`, "+", `\u002B`, "=", `\u003d`).Replace(data))),
			"wrapped":      strings.NewReader(withData(strings.ReplaceAll(data, "A", `A\r\n`) + `\n`)),
			"unpadded":     strings.NewReader(withData(strings.TrimRight(data, "="))),
			"spaced":       strings.NewReader(strings.ReplaceAll(withData(data), `"data":`, "\r\n\t\"data\" : ")),
			"BOM":          strings.NewReader("\uFEFF" + withData(data)),
			"UTF-16":       strings.NewReader(inUTF16(withData(data))),
		} {
			kept, tarball, err := split(body)
			equal(t, spelling+" error", err, nil)
			equal(t, spelling, kept, withData(""))
			equal(t, spelling+" tarball", tarball == string(content), true)
		}
	}
}

func TestSplitRefusesABodyCutAnywhere(t *testing.T) {
	t.Parallel()
	body := withData(`QU\/\u002BQQ==`)
	for end := range len(body) {
		_, _, err := split(strings.NewReader(body[:end]))
		equal(t, body[:end], fault.Is(err, fault.Invalid), true)
	}
}

func TestSplitRefusesDataAfterPaddingAtTheEndOfAChunk(t *testing.T) {
	t.Parallel()
	_, _, err := split(strings.NewReader(withData(strings.Repeat("A", base64Chunk-2) + "==AAAA")))
	equal(t, "invalid", fault.Is(err, fault.Invalid), true)
}
