package fault_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"github.com/purser-registry/purser/internal/fault"
)

func TestFromClassifiesAndShowsNoInternals(t *testing.T) {
	t.Parallel()
	const hidden = "/internal/detail"
	state := func(code string) error { return &pgconn.PgError{Code: code, Message: hidden} }
	for err, want := range map[error]fault.Code{
		fault.New(fault.Conflict, "taken"):                fault.Conflict,
		errors.New(hidden):                                fault.Internal,
		&fs.PathError{Path: hidden, Err: syscall.ENOSPC}:  fault.StorageFull,
		&fs.PathError{Path: hidden, Err: syscall.EACCES}:  fault.Internal,
		&net.OpError{Op: hidden, Err: syscall.ECONNRESET}: fault.Unavailable,
		io.ErrUnexpectedEOF:                               fault.Unavailable,
		context.DeadlineExceeded:                          fault.Unavailable,
		state("53100"):                                    fault.StorageFull,
		state("40P01"):                                    fault.Unavailable,
		state("57P01"):                                    fault.Unavailable,
		state("22021"):                                    fault.Invalid,
		state("23505"):                                    fault.Internal,
	} {
		if got := fault.From(fmt.Errorf("%s: %w", hidden, err)); got.Code != want || strings.Contains(got.Message, hidden) {
			t.Errorf("%v: got %+v, want %s", err, got, want)
		}
	}
}
