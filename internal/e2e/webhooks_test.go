package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

const createWebhook = `mutation($input: WebhookCreateInput!) { webhookCreate(input: $input) { secret } }`

func withLoopbackAllowed() serverOption { return withFlags("--outbound-allow", "127.0.0.1/32") }

// startEndpoint returns the URL of a server that takes POST /hook, and has no other path.
func startEndpoint(t *testing.T, hook http.HandlerFunc) string {
	routes := http.NewServeMux()
	routes.HandleFunc("POST /hook", hook)
	endpoint := httptest.NewServer(routes)
	t.Cleanup(endpoint.Close)
	return endpoint.URL
}

// seedWebhooks gives the sample two webhooks, of which the first has a failure and a success in its log.
func (s *server) seedWebhooks() {
	url := startEndpoint(s.t, func(http.ResponseWriter, *http.Request) {})
	for _, input := range []map[string]any{
		{"scope": "acme/images", "url": url + "/old", "description": "Deploy to staging", "actions": []string{"tag.set", "*.delete"}},
		{"scope": "acme", "url": url + "/hook", "description": "Copy of the audit log", "enabled": false},
	} {
		s.graphql(createWebhook, map[string]any{"input": input}, nil)
	}
	s.graphql(`mutation($url: String) { failed: webhookPing(id: "1") { id } webhookUpdate(id: "1", input: {url: $url}) { id } webhookPing(id: "1") { id } }`,
		map[string]any{"url": url + "/hook"}, nil)
}

func TestAWebhookMessageSurvivesAKill(t *testing.T) {
	t.Parallel()
	messages := make(chan string, 2)
	// The first attempt is never answered.
	answers := make(chan struct{})
	url := startEndpoint(t, func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		messages <- r.Header.Get("Webhook-Id") + " " + string(body)
		select {
		case <-answers:
		case <-r.Context().Done():
		}
	})
	next := func() (message string) {
		select {
		case message = <-messages:
		case <-time.After(serverPatience):
			t.Fatal("no message came")
		}
		return message
	}
	s := startServer(t, withPrivateDatabase(), withLoopbackAllowed())
	s.graphql(createWebhook, map[string]any{"input": map[string]any{"url": url + "/hook", "actions": []string{"version.publish"}}}, nil)
	newSeeder(s, 1).maven("default/maven", "com.acme", "app", "1.0", 10)
	first := next()
	s.kill()
	close(answers)
	startServer(t, withPrivateDatabase(), withDataDir(s.DataDir), withLoopbackAllowed())
	if second := next(); second != first || !strings.Contains(first, `"package":"com.acme:app","name":"1.0"`) {
		t.Errorf("before the kill %s\nafter it %s", first, second)
	}
}

func TestUIKeepsAWebhookAndAuditsIt(t *testing.T) {
	t.Parallel()
	s, url := startServer(t, withLoopbackAllowed()), startEndpoint(t, func(http.ResponseWriter, *http.Request) {})
	b := newBrowser(t, s)
	b.signIn(s.Token)
	b.open("/namespaces/default/webhooks")
	b.click("New webhook")
	b.fill("URL", url+"/wrong")
	b.click("Send every action", "Create webhook")
	b.see("whsec_", "version.publish")
	b.click("Webhook 1", "Send a ping")
	b.see("404 Not Found")
	b.click("Edit")
	b.fill("URL", url+"/hook")
	b.click("Save", "Redeliver 1 failed")
	b.see("200 in")
	b.click("Delete", "Delete webhook")
	b.see("No webhooks")

	b.open("/audit")
	b.fill("Person, address or name", "version.publish")
	b.seeRows("Audit events", "webhook.delete", "webhook.create")
	b.choose("Filter by action", "*.delete")
	b.seeRows("Audit events", "webhook.delete")
}
