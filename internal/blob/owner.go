package blob

import (
	"context"
	"fmt"
	"strings"
)

// RestoringMark comes before the database in the owner mark while a restore fills storage.
const RestoringMark = "restoring "

// CheckOwner ties new storage to this database. It refuses another database's storage, whose blobs
// this one would take for strays, and storage that lacks the blobs that this one knows.
func (s *Store) CheckOwner(ctx context.Context) error {
	database, err := s.queries.StorageOwner(ctx)
	if err != nil {
		return err
	}
	owner, err := s.storage.Owner(ctx)
	if err != nil || owner == database {
		return err
	}
	if owner != RestoringMark+database {
		if err := s.checkUnclaimed(ctx, owner, database); err != nil {
			return err
		}
	}
	return s.storage.SetOwner(ctx, database)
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
		return fmt.Errorf("the blobs in %s belong to another database; start with that database, or with empty storage", s.storage)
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
	owner, err := s.storage.Owner(ctx)
	if err == nil && owner == "" {
		return fmt.Errorf("%s has lost its file %q", s.storage, ownerFile)
	}
	return err
}
