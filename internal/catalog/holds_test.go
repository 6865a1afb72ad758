package catalog_test

import (
	"bytes"
	"crypto/sha512"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/browse"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestManifestTakesHoldsOver(t *testing.T) {
	s := newShelf(t)
	layer := content('l', onDisk)
	s.hold("image", layer)
	s.hold("image", layer)
	s.expectCounters(0, onDisk, 0, onDisk)
	if file := testkit.Must(s.findBlob(layer))(t); file.HeldUntil == nil {
		t.Error("a layer that no manifest names is not a hold")
	}
	testkit.Check(t, s.publish(s.manifest([]byte("m"), "", layer, layer)))
	s.expectCounters(1, onDisk+1, 1, onDisk+1)
	if file := testkit.Must(s.findBlob(layer))(t); file.HeldUntil != nil {
		t.Error("the hold outlived the manifest's arrival")
	}
}

func TestDigestGrantsNothing(t *testing.T) {
	s := newShelf(t)
	elsewhere, nowhere := content('e', 10), content('n', 10)
	s.hold("private", elsewhere)
	expectFault(t, errorOf(s.findBlob(elsewhere)), fault.NotFound)
	err := s.publish(s.manifest([]byte("m"), "", elsewhere, nowhere))
	if missing, ok := errors.AsType[*catalog.MissingError](err); !ok || len(missing.Digests) != 2 {
		t.Errorf("got %v, want both layers reported missing", err)
	}
	s.expectCounters(0, 10, 0, 10)
}

func TestMount(t *testing.T) {
	one := newShelf(t)
	two := one.another("two", catalog.RepositorySettings{})
	layer := content('l', 100)
	one.hold("base", layer)
	mount := func(from string) error {
		return two.Catalog.Mount(t.Context(), testkit.Actor(), two.repository, "image", one.repository.Target(from), digestOf(layer))
	}
	expectFault(t, mount("unrelated"), fault.NotFound)
	testkit.Check(t, mount("base"))
	two.expectCounters(0, 100, 0, 100)
	testkit.Check(t, two.publish(two.manifest([]byte("m"), "", layer)))
	two.expectCounters(1, 101, 1, 101)
}

func TestDropHold(t *testing.T) {
	s := newShelf(t)
	loose, needed := content('l', 10), content('n', 100)
	s.hold("image", loose)
	s.hold("image", needed)
	testkit.Check(t, s.publish(s.manifest([]byte("m"), "", needed)))
	drop := func(content []byte) error {
		return s.Catalog.DropHold(t.Context(), testkit.Actor(), s.repository, "image", digestOf(content))
	}
	expectFault(t, drop(needed), fault.Conflict, digestOf([]byte("m")))
	testkit.Must(s.findBlob(loose))(t)
	testkit.Check(t, drop(loose))
	expectFault(t, errorOf(s.findBlob(loose)), fault.NotFound)
	expectFault(t, drop(loose), fault.NotFound)
	expectFault(t, drop([]byte("unknown")), fault.NotFound)
	s.expectCounters(1, 101, 1, 111)

	// The blob awaited collection, and is wanted again.
	s.hold("image", loose)
	s.expectCounters(1, 111, 1, 111)
}

func TestHoldIsRenewedOnlyAfterAPause(t *testing.T) {
	s := newShelf(t)
	s.hold("image", []byte("layer"))
	file := *testkit.Must(s.findBlob([]byte("layer")))(t)
	first := *file.HeldUntil
	for _, left := range []time.Duration{51 * time.Minute, 49 * time.Minute} {
		file.HeldUntil = new(time.Now().Add(left))
		testkit.Check(t, s.Catalog.RenewHold(t.Context(), testkit.Actor(), s.repository, "image", &file))
		if renewed := testkit.Must(s.findBlob([]byte("layer")))(t).HeldUntil.After(first); renewed != (left < 50*time.Minute) {
			t.Errorf("with %s of an hour left: renewed is %t", left, renewed)
		}
	}
}

func TestSHA512NamesTheSameBlob(t *testing.T) {
	s := newShelf(t)
	layer := content('l', 100)
	digest := fmt.Sprintf("sha512:%x", sha512.Sum512(layer))
	publication := s.manifest([]byte("m"), "")
	publication.Files = append(publication.Files, catalog.NewFile{Name: digest, Role: catalog.RoleLayer, Digest: digest})
	s.hold("image", layer)
	expectFault(t, s.publish(publication), fault.Invalid, digest)

	again := testkit.Must(s.Blobs.Receive(t.Context(), bytes.NewReader(layer), blob.Options{Limit: 100, Hashes: blob.SHA512}))(t)
	testkit.Check(t, s.Catalog.Hold(t.Context(), testkit.Actor(), s.repository, "image", again))
	testkit.Check(t, s.publish(publication))
	testkit.Must(s.Catalog.Blob(t.Context(), s.repository.Target("image"), digest))(t)
	s.expectCounters(1, 101, 1, 101)
}

func TestOnlyFilesSaveBytes(t *testing.T) {
	s := newShelf(t)
	layer := content('l', 100)
	expect := func(after string, want int64) {
		t.Helper()
		if saved := testkit.Must(browse.New(s.Pool).SavedBytes(t.Context(), []*catalog.Namespace{s.Namespace}))(t)[0]; saved != want {
			t.Errorf("after %s, %d bytes are saved, want %d", after, saved, want)
		}
	}
	s.hold("image", layer)
	s.hold("other", layer)
	expect("two holds", 0)
	testkit.Check(t, s.publish(s.manifest([]byte("m"), "", layer)))
	expect("a manifest and a hold", 0)
	testkit.Check(t, s.publish(s.manifest([]byte("n"), "", layer)))
	expect("a second manifest", 100)
	testkit.Must(s.Bookkeeper.Fold(t.Context()))(t)
	expect("a fold", 100)
}
