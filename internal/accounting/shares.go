package accounting

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/postgres"
)

// One statement, so that no reader sees a change in both places or in neither.
const foldHolders = `
	WITH taken AS (
		DELETE FROM holder_changes WHERE ctid = ANY (ARRAY(SELECT ctid FROM holder_changes LIMIT $1)) RETURNING *
	), lists AS (
		SELECT * FROM (SELECT DISTINCT * FROM taken) changed, holder_lists(changed.blob_id)
	), unshared AS (
		DELETE FROM shared_blobs WHERE blob_id = ANY (ARRAY(SELECT blob_id FROM lists GROUP BY blob_id HAVING max(sign) < 0))
	), shared AS (
		INSERT INTO shared_blobs SELECT blob_id, size_bytes, repository_ids, package_ids FROM lists WHERE sign > 0
		ON CONFLICT (blob_id) DO UPDATE SET repository_ids = excluded.repository_ids, package_ids = excluded.package_ids
	), moved AS (
		SELECT l.namespace_id, c.repository_id, c.package_id, sum(l.sign * c.share_bytes) AS share_bytes, sum(l.sign * c.undivided_bytes) AS undivided_bytes
		FROM lists l, cessions(l.size_bytes, l.repository_ids, l.package_ids) c GROUP BY 1, 2, 3
	), totals AS (
		SELECT m.namespace_id, m.repository_id, m.package_id, m.share_bytes + coalesce(t.share_bytes, 0) AS share_bytes,
		       m.undivided_bytes + coalesce(t.undivided_bytes, 0) AS undivided_bytes, t.ctid AS place
		FROM moved m LEFT JOIN LATERAL (SELECT ctid, * FROM ceded_totals WHERE package_id = m.package_id AND repository_id = m.repository_id OFFSET 0) t ON true
		WHERE (m.share_bytes, m.undivided_bytes) <> (0, 0)
	), emptied AS (
		DELETE FROM ceded_totals WHERE ctid = ANY (ARRAY(SELECT place FROM totals WHERE (share_bytes, undivided_bytes) = (0, 0)))
	), kept AS (
		INSERT INTO ceded_totals SELECT namespace_id, repository_id, package_id, share_bytes, undivided_bytes FROM totals WHERE (share_bytes, undivided_bytes) <> (0, 0)
		ON CONFLICT (package_id, repository_id) DO UPDATE SET share_bytes = excluded.share_bytes, undivided_bytes = excluded.undivided_bytes
	)
	SELECT count(*) FROM taken`

// foldShares divides anew some of the blobs whose holders have changed, which changes no share, and returns how many changes it took.
func (b *Bookkeeper) foldShares(ctx context.Context) (taken int64, err error) {
	err = b.inTurn(ctx, postgres.Lock{Name: "fold shares"}, func(tx pgx.Tx) error {
		// The plan is kept, so it must not scan a table that is small for now.
		if _, err := tx.Exec(ctx, `SET LOCAL enable_seqscan = off; SET LOCAL jit = off`); err != nil {
			return err
		}
		return tx.QueryRow(ctx, foldHolders, foldBatchSize).Scan(&taken)
	})
	return taken, err
}
