package cache

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

func TestALargeDocumentIsMadeOnceAndOutlastsARestart(t *testing.T) {
	dir, large, made := t.TempDir(), bytes.Repeat([]byte("0123456789"), inMemory/4), 0
	get := func(key string, content []byte, failure error) error {
		t.Helper()
		disk, err := NewDisk(dir, 0)
		if err != nil {
			t.Fatal(err)
		}
		document, err := disk.Get(key, func(w io.Writer) error {
			made++
			for chunk := range slices.Chunk(content, 1000) {
				_, _ = w.Write(chunk)
			}
			return failure
		})
		if err != nil {
			return err
		}
		defer document.Close()
		if got, _ := io.ReadAll(document.Content()); !bytes.Equal(got, content) {
			t.Errorf("%s has %d bytes, want %d", key, len(got), len(content))
		}
		return nil
	}
	expect := func(wantMade, wantFiles int) []os.DirEntry {
		t.Helper()
		files, _ := os.ReadDir(dir)
		if made != wantMade || len(files) != wantFiles {
			t.Fatalf("%d were made and %d are kept, want %d and %d", made, len(files), wantMade, wantFiles)
		}
		return files
	}
	if err := errors.Join(get("a", large, nil), get("a", large, nil), get("small", large[:inMemory], nil)); err != nil || get("b", large, io.ErrNoProgress) == nil {
		t.Fatal(err)
	}
	first, longAgo := filepath.Join(dir, expect(3, 1)[0].Name()), time.Now().Add(-fileLifetime-time.Minute)
	if err := errors.Join(os.Chtimes(first, longAgo, longAgo), get("b", large, nil)); err != nil {
		t.Fatal(err)
	}
	second, lately := filepath.Join(dir, expect(4, 1)[0].Name()), time.Now().Add(-time.Minute)
	full, _ := NewDisk(dir, 1<<60)
	if err := os.Chtimes(second, lately, lately); err != nil {
		t.Fatal(err)
	} else if held, err := full.Make(func(w io.Writer) error { _, err := w.Write(large); return err }); !bytes.Equal(held.Bytes, large) {
		t.Errorf("on a full disk, %d bytes are in memory: %v", len(held.Bytes), err)
	}
	expect(4, 0)
}
