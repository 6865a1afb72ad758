package blob_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/blob/s3test"
	"github.com/purser-registry/purser/internal/testkit"
)

func keyIn(shard, number int) string { return fmt.Sprintf("%02x%030x", shard, number) }

func listed(t *testing.T, storage blob.Storage, shard int) []string {
	t.Helper()
	return testkit.Must(storage.Keys(t.Context(), shard))(t)
}

func TestStorageContract(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(*testing.T) (blob.Storage, error){
		"disk": func(t *testing.T) (blob.Storage, error) { return blob.OpenDisk(t.TempDir()) },
		"S3":   func(t *testing.T) (blob.Storage, error) { return blob.OpenS3(s3test.New(t).Config("some/prefix")) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			storage := testkit.Must(open(t))(t)
			t.Run("named files", func(t *testing.T) { checkFiles(t, storage) })
			t.Run("round trips", func(t *testing.T) { checkRoundTrips(t, storage) })
			t.Run("broken bodies", func(t *testing.T) { checkBrokenBodies(t, storage) })
			t.Run("absent keys", func(t *testing.T) { checkAbsent(t, storage, keyIn(3, 0)) })
		})
	}
}

func checkFiles(t *testing.T, storage blob.Storage) {
	ctx, stamps := t.Context(), map[string]bool{}
	expect := func(want string) {
		t.Helper()
		if got := testkit.Must(blob.ReadSmall(ctx, storage, "notes/a"))(t); string(got) != want {
			t.Errorf("the file holds %q, want %q", got, want)
		}
	}
	expect("")
	for _, content := range []string{"", "first", "the second"} {
		testkit.Check(t, storage.Write(ctx, "notes/a", strings.NewReader(content)))
		expect(content)
		entries := testkit.Must(storage.List(ctx, "notes"))(t)
		if len(entries) != 1 || entries[0].Name != "a" || stamps[entries[0].Stamp] {
			t.Fatalf("after %q the folder lists %v", content, entries)
		}
		stamps[entries[0].Stamp] = true
	}
	if err := storage.Write(ctx, "notes/a", io.MultiReader(strings.NewReader("half"), iotest.ErrReader(io.ErrUnexpectedEOF))); !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("a broken write got %v", err)
	}
	expect("the second")
	if !testkit.Must(blob.IsEmpty(ctx, storage))(t) {
		t.Error("a named file counts as a blob")
	}
	testkit.Check(t, errors.Join(storage.Delete(ctx, "notes/a"), storage.Delete(ctx, "notes/a")))
	expect("")
}

func checkRoundTrips(t *testing.T, storage blob.Storage) {
	for i, size := range []int{onDisk, blob.PartSize, 2*blob.PartSize + 1} {
		key, content := keyIn(1, i), noise(size)
		testkit.Check(t, storage.Put(t.Context(), key, iotest.DataErrReader(bytes.NewReader(content))))
		if got := testkit.Must(storage.Size(t.Context(), key))(t); got != int64(size) {
			t.Errorf("the size is %d, want %d", got, size)
		}
		opened := testkit.Must(storage.Open(t.Context(), key, int64(size)))(t)
		for _, span := range [][2]int{{0, size}, {size - 1, size}, {5, 100}, {size / 2, size}} {
			testkit.Must(opened.Seek(int64(span[0]-size), io.SeekEnd))(t)
			if got := testkit.Must(io.ReadAll(io.LimitReader(opened, int64(span[1]-span[0]))))(t); !bytes.Equal(got, content[span[0]:span[1]]) {
				t.Errorf("bytes %v of %d differ", span, size)
			}
		}
		if n, err := opened.Read(make([]byte, 1)); n != 0 || !errors.Is(err, io.EOF) {
			t.Errorf("past the end: got %d, %v", n, err)
		}
		testkit.Check(t, opened.Close())
		if got := listed(t, storage, 1); !slices.Equal(got, []string{key}) || len(listed(t, storage, 0)) > 0 {
			t.Errorf("the shard lists %v, want %s there alone", got, key)
		}
		testkit.Check(t, storage.Remove(t.Context(), key))
		checkAbsent(t, storage, key)
	}
}

func checkBrokenBodies(t *testing.T, storage blob.Storage) {
	for _, size := range []int{onDisk, blob.PartSize, blob.PartSize + onDisk} {
		key := keyIn(2, size)
		err := storage.Put(t.Context(), key, io.MultiReader(bytes.NewReader(noise(size)), iotest.ErrReader(io.ErrUnexpectedEOF)))
		if !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("after %d bytes: got %v, want the body's own error", size, err)
		}
		testkit.Check(t, storage.Remove(t.Context(), key))
		checkAbsent(t, storage, key)
	}
}

func checkAbsent(t *testing.T, storage blob.Storage, key string) {
	_, sizeErr := storage.Size(t.Context(), key)
	opened, readErr := storage.Open(t.Context(), key, onDisk)
	if readErr == nil {
		_, readErr = opened.Read(make([]byte, 1))
	}
	if !errors.Is(sizeErr, fs.ErrNotExist) || !errors.Is(readErr, fs.ErrNotExist) {
		t.Errorf("got %v and %v, want fs.ErrNotExist", sizeErr, readErr)
	}
	testkit.Check(t, storage.Remove(t.Context(), key))
}

func TestDiskOpensFilesForSendfile(t *testing.T) {
	t.Parallel()
	k := testkit.New(t)
	content := testkit.Must(k.Blobs.Open(t.Context(), &k.Upload(noise(onDisk)).Blob))(t)
	if _, ok := content.(*os.File); !ok {
		t.Errorf("got a %T", content)
	}
	testkit.Check(t, content.Close())
}
