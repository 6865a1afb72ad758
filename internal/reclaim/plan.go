package reclaim

import (
	"context"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/operations"
)

// planNext does one page of a plan: it lists a source's candidates, takes some of them, or drops what frees nothing.
func (r *run) planNext(ctx context.Context, tx pgx.Tx) (err error) {
	// The statistics know nothing of the entries that this very plan writes, so all but a listing only probes.
	listing := r.at.Source < len(sources()) && !r.at.Listed
	if _, err := tx.Exec(ctx, `SELECT set_config('jit', 'off', true), set_config('enable_seqscan', $1::boolean::text, true)`, listing); err != nil {
		return err
	}
	switch {
	case listing:
		err = r.list(ctx, tx)
	case r.at.Source < len(sources()):
		err = r.takePage(ctx, tx)
	default:
		err = r.prunePage(ctx, tx)
	}
	if err != nil {
		return err
	}
	return r.save(ctx, tx, r.at)
}

// reached is never so for a revision, which keeps all that it can of a plan that has stopped already.
func (r *run) reached(at progress) bool {
	return r.request.Revises == 0 && at.bytes() >= r.request.TargetBytes
}

func (r *run) list(ctx context.Context, tx pgx.Tx) error {
	from := sources()[r.at.Source]
	if slices.Contains(r.request.WithoutSteps, from.step) {
		r.at.Source++
		return nil
	}
	rows, _ := tx.Query(ctx, `SELECT id FROM namespaces WHERE $1::bigint IN (0, id) AND state = 'ACTIVE'`, r.op.NamespaceID)
	namespaces, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil {
		return err
	}
	args, list := r.args(from), from.list
	args["namespaces"] = namespaces
	if r.request.Revises != 0 {
		// Parts are found again from what they go with.
		args["base"], args["first"], args["last"] = r.request.Revises, r.at.Source*stagesPerSource, (r.at.Source+1)*stagesPerSource-1
		if from.parts != "" {
			args["last"] = args["first"]
		}
		list = `SELECT target_kind, target_id, id FROM operation_entries WHERE operation_id = @base AND outcome = 'APPLIED' AND stage BETWEEN @first AND @last`
	}
	r.at.Listed = true
	_, err = tx.Exec(ctx, `INSERT INTO reclaim_candidates (operation_id, position, target_kind, target_id)
		SELECT @plan, row_number() OVER (ORDER BY used_at, id), kind, id FROM (`+list+`) listed (kind, id, used_at)`, pgx.QueryExecModeDescribeExec, args)
	return err
}

// takePage takes the next candidates up to the one that reaches the target. It finds that one by halving: a
// try that reaches the target with several is rolled back.
func (r *run) takePage(ctx context.Context, tx pgx.Tx) error {
	var candidates []target
	var next target
	rows, _ := tx.Query(ctx, `SELECT c.position, c.target_kind, c.target_id FROM reclaim_candidates c
		WHERE c.operation_id = @plan AND c.position > @after AND NOT (@again::boolean AND `+entered("@plan", "c.target_kind", "c.target_id", "true")+`)
		ORDER BY c.position LIMIT @most`, pgx.NamedArgs{"plan": r.op.ID, "after": r.at.After, "again": r.at.EarlierPasses > 0, "most": operations.PageSize})
	_, err := pgx.ForEachRow(rows, []any{&r.at.After, &next.Kind, &next.ID}, func() error {
		candidates = append(candidates, next)
		return nil
	})
	if err != nil {
		return err
	}
	last := len(candidates) < operations.PageSize
	for size := len(candidates); size > 0 && !r.reached(r.at); size = min(size, len(candidates)) {
		attempt, err := tx.Begin(ctx)
		if err != nil {
			return err
		}
		after, err := r.take(ctx, attempt, candidates[:size])
		switch {
		case err != nil:
		case size > 1 && r.reached(after):
			size, err = (size+1)/2, attempt.Rollback(ctx)
		default:
			r.at, candidates, err = after, candidates[size:], attempt.Commit(ctx)
		}
		if err != nil {
			return err
		}
	}
	if !last && !r.reached(r.at) {
		return nil
	}
	// Trash may have waited for trash on a later page, or in a later half.
	if taken := r.at.Steps[Trash].Count; sources()[r.at.Source].step == Trash && taken > r.at.EarlierPasses && !r.reached(r.at) {
		r.at.After, r.at.EarlierPasses = 0, taken
		return nil
	}
	if r.at.Source, r.at.Listed, r.at.After, r.at.EarlierPasses = r.at.Source+1, false, 0, 0; r.reached(r.at) {
		r.at.Source = len(sources())
	}
	_, err = tx.Exec(ctx, `DELETE FROM reclaim_candidates WHERE operation_id = $1`, r.op.ID)
	return err
}

