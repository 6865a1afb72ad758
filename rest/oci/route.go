package oci

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/purser-registry/purser/internal/fault"
)

// resource is a kind of thing below an image's name.
type resource int

const (
	manifests resource = iota
	blobs
	uploads
	session
	tags
	referrers
)

// route is what a path below /v2/ names.
type route struct {
	// name is as the client gave it, and fullName starts with the repository's path even on a mirror's host.
	name, fullName imageName
	resource       resource
	// reference is the last segment: a tag, a digest or a session's ID.
	reference string
}

// parseRoute reads from the right, since a name's own components may be "blobs" or "manifests".
func parseRoute(path, mirror string) (route, error) {
	front, last := cutLast(path)
	name, kind := cutLast(front)
	found := route{reference: last}
	switch {
	case kind == "manifests":
		found.resource = manifests
	case kind == "blobs" && last == "uploads":
		found.resource = uploads
	case kind == "blobs":
		found.resource = blobs
	case kind == "uploads" && strings.HasSuffix(name, "/blobs"):
		name, found.resource = strings.TrimSuffix(name, "/blobs"), session
		if last == "" {
			found.resource = uploads
		}
	case kind == "tags" && last == "list":
		found.resource = tags
	case kind == "referrers":
		found.resource = referrers
	default:
		return route{}, withCode(codeUnsupported, fault.New(fault.NotFound, "the distribution protocol has no such path"))
	}
	if found.name = imageName(name); mirror != "" {
		name = mirror + "/" + name
	}
	var err error
	found.fullName, err = parseName(name)
	return found, withCode(codeNameInvalid, err)
}

func cutLast(path string) (front, last string) {
	slash := strings.LastIndexByte(path, '/')
	return path[:max(slash, 0)], path[slash+1:]
}

// queryOf keeps a raw "+" a plus: media types hold them, and no parameter holds a space.
func queryOf(r *http.Request) url.Values {
	query, _ := url.ParseQuery(strings.ReplaceAll(r.URL.RawQuery, "+", "%2B"))
	return query
}
