package npm

import (
	"cmp"
	"net/http"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/fault"
)

// login trades a password for a token that is good for this repository alone.
func (s *server) login(w http.ResponseWriter, r *request) error {
	body, err := readMessage(r.Body)
	if err != nil {
		return err
	}
	credentials := parseObject(body)
	r.principal, err = s.Access.Authenticate(r.Request, cmp.Or(credentials.text("name"), r.item), credentials.text("password"))
	if err != nil {
		return err
	}
	if err := s.admit(r, access.Reader); err != nil {
		return err
	}
	// The token lies in a file in plain text, and no npm command needs more than this role.
	_, secret, err := s.issueToken(r, "npm login", access.Maintainer, nil)
	if err == nil {
		answer(w, http.StatusCreated, map[string]any{"ok": true, "id": "org.couchdb.user:" + r.principal.Name, "token": secret})
	}
	return err
}

// logout also succeeds for a token that has already ended, or npm would never forget it.
func (s *server) logout(w http.ResponseWriter, r *request) (err error) {
	r.principal, err = s.Access.AuthenticateToken(r.Context(), r.item)
	// The admin token belongs to the server's configuration, and may be the only way in.
	if err == nil && r.principal.TokenKind != access.AdminToken {
		err = s.Access.RevokeToken(r.Context(), s.actor(r), r.principal, r.principal.TokenID, access.WithDerived)
	}
	if err != nil && !fault.Is(err, fault.Unauthenticated) {
		return err
	}
	acknowledge(w, http.StatusOK)
	return nil
}

func (s *server) whoami(w http.ResponseWriter, r *request) error {
	answer(w, http.StatusOK, map[string]string{"username": r.principal.Name})
	return nil
}

func (s *server) ping(w http.ResponseWriter, _ *request) error {
	answer(w, http.StatusOK, struct{}{})
	return nil
}
