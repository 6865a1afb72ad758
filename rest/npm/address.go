package npm

import (
	"strings"

	"github.com/purser-registry/purser/internal/fault"
)

const (
	attestationsPath = "-/npm/v1/attestations/"
	tokensPath       = "-/npm/v1/tokens"
)

// resource is a kind of thing that a path can name.
type resource int

const (
	packageResource resource = iota + 1
	revisionResource
	versionResource
	fileResource
	fileRevisionResource
	attestationsResource
	tagsResource
	tagResource
	userResource
	secretResource
	tokensResource
	tokenResource
	whoamiResource
	pingResource
	searchResource
	auditResource
	keysResource
)

// address is a path within a repository, taken apart.
type address struct {
	resource resource
	name     string
	// item is the revision, version, file, tag, user, kind of audit, or a token's secret or key.
	item string
}

// parseAddress takes a path that has been decoded once, which makes all spellings of a scoped name alike.
func parseAddress(path string) (address, error) {
	if secret, ok := strings.CutPrefix(path, "-/user/token/"); ok {
		return address{resource: secretResource, item: secret}, nil
	}
	path = strings.TrimSuffix(path, "/")
	if user, ok := strings.CutPrefix(path, "-/user/org.couchdb.user:"); ok {
		return address{resource: userResource, item: user}, nil
	}
	if key, ok := strings.CutPrefix(path, tokensPath+"/token/"); ok {
		return address{resource: tokenResource, item: key}, nil
	}
	if spec, ok := strings.CutPrefix(path, attestationsPath); ok && strings.LastIndexByte(spec, '@') > 0 {
		at := strings.LastIndexByte(spec, '@')
		return address{attestationsResource, spec[:at], spec[at+1:]}, checkName(spec[:at])
	}
	if tail, ok := strings.CutPrefix(path, "-/package/"); ok {
		return parseTagAddress(cutName(tail))
	}
	switch {
	case path == "", path == "-/ping":
		return address{resource: pingResource}, nil
	case path == "-/whoami":
		return address{resource: whoamiResource}, nil
	case path == tokensPath:
		return address{resource: tokensResource}, nil
	case path == "-/v1/search":
		return address{resource: searchResource}, nil
	case path == keysPath:
		return address{resource: keysResource}, nil
	case strings.HasPrefix(path, securityPath):
		return address{resource: auditResource, item: path[len(securityPath):]}, nil
	case path == "-", strings.HasPrefix(path, "-/"):
		return address{}, errNoEndpoint()
	}
	return parsePackageAddress(cutName(path))
}

func errNoEndpoint() error { return fault.New(fault.NotFound, "this registry has no such endpoint") }

func cutName(path string) (name, tail string) {
	name, tail, _ = strings.Cut(path, "/")
	if strings.HasPrefix(name, "@") {
		bare, after, _ := strings.Cut(tail, "/")
		return name + "/" + bare, after
	}
	return name, tail
}

func parseTagAddress(name, tail string) (address, error) {
	if tail == "dist-tags" {
		return address{resource: tagsResource, name: name}, checkName(name)
	}
	if tag, ok := strings.CutPrefix(tail, "dist-tags/"); ok {
		return address{tagResource, name, tag}, checkName(name)
	}
	return address{}, errNoEndpoint()
}

func parsePackageAddress(name, tail string) (address, error) {
	found := address{versionResource, name, tail}
	if revision, ok := strings.CutPrefix(tail, "-rev/"); ok {
		found = address{revisionResource, name, revision}
	} else if file, ok := strings.CutPrefix(tail, "-/"); ok {
		found = address{fileResource, name, file}
		if file, _, ok := strings.Cut(file, "/-rev/"); ok {
			found = address{fileRevisionResource, name, file}
		}
	} else if tail == "" {
		found.resource = packageResource
	}
	return found, checkName(name)
}
