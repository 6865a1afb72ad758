package reclaim_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/reclaim"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/internal/testkit/yard"
)

// expectLinear checks that a query reads only a few rows of files for each that there is.
func expectLinear(y *yard.Yard, query string, args pgx.NamedArgs) {
	y.T.Helper()
	const counter = `SELECT seq_tup_read + idx_tup_fetch + (SELECT sum(pg_stat_get_xact_tuples_returned(indexrelid)) FROM pg_index WHERE indrelid = relid)::bigint
		FROM pg_stat_xact_user_tables WHERE relid = 'files'::regclass`
	ctx := y.T.Context()
	tx := testkit.Must(y.Pool.Begin(ctx))(y.T)
	var before, after int64
	testkit.Must(tx.Exec(ctx, `SET LOCAL enable_seqscan = off; SET LOCAL jit = off`))(y.T)
	testkit.Check(y.T, tx.QueryRow(ctx, counter).Scan(&before))
	testkit.Must(tx.Exec(ctx, query, args))(y.T)
	testkit.Check(y.T, tx.QueryRow(ctx, counter).Scan(&after))
	testkit.Check(y.T, tx.Rollback(ctx))
	if files := y.Count(`SELECT count(*) FROM files`); after == before || after-before > 30*files {
		y.T.Errorf("it read %d rows for %d files: %.90s", after-before, files, query)
	}
}

func TestBuildsAreJudgedInLinearWork(t *testing.T) {
	y := yard.New(t)
	for build := range 40 {
		putBuild(y, fmt.Sprintf("%02d", build), "jar")
	}
	passDays(y, 2)
	for _, each := range []string{reclaim.LookAtBuild, reclaim.PartsOfBuild} {
		expectLinear(y, `SELECT found.* FROM files wanted, LATERAL (`+each+` OFFSET 0) found`, pgx.NamedArgs{"since": time.Now(), "planned": time.Now()})
	}
}

func TestASharedBlobIsPrunedInLinearWork(t *testing.T) {
	y := yard.New(t)
	for version := range 60 {
		putPrerelease(y, fmt.Sprint(version), "shared")
	}
	passDays(y, 100)
	op := plan(y, everything)
	expectFigures(y, op, "UNUSED:60:6")
	expectLinear(y, `SELECT `+reclaim.UselessItem+` FROM (SELECT 'VERSION' AS kind, id FROM versions) wanted`, pgx.NamedArgs{"plan": op.ID})
}
