package cache

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/fault"
)

const (
	// inMemory is the size up to which a document is not worth a file.
	inMemory = 1 << 20
	// mostWithoutDisk is the size up to which one stays in memory while the disk is nearly full, so that reads go on.
	mostWithoutDisk = 96 << 20
	// diskLimit bounds all files together.
	diskLimit = 2 << 30
	// fileLifetime is how long a purged package can outlast its purge here.
	fileLifetime = 24 * time.Hour
	// newFile is how long a file is safe after its last write, in which it is opened.
	newFile = 5 * time.Second
)

// Disk keeps large documents that can be made again, so that all readers share one copy, also after
// a restart. It has no state but the folder, which several nodes may use.
type Disk struct {
	dir string
	// build is part of each name, since another program may render the same thing differently.
	build   string
	reserve int64
	making  singleflight.Group
}

// NewDisk returns a cache in dir. It leaves reserve bytes free there. It starts no file at twice that, and gives its room back at three times.
func NewDisk(dir string, reserve int64) (*Disk, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(program)
	if err != nil {
		return nil, err
	}
	return &Disk{dir: dir, build: fmt.Sprint(info.Size(), info.ModTime().UnixNano()), reserve: reserve}, nil
}

// Document is in memory, or else an open file of the caller's own.
type Document struct {
	Bytes []byte
	File  *os.File
}

// Content reads the document from its start.
func (d Document) Content() *io.SectionReader {
	if d.File == nil {
		return io.NewSectionReader(bytes.NewReader(d.Bytes), 0, int64(len(d.Bytes)))
	}
	size, _ := d.File.Seek(0, io.SeekEnd) // after a failure it reads as cut off
	return io.NewSectionReader(d.File, 0, size)
}

// Close frees the file, if there is one.
func (d Document) Close() { _ = d.File.Close() }

// Get returns the document under a key, and has write make it if need be. The key says all that it depends on.
func (d *Disk) Get(key string, write func(io.Writer) error) (Document, error) {
	name := filepath.Join(d.dir, fmt.Sprintf("%x", sha256.Sum256([]byte(d.build+"\x00"+key))))
	if file, err := os.Open(name); err == nil {
		return Document{File: file}, nil
	}
	made, err, _ := d.making.Do(name, func() (any, error) {
		// Synced first, or a power loss could leave half a document under the name.
		made, err := d.make(write, func(file *os.File) error {
			if err := file.Sync(); err != nil {
				return err
			}
			return os.Rename(file.Name(), name)
		})
		made.Close()
		return made, err
	})
	if small := made.(Document); err != nil || small.File == nil {
		return small, err
	}
	file, err := os.Open(name)
	return Document{File: file}, err
}

// Make returns a document that has no key, and goes when it is closed or no longer reachable.
func (d *Disk) Make(write func(io.Writer) error) (Document, error) {
	return d.make(write, func(*os.File) error { return nil })
}

func (d *Disk) make(write func(io.Writer) error, keep func(*os.File) error) (Document, error) {
	draft := &draft{disk: d, room: inMemory}
	buffered := bufio.NewWriter(draft)
	err := write(buffered)
	if err == nil {
		err = buffered.Flush()
	}
	if draft.File != nil {
		if err == nil {
			err = draft.flush()
		}
		if err == nil {
			err = keep(draft.File)
		}
		_ = os.Remove(draft.File.Name())
		draft.Bytes = nil
	}
	if err != nil {
		draft.Close()
		return Document{}, err
	}
	return draft.Document, nil
}

// draft moves to a file once it is large, and goes on using its memory as a buffer.
type draft struct {
	Document
	disk *Disk
	room int
}

func (d *draft) Write(p []byte) (n int, err error) {
	if d.Bytes = append(d.Bytes, p...); len(d.Bytes) <= d.room {
		return len(p), nil
	} else if d.File == nil {
		if err := cmp.Or(os.MkdirAll(d.disk.dir, 0o700), d.disk.trim()); fault.Unless(fault.StorageFull, err) != nil {
			return 0, err
		} else if free, _ := blob.FreeSpace(d.disk.dir); free <= 2*d.disk.reserve && d.room < mostWithoutDisk {
			d.room = mostWithoutDisk
			return len(p), nil
		} else if d.File, err = os.CreateTemp(d.disk.dir, "draft-"); err != nil {
			return 0, err
		}
	}
	return len(p), d.flush()
}

func (d *draft) flush() error {
	_, err := blob.Sparing(d.File, d.disk.dir, d.disk.reserve, 0).Write(d.Bytes)
	d.Bytes = d.Bytes[:0]
	return err
}

// KeepTrim makes room also while nothing is written, until ctx ends.
func (d *Disk) KeepTrim(ctx context.Context) {
	for ticks := time.Tick(time.Minute); ; {
		select {
		case <-ticks:
			_ = d.trim() // the next write reports it
		case <-ctx.Done():
			return
		}
	}
}

// trim removes the oldest files, until the rest are young enough and have room.
func (d *Disk) trim() error {
	entries, err := os.ReadDir(d.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	var files []fs.FileInfo
	var total int64
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files, total = append(files, info), total+info.Size()
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	free, unknown := blob.FreeSpace(d.dir)
	surplus := max(total-diskLimit, 3*d.reserve-free)
	for _, file := range files {
		if age := time.Since(file.ModTime()); age > fileLifetime || surplus > 0 && age > newFile {
			_ = os.Remove(filepath.Join(d.dir, file.Name())) // another node may have been first
			surplus -= file.Size()
		}
	}
	return cmp.Or(err, unknown)
}
