package operations

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"math"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"

	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/jobs"
	"github.com/purser-registry/purser/internal/operations/operationsdb"
	"github.com/purser-registry/purser/internal/postgres"
)

const (
	// pause is how long an operation that has to wait does so before it looks again.
	pause = 2 * time.Second
	// retention is how long an operation stays on record, or longer while any of it is in the trash.
	retention = 30 * 24 * time.Hour
	// previewRetention is that of a dry run that someone asked for, of which a form makes one for each change.
	previewRetention = 7 * 24 * time.Hour
)

// ErrNotYet makes an operation wait.
var ErrNotYet = errors.New("the operation has to wait")

// Work does one chunk of an operation, in one transaction that begins with Claim. The last chunk
// calls Finish. ReadOnly and ErrNotYet make the operation wait, a transient error is retried, and any other fails it.
type Work func(ctx context.Context, operation *Operation) error

// Service starts, runs and cancels operations.
type Service struct {
	pool    *pgxpool.Pool
	queries *operationsdb.Queries
	jobs    *jobs.Runner
	logger  *slog.Logger
	work    map[Kind]Work
}

// New returns a Service whose operations run on runner.
func New(pool *pgxpool.Pool, runner *jobs.Runner, logger *slog.Logger) *Service {
	service := &Service{pool: pool, queries: operationsdb.New(pool), jobs: runner, logger: logger, work: map[Kind]Work{}}
	jobs.Handle(runner, func(ctx context.Context, job runJob) (bool, error) { return service.Advance(ctx, job.ID) })
	return service
}

// Handle sets what does the operations of one kind. Call it before jobs start.
func (s *Service) Handle(kind Kind, work Work) { s.work[kind] = work }

type runJob struct {
	ID           int64         `json:"id"`
	ChunkTimeout time.Duration `json:"chunk_timeout,omitempty"`
}

func (runJob) Kind() string { return "operation" }

func (j runJob) Timeout() time.Duration { return j.ChunkTimeout }

// InsertOpts never gives up: only the operation's own end ends its job. All operations share this one
// kind of job, since a leader discards the stuck jobs of any kind that its release does not know.
func (runJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{Queue: jobs.Operations, MaxAttempts: math.MaxInt16}
}

// Spec describes an operation to start.
type Spec struct {
	NamespaceID int64
	// RepositoryID is 0 for work that spans the namespace.
	RepositoryID int64
	Kind         Kind
	DryRun       bool
	Description  string
	// Request is stored as JSON.
	Request any
	// Preview is the dry run that it applies, and Delete the delete that it undoes or purges. Asking for
	// either again returns the first operation, which is found by the Request's key "preview" or "delete".
	Preview, Delete int64
	// ChunkTimeout is for work that cannot be cut into chunks of under a minute.
	ChunkTimeout time.Duration
}

// Start accepts an operation and returns at once.
func (s *Service) Start(ctx context.Context, actor events.Actor, spec Spec) (operation *Operation, err error) {
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		operation, err = s.StartIn(ctx, tx, actor, spec)
		return err
	})
	return operation, err
}

// StartIn is Start within the caller's transaction.
func (s *Service) StartIn(ctx context.Context, tx pgx.Tx, actor events.Actor, spec Spec) (*Operation, error) {
	if earlier, err := repeated(ctx, tx, spec); err != nil || earlier != nil {
		return earlier, err
	}
	operation, err := create(ctx, tx, actor, spec)
	if err != nil {
		return nil, err
	}
	return operation, s.jobs.EnqueueIn(ctx, tx, runJob{ID: operation.ID, ChunkTimeout: spec.ChunkTimeout})
}

// Record adds an operation that has ended, for work that tx itself does, and returns its ID.
func Record(ctx context.Context, tx postgres.Tx, actor events.Actor, spec Spec, entries []Entry) (int64, error) {
	operation, err := create(ctx, tx, actor, spec)
	if err != nil {
		return 0, err
	}
	if err := operation.Add(ctx, tx, entries...); err != nil {
		return 0, err
	}
	return operation.ID, operation.Finish(ctx, tx)
}

