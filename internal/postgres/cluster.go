package postgres

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	nobody = 65534

	// exitPatience is how long an earlier server gets to finish exiting.
	exitPatience = time.Minute

	// Purser's role is no superuser, so that no statement of its own can reach
	// the file system.
	setupScript = `LOAD 'pg_trgm'
CREATE ROLE purser LOGIN
CREATE DATABASE purser OWNER purser
`
)

// cluster is the private instance's directory:
//
//	cluster/     PostgreSQL's data
//	cluster.new/ the same while it is being made
//	processes    the lease, and in it the id of the last server started
//	socket       a link to the socket's directory, if that has to be elsewhere
type cluster struct {
	dir    string
	logger *slog.Logger
	// lease is a locked file that every PostgreSQL process inherits. Getting the
	// lock therefore proves that all of an earlier run's processes are gone.
	lease    *os.File
	binaries binaries
	account  *syscall.Credential // nil unless we are root
}

func (c *cluster) data() string    { return filepath.Join(c.dir, "cluster") }
func (c *cluster) pidFile() string { return filepath.Join(c.data(), "postmaster.pid") }

// claim creates the directory and takes the lease.
func (c *cluster) claim(ctx context.Context) (err error) {
	if err := os.MkdirAll(c.dir, 0o700); err != nil {
		return err
	}
	// Whoever can enter this directory can connect, with no password.
	if err := os.Chmod(c.dir, 0o700); err != nil {
		return err
	}
	if c.lease, err = os.OpenFile(filepath.Join(c.dir, "processes"), os.O_RDWR|os.O_CREATE, 0o600); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, exitPatience, fmt.Errorf("an earlier PostgreSQL is still running in %q: end its processes and start again", c.dir))
	defer cancel()
	return poll(ctx, 10*time.Millisecond, func() (bool, error) { return tryLock(c.lease) })
}

// major returns the version that made the data, or anyMajor if there is none.
func (c *cluster) major() (int, error) {
	if _, err := os.Stat(c.data()); errors.Is(err, fs.ErrNotExist) {
		return anyMajor, nil
	}
	text, err := os.ReadFile(filepath.Join(c.data(), "PG_VERSION"))
	if err != nil {
		return 0, fmt.Errorf("the private database is damaged or belongs to another user: %w", err)
	}
	digits, _, _ := strings.Cut(strings.TrimSpace(string(text)), ".")
	major, err := strconv.Atoi(digits)
	if err != nil || major <= 0 {
		return 0, fmt.Errorf("the private database is damaged: PG_VERSION in %q holds no version; restore it from a backup", c.data())
	}
	return major, nil
}

// create makes the data aside and renames it into place, so that it is either
// whole or absent, wherever this is interrupted.
func (c *cluster) create(ctx context.Context, durable bool) error {
	staging := c.data() + ".new"
	if err := os.RemoveAll(staging); err != nil {
		return err
	}
	if err := os.Mkdir(staging, 0o700); err != nil {
		return err
	}
	defer os.RemoveAll(staging)
	if err := c.adopt(staging); err != nil {
		return err
	}
	err := c.run(ctx, c.command(staging, "initdb", "--username=postgres", "--auth-local=trust", "--auth-host=reject",
		"--encoding=UTF8", "--locale=C", "--data-checksums", "--no-sync"))
	if err != nil {
		return err
	}
	setup := c.command(staging, "postgres", "--single", "-c", "fsync=off", "-c", "exit_on_error=on", "-c", "log_line_prefix=", "postgres")
	setup.Stdin = strings.NewReader(setupScript)
	if err := c.run(ctx, setup); err != nil {
		if strings.Contains(err.Error(), "pg_trgm") {
			return fmt.Errorf("the PostgreSQL in %q lacks the pg_trgm extension: install postgresql-contrib", c.binaries.dir)
		}
		return err
	}
	if durable {
		if err := c.run(ctx, c.command(staging, "initdb", "--sync-only")); err != nil {
			return err
		}
	}
	if err := os.Rename(staging, c.data()); err != nil {
		return err
	}
	return errors.Join(syncDir(c.dir), syncDir(filepath.Dir(c.dir)))
}

func syncDir(path string) error {
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	defer dir.Close()
	return dir.Sync()
}

// adopt gives data the mode and owner that PostgreSQL insists on. It refuses to
// run as root, so root runs it as the data's owner, and hands its own data (new,
// or copied from a backup) to nobody.
func (c *cluster) adopt(data string) error {
	if err := os.Chmod(data, 0o700); err != nil || os.Geteuid() != 0 {
		return err
	}
	info, err := os.Stat(data)
	if err != nil {
		return err
	}
	if owner := info.Sys().(*syscall.Stat_t); owner.Uid != 0 {
		c.account = &syscall.Credential{Uid: owner.Uid, Gid: owner.Gid}
		return nil
	}
	c.account = &syscall.Credential{Uid: nobody, Gid: nobody}
	// The top goes last, so that an interrupted walk is repeated.
	err = fs.WalkDir(os.DirFS(data), ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || path == "." {
			return err
		}
		return os.Lchown(filepath.Join(data, path), nobody, nobody)
	})
	if err != nil {
		return err
	}
	return os.Chown(data, nobody, nobody)
}

// removeStalePIDFile clears what a killed server of ours left. PostgreSQL would
// take a zombie, or any process that has its id by now, for a live server. The
// file of a server that someone started by hand stays, and stops the start.
func (c *cluster) removeStalePIDFile() error {
	ours, err := os.ReadFile(c.lease.Name())
	if err != nil {
		return err
	}
	if pid, _ := c.readPIDFile(); pid != "" && pid != strings.TrimSpace(string(ours)) {
		return nil
	}
	return os.RemoveAll(c.pidFile())
}

// readPIDFile returns the server's id and whether it accepts connections.
func (c *cluster) readPIDFile() (pid string, ready bool) {
	const statusLine = 7
	text, _ := os.ReadFile(c.pidFile()) // absent until the server has written it
	lines := strings.Split(string(text), "\n")
	return lines[0], len(lines) > statusLine && strings.TrimSpace(lines[statusLine]) == "ready"
}

func (c *cluster) command(data, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(c.binaries.dir, program), args...)
	cmd.Dir = "/"
	// Settings meant for another server must not reach this one, nor Purser's
	// secrets a process of another account.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name != "PATH" && name != "LD_LIBRARY_PATH" && name != "DYLD_LIBRARY_PATH"
	})
	cmd.Env = append(cmd.Env, "PGDATA="+data, "LC_ALL=C", "TZ=UTC")
	cmd.ExtraFiles = []*os.File{c.lease}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: c.account}
	return cmd
}

func (c *cluster) run(ctx context.Context, cmd *exec.Cmd) error {
	process, err := startProcess(cmd, c.logger)
	if err != nil {
		return err
	}
	return process.wait(ctx)
}
