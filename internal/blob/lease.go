package blob

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/purser-registry/purser/internal/blob/blobdb"
	"github.com/purser-registry/purser/internal/clock"
	"github.com/purser-registry/purser/internal/fault"
)

// A copy of the database would remove bytes that the original still needs. So storage holds a lease
// that names its database, and a token that changes each period. A token is committed one period
// before it is written: a standby knows it by then, and a clone soon sees one that it does not know.
const leaseFile = "lease"

const (
	// LongestPeriod is the period unless a shorter one is set.
	LongestPeriod = 10 * time.Second
	// watchPeriods is the two in which the original writes a token that a clone lacks, and one for delays.
	watchPeriods = 3
)

type lease struct {
	Database    string `json:"database"`
	ServerStart string `json:"serverStart"`
	Token       string `json:"token"`
	// Period is the writer's, which a watcher has to go by whatever its own is.
	Period time.Duration `json:"periodNanos"`
}

// ErrWatching means that this node cannot tell yet whether its database is the storage's owner.
var ErrWatching = errors.New("still checking that no other copy of the database uses the storage")

// Doubt says why the database may be a copy. As a fault it is a Conflict.
type Doubt string

func (d Doubt) Error() string {
	return "nothing is removed from storage, since " + string(d) + ". If no other database uses this storage, run purser storage adopt"
}

func (d Doubt) Unwrap() error { return &fault.Error{Code: fault.Conflict, Message: d.Error()} }

// watch is since when a node has seen nothing amiss through one database server.
type watch struct {
	mutex  sync.Mutex
	server blobdb.DatabaseIdentityRow
	since  time.Time
}

func (w *watch) lasted(server blobdb.DatabaseIdentityRow) time.Duration {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.server != server {
		w.server, w.since = server, time.Now()
	}
	return time.Since(w.since)
}

// standing is what storage and the database say of each other.
type standing struct {
	owner    ownerMark
	lease    lease
	server   blobdb.DatabaseIdentityRow
	database blobdb.OwnershipRow
}

// look reads storage first, so that a token that another node has just written is committed by then.
func (s *Store) look(ctx context.Context, queries *blobdb.Queries) (now standing, err error) {
	if now.owner, err = readOwner(ctx, s.storage); err != nil {
		return now, err
	}
	content, err := ReadSmall(ctx, s.storage, leaseFile)
	if err != nil {
		return now, err
	} else if content != nil && json.Unmarshal(content, &now.lease) != nil {
		now.lease = lease{Database: "unreadable"}
	}
	if now.server, err = queries.DatabaseIdentity(ctx); err != nil {
		return now, err
	}
	if now.database, err = queries.Ownership(ctx); err != nil {
		return now, err
	}
	return now, now.owner.check(s.storage, now.database.ID)
}

func (n standing) doubt() Doubt {
	switch {
	case n.database.Doubt != "":
		return Doubt(n.database.Doubt)
	case n.owner.newestBlob > n.database.LastBlob:
		return "storage has blobs from a later state of the database"
	case n.lease == lease{}:
	case n.lease.Database != n.server.Identity:
		return "storage names another database, as it does after a dump or pg_upgrade"
	case !slices.Contains(n.database.Tokens, n.lease.Token):
		return "storage was used by another state of the database, as it is after a clone or a recovery to an earlier time"
	}
	return ""
}

// Confirm returns nil if this node may remove bytes now, and otherwise a Doubt, which it records,
// ErrWatching, or what kept it from finding out.
func (s *Store) Confirm(ctx context.Context) error {
	_, err := s.confirm(ctx)
	return err
}

