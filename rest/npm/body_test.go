package npm

import (
	"bytes"
	"encoding/base64"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/testkit"
)

func readSplit(body io.Reader, limit int, receive func(io.Reader) error) (string, error) {
	var kept bytes.Buffer
	if err := splitJSON(body, &kept, limit, receive); err != nil {
		return "", err
	}
	return compactJSON(kept.Bytes())
}

func split(body io.Reader) (kept, tarball string, err error) {
	kept, err = readSplit(body, 1000, func(content io.Reader) error {
		all, err := io.ReadAll(content)
		tarball = string(all)
		return err
	})
	return kept, tarball, err
}

func withData(data string) string {
	return `{"a":"\\","b":"\"_attachments\":{é","c":[{"x.tgz":{"data":"kept"}}],"_attachments":{"x.tgz":{"n":["data"],"data":"` + data + `"}},"data":"kept"}`
}

func TestSplitReadsEverySpellingOfTheSameJSON(t *testing.T) {
	t.Parallel()
	const chunk = base64Chunk / 4 * 3
	utf16 := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
	for _, size := range []int{1, 2, 3, chunk - 1, chunk, chunk + 1} {
		content := noise(size)
		data := base64.StdEncoding.EncodeToString(content)
		for spelling, body := range map[string]io.Reader{
			"byte by byte": iotest.OneByteReader(strings.NewReader(withData(data))),
			"escaped":      strings.NewReader(withData(strings.NewReplacer("/", `\/`, "+", `\u002B`, "=", `\u003d`).Replace(data))),
			"wrapped":      strings.NewReader(withData(strings.ReplaceAll(data, "A", `A\r\n`) + `\n`)),
			"unpadded":     strings.NewReader(withData(strings.TrimRight(data, "="))),
			"spaced":       strings.NewReader(strings.ReplaceAll(withData(data), `"data":`, "\r\n\t\"data\" : ")),
			"BOM":          strings.NewReader("\uFEFF" + withData(data)),
			"UTF-16":       strings.NewReader(testkit.Must(utf16.String(withData(data)))(t)),
		} {
			kept, tarball, err := split(body)
			testkit.Check(t, err)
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
