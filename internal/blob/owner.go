package blob

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/purser-registry/purser/internal/blob/blobdb"
)

// RestoringMark comes before the database in the owner mark while a restore fills storage.
const RestoringMark = "restoring "

// CheckOwner ties new storage to this database. It refuses the storage of another database or of a
// later state of this one, whose blobs it would take for strays, and storage that lacks its blobs.
func (s *Store) CheckOwner(ctx context.Context) error {
	database, err := s.queries.StorageOwner(ctx)
	if err != nil {
		return err
	}
	mark, err := s.storage.Owner(ctx)
	if err != nil {
		return err
	}
	if newest, ours := parseMark(mark, database.ID); ours {
		return s.checkCurrent(ctx, newest, database.ID)
	}
	if mark != RestoringMark+database.ID {
		if err := s.checkUnclaimed(ctx, mark, database.ID); err != nil {
			return err
		}
	}
	return s.storage.SetOwner(ctx, database.ID)
}

// AdvanceMark adds the number of the newest blob to the owner mark, which an older copy of the
// database has not reached.
func (s *Store) AdvanceMark(ctx context.Context) error {
	database, marked, err := s.checkStillOurs(ctx)
	if err != nil || marked >= database.NewestBlob {
		return err
	}
	return s.storage.SetOwner(ctx, fmt.Sprint(database.ID, " ", database.NewestBlob))
}

// checkStillOurs is for a database that was replaced, or put back in time, under a running server.
func (s *Store) checkStillOurs(ctx context.Context) (database blobdb.StorageOwnerRow, marked int64, err error) {
	mark, err := s.readMark(ctx)
	if err != nil {
		return database, 0, err
	}
	if database, err = s.queries.StorageOwner(ctx); err != nil {
		return database, 0, err
	}
	marked, ours := parseMark(mark, database.ID)
	if !ours {
		return database, 0, s.errForeign()
	}
	return database, marked, s.checkCurrent(ctx, marked, database.ID)
}

func (s *Store) errForeign() error {
	return fmt.Errorf("the blobs in %s belong to another database; start with that database, or with empty storage", s.storage)
}

func parseMark(mark, database string) (newestBlob int64, ours bool) {
	owner, number, _ := strings.Cut(mark, " ")
	newestBlob, _ = strconv.ParseInt(number, 10, 64)
	return newestBlob, owner == database
}

// checkCurrent comes after the reading of the mark, which another node may be advancing.
func (s *Store) checkCurrent(ctx context.Context, newestBlob int64, database string) error {
	reached, err := s.queries.LastBlobNumber(ctx)
	if err == nil && reached < newestBlob {
		return fmt.Errorf("the database is an older copy of the one that uses %s, and would remove the blobs published since; start with the current one. If those may go, write %s to the file %q there", s.storage, database, ownerFile)
	}
	return err
}

// Unclaimed reports whether a new database may take storage whose mark is owner.
func Unclaimed(ctx context.Context, storage Storage, owner string) (bool, error) {
	// An empty folder can change hands, since the data folder's lock shows that no other server is
	// using it. One may be about to write to a bucket.
	if _, local := storage.(*Disk); owner != "" && !local {
		return false, nil
	}
	return IsEmpty(ctx, storage)
}

func (s *Store) checkUnclaimed(ctx context.Context, owner, database string) error {
	if unclaimed, err := Unclaimed(ctx, s.storage, owner); err != nil {
		return err
	} else if !unclaimed && strings.HasPrefix(owner, RestoringMark) {
		return fmt.Errorf("a restore into %s has not finished; run it again", s.storage)
	} else if !unclaimed {
		return s.errForeign()
	}
	stored, err := s.queries.HasStoredBlobs(ctx)
	if err == nil && stored {
		return fmt.Errorf("the database's blobs are not in %s; give the --data or --storage-url that it was used with. If they are lost, write %s to the file %q there and run purser verify", s.storage, database, ownerFile)
	}
	return err
}

// Probe fails unless storage answers and has the mark that CheckOwner left, which a volume that is
// no longer mounted does not.
func (s *Store) Probe(ctx context.Context) error {
	_, err := s.readMark(ctx)
	return err
}

func (s *Store) readMark(ctx context.Context) (string, error) {
	mark, err := s.storage.Owner(ctx)
	if err == nil && mark == "" {
		err = fmt.Errorf("%s has lost its file %q", s.storage, ownerFile)
	}
	return mark, err
}
