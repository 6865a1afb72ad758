package main

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/migrations"
	"github.com/purser-registry/purser/rest"
)

// drainTimeout is how long requests, and then jobs, get to finish at shutdown.
const drainTimeout = 25 * time.Second

// Run serves until ctx ends, and then stops things in the reverse of the order they started in.
func (c *serveCommand) Run(ctx context.Context) (err error) {
	logger := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: c.LogLevel}))
	if err := os.MkdirAll(c.Data, 0o700); err != nil {
		return fmt.Errorf("%w; choose another folder with --data", err)
	}
	unlock, err := postgres.LockDir(c.Data)
	if err != nil {
		return err
	}
	defer unlock()
	server, listener, err := c.listen(logger)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()

	var private *postgres.Private
	databaseURL := c.DatabaseURL
	if databaseURL == "" {
		if private, err = postgres.StartPrivate(ctx, postgres.PrivateConfig{Dir: filepath.Join(c.Data, "postgres"), Logger: logger}); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, private.Stop()) }()
		databaseURL = private.URL()
	}
	pool, err := postgres.Open(ctx, databaseURL)
	if err != nil {
		return err
	}
	defer pool.Close()
	if err := postgres.Migrate(ctx, pool, migrations.FS); err != nil {
		return err
	}

	node, err := newNode(ctx, c, pool, logger)
	if err != nil {
		return err
	}
	welcome, err := node.install(ctx, c.localURL(listener))
	if err != nil {
		return err
	}
	stopWork, err := node.start(ctx)
	if err != nil {
		return err
	}
	defer stopWork()
	if c.TrashRetention.Duration == 0 {
		logger.Warn("--trash-retention is 0s: deletes in new namespaces cannot be undone")
	}

	server.Handler = node.handler
	running, ctx := errgroup.WithContext(ctx)
	running.Go(func() error { return serve(server, listener) })
	if private != nil {
		running.Go(func() error { return private.KeepRunning(ctx, pool.Reset) })
	}
	fmt.Print(welcome)
	<-ctx.Done()
	logger.Info("stopping once requests and jobs have finished")
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTimeout)
	defer cancel()
	if server.Shutdown(draining) != nil {
		logger.Warn("cutting off the requests that are still running", "waited", drainTimeout)
		_ = server.Close()
	}
	return running.Wait()
}

// serve returns nil once the server is shut down.
func serve(server *http.Server, listener net.Listener) (err error) {
	if server.TLSConfig != nil {
		err = server.ServeTLS(listener, "", "")
	} else {
		err = server.Serve(listener)
	}
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

func (c *serveCommand) listen(logger *slog.Logger) (*http.Server, net.Listener, error) {
	server := &http.Server{
		ReadHeaderTimeout: rest.Patience,
		IdleTimeout:       rest.Patience,
		MaxHeaderBytes:    64 << 10,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
	}
	if c.TLSCert != "" {
		certificate, err := tls.LoadX509KeyPair(c.TLSCert, c.TLSKey)
		if err != nil {
			return nil, nil, fmt.Errorf("--tls-cert and --tls-key: %w", err)
		}
		server.TLSConfig = &tls.Config{Certificates: []tls.Certificate{certificate}}
	}
	listener, err := net.Listen("tcp", c.Listen)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, nil, fmt.Errorf("%s is already in use; stop what is using it, or choose another address with --listen", c.Listen)
	} else if err != nil {
		return nil, nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	return server, rest.PatientListener(listener, rest.Patience), nil
}

// localURL is the URL to show to whoever started the server.
func (c *serveCommand) localURL(listener net.Listener) string {
	if c.PublicURL != "" {
		return c.PublicURL
	}
	address := *listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	if c.TLSCert != "" {
		return "https://" + address.String()
	}
	return "http://" + address.String()
}
