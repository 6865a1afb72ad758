package backup

import (
	"encoding/hex"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/purser-registry/purser/internal/blob"
)

// FuzzBlobList requires that a list is read as it was written, or else refused.
func FuzzBlobList(f *testing.F) {
	line := strings.Repeat("0a", 16) + "\t" + strings.Repeat("1b", 32) + "\t20000\n"
	f.Add(line+line, uint8(2))
	f.Add(line, uint8(2))
	f.Add("../"+line, uint8(1))
	f.Add(strings.Replace(line, "20000", "20x00", 1), uint8(1))
	f.Add(strings.Replace(line, "20000", "-1", 1), uint8(1))
	f.Add(line+"x\n"+line, uint8(1))
	packer, err := zstd.NewWriter(nil, zstd.WithZeroFrames(true))
	if err != nil {
		f.Fatal(err)
	}
	dir := f.TempDir()
	if err := os.Mkdir(filepath.Join(dir, snapshotsDir), 0o700); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, list string, count uint8) {
		if err := os.WriteFile(filepath.Join(dir, snapshotsDir, blobListFile), packer.EncodeAll([]byte(list), nil), 0o600); err != nil {
			t.Fatal(err)
		}
		var read []string
		err := (&Snapshot{files: blob.Folder(dir), Blobs: int64(count)}).eachBlob(t.Context(), func(listed *blob.Blob) error {
			if !filepath.IsLocal(listed.StorageKey) || listed.Size < 0 {
				t.Errorf("got %+v", listed)
			}
			read = append(read, listed.StorageKey+"\t"+hex.EncodeToString(listed.SHA256)+"\t"+strconv.FormatInt(listed.Size, 10))
			return nil
		})
		written := strings.TrimSuffix(strings.ReplaceAll(list+"\n", "\r\n", "\n"), "\n")
		if err == nil && (len(read) != int(count) || strings.Join(read, "\n") != strings.TrimSuffix(written, "\n")) {
			t.Errorf("read as %q", read)
		}
	})
}
