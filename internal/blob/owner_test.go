package blob_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

func expectError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an error with %q", err, text)
	}
}

func TestADatabaseAndItsStorageAreTiedFromTheFirstStart(t *testing.T) {
	t.Parallel()
	k, ctx := testkit.New(t), t.Context()
	elsewhere := blob.NewStore(k.Pool, testkit.Must(blob.OpenDisk(t.TempDir()))(t), blob.Config{})
	expectError(t, elsewhere.Claim(ctx), "every node needs the same storage")
	other := pgtest.New(t)
	testkit.Must(other.Exec(ctx, `UPDATE storage_owner SET id = gen_random_uuid()`))(t)
	stranger := blob.NewStore(other, k.Blobs.Storage(), blob.Config{})
	expectError(t, stranger.Claim(ctx), "belong to another database")
	expectError(t, stranger.Adopt(ctx), "belong to another database")
	testkit.Check(t, errors.Join(k.Blobs.Claim(ctx), k.Blobs.Confirm(ctx)))

	testkit.Check(t, os.Remove(filepath.Join(k.BlobDir, "owner")))
	expectError(t, k.Blobs.Probe(ctx), "has lost its file")
	expectError(t, k.Blobs.Confirm(ctx), "purser storage adopt")
	k.Upload(noise(onDisk))
	expectError(t, stranger.Claim(ctx), "blobs that this database does not know")
	testkit.Check(t, errors.Join(k.Blobs.Adopt(ctx), k.Blobs.Probe(ctx)))
}

func TestDoubtLastsUntilAnAdoption(t *testing.T) {
	t.Parallel()
	k, ctx := testkit.New(t), t.Context()
	for name, spoil := range map[string]func(lease, owner string) (string, string){
		"names another database": func(lease, owner string) (string, string) {
			return strings.Replace(lease, `"database":"`, `"database":"1`, 1), owner
		},
		"another state": func(lease, owner string) (string, string) {
			return strings.Replace(lease, `"token":"`, `"token":"1`, 1), owner
		},
		"a later state": func(lease, owner string) (string, string) { return lease, strings.TrimSpace(owner) + " 99\r\n" },
	} {
		read := func(name string) string { return string(testkit.Must(blob.ReadSmall(ctx, k.Blobs.Storage(), name))(t)) }
		write := func(lease, owner string) {
			testkit.Check(t, k.Blobs.Storage().Write(ctx, "lease", strings.NewReader(lease)))
			testkit.Check(t, k.Blobs.Storage().Write(ctx, "owner", strings.NewReader(owner)))
		}
		lease, owner := read("lease"), read("owner")
		session := testkit.Must(k.Blobs.StartSession(ctx, k.Namespace.ID, k.NewRepository(catalog.NewRepository{Name: strings.ReplaceAll(name, " ", "-"), Format: "TEST"}).ID, "app", 0))(t)
		testkit.Check(t, k.Blobs.Append(ctx, session, strings.NewReader(string(noise(onDisk))), noLimit))

		write(spoil(lease, owner))
		testkit.Check(t, k.Blobs.Claim(ctx))
		testkit.Check(t, k.Blobs.EndSession(ctx, session))
		write(lease, owner)
		_, removal := k.Blobs.RemoveUnused(ctx)
		_, renewal := k.Blobs.RenewLease(ctx)
		expectError(t, removal, name)
		expectError(t, renewal, name)
		if k.StoredFiles() != 1 || len(testkit.Must(k.Blobs.Status(ctx))(t).Paused) != 1 {
			t.Errorf("%s: bytes were removed, or the status does not tell", name)
		}

		testkit.Check(t, k.Blobs.Adopt(ctx))
		if testkit.Must(k.Blobs.RemoveUnused(ctx))(t); k.StoredFiles() != 0 {
			t.Errorf("%s: nothing is removed after the adoption", name)
		}
	}
}

func TestANodeWatchesForAsLongAsTheLeasesWriterNeeds(t *testing.T) {
	t.Parallel()
	k, ctx := testkit.New(t), t.Context()
	lease := string(testkit.Must(blob.ReadSmall(ctx, k.Blobs.Storage(), "lease"))(t))
	lease = strings.NewReplacer(`"serverStart":"`, `"serverStart":"1`, `"periodNanos":`, `"periodNanos":99`).Replace(lease)
	testkit.Check(t, k.Blobs.Storage().Write(ctx, "lease", strings.NewReader(lease)))
	hasty := blob.NewStore(k.Pool, k.Blobs.Storage(), blob.Config{Period: time.Nanosecond})
	for range 2 {
		if _, err := hasty.RenewLease(ctx); !errors.Is(err, blob.ErrWatching) {
			t.Errorf("got %v", err)
		}
	}
	testkit.Check(t, blob.NewStore(k.Pool, k.Blobs.Storage(), blob.Config{Alone: true}).Confirm(ctx))
}

func TestTheSameBytesRepairWhatNobodyHasNoticed(t *testing.T) {
	t.Parallel()
	k, ctx := testkit.New(t), t.Context()
	repository := k.NewRepository(catalog.NewRepository{Name: "one", Format: "TEST"})
	publish := func(pkg string) *catalog.File {
		testkit.Check(t, k.Publish(repository, catalog.Publication{Package: pkg, Files: []catalog.NewFile{{Name: "file", Upload: k.Upload(noise(onDisk))}}}))
		return testkit.Must(k.Catalog.File(ctx, repository.Target(pkg), catalog.FileRef{Name: "file"}))(t)
	}
	first := publish("first")
	path := filepath.Join(k.BlobDir, first.Blob.StorageKey[:2], first.Blob.StorageKey)
	for name, damage := range map[string]func() error{
		"missing":   func() error { return os.Remove(path) },
		"cut short": func() error { return os.Truncate(path, 10) },
		"decayed":   func() error { return os.WriteFile(path, make([]byte, onDisk), 0o600) },
	} {
		testkit.Check(t, damage())
		for _, file := range []*catalog.File{publish(name), first} {
			if err := blob.CheckHash(ctx, k.Blobs.Storage(), &file.Blob); err != nil || k.StoredFiles() != 1 {
				t.Errorf("%s: %v, with %d files in storage", name, err, k.StoredFiles())
			}
		}
	}
	k.CheckBooks()
}
