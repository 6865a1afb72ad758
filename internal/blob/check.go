package blob

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"syscall"
)

// Damage says what is wrong with a blob's bytes. Any other error says nothing about them.
type Damage string

// The kinds of damage.
const (
	Missing    Damage = "missing"
	WrongSize  Damage = "of the wrong size"
	WrongHash  Damage = "of the wrong content"
	Unreadable Damage = "unreadable"
)

func (d Damage) Error() string { return string(d) }

// IsDamage reports whether err is a Damage.
func IsDamage(err error) bool {
	_, is := errors.AsType[Damage](err)
	return is
}

func asDamage(err error) error {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Missing
	case errors.Is(err, syscall.EIO):
		return Unreadable
	}
	return err
}

// CheckSize returns Damage unless a blob's bytes are there and of its size.
func CheckSize(ctx context.Context, storage Storage, blob *Blob) (err error) {
	size := int64(len(blob.Content))
	if blob.StorageKey != "" {
		size, err = storage.Size(ctx, blob.StorageKey)
	}
	if err == nil && size != blob.Size {
		return WrongSize
	}
	return asDamage(err)
}

// CheckHash is CheckSize that also reads every byte.
func CheckHash(ctx context.Context, storage Storage, blob *Blob) error {
	return ReadChecked(ctx, storage, blob, func(content io.Reader) error {
		_, err := io.Copy(io.Discard, content)
		return err
	})
}

// ReadChecked gives use a blob's bytes, as Checked does.
func ReadChecked(ctx context.Context, storage Storage, blob *Blob, use func(io.Reader) error) error {
	if err := CheckSize(ctx, storage, blob); err != nil {
		return err
	}
	content, err := open(ctx, storage, blob)
	if err != nil {
		return asDamage(err)
	}
	defer content.Close()
	return use(Checked(ctx, content, blob.SHA256))
}

// Checked returns a reader that ends with Damage, rather than io.EOF, unless content has the
// SHA-256 sum. It also ends with ctx.
func Checked(ctx context.Context, content io.Reader, sum []byte) io.Reader {
	hash := sha256.New()
	return readerFunc(func(p []byte) (int, error) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		n, err := content.Read(p)
		if hash.Write(p[:n]); errors.Is(err, io.EOF) && !bytes.Equal(hash.Sum(nil), sum) {
			return n, WrongHash
		}
		return n, asDamage(err)
	})
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }
