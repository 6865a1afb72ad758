package oci

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/purser-registry/purser/internal/fault"
)

func FuzzRoute(f *testing.F) {
	for _, seed := range []string{"a/b/c/manifests/latest", "a/b/blobs/blobs/uploads/", "a/b/c/blobs/uploads/id", "a/b/c__d/tags/list", "a/b/c/referrers/x", "/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, path string) {
		found, err := parseRoute(path, "")
		if fault.Is(err, fault.Internal) {
			t.Fatal(err)
		}
		slug, repository, image := found.name.split()
		if err == nil && (slug == "" || repository == "" || image == "" || !strings.HasPrefix(path, string(found.name)+"/") || !strings.HasSuffix(path, "/"+found.reference)) {
			t.Errorf("got %+v", found)
		}
	})
}

func FuzzReference(f *testing.F) {
	for _, seed := range []string{"latest", "sha256:" + strings.Repeat("0a", 32), "sha512:" + strings.Repeat("0a", 64), "sha256-" + strings.Repeat("0a", 32) + ".sig"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, reference string) {
		if sum, err := parseDigest(reference); err == nil && sum.String() != reference {
			t.Errorf("a second spelling of %s", sum)
		}
		if tag, err := parseTag(reference); err == nil && (isDigest(reference) || tag.Name != reference) {
			t.Errorf("got the tag %+v", tag)
		}
	})
}

func FuzzChunkRange(f *testing.F) {
	for _, seed := range []string{"0-1023", "5-4", "0--1", "0-4611686018427387903", "bytes 0-1/2"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, header string) {
		if first, length, err := parseChunkRange(header); err == nil && (first < 0 || length < 0 || first+length < 0) {
			t.Errorf("got %d bytes from %d", length, first)
		}
	})
}

func FuzzManifest(f *testing.F) {
	part := `{"mediaType": "a/b", "size": 2, "digest": "sha256:` + strings.Repeat("0a", 32) + `", "platform": {"os": "linux", "architecture": "arm"}}`
	f.Add(`{"schemaVersion": 2, "mediaType": "application/vnd.oci.image.manifest.v1+json", "config": ` + part + `, "layers": [` + part + `], "subject": ` + part + `}`)
	f.Add(`{"schemaVersion": 2, "mediaType": "application/vnd.oci.image.index.v1+json", "manifests": [` + part + `], "annotations": {"a": "\u0000"}}`)
	f.Add(`{"schemaVersion": 2, "mediaType": "application/vnd.oci.image.index.v1+json", "manifests": [null], "subject": null}`)
	f.Fuzz(func(t *testing.T, body string) {
		parsed, err := parseManifest([]byte(body), "")
		if err != nil {
			if !fault.Is(err, fault.Invalid) {
				t.Fatal(err)
			}
			return
		}
		version := parsed.version("")
		stored := version.MediaType + version.ArtifactType + version.SubjectDigest + platformOfConfig([]byte(body))
		files, children := parsed.contents()
		var named []string
		for _, file := range files {
			named = append(named, file.Name)
		}
		for _, child := range children {
			named, stored = append(named, child.Name), stored+child.Platform
		}
		for _, name := range named {
			if _, err := parseDigest(name); err != nil {
				t.Errorf("it names %q", name)
			}
		}
		if !utf8.ValidString(stored) || strings.ContainsRune(stored, 0) {
			t.Errorf("the database cannot hold %q", stored)
		}
	})
}

func FuzzQuery(f *testing.F) {
	f.Add("n=99999999999&last=a+b&tag=v1&tag=%2E")
	f.Fuzz(func(t *testing.T, raw string) {
		query := queryOf(&http.Request{URL: &url.URL{RawQuery: raw}})
		if page, err := parsePage(query, 100); err == nil && (page.Size < 0 || page.Size > 100) {
			t.Errorf("got a page of %d", page.Size)
		}
		if _, tags, err := parsePushReference("latest", query["tag"]); err == nil && len(tags) != len(query["tag"])+1 {
			t.Errorf("got the tags %v", tags)
		}
	})
}
