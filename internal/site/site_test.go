package site_test

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"

	"github.com/purser-registry/purser/internal/site"
)

func TestForwardedHeadersCountOnlyFromTrustedProxies(t *testing.T) {
	t.Parallel()
	behindProxy := site.Site{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}
	for _, c := range []struct {
		site                   site.Site
		peer, proto, host, hop string
		wantBase, wantClient   string
	}{
		{site.Site{}, "10.0.0.1:1", "https", "outer.example", "192.0.2.1", "http://inner.example", "10.0.0.1"},
		{behindProxy, "192.0.2.9:1", "https", "outer.example", "192.0.2.1", "http://inner.example", "192.0.2.9"},
		{behindProxy, "10.0.0.1:1", "https, http", "outer.example:8443, x", "192.0.2.1", "https://outer.example:8443", "192.0.2.1"},
		{behindProxy, "[::ffff:10.0.0.1]:1", "", "", "198.51.100.7, 192.0.2.1, 10.0.0.2", "http://inner.example", "192.0.2.1"},
		{behindProxy, "10.0.0.1:1", "", "", "[2001:db8::1]:4711, 10.0.0.2:80", "http://inner.example", "2001:db8::1"},
		{behindProxy, "10.0.0.1:1", "ftp", `a"b/c`, "unknown", "http://inner.example", "10.0.0.1"},
		{site.Site{PublicURL: "https://public.example"}, "192.0.2.9:1", "", "", "", "https://public.example", "192.0.2.9"},
	} {
		request := httptest.NewRequest(http.MethodGet, "http://inner.example/", nil)
		request.RemoteAddr = c.peer
		request.Header = http.Header{"X-Forwarded-Proto": {c.proto}, "X-Forwarded-Host": {c.host}, "X-Forwarded-For": {c.hop}}
		if base, client := c.site.BaseURL(request), c.site.Actor(request, "admin").Address; base != c.wantBase || client != c.wantClient {
			t.Errorf("%+v: got %s and %s", c, base, client)
		}
	}
}
