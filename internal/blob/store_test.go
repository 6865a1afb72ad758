package blob_test

import (
	"bytes"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	onDisk  = blob.InlineLimit + 1
	noLimit = 1 << 30
)

func noise(size int) []byte {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{byte(size)}).Read(content)
	return content
}

func expectContent(k *testkit.Kit, upload *blob.Upload, want []byte) {
	k.T.Helper()
	got, sum := testkit.Must(k.Blobs.ReadAll(k.T.Context(), &upload.Blob))(k.T), sha256.Sum256(want)
	if !bytes.Equal(got, want) || !bytes.Equal(upload.SHA256, sum[:]) {
		k.T.Errorf("got %d bytes as %s, want %d bytes as sha256:%x", len(got), upload.Digest(), len(want), sum)
	}
}

func expectStored(k *testkit.Kit, files int, uploads int64) {
	k.T.Helper()
	if gotFiles, gotUploads := k.StoredFiles(), k.Count(`SELECT count(*) FROM uploads`); gotFiles != files || gotUploads != uploads {
		k.T.Errorf("%d files and %d uploads, want %d and %d", gotFiles, gotUploads, files, uploads)
	}
}

func expectFault(t *testing.T, err error, code fault.Code) {
	t.Helper()
	if !fault.Is(err, code) {
		t.Errorf("got %v, want %s", err, code)
	}
}

func TestReceiveHashesAndKeepsSmallBlobsOffTheDisk(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	for size, files := range map[int]int{0: 0, blob.InlineLimit: 0, onDisk: 1, 1 << 20: 1} {
		content := noise(size)
		options := blob.Options{Limit: int64(size), Hashes: blob.SHA512 | blob.SHA1 | blob.MD5}
		upload := testkit.Must(k.Blobs.Receive(t.Context(), iotest.DataErrReader(bytes.NewReader(content)), options))(t)
		expectContent(k, upload, content)
		if [64]byte(upload.SHA512) != sha512.Sum512(content) || [20]byte(upload.SHA1) != sha1.Sum(content) || [16]byte(upload.MD5) != md5.Sum(content) {
			t.Errorf("wrong hashes for %d bytes", size)
		}
		expectStored(k, files, int64(files))
		k.Blobs.Discard(t.Context(), upload)
		expectStored(k, 0, 0)
	}
}

func TestFailedReceiveLeavesNothing(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	for _, size := range []int{10, 10 * onDisk} {
		_, err := k.Blobs.Receive(t.Context(), bytes.NewReader(noise(size)), blob.Options{Limit: int64(size - 1)})
		expectFault(t, err, fault.TooLarge)
		_, err = k.Blobs.Receive(t.Context(), io.MultiReader(bytes.NewReader(noise(size)), iotest.ErrReader(io.ErrUnexpectedEOF)), blob.Options{Limit: noLimit})
		if !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("got %v, want the body's own error", err)
		}
	}
	expectStored(k, 0, 0)
}

func TestClaim(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	claim := func(upload *blob.Upload) (created bool, err error) {
		defer k.Blobs.Discard(t.Context(), upload)
		err = pgx.BeginFunc(t.Context(), k.Pool, func(tx pgx.Tx) (err error) {
			_, created, err = upload.Claim(t.Context(), tx, k.Namespace.ID)
			return err
		})
		return created, err
	}
	first, duplicate, expired := k.Upload(noise(onDisk)), k.Upload(noise(onDisk)), k.Upload(noise(onDisk+1))
	if !testkit.Must(claim(first))(t) || testkit.Must(claim(duplicate))(t) {
		t.Error("the blob must be created by the first claim alone")
	}
	expectContent(k, first, noise(onDisk))
	expectStored(k, 2, 1)

	k.Blobs.Discard(t.Context(), expired)
	_, err := claim(expired)
	expectFault(t, err, fault.Unavailable)
}

func TestParseDigest(t *testing.T) {
	t.Parallel()
	short, long := strings.Repeat("ab", 32), strings.Repeat("ab", 64)
	for digest, length := range map[string]int{
		"sha256:" + short: 32, "sha512:" + long: 64,
		"sha256:" + long: 0, "sha512:" + short: 0, "sha256:" + strings.ToUpper(short): 0, "sha256:" + short + "a": 0, "md5:" + short: 0, short: 0, "": 0,
	} {
		if sum, err := blob.ParseDigest(digest); len(sum) != length || fault.Is(err, fault.Invalid) != (length == 0) {
			t.Errorf("%q: got %x, %v", digest, sum, err)
		}
	}
}
