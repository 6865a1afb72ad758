package budget

import (
	"bytes"
	"context"
	"io"
	"os"

	"github.com/purser-registry/purser/internal/blob"
)

// Spool holds a document that is arriving or being sent: in memory while it is small, and then in a file without a name.
type Spool struct {
	budget        *Budget
	head          bytes.Buffer
	file          *os.File
	writer        io.Writer
	size, charged int64
}

// NewSpool returns an empty spool, which the caller closes.
func (b *Budget) NewSpool() *Spool { return &Spool{budget: b} }

func (s *Spool) Write(p []byte) (n int, err error) {
	if s.file == nil && s.size+int64(len(p)) > Small {
		if err := s.spill(); err != nil {
			return 0, err
		}
	}
	if s.file == nil {
		n, err = s.head.Write(p)
	} else if s.budget.spooled.Load() > mostSpooled {
		return 0, ErrBusy
	} else {
		n, err = s.writer.Write(p)
		s.budget.spooled.Add(int64(n))
		s.charged += int64(n)
	}
	s.size += int64(n)
	return n, err
}

func (s *Spool) spill() (err error) {
	if s.file, err = os.CreateTemp(s.budget.dir, ".document-"); err != nil {
		return err
	}
	if err := os.Remove(s.file.Name()); err != nil {
		return err
	}
	s.writer = blob.Sparing(s.file, s.budget.dir, s.budget.reserve, Small)
	_, err = s.head.WriteTo(s.writer)
	s.head = bytes.Buffer{}
	return err
}

// ReadFrom fills an empty spool. A small document needs no buffer to pass through.
func (s *Spool) ReadFrom(content io.Reader) (_ int64, err error) {
	if s.size, err = s.head.ReadFrom(io.LimitReader(content, Small)); err == nil && s.size == Small {
		_, err = io.Copy(struct{ io.Writer }{s}, content)
	}
	return s.size, err
}

// Content reads what has been written, from its start.
func (s *Spool) Content() *io.SectionReader {
	if s.file == nil {
		return io.NewSectionReader(bytes.NewReader(s.head.Bytes()), 0, s.size)
	}
	return io.NewSectionReader(s.file, 0, s.size)
}

// Parse is the budget's, for what has been written.
func (s *Spool) Parse(ctx context.Context, use func(body []byte) error) error {
	if s.file == nil {
		return use(s.head.Bytes())
	}
	return s.budget.Parse(ctx, s.Content(), s.size, use)
}

// Close frees the file.
func (s *Spool) Close() {
	if s.file != nil {
		_ = s.file.Close()
		s.budget.spooled.Add(-s.charged)
	}
}
