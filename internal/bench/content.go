package main

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"fmt"
)

const (
	archiveSize        = 20 << 10
	versionsPerPackage = 200
)

// content is what the reads are of: images, the tags of one image, versions of npm packages, and Maven artifacts.
type content struct {
	layers                                          [][]byte
	images, tags, packages, artifacts, largePackage *stock
}

func random(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.Read(data)
	return data
}

func npmName(i int) (name, version string) {
	return fmt.Sprint("read-", i/versionsPerPackage), fmt.Sprintf("1.%d.0", i%versionsPerPackage)
}

func newContent(objects int) *content {
	var layers, archives [][]byte
	for range objects {
		layers, archives = append(layers, random(4<<10)), append(archives, random(archiveSize))
	}
	return &content{
		layers: layers,
		// One tag each is the peers' best case: some read all of an image's tags to find one.
		images: inTurn(oci, objects, func(ctx context.Context, s *server, i int) error {
			return s.pushImage(ctx, fmt.Sprint("read", i), "latest", layers[i])
		}),
		tags: inTurn(oci, objects, func(ctx context.Context, s *server, i int) error {
			return s.pushImage(ctx, "tagged", fmt.Sprint("t", i), []byte("one layer"))
		}),
		packages: inTurn(npm, objects, func(ctx context.Context, s *server, i int) error {
			name, version := npmName(i)
			return s.publish(ctx, name, version, archives[i])
		}),
		largePackage: &stock{in: npm, give: func(ctx context.Context, s *server) (err error) {
			for i := 0; i < 40 && err == nil; i++ {
				fields := jsonObject{"padding": hex.EncodeToString(random(500_000))}
				err = s.publishRelease(ctx, npmRelease{name: "large", version: fmt.Sprintf("1.%d.0", i), tarball: archives[0], fields: fields})
			}
			return err
		}},
		artifacts: inTurn(maven, objects, func(ctx context.Context, s *server, i int) error {
			return s.deploy(ctx, fmt.Sprint("read", i), archives[i])
		}),
	}
}

// inTurn publishes one version after another, as not every peer can take several of a package at once.
func inTurn(in format, objects int, publish func(ctx context.Context, s *server, i int) error) *stock {
	return &stock{in: in, give: func(ctx context.Context, s *server) (err error) {
		for i := 0; i < objects && err == nil; i++ {
			err = publish(ctx, s, i)
		}
		return err
	}}
}
