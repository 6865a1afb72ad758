package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/purser-registry/purser/graph/client"
	"github.com/purser-registry/purser/internal/cli"
)

type graphqlCommand struct {
	Query     string   `arg:"" optional:"" help:"The query. Without it or --file, it is read from standard input."`
	File      string   `short:"f" placeholder:"FILE" help:"Read the query from a file."`
	Var       []string `short:"v" sep:"none" placeholder:"NAME=VALUE" help:"Set a variable: as text for a String or an ID, and otherwise as JSON or a bare word."`
	Variables string   `placeholder:"JSON" help:"Set variables from a JSON object, or with @FILE from a file."`
	Operation string   `placeholder:"NAME" help:"Which operation to run, where the document has several."`
	Paginate  bool     `help:"Print every page of the list that takes after: $$after."`
	Wait      bool     `help:"Wait for the operation that the query returns, and print it as it ended."`
	cli.Server
}

// Validate is called by the flag parser.
func (c *graphqlCommand) Validate() error {
	if c.Query != "" && c.File != "" {
		return errors.New("give the query as an argument or with --file, not both")
	}
	return c.Server.Validate()
}

// Run prints answers on standard output, and everything else on standard error.
func (c *graphqlCommand) Run(ctx context.Context) error {
	query, err := c.query()
	if err != nil {
		return err
	}
	progress := cli.NewProgressBar()
	defer progress.End()
	caller := &client.Client{Server: &c.Server, Output: os.Stdout, Progress: progress.Show}
	if c.Wait {
		return caller.Wait(ctx, query, c.Paginate)
	}
	return caller.Run(ctx, query, c.Paginate)
}

func (c *graphqlCommand) query() (query *client.Query, err error) {
	text := c.Query
	switch {
	case c.File != "":
		text, err = readText(c.File)
	case text == "-", text == "" && !term.IsTerminal(int(os.Stdin.Fd())):
		text, err = readText("-")
	}
	if err != nil {
		return nil, err
	}
	if query, err = client.Parse(text, c.Operation); err != nil {
		return nil, err
	}
	return query, c.setVariables(query)
}

func (c *graphqlCommand) setVariables(query *client.Query) (err error) {
	text := c.Variables
	if path, isFile := strings.CutPrefix(text, "@"); isFile {
		if text, err = readText(path); err != nil {
			return err
		}
	}
	// Raw, so that no number passes through a float.
	var values map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &values); err != nil && c.Variables != "" {
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return fmt.Errorf("--variables is not JSON: %w", syntax)
		}
		return errors.New(`--variables must be a JSON object, such as {"slug": "acme"}`)
	}
	for name, value := range values {
		query.Variables[name] = value
	}
	for _, pair := range c.Var {
		name, value, paired := strings.Cut(pair, "=")
		if !paired {
			return fmt.Errorf("--var %q must be NAME=VALUE", pair)
		}
		if err := query.Set(name, value); err != nil {
			return err
		}
	}
	return nil
}

// readText reads a file, or for "-" standard input.
func readText(path string) (_ string, err error) {
	file := os.Stdin
	if path != "-" {
		if file, err = os.Open(path); err != nil {
			return "", err
		}
		defer file.Close()
	}
	text, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	if err == nil && (!utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0) {
		err = fmt.Errorf("%s is not UTF-8 text; save it in that encoding", file.Name())
	}
	return string(text), err
}
