package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"io"
	"net/http"
	"syscall"
	"time"

	"github.com/opencontainers/go-digest"
)

// largeBlob is a block repeated, which differs from one upload to the next.
type largeBlob struct {
	size  int64
	block []byte
	// last is the path of what each server was last given.
	last map[*server]string
}

func (o *options) largeTransfers() []workload {
	large := &largeBlob{size: o.LargeMiB << 20, block: random(1 << 20), last: map[*server]string{}}
	return []workload{
		{name: "large upload, MB", suits: serverOf(oci), run: large.upload},
		{name: "large download, MB", suits: serverOf(oci), prepare: large.give, run: large.download},
	}
}

func (l *largeBlob) body() io.Reader {
	blocks := make([]io.Reader, l.size/int64(len(l.block)))
	for i := range blocks {
		blocks[i] = bytes.NewReader(l.block)
	}
	return io.MultiReader(blocks...)
}

func (l *largeBlob) rate(transfer func() error) (float64, error) {
	began := time.Now()
	err := transfer()
	return float64(l.size) / 1e6 / time.Since(began).Seconds(), err
}

func (l *largeBlob) upload(ctx context.Context, s *server) (float64, error) {
	copy(l.block, random(32))
	// A file server's figure is the disk's: the same bytes written to its folder and synced.
	if s.kind == fileServer {
		l.last[s] = "/" + rand.Text()
		return l.rate(func() error {
			defer syscall.Sync()
			return s.place(l.last[s], l.body())
		})
	}
	sum, err := digest.FromReader(l.body())
	if err != nil {
		return 0, err
	}
	l.last[s] = s.oci + "/large/blobs/" + sum.String()
	s.leftovers = append(s.leftovers, l.last[s])
	return l.rate(func() error { return s.pushBlob(ctx, "large", sum, l.body(), l.size) })
}

func (l *largeBlob) download(ctx context.Context, s *server) (float64, error) {
	return l.rate(func() error {
		_, err := s.send(ctx, http.MethodGet, l.last[s], "", nil, 0, io.Discard)
		return err
	})
}

func (l *largeBlob) give(ctx context.Context, s *server) (err error) {
	if l.last[s] == "" {
		_, err = l.upload(ctx, s)
	}
	return err
}
