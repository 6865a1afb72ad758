package postgres

import (
	"context"
	"net"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// silenceTimeout is how long the database's host may fail to acknowledge packets. A slow query does not count.
	silenceTimeout = 10 * time.Second
	// acquireTimeout is how long anything waits for a connection, before it fails as Unavailable.
	acquireTimeout = 20 * time.Second
)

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
