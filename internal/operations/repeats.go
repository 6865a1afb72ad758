package operations

import (
	"cmp"
	"context"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations/operationsdb"
	"github.com/purser-registry/purser/internal/postgres"
)

// Application returns the Spec, but for its Request, of carrying out a dry run. It returns Invalid for
// any other operation, and Conflict for a dry run that has not succeeded.
func (o *Operation) Application() (Spec, error) {
	switch {
	case !o.DryRun:
		return Spec{}, fault.InvalidField("id", "operation %d is not a dry run", o.ID)
	case o.State != Succeeded:
		return Spec{}, fault.New(fault.Conflict, "dry run %d is %s; only one that has succeeded can be applied", o.ID, o.State)
	}
	spec := Spec{NamespaceID: o.NamespaceID, Kind: o.Kind, Description: *cmp.Or(o.HeldBackFrom, &o.Description), Preview: o.ID}
	if o.RepositoryID != nil {
		spec.RepositoryID = *o.RepositoryID
	}
	return spec, nil
}

// repeated returns the operation that is doing, or has done, what spec asks for again. If there is
// none, the same request on any node waits until tx has ended.
func repeated(ctx context.Context, tx postgres.Tx, spec Spec) (*Operation, error) {
	source := cmp.Or(spec.Preview, spec.Delete)
	if source == 0 || spec.DryRun {
		return nil, nil
	}
	err := postgres.TakeLocks(ctx, tx, postgres.Lock{Name: "operation", ID: source})
	if err != nil {
		return nil, err
	}
	var rows []operationsdb.Operation
	if spec.Preview != 0 {
		if undoing, failure := operationsdb.New(tx).IsBeingUndone(ctx, spec.Preview); failure != nil || undoing {
			return nil, cmp.Or(failure, fault.New(fault.Conflict, "what dry run %d deleted is being restored; wait for that to end", spec.Preview))
		}
		rows, err = operationsdb.New(tx).StandingApplication(ctx, spec.Preview)
	} else {
		rows, err = operationsdb.New(tx).StandingSequel(ctx, operationsdb.StandingSequelParams{DeleteID: spec.Delete, Kind: string(spec.Kind)})
	}
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	return operationFrom(rows[0]), nil
}
