// Purser is a self-hosted artifact registry for Maven, npm and OCI.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"
)

type commands struct {
	Serve   serveCommand   `cmd:"" help:"Run the registry."`
	Graphql graphqlCommand `cmd:"" help:"Run a GraphQL query against a registry, and print the answer as JSON."`
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	chosen := kong.Parse(&commands{},
		kong.Name("purser"),
		kong.Description("A self-hosted artifact registry for Maven, npm and OCI."),
		kong.DefaultEnvars("PURSER"),
		kong.Vars{"data": defaultDataDir()},
		kong.BindTo(ctx, (*context.Context)(nil)),
	)
	chosen.FatalIfErrorf(chosen.Run())
}