func (s *Store) confirm(ctx context.Context) (now standing, err error) {
	now, err = s.look(ctx, s.queries)
	if err == nil && now.doubt() != Doubt(now.database.Doubt) {
		// Again under the lock, since an adoption writes storage before it commits.
		err = s.withOwnershipLocked(ctx, func(queries *blobdb.Queries) (err error) {
			if now, err = s.look(ctx, queries); err != nil {
				return err
			}
			return queries.RecordDoubt(ctx, string(now.doubt()))
		})
	}
	if err != nil {
		return now, err
	} else if doubt := now.doubt(); doubt != "" {
		return now, doubt
	}
	// No clone shares the server process that wrote the lease.
	vouched := s.config.Alone || now.lease.ServerStart == now.server.ServerStart
	if watched := s.watch.lasted(now.server); now.server.Standby || !vouched && watched < watchPeriods*max(s.config.Period, now.lease.Period) {
		return now, ErrWatching
	}
	return now, nil
}

// AwaitConfirmation is Confirm that watches for as long as that takes.
func (s *Store) AwaitConfirmation(ctx context.Context) error {
	for {
		if err := s.Confirm(ctx); !errors.Is(err, ErrWatching) {
			return err
		}
		select {
		case <-time.After(s.config.Period / 10):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// KeepLease renews the lease each period until ctx ends, and logs when a doubt begins or ends.
func (s *Store) KeepLease(ctx context.Context) {
	var logged Doubt
	for {
		wait, err := s.RenewLease(ctx)
		switch doubt, doubted := errors.AsType[Doubt](err); {
		case doubted && doubt != logged:
			s.config.Logger.WarnContext(ctx, doubt.Error())
			logged = doubt
		case err == nil && logged != "":
			s.config.Logger.InfoContext(ctx, "storage has been adopted, and removals go on")
			logged = ""
		case err != nil:
			// An outage or a full disk is reported by whatever it keeps from working.
			s.config.Logger.DebugContext(ctx, "the lease on storage was not renewed", "reason", err)
		}
		select {
		case <-time.After(cmp.Or(wait, s.config.Period/2)):
		case <-ctx.Done():
			return
		}
	}
}

// RenewLease gives storage the next token if that is due, and says how long it is until the one after.
func (s *Store) RenewLease(ctx context.Context) (wait time.Duration, err error) {
	now, err := s.confirm(ctx)
	if err != nil {
		return 0, err
	}
	// A token from the future was minted by a clock that has since been put back.
	if age := now.database.TokenAge; age >= 0 && age < s.config.Period {
		return s.config.Period - age, nil
	}
	return s.config.Period, s.writeLease(ctx, s.queries, now.server, now.database.Tokens[len(now.database.Tokens)-1])
}

func (s *Store) writeLease(ctx context.Context, queries *blobdb.Queries, server blobdb.DatabaseIdentityRow, token string) error {
	encoded, err := json.Marshal(lease{Database: server.Identity, ServerStart: server.ServerStart, Token: token, Period: s.config.Period})
	if err != nil {
		return err
	}
	write := s.storage.Write
	if bucket, ok := s.storage.(*S3); ok {
		write = bucket.replace
	}
	if err := write(ctx, leaseFile, bytes.NewReader(encoded)); err != nil {
		return err
	}
	return queries.MintToken(ctx, token)
}

// Status is what the database has on record of its storage.
type Status struct {
	// Paused has a sentence for each reason why removals wait for the operator.
	Paused []string
	// Strays is how many files that no row names the sweeps have found.
	Strays int64
}

// Status asks storage nothing.
func (s *Store) Status(ctx context.Context) (status Status, err error) {
	row, err := s.queries.Ownership(ctx)
	if err != nil {
		return status, err
	} else if status.Strays = row.Strays; row.Doubt != "" {
		status.Paused = append(status.Paused, Doubt(row.Doubt).Error())
	}
	jump, err := clock.Observe(ctx, s.pool)
	if jump != nil {
		status.Paused = append(status.Paused, jump.String())
	}
	return status, err
}

// Identity returns the installation's ID, and the database's physical identity, which a dump changes.
func (s *Store) Identity(ctx context.Context) (installation, database string, err error) {
	server, err := s.queries.DatabaseIdentity(ctx)
	if err != nil {
		return "", "", err
	}
	installation, err = s.queries.InstallationID(ctx)
	return installation, server.Identity, err
}
