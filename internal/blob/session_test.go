package blob_test

import (
	"bytes"
	"crypto/sha512"
	"io"
	"net/http"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/testkit"
)

func newSession(t *testing.T) (*testkit.Kit, *catalog.Repository, *blob.Session) {
	t.Parallel()
	k := testkit.New(t)
	repository := k.NewRepository(catalog.NewRepository{Name: "images", Format: "TEST"})
	return k, repository, testkit.Must(k.Blobs.StartSession(t.Context(), k.Namespace.ID, repository.ID, "app", 0))(t)
}

func TestSessionJoinsItsChunksInOrder(t *testing.T) {
	k, repository, session := newSession(t)
	var whole []byte
	// More chunks than one page of them, in rows and in files.
	for _, size := range slices.Concat([]int{onDisk, 0}, slices.Repeat([]int{3, 4}, 35), []int{2 * onDisk}) {
		testkit.Check(t, k.Blobs.Append(t.Context(), session, bytes.NewReader(noise(size)), noLimit))
		whole = append(whole, noise(size)...)
	}
	resumed := testkit.Must(k.Blobs.Session(t.Context(), repository.ID, "app", session.ID))(t)
	upload := testkit.Must(k.Blobs.Assemble(t.Context(), resumed, bytes.NewReader([]byte("tail")), blob.Options{Limit: noLimit}))(t)
	testkit.Check(t, k.Blobs.EndSession(t.Context(), resumed))
	expectContent(k, upload, append(whole, "tail"...))
	expectStored(k, 1, 1)

	_, err := k.Blobs.Session(t.Context(), repository.ID, "app", session.ID)
	expectFault(t, err, fault.NotFound)
	_, err = k.Blobs.Assemble(t.Context(), session, http.NoBody, blob.Options{Limit: noLimit})
	expectFault(t, err, fault.NotFound)
}

func TestSingleChunkIsPublishedWithoutACopy(t *testing.T) {
	k, repository, session := newSession(t)
	content := noise(onDisk)
	testkit.Check(t, k.Blobs.Append(t.Context(), session, bytes.NewReader(content), noLimit))

	// A hash that the session did not compute takes another pass.
	rehashed := testkit.Must(k.Blobs.Assemble(t.Context(), session, http.NoBody, blob.Options{Limit: noLimit, Hashes: blob.SHA512}))(t)
	if [64]byte(rehashed.SHA512) != sha512.Sum512(content) {
		t.Error("wrong SHA-512")
	}
	k.Blobs.Discard(t.Context(), rehashed)

	upload := testkit.Must(k.Blobs.Assemble(t.Context(), session, http.NoBody, blob.Options{Limit: noLimit}))(t)
	// A refused closing request discards its upload, and the session must survive that.
	k.Blobs.Discard(t.Context(), upload)
	expectStored(k, 1, 1)
	testkit.Check(t, k.Catalog.Hold(t.Context(), testkit.Actor(), repository, "app", upload))
	testkit.Check(t, k.Blobs.EndSession(t.Context(), session))
	expectContent(k, upload, content)
	expectStored(k, 1, 0)
}

func TestRefusedChunkChangesNothing(t *testing.T) {
	k, repository, session := newSession(t)
	stale := *session
	testkit.Check(t, k.Blobs.Append(t.Context(), session, bytes.NewReader(noise(10)), noLimit))
	expectFault(t, k.Blobs.Append(t.Context(), &stale, bytes.NewReader(noise(onDisk)), noLimit), fault.Conflict)
	expectFault(t, k.Blobs.Append(t.Context(), session, bytes.NewReader(noise(onDisk)), onDisk+9), fault.TooLarge)
	cutOff := io.MultiReader(bytes.NewReader(noise(2*onDisk)), iotest.ErrReader(fault.New(fault.Invalid, "cut off")))
	expectFault(t, k.Blobs.Append(t.Context(), session, cutOff, noLimit), fault.Invalid)
	expectStored(k, 0, 1)
	expectContent(k, testkit.Must(k.Blobs.Assemble(t.Context(), session, http.NoBody, blob.Options{Limit: noLimit}))(t), noise(10))

	_, err := k.Blobs.Session(t.Context(), repository.ID, "another-image", session.ID)
	expectFault(t, err, fault.NotFound)
}
