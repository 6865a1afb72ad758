// Package client runs queries against a server, as the command purser graphql does.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"

	"github.com/purser-registry/purser/internal/cli"
	"github.com/purser-registry/purser/internal/terminal"
)

// Client is one caller of one server.
type Client struct {
	*cli.Server
	// Output takes each answer, as the server's JSON with indentation.
	Output io.Writer
	// Progress is told of an operation each time that Wait has looked at it.
	Progress func(cli.Operation)
}

// show prints an answer, and returns its errors.
func (c *Client) show(answer *cli.Answer) error {
	var indented bytes.Buffer
	if err := json.Indent(&indented, answer.Body, "", "  "); err != nil {
		return err
	}
	if _, err := io.WriteString(c.Output, terminal.Escape(indented.String())); err != nil {
		return err
	}
	return answer.Failure()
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
		answer, err := c.Post(ctx, query.text, query.operation.Name, query.Variables)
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
