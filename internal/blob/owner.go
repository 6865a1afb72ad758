package blob

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/blob/blobdb"
)

// ownerFile names the installation that the blobs belong to. Copies of its database share that ID,
// and are told apart by the lease.
const ownerFile = "owner"

// restoring comes before the ID while a restore fills storage.
const restoring = "restoring"

// ownerMark is what the ownerFile says.
type ownerMark struct {
	// id is empty if there is no such file.
	id        string
	restoring bool
	// newestBlob is the highest ID of a blob, in storage that no lease was written to yet.
	newestBlob int64
}

func readOwner(ctx context.Context, storage Storage) (mark ownerMark, err error) {
	content, err := ReadSmall(ctx, storage, ownerFile)
	text, unfinished := strings.CutPrefix(string(content), restoring)
	id, number, _ := strings.Cut(strings.TrimSpace(text), " ")
	mark = ownerMark{id: id, restoring: unfinished}
	mark.newestBlob, _ = strconv.ParseInt(number, 10, 64)
	return mark, err
}

// check refuses storage that is not the installation's.
func (m ownerMark) check(storage Storage, id string) error {
	switch {
	case m.id == id:
		return nil
	case m.id == "":
		return fmt.Errorf("the database's blobs are not in %s, which has no file %q; every node needs the same storage, so give the --data or --storage-url that the database was used with. If this is the right place, run purser storage adopt", storage, ownerFile)
	case m.restoring:
		return fmt.Errorf("a restore into %s has not finished; run it again", storage)
	}
	return fmt.Errorf("the blobs in %s belong to another database; give the --database-url that they were used with, or other storage", storage)
}

// CheckOwner refuses storage that is not the installation's. It changes nothing.
func (s *Store) CheckOwner(ctx context.Context) error {
	id, err := s.queries.InstallationID(ctx)
	if err != nil {
		return err
	}
	mark, err := readOwner(ctx, s.storage)
	if err != nil {
		return err
	}
	return mark.check(s.storage, id)
}

// Claim is CheckOwner for a server's start: it ties a database that has no storage yet to empty storage.
func (s *Store) Claim(ctx context.Context) error {
	return s.withOwnershipLocked(ctx, func(queries *blobdb.Queries) error {
		database, err := queries.Ownership(ctx)
		if err != nil {
			return err
		}
		mark, err := readOwner(ctx, s.storage)
		if err != nil {
			return err
		}
		if mark.id == "" && !database.Claimed {
			if empty, err := IsEmpty(ctx, s.storage); err != nil {
				return err
			} else if !empty {
				return fmt.Errorf("%s holds blobs that this database does not know; give the --database-url that they were used with, or other storage", s.storage)
			}
		} else if err := mark.check(s.storage, database.ID); err != nil || database.Claimed && !mark.restoring {
			return err
		}
		return s.take(ctx, queries)
	})
}

// Adopt declares this database the storage's owner, and so ends any doubt. Any other copy of it is
// in doubt from then on. It refuses the storage of another installation.
func (s *Store) Adopt(ctx context.Context) error {
	return s.withOwnershipLocked(ctx, func(queries *blobdb.Queries) error {
		id, err := queries.InstallationID(ctx)
		if err != nil {
			return err
		}
		mark, err := readOwner(ctx, s.storage)
		if err == nil && mark.id != "" {
			err = mark.check(s.storage, id)
		}
		if err != nil {
			return err
		}
		return s.take(ctx, queries)
	})
}

// LacksBlobs reports whether storage has no mark and none of a sample of the database's blobs, as
// a wrong folder or prefix has not.
func (s *Store) LacksBlobs(ctx context.Context) (bool, error) {
	if mark, err := readOwner(ctx, s.storage); err != nil || mark.id != "" {
		return false, err
	}
	keys, err := s.queries.SomeStorageKeys(ctx)
	for _, key := range keys {
		if _, err := s.storage.Size(ctx, key); !errors.Is(err, fs.ErrNotExist) {
			return false, err
		}
	}
	return len(keys) > 0, err
}

func (s *Store) withOwnershipLocked(ctx context.Context, work func(*blobdb.Queries) error) error {
	return pgx.BeginTxFunc(ctx, s.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		queries := blobdb.New(tx)
		if err := queries.LockOwnership(ctx); err != nil {
			return err
		}
		return work(queries)
	})
}

func (s *Store) take(ctx context.Context, queries *blobdb.Queries) error {
	taken, err := queries.TakeStorage(ctx)
	if err != nil {
		return err
	}
	if err := s.storage.Write(ctx, ownerFile, strings.NewReader(taken.ID+"\n")); err != nil {
		return err
	}
	server, err := queries.DatabaseIdentity(ctx)
	if err != nil {
		return err
	}
	return s.writeLease(ctx, queries, server, taken.Token)
}

// Probe fails unless storage answers and has the mark that Claim left, which a volume that is no
// longer mounted does not.
func (s *Store) Probe(ctx context.Context) error {
	mark, err := readOwner(ctx, s.storage)
	if err == nil && mark.id == "" {
		err = fmt.Errorf("%s has lost its file %q", s.storage, ownerFile)
	}
	return err
}

// BeginRestore keeps empty storage for an installation that is to have the given ID. If an earlier
// restore was interrupted there, it returns that one's ID instead.
func BeginRestore(ctx context.Context, storage Storage, newID string) (id string, resumed bool, err error) {
	mark, err := readOwner(ctx, storage)
	if err != nil || mark.restoring {
		return mark.id, mark.restoring, err
	}
	empty, err := IsEmpty(ctx, storage)
	if err == nil && (mark.id != "" || !empty) {
		err = errors.New(storage.String() + " belongs to another database; restore into empty storage")
	}
	if err != nil {
		return "", false, err
	}
	return newID, false, storage.Write(ctx, ownerFile, strings.NewReader(restoring+" "+newID+"\n"))
}
