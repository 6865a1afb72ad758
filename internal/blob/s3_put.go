package blob

import (
	"bufio"
	"context"
	"crypto/md5"
	"encoding/base64"
	"errors"
	"io"
	"os"
	"time"

	"github.com/minio/minio-go/v7"
	"golang.org/x/sync/errgroup"
)

const (
	// PartSize is the same for every part but the last, as some servers require.
	PartSize    = 16 << 20
	mostParts   = 10_000
	partsAtOnce = 3
	// joinPatience is how long a server may take to join the parts.
	joinPatience = 5 * time.Minute
)

// Put implements Storage.
func (s *S3) Put(ctx context.Context, key string, content io.Reader) error {
	return s.Write(ctx, nameOf(key), content)
}

// Write sends one part as a plain object, and more as a multipart upload. Parts wait in files rather
// than in memory, which many slow clients could exhaust, and so can be sent again.
func (s *S3) Write(ctx context.Context, name string, content io.Reader) error {
	source := bufio.NewReaderSize(content, 64<<10)
	first, err := s.spool(source)
	if err != nil {
		return err
	}
	defer first.file.Close()
	if first.last {
		return s.putWhole(ctx, s.prefix+name, first.content)
	}
	return s.putParts(ctx, s.prefix+name, first, source)
}

type part struct {
	file    *os.File
	content *io.SectionReader
	last    bool
}

func (s *S3) spool(source *bufio.Reader) (*part, error) {
	file, err := os.CreateTemp(s.spoolDir, "part-")
	if err != nil {
		return nil, err
	}
	var size int64
	if err = os.Remove(file.Name()); err == nil {
		size, err = io.CopyBuffer(struct{ io.Writer }{file}, io.LimitReader(source, PartSize), make([]byte, source.Size()))
	}
	if err == nil && size == PartSize {
		_, err = source.Peek(1)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		_ = file.Close()
		return nil, err
	}
	return &part{file: file, content: io.NewSectionReader(file, 0, size), last: size < PartSize || err != nil}, nil
}

func (s *S3) putWhole(ctx context.Context, name string, content *io.SectionReader) error {
	return s.send(ctx, content, func(ctx context.Context, body io.Reader, sum string) error {
		_, err := s.client.PutObject(ctx, s.bucket, name, body, content.Size(), sum, "", minio.PutObjectOptions{ContentType: opaqueType, DisableContentSha256: true})
		return err
	})
}

func (s *S3) putParts(ctx context.Context, name string, first *part, source *bufio.Reader) error {
	var id string
	err := s.call(ctx, func(ctx context.Context) (err error) {
		id, err = s.client.NewMultipartUpload(ctx, s.bucket, name, minio.PutObjectOptions{ContentType: opaqueType})
		return err
	})
	if err != nil {
		return err
	}
	var sent []*minio.CompletePart
	group, sending := errgroup.WithContext(ctx)
	group.SetLimit(partsAtOnce)
	for next := first; err == nil; next, err = s.spool(source) {
		receipt := &minio.CompletePart{PartNumber: len(sent) + 1}
		sent = append(sent, receipt)
		current := next
		group.Go(func() error {
			defer current.file.Close()
			if receipt.PartNumber > mostParts {
				return TooLarge(mostParts * PartSize)
			}
			return s.send(sending, current.content, func(ctx context.Context, body io.Reader, sum string) error {
				stored, err := s.client.PutObjectPart(ctx, s.bucket, name, id, receipt.PartNumber, body, current.content.Size(),
					minio.PutObjectPartOptions{Md5Base64: sum, DisableContentSha256: true})
				receipt.ETag = stored.ETag
				return err
			})
		})
		if current.last || sending.Err() != nil {
			err = context.Cause(sending)
			break
		}
	}
	if failure := group.Wait(); err != nil {
		return err
	} else if failure != nil {
		return failure
	}
	return s.join(ctx, name, id, sent)
}

func (s *S3) join(ctx context.Context, name, id string, sent []*minio.CompletePart) error {
	parts := make([]minio.CompletePart, len(sent))
	for i, receipt := range sent {
		parts[i] = *receipt
	}
	ctx, cancel := context.WithTimeoutCause(ctx, min(s3Patience+time.Duration(len(parts))*time.Second, joinPatience), errSilent)
	defer cancel()
	_, err := s.client.CompleteMultipartUpload(ctx, s.bucket, name, id, parts, minio.PutObjectOptions{})
	return s.explain(ctx, err)
}

// send gives request a body and the MD5 that the server checks it against, and ends it if it stalls.
func (s *S3) send(ctx context.Context, content *io.SectionReader, request func(ctx context.Context, body io.Reader, sum string) error) error {
	hash := md5.New()
	if _, err := io.Copy(hash, io.NewSectionReader(content, 0, content.Size())); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	// The socket's buffers hide the progress of the last megabytes.
	body := &movingBody{content: content, patience: s3Patience + time.Duration(content.Size()>>20)*time.Second}
	body.stalled = time.AfterFunc(body.patience, func() { cancel(errSilent) })
	defer body.stalled.Stop()
	return s.explain(ctx, request(ctx, io.NewSectionReader(body, 0, content.Size()), base64.StdEncoding.EncodeToString(hash.Sum(nil))))
}

type movingBody struct {
	content  io.ReaderAt
	patience time.Duration
	stalled  *time.Timer
}

func (m *movingBody) ReadAt(p []byte, offset int64) (int, error) {
	m.stalled.Reset(m.patience)
	return m.content.ReadAt(p, offset)
}
