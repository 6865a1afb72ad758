package postgres_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/postgres"
)

// parentDirVariable makes the test binary stand in for a server, as the parent
// of an instance in the directory that it names.
const parentDirVariable = "PURSER_TEST_PARENT_DIR"

// runParent prints the instance's URL, and stops it when stdin closes.
func runParent(dir string) int {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	private, err := postgres.StartPrivate(context.Background(), postgres.PrivateConfig{Dir: dir})
	if err == nil {
		fmt.Println(private.URL())
		_, _ = io.Copy(io.Discard, os.Stdin)
		err = private.Stop()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

func startParent(t *testing.T, binary, dir string, account *syscall.Credential) (parent *exec.Cmd, url string) {
	t.Helper()
	parent = exec.Command(binary)
	parent.Dir = "/"
	parent.Env = append(os.Environ(), parentDirVariable+"="+dir, "PGPORT=1", "PGDATA=/elsewhere")
	parent.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Credential: account}
	parent.Stderr = os.Stderr
	stdin, err := parent.StdinPipe()
	must(t, err)
	stdout, err := parent.StdoutPipe()
	must(t, err)
	must(t, parent.Start())
	t.Cleanup(func() {
		_ = stdin.Close()
		_ = parent.Wait()
	})
	line, err := bufio.NewReader(stdout).ReadString('\n')
	must(t, err)
	return parent, strings.TrimSpace(line)
}

// await watches for a change in the file system, which gives no signal.
func await(ctx context.Context, done func() bool) {
	for ticks := time.Tick(2 * time.Millisecond); !done() && ctx.Err() == nil; {
		<-ticks
	}
}

func pidFile(dir string) string { return filepath.Join(dir, "cluster", "postmaster.pid") }

func serverPID(t *testing.T, dir string) int {
	t.Helper()
	text, err := os.ReadFile(pidFile(dir))
	must(t, err)
	pid, err := strconv.Atoi(strings.Fields(string(text))[0])
	must(t, err)
	return pid
}

func TestPrivateEndsWithItsParentAndComesBack(t *testing.T) {
	t.Parallel()
	self, err := os.Executable()
	must(t, err)
	t.Run("as this user", func(t *testing.T) {
		t.Parallel()
		killParents(t, self, awkwardDir(t.TempDir()), nil)
	})
	t.Run("as an ordinary user", func(t *testing.T) {
		t.Parallel()
		if os.Geteuid() != 0 {
			t.Skip("this user is one")
		}
		account := &syscall.Credential{Uid: 1, Gid: 1} // daemon: initdb needs an account with a name
		home, err := os.MkdirTemp("/tmp", "purser-home-")
		must(t, err)
		t.Cleanup(func() { must(t, os.RemoveAll(home)) })
		must(t, os.Chown(home, int(account.Uid), int(account.Gid)))
		program, err := os.ReadFile(self)
		must(t, err)
		// A child forked while the copy is open for writing would keep it from running.
		syscall.ForkLock.RLock()
		err = os.WriteFile(filepath.Join(home, "parent"), program, 0o755)
		syscall.ForkLock.RUnlock()
		must(t, err)
		killParents(t, filepath.Join(home, "parent"), awkwardDir(home), account)
	})
}

func killParents(t *testing.T, binary, dir string, account *syscall.Credential) {
	parent, url := startParent(t, binary, dir, account)
	if group, err := syscall.Getpgid(serverPID(t, dir)); err != nil || group == parent.Process.Pid {
		t.Errorf("Ctrl-C would reach PostgreSQL: it is in group %d (%v)", group, err)
	}
	execute(t, open(t, url), "CREATE TABLE kept AS SELECT 7 AS n")

	// At once, while the old server is still shutting down.
	must(t, parent.Process.Kill())
	oldSockets := socketDir(t, url)
	parent, url = startParent(t, binary, dir, account)
	wantValue(t, open(t, url), "SELECT n FROM kept", 7)
	wantGone(t, oldSockets)

	must(t, parent.Process.Kill())
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	await(ctx, func() bool {
		_, err := os.Stat(pidFile(dir))
		return err != nil
	})
	wantGone(t, pidFile(dir))
	startParent(t, binary, dir, account)
}

func TestPrivateComesBackAfterItIsKilled(t *testing.T) {
	t.Parallel()
	config := postgres.PrivateConfig{Dir: awkwardDir(t.TempDir())}
	private := start(t, config)
	execute(t, open(t, private.URL()), "CREATE TABLE kept AS SELECT 7 AS n")
	pid := serverPID(t, config.Dir)
	must(t, syscall.Kill(pid, syscall.SIGKILL))
	<-private.Exited()
	wantOneLine(t, private.Stop(), "killed")
	wantGone(t, socketDir(t, private.URL()))

	// As after a reboot, another process of the same account now has the old id.
	info, err := os.Stat(pidFile(config.Dir))
	must(t, err)
	stranger := exec.Command("cat")
	if owner := info.Sys().(*syscall.Stat_t); os.Geteuid() == 0 {
		stranger.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}}
	}
	stdin, err := stranger.StdinPipe()
	must(t, err)
	must(t, stranger.Start())
	defer func() { must(t, errors.Join(stdin.Close(), stranger.Wait())) }()
	reused := strconv.Itoa(stranger.Process.Pid)
	text, err := os.ReadFile(pidFile(config.Dir))
	must(t, err)
	must(t, os.WriteFile(pidFile(config.Dir), []byte(strings.Replace(string(text), strconv.Itoa(pid), reused, 1)), 0o600))

	// While the id is not one that we started, it may be a server run by hand.
	_, err = postgres.StartPrivate(t.Context(), config)
	wantOneLine(t, err, "postmaster.pid")

	must(t, os.WriteFile(filepath.Join(config.Dir, "processes"), []byte(reused), 0o600))
	wantValue(t, open(t, start(t, config).URL()), "SELECT n FROM kept", 7)
}

func TestPrivateOutlivesTheThreadThatStartedIt(t *testing.T) {
	t.Parallel()
	config := postgres.PrivateConfig{Dir: t.TempDir(), Disposable: true}
	var private *postgres.Private
	started := make(chan error)
	go func() {
		runtime.LockOSThread() // so the thread ends with this goroutine
		var err error
		private, err = postgres.StartPrivate(t.Context(), config)
		started <- err
	}()
	must(t, <-started)
	defer func() { must(t, private.Stop()) }()
	wantValue(t, open(t, private.URL()), "SELECT count(*) FROM generate_series(1, 100000)", 100000)
}
