package migrations_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
)

// A restore loads whole tables by COPY, and triggers and cascades are the database's own: neither is looked at.
func TestEachTableHasOneWriter(t *testing.T) {
	creates := regexp.MustCompile(`CREATE TABLE (\w+)`)
	writes := regexp.MustCompile(`\b(?:INSERT\s+INTO|UPDATE|DELETE\s+FROM|MERGE\s+INTO|TRUNCATE)\s+(\w+)`)
	// These hold the schema, the benchmark's seed, the tests' tools and what sqlc copies from the .sql files.
	exempt := regexp.MustCompile(`^(migrations|internal/bench|internal/testkit)/|_test\.go$|\.sql\.go$`)

	source, tables, writers := os.DirFS(".."), []string{"river_job", "river_leader"}, map[string][]string{}
	for _, root := range []string{"migrations", "cmd", "graph", "rest", "internal"} {
		testkit.Check(t, fs.WalkDir(source, root, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".go" && path.Ext(name) != ".sql" {
				return err
			}
			text, err := fs.ReadFile(source, name)
			for _, found := range creates.FindAllStringSubmatch(string(text), -1) {
				if root == "migrations" {
					tables = append(tables, found[1])
				}
			}
			for _, found := range writes.FindAllStringSubmatch(string(text), -1) {
				if table := found[1]; !exempt.MatchString(name) && !slices.Contains(writers[table], path.Dir(name)) {
					writers[table] = append(writers[table], path.Dir(name))
				}
			}
			return err
		}))
	}
	for _, table := range tables {
		if len(writers[table]) > 1 {
			t.Errorf("%s is written by %s", table, strings.Join(writers[table], " and "))
		}
	}
	for table, want := range map[string]string{"versions": "internal/catalog", "blobs": "internal/blob"} {
		if !slices.Contains(tables, table) || !slices.Contains(writers[table], want) {
			t.Errorf("found no write of %s in %s", table, want)
		}
	}
}
