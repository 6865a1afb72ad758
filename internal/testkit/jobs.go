package testkit

import (
	"github.com/purser-registry/purser/internal/operations"
)

// StartJobs runs the kit's jobs until the test ends. Without it they wait, for the test to step through.
func (k *Kit) StartJobs() {
	k.T.Helper()
	Check(k.T, k.Jobs.Start(k.T.Context()))
	k.T.Cleanup(func() { Check(k.T, k.Jobs.Stop(k.T.Context())) })
}

// Finish does an operation's work in the calling goroutine, and returns it as it ended.
func (k *Kit) Finish(operation *operations.Operation, err error) *operations.Operation {
	k.T.Helper()
	Check(k.T, err)
	for Must(k.Operations.Advance(k.T.Context(), operation.ID))(k.T) {
	}
	return Must(k.Operations.Get(k.T.Context(), operation.ID))(k.T)
}
