package e2e

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"testing"

	"github.com/purser-registry/purser/internal/blob/s3test"
)

func TestOCIConformance(t *testing.T) {
	t.Parallel()
	need(t, "conformance")
	t.Run("disk", func(t *testing.T) { checkConformance(t, startServer(t)) })
	t.Run("S3", func(t *testing.T) { checkConformance(t, startServer(t, withS3(s3test.New(t), "blobs"))) })
}

func checkConformance(t *testing.T, s *server) {
	sh := newShell(t)
	sh.Env = append(sh.Env, "OCI_REGISTRY="+s.Host, "OCI_TLS=disabled", "OCI_REPO1=default/oci/one", "OCI_REPO2=default/oci/two",
		"OCI_USERNAME=admin", "OCI_PASSWORD="+s.Token, "OCI_RESULTS_DIR="+sh.Dir)
	sh.run("conformance")

	report, err := os.ReadFile(filepath.Join(sh.Dir, "junit.xml"))
	must(t, err)
	var counts struct {
		Tests    int `xml:"tests,attr"`
		Failures int `xml:"failures,attr"`
		Errors   int `xml:"errors,attr"`
		Skipped  int `xml:"skipped,attr"`
	}
	must(t, xml.Unmarshal(report, &counts))
	t.Logf("%+v", counts)
	// The suite skips what a registry says that it does not support, and still exits with 0.
	if counts.Tests == 0 || counts.Failures+counts.Errors+counts.Skipped > 0 {
		t.Errorf("got %+v, want every test to pass", counts)
	}
}
