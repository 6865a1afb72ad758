package main

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

// requestTrips counts the statements that requests send, and leaves out background work.
type requestTrips struct{ atomic.Int64 }

func (r *requestTrips) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	if ctx.Value(http.ServerContextKey) != nil {
		r.Add(1)
	}
	return ctx
}

func (*requestTrips) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData) {}

func TestAFirstReadTakesOneRoundTripOrTwoIfRendered(t *testing.T) {
	t.Parallel()
	flags := []string{"--secret-key", "one key for both nodes", "--data", t.TempDir()}
	pool, trips := pgtest.New(t), &requestTrips{}
	writer := startNodeOn(t, pool, flags...).newTenant(t, "acme")
	config, small, stored := "{}", "layer", strings.Repeat("x", 100_000)
	image := imageOf(config, stored)
	// A node that has fallen behind bypasses its cache, so each read has several tries, each of another package.
	names := []string{"first", "second", "third"}
	for _, name := range append(names, "known") {
		for _, content := range []string{config, small, stored} {
			writer.expect(writer.ociUpload("oci1", name, content, digestOf(content), false), 201)
		}
		writer.expect(writer.ociPut("oci1", name, "1.0", image), 201)
		writer.expect(writer.npmPublish("npm1", name, "1.0.0", stored), 200, 201)
		for _, version := range []string{"1.0", "2.0-SNAPSHOT", "3-SNAPSHOT"} {
			pkg := "acme:" + name
			writer.expect(writer.send(http.MethodPut, writer.mavenPath("maven1", pkg, version, mavenFile(pkg, version, ".jar")), "", stored), 201)
		}
	}

	traced := pool.Config()
	traced.ConnConfig.Tracer = trips
	readerPool := testkit.Must(pgxpool.NewWithConfig(t.Context(), traced))(t)
	t.Cleanup(readerPool.Close)
	reader := &tenant{testNode: startNodeOn(t, readerPool, flags...), t: t}
	const oci, npm, maven = "/v2/acme/oci1/NAME/", "/npm/acme/npm1/NAME", "/maven/acme/maven1/acme/NAME/"
	tripsOf := func(method, path, name string) int64 {
		trips.Store(0)
		reader.expect(reader.send(method, strings.ReplaceAll(path, "NAME", name), "", ""), http.StatusOK)
		return trips.Load()
	}
	for _, each := range []struct {
		method, path string
		most         int64
	}{
		{http.MethodGet, oci + "manifests/1.0", 1},
		{http.MethodGet, oci + "manifests/" + digestOf(image), 1},
		{http.MethodHead, oci + "blobs/" + digestOf(small), 1},
		{http.MethodGet, oci + "blobs/" + digestOf(config), 1},
		{http.MethodGet, oci + "blobs/" + digestOf(stored), 1},
		{http.MethodGet, oci + "tags/list", 2},
		{http.MethodGet, npm, 2},
		{http.MethodGet, npm + "/-/NAME-1.0.0.tgz", 1},
		{http.MethodGet, maven + "1.0/NAME-1.0.jar", 1},
		{http.MethodGet, maven + "2.0-SNAPSHOT/NAME-2.0-SNAPSHOT.jar.sha1", 1},
		{http.MethodGet, maven + "maven-metadata.xml", 2},
		{http.MethodGet, maven + "2.0-SNAPSHOT/maven-metadata.xml", 2},
		// Without a dot, this directory could be a group's too.
		{http.MethodGet, maven + "3-SNAPSHOT/maven-metadata.xml", 2},
	} {
		var counts []int64
		for _, name := range names {
			testkit.Eventually(t, "a warm read of "+each.path, func() bool { return tripsOf(each.method, each.path, "known") == 0 })
			counts = append(counts, tripsOf(each.method, each.path, name))
		}
		if fewest := slices.Min(counts); fewest < 1 || fewest > each.most {
			t.Errorf("%s %s took %v round trips, want 1 to %d", each.method, each.path, counts, each.most)
		}
	}
}
