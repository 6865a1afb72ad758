package graph

import (
	"slices"
	"testing"

	"github.com/purser-registry/purser/internal/access"
)

const auditQuery = `query($scope: String, $filter: AuditFilter, $first: Int, $after: String) {
	auditEvents(scope: $scope, filter: $filter, first: $first, after: $after) { nodes { id name scope occurredAt } pageInfo { endCursor } } }`

func TestTheAuditLogIsForAScopesAdministrators(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	repository, namespace := s.as(s.NewToken(access.Admin, access.InRepository(s.images))), s.as(s.NewToken(access.Admin, access.InNamespace(s.Namespace.ID)))
	created := map[string]any{"actions": []string{"*.create"}, "text": "HOSTED"}
	s.ask(auditQuery, "filter", created).lists("scope", "rival/vault acme/js acme/jars acme/images")
	namespace.ask(auditQuery, "scope", "acme", "filter", created).lists("scope", "acme/js acme/jars acme/images")
	repository.ask(auditQuery, "scope", "acme/images", "filter", created).lists("scope", "acme/images")

	s.as("").ask(auditQuery, "scope", "acme/js").fails("UNAUTHENTICATED")
	s.as(s.NewToken(access.Maintainer, access.Scope{})).ask(auditQuery, "scope", "acme/images").fails("FORBIDDEN")
	repository.ask(auditQuery, "scope", "acme").fails("FORBIDDEN")
	repository.ask(auditQuery, "scope", "acme/js").fails("FORBIDDEN")
	namespace.ask(auditQuery).fails("FORBIDDEN")
	namespace.ask(auditQuery, "scope", "rival").fails("NOT_FOUND")
}

func TestTheAuditLogIsFilteredAndPaged(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	s.ask(`mutation { namespaceUpdate(slug: "acme", input: {quotaBytes: 5000, trashRetention: "1d"}) { id } }`).succeeds()
	s.ask(`{ auditEvents(first: 1) { nodes { actor address action scope package name changes { field from to } } } }`).is(`{"auditEvents": {"nodes": [{
		"actor": "admin", "address": "127.0.0.1", "action": "namespace.update", "scope": "acme", "package": null, "name": "acme",
		"changes": [{"field": "quotaBytes", "from": null, "to": "5000"}, {"field": "trashRetention", "from": "7d", "to": "1d"}]}]}}`)

	s.exec(`UPDATE audit_events SET occurred_at = '2020-01-01Z', actor = 'ci', address = '192.0.2.1' WHERE name = '1.9.0'`)
	for want, filter := range map[string]map[string]any{
		"2.0.0-rc 1.10.0 1.9.0": {"package": "left-pad", "actions": []string{"version.*"}},
		"2.0.0-rc 1.10.0":       {"package": "left-pad", "actions": []string{"version.publish"}, "actor": "admin"},
		"1.9.0":                 {"since": "2020-01-01T00:00:00Z", "until": "2020-01-02T00:00:00Z", "address": "192.0.2.1"},
		"":                      {"until": "2020-01-01T00:00:00Z"},
		"1.0/app.pom":           {"text": "APP.POM"},
	} {
		s.ask(auditQuery, "filter", filter).lists("name", want)
	}
	s.ask(auditQuery, "filter", map[string]any{"actions": []string{"publish"}}).fails("INVALID actions")

	// Events of one instant must not be lost or repeated at the end of a page.
	s.exec(`UPDATE audit_events SET occurred_at = '2021-01-01Z' WHERE id % 2 = 0`)
	var paged []string
	for after := ""; after != "null"; {
		page := s.ask(auditQuery, "first", 4, "after", after)
		paged, after = append(paged, page.values("id")...), page.values("endCursor")[0]
	}
	if all := s.ask(auditQuery, "first", 1000).values("id"); len(all) < 20 || !slices.Equal(paged, all) {
		t.Errorf("got %v, want %v", paged, all)
	}
}
