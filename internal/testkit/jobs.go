package testkit

import (
	"time"

	"github.com/purser-registry/purser/internal/operations"
)

// StartJobs runs the kit's jobs until the test ends. Without it they wait, for the test to step through.
func (k *Kit) StartJobs() {
	k.T.Helper()
	Check(k.T, k.Jobs.Start(k.T.Context()))
	k.T.Cleanup(func() { Check(k.T, k.Jobs.Stop(k.T.Context())) })
}

// Await returns once a query selects true, which background work is to bring about.
func (k *Kit) Await(query string, args ...any) {
	k.T.Helper()
	Eventually(k.T, query, func() (holds bool) {
		Check(k.T, k.Pool.QueryRow(k.T.Context(), query, args...).Scan(&holds))
		return holds
	})
}

// Eventually returns once holds reports true, and ends the test if that takes a minute.
func Eventually(t Reporter, what string, holds func() bool) {
	t.Helper()
	for look, timeout := time.Tick(10*time.Millisecond), time.After(time.Minute); !holds(); {
		select {
		case <-look:
		case <-timeout:
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// AvoidMidnight waits out the last minute of a day in UTC, for a test whose steps need one date.
func AvoidMidnight() {
	const day = 24 * time.Hour
	if left := time.Until(time.Now().Truncate(day).Add(day)); left < time.Minute {
		time.Sleep(left)
	}
}

// Finish does an operation's work in the calling goroutine, and returns it as it ended.
func (k *Kit) Finish(operation *operations.Operation, err error) *operations.Operation {
	k.T.Helper()
	Check(k.T, err)
	for Must(k.Operations.Advance(k.T.Context(), operation.ID))(k.T) {
	}
	return Must(k.Operations.Get(k.T.Context(), operation.ID))(k.T)
}
