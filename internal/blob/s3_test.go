package blob_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/blob/s3test"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestS3(t *testing.T) {
	t.Parallel()
	server, k, ctx := s3test.New(t), testkit.New(t), t.Context()
	config := server.Config("")
	config.Redirect = true
	bucket := testkit.Must(blob.OpenS3(config))(t)
	store := blob.NewStore(k.Pool, bucket, blob.Config{UploadTTL: time.Hour, Logger: k.Logger})
	testkit.Check(t, store.Adopt(ctx))
	receive := func() (*blob.Upload, error) {
		return store.Receive(ctx, bytes.NewReader(noise(onDisk)), blob.Options{Limit: noLimit})
	}
	upload := testkit.Must(receive())(t)

	t.Run("what a killed node left is removed", func(t *testing.T) {
		unfinished, stray := keyIn(1, 1), keyIn(1, 2)
		testkit.Must(k.Pool.Exec(ctx, `INSERT INTO uploads (storage_key, expires_at) VALUES ($1, now())`, unfinished))(t)
		testkit.Must(server.Client.NewMultipartUpload(ctx, s3test.Bucket, "01/"+unfinished, minio.PutObjectOptions{}))(t)
		testkit.Check(t, bucket.Put(ctx, stray, strings.NewReader("stray")))
		testkit.Must(store.RemoveUnused(ctx))(t)
		testkit.Check(t, store.RemoveStrays(ctx, 1, testkit.Must(store.FindStrays(ctx, 1))(t)))
		left := testkit.Must(server.Client.ListMultipartUploads(ctx, s3test.Bucket, "01/"+unfinished, "", "", "", 10))(t)
		if len(left.Uploads) > 0 {
			t.Errorf("left %v", left.Uploads)
		}
		checkAbsent(t, bucket, stray)
	})
	t.Run("a signed URL is for saving", func(t *testing.T) {
		location := testkit.Must(store.SignedURL(ctx, &upload.Blob, "page.html"))(t)
		response, err := http.Get(location)
		testkit.Check(t, err)
		defer response.Body.Close()
		if header := response.Header; header.Get("Content-Type") != "application/octet-stream" || header.Get("Content-Disposition") != "attachment; filename=page.html" ||
			!bytes.Equal(testkit.Must(io.ReadAll(response.Body))(t), noise(onDisk)) {
			t.Errorf("got %s with %v", response.Status, header)
		}
	})
	t.Run("an outage is no damage, and heals", func(t *testing.T) {
		server.Stop()
		_, err := receive()
		expectFault(t, err, fault.Unavailable)
		expectFault(t, store.Probe(ctx), fault.Unavailable)
		err = blob.CheckSize(ctx, bucket, &upload.Blob)
		if _, damage := errors.AsType[blob.Damage](err); damage || err == nil {
			t.Errorf("got %v", err)
		}
		server.Start()
		testkit.Check(t, store.Probe(ctx))
		thaw := server.Freeze()
		_, err = store.ReadAll(ctx, &upload.Blob)
		thaw()
		expectFault(t, err, fault.Unavailable)
		testkit.Must(store.ReadAll(ctx, &upload.Blob))(t)
	})
}

func TestBadStorageURLs(t *testing.T) {
	t.Parallel()
	for url, want := range map[string]string{
		"/srv/blobs":                         "write it as",
		"s3://key:hidden@bucket":             "AWS_ACCESS_KEY_ID",
		"s3://host.example:9000/bucket":      "?endpoint=",
		"s3://bucket?endpoint=host.example":  "a scheme and a host",
		"s3://bucket?secret=hidden":          `unknown parameter "secret"`,
		"s3://bucket?addressing=another-way": "path or virtual",
	} {
		if _, err := blob.OpenS3(blob.S3Config{URL: url}); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hidden") {
			t.Errorf("%s: got %v, want %q", url, err, want)
		}
	}
}
