package graph

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
)

const createWebhook = `mutation($url: String!, $scope: String, $actions: [String!]) {
	webhookCreate(input: {url: $url, scope: $scope, actions: $actions}) { secret webhook { id } } }`

// newServerWithEndpoint also returns the URL of an endpoint, which has only the path /hook.
func newServerWithEndpoint(t *testing.T) (*server, string) {
	routes := http.NewServeMux()
	routes.HandleFunc("POST /hook", func(http.ResponseWriter, *http.Request) {})
	endpoint := httptest.NewServer(routes)
	t.Cleanup(endpoint.Close)
	return newServer(t), endpoint.URL
}

func TestAWebhooksLife(t *testing.T) {
	t.Parallel()
	s, url := newServerWithEndpoint(t)
	for _, bad := range []string{"", "/hook", "http://", strings.Replace(url, "http", "ftp", 1), strings.Replace(url, "//", "//me:secret@", 1)} {
		s.ask(createWebhook, "url", bad).fails("INVALID url")
	}
	s.ask(createWebhook, "url", url, "actions", []string{"version.published"}).fails("INVALID actions", "version.published")
	s.ask(createWebhook, "url", " "+url+"/wrong\n", "scope", "acme", "actions", []string{"tag.*"}).lists("id", "1")

	const ping = `mutation { webhookPing(id: "1") { action state attempts responseStatus error nextAttemptAt } }`
	s.ask(ping).is(`{"webhookPing": {"action": "webhook.ping", "state": "FAILED", "attempts": 1, "responseStatus": 404,
		"error": "the endpoint answered 404 Not Found", "nextAttemptAt": null}}`)
	s.ask(`mutation($url: String) { webhookUpdate(id: "1", input: {url: $url, description: "CI"}) { scope description actions enabled failing createdBy } }`, "url", url+"/hook").
		is(`{"webhookUpdate": {"scope": "acme", "description": "CI", "actions": ["tag.*"], "enabled": true, "failing": false, "createdBy": "admin"}}`)
	s.ask(ping).lists("state", "DELIVERED")

	s.ask(`mutation { none: webhookRedeliver(id: "1", deliveries: []) failed: webhookRedeliver(id: "1") }`).is(`{"none": 0, "failed": 1}`)
	const log = `query($state: WebhookDeliveryState) { webhook(id: "1") { deliveries(state: $state) { nodes { id state body } } } }`
	s.ask(log).lists("state", "DELIVERED PENDING")
	s.ask(log, "state", "PENDING").lists("id", "1")
	s.ask(`mutation { webhookUpdate(id: "1", input: {actions: null, enabled: false}) { actions enabled } }`).is(`{"webhookUpdate": {"actions": [], "enabled": false}}`)
	s.ask(`{ webhook(id: "1") { disabledReason } }`).lists("disabledReason", "turned off by admin")
	s.ask(`mutation { webhookDelete(id: "1") }`).is(`{"webhookDelete": "1"}`)
	s.ask(log).is(`{"webhook": null}`)
	s.ask(`{ auditEvents(scope: "acme", filter: {actions: ["webhook.*"]}) { nodes { action } } }`).
		lists("action", "webhook.delete webhook.update webhook.redeliver webhook.update webhook.create")

	for range 20 {
		s.ask(createWebhook, "url", url).succeeds()
	}
	s.ask(createWebhook, "url", url).fails("INVALID scope", "at most 20")
}

func TestWebhooksAreForAScopesAdministrators(t *testing.T) {
	t.Parallel()
	s, url := newServerWithEndpoint(t)
	images := s.NewRepository(catalog.NewRepository{Name: "images", Format: "OCI"})
	repository, namespace := s.as(s.NewToken(access.Admin, access.InRepository(images))), s.as(s.NewToken(access.Admin, access.InNamespace(s.Namespace.ID)))
	maintainer, rival := s.as(s.NewToken(access.Maintainer, access.Scope{})), s.as(s.NewToken(access.Admin, access.InNamespace(s.NewNamespace("rival").ID)))
	s.ask(createWebhook, "url", url).succeeds()
	namespace.ask(createWebhook, "url", url, "scope", "acme").succeeds()
	repository.ask(createWebhook, "url", url, "scope", "acme/images").succeeds()
	namespace.ask(createWebhook, "url", url).fails("FORBIDDEN")
	repository.ask(createWebhook, "url", url, "scope", "acme").fails("FORBIDDEN")
	maintainer.ask(createWebhook, "url", url, "scope", "acme/images").fails("FORBIDDEN")

	const list = `query($scope: String) { webhooks(scope: $scope) { nodes { id } } }`
	s.ask(list).lists("id", "3 2 1")
	s.ask(list, "scope", "acme/images").lists("id", "3")
	namespace.ask(list).lists("id", "3 2")
	repository.ask(list, "scope", "acme").lists("id", "3")
	rival.ask(list).lists("id", "")

	// Another webhook's delivery is out of reach through one's own.
	repository.ask(`mutation { webhookRedeliver(id: "3", deliveries: ["1"]) }`).is(`{"webhookRedeliver": 0}`)
	for _, mutation := range []string{
		`webhookUpdate(id: "2", input: {}) { id }`, `webhookRotateSecret(id: "2") { secret }`, `webhookPing(id: "2") { id }`, `webhookRedeliver(id: "2")`, `webhookDelete(id: "2")`,
	} {
		for _, outsider := range []client{repository, maintainer, rival} {
			outsider.ask(`{ webhook(id: "2") { id } }`).is(`{"webhook": null}`)
			outsider.ask("mutation { " + mutation + " }").fails("NOT_FOUND")
		}
		namespace.ask("mutation { " + mutation + " }").succeeds()
	}
}
