package capacity

import (
	"cmp"
	"slices"
	"time"

	"github.com/purser-registry/purser/internal/blob"
)

// Use is something that Purser keeps on a disk.
type Use string

// Scratch is the data folder's spools and cached documents, which give way when the disk fills.
const (
	Blobs    Use = "BLOBS"
	Database Use = "DATABASE"
	Scratch  Use = "SCRATCH"
)

// Folder is where one use is on this node.
type Folder struct {
	Use  Use
	Path string
	// Reserve is the free space below which it takes nothing more.
	Reserve int64
}

// Disk is a file system that holds some of the folders.
type Disk struct {
	// Path is the first of them.
	Path                                           string
	Holds                                          []Use
	TotalBytes, UsedBytes, FreeBytes, ReserveBytes int64
	// Forecast is nil if it holds nothing that lasts.
	Forecast *Forecast
}

func disksOf(folders []Folder) (disks []*Disk, err error) {
	byDevice := map[uint64]*Disk{}
	for _, folder := range folders {
		space, err := blob.SpaceAt(folder.Path)
		if err != nil {
			return nil, err
		}
		disk := byDevice[space.Device]
		if disk == nil {
			disk = &Disk{Path: folder.Path, TotalBytes: space.Total, UsedBytes: space.Used, FreeBytes: space.Free}
			byDevice[space.Device], disks = disk, append(disks, disk)
		}
		disk.Holds, disk.ReserveBytes = append(disk.Holds, folder.Use), max(disk.ReserveBytes, folder.Reserve)
	}
	return disks, nil
}

// trends is the server's growth in a day. Inline blobs are part of both stored and database.
type trends struct{ stored, database, inline *int64 }

func (d *Disk) forecast(t trends, now time.Time) *Forecast {
	blobs, database := slices.Contains(d.Holds, Blobs), slices.Contains(d.Holds, Database)
	var perDay *int64
	switch {
	case !blobs && !database:
		return nil
	case !blobs:
		perDay = t.database
	case t.stored != nil:
		// The database's history may be the shorter, and until it has a trend the blobs' is the best there is.
		none := new(int64(0))
		perDay = new(*t.stored - *cmp.Or(t.inline, none))
		if database {
			*perDay += *cmp.Or(t.database, none)
		}
	}
	return forecast(d.FreeBytes-d.ReserveBytes, perDay, now)
}
