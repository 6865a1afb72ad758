package graph

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/testkit"
)

const whoAmI = `{ viewer { name } }`

// signIn returns a browser, and the cookie that it was given.
func (s *server) signIn(arguments string) (client, *http.Cookie) {
	s.t.Helper()
	signedIn := s.as("").ask("mutation { signIn(" + arguments + ") { name } }")
	signedIn.lists("name", "admin")
	cookie := testkit.Must(http.ParseSetCookie(signedIn.header.Get("Set-Cookie")))(s.t)
	return s.as("").with("Cookie", cookie.Name+"="+cookie.Value), cookie
}

func TestSessionByPassword(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	browser, cookie := s.signIn(`username: "admin", password: "` + s.AdminPassword + `"`)
	if !cookie.HttpOnly || cookie.SameSite != http.SameSiteStrictMode || cookie.Secure {
		t.Errorf("over HTTP the cookie is %s", cookie)
	}
	browser.ask(`{ viewer { name anonymous role } }`).is(`{"viewer": {"name": "admin", "anonymous": false, "role": "ADMIN"}}`)
	browser.ask(`mutation { tokenCreate(input: {name: "ci", role: READER}) { token { expiresAt } } }`).lists("expiresAt", "null")
	s.as(cookie.Value).ask(whoAmI).fails("UNAUTHENTICATED")

	signedOut := browser.ask(`mutation { signOut { anonymous } }`)
	signedOut.lists("anonymous", "true")
	if cookie := testkit.Must(http.ParseSetCookie(signedOut.header.Get("Set-Cookie")))(t); cookie.MaxAge >= 0 {
		t.Errorf("signing out sets %s", cookie)
	}
	browser.ask(whoAmI).lists("name", "null")
}

func TestSessionByToken(t *testing.T) {
	t.Parallel()
	kit := testkit.New(t)
	s := serve(kit, func(services *Services) {
		services.Site.PublicURL = "https://registry.example"
		services.Access = kit.NewAccess(access.Config{Site: services.Site})
	})
	token := s.NewToken(access.Reader, access.InNamespace(s.Namespace.ID))
	browser, cookie := s.signIn(`token: " ` + token + `\r\n"`)
	if !cookie.Secure {
		t.Errorf("over HTTPS the cookie is %s", cookie)
	}
	browser.ask(`{ viewer { role } namespace(slug: "acme") { viewerRole } }`).is(`{"viewer": {"role": null}, "namespace": {"viewerRole": "READER"}}`)
	s.ask(`mutation($id: ID!) { tokenRevoke(id: $id) { id } }`, "id", browser.ask(`{ tokens { nodes { id } } }`).values("id")[0]).succeeds()
	browser.ask(whoAmI).lists("name", "null")

	expired, _ := s.signIn(`token: "` + s.AdminToken + `"`)
	s.exec("UPDATE sessions SET expires_at = now() - interval '1 second'")
	expired.ask(whoAmI).lists("name", "null")
	s.signIn(`token: "` + s.AdminToken + `"`)
	if left := s.Count("SELECT count(*) FROM sessions"); left != 1 {
		t.Errorf("%d sessions are kept, of which one has not expired", left)
	}
}

func TestSignInRefusals(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	for arguments, want := range map[string]string{
		`username: "admin", password: "wrong"`:     "UNAUTHENTICATED",
		`username: "nobody", password: ""`:         "UNAUTHENTICATED",
		`token: ""`:                                "UNAUTHENTICATED",
		`username: "admin"`:                        "INVALID token",
		`password: "x"`:                            "INVALID token",
		`username: "a", password: "b", token: "c"`: "INVALID token",
	} {
		if got := s.as("").ask("mutation { signIn(" + arguments + ") { name } }").fails(want); got.header.Get("Set-Cookie") != "" {
			t.Errorf("%s set a cookie", arguments)
		}
	}
	s.as("").ask(`mutation($token: String) { a: signIn(token: "guess") { name } b: signIn(token: $token) { name } }`, "token", s.AdminToken)
	if s.Count("SELECT count(*) FROM sessions") != 0 {
		t.Error("one request was given two tries")
	}
}

func TestCookieServesOnlyItsOwnOrigin(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	browser, cookie := s.signIn(`token: "` + s.AdminToken + `"`)
	browser.with("Sec-Fetch-Site", "same-origin").ask(whoAmI).lists("name", "admin")
	browser.with("Origin", s.url).ask(whoAmI).lists("name", "admin")
	browser.with("Sec-Fetch-Site", "same-site").ask(whoAmI).fails("FORBIDDEN")
	browser.with("Origin", "https://elsewhere.example").ask(whoAmI).fails("FORBIDDEN")
	browser.with("Content-Type", "text/plain").ask(whoAmI).fails("INVALID Content-Type")

	for _, test := range []struct{ method, site, want string }{
		{http.MethodGet, "same-origin", "admin"},
		{http.MethodHead, "none", "admin"},
		{http.MethodGet, "same-site", ""},
		{http.MethodPut, "same-origin", ""},
		{http.MethodDelete, "", ""},
	} {
		request := httptest.NewRequestWithContext(t.Context(), test.method, "/maven/acme/jars/app.jar", nil)
		request.Header.Set("Sec-Fetch-Site", test.site)
		request.AddCookie(cookie)
		if got := testkit.Must(s.Access.AuthenticateRequest(request))(t); got.Name != test.want {
			t.Errorf("a protocol's %s from %q is made by %q, want %q", test.method, test.site, got.Name, test.want)
		}
	}
}