func create(ctx context.Context, tx postgres.Tx, actor events.Actor, spec Spec) (*Operation, error) {
	request, err := json.Marshal(spec.Request)
	if err != nil {
		return nil, err
	}
	row, err := operationsdb.New(tx).CreateOperation(ctx, operationsdb.CreateOperationParams{
		NamespaceID: spec.NamespaceID, RepositoryID: spec.RepositoryID, Kind: string(spec.Kind), DryRun: spec.DryRun,
		Description: spec.Description, Request: request, CreatedBy: actor.Name, CreatedFrom: actor.Address,
	})
	if err != nil {
		return nil, err
	}
	operation := operationFrom(row)
	if !spec.DryRun && actor != events.System() {
		asked := events.Diff(nil, events.Settings{"kind": spec.Kind, "description": spec.Description})
		if err := operation.audit(ctx, tx, actor, "operation.start", asked); err != nil {
			return nil, err
		}
	}
	return operation, nil
}

func (o *Operation) audit(ctx context.Context, tx postgres.Tx, actor events.Actor, action string, changes []events.Change) error {
	place := events.Place{NamespaceID: o.NamespaceID}
	if o.RepositoryID != nil {
		place.RepositoryID = *o.RepositoryID
	}
	return events.Record(ctx, tx, actor, place, events.Event{Action: action, Name: strconv.FormatInt(o.ID, 10), Changes: changes})
}

// Get finds an operation. It returns NotFound.
func (s *Service) Get(ctx context.Context, id int64) (*Operation, error) {
	found, err := s.GetMany(ctx, []int64{id})
	if err == nil && found[id] == nil {
		err = fault.New(fault.NotFound, "operation not found")
	}
	return found[id], err
}

// GetMany returns those of the operations that exist, by ID.
func (s *Service) GetMany(ctx context.Context, ids []int64) (map[int64]*Operation, error) {
	rows, err := s.queries.OperationsByID(ctx, ids)
	found := make(map[int64]*Operation, len(rows))
	for _, row := range rows {
		found[row.ID] = operationFrom(row)
	}
	return found, err
}

// Cancel stops an operation, and returns once nothing more of it can be applied. One that has ended stays as it is.
func (s *Service) Cancel(ctx context.Context, actor events.Actor, operation *Operation) (*Operation, error) {
	err := pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		if cancelled, err := operationsdb.New(tx).CancelOperation(ctx, operation.ID); err != nil || cancelled == 0 {
			return err
		}
		return operation.audit(ctx, tx, actor, "operation.cancel", nil)
	})
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, operation.ID)
}

// Advance does an operation's next chunk, and reports whether to come back. Its job calls it.
func (s *Service) Advance(ctx context.Context, id int64) (more bool, err error) {
	found, err := s.GetMany(ctx, []int64{id})
	operation := found[id]
	if err != nil || operation == nil || operation.FinishedAt != nil {
		return false, err
	}
	// One of an unknown kind waits for a node of the release that started it.
	err = ErrNotYet
	if work := s.work[operation.Kind]; work != nil {
		err = work(ctx, operation)
	}
	switch {
	case err == nil, errors.Is(err, ErrOvertaken):
		return true, nil
	case fault.Is(err, fault.ReadOnly), errors.Is(err, ErrNotYet):
		return false, river.JobSnooze(pause)
	case Transient(ctx, err):
		return false, err
	}
	s.logger.ErrorContext(ctx, "operation failed", "id", id, "kind", operation.Kind, "error", err)
	return false, s.queries.FinishOperation(ctx, operationsdb.FinishOperationParams{ID: id, Error: &fault.From(err).Message})
}

// ForgetOld removes some of the operations that are past their retention, and reports whether there were any.
func (s *Service) ForgetOld(ctx context.Context) (bool, error) {
	forgotten, err := s.queries.ForgetOperations(ctx, operationsdb.ForgetOperationsParams{
		Retention: retention, PreviewRetention: previewRetention, System: events.System().Name,
	})
	return forgotten > 0, err
}

// Transient reports whether work that failed with err should be tried again rather than recorded as failed.
func Transient(ctx context.Context, err error) bool {
	code := fault.From(err).Code
	return ctx.Err() != nil || errors.Is(err, ErrOvertaken) ||
		code == fault.Unavailable || code == fault.StorageFull || code == fault.ReadOnly
}
