package cleanup_test

import (
	"testing"

	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
)

func TestWhatAVersionNeedsIsFoundByProbesWhenStatisticsPredateTheReferrers(t *testing.T) {
	y := yard.New(t)
	const versions = 1500
	seed(y, versions)
	y.Exec(`ALTER TABLE versions SET (autovacuum_enabled = false); ALTER TABLE tags SET (autovacuum_enabled = false); ANALYZE versions, tags, edges`)
	y.Exec(`UPDATE versions v SET subject_digest = (SELECT name FROM versions WHERE id = v.id - 1) WHERE id % 5 = 0`)
	y.Exec(`UPDATE tags t SET subject_digest = (SELECT name FROM versions WHERE id = t.version_id - 1)`)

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
