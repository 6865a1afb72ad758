package graph

import (
	"testing"

	"github.com/purser-registry/purser/internal/access"
)

// newTeam has the service account dev, which is in the group team.
func newTeam(t *testing.T) *stocked {
	t.Helper()
	s := newStocked(t)
	s.ask(`mutation {
		userCreate(input: {name: "dev", kind: SERVICE}) { id }
		groupCreate(input: {name: "team", ssoName: "eng"}) { id }
		groupMemberAdd(group: "team", user: "dev") { id }
		a: grantSet(input: {group: "team", role: READER, scope: "acme"}) { id }
		b: grantSet(input: {user: "dev", role: MAINTAINER, scope: "acme/images"}) { id }
		c: grantSet(input: {user: "dev", role: READER, scope: "acme/jars"}) { id }
		d: grantSet(input: {user: "dev", role: PUBLISHER, scope: "rival"}) { id }
	}`).succeeds()
	return s
}

func TestAGrantKeepsAHigherRoleIfAsked(t *testing.T) {
	t.Parallel()
	s := newTeam(t)
	const grant = `mutation($role: Role!, $keep: Boolean) { grantSet(input: {user: "dev", role: $role, scope: "acme/images", keepHigher: $keep}) { role } }`
	s.ask(grant, "role", "READER", "keep", true).fails("INVALID keepHigher", "user dev", "MAINTAINER")
	s.ask(`{ grants(scope: "acme/images") { nodes { role } } }`).lists("role", "MAINTAINER")
	s.ask(grant, "role", "MAINTAINER", "keep", true).succeeds()
	s.ask(grant, "role", "ADMIN", "keep", true).succeeds()
	s.ask(grant, "role", "READER").lists("role", "READER")
	logged := s.ask(`{ auditEvents(scope: "acme/images", filter: {actions: ["grant.set"]}) { nodes { changes { from to } } } }`)
	logged.lists("from", "ADMIN MAINTAINER null")
	logged.lists("to", "READER ADMIN MAINTAINER")
}

func TestAScopesAdministratorsSeeWhatItInherits(t *testing.T) {
	t.Parallel()
	s := newTeam(t)
	for _, scope := range []string{"acme", "acme/jars", "rival"} {
		s.ask(`mutation($scope: String) { trustRuleCreate(input: {name: "ci", issuer: "https://gitlab.com", audience: "here", role: READER, scope: $scope,
			conditions: [{claim: "project_path", pattern: "acme/app"}]}) { id } }`, "scope", scope).succeeds()
	}
	const query = `query($scope: String, $inherited: Boolean) {
		grants(scope: $scope, inherited: $inherited) { nodes { scope } } trustRules(scope: $scope, inherited: $inherited) { nodes { of: scope } } }`
	owner := s.as(s.NewToken(access.Admin, access.InRepository(s.images)))
	got := owner.ask(query, "scope", "acme/images", "inherited", true)
	got.lists("scope", "acme/images acme null")
	got.lists("of", "acme")
	owner.ask(query, "scope", "acme/images").lists("scope", "acme/images")
	owner.ask(query, "scope", "acme", "inherited", true).lists("scope", "acme/images")
	owner.ask(query, "inherited", true).lists("scope", "acme/images")
	s.as(s.NewToken(access.Maintainer, access.Scope{})).ask(query, "scope", "acme/images", "inherited", true).is(`{"grants": {"nodes": []}, "trustRules": {"nodes": []}}`)

	inherited := s.ask(`{ grants(group: "team") { nodes { id } } }`).values("id")[0]
	owner.ask(`mutation($id: ID!) { grantRemove(id: $id) { id } }`, "id", inherited).fails("NOT_FOUND")
}

