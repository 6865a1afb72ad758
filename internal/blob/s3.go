package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"mime"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/minio/minio-go/v7"

	"github.com/purser-registry/purser/internal/fault"
)

const (
	// s3Patience is how long a request, with its retries, may go without progress.
	s3Patience    = 10 * time.Second
	signedURLLife = 15 * time.Minute
	listPage      = 1000
	opaqueType    = "application/octet-stream"
)

var (
	errOutage = fault.New(fault.Unavailable, "the server cannot reach its storage; try again shortly")
	errSilent = errors.New("no answer in time")
)

// S3 keeps blobs in a bucket, laid out as on Disk, so that any tool can copy one to the other.
type S3 struct {
	client   *minio.Core
	bucket   string
	prefix   string
	spoolDir string
	redirect bool
}

func (s *S3) String() string { return "s3://" + s.bucket + "/" + s.prefix }

func (s *S3) object(key string) string { return s.prefix + key[:2] + "/" + key }

// call runs a short request.
func (s *S3) call(ctx context.Context, request func(context.Context) error) error {
	ctx, cancel := context.WithTimeoutCause(ctx, s3Patience, errSilent)
	defer cancel()
	return s.explain(ctx, request(ctx))
}

// explain keeps the cause for the log. A refusal is an outage too: it is not the client's doing, and
// ends without a restart when the keys or the policy are put right.
func (s *S3) explain(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if cause := context.Cause(ctx); errors.Is(cause, errSilent) {
		err = cause
	} else if cause != nil {
		return cause
	}
	answer, _ := errors.AsType[minio.ErrorResponse](err)
	kind := errOutage
	switch {
	case answer.Code == minio.NoSuchKey:
		kind = fs.ErrNotExist
	case answer.StatusCode == http.StatusInsufficientStorage, strings.Contains(answer.Code, "QuotaExceeded"):
		kind = fault.New(fault.StorageFull, "the server has run out of storage space")
	}
	return fmt.Errorf("%w (%s: %s)", kind, s, err.Error())
}

// Open implements Storage. It returns an *Object, and asks for nothing yet.
func (s *S3) Open(ctx context.Context, key string, size int64) (io.ReadSeekCloser, error) {
	return &Object{ctx: ctx, storage: s, name: s.object(key), size: size}, nil
}

// Size implements Storage.
func (s *S3) Size(ctx context.Context, key string) (size int64, err error) {
	err = s.call(ctx, func(ctx context.Context) error {
		info, err := s.client.StatObject(ctx, s.bucket, s.object(key), minio.StatObjectOptions{})
		size = info.Size
		return err
	})
	return size, err
}

// Remove also aborts the key's multipart upload, whose parts are charged for until then.
func (s *S3) Remove(ctx context.Context, key string) error {
	return s.call(ctx, func(ctx context.Context) error {
		if err := s.client.RemoveIncompleteUpload(ctx, s.bucket, s.object(key)); err != nil && minio.ToErrorResponse(err).Code != minio.NoSuchUpload {
			return err
		}
		return s.client.RemoveObject(ctx, s.bucket, s.object(key), minio.RemoveObjectOptions{})
	})
}

// Keys lists unfinished multipart uploads too.
func (s *S3) Keys(ctx context.Context, shard int) iter.Seq2[[]string, error] {
	folder := s.prefix + shardName(shard) + "/"
	return func(yield func([]string, error) bool) {
		for after, more := "", true; more; {
			var keys []string
			add := func(name string) {
				if key := strings.TrimPrefix(name, folder); inShard(key, shard) {
					keys = append(keys, key)
				}
			}
			err := s.call(ctx, func(ctx context.Context) error {
				if after == "" {
					unfinished, err := s.client.ListMultipartUploads(ctx, s.bucket, folder, "", "", "", listPage)
					if err != nil {
						return err
					}
					for _, upload := range unfinished.Uploads {
						add(upload.Key)
					}
				}
				listed := 0
				for object := range s.client.ListObjectsIter(ctx, s.bucket, minio.ListObjectsOptions{Prefix: folder, StartAfter: after, Recursive: true}) {
					if object.Err != nil {
						return object.Err
					}
					add(object.Key)
					if after, listed = object.Key, listed+1; listed == listPage {
						return nil
					}
				}
				more = false
				return ctx.Err()
			})
			if !yield(keys, err) || err != nil {
				return
			}
		}
	}
}

// Owner implements Storage.
func (s *S3) Owner(ctx context.Context) (string, error) {
	var owner []byte
	err := s.call(ctx, func(ctx context.Context) error {
		body, _, _, err := s.client.GetObject(ctx, s.bucket, s.prefix+ownerFile, minio.GetObjectOptions{})
		if err != nil {
			return err
		}
		defer body.Close()
		owner, err = io.ReadAll(io.LimitReader(body, 1<<10))
		return err
	})
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return strings.TrimSpace(string(owner)), err
}

// SetOwner implements Storage.
func (s *S3) SetOwner(ctx context.Context, owner string) error {
	mark := strings.NewReader(owner + "\n")
	return s.putWhole(ctx, s.prefix+ownerFile, io.NewSectionReader(mark, 0, mark.Size()))
}

// signedURL signs the headers that make a browser save the content, since a bucket sends neither
// our Content-Security-Policy nor our nosniff.
func (s *S3) signedURL(ctx context.Context, key, filename string) (location string, err error) {
	err = s.call(ctx, func(ctx context.Context) error {
		signed, err := s.client.PresignedGetObject(ctx, s.bucket, s.object(key), signedURLLife, url.Values{
			"response-content-type":        {opaqueType},
			"response-content-disposition": {mime.FormatMediaType("attachment", map[string]string{"filename": filename})},
		})
		if err == nil {
			location = signed.String()
		}
		return err
	})
	return location, err
}
