// Package refusals keeps the list of recent refusals, which all nodes share.
//
// A request only adds to its node's memory, and Flush writes that in batches. Each kind of refusal has its own
// room in both places, and each sender has an allowance, so that a flood displaces little but its own kind.
package refusals

import (
	"context"
	"maps"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/maypok86/otter/v2"
	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/time/rate"

	"github.com/purser-registry/purser/internal/decode"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/logs"
	"github.com/purser-registry/purser/internal/site"
)

// These are for each kind.
const (
	maxStored  = 10_000
	maxPending = 250
	// A sender may add senderBurst entries at once, and then one in each senderInterval.
	senderBurst    = 100
	senderInterval = 5 * time.Second
)

const (
	maxSenders      = 20_000
	maxMethodLength = 20
	maxNameLength   = 250
	maxPathLength   = 1024
)

// Kind sorts refusals by how easily they come about.
type Kind string

// The kinds.
const (
	KnownCaller    Kind = "KNOWN_CALLER"
	BadCredentials Kind = "BAD_CREDENTIALS"
	Anonymous      Kind = "ANONYMOUS"
	Miss           Kind = "MISS"
)

func kindOf(notes logs.Notes) Kind {
	switch {
	case notes.Unproven:
		return BadCredentials
	case notes.Refusal.Code == fault.NotFound && notes.Refusal.Cause == "":
		return Miss
	case notes.User == "":
		return Anonymous
	}
	return KnownCaller
}

// entry is a row of the table, by the names of its columns.
type entry struct {
	OccurredAt time.Time  `json:"occurred_at"`
	RequestID  string     `json:"request_id"`
	Method     string     `json:"method"`
	Path       string     `json:"path"`
	Status     int        `json:"status"`
	Code       fault.Code `json:"code"`
	User       string     `json:"user_name"`
	Token      string     `json:"token_name"`
	TokenID    int64      `json:"token_id"`
	Address    string     `json:"address"`
	Message    string     `json:"message"`
	Cause      string     `json:"cause"`
}

// sender has a network only if it has not shown who it is. It is no token, since a user can make any number.
type sender struct {
	kind    Kind
	user    string
	network netip.Prefix
}

// Recorder is one node's part in the list.
type Recorder struct {
	// Unlisted counts the refusals for which there was no room.
	Unlisted *prometheus.CounterVec

	pool       *pgxpool.Pool
	site       site.Site
	allowances *otter.Cache[sender, *rate.Limiter]

	flushing sync.Mutex
	mu       sync.Mutex
	pending  map[Kind][]entry
}

// New returns a Recorder.
func New(pool *pgxpool.Pool, exposed site.Site) *Recorder {
	return &Recorder{
		Unlisted: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "purser_refusals_unlisted_total", Help: "Refusals that came too fast for the list of recent ones.",
		}, []string{"kind"}),
		pool: pool, site: exposed, pending: map[Kind][]entry{},
		allowances: otter.Must(&otter.Options[sender, *rate.Limiter]{MaximumSize: maxSenders}),
	}
}

// Record is told of every request that has ended, and keeps one that was refused. It makes no query.
func (c *Recorder) Record(r *http.Request, status int, _ int64, _ time.Duration) {
	notes := logs.NotesOn(r.Context())
	if notes.Refusal == nil {
		return
	}
	kind, address := kindOf(notes), c.site.ClientAddress(r)
	from := sender{kind: kind, user: notes.User}
	if notes.User == "" || notes.Unproven {
		from = sender{kind: kind, network: site.Network(address)}
	}
	kept := c.admit(from) && c.hold(kind, entry{
		OccurredAt: time.Now(), RequestID: logs.ID(r.Context()), Status: status, Code: notes.Refusal.Code,
		Method: excerpt(r.Method, maxMethodLength), Path: excerpt(logs.Path(r), maxPathLength), Address: address.String(),
		User: excerpt(notes.User, maxNameLength), Token: excerpt(notes.Token, maxNameLength), TokenID: notes.TokenID,
		Message: excerpt(notes.Refusal.Message, logs.MaxReasonLength), Cause: excerpt(notes.Refusal.Cause, logs.MaxReasonLength),
	})
	if !kept {
		c.Unlisted.WithLabelValues(string(kind)).Inc()
	}
}

// excerpt is fit for the database, and a copy, so that no long request stays in memory behind it.
func excerpt(text string, limit int) string { return strings.Clone(decode.Excerpt(text, limit)) }

func (c *Recorder) admit(from sender) bool {
	allowance, found := c.allowances.GetIfPresent(from)
	if !found {
		allowance, _ = c.allowances.SetIfAbsent(from, rate.NewLimiter(rate.Every(senderInterval), senderBurst))
	}
	return allowance.Allow()
}

func (c *Recorder) hold(kind Kind, refusal entry) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	room := len(c.pending[kind]) < maxPending
	if room {
		c.pending[kind] = append(c.pending[kind], refusal)
	}
	return room
}

// store adds a batch and drops as many of the oldest as it must. It waits for no other node that does the same.
const store = `
	WITH added AS (
		INSERT INTO refusals (kind, occurred_at, request_id, method, path, status, code, user_name, token_name, token_id, address, message, cause)
		SELECT $1, occurred_at, request_id, method, path, status, code, user_name, token_name, token_id, address, message, cause
		FROM jsonb_populate_recordset(NULL::refusals, $2)
	)
	DELETE FROM refusals WHERE id = ANY (ARRAY(
		SELECT id FROM refusals WHERE kind = $1 AND id <= (SELECT id FROM refusals WHERE kind = $1 ORDER BY id DESC OFFSET $3 LIMIT 1)
		FOR UPDATE SKIP LOCKED))`

// Flush writes what has been recorded. What it cannot write stays for the next time.
func (c *Recorder) Flush(ctx context.Context) error {
	c.flushing.Lock()
	defer c.flushing.Unlock()
	c.mu.Lock()
	batches := maps.Clone(c.pending)
	c.mu.Unlock()
	for kind, batch := range batches {
		if len(batch) == 0 {
			continue
		} else if _, err := c.pool.Exec(ctx, store, string(kind), batch, maxStored-len(batch)); err != nil {
			return err
		}
		c.mu.Lock()
		c.pending[kind] = slices.Delete(c.pending[kind], 0, len(batch))
		c.mu.Unlock()
	}
	return nil
}

// Forget removes at most so many entries that are older than retention, and says how many.
func (c *Recorder) Forget(ctx context.Context, retention time.Duration, most int32) (int64, error) {
	removed, err := c.pool.Exec(ctx, `
		DELETE FROM refusals WHERE id = ANY (ARRAY(
			SELECT id FROM refusals WHERE occurred_at < now() - $1::interval LIMIT $2 FOR UPDATE SKIP LOCKED))`, retention, most)
	return removed.RowsAffected(), err
}
