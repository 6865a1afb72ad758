package httpserver

import (
	"bytes"
	"context"
	"crypto/tls"
	"log/slog"
	"os"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

const certificateInterval = 2 * time.Second

// Certificate is a key pair that follows its files. It polls, since renewers replace files, links
// and whole folders in ways that no one watch sees.
type Certificate struct {
	certFile, keyFile string
	current           atomic.Pointer[tls.Certificate]
}

func (c *Certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	return c.current.Load(), nil
}

// load keeps the pair in use unless the files hold another that is whole.
func (c *Certificate) load() (changed bool, err error) {
	pair, err := tls.LoadX509KeyPair(c.certFile, c.keyFile)
	if err != nil {
		return false, err
	}
	old := c.current.Swap(&pair)
	return old == nil || !bytes.Equal(old.Certificate[0], pair.Certificate[0]), nil
}

func (c *Certificate) expiry() time.Time { return c.current.Load().Leaf.NotAfter }

// ExpiryGauge reports when the pair in use expires.
func (c *Certificate) ExpiryGauge() prometheus.Collector {
	return prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "purser_tls_certificate_expiry_timestamp_seconds", Help: "When the certificate in use expires.",
	}, func() float64 { return float64(c.expiry().Unix()) })
}

// follow loads the files at each interval and each hangup, until ctx ends.
func (c *Certificate) follow(ctx context.Context, hangups <-chan os.Signal, logger *slog.Logger) {
	for look, failing := time.Tick(certificateInterval), false; ; {
		select {
		case <-ctx.Done():
			return
		case <-look:
		case <-hangups:
		}
		changed, err := c.load()
		if err != nil && !failing {
			logger.Warn("cannot load the TLS certificate; the previous one stays in use", "error", err)
		} else if changed {
			logger.Info("loaded a new TLS certificate", "expires", c.expiry())
		}
		failing = err != nil
	}
}
