// Package archive reads the zips and gzipped tars that packages come in, within bounds of memory and work.
package archive

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/compress/gzip"

	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/fault"
)

const (
	// maxZipList bounds a zip's list of files, which is held in memory.
	maxZipList = 16 << 20
	// maxUnpacked bounds the work on an archive that unpacks to far more than it takes.
	maxUnpacked = 8 << 30
	// tarHeld is the size of document that a tar's reader is budgeted as. A tar takes long and little memory, and a zip the opposite.
	tarHeld = 1 << 20
)

var errUnpacksTooFar = fmt.Errorf("it unpacks to more than the limit of %d GiB", maxUnpacked>>30)

// Zip passes an open zip to use. Any error that is not storage's, or already explained, becomes Invalid and names the archive.
func Zip(ctx context.Context, memory *budget.Budget, name string, content io.ReadSeeker, use func(*zip.Reader) error) error {
	return read(ctx, memory, name, content, math.MaxInt64, func(from *source, size int64) error {
		from.left = maxZipList
		opened, err := zip.NewReader(from, size)
		if err != nil {
			return err
		}
		from.left = math.MaxInt64
		return use(opened)
	})
}

// Tar passes each entry of a gzipped tar to use. It reads to the end, where an archive that was cut short shows. Errors are as for Zip.
func Tar(ctx context.Context, memory *budget.Budget, name string, content io.ReadSeeker, use func(*tar.Header, io.Reader) error) error {
	return read(ctx, memory, name, content, tarHeld, func(from *source, size int64) error {
		unpacked, err := gzip.NewReader(bufio.NewReaderSize(io.NewSectionReader(from, 0, size), int(min(size, 256<<10))))
		scanned := &io.LimitedReader{R: unpacked, N: maxUnpacked}
		for entries := tar.NewReader(scanned); err == nil; {
			var entry *tar.Header
			if entry, err = entries.Next(); err == nil {
				err = use(entry, entries)
			} else if errors.Is(err, io.EOF) {
				_, err = io.Copy(io.Discard, scanned)
				break
			}
		}
		if scanned.N == 0 {
			return errUnpacksTooFar
		}
		return err
	})
}

// Entry reads one file of an archive whole.
func Entry(name string, content io.Reader, limit int64) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(content, limit+1))
	if int64(len(text)) > limit {
		return nil, fmt.Errorf("%.200s is larger than the limit of %s", name, humanize.IBytes(uint64(limit)))
	}
	return text, err
}

// ZipEntry is Entry for a file of a zip.
func ZipEntry(file *zip.File, limit int64) ([]byte, error) {
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return Entry(file.Name, content, limit)
}

// CheckEntries unpacks every file of a zip, and so finds one that is damaged.
func CheckEntries(opened *zip.Reader) error {
	left := uint64(maxUnpacked)
	for _, file := range opened.File {
		// The reader fails on a file that is longer than it claims.
		if file.UncompressedSize64 > left {
			return errUnpacksTooFar
		}
		left -= file.UncompressedSize64
		content, err := file.Open()
		if err == nil {
			_, err = io.Copy(io.Discard, content)
			err = cmp.Or(err, content.Close())
		}
		if err != nil {
			return fmt.Errorf("%.200s: %w", file.Name, err)
		}
	}
	return nil
}

// Invalid is the error for an archive that cannot be used.
func Invalid(name string, cause error) error {
	return fault.New(fault.Invalid, "%s is not a valid archive: %.500v", name, cause)
}

func read(ctx context.Context, memory *budget.Budget, name string, content io.ReadSeeker, mostHeld int64, use func(*source, int64) error) error {
	size, err := content.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	from := &source{ctx: ctx, content: content, position: size, left: math.MaxInt64}
	return memory.Stream(ctx, min(size, mostHeld), func() error {
		err := use(from, size)
		if _, explained := errors.AsType[*fault.Error](err); err == nil || explained {
			return err
		}
		return cmp.Or(from.failure, Invalid(name, err))
	})
}

// source reads stored bytes at any offset, up to a number of them. It keeps a failure of storage, which is not the archive's fault.
type source struct {
	ctx            context.Context
	content        io.ReadSeeker
	position, left int64
	failure        error
}

func (s *source) ReadAt(p []byte, offset int64) (n int, err error) {
	if s.left <= 0 || offset < 0 {
		return 0, fmt.Errorf("its list of files is damaged, or larger than the limit of %d MiB", maxZipList>>20)
	} else if err = s.ctx.Err(); err == nil && offset != s.position {
		_, err = s.content.Seek(offset, io.SeekStart)
	}
	if err == nil {
		n, err = io.ReadFull(s.content, p)
	}
	if s.position, s.left = offset+int64(n), s.left-int64(n); errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return n, io.EOF
	}
	s.failure = cmp.Or(s.failure, err)
	return n, err
}
