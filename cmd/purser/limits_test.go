package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/testkit"
)

func TestRateLimit(t *testing.T) {
	t.Parallel()
	const burst = 6
	n := startNode(t, "--rate-limit", "0.001", "--rate-burst", strconv.Itoa(burst), "--trusted-proxies", "127.0.0.1/32")
	admin := &tenant{testNode: n, t: t}
	ask := func(path, address, token string) (int, string) {
		request := testkit.Must(http.NewRequest(http.MethodGet, n.url+path, nil))(t)
		if path == "/graphql" {
			request = testkit.Must(http.NewRequest(http.MethodPost, n.url+path, strings.NewReader(`{"query": "{ viewer { name } }"}`)))(t)
		}
		request.Header = http.Header{"X-Forwarded-For": {address}, "Content-Type": {"application/json"}, "Authorization": {"Bearer " + token}}
		response, err := n.client.Do(request)
		testkit.Check(t, err)
		defer response.Body.Close()
		if wait, _ := strconv.Atoi(response.Header.Get("Retry-After")); (wait > 500 && wait <= 1001) != (response.StatusCode == http.StatusTooManyRequests) {
			t.Errorf("%s: status %d with Retry-After %d", path, response.StatusCode, wait)
		}
		return response.StatusCode, string(testkit.Must(io.ReadAll(response.Body))(t))
	}
	testkit.Eventually(t, "admin's token to be known", func() bool {
		request := &http.Request{Header: http.Header{"Authorization": {"Bearer " + adminToken}}}
		testkit.Must(n.Access.AuthenticateRequest(request.WithContext(t.Context())))(t)
		return n.Access.Recognize(request).UserID != 0
	})
	pass := gjson.Get(admin.get("/v2/token").body, "token").Str

	// Tokens that are made up all count against their address.
	for i := range burst {
		if status, _ := ask("/v2/", "192.0.2.1", fmt.Sprint("made-up-", i)); status != http.StatusUnauthorized {
			t.Fatalf("request %d got the status %d", i, status)
		}
	}
	for path, shape := range map[string][2]string{
		"/v2/": {"errors.0.code", "TOOMANYREQUESTS"}, "/npm/default/npm/a": {"error", "too many requests"},
		"/maven/default/maven/a": {"detail", "too many requests"}, "/graphql": {"errors.0.extensions.code", "UNAVAILABLE"},
	} {
		if status, body := ask(path, "192.0.2.1", "another"); status != http.StatusTooManyRequests || !strings.HasPrefix(gjson.Get(body, shape[0]).Str, shape[1]) {
			t.Errorf("%s: status %d: %s", path, status, body)
		}
	}
	if status, _ := ask("/v2/", "192.0.2.2", "another"); status != http.StatusUnauthorized {
		t.Errorf("another address got the status %d", status)
	}
	if status, _ := ask("/-/ready", "192.0.2.1", ""); status != http.StatusOK {
		t.Errorf("a probe got the status %d", status)
	}

	// A token has one allowance of its own, from any address and through any pass. The pass took one request.
	for i := 1; i <= burst; i++ {
		status, _ := ask("/v2/", fmt.Sprint("192.0.2.", i), []string{adminToken, pass}[i%2])
		if (status == http.StatusOK) != (i < burst) {
			t.Errorf("admin's request %d got the status %d", i+1, status)
		}
	}
}

func TestStalledUploadsHoldNoDatabaseConnection(t *testing.T) {
	t.Parallel()
	n := startNode(t)
	c := n.newTenant(t, "slow")
	each := int(n.Pool.Stat().MaxConns()) + 1
	for i := range each {
		session := c.send(http.MethodPost, c.ociPath("oci1", "app", "blobs/uploads/"), "", "").location
		for target, opening := range map[string]string{
			"PUT " + c.mavenPath("maven1", "org:app", strconv.Itoa(i), fmt.Sprintf("app-%d.jar", i)): "",
			"PUT " + c.npmPath("npm1", "app"): `{"_attachments": {"app-1.0.0.tgz": {"data": "`,
			"PATCH " + session:                "",
		} {
			conn := testkit.Must(net.Dial("tcp", testkit.Must(url.Parse(n.url))(t).Host))(t)
			defer func() { _ = conn.Close() }()
			testkit.Must(fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer %s\r\nContent-Type: application/json\r\nContent-Length: 999999\r\n\r\n%s%s",
				target, adminToken, opening, strings.Repeat("a", 200_000)))(t)
		}
	}
	testkit.Eventually(t, "every upload to be under way", func() bool { return n.storedFiles() == 3*each })
	c.expect(c.npmPublish("npm1", "lib", "1.0.0", "content"), http.StatusCreated)
}