// take adds entries in waves, and returns the progress that this makes. Each wave has what the ones before have
// set free: the parts of an image or a build, or trash that had to wait for other trash.
func (r *run) take(ctx context.Context, tx pgx.Tx, candidates []target) (at progress, err error) {
	at, from := r.at, sources()[r.at.Source]
	for parts := false; len(candidates) > 0; parts = from.parts != "" {
		all, err := r.judge(ctx, tx, from, candidates, parts)
		if err != nil {
			return at, err
		}
		// Other entries share a stage, so that one transaction can apply all of a package's.
		stage := int32(at.Source) * stagesPerSource
		if parts || from.step == Trash {
			at.Wave++
			stage += at.Wave
		}
		entries, going, waiting := r.sortOut(all, stage)
		bytes, err := r.measure(ctx, tx, going)
		if err != nil {
			return at, err
		}
		var sum int64
		for i := range entries {
			freed := bytes[target{entries[i].TargetKind, entries[i].TargetID}]
			entries[i].PromisedBytes, sum = &freed, sum+freed
		}
		at = at.plus(from.step, int64(len(going)), sum)
		if err := r.op.Add(ctx, tx, entries...); err != nil {
			return at, err
		}
		switch candidates = nil; {
		case len(going) == 0:
		case from.step == Trash:
			candidates = waiting
		case from.step == OldBuilds, slices.ContainsFunc(all, func(each standing) bool { return each.Dependent }):
			if candidates, err = r.partsOf(ctx, tx, from, going); err != nil {
				return at, err
			}
		}
	}
	return at, nil
}

// sortOut gives entries to what goes, and to what would go had it not been left out.
func (r *run) sortOut(all []standing, stage int32) (entries []operations.Entry, going, waiting []target) {
	leftOut := map[string]bool{}
	for _, item := range r.request.WithoutItems {
		leftOut[item] = true
	}
	for _, each := range all {
		one := target{each.TargetKind, each.TargetID}
		switch each.Stage = stage; {
		case each.Outcome != operations.Applied:
			waiting = append(waiting, one)
			continue
		case leftOut[one.item()]:
			each.Outcome, each.Message = operations.Blocked, "it was left out"
		default:
			going = append(going, one)
		}
		entries = append(entries, each.Entry)
	}
	return entries, going, waiting
}

func (r *run) partsOf(ctx context.Context, tx pgx.Tx, from source, wholes []target) ([]target, error) {
	rows, _ := tx.Query(ctx, `SELECT part.kind, part.id FROM `+wanted+`, LATERAL (`+from.parts+` OFFSET 0) part (kind, id)
		WHERE NOT `+entered("@plan", "part.kind", "part.id", "true")+`
		  AND (@base::bigint = 0 OR `+entered("@base", "part.kind", "part.id", "e.outcome = 'APPLIED'")+`)
		GROUP BY part.kind, part.id ORDER BY max(wanted.position), part.id`,
		withTargets(pgx.NamedArgs{"plan": r.op.ID, "base": r.request.Revises}, wholes))
	return pgx.CollectRows(rows, pgx.RowToStructByPos[target])
}

// prunePage drops entries that would destroy something to no avail, and after the last page ends the plan.
func (r *run) prunePage(ctx context.Context, tx pgx.Tx) error {
	var id int64
	var stage int32
	var useless bool
	var dropped []int64
	all := sources()
	rows, _ := tx.Query(ctx, `SELECT wanted.entry, wanted.stage, CASE WHEN wanted.costless THEN `+uselessItem()+` ELSE false END FROM (
			SELECT id AS entry, stage, target_kind AS kind, target_id AS id, outcome = 'APPLIED' AND promised_bytes = 0 AS costless FROM operation_entries
			WHERE operation_id = @plan AND namespace_id = @namespace AND id > @after ORDER BY entry LIMIT @most
		) wanted`, pgx.NamedArgs{"plan": r.op.ID, "namespace": r.op.NamespaceID, "after": r.at.After, "most": operations.PageSize})
	read, err := pgx.ForEachRow(rows, []any{&id, &stage, &useless}, func() error {
		if r.at.After = id; useless {
			dropped, r.at = append(dropped, id), r.at.plus(all[stage/stagesPerSource].step, -1, 0)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if err := r.op.Drop(ctx, tx, dropped); err != nil || read.RowsAffected() == operations.PageSize {
		return err
	}
	if r.at.StoredBytes, err = r.storedBytes(ctx, tx); err != nil {
		return err
	}
	if r.at.bytes() < r.request.TargetBytes {
		if r.at.Rest, err = r.rest(ctx, tx); err != nil {
			return err
		}
	}
	if err := r.op.CloseList(ctx, tx); err != nil {
		return err
	}
	return r.op.Finish(ctx, tx)
}
