package postgres

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// ErrDirInUse means that another process has claimed the data directory.
var ErrDirInUse = errors.New("another purser is using the data directory")

// LockDir creates the data directory if need be and claims it for this
// process, until release is called or the process ends in any way.
func LockDir(dir string) (release func(), err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("create the data directory: %w; choose another with --data", err)
	}
	file, err := os.OpenFile(filepath.Join(dir, "lock"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, fmt.Errorf("lock the data directory: %w; run as its owner, or choose another with --data", err)
	}
	locked, err := tryLock(file)
	if err == nil && !locked {
		err = fmt.Errorf("%w %q: stop it, or choose another with --data", ErrDirInUse, dir)
	}
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	return func() {
		// Closing alone would leave the lock with a child that is between fork and exec.
		_ = syscall.Flock(int(file.Fd()), syscall.LOCK_UN)
		_ = file.Close()
	}, nil
}

func tryLock(file *os.File) (bool, error) {
	err := syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("lock %q: %w", file.Name(), err)
	}
	return true, nil
}

// poll calls done until it reports true or fails, or ctx ends.
func poll(ctx context.Context, interval time.Duration, done func() (bool, error)) error {
	for {
		if ok, err := done(); ok || err != nil {
			return err
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-time.After(interval):
		}
	}
}
