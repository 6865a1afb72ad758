package dependents

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// mostAdmitting bounds the pairs of a version and a range that one call returns for several versions.
const mostAdmitting = 100_000

// Admitting returns for each version the ranges that its namespace declares, and that admit it or cannot be read. It returns Invalid.
func (s *Service) Admitting(ctx context.Context, versionIDs []int64) (map[int64][]string, error) {
	admitting, pairs := map[int64][]string{}, 0
	var format catalog.Format
	var texts []string
	var ranges []catalog.Range
	var first bool
	var row version
	batch := &pgx.Batch{}
	batch.Queue(byIndex)
	// The ranges come only with the first version of each package.
	batch.Queue(`
		SELECT r.format, v.first, CASE WHEN v.first THEN `+declaredRanges+` END, `+versionColumns+`
		FROM (SELECT id, name, prerelease, package_id, row_number() OVER (PARTITION BY package_id ORDER BY id) = 1 AS first
		      FROM versions WHERE id = ANY ($1) ORDER BY package_id, id) v,
			LATERAL (SELECT * FROM packages WHERE id = v.package_id OFFSET 0) p,
			LATERAL (SELECT format FROM repositories WHERE id = p.repository_id OFFSET 0) r
		ORDER BY v.package_id, v.id`, versionIDs).Query(func(rows pgx.Rows) error {
		var declared []string
		_, err := pgx.ForEachRow(rows, append([]any{&format, &first, &declared}, row.columns()...), func() error {
			if first {
				texts, ranges = declared, nil
				for _, text := range texts {
					ranges = append(ranges, s.parseRange(format, text))
				}
			}
			for i, each := range ranges {
				if row.fit(each) != catalog.Excluded {
					admitting[row.id] = append(admitting[row.id], texts[i])
				}
			}
			if pairs += len(admitting[row.id]); pairs > mostAdmitting && len(versionIDs) > 1 {
				return fault.InvalidField("first", "more than %d ranges in all admit these versions; ask for smaller pages of versions", mostAdmitting)
			}
			row = version{}
			return nil
		})
		return err
	})
	return admitting, s.Pool.SendBatch(ctx, batch).Close()
}
