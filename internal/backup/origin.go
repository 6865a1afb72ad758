package backup

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/postgres"
)

// origin is the database that made a snapshot. That of the latest owns the backup: a copy of it would
// prune the original's snapshots, and take their place as the latest.
type origin struct {
	Installation string `json:"installation"`
	// Database is the physical identity, which a dump changes.
	Database string `json:"database"`
	// Token was committed in the database before the snapshot was made, so an earlier clone lacks it.
	Token string `json:"token"`
	// Address and Storage are where the database and its blobs were. A later clone is somewhere else.
	Address string `json:"address"`
	Storage string `json:"storage"`
}

// A token is needed only while its snapshot is the latest somewhere.
const mintToken = `
	WITH forgotten AS (DELETE FROM backup_tokens WHERE token IN (SELECT token FROM backup_tokens ORDER BY created_at DESC OFFSET 100000))
	INSERT INTO backup_tokens DEFAULT VALUES RETURNING token::text`

// loadedFromDump is for a database that has no lease yet. Each migration was recorded by a transaction of its own, unless one COPY loaded them all.
const loadedFromDump = `SELECT count(DISTINCT xmin::text) = 1 FROM goose_db_version`

// claim returns the origin of the next snapshot, unless the latest is another database's.
func (b Backup) claim(ctx context.Context, latest *Snapshot) (ours origin, err error) {
	ours = origin{Address: b.Address, Storage: b.Blobs.Storage().String()}
	// A cloned machine has a disk of its own at the same path, whose lease says nothing of the original.
	if _, local := b.Blobs.Storage().(*blob.Disk); local {
		ours.Storage += " on " + b.Machine
	}
	if ours.Installation, ours.Database, err = b.Blobs.Identity(ctx); err != nil {
		return ours, err
	}
	if latest != nil && !b.Adopt {
		if difference, err := b.differenceFrom(ctx, latest, ours); err != nil {
			return ours, err
		} else if difference != "" {
			return ours, fmt.Errorf("the backups in %s were made by %s; name a new place. If this database has taken that one's place, as after a restore, run purser backup --adopt once", b.Files, difference)
		}
	}
	return ours, unlessUnmigrated(b.Pool.QueryRow(ctx, mintToken).Scan(&ours.Token))
}

// unlessUnmigrated lets a database be backed up before it is upgraded.
func unlessUnmigrated(err error) error {
	if postgres.IsUnmigrated(err) {
		return nil
	}
	return err
}

// differenceFrom says what made a snapshot, unless that was this database.
func (b Backup) differenceFrom(ctx context.Context, latest *Snapshot, ours origin) (string, error) {
	theirs, err := latest.origin(ctx)
	if err != nil {
		return "", err
	}
	known := theirs.Token == ""
	if !known {
		err := b.Pool.QueryRow(ctx, `SELECT EXISTS (SELECT FROM backup_tokens WHERE token::text = $1)`, theirs.Token).Scan(&known)
		if err := unlessUnmigrated(err); err != nil {
			return "", err
		}
	}
	switch {
	case theirs.Installation != ours.Installation:
		return "another installation", nil
	case theirs.Database != "" && theirs.Database != ours.Database, !known:
		return "another copy of this database", nil
	case theirs.Address == ours.Address:
		return "", nil
	case theirs.Storage != "" && theirs.Storage != ours.Storage:
		return "a copy of this installation whose blobs are in " + theirs.Storage, nil
	}
	// The database has moved, as after a failover, or this is a clone. Their storage can tell which.
	b.Meter.Begin("Checking that no other database uses the storage", 0)
	err = b.Blobs.AwaitConfirmation(ctx)
	_, doubted := errors.AsType[blob.Doubt](err)
	if postgres.IsUnmigrated(err) {
		err = b.Pool.QueryRow(ctx, loadedFromDump).Scan(&doubted)
	}
	if doubted {
		return "a database that this one may be a copy of", nil
	}
	return "", err
}

// origin falls back on the installation's ID among the rows of a snapshot whose manifest does not say.
func (s *Snapshot) origin(ctx context.Context) (found origin, err error) {
	if s.Origin != found {
		return s.Origin, nil
	}
	err = s.read(ctx, table{Name: "storage_owner"}.file(), func(rows io.Reader) error {
		_, err := fmt.Fscan(rows, &found.Installation)
		return err
	})
	return found, err
}
