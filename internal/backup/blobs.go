package backup

import (
	"bytes"
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"strings"

	"github.com/purser-registry/purser/internal/blob"
)

// A file can decay without a change to its size or time. So each run also hashes a share of the
// files: about leastHashed bytes, or more if it would take over longestRound runs to hash them all.
const (
	leastHashed  = 64 << 20
	longestRound = 16
)

func (s *Snapshot) isTurnOf(sum []byte) bool {
	round := min(s.Bytes/leastHashed+1, longestRound)
	return int64(sum[1])%round == s.Sequence%round
}

// copyBlobs makes sure that the backup has a whole file for each of the snapshot's blobs.
func (b Backup) copyBlobs(ctx context.Context, s *Snapshot) (Transfer, error) {
	copying, ctx := newTransfer(ctx)
	var shard []*blob.Blob
	flush := func() {
		if wanted := shard; len(wanted) > 0 {
			copying.Go(func() error { return b.copyShard(ctx, s, wanted, copying) })
		}
		shard = nil
	}
	err := s.eachBlob(ctx, func(each *blob.Blob) error {
		if len(shard) > 0 && shard[0].SHA256[0] != each.SHA256[0] {
			flush()
		}
		shard = append(shard, each)
		return ctx.Err()
	})
	if err == nil {
		flush()
	}
	return copying.finish(err)
}

// stamps holds each file's blob.Entry.Stamp by its name.
type stamps map[string]string

// listShard also clears away what a killed run was writing.
func listShard(ctx context.Context, files blob.Files, first byte) (stamps, error) {
	folder := fmt.Sprintf("blobs/%02x", first)
	entries, err := files.List(ctx, folder)
	found := stamps{}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name, fmt.Sprintf(".%02x", first)) {
			found[entry.Name] = entry.Stamp
		} else if err := files.Delete(ctx, folder+"/"+entry.Name); err != nil {
			return nil, err
		}
	}
	return found, err
}

// copyShard takes blobs whose hashes begin with the same byte, in order.
func (b Backup) copyShard(ctx context.Context, s *Snapshot, wanted []*blob.Blob, copying *transfer) error {
	first := wanted[0].SHA256[0]
	record := fmt.Sprintf("checked/%02x", first)
	present, err := listShard(ctx, b.Files, first)
	if err != nil {
		return err
	}
	recorded, err := blob.ReadSmall(ctx, b.Files, record)
	if err != nil {
		return err
	}
	// Without a record that can be read, every file is hashed.
	checked, whole, wrote := stamps{}, stamps{}, false
	_ = json.Unmarshal(recorded, &checked)
	for len(wanted) > 0 {
		// Each namespace has a copy of its own, and any will do.
		copies := 1
		for copies < len(wanted) && bytes.Equal(wanted[copies].SHA256, wanted[0].SHA256) {
			copies++
		}
		each, name := wanted[0], hex.EncodeToString(wanted[0].SHA256)
		stamp, there := present[name]
		var copied bool
		if err = nil; !there || stamp != checked[name] || s.isTurnOf(each.SHA256) {
			copied, err = b.checkOrCopy(ctx, wanted[:copies], there)
		}
		if err == nil {
			whole[name], wrote = stamp, wrote || copied
		}
		if err := copying.count(each, copied, err); err != nil {
			return err
		}
		b.Meter.Add(each.Size * int64(copies))
		wanted = wanted[copies:]
	}
	if wrote {
		if present, err = listShard(ctx, b.Files, first); err != nil {
			return err
		}
		for name := range whole {
			whole[name] = present[name]
		}
	}
	if maps.Equal(whole, checked) {
		return nil
	}
	if recorded, err = json.Marshal(whole); err != nil {
		return err
	}
	return b.Files.Write(ctx, record, bytes.NewReader(recorded))
}

func (b Backup) checkOrCopy(ctx context.Context, copies []*blob.Blob, there bool) (copied bool, err error) {
	name := blobPath(copies[0].SHA256)
	if there {
		err := readBlob(ctx, b.Files, copies[0], func(content io.Reader) error {
			_, err := io.Copy(io.Discard, content)
			return err
		})
		if !blob.IsDamage(err) {
			return false, err
		}
	}
	for _, each := range copies {
		err = blob.ReadChecked(ctx, b.Blobs.Storage(), each, func(content io.Reader) error { return b.Files.Write(ctx, name, content) })
		if !blob.IsDamage(err) {
			break
		}
	}
	return err == nil, err
}

// readBlob gives use a blob's file in the backup, as blob.Checked does.
func readBlob(ctx context.Context, files blob.Files, wanted *blob.Blob, use func(io.Reader) error) error {
	file, err := files.Read(ctx, blobPath(wanted.SHA256))
	if errors.Is(err, fs.ErrNotExist) {
		return blob.Missing
	} else if err != nil {
		return err
	}
	defer file.Close()
	return use(blob.Checked(ctx, file, wanted.SHA256))
}
