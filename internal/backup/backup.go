package backup

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/postgres"
	"github.com/purser-registry/purser/internal/progress"
)

const listBlobs = `COPY (SELECT storage_key, encode(sha256, 'hex'), size_bytes FROM blobs WHERE storage_key IS NOT NULL) TO STDOUT`

// Backup adds a snapshot of an installation to a folder.
type Backup struct {
	Pool    *pgxpool.Pool
	Storage blob.Storage
	Folder  Folder
	// Key, if set, goes into the snapshot.
	Key access.Key
	// Keep is how many snapshots to leave in the folder, or 0 for all.
	Keep  int
	Meter *progress.Meter
}

// Run copies the rows as of one moment, and then the blobs of that moment that the folder lacks. The
// snapshot appears only once it is whole, but for blobs that are damaged in storage.
func (b Backup) Run(ctx context.Context) (snapshot *Snapshot, done Transfer, err error) {
	unlock, err := b.Folder.prepare()
	if err != nil {
		return nil, done, err
	}
	defer unlock()
	defer os.RemoveAll(b.Folder.path("work"))

	// On a connection of its own, so that vacuum is held back only while the rows are read.
	keeper, err := pgx.ConnectConfig(ctx, b.Pool.Config().ConnConfig)
	if err != nil {
		return nil, done, err
	}
	defer func() { _ = keeper.Close(context.WithoutCancel(ctx)) }()
	b.Meter.Begin("Waiting for another backup", 0)
	keeping, err := postgres.BeginLong(ctx, keeper, pgx.TxOptions{IsoLevel: pgx.ReadCommitted})
	if err == nil {
		err = blob.KeepDiscarded(ctx, keeping)
	}
	if err == nil {
		// Ends the last statement's portal, whose snapshot would otherwise last as long as the lock.
		_, err = keeping.Exec(ctx, "SELECT")
	}
	if err != nil {
		return nil, done, err
	}

	if snapshot, err = b.dump(ctx); err != nil {
		return nil, done, err
	}
	b.Meter.Begin("Copying blobs", snapshot.Bytes)
	if done, err = snapshot.transfer(ctx, b.copyBlob); err != nil {
		return nil, done, err
	}
	// Only if the lock held throughout was a missing blob lost, rather than collected meanwhile.
	if err := keeping.Commit(ctx); err != nil && done.Damaged > 0 {
		return nil, done, fmt.Errorf("the connection to the database broke during the backup; run it again: %w", err)
	}
	if err := b.Folder.publish(snapshot); err != nil {
		return nil, done, err
	}
	// An older snapshot may be the last whole one.
	if b.Keep > 0 && done.Damaged == 0 {
		b.Meter.Begin("Removing old snapshots", 0)
		err = b.Folder.prune(b.Keep)
	}
	return snapshot, done, err
}

// prepare claims the folder. It takes none that holds other things, since it removes files there.
func (f Folder) prepare() (unlock func(), err error) {
	if _, missing := os.Stat(f.path("snapshots")); missing != nil {
		entries, _ := os.ReadDir(string(f))
		for _, entry := range entries {
			if name := entry.Name(); name != "lost+found" && name[0] != '.' {
				return nil, fmt.Errorf("%s is neither empty nor a backup; name a new folder", f)
			}
		}
	}
	if err := os.MkdirAll(f.path("snapshots"), 0o700); err != nil {
		return nil, err
	}
	if unlock, err = postgres.LockDir(string(f)); errors.Is(err, postgres.ErrDirInUse) {
		return nil, fmt.Errorf("another backup is writing to %s", f)
	} else if err != nil {
		return nil, err
	}
	if err = os.RemoveAll(f.path("work")); err == nil {
		err = os.MkdirAll(f.path("work", "snapshot"), 0o700)
	}
	for _, shard := range f.shards() {
		if err == nil {
			err = os.MkdirAll(shard, 0o700)
		}
	}
	if err != nil {
		unlock()
	}
	return unlock, err
}

