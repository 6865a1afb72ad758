package maven

import (
	"bytes"
	"encoding/hex"
	"net/http"
	"slices"
	"strings"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/fault"
)

// algorithm is a kind of checksum, which has a file beside every other file.
type algorithm struct {
	name, suffix, header string
	of                   func(*blob.Blob) []byte
}

var algorithms = [...]algorithm{
	{"SHA-1", ".sha1", "X-Checksum-Sha1", func(b *blob.Blob) []byte { return b.SHA1 }},
	{"MD5", ".md5", "X-Checksum-Md5", func(b *blob.Blob) []byte { return b.MD5 }},
	{"SHA-256", ".sha256", "X-Checksum-Sha256", func(b *blob.Blob) []byte { return b.SHA256 }},
	{"SHA-512", ".sha512", "X-Checksum-Sha512", func(b *blob.Blob) []byte { return b.SHA512 }},
}

const allHashes = blob.SHA1 | blob.MD5 | blob.SHA512

func cutChecksum(name string) (string, *algorithm) {
	for i := range algorithms {
		if file, ok := strings.CutSuffix(name, algorithms[i].suffix); ok && file != "" {
			return file, &algorithms[i]
		}
	}
	return name, nil
}

// announceChecksums saves Maven 3.9 and Gradle a request for each file. The values share their memory, as this is on every read.
func announceChecksums(header http.Header, content *blob.Blob) {
	all, values := hex.EncodeToString(slices.Concat(content.SHA1, content.MD5, content.SHA256, content.SHA512)), make([]string, len(algorithms))
	for i, each := range algorithms {
		digits := 2 * len(each.of(content))
		values[i], all = all[:digits], all[digits:]
		header[each.header] = values[i : i+1 : i+1]
	}
}

// verify returns Invalid unless text gives the checksum of content, the file called name.
func (a *algorithm) verify(text, name string, content *blob.Blob) error {
	actual := a.of(content)
	claimed, ok := parseChecksum(text, len(actual))
	if !ok {
		return fault.New(fault.Invalid, "the %s checksum of %s must be %d hex digits, not %.140q", a.name, name, 2*len(actual), text)
	}
	if !bytes.Equal(claimed, actual) {
		return fault.New(fault.Invalid, "wrong %s checksum: %s has %x, not %x", a.name, name, actual, claimed)
	}
	return nil
}

// parseChecksum reads "<hex>", "<hex>  name" or "SHA1 (name) = <hex>" on the first line that is not blank.
func parseChecksum(text string, size int) ([]byte, bool) {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	fields := strings.Fields(line)
	if len(fields) == 0 {
		return nil, false
	}
	for _, field := range []string{fields[0], fields[len(fields)-1]} {
		if sum, err := hex.DecodeString(field); err == nil && len(sum) == size {
			return sum, true
		}
	}
	return nil, false
}
