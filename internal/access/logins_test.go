package access_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/testkit"
)

func (c company) startLogin(scope string, life time.Duration) access.StartedLogin {
	c.T.Helper()
	return testkit.Must(c.Access.StartLogin(from("192.0.2.7"), access.NewLogin{
		Client: "tool login", Host: "lap\u202etop\x00", ScopeName: scope, Ceiling: access.Maintainer, ExpiresAt: time.Now().Add(life),
	}))(c.T)
}

func (c company) login(started access.StartedLogin) *access.Login {
	c.T.Helper()
	return testkit.Must(c.Access.Login(c.T.Context(), started.ID))(c.T)
}

func (c company) collect(started access.StartedLogin) (string, error) {
	return c.Access.CollectLogin(from("192.0.2.7"), started.ID, started.Secret)
}

func TestALoginGivesOneTokenToTheClientThatBeganIt(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "dev")
	scope := access.InNamespace(c.Namespace.ID)
	started, other := c.startLogin("acme", time.Hour), c.startLogin("acme", time.Hour)
	if token, err := c.collect(started); token != "" || err != nil || c.Count(`SELECT count(*) FROM login_answers`) != 0 {
		t.Fatalf("before an answer there is a row, or %q, %v", token, err)
	}
	login := c.login(started)
	if login.Host != "laptop" || login.Address.String() != "192.0.2.7" || login.State != access.LoginPending {
		t.Errorf("the login is %+v", login)
	}
	expectFault(t, "approving without a role", c.Access.ApproveLogin(t.Context(), testkit.Actor(), c.signedIn(), login, scope), fault.Forbidden)
	expectFault(t, "denying anonymously", c.Access.DenyLogin(t.Context(), testkit.Actor(), &access.Principal{}, login), fault.Forbidden)
	c.grant(access.Grantee{User: "dev"}, access.Admin, scope)
	c.check(c.Access.ApproveLogin(t.Context(), testkit.Actor(), c.signedIn(), login, scope))
	expectFault(t, "a second answer", c.Access.ApproveLogin(t.Context(), testkit.Actor(), c.Admin, login, scope), fault.Conflict)

	for _, secret := range []string{"", started.ID, other.Secret} {
		_, err := c.collect(access.StartedLogin{ID: started.ID, Secret: secret})
		expectFault(t, "collecting with the secret "+secret, err, fault.NotFound)
	}
	tokens := make([]string, 8)
	var polls sync.WaitGroup
	for i := range tokens {
		polls.Go(func() { tokens[i], _ = c.collect(started) })
	}
	polls.Wait()
	given := strings.Fields(strings.Join(tokens, " "))
	if len(given) != 1 || c.Count(`SELECT count(*) FROM tokens WHERE name = 'tool login'`) != 1 || c.recorded("login.approve") != 1 {
		t.Fatalf("the polls got %q", given)
	}
	if user := holder(c.Kit, given[0]); user.Name != "dev" || user.RoleIn(scope) != access.Maintainer {
		t.Errorf("the token is %+v", user)
	}
}

func TestWhatEndsALogin(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "dev")
	c.grant(access.Grantee{User: "dev"}, access.Reader, access.Scope{})
	approved := func(user *access.Principal, name string, scope access.Scope) access.StartedLogin {
		started := c.startLogin(name, time.Hour)
		c.check(c.Access.ApproveLogin(t.Context(), testkit.Actor(), user, c.login(started), scope))
		return started
	}
	expect := func(what string, started access.StartedLogin, code fault.Code) {
		t.Helper()
		_, err := c.collect(started)
		expectFault(t, what, err, code)
	}
	expect("expiry", c.startLogin("", -time.Second), fault.NotFound)
	for _, id := range []string{"", "!", "AAAA", c.startLogin("", time.Hour).ID[4:]} {
		expect("the ID "+id, access.StartedLogin{ID: id}, fault.NotFound)
	}

	denied := c.startLogin("", time.Hour)
	c.check(c.Access.DenyLogin(t.Context(), testkit.Actor(), c.signedIn(), c.login(denied)))
	expect("a denial", denied, fault.Forbidden)

	_, err := c.Pool.Exec(t.Context(), `UPDATE login_answers SET expires_at = now() - interval '2 hours'`)
	c.check(err)
	started := approved(c.signedIn(), "", access.Scope{})
	if left := c.Count(`SELECT count(*) FROM login_answers`); left != 1 {
		t.Errorf("%d answers are kept, of which one has not expired", left)
	}
	c.check(c.disable("dev", true))
	expect("disabling the user", started, fault.Unauthenticated)

	parent := holder(c.Kit, c.NewToken(access.Reader, access.Scope{}))
	started = approved(parent, "", access.Scope{})
	c.check(c.Access.RevokeToken(t.Context(), testkit.Actor(), c.Admin, parent.TokenID, access.WithDerived))
	expect("revoking the token that approved", started, fault.Unauthenticated)

	gone := access.InRepository(&catalog.Repository{ID: 1 << 40, Namespace: c.Namespace})
	expect("purging the repository", approved(c.Admin, "acme/gone", gone), fault.NotFound)
}
