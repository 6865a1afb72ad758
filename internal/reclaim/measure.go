package reclaim

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// filesOfWanted selects the files that go with a row of wanted.
const filesOfWanted = `
	SELECT * FROM files WHERE wanted.kind = 'FILE' AND id = wanted.id
	UNION ALL
	SELECT * FROM files WHERE wanted.kind = 'VERSION' AND version_id = wanted.id
	UNION ALL
	SELECT * FROM files WHERE wanted.kind = 'PACKAGE' AND package_id = wanted.id
	UNION ALL
	SELECT own.* FROM packages p, LATERAL (SELECT * FROM files WHERE package_id = p.id OFFSET 0) own
	WHERE wanted.kind = 'REPOSITORY' AND p.repository_id = wanted.id`

// stays holds for a file that no entry of the plan takes so far.
func stays(file string) string {
	return "NOT (" + gone("'VERSION'", file+".version_id") + " OR " + gone("'FILE'", file+".id") +
		" OR " + gone("'PACKAGE'", file+".package_id") + " OR " + gone("'REPOSITORY'", file+".repository_id") + ")"
}

// measure says what each of a wave frees, before the plan has their entries. A blob goes if the wave has all of
// the holders that are left, and counts with the last of them. It records the blobs that the wave lets go of.
func (r *run) measure(ctx context.Context, tx pgx.Tx, wave []target) (map[target]int64, error) {
	rows, _ := tx.Query(ctx, `
		WITH held AS MATERIALIZED (
			SELECT f.blob_id, max(wanted.position) AS position, count(DISTINCT f.id) AS holders
			FROM `+wanted+`, LATERAL (`+filesOfWanted+` OFFSET 0) f
			WHERE f.blob_id IS NOT NULL AND CASE
				WHEN wanted.kind = 'FILE' OR wanted.kind = 'VERSION' AND f.deleted_at IS NULL AND f.build = '' THEN true -- no earlier entry can have taken it
				ELSE `+stays("f")+` END
			GROUP BY f.blob_id
			UNION ALL
			SELECT wanted.id, wanted.position, 0 FROM `+wanted+` WHERE wanted.kind = 'BLOB'
		), freed AS MATERIALIZED (
			SELECT * FROM held
			WHERE NOT EXISTS (SELECT FROM files other WHERE other.blob_id = held.blob_id OFFSET held.holders)
			   OR NOT EXISTS (SELECT FROM files other WHERE other.blob_id = held.blob_id AND `+stays("other")+` OFFSET held.holders)
		), promised AS (
			INSERT INTO reclaim_blobs (operation_id, blob_id, source) SELECT @plan, blob_id, @source FROM freed WHERE holders > 0 ON CONFLICT DO NOTHING
		)
		SELECT position, coalesce(sum((SELECT b.size_bytes FROM blobs b WHERE b.id = freed.blob_id)), 0)::bigint FROM freed
		GROUP BY position`, withTargets(pgx.NamedArgs{"plan": r.op.ID, "source": r.at.Source}, wave))
	var position, bytes int64
	freed := make(map[target]int64, len(wave))
	_, err := pgx.ForEachRow(rows, []any{&position, &bytes}, func() error {
		freed[wave[position-1]] = bytes
		return nil
	})
	return freed, err
}

// uselessItem holds for a row of wanted whose blobs all stay, and for which no other entry waits: no part, no
// trash around it, and no document of its package. Files are small parts of something larger, and always go.
func uselessItem() string {
	return `wanted.kind IN ('VERSION', 'PACKAGE')
		AND NOT EXISTS (
			SELECT FROM (` + filesOfWanted + ` OFFSET 0) f
			WHERE EXISTS (SELECT FROM reclaim_blobs promised WHERE promised.operation_id = @plan AND promised.blob_id = f.blob_id OFFSET 0) OFFSET 0)
		AND (wanted.kind <> 'VERSION' OR NOT EXISTS (SELECT FROM needs n WHERE n.keeper_id = wanted.id OFFSET 0)
			AND NOT EXISTS (SELECT FROM needed n WHERE n.kept_id = wanted.id OFFSET 0))
		AND NOT EXISTS (
			SELECT FROM packages p
			WHERE p.id = CASE wanted.kind WHEN 'PACKAGE' THEN wanted.id ELSE (SELECT v.package_id FROM versions v WHERE v.id = wanted.id) END
				AND (` + gone("'REPOSITORY'", "p.repository_id") + ` OR wanted.kind = 'VERSION' AND (` + gone("'PACKAGE'", "p.id") + ` OR EXISTS (
					SELECT FROM files document WHERE document.package_id = p.id AND document.version_id IS NULL AND document.held_until IS NULL
						AND ` + gone("'FILE'", "document.id") + ` OFFSET 0))) OFFSET 0)`
}
