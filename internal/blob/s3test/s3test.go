// Package s3test runs a real S3 server, MinIO, on loopback for a test.
package s3test

import (
	"bytes"
	"crypto/rand"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"

	"github.com/purser-registry/purser/internal/blob"
)

// Bucket exists, empty, on a new Server.
const Bucket = "purser"

const accessKey, region = "tester", "us-east-1"

// Server is a running S3 server.
type Server struct {
	// Client reaches the server behind the back of what is tested.
	Client *minio.Core

	t                    testing.TB
	dir, address, secret string
	cmd                  *exec.Cmd
	exited               chan struct{}
}

// New returns a server that lasts until the test ends. Where there is none to run the test is
// skipped, and in CI it fails.
func New(t testing.TB) *Server {
	t.Helper()
	if _, err := exec.LookPath("minio"); err != nil {
		if os.Getenv("CI") != "" {
			t.Fatal("minio is not installed, and CI requires it")
		}
		t.Skip("minio is not installed")
	}
	s := &Server{t: t, dir: t.TempDir(), secret: rand.Text()}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.check(err)
	s.address = listener.Addr().String()
	s.check(listener.Close())
	s.Client, err = minio.NewCore(s.address, &minio.Options{Creds: s.credentials(), Region: region})
	s.check(err)
	t.Cleanup(s.Stop)
	s.Start()
	s.check(s.Client.MakeBucket(t.Context(), Bucket, minio.MakeBucketOptions{}))
	return s
}

// URL is a --storage-url for a prefix of Bucket.
func (s *Server) URL(prefix string) string {
	return "s3://" + Bucket + "/" + prefix + "?endpoint=http://" + s.address + "&region=" + region
}

// Env gives a process the server's keys, and keeps it from asking a metadata service for others.
func (s *Server) Env() []string {
	return []string{"AWS_ACCESS_KEY_ID=" + accessKey, "AWS_SECRET_ACCESS_KEY=" + s.secret, "AWS_SESSION_TOKEN=", "AWS_EC2_METADATA_DISABLED=true"}
}

// Config is for opening a prefix of Bucket in this process.
func (s *Server) Config(prefix string) blob.S3Config {
	return blob.S3Config{URL: s.URL(prefix), Credentials: s.credentials(), SpoolDir: s.t.TempDir()}
}

func (s *Server) credentials() *credentials.Credentials {
	return credentials.NewStaticV4(accessKey, s.secret, "")
}

// Start ends an outage that Stop began. The address and the content are as before.
func (s *Server) Start() {
	s.t.Helper()
	var output bytes.Buffer
	cmd, exited := exec.Command("minio", "server", "--quiet", "--address", s.address, filepath.Join(s.dir, "data")), make(chan struct{})
	cmd.Env = []string{
		"HOME=" + s.dir, "PATH=" + os.Getenv("PATH"), "MINIO_ROOT_USER=" + accessKey, "MINIO_ROOT_PASSWORD=" + s.secret,
		"MINIO_UPDATE=off", "MINIO_CALLHOME_ENABLE=off", "MINIO_BROWSER=off",
	}
	cmd.Stdout, cmd.Stderr = &output, &output
	s.check(cmd.Start())
	s.cmd, s.exited = cmd, exited
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	for look, timeout := time.Tick(20*time.Millisecond), time.After(2*time.Minute); !s.ready(); {
		select {
		case <-look:
		case <-exited:
			s.t.Fatalf("minio did not start:\n%s", &output)
		case <-timeout:
			s.t.Fatal("minio did not become ready")
		}
	}
}

func (s *Server) ready() bool {
	response, err := http.Get("http://" + s.address + "/minio/health/cluster")
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}

// Stop kills the server, so that connections are refused.
func (s *Server) Stop() {
	if s.cmd != nil {
		_ = s.cmd.Process.Kill()
		<-s.exited
	}
}

// Freeze leaves connections open and unanswered until thaw is called.
func (s *Server) Freeze() (thaw func()) {
	s.check(s.cmd.Process.Signal(syscall.SIGSTOP))
	// Until the stop is reported, some threads may still answer.
	_, err := syscall.Wait4(s.cmd.Process.Pid, nil, syscall.WUNTRACED, nil)
	s.check(err)
	return func() { s.check(s.cmd.Process.Signal(syscall.SIGCONT)) }
}

func (s *Server) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
