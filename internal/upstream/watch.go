package upstream

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"syscall"
	"time"

	"github.com/purser-registry/purser/internal/outbound"
)

var errSilent = errors.New("silent for too long")

// byteTime is how long an upstream may take over each byte, on average: a kibibyte a second.
const byteTime = time.Second / 1024

// watchedBody gives up on an upstream that stalls or trickles for a while, however long the whole takes.
type watchedBody struct {
	ctx      context.Context
	cancel   context.CancelCauseFunc
	client   Client
	body     io.ReadCloser
	timer    *time.Timer
	patience time.Duration
	// credit is spent by waiting, and earned by bytes, up to patience.
	credit time.Duration
	ended  error
}

func (b *watchedBody) Read(p []byte) (n int, err error) {
	if b.ended != nil {
		return 0, b.ended
	}
	began := time.Now()
	b.timer.Reset(b.credit)
	n, b.ended = b.body.Read(p)
	b.timer.Stop()
	b.credit = min(b.credit-time.Since(began)+time.Duration(n)*byteTime, b.patience)
	if b.ended != nil && !errors.Is(b.ended, io.EOF) {
		b.ended = b.explain("broke off its answer", b.ended)
	}
	return n, b.ended
}

func (b *watchedBody) Close() error {
	defer b.cancel(nil)
	return b.body.Close()
}

func (b *watchedBody) explain(what string, err error) error {
	if errors.Is(context.Cause(b.ctx), errSilent) {
		return b.client.unreachable("sent nothing for %s, or less than 1 KiB a second", b.patience)
	}
	return b.client.broken(what, err)
}

// broken leaves out the URL, which after a redirect may hold a signature.
func (c Client) broken(what string, err error) error {
	if refused, ok := errors.AsType[*outbound.RefusedError](err); ok {
		err = refused
	} else if located, ok := errors.AsType[*url.Error](err); ok {
		err = located.Err
	}
	// Any reader may see the fault, and the cause names hosts and addresses. It is for the log and the health check.
	return fmt.Errorf("%w (%.500s)", c.unreachable("%s: %s", what, kindOf(err)), err.Error())
}

func kindOf(err error) string {
	_, refused := errors.AsType[*outbound.RefusedError](err)
	_, unnamed := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, plain := errors.AsType[tls.RecordHeaderError](err)
	switch {
	case refused:
		return "its address is private, and --outbound-allow does not cover it"
	case unnamed:
		return "its name does not resolve"
	case untrusted:
		return certificateFault(err)
	case plain, errors.Is(err, http.ErrSchemeMismatch):
		return "it does not speak TLS, so its URL may need http://"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "connection refused"
	case os.IsTimeout(err):
		return "the connection timed out"
	}
	return "the connection failed"
}

func certificateFault(err error) string {
	if _, unknown := errors.AsType[x509.UnknownAuthorityError](err); unknown {
		return "its certificate is not trusted, unless the server's SSL_CERT_FILE names its issuer"
	}
	return "its certificate is not trusted"
}
