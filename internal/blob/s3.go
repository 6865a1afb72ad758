package blob

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"net/http"
	"net/url"
	"path"
	"slices"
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

func (s *S3) object(key string) string { return s.prefix + nameOf(key) }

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

// Remove implements Storage. In a bucket with versioning it removes the versions, where it may. A
// plain delete would only add a marker.
func (s *S3) Remove(ctx context.Context, key string) error {
	name := nameOf(key)
	// A write that was sent again has left more than one.
	for {
		version, err := s.versionOf(ctx, name)
		if errors.Is(err, fs.ErrNotExist) {
			return s.abortUpload(ctx, name)
		} else if err != nil {
			return err
		} else if version == "" {
			return s.Delete(ctx, name)
		}
		if removed, err := s.removeVersion(ctx, name, version); err != nil {
			return err
		} else if !removed {
			return s.Delete(ctx, name)
		}
	}
}

// Delete implements Files. It leaves versions, which guard a backup against whoever has its keys.
func (s *S3) Delete(ctx context.Context, name string) error {
	if err := s.abortUpload(ctx, name); err != nil {
		return err
	}
	err := s.call(ctx, func(ctx context.Context) error {
		return s.client.RemoveObject(ctx, s.bucket, s.prefix+name, minio.RemoveObjectOptions{})
	})
	// Google's storage answers 404 where S3 has nothing to say.
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// abortUpload ends a name's multipart upload, whose parts are charged for until then.
func (s *S3) abortUpload(ctx context.Context, name string) error {
	return s.call(ctx, func(ctx context.Context) error {
		if err := s.client.RemoveIncompleteUpload(ctx, s.bucket, s.prefix+name); minio.ToErrorResponse(err).Code != minio.NoSuchUpload {
			return err
		}
		return nil
	})
}

// Keys lists unfinished multipart uploads too.
func (s *S3) Keys(ctx context.Context, shard int) (keys []string, err error) {
	entries, err := s.List(ctx, shardName(shard))
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		keys = append(keys, entry.Name)
	}
	err = s.call(ctx, func(ctx context.Context) error {
		unfinished, err := s.client.ListMultipartUploads(ctx, s.bucket, s.prefix+shardName(shard)+"/", "", "", "", listPage)
		for _, upload := range unfinished.Uploads {
			keys = append(keys, path.Base(upload.Key))
		}
		return err
	})
	return slices.DeleteFunc(keys, func(key string) bool { return !inShard(key, shard) }), err
}

// List implements Files.
func (s *S3) List(ctx context.Context, folder string) (entries []Entry, err error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	stalled := time.AfterFunc(s3Patience, func() { cancel(errSilent) })
	defer stalled.Stop()
	prefix := s.prefix + strings.TrimPrefix(folder+"/", "/")
	for object := range s.client.ListObjectsIter(ctx, s.bucket, minio.ListObjectsOptions{Prefix: prefix}) {
		if stalled.Reset(s3Patience); object.Err != nil {
			return nil, s.explain(ctx, object.Err)
		}
		// Consoles make a folder as an object of the folder's own name.
		if object.Key != prefix {
			entries = append(entries, Entry{Name: path.Base(object.Key), Stamp: fmt.Sprintf("%d/%d/%s", object.Size, object.LastModified.Unix(), object.ETag)})
		}
	}
	return entries, s.explain(ctx, ctx.Err())
}

// Read implements Files.
func (s *S3) Read(ctx context.Context, name string) (io.ReadCloser, error) {
	object := &Object{ctx: ctx, storage: s, name: s.prefix + name}
	size, err := object.request(minio.GetObjectOptions{})
	if object.size, object.end = size, size; err != nil {
		err = s.explain(object.current.ctx, err)
		_ = object.Close()
		return nil, err
	}
	return object, nil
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
