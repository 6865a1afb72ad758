package postgres

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"
)

// PrivateConfig describes a private PostgreSQL.
type PrivateConfig struct {
	// Dir belongs to the instance alone. It is created if it does not exist.
	Dir string
	// Logger receives the server's messages. Nil discards them.
	Logger *slog.Logger
	// Settings override the server's parameters.
	Settings map[string]string
	// Disposable turns durability off, for data that no one will miss.
	Disposable bool

	source *binarySource // nil for this system's
}

// Private is a PostgreSQL that runs as a child of this process and ends with
// it. It listens only on a Unix socket that no other user can reach.
type Private struct {
	cluster   cluster
	socketDir string
	args      []string
	server    *process
	stopOnce  sync.Once
	stopErr   error
}

// StartPrivate starts the instance in config.Dir, creating it on first use, and
// returns when it accepts connections. ctx bounds only the start.
func StartPrivate(ctx context.Context, config PrivateConfig) (*Private, error) {
	dir, err := filepath.Abs(config.Dir)
	if err != nil {
		return nil, err
	}
	p := &Private{cluster: cluster{dir: dir, logger: cmp.Or(config.Logger, slog.New(slog.DiscardHandler))}}
	if err := p.start(ctx, config); err != nil {
		_ = p.Stop()
		return nil, fmt.Errorf("start PostgreSQL: %w", err)
	}
	return p, nil
}

func (p *Private) start(ctx context.Context, config PrivateConfig) error {
	c := &p.cluster
	if err := c.claim(ctx); err != nil {
		return err
	}
	major, err := c.major()
	if err != nil {
		return err
	}
	source := cmp.Or(config.source, systemBinaries(os.Getenv("PATH")))
	if c.binaries, err = source.find(ctx, major, c.logger); err != nil {
		return err
	}
	if major == anyMajor {
		err = c.create(ctx, !config.Disposable)
	} else {
		err = c.adopt(c.data())
	}
	if err != nil {
		return err
	}
	if p.socketDir, err = c.makeSocketDir(); err != nil {
		return err
	}
	p.args = serverArgs(config, p.socketDir)
	return p.launch(ctx)
}

// launch starts the server, and returns when it accepts connections. The caller has the lease.
func (p *Private) launch(ctx context.Context) (err error) {
	c := &p.cluster
	if err := c.removeStalePIDFile(); err != nil {
		return err
	}
	if p.server, err = startProcess(c.command(c.data(), "postgres", p.args...), c.logger); err != nil {
		return err
	}
	pid := strconv.Itoa(p.server.cmd.Process.Pid)
	// In place, which needs no room on a full disk.
	if _, err := c.lease.WriteAt(fmt.Appendf(nil, "%-10s", pid), 0); err != nil {
		// It holds the lease, for which the next start would wait for ever.
		_ = p.server.stop()
		return err
	}
	// No deadline: recovery after a crash takes as long as it takes.
	return poll(ctx, 5*time.Millisecond, func() (bool, error) {
		select {
		case <-p.server.exited:
			return false, cmp.Or(p.server.err, errors.New("it was shut down while starting"))
		default:
			running, ready := c.readPIDFile()
			ready = ready && running == pid
			p.server.output.serving.Store(ready)
			return ready, nil
		}
	})
}

// serverArgs holds what Purser depends on. Tuning is left to postgresql.conf.
func serverArgs(config PrivateConfig, socketDir string) []string {
	durable := strconv.FormatBool(!config.Disposable)
	settings := map[string]string{
		"listen_addresses":        "",
		"port":                    socketPort,
		"unix_socket_directories": socketDir,
		"unix_socket_permissions": "0700",
		"fsync":                   durable,
		"full_page_writes":        durable,
		"synchronous_commit":      durable,
		"jit":                     "off",
		"log_line_prefix":         "",
		// Statements and the details of their errors hold users' values.
		"log_min_error_statement": "panic",
		"log_error_verbosity":     "terse",
	}
	maps.Copy(settings, config.Settings)
	var args []string
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		args = append(args, "-c", name+"="+settings[name])
	}
	return args
}

// URL names Purser's database, as the ordinary role that owns it.
func (p *Private) URL() string { return p.URLFor("purser", "purser") }

// RunningURL is the URL of the instance that another process runs in dir, which is absolute.
func RunningURL(dir string) string {
	if elsewhere, err := os.Readlink(filepath.Join(dir, "socket")); err == nil {
		dir = elsewhere
	}
	return (&Private{socketDir: dir}).URL()
}

// URLFor names any database of the instance. The superuser is "postgres".
func (p *Private) URLFor(role, database string) string {
	query := url.Values{"host": {p.socketDir}, "port": {socketPort}, "sslmode": {"disable"}}
	return (&url.URL{Scheme: "postgres", User: url.User(role), Path: "/" + database, RawQuery: query.Encode()}).String()
}

// Stop disconnects any clients, shuts the server down and waits for it. It
// reports a server that did not end cleanly, and may be called again.
func (p *Private) Stop() error {
	p.stopOnce.Do(func() {
		c := &p.cluster
		if p.server != nil {
			p.server.output.serving.Store(false)
			if err := p.server.stop(); err != nil {
				p.stopErr = fmt.Errorf("the private PostgreSQL ended abnormally: %w", err)
			}
		}
		if p.socketDir != "" {
			c.removeSocket()
		}
		if c.binaries.release != nil {
			_ = c.binaries.release()
		}
		if c.lease != nil {
			_ = c.lease.Close()
		}
	})
	return p.stopErr
}
