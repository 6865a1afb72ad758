package golang

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/upstream"
	"github.com/purser-registry/purser/rest"
)

const maxRelayedSize = 1 << 20

// Database is a checksum database, as NAME or NAME=URL.
type Database string

// UnmarshalText refuses one that has no web address.
func (d *Database) UnmarshalText(text []byte) error {
	*d = Database(text)
	if at, err := url.Parse(d.url()); err != nil || module.CheckImportPath(d.name()) != nil || at.Host == "" || at.Scheme != "https" && at.Scheme != "http" {
		return fmt.Errorf("%q is neither a name such as sum.golang.org, nor a name, = and a URL", text)
	}
	return nil
}

func (d Database) name() string {
	name, _, _ := strings.Cut(string(d), "=")
	return name
}

func (d Database) url() string {
	name, location, _ := strings.Cut(string(d), "=")
	return strings.TrimSuffix(cmp.Or(location, "https://"+name), "/")
}

func (d Database) folder() string { return "sumdb/" + d.name() + "/" }

// relay serves a checksum database as it is, since clients check its signatures. Only public upstreams take part:
// a private one might pass the names of its own modules on.
func (s *server) relay(w http.ResponseWriter, r *rest.Call) error {
	i := slices.IndexFunc(s.databases, func(each Database) bool { return strings.HasPrefix(r.Path, each.folder()) })
	if i < 0 || !slices.ContainsFunc(s.Resolver.Clients(r.Repository), func(each upstream.Client) bool { return !s.Resolver.IsPrivate(each.Repository) }) {
		return notFound(r)
	}
	database := s.databases[i]
	path := strings.TrimPrefix(r.Path, database.folder())
	if path == "supported" {
		return nil
	}
	resource, valid := relayed(path)
	if resource == nil {
		return notFound(r)
	}
	resource.File.Name, resource.Whole, resource.Limit = r.Path, true, maxRelayedSize
	resource.Ask = func(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
		return s.askDatabase(ctx, f, database, path)
	}
	resource.Accept = func(ctx context.Context, arrival *resolve.Arrival) (resolve.Keep, error) {
		return resolve.KeepDocument(arrival.Name), arrival.Parse(ctx, func(body []byte) error {
			if !valid(body) {
				return arrival.Failed("has a checksum database that sent a malformed answer")
			}
			return nil
		})
	}
	content, err := s.Resolver.Open(r.Context(), r.Repository, resource)
	if fault.Is(err, fault.NotFound) && !resource.Global {
		return fault.New(fault.NotFound, "%s.\nIf %s is private, add it to GONOSUMDB", fault.From(err).Message, resource.Package)
	} else if err != nil {
		return err
	}
	return s.ServeContent(w, r.Request, content, rest.Presentation{ContentType: "application/octet-stream", Incidental: true}.Dated)
}

// relayed says what a path of a database is about, and what a good answer looks like. A lookup is about its module,
// so that the guards on names hold for it. It returns nil for any other path.
func relayed(path string) (_ *resolve.Resource, valid func([]byte) bool) {
	isHead := func(body []byte) bool { return bytes.HasPrefix(body, []byte("go.sum database tree\n")) }
	if path == "latest" {
		return &resolve.Resource{Name: resolve.Name{Global: true}, Mutable: true}, isHead
	} else if tile, err := tlog.ParseTilePath(path); err == nil {
		return &resolve.Resource{Name: resolve.Name{Global: true}}, func(body []byte) bool {
			return len(body) == tile.W*tlog.HashSize || tile.L < 0 && bytes.Contains(body, []byte(" h1:"))
		}
	}
	wanted, isLookup := strings.CutPrefix(path, "lookup/")
	escapedPath, escapedVersion, _ := strings.Cut(wanted, "@")
	modulePath, badPath := module.UnescapePath(escapedPath)
	version, badVersion := module.UnescapeVersion(escapedVersion)
	if !isLookup || cmp.Or(badPath, badVersion, checkVersion(module.Version{Path: modulePath, Version: version})) != nil {
		return nil, nil
	}
	return &resolve.Resource{Name: resolve.Name{Package: modulePath}}, func(body []byte) bool {
		_, record, head, err := tlog.ParseRecord(body)
		return err == nil && bytes.HasPrefix(record, []byte(modulePath+" "+version)) && isHead(head)
	}
}

// askDatabase does as go would: it goes through the upstream if that relays the database, and otherwise to the database itself.
func (s *server) askDatabase(ctx context.Context, f *resolve.Fetch, database Database, path string) (*http.Response, error) {
	if s.Resolver.IsPrivate(f.Repository) {
		return nil, fault.New(fault.NotFound, "the upstream of %s is private, so no checksum database is asked about its modules", f.Repository.Path())
	}
	general := s.Resolver.Upstreams.Client(f.Repository, "")
	base, err := cache.Get(ctx, s.Cache, general.Key("database", string(database)), func(ctx context.Context) (string, int, error) {
		base := general.URL(database.folder())
		_, err := general.Read(ctx, upstream.Request{URL: base + "supported"}, maxInfoSize, func([]byte) error { return nil })
		if upstream.IsUnsupported(err) || upstream.IsForbidden(err) {
			base, err = database.url()+"/", nil
		}
		return base, len(base), err
	})
	if err != nil {
		return nil, err
	}
	return f.Get(ctx, upstream.Request{URL: base + path})
}
