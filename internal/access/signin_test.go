package access_test

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/testkit"
)

// guess sends different wrong passwords side by side, and returns how many were looked at.
func (c company) guess(r *http.Request, name string, times int) int64 {
	var judged atomic.Int64
	var guessing sync.WaitGroup
	for i := range times {
		guessing.Go(func() {
			switch _, err := c.Access.Authenticate(r, name, fmt.Sprint("guess ", r.RemoteAddr, i)); {
			case fault.Is(err, fault.Unauthenticated):
				judged.Add(1)
			case !fault.Is(err, fault.RateLimited):
				c.T.Errorf("a wrong password gets %v", err)
			}
		})
	}
	guessing.Wait()
	return judged.Load()
}

func TestAStrangerLocksOutOnlyThemselves(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "dev", "lead")
	_, cookies, err := c.Access.SignIn(from("192.0.2.1"), "dev", password)
	c.check(err)
	stranger := from("[2001:db8::1]")
	if judged, recorded := c.guess(stranger, "dev", 40), c.recorded("signin.fail"); judged != 10 || recorded != 10 {
		t.Errorf("%d guesses were judged and %d recorded, want 10", judged, recorded)
	}
	// The right password is warm, and still must not stand out.
	_, err = c.Access.Authenticate(from("[2001:db8::2]"), "dev", password)
	expectFault(t, "the right guess from the same network", err, fault.RateLimited)

	testkit.Must(c.Access.Authenticate(from("198.51.100.7"), "dev", password))(t)
	testkit.Must(c.Access.Authenticate(stranger, "lead", password))(t)
	testkit.Must(c.Access.Authenticate(stranger, "dev", c.AdminToken))(t)
	testkit.Must(c.Access.Authenticate(from("[2001:db8::1]", cookies[1]), "dev", password))(t)
	if judged := c.guess(from("192.0.2.9", cookies[1]), "lead", 12) + c.guess(from("192.0.2.9"), "lead", 1); judged != 10 {
		t.Errorf("another user's browser mark gives %d guesses", judged)
	}
	c.check(c.Access.ResetPassword(t.Context(), "dev", "a new password"))
	testkit.Must(c.Access.Authenticate(stranger, "dev", "a new password"))(t)
}

func TestGuessesFromManyPlacesGetOneTryEach(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "dev")
	for i := range 5 {
		c.guess(from(fmt.Sprint("192.0.2.", 10+i)), "dev", 10)
	}
	if judged := c.guess(from("192.0.2.20"), "dev", 10); judged != 1 {
		t.Errorf("%d guesses were judged, want 1", judged)
	}
	c.signedIn()
}

func TestARepeatedPasswordIsHashedOnce(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "dev")
	for range 30 {
		_, err := c.Access.Authenticate(from("192.0.2.1"), "dev", "a stale password")
		expectFault(t, "a stale password", err, fault.Unauthenticated)
		c.signedIn()
	}
	if failed, accepted := c.recorded("signin.fail"), c.recorded("signin.password"); failed != 1 || accepted != 1 {
		t.Errorf("%d failures and %d sign-ins are recorded, want one of each", failed, accepted)
	}
}

func TestASecretSentAsTheUserNameIsNotRecorded(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "dev", "former")
	c.check(c.disable("former", true))
	for _, name := range []string{c.AdminToken, c.AdminPassword, "dev", "former"} {
		_, err := c.Access.Authenticate(from("192.0.2.1"), name, "")
		expectFault(t, "an empty password", err, fault.Unauthenticated)
	}
	for name, want := range map[string]int64{"an unknown user": 2, "dev": 1, "former": 1} {
		if got := c.Count(`SELECT count(*) FROM audit_events WHERE action = 'signin.fail' AND name = $1`, name); got != want {
			t.Errorf("%d failures name %q, want %d", got, name, want)
		}
	}
}

func TestSigningOutIsRecordedOnce(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "dev")
	_, cookies, err := c.Access.SignIn(from("192.0.2.1"), "dev", password)
	c.check(err)
	for range 2 {
		testkit.Must(c.Access.EndSession(from("192.0.2.2", cookies...)))(t)
	}
	if own := c.Count(`SELECT count(*) FROM audit_events WHERE action = 'session.end' AND actor = 'dev' AND address = '192.0.2.2'`); own != 1 || c.recorded("session.end") != 1 {
		t.Errorf("%d sign-outs are recorded, %d of them as dev's", c.recorded("session.end"), own)
	}
}

func TestATokenForAServiceAccountIsRecordedWithItsOwner(t *testing.T) {
	t.Parallel()
	c := newCompany(t)
	c.check(c.Access.CreateUser(t.Context(), testkit.Actor(), access.NewUser{Name: "robot", Kind: access.ServiceAccount}))
	_, _, err := c.Access.CreateToken(t.Context(), testkit.Actor(), c.Admin, access.NewToken{Name: "ci", Owner: "robot", Grant: access.Grant{Role: access.Reader}})
	c.check(err)
	if c.Count(`SELECT count(*) FROM audit_events WHERE action = 'token.create' AND changes @> '[{"field": "owner", "to": "robot"}]'`) != 1 {
		t.Error("the event does not say whose token it is")
	}
}

func BenchmarkAuthenticate(b *testing.B) {
	k, request := testkit.New(b), from("192.0.2.1")
	for name, secret := range map[string]string{"token": k.AdminToken, "password": k.AdminPassword} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				testkit.Must(k.Access.Authenticate(request, "admin", secret))(b)
			}
		})
	}
}
