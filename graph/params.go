package graph

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"unicode/utf8"

	"github.com/99designs/gqlgen/graphql"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/fault"
)

// withParams passes a request's parameters to use, with their text, under the budget for parsing.
func (h *handler) withParams(r *http.Request, use func(params *graphql.RawParams, text []byte)) error {
	parse := func(body []byte) error {
		params, err := parseParams(body)
		if err == nil {
			use(params, body)
		}
		return err
	}
	if r.Method == http.MethodGet {
		query := r.URL.Query()
		body, err := json.Marshal(map[string]any{
			"query": query.Get("query"), "operationName": query.Get("operationName"),
			"variables": json.RawMessage(cmp.Or(query.Get("variables"), "null")), "extensions": json.RawMessage(cmp.Or(query.Get("extensions"), "null")),
		})
		if err != nil {
			return fault.InvalidField("variables", "the parameters variables and extensions must be JSON objects")
		}
		return parse(body)
	}
	return h.Budget.Receive(r.Context(), transform.NewReader(r.Body, unicode.BOMOverride(transform.Nop)), maxBodyBytes, errBodyTooLarge, parse)
}

func errBodyTooLarge() error {
	return &fault.Error{Code: fault.TooLarge, Field: "body", Message: "the body is larger than the limit of 1 MiB"}
}

func parseParams(body []byte) (*graphql.RawParams, error) {
	if !utf8.Valid(body) || bytes.IndexByte(body, 0) >= 0 {
		return nil, fault.InvalidField("body", "the body is not UTF-8 text; save it in that encoding")
	} else if err := budget.CheckJSON(body); err != nil {
		return nil, fault.InvalidField("body", "%v", err)
	}
	var params struct {
		Query, OperationName string
		Variables            map[string]any
		Extensions           struct{}
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	if err := decoder.Decode(&params); err != nil || decoder.More() {
		problem := "it must be one JSON object, with the text query and optionally the object variables"
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			problem = fmt.Sprintf("%v, at byte %d of the JSON", syntax, syntax.Offset)
		}
		return nil, fault.InvalidField("body", "the body cannot be read: %s", problem)
	} else if params.Query == "" {
		return nil, fault.InvalidField("query", `there is no query; send a POST with a body such as {"query": "{ viewer { name } }"}`)
	}
	return &graphql.RawParams{Query: params.Query, OperationName: params.OperationName, Variables: params.Variables}, nil
}
