package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"net"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/testkit"
)

func TestVersionAndCompletion(t *testing.T) {
	t.Parallel()
	need(t, "bash")
	sh := newShell(t)
	if said := sh.run(purserBinary, "version"); !regexp.MustCompile(`^purser \S+ \(go1\.\S+, \w+/\w+\)\n$`).MatchString(said) {
		t.Errorf("the version is %q", said)
	}
	if set := sh.run("bash", "-c", `source <("$0" completion -c bash) && complete -p purser`, purserBinary); !strings.Contains(set, purserBinary) {
		t.Errorf("bash completes with %q", set)
	}
	for line, want := range map[string]string{"purser ser": "serve\n", "purser serve --gc": "--gc-grace\n", "purser serve --log-format j": "json\n"} {
		if got := sh.run("env", "COMP_LINE="+line, purserBinary); got != want {
			t.Errorf("%q is completed with %q", line, got)
		}
	}
}

func TestServeLogsRequestsAsJSON(t *testing.T) {
	t.Parallel()
	s := startServer(t, withFlags("--log-format", "json", "--access-log"))
	s.expect(http.StatusCreated, http.MethodPut, jarPath("1"), jarContent("1"))
	s.expectJar("1")
	response, err := http.Get(s.URL + "/v2/?secret=hidden")
	must(t, err)
	must(t, response.Body.Close())
	s.terminate()
	type record struct {
		Method, Path, Client, User string
		Status, Bytes              int
	}
	logged, ids := map[record]bool{}, map[string]string{}
	for line := range strings.Lines(s.Stderr.String()) {
		var each struct {
			record
			ID            string `json:"request_id"`
			Token, Reason string
		}
		must(t, json.Unmarshal([]byte(line), &each))
		if each.Path == "/v2/" && !strings.Contains(each.Reason, "credentials") || each.Path == jarPath("1") && each.Token == "" {
			t.Errorf("the reason or the token is missing from %s", line)
		}
		logged[each.record], ids[each.Path] = true, each.ID
	}
	if !logged[record{"GET", jarPath("1"), "127.0.0.1", "admin", 200, 100_000}] || ids["/v2/"] == "" || ids["/v2/"] != response.Header.Get("X-Request-Id") {
		t.Error("the log lacks the download, or the ID that the client was given")
	}
}

func TestServeFollowsItsCertificate(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	issue := func() *x509.CertPool {
		key := testkit.Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))(t)
		template := &x509.Certificate{NotAfter: time.Unix(4e9, 0), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
		signed := testkit.Must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))(t)
		writeKeyPair(sh, tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: key})
		roots := x509.NewCertPool()
		roots.AddCert(testkit.Must(x509.ParseCertificate(signed))(t))
		return roots
	}
	roots := issue()
	s := startServer(t, withFlags("--tls-cert", filepath.Join(sh.Dir, "cert.pem"), "--tls-key", filepath.Join(sh.Dir, "key.pem")))
	expectServed := func() {
		s.client = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, DisableKeepAlives: true}}
		if metrics := s.expect(http.StatusOK, http.MethodGet, "/-/metrics", ""); !strings.Contains(metrics, "purser_tls_certificate_expiry_timestamp_seconds 4e+09") {
			t.Error("the certificate's expiry is not measured")
		}
	}
	expectServed()
	sh.write("cert.pem", "half written")
	must(t, s.cmd.Process.Signal(syscall.SIGHUP))
	s.awaitLog("the previous one stays in use")
	expectServed()
	roots = issue()
	s.awaitLog("loaded a new TLS certificate")
	expectServed()
}