func TestATokenShowsWhatItReallyAllows(t *testing.T) {
	t.Parallel()
	s := newTeam(t)
	for _, test := range []struct{ limit, roles, scopes string }{
		{`role: ADMIN`, "READER MAINTAINER PUBLISHER", "acme acme/images rival"},
		{`role: READER`, "READER READER", "acme rival"},
		{`role: PUBLISHER, scope: "acme"`, "READER PUBLISHER", "acme acme/images"},
		{`role: ADMIN, scope: "acme/js"`, "READER", "acme/js"},
	} {
		made := s.ask(`mutation { tokenCreate(input: {name: "x", owner: "dev", ` + test.limit + `}) { secret token { roles { role scope } } } }`)
		holder := s.as(made.values("secret")[0])
		for _, got := range []*answer{made, holder.ask(`{ viewer { roles { role scope } } }`), holder.ask(`{ viewer { token { roles { role scope } } } }`)} {
			got.lists("role", test.roles)
			got.lists("scope", test.scopes)
		}
	}
	s.exec("UPDATE repositories SET deleted_at = now() WHERE name = 'images'")
	s.ask(`mutation { groupMemberRemove(group: "team", user: "dev") { id } userUpdate(name: "dev", input: {disabled: true}) { id } }`).succeeds()
	got := s.ask(`{ tokens(owner: "dev") { nodes { ownerDisabled roles { scope } } } }`)
	got.lists("scope", "acme/jars acme/jars rival acme/jars rival")
	got.lists("ownerDisabled", "true true true true")
	s.ask(`{ viewer { roles { role scope } } }`).is(`{"viewer": {"roles": [{"role": "ADMIN", "scope": null}]}}`)
	s.as("").ask(`{ viewer { roles { role } token { id } } }`).is(`{"viewer": {"roles": [], "token": null}}`)
}

func TestAMemberMayBeBothAddedAndClaimed(t *testing.T) {
	t.Parallel()
	s := newTeam(t)
	s.exec("UPDATE users SET claimed_groups = '{eng}' WHERE name = 'dev'")
	const members = ` { members { nodes { addedGroups claimedGroups } } } }`
	s.ask(`{ group(name: "team")` + members).is(`{"group": {"members": {"nodes": [{"addedGroups": ["team"], "claimedGroups": ["eng"]}]}}}`)
	s.ask(`mutation { groupMemberRemove(group: "team", user: "dev")`+members).lists("addedGroups", "[]")
}

func TestTheAuditLogNamesWhatWentWithADeletion(t *testing.T) {
	t.Parallel()
	s := newTeam(t)
	token := s.ask(`mutation { tokenCreate(input: {name: "x", owner: "dev", role: READER}) { token { id } } }`).values("id")[0]
	s.ask(`mutation($id: ID!) { tokenRevoke(id: $id) { id } userDelete(name: "dev") groupDelete(name: "team") }`, "id", token).succeeds()
	s.ask(`{ auditEvents(filter: {actions: ["token.revoke", "user.delete", "group.delete"]}) { nodes { changes { field from to } } } }`).is(`{"auditEvents": {"nodes": [
		{"changes": [{"field": "roles", "from": "[\"READER on acme\"]", "to": null}]},
		{"changes": [{"field": "groups", "from": "[\"team\"]", "to": null},
			{"field": "roles", "from": "[\"MAINTAINER on acme/images\" \"READER on acme/jars\" \"PUBLISHER on rival\"]", "to": null}]},
		{"changes": [{"field": "owner", "from": null, "to": "dev"}]}]}}`)
	s.ask(`{ auditEvents(scope: "acme", filter: {actions: ["grant.remove"]}) { nodes { name } } }`).
		lists("name", "READER for group team READER for user dev MAINTAINER for user dev")
}

func TestARequestIsHeldToTheViewerThatItNames(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	browser, _ := s.signIn(`username: "admin", password: "` + s.AdminPassword + `"`)
	callers := []client{browser, s.client, s.as("")}
	for i, opener := range callers {
		id := opener.ask(`{ viewer { id } }`).values("id")[0]
		for j, sender := range callers {
			if sender = sender.with("X-Purser-Viewer", id); i == j {
				sender.ask(whoAmI).succeeds()
			} else {
				sender.ask(`mutation { namespaceCreate(input: {slug: "stale"}) { id } }`).fails("UNAUTHENTICATED", "session has ended")
			}
		}
	}
	s.ask(`{ namespaces(text: "stale") { nodes { slug } } }`).lists("slug", "")
	s.ask(`query($text: String) { namespaces(text: $text) { nodes { slug } } }`, "text", "CM").lists("slug", "acme")
}
