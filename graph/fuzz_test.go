package graph

import (
	"context"
	"net/http"
	"testing"

	"github.com/99designs/gqlgen/graphql"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/node"
	"github.com/purser-registry/purser/internal/testkit"
)

// FuzzRequest takes a body as far as the measuring of its query, short of running it.
func FuzzRequest(f *testing.F) {
	f.Add(`{"query": "query($n: Int = 5) { namespaces(first: $n) { nodes { ...f @skip(if: false) } } } fragment f on Namespace { slug }", "variables": {"n": 1000}}`)
	f.Add(`{"query": "mutation A { namespaceCreate(input: {slug: \"a\"}) { ... on Namespace { id } } }", "operationName": "A"}`)
	f.Add(`{"query": "{ __schema { types { name } } ...f } fragment f on Query { ...f }"}`)
	h := testkit.Must(NewHandler(Services{Node: &node.Node{}}))(f).(*handler)
	f.Fuzz(func(t *testing.T, body string) {
		params, err := parseParams([]byte(body))
		if err != nil {
			if !fault.Is(err, fault.Invalid) {
				t.Fatal(err)
			}
			return
		}
		ctx := context.WithValue(t.Context(), requestKey{}, &request{http: &http.Request{}})
		_, rejections := h.prepare(graphql.StartOperationTrace(ctx), params, false)
		for _, rejection := range rejections {
			if rejection.Extensions["code"] != fault.Invalid {
				t.Errorf("rejected with %v: %v", rejection.Extensions, rejection.Err)
			}
		}
	})
}
