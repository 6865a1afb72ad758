package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/minio/minio-go/v7"
)

// Object reads a blob in a bucket by ranges. A connection that breaks, as one does that a slow client
// leaves idle, is picked up where it stopped.
type Object struct {
	ctx     context.Context
	storage *S3
	name    string
	size    int64
	offset  int64
	// end is where the range that was asked for stops.
	end     int64
	current *transfer
	failure error
}

// transfer is one response.
type transfer struct {
	ctx     context.Context
	cancel  context.CancelCauseFunc
	stalled *time.Timer
	body    io.ReadCloser
	start   int64
}

// Fetch asks for the next length bytes now. Without it the first read asks for all that is left.
func (o *Object) Fetch(length int64) error {
	_ = o.Close()
	if o.end = min(o.offset+length, o.size); o.end <= o.offset {
		return nil
	}
	var options minio.GetObjectOptions
	options.Set("Range", fmt.Sprintf("bytes=%d-%d", o.offset, o.end-1))
	size, err := o.request(options)
	if minio.ToErrorResponse(err).StatusCode == http.StatusRequestedRangeNotSatisfiable || err == nil && size != o.end-o.offset {
		o.failure = fmt.Errorf("%s in the bucket %s is not %d bytes long; run purser verify", o.name, o.storage.bucket, o.size)
	} else {
		o.failure = o.storage.explain(o.current.ctx, err)
	}
	if o.failure != nil {
		_ = o.Close()
	}
	return o.failure
}

// request begins a transfer, and returns its length.
func (o *Object) request(options minio.GetObjectOptions) (int64, error) {
	current := &transfer{start: o.offset}
	current.ctx, current.cancel = context.WithCancelCause(o.ctx)
	current.stalled = time.AfterFunc(s3Patience, func() { current.cancel(errSilent) })
	defer current.stalled.Stop()
	body, info, _, err := o.storage.client.GetObject(current.ctx, o.storage.bucket, o.name, options)
	current.body, o.current = body, current
	return info.Size, err
}

func (o *Object) Read(p []byte) (int, error) {
	for o.failure == nil {
		if o.offset >= o.size {
			return 0, io.EOF
		}
		if o.current == nil {
			if o.end <= o.offset {
				o.end = o.size
			}
			_ = o.Fetch(o.end - o.offset)
			continue
		}
		current := o.current
		current.stalled.Reset(s3Patience)
		n, err := current.body.Read(p)
		current.stalled.Stop()
		if o.offset += int64(n); err == nil {
			return n, nil
		}
		if o.offset == current.start {
			o.failure = o.storage.explain(current.ctx, err)
		}
		if _ = o.Close(); n > 0 {
			return n, nil
		}
	}
	return 0, o.failure
}

// Seek makes no request.
func (o *Object) Seek(offset int64, whence int) (int64, error) {
	switch whence {
	case io.SeekCurrent:
		offset += o.offset
	case io.SeekEnd:
		offset += o.size
	}
	if offset < 0 {
		return 0, errors.New("seek before the start of a blob")
	}
	if offset != o.offset {
		_ = o.Close()
		o.offset, o.end = offset, offset
	}
	return offset, nil
}

// Close ends the transfer that is under way.
func (o *Object) Close() error {
	if o.current != nil {
		if o.current.body != nil {
			_ = o.current.body.Close()
		}
		o.current.cancel(nil)
		o.current = nil
	}
	return nil
}
