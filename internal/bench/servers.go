package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// server is one of those that are compared.
type server struct {
	name, url string
	// authorization is a header's value, or empty.
	authorization string
	// The paths under which it serves each format. One that it does not serve is empty.
	oci, npm, maven string
	// staticRoot is set for a file server, which is given copies of Purser's answers.
	staticRoot string
	client     *http.Client
	process    *exec.Cmd
}

// start returns Purser first. Whatever it returns must be stopped, also with an error.
func (o *options) start(ctx context.Context, dir string) (servers []*server, err error) {
	starters := map[string]func(context.Context, *server, string) error{
		"purser": startPurser, "nginx": startNginx, "distribution": startDistribution, "gitea": startGitea, "verdaccio": startVerdaccio,
	}
	for _, name := range append([]string{"purser"}, o.Peers...) {
		if starters[name] == nil {
			return servers, fmt.Errorf("there is no peer %q", name)
		}
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return servers, err
		}
		s := &server{name: name, client: newClient(), url: "http://" + listener.Addr().String()}
		if err := errors.Join(listener.Close(), os.Mkdir(filepath.Join(dir, name), 0o755)); err != nil {
			return servers, err
		}
		err = starters[name](ctx, s, filepath.Join(dir, name))
		if errors.Is(err, exec.ErrNotFound) {
			fmt.Fprintln(os.Stderr, name, "is not installed")
			continue
		}
		if servers = append(servers, s); err != nil {
			return servers, fmt.Errorf("starting %s: %w", name, err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(o.OCI)) {
		servers = append(servers, &server{name: name, client: newClient(), url: o.OCI[name], oci: "/v2/bench"})
	}
	return servers, nil
}

func (s *server) address() string { return strings.TrimPrefix(s.url, "http://") }

// launch runs a program in dir, and waits until it answers.
func (s *server) launch(ctx context.Context, dir, program string, args ...string) error {
	log, err := os.Create(filepath.Join(dir, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	process := exec.Command(program, args...)
	process.Dir, process.Stdout, process.Stderr = dir, log, log
	if err := process.Start(); err != nil {
		return err
	}
	s.process = process
	for began := time.Now(); time.Since(began) < time.Minute && ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		if response, err := http.Get(s.url); err == nil {
			return response.Body.Close()
		}
	}
	said, _ := os.ReadFile(log.Name())
	return fmt.Errorf("it does not answer: %s", said)
}

func (s *server) stop() {
	if s.process != nil {
		_ = s.process.Process.Signal(syscall.SIGTERM)
		_ = s.process.Wait()
	}
}

func configure(dir, text string, args ...any) (string, error) {
	path := filepath.Join(dir, "config")
	return path, os.WriteFile(path, fmt.Appendf(nil, text, args...), 0o644)
}

// startPurser leaves every setting at its default: private repositories, a token, synced writes.
func startPurser(ctx context.Context, s *server, dir string) error {
	binary, token := filepath.Join(dir, "purser"), rand.Text()
	if said, err := exec.CommandContext(ctx, "go", "build", "-o", binary, "./cmd/purser").CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, said)
	}
	s.authorization, s.oci, s.npm, s.maven = "Bearer "+token, "/v2/default/oci", "/npm/default/npm", "/maven/default/maven"
	return s.launch(ctx, dir, binary, "serve", "--data", "data", "--listen", s.address(), "--admin-token", token)
}

func startNginx(ctx context.Context, s *server, dir string) error {
	s.staticRoot, s.oci, s.npm, s.maven = filepath.Join(dir, "files"), "/oci", "/npm", "/maven"
	config, err := configure(dir, `daemon off; worker_processes auto; pid %[1]s/pid; error_log stderr; events {}
		http { access_log off; sendfile on; tcp_nopush on; keepalive_requests 1000000; server { listen %s; root %s; } }`, dir, s.address(), s.staticRoot)
	if err != nil {
		return err
	}
	return s.launch(ctx, dir, "nginx", "-c", config)
}

func startDistribution(ctx context.Context, s *server, dir string) error {
	s.oci = "/v2/bench"
	config, err := configure(dir, `{version: 0.1, log: {level: error, accesslog: {disabled: true}}, http: {addr: %q},
  storage: {filesystem: {rootdirectory: %q}, cache: {blobdescriptor: inmemory}}}`, s.address(), dir)
	if err != nil {
		return err
	}
	program := "docker-registry" // Debian's name for it
	if _, err := exec.LookPath("registry"); err == nil {
		program = "registry"
	}
	return s.launch(ctx, dir, program, "serve", config)
}

func startVerdaccio(ctx context.Context, s *server, dir string) error {
	s.npm = root
	config := filepath.Join(dir, "config.yaml")
	err := os.WriteFile(config, []byte(`{storage: storage, uplinks: {}, web: {enable: false}, log: {type: stdout, level: error},
  packages: {"**": {access: $all, publish: $all}}}`), 0o644)
	if err != nil {
		return err
	}
	return s.launch(ctx, dir, "verdaccio", "--config", config, "--listen", s.address())
}

func startGitea(ctx context.Context, s *server, dir string) error {
	host, port, _ := net.SplitHostPort(s.address())
	config, err := configure(dir, strings.Join([]string{
		"I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true", "WORK_PATH = %s",
		"[server]", "HTTP_ADDR = %s", "HTTP_PORT = %s", "ROOT_URL = %s/", "OFFLINE_MODE = true", "DISABLE_SSH = true",
		"[database]", "DB_TYPE = sqlite3", "SQLITE_JOURNAL_MODE = WAL", "SQLITE_TIMEOUT = 30000", "[security]", "INSTALL_LOCK = true",
		"[log]", "LEVEL = Error", "[cron.update_checker]", "ENABLED = false", "",
	}, "\n"), dir, host, port, s.url)
	if err != nil {
		return err
	}
	var said []byte
	for _, command := range []string{
		"migrate", "admin user create --username bench --random-password --must-change-password=false --email bench@example.com",
		"admin user generate-access-token --username bench --scopes all --raw",
	} {
		if said, err = exec.CommandContext(ctx, "gitea", append([]string{"--config", config}, strings.Fields(command)...)...).Output(); err != nil {
			return err
		}
	}
	words := strings.Fields(string(said))
	s.authorization = basic("bench", words[len(words)-1])
	s.oci, s.npm, s.maven = "/v2/bench", "/api/packages/bench/npm", "/api/packages/bench/maven"
	if err := s.launch(ctx, dir, "gitea", "--config", config, "web"); err != nil {
		return err
	}
	// Its own kind of token, which it takes for all three formats.
	answer, _, err := s.call(ctx, http.MethodGet, "/v2/token", "", nil)
	if err != nil {
		return err
	}
	var login struct{ Token string }
	err = json.Unmarshal(answer, &login)
	s.authorization = "Bearer " + login.Token
	return err
}
