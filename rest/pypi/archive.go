package pypi

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/purser-registry/purser/internal/fault"
)

const (
	// maxMetadataSize includes the README.
	maxMetadataSize = 4 << 20
	// maxZipRead bounds what is read of a zip, its list of files above all, which is held in memory.
	maxZipRead = 16 << 20
	// maxScannedSize bounds the work on an sdist that unpacks to far more than it takes.
	maxScannedSize = 8 << 30
)

var (
	wheelMetadata = regexp.MustCompile(`^[^/]+\.dist-info/METADATA$`)
	sdistMetadata = regexp.MustCompile(`^(\./)?[^/]+/PKG-INFO$`)
)

// metadataOf returns the core metadata in a wheel or an sdist. It returns Invalid.
func (s *server) metadataOf(ctx context.Context, filename string, archive io.ReadSeeker) (text []byte, err error) {
	size, err := archive.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, err
	}
	source := &seeking{ReadSeeker: archive, position: size, left: maxZipRead}
	// A tar takes long and little memory, and a zip the opposite.
	held := size
	if strings.HasSuffix(filename, ".tar.gz") {
		held = min(size, maxMetadataSize/4)
	}
	err = s.Budget.Stream(ctx, held, func() (err error) {
		if strings.HasSuffix(filename, ".whl") {
			text, err = fromZip(source, size, wheelMetadata)
		} else if strings.HasSuffix(filename, ".zip") {
			text, err = fromZip(source, size, sdistMetadata)
		} else {
			source.left = size + 1
			text, err = fromTar(io.NewSectionReader(source, 0, size))
		}
		if err != nil {
			return cmp.Or(source.failure, fault.New(fault.Invalid, "%s is not a valid archive: %v", filename, err))
		}
		return nil
	})
	return text, err
}

var errNoMetadata = errors.New("it must hold one *.dist-info/METADATA if it is a wheel, and otherwise a PKG-INFO in its top folder")

func fromZip(archive io.ReaderAt, size int64, pattern *regexp.Regexp) ([]byte, error) {
	opened, err := zip.NewReader(archive, size)
	if err != nil {
		return nil, err
	}
	found := slices.DeleteFunc(opened.File, func(each *zip.File) bool { return !pattern.MatchString(each.Name) })
	if len(found) != 1 {
		return nil, errNoMetadata
	}
	entry, err := found[0].Open()
	if err != nil {
		return nil, err
	}
	return readMetadata(entry)
}

// fromTar reads to the end, where an archive that was cut short shows.
func fromTar(archive io.Reader) (text []byte, err error) {
	unpacked, err := gzip.NewReader(bufio.NewReaderSize(archive, 256<<10))
	scanned := io.LimitReader(unpacked, maxScannedSize)
	for entries := tar.NewReader(scanned); err == nil; {
		var entry *tar.Header
		if entry, err = entries.Next(); errors.Is(err, io.EOF) && text != nil {
			_, err = io.Copy(io.Discard, scanned)
			return text, err
		} else if errors.Is(err, io.EOF) {
			err = errNoMetadata
		} else if err == nil && text == nil && sdistMetadata.MatchString(entry.Name) {
			text, err = readMetadata(entries)
		}
	}
	return nil, err
}

func readMetadata(entry io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(entry, maxMetadataSize+1))
	if len(text) > maxMetadataSize {
		return nil, fmt.Errorf("its metadata is larger than the limit of %d MiB", maxMetadataSize>>20)
	}
	return text, err
}

// seeking reads stored bytes at any offset, up to a number of them. It keeps a failure of storage, which is not the archive's fault.
type seeking struct {
	io.ReadSeeker
	position, left int64
	failure        error
}

func (s *seeking) ReadAt(p []byte, offset int64) (n int, err error) {
	if s.left <= 0 || offset < 0 {
		return 0, fmt.Errorf("its list of files is damaged, or larger than the limit of %d MiB", maxZipRead>>20)
	} else if offset != s.position {
		_, err = s.Seek(offset, io.SeekStart)
	}
	if err == nil {
		n, err = io.ReadFull(s, p)
	}
	if s.position, s.left = offset+int64(n), s.left-int64(n); errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return n, io.EOF
	}
	s.failure = cmp.Or(s.failure, err)
	return n, err
}
