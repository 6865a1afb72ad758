// Package outbound makes the requests whose address a user chose: to upstreams and to webhooks. It
// keeps them out of the network that the server runs in.
package outbound

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"syscall"
	"time"
)

const (
	connectTimeout = 10 * time.Second
	maxRedirects   = 10
)

// Policy says where requests may go.
type Policy struct {
	// Allow lists the private ranges that may be reached.
	Allow []netip.Prefix
	// Proxy chooses a request's proxy, as http.ProxyFromEnvironment does. Nil means none.
	Proxy func(*http.Request) (*url.URL, error)
}

// NewClient returns a client whose every request, redirected ones included, keeps to the policy.
// It sets no limit on how long an answer takes: that is for the request's context.
func NewClient(policy Policy) *http.Client {
	// The check is on the address being dialled, so a name that resolves differently a second time gains nothing.
	guard := func(_, address string, _ syscall.RawConn) error {
		target, err := netip.ParseAddrPort(address)
		if err != nil {
			return err
		}
		return policy.Check(target.Addr())
	}
	return &http.Client{
		Transport:     &transport{policy: policy, direct: newTransport(nil, guard), proxied: newTransport(policy.Proxy, nil)},
		CheckRedirect: followRedirect,
	}
}

func newTransport(proxy func(*http.Request) (*url.URL, error), guard func(string, string, syscall.RawConn) error) *http.Transport {
	return &http.Transport{
		Proxy:                  proxy,
		DialContext:            (&net.Dialer{Timeout: connectTimeout, Control: guard}).DialContext,
		TLSHandshakeTimeout:    connectTimeout,
		ForceAttemptHTTP2:      true,
		HTTP2:                  &http.HTTP2Config{SendPingTimeout: 15 * time.Second},
		MaxIdleConns:           256,
		MaxIdleConnsPerHost:    64,
		MaxResponseHeaderBytes: 64 << 10,
		IdleConnTimeout:        90 * time.Second,
	}
}

// transport keeps proxied connections apart, so that the proxy's exemption never covers a direct request to its address.
type transport struct {
	policy          Policy
	direct, proxied *http.Transport
}

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	route, err := t.route(request)
	if err != nil {
		if request.Body != nil {
			_ = request.Body.Close()
		}
		return nil, err
	}
	return route.RoundTrip(request)
}

func (t *transport) route(request *http.Request) (*http.Transport, error) {
	if t.policy.Proxy == nil {
		return t.direct, nil
	}
	proxy, err := t.policy.Proxy(request)
	if err != nil || proxy == nil {
		return t.direct, err
	}
	ctx, cancel := context.WithTimeout(request.Context(), connectTimeout)
	defer cancel()
	return t.proxied, t.policy.CheckHost(ctx, request.URL.Hostname())
}

// CloseIdleConnections is called by http.Client's method of the same name.
func (t *transport) CloseIdleConnections() {
	t.direct.CloseIdleConnections()
	t.proxied.CloseIdleConnections()
}

// followRedirect is stricter than net/http, which passes credentials on to subdomains and other ports.
func followRedirect(next *http.Request, earlier []*http.Request) error {
	if len(earlier) >= maxRedirects {
		return errors.New("too many redirects")
	}
	next.Header.Del("Referer")
	if !SameOrigin(next.URL, earlier[0].URL) {
		next.Header.Del("Authorization")
	}
	return nil
}

// SameOrigin reports whether two URLs have one scheme, host and port, whether or not that is spelt out.
func SameOrigin(a, b *url.URL) bool {
	usual := map[string]string{"http": "80", "https": "443"}[a.Scheme]
	return a.Scheme == b.Scheme && strings.EqualFold(a.Hostname(), b.Hostname()) && cmp.Or(a.Port(), usual) == cmp.Or(b.Port(), usual)
}
