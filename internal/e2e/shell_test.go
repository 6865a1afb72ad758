package e2e

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

const commandTimeout = 5 * time.Minute

// need skips the test unless all the clients are installed. In CI it fails instead.
func need(t *testing.T, clients ...string) {
	t.Helper()
	for _, client := range clients {
		if _, err := exec.LookPath(client); err == nil {
			continue
		}
		if os.Getenv("CI") != "" {
			t.Fatalf("%s is not installed, and CI requires every client", client)
		}
		t.Skipf("%s is not installed", client)
	}
}

// shell runs clients as a new user would, with an empty home directory.
type shell struct {
	t     *testing.T
	Home  string
	Dir   string   // the working directory
	Env   []string // later entries win
	Stdin string
}

func newShell(t *testing.T) *shell {
	home := t.TempDir()
	env := environWithout("PURSER_", "XDG_", "NPM_CONFIG_", "YARN_", "BUN_", "GRADLE_", "HELM_", "DOCKER_", "REGISTRY_AUTH_")
	// Podman and skopeo keep logins in the runtime directory.
	return &shell{t: t, Home: home, Dir: t.TempDir(), Env: append(env, "HOME="+home, "XDG_RUNTIME_DIR="+home)}
}

func environWithout(prefixes ...string) []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(strings.ToUpper(variable), prefix) })
	})
}

// write creates a file, and its directories, below the working directory.
func (s *shell) write(name, content string) {
	s.t.Helper()
	path := filepath.Join(s.Dir, name)
	must(s.t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(s.t, os.WriteFile(path, []byte(content), 0o644))
}

// run requires a command to succeed, and returns its stdout.
func (s *shell) run(name string, args ...string) string {
	s.t.Helper()
	stdout, stderr, err := s.exec(name, args)
	if err != nil {
		s.t.Fatalf("%s %q: %v\n%s%s", name, args, err, stdout, stderr)
	}
	return stdout
}

// runFailing requires a command to exit with an error, and returns all its output.
func (s *shell) runFailing(name string, args ...string) string {
	s.t.Helper()
	stdout, stderr, err := s.exec(name, args)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || !exit.Exited() {
		s.t.Fatalf("%s %q: got %v, want an error status\n%s%s", name, args, err, stdout, stderr)
	}
	return stdout + stderr
}

func (s *shell) exec(name string, args []string) (stdout, stderr string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), commandTimeout)
	defer cancel()
	var out, errOut strings.Builder
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Env = s.Dir, s.Env
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(s.Stdin), &out, &errOut
	// A timeout ends the client's children too.
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	cmd.WaitDelay = 10 * time.Second
	if err = cmd.Run(); ctx.Err() != nil {
		err = ctx.Err()
	}
	return out.String(), errOut.String(), err
}

func expectOutput(t *testing.T, got string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(got, text) {
			t.Errorf("the output lacks %q:\n%s", text, got)
		}
	}
}
