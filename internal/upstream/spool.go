package upstream

import (
	"errors"
	"io"
	"os"
	"sync"

	"github.com/purser-registry/purser/internal/blob"
)

// spool is a download so far. Each client reads it at its own pace, so a slow one holds up nobody.
type spool struct {
	backing *os.File
	writer  io.Writer
	mutex   sync.Mutex
	size    int64
	// grown is closed, and replaced, at each write.
	grown chan struct{}
}

// open makes a file without a name, so that a crash leaves nothing behind.
func (s *spool) open(dir string, reserve int64) (err error) {
	if s.backing, err = os.CreateTemp(dir, ".download-"); err != nil {
		return err
	}
	s.writer, s.grown = blob.Sparing(s.backing, dir, reserve, streamFrom), make(chan struct{})
	return os.Remove(s.backing.Name())
}

func (s *spool) close() {
	if s.backing != nil {
		_ = s.backing.Close()
	}
}

func (s *spool) append(p []byte) (size int64, err error) {
	n, err := s.writer.Write(p)
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.size += int64(n)
	close(s.grown)
	s.grown = make(chan struct{})
	return s.size, err
}

func (s *spool) progress() (size int64, grown <-chan struct{}) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.size, s.grown
}

// Spooled reads what has arrived so far.
func (s *spool) Spooled() *io.SectionReader {
	size, _ := s.progress()
	return io.NewSectionReader(s.backing, 0, size)
}

// spooling copies what is read of a body to a spool. Its first failure is also that of every later read.
type spooling struct {
	body    io.Reader
	spool   *spool
	grew    func()
	check   func(size int64) error
	failure error
}

func (s *spooling) Read(p []byte) (int, error) {
	if s.failure != nil {
		return 0, s.failure
	}
	n, err := s.body.Read(p)
	if n > 0 {
		s.grew()
	}
	size, failure := s.spool.append(p[:n])
	if failure == nil {
		failure = s.check(size)
	}
	if failure == nil && !errors.Is(err, io.EOF) {
		failure = err
	}
	if s.failure = failure; failure != nil {
		return 0, failure
	}
	return n, err
}
