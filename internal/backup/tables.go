package backup

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/progress"
)

// The statements here are about the catalogs, or about tables found in them, which sqlc cannot type.
const (
	// The tables left out are the migrations' own, and those about requests and bytes on their way
	// through this installation, which mean nothing in another.
	findTables = `
		SELECT c.relname::text, ARRAY(
			SELECT a.attname::text FROM pg_attribute a
			WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = '' ORDER BY a.attnum
		)
		FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
		WHERE n.nspname = current_schema() AND c.relkind = 'r' AND c.relpersistence = 'p'
		  AND c.relname NOT IN ('goose_db_version', 'river_migration', 'changes', 'uploads', 'upload_sessions', 'discards')
		  AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = 'pg_class'::regclass AND d.objid = c.oid AND d.deptype = 'e')
		ORDER BY c.relname`
	findSequences = `
		SELECT coalesce(jsonb_object_agg(sequencename, last_value), '{}') FROM pg_sequences
		WHERE schemaname = current_schema() AND last_value IS NOT NULL AND sequencename <> 'goose_db_version_id_seq'`
	// In the order in which they were made, which is the order in which they act on a delete.
	findForeignKeys = `
		SELECT coalesce(string_agg(format('ALTER TABLE %s DROP CONSTRAINT %I', k.conrelid::regclass, k.conname), ';'), ''),
		       coalesce(string_agg(format('ALTER TABLE %s ADD CONSTRAINT %I %s', k.conrelid::regclass, k.conname, pg_get_constraintdef(k.oid)), ';' ORDER BY k.oid), '')
		FROM pg_constraint k JOIN pg_namespace n ON n.oid = k.connamespace WHERE n.nspname = current_schema() AND k.contype = 'f'`
	findTriggers = `
		SELECT coalesce(string_agg(format('ALTER TABLE %s DISABLE TRIGGER %I', g.tgrelid::regclass, g.tgname), ';'), ''),
		       coalesce(string_agg(format('ALTER TABLE %s ENABLE TRIGGER %I', g.tgrelid::regclass, g.tgname), ';'), '')
		FROM pg_trigger g JOIN pg_class c ON c.oid = g.tgrelid JOIN pg_namespace n ON n.oid = c.relnamespace
		WHERE n.nspname = current_schema() AND NOT g.tgisinternal`
	// Text written under these reads the same on every server.
	portableText = `SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'postgres'; SET LOCAL extra_float_digits = 3; SET LOCAL client_encoding = 'UTF8'`
)

type table struct {
	Name    string   `json:"name"`
	Columns []string `json:"columns"`
	Rows    int64    `json:"rows"`
}

func (t table) file() string { return t.Name + ".copy.zst" }

func (t table) withColumns() string { return quoted(t.Name) + " (" + quoted(t.Columns...) + ")" }

func quoted(names ...string) string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = pgx.Identifier{name}.Sanitize()
	}
	return strings.Join(all, ", ")
}

func (s *Snapshot) tableList() string {
	names := make([]string, len(s.Tables))
	for i, each := range s.Tables {
		names[i] = each.Name
	}
	return quoted(names...)
}

// dumpTables writes every table as tx sees it.
func (s *Snapshot) dumpTables(ctx context.Context, tx pgx.Tx, meter *progress.Meter) (err error) {
	rows, _ := tx.Query(ctx, findTables)
	s.Tables, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (found table, err error) {
		err = row.Scan(&found.Name, &found.Columns)
		return found, err
	})
	if err != nil {
		return err
	}
	// A migration that rewrote a table would leave it looking empty to this snapshot.
	if _, err := tx.Exec(ctx, portableText+"; LOCK "+s.tableList()+" IN ACCESS SHARE MODE"); err != nil {
		return err
	}
	for i, each := range s.Tables {
		err := s.write(each.file(), func(file io.Writer) error {
			copied, err := tx.Conn().PgConn().CopyTo(ctx, io.MultiWriter(file, meter), "COPY "+each.withColumns()+" TO STDOUT")
			s.Tables[i].Rows = copied.RowsAffected()
			return err
		})
		if err != nil {
			return fmt.Errorf("copy the table %s: %w", each.Name, err)
		}
	}
	// Sequences know no snapshot, so these values are past every ID in the rows.
	return tx.QueryRow(ctx, findSequences).Scan(&s.Sequences)
}

// loadTables replaces the tables' rows. Foreign keys are dropped meanwhile, so that order does not
// matter and no superuser is needed; adding them again checks every row. Triggers are off, since
// what they wrote is among the rows.
func (s *Snapshot) loadTables(ctx context.Context, tx pgx.Tx, meter *progress.Meter) error {
	var dropKeys, addKeys, stopTriggers, startTriggers string
	if err := tx.QueryRow(ctx, findForeignKeys).Scan(&dropKeys, &addKeys); err != nil {
		return err
	}
	if err := tx.QueryRow(ctx, findTriggers).Scan(&stopTriggers, &startTriggers); err != nil {
		return err
	}
	if _, err := tx.Exec(ctx, portableText+";"+dropKeys+";"+stopTriggers+"; TRUNCATE "+s.tableList()); err != nil {
		return err
	}
	for _, each := range s.Tables {
		err := s.read(each.file(), func(file io.Reader) error {
			copied, err := tx.Conn().PgConn().CopyFrom(ctx, io.TeeReader(file, meter), "COPY "+each.withColumns()+" FROM STDIN")
			if err == nil && copied.RowsAffected() != each.Rows {
				return fmt.Errorf("it has %d rows, and had %d", copied.RowsAffected(), each.Rows)
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("load %s: %w", each.file(), err)
		}
	}
	for name, value := range s.Sequences {
		if _, err := tx.Exec(ctx, `SELECT setval($1::text::regclass, $2)`, quoted(name), value); err != nil {
			return err
		}
	}
	meter.Begin("Checking the rows", 0)
	_, err := tx.Exec(ctx, "ANALYZE "+s.tableList()+";"+addKeys+";"+startTriggers)
	return err
}
