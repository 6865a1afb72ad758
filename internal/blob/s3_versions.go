package blob

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net/http"

	"github.com/minio/minio-go/v7"
)

// versionOf returns the ID of a name's current version, or nothing in a bucket that never had versioning.
func (s *S3) versionOf(ctx context.Context, name string) (version string, err error) {
	err = s.call(ctx, func(ctx context.Context) error {
		info, err := s.client.StatObject(ctx, s.bucket, s.prefix+name, minio.StatObjectOptions{})
		version = info.VersionID
		return err
	})
	return version, err
}

// removeVersion reports false if the bucket's policy, or a lock on the object, keeps the version.
func (s *S3) removeVersion(ctx context.Context, name, version string) (removed bool, err error) {
	err = s.call(ctx, func(ctx context.Context) error {
		err := s.client.RemoveObject(ctx, s.bucket, s.prefix+name, minio.RemoveObjectOptions{VersionID: version})
		if status := minio.ToErrorResponse(err).StatusCode; status >= http.StatusBadRequest && status <= http.StatusMethodNotAllowed {
			return nil
		}
		removed = err == nil
		return err
	})
	return removed, err
}

// replace is Write that keeps no earlier version, for a file that is written all day.
func (s *S3) replace(ctx context.Context, name string, content io.Reader) error {
	earlier, err := s.versionOf(ctx, name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// While versioning is suspended, each write is the one version "null".
	if err := s.Write(ctx, name, content); err != nil || earlier == "" || earlier == "null" {
		return err
	}
	_, err = s.removeVersion(ctx, name, earlier)
	return err
}

// Retained adds up the versions that the bucket keeps of what has been deleted or replaced.
func (s *S3) Retained(ctx context.Context) (count, bytes int64, err error) {
	if version, err := s.versionOf(ctx, leaseFile); err != nil || version == "" {
		return 0, 0, err
	}
	for object := range s.client.ListObjectsIter(ctx, s.bucket, minio.ListObjectsOptions{Prefix: s.prefix, Recursive: true, WithVersions: true}) {
		if object.Err != nil {
			return 0, 0, s.explain(ctx, object.Err)
		} else if !object.IsLatest && !object.IsDeleteMarker {
			count, bytes = count+1, bytes+object.Size
		}
	}
	return count, bytes, nil
}
