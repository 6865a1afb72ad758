package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha1"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"

	"github.com/opencontainers/go-digest"
	"github.com/opencontainers/image-spec/specs-go"
	v1 "github.com/opencontainers/image-spec/specs-go/v1"
	"golang.org/x/sync/errgroup"
)

const (
	archiveSize        = 20 << 10
	versionsPerPackage = 200
	octets             = "application/octet-stream"
)

// content is what the reads are of: the tags of one image, versions of npm packages, and Maven artifacts.
type content struct {
	layers, archives [][]byte
}

func random(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.Read(data)
	return data
}

func newContent(objects int) *content {
	c := &content{}
	for range objects {
		c.layers, c.archives = append(c.layers, random(4<<10)), append(c.archives, random(archiveSize))
	}
	return c
}

func npmName(i int) (name, version string) {
	return fmt.Sprint("read-", i/versionsPerPackage), fmt.Sprintf("1.%d.0", i%versionsPerPackage)
}

// load publishes to each package one version after another, as not every peer can take them at once.
func (c *content) load(ctx context.Context, s *server) error {
	if s.staticRoot != "" {
		return nil
	}
	group, ctx := errgroup.WithContext(ctx)
	each := func(base string, publish func(i int) error) {
		group.Go(func() (err error) {
			for i := 0; base != "" && i < len(c.layers) && err == nil; i++ {
				err = publish(i)
			}
			return err
		})
	}
	each(s.oci, func(i int) error { return s.pushImage(ctx, "read", fmt.Sprint("t", i), c.layers[i]) })
	each(s.maven, func(i int) error { return s.deploy(ctx, fmt.Sprint("read", i), c.archives[i]) })
	each(s.npm, func(i int) error {
		name, version := npmName(i)
		return s.publish(ctx, name, version, c.archives[i])
	})
	return group.Wait()
}

func (s *server) pushBlob(ctx context.Context, image string, sum digest.Digest, body io.Reader, size int64) error {
	_, header, err := s.call(ctx, http.MethodPost, s.oci+"/"+image+"/blobs/uploads/", "", nil)
	if err != nil {
		return err
	}
	location, err := url.Parse(header.Get("Location"))
	if err != nil {
		return err
	}
	query := location.Query()
	query.Set("digest", sum.String())
	location.RawQuery = query.Encode()
	_, err = s.send(ctx, http.MethodPut, location.String(), octets, body, size, io.Discard)
	return err
}

func (s *server) pushImage(ctx context.Context, image, tag string, layer []byte) error {
	config := fmt.Appendf(nil, `{"architecture":"amd64","os":"linux","rootfs":{"type":"layers","diff_ids":[%q]}}`, digest.FromBytes(layer))
	describe := func(mediaType string, data []byte) v1.Descriptor {
		return v1.Descriptor{MediaType: mediaType, Digest: digest.FromBytes(data), Size: int64(len(data))}
	}
	for _, data := range [][]byte{layer, config} {
		if err := s.pushBlob(ctx, image, digest.FromBytes(data), bytes.NewReader(data), int64(len(data))); err != nil {
			return err
		}
	}
	return s.putJSON(ctx, s.oci+"/"+image+"/manifests/"+tag, v1.MediaTypeImageManifest, v1.Manifest{
		Versioned: specs.Versioned{SchemaVersion: 2}, MediaType: v1.MediaTypeImageManifest,
		Config: describe(v1.MediaTypeImageConfig, config), Layers: []v1.Descriptor{describe(v1.MediaTypeImageLayer, layer)},
	})
}

func (s *server) putJSON(ctx context.Context, path, contentType string, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	_, _, err = s.call(ctx, http.MethodPut, path, contentType, body)
	return err
}

func (s *server) publish(ctx context.Context, name, version string, tarball []byte) error {
	type object = map[string]any
	file, long := name+"-"+version+".tgz", sha512.Sum512(tarball)
	return s.putJSON(ctx, join(s.npm, "/"+name), "application/json", object{
		"_id": name, "name": name, "dist-tags": object{"latest": version},
		"versions": object{version: object{
			"_id": name + "@" + version, "name": name, "version": version, "description": "A package to measure with", "main": "index.js",
			"dependencies": object{"one": "^1.0.0", "two": "^2.0.0"},
			"dist": object{
				"integrity": "sha512-" + base64.StdEncoding.EncodeToString(long[:]), "shasum": fmt.Sprintf("%x", sha1.Sum(tarball)),
				"tarball": s.url + join(s.npm, "/"+name+"/-/"+file),
			},
		}},
		"_attachments": object{file: object{"content_type": octets, "data": tarball, "length": len(tarball)}},
	})
}

func (s *server) deploy(ctx context.Context, artifact string, jar []byte) error {
	pom := fmt.Appendf(nil, "<project><modelVersion>4.0.0</modelVersion><groupId>com.example</groupId><artifactId>%s</artifactId><version>1.0</version></project>", artifact)
	path := fmt.Sprintf("%s/com/example/%s/1.0/%[2]s-1.0", s.maven, artifact)
	if _, _, err := s.call(ctx, http.MethodPut, path+".jar", octets, jar); err != nil {
		return err
	}
	_, _, err := s.call(ctx, http.MethodPut, path+".pom", octets, pom)
	return err
}
