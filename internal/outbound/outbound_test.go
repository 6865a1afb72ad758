package outbound

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
)

var firstLoopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

func TestCheck(t *testing.T) {
	t.Parallel()
	policy := Policy{Allow: []netip.Prefix{netip.MustParsePrefix("10.1.0.0/16")}}
	for address, passes := range map[string]bool{
		"203.0.113.7": true, "2001:db8::1": true, "10.1.2.3": true, "::ffff:10.1.2.3": true, "64:ff9b::203.0.113.7": true,
		"10.2.0.1": false, "127.0.0.1": false, "::1": false, "0.0.0.0": false, "::": false, "172.16.0.1": false, "192.168.1.1": false,
		"169.254.1.1": false, "fe80::1%eth0": false, "fd00::1": false, "100.64.0.1": false, "224.0.0.1": false, "255.255.255.255": false,
		"::ffff:127.0.0.1": false, "64:ff9b::10.2.0.1": false, "2002:7f00:1::": false,
	} {
		if err := policy.Check(netip.MustParseAddr(address)); (err == nil) != passes {
			t.Errorf("%s: %v", address, err)
		}
	}
	for _, host := range []string{"2130706433", "0x7f.1", "127.1"} {
		if policy.CheckHost(t.Context(), host) == nil {
			t.Errorf("%s passed", host)
		}
	}
}

// serve answers on a loopback address, and counts its requests.
func serve(t *testing.T, host string, handler http.HandlerFunc) (string, *atomic.Int32) {
	listener, err := net.Listen("tcp", host+":0")
	if err != nil {
		t.Fatal(err)
	}
	var requests atomic.Int32
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		handler(w, r)
	})}}
	server.Start()
	t.Cleanup(server.Close)
	return server.URL, &requests
}

func echoCredentials(w http.ResponseWriter, r *http.Request) {
	if next := r.URL.Query().Get("to"); next != "" {
		http.Redirect(w, r, next, http.StatusFound)
		return
	}
	_, _ = io.WriteString(w, r.Header.Get("Authorization"))
}

func get(t *testing.T, policy Policy, address string) (string, error) {
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	request.Header.Set("Authorization", "secret")
	response, err := NewClient(policy).Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

func wantRefused(t *testing.T, err error) {
	t.Helper()
	if _, refused := errors.AsType[*RefusedError](err); !refused || !strings.Contains(err.Error(), "--outbound-allow") {
		t.Errorf("got %v, want a refusal that names the flag", err)
	}
}

func TestPrivateAddressesAreRefusedAtOnceAndAfterARedirect(t *testing.T) {
	t.Parallel()
	allowed, _ := serve(t, "127.0.0.1", echoCredentials)
	other, requests := serve(t, "127.0.0.2", echoCredentials)
	_, err := get(t, Policy{}, other)
	wantRefused(t, err)
	_, err = get(t, Policy{Allow: firstLoopback}, allowed+"?to="+other)
	wantRefused(t, err)
	if requests.Load() != 0 {
		t.Error("the refused server was reached")
	}
}

func TestCredentialsStayWithTheirOrigin(t *testing.T) {
	t.Parallel()
	first, _ := serve(t, "127.0.0.1", echoCredentials)
	second, _ := serve(t, "127.0.0.1", echoCredentials)
	for target, want := range map[string]string{first: "secret", second: ""} {
		if got, err := get(t, Policy{Allow: firstLoopback}, first+"?to="+target); err != nil || got != want {
			t.Errorf("redirected to %s: got %q, %v; want %q", target, got, err, want)
		}
	}
}

func TestAProxyIsExemptAndItsTargetsAreNot(t *testing.T) {
	t.Parallel()
	allowed, _ := serve(t, "127.0.0.1", echoCredentials)
	refused, _ := serve(t, "127.0.0.2", echoCredentials)
	proxy, requests := serve(t, "127.0.0.3", echoCredentials)
	proxyURL, _ := url.Parse(proxy)
	policy := Policy{Allow: firstLoopback, Proxy: http.ProxyURL(proxyURL)}
	if _, err := get(t, policy, allowed); err != nil {
		t.Fatal(err)
	}
	for _, address := range []string{refused, allowed + "?to=" + refused, proxy} {
		_, err := get(t, policy, address)
		wantRefused(t, err)
	}
	if requests.Load() != 2 {
		t.Errorf("the proxy had %d requests, want 2", requests.Load())
	}
}

func TestAnOriginMayLeaveOutItsPort(t *testing.T) {
	home, _ := url.Parse("https://example.com/a")
	for other, want := range map[string]bool{"https://Example.com:443/b": true, "https://example.com:80": false, "http://example.com:443": false, "https://a.example.com": false} {
		if parsed, _ := url.Parse(other); SameOrigin(home, parsed) != want || SameOrigin(parsed, home) != want {
			t.Errorf("%s: want %t", other, want)
		}
	}
}
