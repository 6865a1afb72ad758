package postgres_test

import (
	"net"
	"strings"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
)

func TestConfigYieldsToTheURL(t *testing.T) {
	t.Parallel()
	config, err := postgres.Config("postgres://db.example/purser")
	must(t, err)
	if config.MaxConns < 16 || config.ConnConfig.ConnectTimeout == 0 {
		t.Errorf("defaults: %d connections, timeout %v", config.MaxConns, config.ConnConfig.ConnectTimeout)
	}
	for _, url := range []string{"postgres://db.example/purser?pool_max_conns=4&connect_timeout=3", "host=db.example pool_max_conns=4 connect_timeout=3"} {
		config, err = postgres.Config(url)
		must(t, err)
		if config.MaxConns != 4 || config.ConnConfig.ConnectTimeout != 3*time.Second {
			t.Errorf("%s: %d connections, timeout %v", url, config.MaxConns, config.ConnConfig.ConnectTimeout)
		}
	}
}

func TestTimesAreScannedAsUTC(t *testing.T) {
	t.Parallel()
	var one time.Time
	var many []time.Time
	must(t, open(t, pgtest.EmptyURL(t)+"&timezone=Asia/Tokyo").QueryRow(t.Context(), "SELECT now(), ARRAY[now()]").Scan(&one, &many))
	if one.Location() != time.UTC || many[0].Location() != time.UTC {
		t.Errorf("got %v and %v", one.Location(), many[0].Location())
	}
}

func TestOpenFailsInOneLineWithoutThePassword(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_ = conn.Close()
		}
	}()
	address := listener.Addr().String()
	for url, want := range map[string]string{
		"postgres://me:hunter2@" + address + "/db":                  "cannot connect",
		"password=hunter2 host=" + t.TempDir():                      "cannot connect",
		pgtest.EmptyURL(t) + "&password=hunter2&dbname=missing":     `"missing" does not exist`,
		"postgres://me:hunter2%zz@" + address + "/db":               "not valid",
		"postgres://me:hunter2@" + address + "/db?sslmode=perhaps":  "not valid",
		"postgres://me:hunter2@" + address + "/db?pool_max_conns=0": "not valid",
		"password='hunter2": "not valid",
	} {
		_, err := postgres.Open(t.Context(), url)
		wantOneLine(t, err, want)
		if strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the password is in %q", err)
		}
	}
}

// The rest of such a password would be looked up, and reported, as a host.
func TestConfigRefusesAPasswordThatSpillsIntoTheHost(t *testing.T) {
	t.Parallel()
	for _, password := range []string{"a@hunter2", "a/hunter2", "a#hunter2", "a?hunter2"} {
		config, err := postgres.Config("postgres://me:" + password + "@db.example/purser")
		if err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the password is in %q", err)
		}
		if err == nil && config.ConnConfig.Password != password {
			t.Errorf("%s was read as password %q, host %q", password, config.ConnConfig.Password, config.ConnConfig.Host)
		}
	}
}
