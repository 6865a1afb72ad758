package blob

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/purser-registry/purser/internal/fault"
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

func (s *Store) checkUnclaimed(ctx context.Context, owner, database string) error {
	empty, err := IsEmpty(ctx, s.storage)
	if err != nil {
		return err
	}
	// An empty folder can change hands, since the data folder's lock shows that no other server is
	// using it. One may be about to write to a bucket.
	_, local := s.storage.(*Disk)
	if !empty || owner != "" && !local {
		return fmt.Errorf("the blobs in %s belong to another database; start with that database, or with empty storage", s.storage)
	}
	stored, err := s.queries.HasStoredBlobs(ctx)
	if err == nil && stored {
		return fmt.Errorf("the database's blobs are not in %s; give the --data or --storage-url that it was used with. If they are lost, write %s to the file %q there and run purser verify", s.storage, database, ownerFile)
	}
	return err
}

// probeInterval keeps whoever asks for readiness in a loop from running up requests to storage.
const probeInterval = time.Second

type probe struct {
	sync.Mutex
	at     time.Time
	result error
}

// Probe returns Unavailable unless storage answers and has the mark that CheckOwner left, which a
// volume that is no longer mounted does not.
func (s *Store) Probe(ctx context.Context) error {
	s.probe.Lock()
	defer s.probe.Unlock()
	if time.Since(s.probe.at) < probeInterval {
		return s.probe.result
	}
	// Others get this result too, so it must not depend on this caller staying.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	owner, err := s.storage.Owner(ctx)
	if err != nil {
		err = fmt.Errorf("%w: %w", errOutage, err)
	} else if owner == "" {
		err = fault.New(fault.Unavailable, "the server's storage has lost its owner mark")
	}
	s.probe.at, s.probe.result = time.Now(), err
	return err
}
