package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

// withDatabase has the server use a database that outlasts it.
func withDatabase(url string) serverOption {
	return func(s *server) {
		withPrivateDatabase()(s)
		withFlags("--database-url", url)(s)
	}
}

// printed returns the first group of a pattern in what the server printed at its start.
func (s *server) printed(pattern string) string {
	s.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(s.Stdout.String())
	if match == nil {
		s.t.Fatalf("nothing printed matches %s", pattern)
	}
	return match[1]
}

// saved returns one of the variables in the server's file of credentials.
func (s *server) saved(variable string) string {
	return newShell(s.t).run("sh", "-c", `. "$0" && printf %s "$`+variable+`"`, filepath.Join(s.DataDir, "credentials"))
}

func TestServeKeepsSecretsOutOfAServicesLog(t *testing.T) {
	t.Parallel()
	s := startServer(t, withFlags("--admin-token", ""))
	s.terminate()
	printed := s.Stdout.String() + s.Stderr.String()
	if strings.Contains(printed, s.saved("PURSER_TOKEN")) || strings.Contains(printed, s.saved("PURSER_PASSWORD")) || !strings.Contains(printed, "credentials are in") {
		t.Errorf("the first start printed:\n%s", printed)
	}
}

// firstPublish returns the commands that the server printed for one of the default repositories.
func (s *server) firstPublish(repository string) string {
	s.t.Helper()
	return s.printed(`(?s)A first publish to default/` + repository + ` [^\n]*\n\n(.+?)\n\n`)
}

func TestServeFirstStart(t *testing.T) {
	t.Parallel()
	data := filepath.Join(t.TempDir(), "a folder", "it's deep")
	s := startServer(t, withPrivateDatabase(), withDataDir(data), withFlags("--admin-token", ""), onTerminal())
	testkit.Eventually(t, "the whole greeting", func() bool { return strings.Contains(s.Stdout.String(), "fetched") })
	s.Token = s.printed(`token +(\S+)`)
	password, credentials := s.printed(`password +(\S+)`), s.printed(`credentials are in (.*)`)
	if saved := newShell(t).run("sh", "-c", `. "$0" && echo $PURSER_PASSWORD $PURSER_TOKEN`, credentials); saved != password+" "+s.Token+"\n" {
		t.Errorf("the credentials file gives %q", saved)
	}
	for _, secret := range []string{credentials, filepath.Join(data, "secret.key")} {
		if mode := testkit.Must(os.Stat(secret))(t).Mode(); mode != 0o600 {
			t.Errorf("%s has the mode %s", secret, mode)
		}
	}

	// Each format's own tests paste its commands. Only here do they carry a token that the server made up.
	t.Run("paste", func(t *testing.T) {
		need(t, "skopeo")
		sh := newShell(t)
		sh.Env = append(sh.Env, "TMPDIR="+sh.Dir)
		sh.run("sh", "-ec", s.printed(`(?s)A first publish to default/oci .*?\n\n(.*?)\n\n`)+"\ntest -s fetched/index.json")
	})

	s.terminate()
	again := startServer(t, withPrivateDatabase(), withDataDir(data), withFlags("--admin-token", ""), onTerminal())
	again.Token = s.Token
	again.graphql(`{ namespace(slug: "default") { id } }`, nil, nil)
	if greeting := again.Stdout.String(); strings.Contains(greeting, s.Token) || strings.Contains(greeting, password) || !strings.Contains(greeting, credentials) {
		t.Errorf("a later start must name the credentials file and show no secret:\n%s", greeting)
	}
}

func TestServeRefusesToStartInOneLine(t *testing.T) {
	t.Parallel()
	database := pgtest.EmptyURL(t)
	running := startServer(t, withDatabase(database))

	newer := pgtest.URL(t)
	conn := testkit.Must(pgx.Connect(t.Context(), newer))(t)
	testkit.Must(conn.Exec(t.Context(), `INSERT INTO goose_db_version (version_id, is_applied) VALUES (99999, true)`))(t)
	must(t, conn.Close(t.Context()))

	sh := newShell(t)
	sh.write("ancient/postgres/cluster/PG_VERSION", "9.6\n")
	sh.write("a file", "not a certificate")
	for _, c := range []struct {
		name, want string
		flags      []string
	}{
		{"same data", "another purser is using the data directory .*--data", []string{"--data", running.DataDir}},
		{"busy port", "already in use.*--listen", []string{"--listen", running.Host}},
		{"data is a file", "not a directory.*--data", []string{"--data", "a file"}},
		{"wrong major version", "PostgreSQL 9", []string{"--data", "ancient"}},
		{"newer database", "newer than this purser.*upgrade purser", []string{"--database-url", newer}},
		{"wrong key", "secret key is not the one.*--secret-key", []string{"--database-url", database, "--secret-key", "hidden"}},
		{"no database there", "cannot connect to PostgreSQL", []string{"--database-url", "postgres://purser:hidden@/purser?host=" + sh.Home}},
		{"malformed URL", "database URL is not valid", []string{"--database-url", "postgres://purser:hidden@[/purser"}},
		{"bad certificate", "--tls-cert", []string{"--tls-cert", "a file", "--tls-key", "a file"}},
		{"bad duration", "--gc-grace.*such as 90s", []string{"--gc-grace", "soon"}},
	} {
		said := sh.runFailing(purserBinary, append([]string{"serve", "--data", c.name, "--listen", "127.0.0.1:0"}, c.flags...)...)
		if !regexp.MustCompile(`^purser: error: .*`+c.want+`.*\n$`).MatchString(said) || strings.Contains(said, "hidden") {
			t.Errorf("%s: want one line with %q, got:\n%s", c.name, c.want, said)
		}
	}
	running.expect(http.StatusOK, http.MethodGet, "/-/ready", "")
}

func TestServeTLS(t *testing.T) {
	t.Parallel()
	// The standard library's test server has a certificate for 127.0.0.1, and a client that trusts it.
	lender := httptest.NewUnstartedServer(nil)
	lender.EnableHTTP2 = true
	lender.StartTLS()
	defer lender.Close()
	sh := newShell(t)
	writeKeyPair(sh, lender.TLS.Certificates[0])

	s := startServer(t, withFlags("--tls-cert", filepath.Join(sh.Dir, "cert.pem"), "--tls-key", filepath.Join(sh.Dir, "key.pem")))
	s.client = lender.Client()
	defer s.client.CloseIdleConnections()
	s.expect(http.StatusCreated, http.MethodPut, jarPath("1"), jarContent("1"))
	s.expectJar("1")
	answer := s.expect(http.StatusOK, http.MethodPost, "/graphql", `{"query": "{ repository(path: \"default/maven\") { url } }"}`)
	if !strings.Contains(answer, "https://"+s.Host) {
		t.Errorf("the URLs in answers are not https: %s", answer)
	}
}

func writeKeyPair(sh *shell, pair tls.Certificate) {
	key := testkit.Must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey))(sh.t)
	sh.write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: pair.Certificate[0]})))
	sh.write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
}
