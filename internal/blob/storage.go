package blob

import (
	"context"
	"fmt"
	"io"
)

// Shards is how many parts storage is listed in.
const Shards = 256

// Storage keeps bytes under keys, each of which is written once. Bytes that are not there are
// fs.ErrNotExist.
type Storage interface {
	// Put returns once the bytes are durable. It returns content's own errors unchanged. What a
	// failure leaves behind is for Remove.
	Put(ctx context.Context, key string, content io.Reader) error
	// Open returns bytes that are expected to be size long. It may leave its errors to the first read.
	Open(ctx context.Context, key string, size int64) (io.ReadSeekCloser, error)
	Size(ctx context.Context, key string) (int64, error)
	// Remove removes whatever is under a key, whole, unfinished or nothing.
	Remove(ctx context.Context, key string) error
	// Keys lists one of the Shards, and leaves out whatever else someone has put there.
	Keys(ctx context.Context, shard int) ([]string, error)
	// Files is for the marks that say whose the blobs are.
	Files
}

func shardName(shard int) string { return fmt.Sprintf("%02x", shard) }

func nameOf(key string) string { return key[:2] + "/" + key }

func inShard(name string, shard int) bool { return IsKey(name) && name[:2] == shardName(shard) }

// IsEmpty reports whether storage holds no blob.
func IsEmpty(ctx context.Context, storage Storage) (bool, error) {
	for shard := range Shards {
		if keys, err := storage.Keys(ctx, shard); err != nil || len(keys) > 0 {
			return false, err
		}
	}
	return true, nil
}
