package cleanup_test

import (
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/trash/trashdb"
)

func TestWhatAVersionNeedsIsFoundByProbesWhenStatisticsPredateTheReferrers(t *testing.T) {
	y := newYard(t)
	const versions = 1500
	y.seed(versions)
	y.exec(`ALTER TABLE versions SET (autovacuum_enabled = false); ALTER TABLE tags SET (autovacuum_enabled = false); ANALYZE versions, tags, edges`)
	y.exec(`UPDATE versions v SET subject_digest = (SELECT name FROM versions WHERE id = v.id - 1) WHERE id % 5 = 0`)
	y.exec(`UPDATE tags t SET subject_digest = (SELECT name FROM versions WHERE id = t.version_id - 1)`)

	for _, probe := range []string{"needs WHERE keeper_id", "needed WHERE kept_id"} {
		var explained []struct {
			Plan struct {
				Hit  int `json:"Shared Hit Blocks"`
				Read int `json:"Shared Read Blocks"`
			}
		}
		testkit.Check(t, y.Pool.QueryRow(t.Context(),
			"EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) SELECT FROM versions v, LATERAL (SELECT FROM "+probe+" = v.id OFFSET 0) n").Scan(&explained))
		if pages := (explained[0].Plan.Hit + explained[0].Plan.Read) / versions; pages > 30 {
			t.Errorf("%s reads %d pages for each version", probe, pages)
		}
	}
}

func TestWhatATombstoneFreesIsFoundWithoutReadingOtherBlobs(t *testing.T) {
	y := newYard(t)
	y.seedVersions(20, 100)
	y.exec(`INSERT INTO tombstones (namespace_id, kind, repository_id, package_id, version_id, package_name, version_name, name, deleted_by, deleted_at, purge_at)
		SELECT namespace_id, 'VERSION', repository_id, package_id, id, '', '', name, 'admin', now(), 'infinity' FROM versions LIMIT 10`)
	y.exec(`ANALYZE`)
	tx := testkit.Must(y.Pool.Begin(t.Context()))(t)
	defer func() { _ = tx.Rollback(t.Context()) }()
	blobsRead := func() (rows int64) {
		testkit.Check(t, tx.QueryRow(t.Context(), `SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relname ~ '^blobs'`).Scan(&rows))
		return rows
	}
	before := blobsRead()
	freed := testkit.Must(trashdb.New(tx).ReclaimableByTombstone(t.Context(), []int64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}))(t)
	if rows := blobsRead() - before; len(freed) != 10 || rows > 100 {
		t.Errorf("%d tombstones free something, by %d rows of blobs", len(freed), rows)
	}
}
