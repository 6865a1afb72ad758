// Package client runs queries against a server, as the command purser graphql does.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/terminal"
)

// Client is one caller of one server.
type Client struct {
	// URL is the server's, without /graphql.
	URL string
	// Token is empty for an anonymous caller.
	Token string
	// Output takes each answer, as the server's JSON with indentation.
	Output io.Writer
	// Progress is told of an operation each time that Wait has looked at it.
	Progress func(Operation)
}

type response struct {
	Data   json.RawMessage
	Errors gqlerror.List
	body   []byte
}

// errUnreachable marks a failure that may pass when the server is back.
var errUnreachable = errors.New("cannot reach the server")

func (c *Client) post(ctx context.Context, query, operationName string, variables map[string]any) (*response, error) {
	body, err := json.Marshal(map[string]any{"query": query, "operationName": operationName, "variables": variables})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.URL+"/graphql", bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	// Following a redirect would turn the POST into a GET.
	sender := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	reply, err := sender.Do(request)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return nil, fmt.Errorf("%w at %s: %w; check that it runs, and PURSER_URL", errUnreachable, request.URL.Redacted(), failed.Err)
	}
	defer reply.Body.Close()
	answer := &response{}
	if answer.body, err = io.ReadAll(reply.Body); err != nil {
		return nil, fmt.Errorf("%w: its answer was cut off: %w", errUnreachable, err)
	}
	switch {
	case json.Unmarshal(answer.body, answer) == nil && (answer.Data != nil || len(answer.Errors) > 0):
		return answer, nil
	case reply.StatusCode >= http.StatusInternalServerError:
		return nil, fmt.Errorf("%w: %s answered %s", errUnreachable, request.URL.Redacted(), reply.Status)
	case reply.Header.Get("Location") != "":
		return nil, fmt.Errorf("%s redirects to %q; set PURSER_URL to the server's own address", request.URL.Redacted(), reply.Header.Get("Location"))
	}
	return nil, fmt.Errorf("%s answered %s, and not in GraphQL; check PURSER_URL", request.URL.Redacted(), reply.Status)
}

// failure returns the answer's errors as one, or nil.
func (r *response) failure() error {
	var lines []string
	var first fault.Code
	for i, each := range r.Errors {
		code, _ := each.Extensions["code"].(string)
		if i == 0 {
			first = fault.Code(code)
		}
		if line := code + ": " + each.Message; !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if lines == nil {
		return nil
	}
	return fault.New(first, "%s", strings.Join(lines, "\n"))
}

// show prints an answer, and returns its errors.
func (c *Client) show(answer *response) error {
	var indented bytes.Buffer
	if err := json.Indent(&indented, answer.body, "", "  "); err != nil {
		return err
	}
	if _, err := io.WriteString(c.Output, terminal.Escape(indented.String())); err != nil {
		return err
	}
	return answer.failure()
}

// Run prints a query's answer, or with paginate one answer for each page. It fails if one has errors.
func (c *Client) Run(ctx context.Context, query *Query, paginate bool) error {
	var path []string
	if paginate {
		if query.isMutation() {
			return errors.New("--paginate would run the mutation again for each page; add --wait to page through an operation's entries")
		}
		var err error
		if path, err = query.pagedPath(); err != nil {
			return err
		}
	}
	for {
		answer, err := c.post(ctx, query.text, query.operation.Name, query.Variables)
		if err != nil {
			return err
		}
		if err := c.show(answer); err != nil || !paginate {
			return err
		}
		cursor, err := nextCursor(answer.Data, path)
		if err != nil || cursor == "" {
			return err
		}
		query.Variables[cursorVariable] = cursor
	}
}

// nextCursor returns "" on the last page, and where the list's parent is null.
func nextCursor(data json.RawMessage, path []string) (string, error) {
	for _, key := range path {
		var object map[string]json.RawMessage
		if err := json.Unmarshal(data, &object); err != nil {
			return "", errors.New("--paginate cannot follow a list inside another list; look its parent up by name")
		}
		if data = object[key]; data == nil {
			return "", nil
		}
	}
	var list *struct {
		PageInfo struct {
			HasNextPage *bool
			EndCursor   string
		}
	}
	switch err := json.Unmarshal(data, &list); {
	case err != nil, list == nil:
		return "", err
	case list.PageInfo.HasNextPage == nil, *list.PageInfo.HasNextPage && list.PageInfo.EndCursor == "":
		return "", errNotPaged
	case !*list.PageInfo.HasNextPage:
		return "", nil
	}
	return list.PageInfo.EndCursor, nil
}
