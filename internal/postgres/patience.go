package postgres

import (
	"context"
	"net"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/fault"
)

const (
	// silenceTimeout is how long the database's host may fail to acknowledge packets. A slow query does not count.
	silenceTimeout = 10 * time.Second
	// acquireTimeout is how long anything waits for a connection, before it fails as Unavailable.
	acquireTimeout = 20 * time.Second
	// standbyLife is how long a connection to a read-only server is used, before the address is tried anew.
	standbyLife = time.Second
)

// sessionSettings has the server end a transaction whose node has frozen, sooner than those who wait for its locks give up.
// It also turns JIT off, which would spend hundreds of milliseconds compiling a statement that runs in less than one.
const sessionSettings = `SELECT set_config('idle_in_transaction_session_timeout', '6s', $1), set_config('tcp_user_timeout', '12s', $1),
	set_config('lock_timeout', '20s', $1), set_config('jit', 'off', $1)`

// The keys of what is noted on a connection.
const connectedAt, pooled = "connected at", "pooled"

// Connect opens a connection apart from the pool, set up like the pool's own.
func Connect(ctx context.Context, pool *pgxpool.Pool) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, pool.Config().ConnConfig)
	if err != nil {
		return nil, err
	}
	if err := setUp(ctx, conn); err != nil {
		_ = conn.Close(ctx)
		return nil, err
	}
	return conn, nil
}

// setUp sends the settings in a statement, since a pooler refuses them as parameters of the connection.
func setUp(ctx context.Context, conn *pgx.Conn) error {
	scanTimesAsUTC(conn)
	conn.PgConn().CustomData()[connectedAt] = time.Now()
	conn.PgConn().CustomData()[pooled] = conn.Config().DefaultQueryExecMode != pgx.QueryExecModeCacheStatement
	_, err := conn.Exec(ctx, sessionSettings, pgx.QueryExecModeExec, false)
	return err
}

// Spent reports whether a connection should be dropped because its server takes no writes. After a
// failover the same address may lead to the new primary.
func Spent(conn *pgx.Conn) bool {
	server := conn.PgConn()
	if server.ParameterStatus("in_hot_standby") != "on" && server.ParameterStatus("default_transaction_read_only") != "on" {
		return false
	}
	since, _ := server.CustomData()[connectedAt].(time.Time)
	return time.Since(since) > standbyLife
}

// Probe fails unless the database answers and takes writes.
func Probe(ctx context.Context, pool *pgxpool.Pool) error {
	var readOnly bool
	if err := pool.QueryRow(ctx, "SELECT current_setting('transaction_read_only')::boolean").Scan(&readOnly); err != nil || !readOnly {
		return err
	}
	return fault.ErrReadOnlyDatabase
}

// failPromptly keeps a host that has vanished, or a pool that is stuck, from holding requests for minutes.
func failPromptly(config *pgx.ConnConfig) {
	config.DialFunc = (&net.Dialer{
		KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: silenceTimeout / 2, Interval: silenceTimeout / 10, Count: 5},
		Control:         limitRetransmission,
	}).DialContext
	config.Tracer = boundedAcquire{}
}

// boundedAcquire is a tracer because that is the pool's only way to give the wait a context of its own.
type boundedAcquire struct{}

type stopWaitingKey struct{}

func (boundedAcquire) TraceAcquireStart(ctx context.Context, _ *pgxpool.Pool, _ pgxpool.TraceAcquireStartData) context.Context {
	ctx, stop := context.WithTimeout(ctx, acquireTimeout)
	return context.WithValue(ctx, stopWaitingKey{}, stop)
}

func (boundedAcquire) TraceAcquireEnd(ctx context.Context, _ *pgxpool.Pool, _ pgxpool.TraceAcquireEndData) {
	ctx.Value(stopWaitingKey{}).(context.CancelFunc)()
}

func (boundedAcquire) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	return ctx
}

func (boundedAcquire) TraceQueryEnd(context.Context, *pgx.Conn, pgx.TraceQueryEndData) {}
