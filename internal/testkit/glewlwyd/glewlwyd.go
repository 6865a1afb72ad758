// Package glewlwyd runs a real OpenID Connect provider, Glewlwyd, on loopback for a test.
package glewlwyd

import (
	"bytes"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

// ClientID and ClientSecret are those of the client that Register adds.
const ClientID, ClientSecret = "purser", "a-secret-for-tests"

// The user admin comes with the schema, and has this password. So has everyone whom a test adds.
const password = "password"

const settings = `port = %[1]d
bind_address = "127.0.0.1"
external_url = "http://127.0.0.1:%[1]d"
api_prefix = "api"
login_url = "login.html"
log_mode = "console"
log_level = "ERROR"
cookie_secure = 0
session_key = "glewlwyd"
admin_scope = "g_admin"
profile_scope = "g_profile"
hash_algorithm = "SHA512"
user_module_path = "%[2]s/user"
client_module_path = "%[2]s/client"
user_auth_scheme_module_path = "%[2]s/scheme"
plugin_module_path = "%[2]s/plugin"
database = { type = "sqlite3"; path = %[3]q; };
`

// The first lets users have groups. The second makes checking the client's secret cheap.
const adjustments = `
UPDATE g_user_module_instance SET gumi_parameters = json_set(gumi_parameters,
	'$.data-format.groups', json('{"multiple": true, "read": true, "write": true}'), '$.pbkdf2-iterations', 1);
UPDATE g_client_module_instance SET gcmi_parameters = json_set(gcmi_parameters, '$.pbkdf2-iterations', 1);`

type object = map[string]any

// Provider is a running Glewlwyd.
type Provider struct {
	Issuer string

	t     testing.TB
	api   string
	admin *http.Client
}

// New returns a provider that lasts until the test ends. Each of its refresh tokens works only once.
// Where there is none to run the test is skipped, and in CI it fails.
func New(t testing.TB) *Provider {
	t.Helper()
	base := start(t)
	p := &Provider{Issuer: base + "/api/oidc", t: t, api: base + "/api", admin: &http.Client{Jar: testkit.Must(cookiejar.New(nil))(t)}}
	p.send(p.admin, http.MethodPost, "/auth/", object{"username": "admin", "password": password})
	key := testkit.Must(rsa.GenerateKey(rand.Reader, 2048))(t)
	p.send(p.admin, http.MethodPost, "/mod/plugin/", object{"module": "oidc", "name": "oidc", "display_name": "OIDC", "parameters": object{
		"iss": p.Issuer, "jwt-type": "rsa", "jwt-key-size": "256", "jwks-show": true, "subject-type": "public",
		"key":  string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})),
		"cert": string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: testkit.Must(x509.MarshalPKIXPublicKey(key.Public()))(t)})),

		"auth-type-code-enabled": true, "auth-type-refresh-enabled": true, "refresh-token-one-use": "always",
		"pkce-allowed": true, "pkce-required": true, "allowed-scope": []string{"openid"}, "name-claim": "mandatory",
		"claims": []object{
			{"name": "preferred_username", "user-property": "username", "mandatory": true},
			{"name": "groups", "user-property": "groups", "mandatory": true},
		},
	}})
	return p
}

// start returns the server's URL once it listens.
func start(t testing.TB) string {
	t.Helper()
	program, err := exec.LookPath("glewlwyd")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("glewlwyd is not installed")
	}
	testkit.Check(t, err)
	// Its modules and its schema are beside it, whether Debian's package was installed or only unpacked.
	usr, dir := filepath.Join(testkit.Must(filepath.EvalSymlinks(program))(t), "../.."), t.TempDir()
	database, file := filepath.Join(dir, "glewlwyd.db"), filepath.Join(dir, "glewlwyd.conf")
	schema := testkit.Must(os.ReadFile(filepath.Join(usr, "share/dbconfig-common/data/glewlwyd/install/sqlite3")))(t)
	load := exec.Command("sqlite3", "-bail", database)
	load.Stdin, load.Stderr = strings.NewReader("PRAGMA synchronous = off;\n"+string(schema)+adjustments), t.Output()
	testkit.Check(t, load.Run())

	port := testkit.FreePort(t)
	testkit.Check(t, os.WriteFile(file, fmt.Appendf(nil, settings, port, filepath.Join(usr, "lib/glewlwyd"), database), 0o600))
	testkit.Serve(t, port, exec.Command(program, "--config-file="+file))
	return fmt.Sprintf("http://127.0.0.1:%d", port)
}

// Register adds the client.
func (p *Provider) Register(redirectURI string) {
	p.t.Helper()
	p.send(p.admin, http.MethodPost, "/client/", object{
		"client_id": ClientID, "password": ClientSecret, "confidential": true, "enabled": true, "scope": []string{}, "redirect_uri": []string{redirectURI},
		"authorization_type": []string{"code", "refresh_token"}, "token_endpoint_auth_method": []string{"client_secret_basic"},
	})
}

// User is an account at the provider.
type User struct {
	Username string
	Name     string
	Groups   []string
}

func (u User) record() object {
	return object{"username": u.Username, "name": u.Name, "groups": u.Groups, "password": password, "enabled": true, "scope": []string{"openid", "g_profile"}}
}

// Add creates a user.
func (p *Provider) Add(user User) {
	p.t.Helper()
	p.send(p.admin, http.MethodPost, "/user/", user.record())
}

// Change replaces what is known of a user.
func (p *Provider) Change(user User) {
	p.t.Helper()
	p.send(p.admin, http.MethodPut, "/user/"+user.Username, user.record())
}

// EndAccess revokes all the refresh tokens of the user who is signed in to a browser.
func (p *Provider) EndAccess(browser *http.Client) {
	p.t.Helper()
	p.send(browser, http.MethodDelete, "/oidc/token/", nil)
}

// SignIn follows a link that leads to the provider's login page, sends what that page would for a user
// who consents, and returns where the browser ends up.
func (p *Provider) SignIn(browser *http.Client, link, username string) *url.URL {
	p.t.Helper()
	follow := func(link string) *url.URL {
		response, err := browser.Get(link)
		testkit.Check(p.t, err)
		defer response.Body.Close()
		return response.Request.URL
	}
	page := follow(link)
	asked := page.Query()
	if !asked.Has("callback_url") {
		p.t.Fatalf("%s leads to %s, not to the login page", link, page)
	}
	p.send(browser, http.MethodPost, "/auth/", object{"username": username, "password": password})
	p.send(browser, http.MethodPut, "/auth/grant/"+asked.Get("client_id"), object{"scope": "openid"})
	return follow(asked.Get("callback_url") + "&g_continue")
}

func (p *Provider) send(client *http.Client, method, path string, body object) {
	p.t.Helper()
	request := testkit.Must(http.NewRequest(method, p.api+path, bytes.NewReader(testkit.Must(json.Marshal(body))(p.t))))(p.t)
	request.Header.Set("Content-Type", "application/json")
	response, err := client.Do(request)
	testkit.Check(p.t, err)
	defer response.Body.Close()
	if answer, _ := io.ReadAll(response.Body); response.StatusCode != http.StatusOK {
		p.t.Fatalf("%s %s: %s: %s", method, path, response.Status, answer)
	}
}
