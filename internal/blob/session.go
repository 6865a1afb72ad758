package blob

import (
	"bufio"
	"context"
	"errors"
	"io"
	"io/fs"

	"github.com/jackc/pgx/v5"

	"github.com/purser-registry/purser/internal/blob/blobdb"
	"github.com/purser-registry/purser/internal/fault"
)

// Session is an upload that spans requests. Each chunk is stored by itself and counts only once it
// is whole, so any node can take the next, and two that race cannot mix their bytes.
type Session struct {
	ID string
	// Size is how many bytes have been accepted.
	Size   int64
	hashes Hashes
}

// StartSession opens a session for one package. Passing SHA512 saves reading the bytes again if
// that is what the closing request asks for.
func (s *Store) StartSession(ctx context.Context, namespaceID, repositoryID int64, pkg string, hashes Hashes) (*Session, error) {
	session := &Session{ID: newKey(), hashes: hashes & SHA512}
	return session, s.queries.OpenSession(ctx, blobdb.OpenSessionParams{
		ID: session.ID, NamespaceID: namespaceID, RepositoryID: repositoryID, Package: pkg,
		WithSha512: session.hashes != 0, Ttl: s.config.UploadTTL,
	})
}

// Session finds a package's session. It returns NotFound.
func (s *Store) Session(ctx context.Context, repositoryID int64, pkg, id string) (*Session, error) {
	row, err := s.queries.FindSession(ctx, blobdb.FindSessionParams{ID: id, RepositoryID: repositoryID, Package: pkg})
	if errors.Is(err, pgx.ErrNoRows) {
		return nil, errSessionGone()
	}
	session := &Session{ID: id, Size: row.SizeBytes}
	if row.WithSha512 {
		session.hashes = SHA512
	}
	return session, err
}

func errSessionGone() error {
	return fault.New(fault.NotFound, "the upload is unknown: it was completed, cancelled or left for too long")
}

// Append adds a chunk and advances session.Size. It returns TooLarge if the whole passes limit, and
// Conflict if another request advanced or ended the session meanwhile. A failure changes nothing.
func (s *Store) Append(ctx context.Context, session *Session, body io.Reader, limit int64) error {
	body = &limitedReader{body: s.keepingOpen(ctx, session, body), limit: limit, read: session.Size}
	chunk, err := s.Receive(ctx, body, Options{Limit: limit, Hashes: session.hashes})
	if err != nil || chunk.Size == 0 {
		return err
	}
	defer s.Discard(ctx, chunk)
	err = pgx.BeginFunc(ctx, s.pool, func(tx pgx.Tx) error {
		queries := blobdb.New(tx)
		advanced, err := queries.AdvanceSession(ctx, blobdb.AdvanceSessionParams{
			ID: session.ID, StartOffset: session.Size, ChunkBytes: chunk.Size, Ttl: s.config.UploadTTL,
		})
		if err != nil {
			return err
		}
		if advanced == 0 {
			return fault.New(fault.Conflict, "another request changed this upload while the chunk was arriving")
		}
		key := chunk.StorageKey
		if key == "" {
			key = newKey()
		} else if err := consume(ctx, queries, key); err != nil {
			return err
		}
		return queries.AddChunk(ctx, blobdb.AddChunkParams{
			StorageKey: key, SessionID: session.ID, StartOffset: session.Size, SizeBytes: chunk.Size,
			Sha256: chunk.SHA256, Sha512: chunk.SHA512, Content: chunk.Content,
		})
	})
	if err == nil {
		session.Size += chunk.Size
	}
	return err
}

// Assemble returns the session's bytes followed by tail, as Receive does. The session stays as it
// is until EndSession, so a request that fails can be repeated.
func (s *Store) Assemble(ctx context.Context, session *Session, tail io.Reader, options Options) (*Upload, error) {
	chunks := &chunkReader{ctx: ctx, store: s, session: session}
	defer chunks.closeCurrent()
	rest := bufio.NewReaderSize(tail, 16)
	_, err := rest.Peek(1)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	// Most clients send everything in one chunk, which then needs no copy.
	if err != nil && session.Size > 0 && options.Hashes&^session.hashes == 0 {
		if err := chunks.fetch(); err != nil {
			return nil, err
		}
		if first := chunks.next[0]; first.Size == session.Size {
			return &Upload{Blob: first, storage: s.storage}, nil
		}
	}
	return s.Receive(ctx, s.keepingOpen(ctx, session, io.MultiReader(chunks, rest)), options)
}

// EndSession forgets a session and removes the chunks that were not published.
func (s *Store) EndSession(ctx context.Context, session *Session) error {
	keys, err := s.queries.CloseSession(ctx, session.ID)
	// A copy of the database inherits sessions, whose chunks the original may have published. These have expired, and can wait.
	if len(keys) > 0 && s.Confirm(ctx) != nil {
		keys = nil
	}
	for _, key := range keys {
		s.drop(ctx, key)
	}
	return err
}

func (s *Store) keepingOpen(ctx context.Context, session *Session, body io.Reader) io.Reader {
	return s.renewing(body, func() error {
		return s.queries.RenewSession(ctx, blobdb.RenewSessionParams{ID: session.ID, Ttl: s.config.UploadTTL})
	})
}

// chunkReader reads a session's chunks in order, with one open and one page in memory at a time.
type chunkReader struct {
	ctx     context.Context
	store   *Store
	session *Session
	offset  int64
	next    []Blob
	current io.ReadCloser
}

func (c *chunkReader) Read(p []byte) (int, error) {
	for c.offset < c.session.Size {
		if c.current == nil {
			if err := c.openNext(); err != nil {
				return 0, err
			}
		}
		n, err := c.current.Read(p)
		c.offset += int64(n)
		if errors.Is(err, fs.ErrNotExist) {
			return n, errSessionGone()
		} else if !errors.Is(err, io.EOF) {
			return n, err
		}
		c.closeCurrent()
		if n > 0 {
			return n, nil
		}
	}
	return 0, io.EOF
}

func (c *chunkReader) openNext() error {
	if len(c.next) == 0 {
		if err := c.fetch(); err != nil {
			return err
		}
	}
	content, err := c.store.Open(c.ctx, &c.next[0])
	if errors.Is(err, fs.ErrNotExist) {
		return errSessionGone()
	}
	if err == nil {
		c.current, c.next = content, c.next[1:]
	}
	return err
}

func (c *chunkReader) fetch() error {
	rows, err := c.store.queries.NextChunks(c.ctx, blobdb.NextChunksParams{SessionID: c.session.ID, StartOffset: c.offset})
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		return errSessionGone()
	}
	for _, row := range rows {
		chunk := Blob{Size: row.SizeBytes, SHA256: row.Sha256, SHA512: row.Sha512, Content: row.Content}
		if row.Content == nil {
			chunk.StorageKey = row.StorageKey
		}
		c.next = append(c.next, chunk)
	}
	return nil
}

func (c *chunkReader) closeCurrent() {
	if c.current != nil {
		_ = c.current.Close()
		c.current = nil
	}
}
