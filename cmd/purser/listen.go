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
	"os/signal"
	"syscall"

	"github.com/purser-registry/purser/rest"
)

// front is what clients connect to.
type front struct {
	*http.Server
	listener net.Listener
	// certificate is nil without TLS.
	certificate *certificate
	logger      *slog.Logger
}

func (c *serveCommand) listen(logger *slog.Logger) (*front, error) {
	f := &front{logger: logger, Server: &http.Server{
		ReadHeaderTimeout: rest.Patience,
		IdleTimeout:       rest.Patience,
		MaxHeaderBytes:    64 << 10,
		ConnState:         rest.NoteState,
		ConnContext:       rest.KeepConn,
		ErrorLog:          slog.NewLogLogger(logger.Handler(), slog.LevelWarn),
		Protocols:         &http.Protocols{},
	}}
	// With one request to a connection, the limits on connections bound requests too. In HTTP/2 a
	// client can stall hundreds of answers on one, and no deadline on the socket notices.
	f.Protocols.SetHTTP1(true)
	if c.TLSCert != "" {
		f.certificate = &certificate{certFile: c.TLSCert, keyFile: c.TLSKey}
		if _, err := f.certificate.load(); err != nil {
			return nil, fmt.Errorf("--tls-cert and --tls-key: %w", err)
		}
		f.TLSConfig = &tls.Config{GetCertificate: f.certificate.get}
	}
	listener, err := net.Listen("tcp", c.Listen)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("%s is already in use; stop what is using it, or choose another address with --listen", c.Listen)
	} else if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	f.listener = rest.PatientListener(listener, rest.Patience, c.connectionLimit(logger))
	return f, nil
}

// connectionLimit leaves each connection a second descriptor, for a file or for storage, and some to spare.
func (c *serveCommand) connectionLimit(logger *slog.Logger) int {
	var files syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &files) != nil || files.Cur/5*2 >= uint64(c.MaxConnections) {
		return c.MaxConnections
	}
	limit := int(files.Cur / 5 * 2)
	logger.Debug("the limit on open files lowers --max-connections", "open_files", files.Cur, "max_connections", limit)
	return limit
}

// serve returns nil once the server is shut down.
func (f *front) serve(ctx context.Context, node *node) (err error) {
	f.Handler = node.handler
	if f.certificate == nil {
		err = f.Serve(f.listener)
	} else {
		node.metrics.MustRegister(f.certificate.expiryGauge())
		hangups := make(chan os.Signal, 1)
		signal.Notify(hangups, syscall.SIGHUP)
		go f.certificate.follow(ctx, hangups, f.logger)
		err = f.ServeTLS(f.listener, "", "")
	}
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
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
