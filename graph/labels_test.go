package graph

import (
	"fmt"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/access"
)

func TestLabels(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	const fields = " { revision labels { key value } } }"
	s.ask(`mutation { it: namespaceCreate(input: {slug: "team", labels: [{key: "z", value: " Zoë "}, {key: "cost-centre", value: "010"}]})` + fields).
		is(`{"it": {"revision": 1, "labels": [{"key": "cost-centre", "value": "010"}, {"key": "z", "value": "Zoë"}]}}`)
	s.ask(`mutation { it: repositoryCreate(input: {namespace: "team", name: "js", format: NPM, labels: {key: "z", value: "a=b"}})` + fields).
		is(`{"it": {"revision": 1, "labels": [{"key": "z", "value": "a=b"}]}}`)
	s.ask(`{ namespace(slug: "team") { labels { value } repositories { nodes { labels { value } } } } }`).lists("value", "010 Zoë a=b")

	for _, mutation := range []string{`namespaceUpdate(slug: "team"`, `repositoryUpdate(path: "team/js"`} {
		update := func(input string) *answer {
			return s.ask("mutation { it: " + mutation + ", input: {" + input + "})" + fields)
		}
		var most []string
		for i := range 20 {
			most = append(most, fmt.Sprintf(`{key: "%063d", value: "%s"}`, i, strings.Repeat("é", 100)))
		}
		for _, bad := range []string{
			`{key: "Owner", value: "x"}`, `{key: "", value: "x"}`, `{key: "a=b", value: "x"}`, `{key: "` + strings.Repeat("k", 64) + `", value: "x"}`,
			`{key: "a", value: " "}`, `{key: "a", value: "x\ny"}`, `{key: "a", value: "` + strings.Repeat("v", 101) + `"}`,
			`[{key: "a", value: "x"}, {key: "a", value: "y"}]`, "[" + strings.Join(most, ",") + `, {key: "a", value: "x"}]`,
		} {
			update("labels: " + bad).fails("INVALID labels")
		}
		update("labels: ["+strings.Join(most, ",")+"]").lists("revision", "2")
		update(`labels: {key: "owner", value: "web"}, ifRevision: 1`).fails("CONFLICT")
		update(`labels: {key: "owner", value: "web"}, ifRevision: 2`).lists("value", "web")
		update("").lists("value", "web")
		update("labels: null").is(`{"it": {"revision": 5, "labels": []}}`)
		s.ask(`{ auditEvents(first: 1) { nodes { changes { field from to } } } }`).
			is(`{"auditEvents": {"nodes": [{"changes": [{"field": "labels", "from": "[\"owner=web\"]", "to": null}]}]}}`)
	}
}

func TestWhoSeesAndChangesLabels(t *testing.T) {
	t.Parallel()
	s := newStocked(t)
	const (
		labelRepository = `mutation { repositoryUpdate(path: "acme/js", input: {labels: {key: "owner", value: "web"}}) { id } }`
		labelNamespace  = `mutation { namespaceUpdate(slug: "acme", input: {labels: {key: "owner", value: "all"}}) { id } }`
		read            = `{ repository(path: "acme/js") { labels { value } namespace { labels { value } } } }`
	)
	ofRepository, ofNamespace := s.NewToken(access.Admin, access.InRepository(s.js)), s.NewToken(access.Admin, access.InNamespace(s.Namespace.ID))
	maintainer := s.NewToken(access.Maintainer, access.InNamespace(s.Namespace.ID))
	for _, mutation := range []string{labelRepository, labelNamespace} {
		s.as(ofRepository).ask(mutation).fails("FORBIDDEN")
		s.as(maintainer).ask(mutation).fails("FORBIDDEN")
		s.as(ofNamespace).ask(mutation).succeeds()
	}
	s.as(ofRepository).ask(`mutation { repositoryUpdate(path: "acme/js", input: {labels: null}) { id } }`).fails("FORBIDDEN")
	s.as(ofRepository).ask(`mutation { repositoryUpdate(path: "acme/js", input: {description: "Ours"}) { id } }`).succeeds()

	s.as(maintainer).ask(read).is(`{"repository": {"labels": [{"value": "web"}], "namespace": {"labels": [{"value": "all"}]}}}`)
	s.as(ofRepository).ask(read).is(`{"repository": {"labels": [{"value": "web"}], "namespace": {"labels": null}}}`)
	s.as("").ask(read).is(`{"repository": {"labels": null, "namespace": {"labels": null}}}`)

	s.ask(`mutation { a: repositoryUpdate(path: "acme/jars", input: {labels: {key: "jars", value: "x"}}) { id }
		b: namespaceUpdate(slug: "rival", input: {labels: {key: "rival", value: "x"}}) { id }
		c: namespaceUpdate(slug: "acme", input: {labels: {key: "division", value: "x"}}) { id } }`).succeeds()
	s.ask("{ labelKeys }").is(`{"labelKeys": ["division", "jars", "owner", "rival"]}`)
	s.as(maintainer).ask("{ labelKeys }").is(`{"labelKeys": ["division", "jars", "owner"]}`)
	s.as(ofRepository).ask("{ labelKeys }").is(`{"labelKeys": ["owner"]}`)
	s.as("").ask("{ labelKeys }").is(`{"labelKeys": []}`)
}
