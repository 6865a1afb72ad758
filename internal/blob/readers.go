package blob

import (
	"bytes"
	"io"
	"time"
)

type inlineContent struct{ *bytes.Reader }

func (inlineContent) Close() error { return nil }

// limitedReader fails, rather than ends, past its limit.
type limitedReader struct {
	body  io.Reader
	limit int64
	read  int64
}

func (l *limitedReader) Read(p []byte) (int, error) {
	n, err := l.body.Read(p)
	if l.read += int64(n); l.read > l.limit {
		return 0, TooLarge(l.limit)
	}
	return n, err
}

// renewingReader keeps a row from expiring under a slow, steady client.
type renewingReader struct {
	body    io.Reader
	renew   func() error
	every   time.Duration
	renewed time.Time
}

func (s *Store) renewing(body io.Reader, renew func() error) io.Reader {
	return &renewingReader{body: body, renew: renew, every: s.config.UploadTTL / 3, renewed: time.Now()}
}

func (r *renewingReader) Read(p []byte) (int, error) {
	if time.Since(r.renewed) > r.every {
		if err := r.renew(); err != nil {
			return 0, err
		}
		r.renewed = time.Now()
	}
	return r.body.Read(p)
}
