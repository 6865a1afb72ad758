package catalog_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
)

// fill adds versions, each with a blob, a file and a tag: some to "image", and others to packages of their own.
func (s shelf) fill(round string, inImage, alone int) {
	testkit.Must(s.Pool.Exec(s.T.Context(), `
		WITH singles AS (
			INSERT INTO packages (namespace_id, repository_id, name, live_versions)
			SELECT $1, $2, $3::text || n, 1 FROM generate_series(1, $5::int) n RETURNING id
		), made AS (
			INSERT INTO versions (namespace_id, repository_id, package_id, name, sort_key, prerelease, release_name, media_type,
			                      artifact_type, subject_digest, platform, published_by)
			SELECT $1, $2, p.id, $3 || row_number() OVER (), '', false, '', '', '', '', '', ''
			FROM (SELECT id FROM singles UNION ALL SELECT id FROM packages, generate_series(1, $4::int) WHERE name = 'image') p
			RETURNING id, package_id, name
		), stored AS (
			INSERT INTO blobs (namespace_id, size_bytes, sha256, content)
			SELECT $1, 0, sha256(name::bytea), '' FROM made RETURNING id, sha256
		), tagged AS (
			INSERT INTO tags (namespace_id, repository_id, package_id, version_id, name, subject_digest)
			SELECT $1, $2, package_id, id, name, '' FROM made
		)
		INSERT INTO files (namespace_id, repository_id, package_id, version_id, name, role, media_type, build, blob_id)
		SELECT $1, $2, made.package_id, made.id, 'manifest', 'manifest', '', '', stored.id FROM made JOIN stored ON stored.sha256 = sha256(made.name::bytea)`,
		s.Namespace.ID, s.repository.ID, round, inImage, alone))(s.T)
}

// The large package is one among so many single versions that the planner takes every package to be small.
func TestPushesAndFirstReadsReadFewRowsOfALargePackage(t *testing.T) {
	// A scan reads all of them. A probe may pass 300 dead copies of the package's row, which another test's transaction keeps.
	const large = 1000
	for statistics, analyze := range map[string]struct{ before, after bool }{"none": {}, "outdated": {before: true}, "current": {after: true}} {
		t.Run(statistics, func(t *testing.T) {
			s := newShelf(t)
			// For the filling too: another connection would report its reads late, in the middle of a step.
			pool := s.OneConnection()
			s.Pool = pool
			// A cache that follows no changes sends every read to the database.
			s.Catalog = catalog.New(pool, cache.New(pool, 0), catalog.Config{HoldTTL: time.Hour})
			s.put("image", "0", "jar", []byte("first"))
			s.fill("small", 5, 100)
			if analyze.before {
				testkit.Must(s.Pool.Exec(t.Context(), `ANALYZE`))(t)
			}
			s.fill("large", large, 4*large)
			if analyze.after {
				testkit.Must(s.Pool.Exec(t.Context(), `ANALYZE`))(t)
			}

			// Past the fifth run, after which PostgreSQL may keep one plan for all arguments.
			for round := range 7 {
				name := fmt.Sprint("new", round)
				layer, body := []byte("layer "+name), []byte("manifest "+name)
				sealed := s.file("image", name+"-sealed", "tarball", []byte("tarball "+name))
				sealed.Version.Identity, sealed.Listing, sealed.Tags = catalog.Sealed, &catalog.Listing{Description: name}, []catalog.NewTag{{Name: "latest"}}
				loose := catalog.Publication{Package: "image", Files: []catalog.NewFile{{Name: "loose", Overwrite: true, Upload: s.Upload([]byte(name))}}}
				for _, step := range []struct {
					what string
					do   func()
				}{
					{"a hold", func() { s.hold("image", layer) }},
					{"a manifest", func() {
						testkit.Check(t, s.write("image", func(tx *catalog.Tx) error {
							testkit.Check(t, tx.Publish(t.Context(), s.manifest(body, name, layer)))
							return errorOf(tx.PartSizes(t.Context(), digestOf(body)))
						}))
					}},
					{"an index", func() { testkit.Check(t, s.publish(s.index([]byte("index "+name), body))) }},
					{"a sealed version", func() { testkit.Check(t, s.publish(sealed)) }},
					{"a first file", func() { s.put("image", name, "jar", []byte("jar "+name)) }},
					{"a second file", func() {
						testkit.Check(t, s.write("image", func(tx *catalog.Tx) error {
							testkit.Must(tx.Version(t.Context(), name))(t)
							return tx.Publish(t.Context(), s.file("image", name, "pom", []byte("pom "+name)))
						}))
					}},
					{"a file of the package", func() { testkit.Check(t, s.publish(loose)) }},
					{"a read by version", func() { testkit.Must(s.find("image", catalog.FileRef{Version: name, Name: "jar"}))(t) }},
					{"a read by tag", func() { testkit.Must(s.find("image", catalog.FileRef{Tag: name, Name: "manifest"}))(t) }},
					{"a read by name", func() { testkit.Must(s.find("image", catalog.FileRef{Name: "loose"}))(t) }},
					{"a read by digest", func() { testkit.Must(s.findBlob(layer))(t) }},
				} {
					if rows, most := s.RowsRead(pool, "^(packages|versions|files|holds|tags|blobs)", step.do); rows > large/2 {
						t.Errorf("in round %d, %s read %d rows, most of them of %s", round, step.what, rows, most)
					}
				}
			}
		})
	}
}
