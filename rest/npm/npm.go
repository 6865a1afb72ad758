// Package npm serves the npm registry protocol at /npm/{namespace}/{repository}/.
package npm

import (
	"fmt"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/remote"
	"github.com/purser-registry/purser/rest"
)

// Format is the format of npm repositories.
const Format catalog.Format = "NPM"

const prefix = "/npm"

// Limits bounds what a client may send.
type Limits struct {
	// TarballSize is in bytes, as stored rather than in base64.
	TarballSize int64
}

// New returns the protocol.
func New(registry *rest.Registry, limits Limits) rest.Protocol {
	s := &server{Registry: registry, limits: limits}
	registry.Remotes.Register(Format, remote.Rules{
		ProbeURL: func(upstream *catalog.Upstream) string { return upstream.URL + "/-/ping" }, Find: s.find,
	})
	registry.Catalog.RegisterPatternCheck(Format, checkPattern)
	return rest.Protocol{
		FormatRules: catalog.FormatRules{
			Format:        Format,
			RepositoryURL: registryURL,
			FileURL: func(base string, repository *catalog.Repository, pkg string, file *catalog.File) string {
				return fileURL(registryURL(base, repository), pkg, file.Name)
			},
			ParseTag: parseTag,
			Describe: describe,
		},
		Prefix:       prefix,
		Handler:      registry.Handler(s.serve, refuse),
		FirstPublish: firstPublish,
	}
}

// registryURL ends in a slash: without one, npm looks for its credentials one level up.
func registryURL(base string, repository *catalog.Repository) string {
	return base + prefix + "/" + repository.Path() + "/"
}

// fileURL has the form that pnpm and Yarn 4 rebuild themselves, and so keep out of lock files.
func fileURL(registry, name, file string) string { return registry + name + "/-/" + file }

// firstPublish uses a scope, so that every other package still comes from where it did.
func firstPublish(base string, repository *catalog.Repository) string {
	registry := registryURL(base, repository)
	_, schemeless, _ := strings.Cut(registry, ":")
	scope := "@" + repository.Namespace.Slug
	return fmt.Sprintf(`echo %[1]s > .npmrc
echo %[2]s"$TOKEN" >> .npmrc
echo '{}' > package.json && mkdir hello
echo '{"name": "%[3]s/hello", "version": "1.0.0"}' > hello/package.json
npm publish ./hello && npm install --no-audit %[3]s/hello
`, shellescape.Quote(scope+":registry="+registry), shellescape.Quote(schemeless+":_authToken="), scope)
}
