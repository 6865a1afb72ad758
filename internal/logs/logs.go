// Package logs sets up the log, in which every record about a request carries that request's ID.
package logs

import (
	"context"
	"io"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/purser-registry/purser/internal/site"
)

const (
	idHeader = "X-Request-Id"
	idDigits = "0123456789abcdef"
)

var idPattern = regexp.MustCompile(`^[A-Za-z0-9._:=/+-]{1,128}$`)

// New returns a logger that writes JSON, or otherwise key=value text.
func New(to io.Writer, asJSON bool, level slog.Level) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	if asJSON {
		return slog.New(withRequestID{slog.NewJSONHandler(to, options)})
	}
	return slog.New(withRequestID{slog.NewTextHandler(to, options)})
}

type withRequestID struct{ slog.Handler }

func (h withRequestID) Handle(ctx context.Context, record slog.Record) error {
	if request, ok := ctx.Value(identifiedKey{}).(*identified); ok {
		record = record.Clone()
		record.AddAttrs(slog.String("request_id", request.id[0]))
	}
	return h.Handler.Handle(ctx, record)
}

func (h withRequestID) WithAttrs(attrs []slog.Attr) slog.Handler {
	return withRequestID{h.Handler.WithAttrs(attrs)}
}

func (h withRequestID) WithGroup(name string) slog.Handler {
	return withRequestID{h.Handler.WithGroup(name)}
}

// identified is a request's context and its header's value, in one allocation.
type identified struct {
	context.Context
	id [1]string
	// A GraphQL request takes notes from several goroutines.
	mu     sync.Mutex
	notes  Notes
	served Served
}

type identifiedKey struct{}

func (i *identified) Value(key any) any {
	if key == (identifiedKey{}) {
		return i
	}
	return i.Context.Value(key)
}

// Identify gives each request an ID, for the log and the answer's X-Request-Id. A trusted proxy's is kept.
func Identify(exposed site.Site, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		known := &identified{Context: r.Context()}
		if given := r.Header[idHeader]; len(given) == 1 && exposed.IsProxied(r) && idPattern.MatchString(given[0]) {
			known.id[0] = given[0]
		} else {
			known.id[0] = newID()
		}
		w.Header()[idHeader] = known.id[:]
		next.ServeHTTP(w, r.WithContext(known))
	})
}

// ID returns the ID of the request, or "" outside one.
func ID(ctx context.Context) string {
	if request, ok := ctx.Value(identifiedKey{}).(*identified); ok {
		return request.id[0]
	}
	return ""
}

// Mention is what to add to an error's text, since most clients show no header of the answer.
func Mention(answer http.Header) string {
	if id := answer.Get(idHeader); id != "" {
		return " (request ID " + id + ")"
	}
	return ""
}

// newID uses the runtime's generator, which each thread has for itself.
func newID() string {
	var id [16]byte
	for i, bits := 0, rand.Uint64(); i < len(id); i, bits = i+1, bits>>4 {
		id[i] = idDigits[bits&15]
	}
	return string(id[:])
}

// Access returns what logs a request once it has ended. Queries and headers may hold secrets, and are left out.
func Access(logger *slog.Logger, exposed site.Site) func(r *http.Request, status int, sent int64, took time.Duration) {
	return func(r *http.Request, status int, sent int64, took time.Duration) {
		logger.LogAttrs(r.Context(), slog.LevelInfo, "request", slog.String("method", r.Method), slog.String("path", Path(r)),
			slog.Int("status", status), slog.Int64("bytes", sent), slog.Float64("seconds", took.Round(time.Microsecond).Seconds()),
			slog.String("client", exposed.ClientAddress(r).String()), NotesOn(r.Context()).attr())
	}
}

// Path is as much of a request's path as a log may show. npm puts there a token to revoke, and whatever was typed as a user name.
func Path(r *http.Request) string {
	const limit = 1024
	path := r.URL.Path[:min(len(r.URL.Path), limit)]
	// Whoever has a login's link can answer it.
	if strings.HasPrefix(path, "/logins/") {
		return "/logins/..."
	}
	// A namespace or a repository may be called token too.
	if endpoint := strings.Index(path, "/-/"); endpoint >= 0 {
		for _, marker := range []string{"/token/", "/org.couchdb.user:"} {
			if front, _, found := strings.Cut(path[endpoint:], marker); found {
				return path[:endpoint] + front + marker + "..."
			}
		}
	}
	return path
}