func (f Folder) shards() (paths []string) {
	for first := range 256 {
		paths = append(paths, filepath.Dir(f.blobPath([]byte{byte(first)})))
	}
	return paths
}

func (b Backup) dump(ctx context.Context) (*Snapshot, error) {
	b.Meter.Begin("Copying rows", 0)
	conn, err := b.Pool.Acquire(ctx)
	if err != nil {
		return nil, err
	}
	// The pool closes a connection that comes back in a transaction.
	defer conn.Release()
	tx, err := postgres.BeginLong(ctx, conn.Conn(), pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly})
	if err != nil {
		return nil, err
	}
	s := &Snapshot{Format: formatVersion, Key: b.Key, dir: b.Folder.path("work", "snapshot")}
	var now time.Time
	err = tx.QueryRow(ctx, `
		SELECT now(), (SELECT key_fingerprint FROM installation), count(*), coalesce(sum(size_bytes), 0)
		FROM blobs WHERE storage_key IS NOT NULL`).Scan(&now, &s.KeyFingerprint, &s.Blobs, &s.Bytes)
	if err != nil {
		return nil, err
	}
	s.Name = now.UTC().Format(nameLayout)
	if err := b.checkBelongs(s); err != nil {
		return nil, err
	}
	if s.Schema, err = postgres.SchemaOf(ctx, tx); err != nil {
		return nil, err
	}
	if err := s.dumpTables(ctx, tx, b.Meter); err != nil {
		return nil, err
	}
	err = s.write(blobListFile, func(file io.Writer) error {
		_, err := tx.Conn().PgConn().CopyTo(ctx, file, listBlobs)
		return err
	})
	if err != nil {
		return nil, err
	}
	return s, tx.Commit(ctx)
}

// checkBelongs keeps two installations out of one folder, where each would prune the other's
// snapshots. It goes by the key, which a restored installation shares with its original.
func (b Backup) checkBelongs(s *Snapshot) error {
	if b.Key != "" && !bytes.Equal(b.Key.Fingerprint(), s.KeyFingerprint) {
		return access.ErrWrongKey
	}
	if latest, unreadable := b.Folder.Open(""); unreadable == nil && !bytes.Equal(latest.KeyFingerprint, s.KeyFingerprint) {
		return fmt.Errorf("%s holds the backups of another installation; name a new folder", b.Folder)
	}
	return nil
}

// copyBlob trusts a file that is there, since each gets its name only once it is checked and durable.
func (b Backup) copyBlob(ctx context.Context, wanted *blob.Blob) (copied bool, err error) {
	if info, err := os.Stat(b.Folder.blobPath(wanted.SHA256)); err == nil && info.Size() == wanted.Size {
		b.Meter.Add(wanted.Size)
		return false, nil
	}
	partial := b.Folder.path("work", wanted.StorageKey)
	defer os.RemoveAll(partial)
	err = blob.ReadChecked(ctx, b.Storage, wanted, func(content io.Reader) error {
		return writeFile(partial, func(file io.Writer) error {
			_, err := io.Copy(file, io.TeeReader(content, b.Meter))
			return err
		})
	})
	if err != nil {
		return false, err
	}
	return true, os.Rename(partial, b.Folder.blobPath(wanted.SHA256))
}

// publish gives a snapshot its name, once all that it needs is durable.
func (f Folder) publish(s *Snapshot) error {
	err := writeFile(filepath.Join(s.dir, manifestFile), func(file io.Writer) error {
		encoder := json.NewEncoder(file)
		encoder.SetIndent("", "  ")
		return encoder.Encode(s)
	})
	if err != nil {
		return err
	}
	for _, folder := range append(f.shards(), f.path("blobs"), string(f), s.dir) {
		if err := blob.SyncFolder(folder); err != nil {
			return err
		}
	}
	whole := f.path("snapshots", s.Name)
	if err := os.Rename(s.dir, whole); err != nil {
		return err
	}
	s.dir = whole
	return blob.SyncFolder(f.path("snapshots"))
}
