package idtoken

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func FuzzClaims(f *testing.F) {
	f.Add(`{"iss": "https://ci.example.com", "repository": "a/b\u0000", "run_id": 12345678901234567890}`, "run_id")
	f.Add(`{"realm_access": {"roles": ["a", true, {}]}, "project_path": "a/b", "pipeline_id": "1"}`, "realm_access.roles")
	f.Add(`{"a.b": "whole", "a": {"b": "inner"}, "ISS": "x"}`, "a.b")
	f.Fuzz(func(t *testing.T, payload, name string) {
		raw := "eyJ9." + base64.RawURLEncoding.EncodeToString([]byte(payload)) + ".c2ln"
		claims := unverified(raw, 1)
		var members map[string]json.RawMessage
		if json.Unmarshal([]byte(payload), &members) != nil && len(claims) > 0 {
			t.Fatalf("a malformed token has the claims %v", claims)
		}
		var issuer string
		if json.Unmarshal(members["iss"], &issuer) == nil && ClaimedIssuer(raw) != issuer {
			t.Errorf("got the issuer %q, want %q", ClaimedIssuer(raw), issuer)
		}
		texts := claims.Texts(name)
		if written := string(members[name]); strings.IndexAny(written, "-0123456789tf") == 0 && !slices.Equal(texts, []string{written}) {
			t.Errorf("%s is read as %q", written, texts)
		}
		if inner := (Claims{"outer": map[string]any(claims)}).Texts("outer." + name); !slices.Equal(inner, texts) {
			t.Errorf("got %q, but %q within an object", texts, inner)
		}
		found := (&Token{Issuer: "https://ci.example.com", Subject: name, Claims: claims}).Pipeline()
		stored := found.Subject + found.Project + found.Ref + found.Commit + found.Workflow + found.Run + found.URL
		if !utf8.ValidString(stored) || strings.ContainsFunc(stored, unicode.IsControl) || found.URL != "" && !strings.HasPrefix(found.URL, found.Issuer+"/") {
			t.Errorf("got %+v", found)
		}
	})
}
