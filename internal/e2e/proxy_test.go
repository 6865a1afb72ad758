package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/testkit"
)

// nginx connects from an address of its own, so that the server can tell it from its clients.
const proxyAddress = "127.0.0.2"

const nginxSettings = `daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    server {
        listen 127.0.0.1:%d ssl http2;
        ssl_certificate cert.pem;
        ssl_certificate_key key.pem;
        proxy_bind %s;
%s
    }
}`

// startBehindNginx returns a server that is reached over TLS, through an nginx with the manual's
// settings. It has no --public-url, so it learns its address from the proxy. trust is the environment
// in which clients accept the certificate.
func startBehindNginx(t *testing.T, options ...serverOption) (s *server, trust []string) {
	need(t, "nginx")
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has a second loopback address")
	}
	s = startServer(t, append(options, withFlags("--trusted-proxies", proxyAddress+"/32"))...)
	_, block, _ := strings.Cut(string(testkit.Must(os.ReadFile("../../docs/operations.md"))(t)), "```nginx\n")
	block, _, _ = strings.Cut(block, "```")
	if !strings.Contains(block, "127.0.0.1:8080") {
		t.Fatalf("the manual's settings name another server:\n%s", block)
	}
	sh, port := newShell(t), testkit.FreePort(t)
	authority, pair := newCertificates(t)
	writeKeyPair(sh, pair)
	sh.write("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: authority.Raw})))
	sh.write("nginx.conf", fmt.Sprintf(nginxSettings, port, proxyAddress, strings.ReplaceAll(block, "127.0.0.1:8080", s.Host)))
	testkit.Serve(t, port, exec.Command("nginx", "-p", sh.Dir, "-c", "nginx.conf"))

	roots := x509.NewCertPool()
	roots.AddCert(authority)
	s.client = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}
	s.Host = fmt.Sprint("127.0.0.1:", port)
	s.URL = "https://" + s.Host
	for _, variable := range []string{"SSL_CERT_FILE", "npm_config_cafile", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "PIP_CERT"} {
		trust = append(trust, variable+"="+filepath.Join(sh.Dir, "ca.pem"))
	}
	return s, trust
}

// newCertificates makes two, since uv refuses a server whose certificate is its own authority.
func newCertificates(t *testing.T) (authority *x509.Certificate, pair tls.Certificate) {
	key, until := testkit.Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))(t), time.Now().Add(24*time.Hour)
	authority = &x509.Certificate{
		Subject: pkix.Name{CommonName: "An authority for tests"}, NotBefore: time.Now(), NotAfter: until,
		IsCA: true, BasicConstraintsValid: true, KeyUsage: x509.KeyUsageCertSign,
	}
	authority = testkit.Must(x509.ParseCertificate(testkit.Must(x509.CreateCertificate(rand.Reader, authority, authority, key.Public(), key))(t)))(t)
	own := testkit.Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))(t)
	leaf := &x509.Certificate{Subject: pkix.Name{CommonName: "Purser"}, NotBefore: time.Now(), NotAfter: until, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	return authority, tls.Certificate{Certificate: [][]byte{testkit.Must(x509.CreateCertificate(rand.Reader, leaf, authority, own.Public(), key))(t)}, PrivateKey: own}
}
