package graph

import (
	"fmt"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/access"
)

func TestUsageShowsOnlyWhereTheCallerHasARole(t *testing.T) {
	t.Parallel()
	s, today := newStocked(t), time.Now().UTC().Format(time.DateOnly)
	report := func(arguments, selection string) string {
		return fmt.Sprintf(`{ usage(from: %q, to: %[1]q, %s) { %s } }`, today, arguments, selection)
	}
	s.exec(`UPDATE repositories SET labels = '{"centre": "7"}' WHERE name = 'jars'`)
	s.ask(report("by: null, order: null, first: null", "nodes { name }")).lists("name", "acme rival")
	s.as(s.NewToken(access.Reader, access.InNamespace(s.Namespace.ID))).ask(report("by: REPOSITORY", "nodes { name }")).lists("name", "acme/images acme/jars acme/js")

	limited := s.as(s.NewToken(access.Reader, access.InRepository(s.jars)))
	limited.ask(report("by: PACKAGE", `nodes { name kind namespace repository package deleted labels { key value } } pageInfo { hasNextPage }
		total { startBytes endBytes byteDays labels { key } } days { bytes carried }`)).is(`{"usage": {
		"nodes": [{"name": "acme/jars/com.acme:app", "kind": "CONTENT", "namespace": "acme", "repository": "jars", "package": "com.acme:app", "deleted": false,
			"labels": [{"key": "centre", "value": "7"}]}],
		"pageInfo": {"hasNextPage": false}, "total": {"startBytes": 0, "endBytes": 1030, "byteDays": 1030, "labels": []}, "days": [{"bytes": 1030, "carried": false}]}}`)
	limited.ask(report(`namespace: "rival"`, "recordedSince")).fails("NOT_FOUND")
	limited.ask(report(`repository: "acme/js"`, "recordedSince")).fails("NOT_FOUND")
	s.as("").ask(report("first: 1", "recordedSince")).fails("UNAUTHENTICATED")
}

func TestUsageRefusesBadArguments(t *testing.T) {
	t.Parallel()
	s := newServer(t)
	for _, each := range []struct{ arguments, field, text string }{
		{`from: "yesterday", to: "2020-01-01"`, "from", "2026-01-31"},
		{`from: "2020-01-01", to: "2020-02-30"`, "to", "not a day"},
		{`from: "2020-01-02", to: "2020-01-01"`, "from", "after the last"},
		{`from: "2020-01-01", to: "9999-01-01"`, "to", "future"},
		{`from: "0000-01-01", to: "2020-01-01"`, "from", "at most 1000 days"},
		{`from: "2020-01-01", to: "2020-01-01", after: "x"`, "after", "cursor"},
		{`from: "2020-01-01", to: "2020-01-01", label: ""`, "label", "key"},
		{`from: "2020-01-01", to: "2020-01-01", label: "\u0000"`, "label", ""},
		{`from: "2020-01-01", to: "2020-01-01", first: 1001`, "first", "1000"},
	} {
		s.ask(`{ usage(`+each.arguments+`) { recordedSince } }`).fails("INVALID "+each.field, each.text)
	}
	s.ask(`{ usage(from: "0000-01-01", to: "0000-01-02") { days { bytes } } }`).lists("bytes", "0 0")
}
