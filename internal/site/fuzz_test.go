package site_test

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/site"
)

func FuzzForwardedHeaders(f *testing.F) {
	f.Add("192.0.2.1, 10.0.0.2", "registry.example:8443, inner", "https")
	f.Add("::ffff:10.0.0.1,fe80::1%eth0", "[::1]", "javascript")
	exposed := site.Site{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}
	f.Fuzz(func(t *testing.T, senders, host, scheme string) {
		request := &http.Request{Host: "own.example", RemoteAddr: "10.0.0.1:1", Header: http.Header{
			"X-Forwarded-For": {senders}, "X-Forwarded-Host": {host}, "X-Forwarded-Proto": {scheme},
		}}
		base := exposed.BaseURL(request)
		if !exposed.ClientAddress(request).IsValid() || !strings.HasPrefix(base, "http") || strings.Count(base, "/") != 2 || strings.ContainsAny(base, "\"<@ \n") {
			t.Errorf("through a proxy: %s from %s", base, exposed.ClientAddress(request))
		}
		request.RemoteAddr = "192.0.2.9:1"
		if exposed.BaseURL(request) != "http://own.example" || exposed.ClientAddress(request).String() != "192.0.2.9" {
			t.Error("a stranger's headers are believed")
		}
	})
}
