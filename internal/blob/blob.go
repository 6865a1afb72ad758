// Package blob stores bytes: it receives uploads, keeps them durably, and opens them again.
package blob

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"io"
	"strings"

	"github.com/purser-registry/purser/internal/fault"
)

// InlineLimit is the size up to which a blob lives in its row, and needs no file and no fsync.
const InlineLimit = 16 << 10

// Blob describes some bytes and says where they are. Only SHA256 is always known.
type Blob struct {
	Size   int64
	SHA256 []byte
	SHA512 []byte
	SHA1   []byte
	MD5    []byte
	// StorageKey is empty where the bytes are in Content.
	StorageKey string
	Content    []byte
}

// Digest returns "sha256:" and the hash in hex.
func (b *Blob) Digest() string { return "sha256:" + hex.EncodeToString(b.SHA256) }

// ParseDigest returns the hash in a "sha256:…" or "sha512:…" digest. Its length tells which it is.
func ParseDigest(digest string) ([]byte, error) {
	algorithm, encoded, _ := strings.Cut(digest, ":")
	sum, err := hex.DecodeString(encoded)
	known := algorithm == "sha256" && len(sum) == sha256.Size || algorithm == "sha512" && len(sum) == sha512.Size
	if err != nil || !known || encoded != strings.ToLower(encoded) {
		return nil, fault.New(fault.Invalid, "%.150q is not a sha256 or sha512 digest in lowercase hex", digest)
	}
	return sum, nil
}

// Hashes selects what to compute besides SHA-256.
type Hashes uint8

// The optional hashes.
const (
	SHA512 Hashes = 1 << iota
	SHA1
	MD5
)

// Measure returns the size and the hashes of content, and stores nothing.
func Measure(content io.Reader, wanted Hashes) (*Blob, error) {
	measured := &Blob{}
	hashes := newHasher(measured, wanted)
	_, err := io.Copy(hashes, content)
	hashes.finish()
	return measured, err
}

// hasher computes several hashes of what is written to it, straight into a Blob.
type hasher struct {
	blob   *Blob
	hashes map[*[]byte]hash.Hash
}

func newHasher(blob *Blob, wanted Hashes) hasher {
	hashes := map[*[]byte]hash.Hash{&blob.SHA256: sha256.New()}
	if wanted&SHA512 != 0 {
		hashes[&blob.SHA512] = sha512.New()
	}
	if wanted&SHA1 != 0 {
		hashes[&blob.SHA1] = sha1.New()
	}
	if wanted&MD5 != 0 {
		hashes[&blob.MD5] = md5.New()
	}
	return hasher{blob: blob, hashes: hashes}
}

func (h hasher) Write(p []byte) (int, error) {
	for _, each := range h.hashes {
		each.Write(p)
	}
	h.blob.Size += int64(len(p))
	return len(p), nil
}

func (h hasher) finish() {
	for sum, each := range h.hashes {
		*sum = each.Sum(nil)
	}
}
