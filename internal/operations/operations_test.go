package operations_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river/rivertype"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/operations"
	"github.com/purser-registry/purser/internal/postgres/pgtest"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// worklist is an operation that lists entries in its first chunk, and then gives each the outcome that its reason names.
type worklist struct {
	*testkit.Kit
	operation *operations.Operation
	entries   []operations.Entry
	runs      []string
}

func newWorklist(t *testing.T, entries ...operations.Entry) *worklist {
	t.Parallel()
	w := &worklist{Kit: testkit.New(t), entries: entries}
	w.Operations.Handle(operations.Cleanup, w.work)
	w.operation = testkit.Must(w.Operations.Start(t.Context(), testkit.Actor(), operations.Spec{NamespaceID: w.Namespace.ID, Kind: operations.Cleanup}))(t)
	return w
}

func (w *worklist) work(ctx context.Context, operation *operations.Operation) error {
	return pgx.BeginFunc(ctx, w.Pool, func(tx pgx.Tx) error {
		if err := operation.Claim(ctx, tx); err != nil {
			return err
		}
		if operation.TotalCount == nil {
			return errors.Join(operation.Add(ctx, tx, w.entries...), operation.CloseList(ctx, tx), operation.Save(ctx, tx, "listed"))
		}
		run, err := operation.NextEntries(ctx, tx, 10)
		if err != nil || len(run) == 0 {
			return errors.Join(err, operation.Finish(ctx, tx))
		}
		var names string
		for i := range run {
			run[i].Outcome, names = operations.Outcome(run[i].Reason), names+run[i].Name
		}
		w.runs = append(w.runs, names)
		return operation.Settle(ctx, tx, run...)
	})
}

func (w *worklist) current() *operations.Operation {
	return testkit.Must(w.Operations.Get(w.T.Context(), w.operation.ID))(w.T)
}

func TestEntriesRunByStageAndPackageOnTheirJob(t *testing.T) {
	w := newWorklist(t,
		operations.Entry{Name: "d", Stage: 1, Package: "one", Reason: "FAILED"},
		operations.Entry{Name: "a", Package: "one", TargetID: 1, Reason: "APPLIED"},
		operations.Entry{Name: "c", Package: "two", Reason: "BLOCKED"},
		operations.Entry{Name: "repeat", Package: "one", TargetID: 1, Reason: "APPLIED"},
		operations.Entry{Name: "b", Package: "one", Reason: "APPLIED"})
	w.StartJobs()
	w.Await(`SELECT finished_at IS NOT NULL FROM operations`)
	testkit.Check(t, w.Jobs.Stop(t.Context()))
	got := w.current()
	if counts := []int64{*got.TotalCount, got.AppliedCount, got.SkippedCount, got.FailedCount}; !slices.Equal(counts, []int64{4, 2, 1, 1}) ||
		got.State != operations.Failed || !slices.Equal(w.runs, []string{"ab", "c", "d"}) {
		t.Errorf("ended as %s with the counts %v after the runs %q", got.State, counts, w.runs)
	}
}

func TestOvertakenOrCancelledWorkerCommitsNothing(t *testing.T) {
	w := newWorklist(t, operations.Entry{Name: "a", Reason: "APPLIED"})
	testkit.Must(w.Operations.Advance(t.Context(), w.operation.ID))(t)
	if err := w.work(t.Context(), w.operation); !errors.Is(err, operations.ErrOvertaken) {
		t.Errorf("a second worker on the same step got %v", err)
	}
	read := w.current()
	testkit.Must(w.Operations.Cancel(t.Context(), testkit.Actor(), read))(t)
	if err := w.work(t.Context(), read); !errors.Is(err, operations.ErrOvertaken) {
		t.Errorf("a worker that read before the cancellation got %v", err)
	}
	if ended := w.Finish(read, nil); ended.State != operations.Cancelled || ended.AppliedCount != 0 {
		t.Errorf("ended as %+v", ended)
	}
}

func TestOnlyALastingErrorFailsAnOperation(t *testing.T) {
	w := newWorklist(t)
	advance := func(failure error) error {
		w.Operations.Handle(operations.Cleanup, func(context.Context, *operations.Operation) error { return failure })
		_, err := w.Operations.Advance(t.Context(), w.operation.ID)
		return err
	}
	if _, waits := errors.AsType[*rivertype.JobSnoozeError](advance(fault.New(fault.ReadOnly, "frozen"))); !waits {
		t.Error("the job does not wait for its namespace")
	}
	if advance(fault.New(fault.Unavailable, "down")) == nil || w.current().FinishedAt != nil {
		t.Error("a transient error is not retried")
	}
	testkit.Check(t, advance(errors.New("SELECT internals")))
	if ended := w.current(); ended.State != operations.Failed || !strings.HasPrefix(*ended.Error, "internal error") {
		t.Errorf("ended as %s: %s", ended.State, *ended.Error)
	}
}

func TestAnOperationOfAnUnknownKindWaitsForAnotherNode(t *testing.T) {
	w := newWorklist(t)
	testkit.Must(w.Pool.Exec(t.Context(), `UPDATE operations SET kind = 'LATER'`))(t)
	_, err := w.Operations.Advance(t.Context(), w.operation.ID)
	if _, waits := errors.AsType[*rivertype.JobSnoozeError](err); !waits || w.current().FinishedAt != nil {
		t.Errorf("got %v", err)
	}
}
