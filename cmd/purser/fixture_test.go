package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/pressly/goose/v3"

	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/migrations"
)

// installationCopy is an installation at rest. Its rows name their columns, so that it also loads
// into a schema that has gained tables, or columns with defaults.
type installationCopy struct {
	Migration int64
	Tables    map[string][]map[string]json.RawMessage
	// Files are those of the blobs' folder, by their path in it.
	Files map[string]string
}

func copyInstallation(t *testing.T, n *testNode) installationCopy {
	copied := installationCopy{Tables: map[string][]map[string]json.RawMessage{}, Files: map[string]string{}}
	tx := testkit.Must(n.Pool.BeginTx(t.Context(), pgx.TxOptions{IsoLevel: pgx.RepeatableRead}))(t)
	testkit.Check(t, tx.QueryRow(t.Context(), `SELECT max(version_id) FROM goose_db_version`).Scan(&copied.Migration))
	// River looks after its own tables, and changes matter only to running nodes.
	names := testkit.Must(tx.Query(t.Context(), `SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename !~ '^(river_|goose_|changes$)'`))(t)
	for _, table := range testkit.Must(pgx.CollectRows(names, pgx.RowTo[string]))(t) {
		found := testkit.Must(tx.Query(t.Context(), `SELECT to_jsonb(t) FROM `+table+` t`))(t)
		if rows := testkit.Must(pgx.CollectRows(found, pgx.RowTo[map[string]json.RawMessage]))(t); len(rows) > 0 {
			copied.Tables[table] = rows
		}
	}
	testkit.Check(t, tx.Rollback(t.Context()))
	blobs := os.DirFS(filepath.Join(n.flags.Data, "blobs"))
	testkit.Check(t, fs.WalkDir(blobs, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			copied.Files[path] = string(testkit.Must(fs.ReadFile(blobs, path))(t))
		}
		return err
	}))
	return copied
}

// load returns a database that is at the copy's own migration, and the data folder that goes with it.
func (c installationCopy) load(t *testing.T) (pool *pgxpool.Pool, data string) {
	data, earlier := t.TempDir(), fstest.MapFS{}
	for path, content := range c.Files {
		path = filepath.Join(data, "blobs", path)
		testkit.Check(t, os.MkdirAll(filepath.Dir(path), 0o700))
		testkit.Check(t, os.WriteFile(path, []byte(content), 0o600))
	}
	for _, name := range testkit.Must(fs.Glob(migrations.FS, "*.sql"))(t) {
		if testkit.Must(goose.NumericComponent(name))(t) <= c.Migration {
			earlier[name] = &fstest.MapFile{Data: testkit.Must(fs.ReadFile(migrations.FS, name))(t)}
		}
	}
	pool = testkit.Must(postgres.Open(t.Context(), pgtest.EmptyURL(t)))(t)
	t.Cleanup(pool.Close)
	testkit.Check(t, postgres.Migrate(t.Context(), pool, earlier))

	var inserts []string
	for table, rows := range c.Tables {
		var columns string
		testkit.Check(t, pool.QueryRow(t.Context(), `SELECT string_agg(quote_ident(name), ', ') FROM unnest($2::text[]) name
			WHERE NOT EXISTS (SELECT FROM pg_attribute WHERE attrelid = $1::text::regclass AND attname = name AND attgenerated <> '')`,
			table, slices.Collect(maps.Keys(rows[0]))).Scan(&columns))
		testkit.Must(pool.Exec(t.Context(), `DELETE FROM `+table))(t)
		inserts = append(inserts, fmt.Sprintf(`into_%[1]s AS (INSERT INTO %[1]s (%[2]s) OVERRIDING SYSTEM VALUE
			SELECT %[2]s FROM jsonb_populate_recordset(NULL::%[1]s, $1::jsonb -> '%[1]s'))`, table, columns))
	}
	// What the triggers wrote is among the rows.
	const triggers = `DO $$ DECLARE t regclass; BEGIN
		FOR t IN SELECT DISTINCT tgrelid FROM pg_trigger WHERE NOT tgisinternal LOOP EXECUTE 'ALTER TABLE ' || t || ' %s TRIGGER USER'; END LOOP; END $$`
	testkit.Must(pool.Exec(t.Context(), fmt.Sprintf(triggers, "DISABLE")))(t)
	// In one statement, at whose end the foreign keys are checked.
	testkit.Must(pool.Exec(t.Context(), `WITH `+strings.Join(inserts, ", ")+` SELECT`, c.Tables))(t)
	testkit.Must(pool.Exec(t.Context(), fmt.Sprintf(triggers, "ENABLE")))(t)
	testkit.Must(pool.Exec(t.Context(), `SELECT setval(oid, 1000000) FROM pg_class WHERE relkind = 'S' AND relname !~ '^(river_|goose_)'`))(t)
	return pool, data
}
