package blob_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"slices"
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

func TestRemovingFreesABucketWithVersioning(t *testing.T) {
	t.Parallel()
	server, k, ctx := s3test.New(t), testkit.New(t), t.Context()
	testkit.Check(t, server.Client.EnableVersioning(ctx, s3test.Bucket))
	bucket := testkit.Must(blob.OpenS3(server.Config("versioned")))(t)
	store := blob.NewStore(k.Pool, bucket, blob.Config{Period: time.Nanosecond, Logger: k.Logger})
	testkit.Check(t, store.Adopt(ctx))
	testkit.Must(store.RenewLease(ctx))(t)
	for range 2 {
		testkit.Check(t, bucket.Put(ctx, keyIn(1, 1), strings.NewReader("sent twice")))
	}
	testkit.Check(t, errors.Join(bucket.Remove(ctx, keyIn(1, 1)), bucket.Remove(ctx, keyIn(1, 2))))
	var left []string
	for object := range server.Client.ListObjectsIter(ctx, s3test.Bucket, minio.ListObjectsOptions{Recursive: true, WithVersions: true}) {
		left = append(left, object.Key)
	}
	if !slices.Equal(left, []string{"versioned/lease", "versioned/owner"}) {
		t.Errorf("the bucket holds %q", left)
	}

	// Behind a policy that allows only plain deletes.
	direct := testkit.Must(url.Parse(server.URL("")))(t).Query().Get("endpoint")
	relay := httputil.NewSingleHostReverseProxy(testkit.Must(url.Parse(direct))(t))
	guarded := bucketAt(t, server.Config("versioned"), func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodDelete && r.URL.Query().Has("versionId") {
			w.WriteHeader(http.StatusForbidden)
		} else {
			relay.ServeHTTP(w, r)
		}
	})
	testkit.Check(t, errors.Join(bucket.Put(ctx, keyIn(1, 3), strings.NewReader("kept")), guarded.Remove(ctx, keyIn(1, 3))))
	checkAbsent(t, bucket, keyIn(1, 3))
	if count, size, err := bucket.Retained(ctx); count != 1 || size != 4 || err != nil {
		t.Errorf("it retains %d versions of %d bytes, %v", count, size, err)
	}
}

func bucketAt(t *testing.T, config blob.S3Config, handler http.HandlerFunc) *blob.S3 {
	front := httptest.NewServer(handler)
	t.Cleanup(front.Close)
	location, _, _ := strings.Cut(config.URL, "?")
	config.URL = location + "?region=us-east-1&endpoint=" + front.URL
	return testkit.Must(blob.OpenS3(config))(t)
}

func TestA404ForADeleteIsNoFailure(t *testing.T) {
	t.Parallel()
	bucket := bucketAt(t, blob.S3Config{URL: "s3://bucket"}, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("uploads") {
			fmt.Fprint(w, "<ListMultipartUploadsResult/>")
			return
		}
		http.Error(w, "<Error><Code>NoSuchKey</Code></Error>", http.StatusNotFound)
	})
	testkit.Check(t, errors.Join(bucket.Remove(t.Context(), keyIn(1, 1)), bucket.Delete(t.Context(), "snapshots/gone")))
}

func TestAWSIsNeitherAskedAnonymouslyNorByItsDualStackName(t *testing.T) {
	for _, name := range []string{"ACCESS_KEY_ID", "ACCESS_KEY", "SECRET_ACCESS_KEY", "SECRET_KEY", "WEB_IDENTITY_TOKEN_FILE", "CONTAINER_CREDENTIALS_RELATIVE_URI", "CONTAINER_CREDENTIALS_FULL_URI", "ENDPOINT_URL", "ENDPOINT_URL_S3"} {
		t.Setenv("AWS_"+name, "")
	}
	t.Setenv("AWS_EC2_METADATA_DISABLED", "true")
	t.Setenv("HOME", t.TempDir())
	t.Setenv("AWS_SHARED_CREDENTIALS_FILE", filepath.Join(t.TempDir(), "none"))
	// With a region, signing makes no request.
	sign := func() (string, error) {
		bucket := testkit.Must(blob.OpenS3(blob.S3Config{URL: "s3://bucket?region=eu-west-1", Credentials: blob.AWSCredentials(), Redirect: true}))(t)
		return blob.NewStore(nil, bucket, blob.Config{}).SignedURL(t.Context(), &blob.Blob{StorageKey: keyIn(1, 1)}, "a")
	}
	_, err := sign()
	expectError(t, err, "no credentials were found")
	t.Setenv("AWS_ACCESS_KEY_ID", "key")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "secret")
	if location, err := sign(); !strings.HasPrefix(location, "https://bucket.s3.eu-west-1.amazonaws.com/") {
		t.Errorf("got %s, %v", location, err)
	}
}
