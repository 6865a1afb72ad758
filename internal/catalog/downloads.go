package catalog

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/purser-registry/purser/internal/catalog/catalogdb"
)

// downloadBatchSize is small because a push waits for a batch that has its package.
const downloadBatchSize = 100

// downloadLog gathers download times, so that no request waits for them to be written.
type downloadLog struct {
	mutex sync.Mutex
	times map[int64]time.Time
}

func (d *downloadLog) note(versionID int64, at time.Time) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	if d.times == nil {
		d.times = map[int64]time.Time{}
	}
	if at.After(d.times[versionID]) {
		d.times[versionID] = at
	}
}

func (d *downloadLog) take() map[int64]time.Time {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	taken := d.times
	d.times = nil
	return taken
}

// NoteDownload remembers that a client has just used a file's version.
func (c *Catalog) NoteDownload(file *File) {
	if file.VersionID != 0 {
		c.downloads.note(file.VersionID, time.Now())
	}
}

// FlushDownloads writes the download times noted so far. What it cannot write stays for the next call.
func (c *Catalog) FlushDownloads(ctx context.Context) error {
	times := c.downloads.take()
	var failure error
	for ids := range slices.Chunk(slices.Collect(maps.Keys(times)), downloadBatchSize) {
		batch := catalogdb.StampDownloadsParams{Ids: ids}
		for _, id := range ids {
			batch.Times = append(batch.Times, times[id])
		}
		unwritten, err := c.queries.StampDownloads(ctx, batch)
		if err != nil {
			unwritten, failure = ids, err
		}
		for _, id := range unwritten {
			c.downloads.note(id, times[id])
		}
	}
	return failure
}
