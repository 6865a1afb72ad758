package rest

import (
	"bytes"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/decode"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/logs"
)

const (
	maxReasonLength = 500
	// lingerTime is how long a refused client may go on sending.
	lingerTime = 10 * time.Second
)

// AnswerWithReason puts the cause in the status line, which is all that some publishers show of
// a refusal. Since net/http writes only the standard phrases, it takes the connection over. It reports
// false where it cannot, as in HTTP/2, which has no status line.
func AnswerWithReason(w http.ResponseWriter, status int, reason string, body *bytes.Buffer) bool {
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return false
	}
	defer func() { _ = conn.Close() }()
	if measured, ok := w.(interface{ NoteStatus(int) }); ok {
		measured.NoteStatus(status)
	}
	w.Header().Set("Date", time.Now().UTC().Format(http.TimeFormat))
	// The ID comes last, and must outlast the cutting of a long reason.
	mention := logs.Mention(w.Header())
	response := http.Response{
		ProtoMajor: 1, ProtoMinor: 1, StatusCode: status, Status: reasonPhrase(status, strings.TrimSuffix(reason, mention)) + mention,
		Header: w.Header(), Body: io.NopCloser(body), ContentLength: int64(body.Len()), Close: true,
	}
	if conn.SetDeadline(time.Now().Add(lingerTime)) == nil && response.Write(buffered) == nil && buffered.Flush() == nil {
		// Closing on unread bytes resets the connection, and the client would lose the answer.
		_, _ = io.Copy(io.Discard, buffered.Reader)
	}
	return true
}

// reasonPhrase keeps to printable ASCII, since a reason quotes the client's own text.
func reasonPhrase(status int, reason string) string {
	return http.StatusText(status) + ": " + strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, decode.Excerpt(reason, maxReasonLength))
}

// RefuseInText is the Refuse of a protocol whose errors are plain text. It repeats why a change
// failed in the status line, since twine and dotnet show no body.
func RefuseInText(w http.ResponseWriter, r *http.Request, err error) {
	cause := fault.From(err)
	status, body := Status(cause.Code), bytes.NewBufferString(cause.Message+"\n")
	if w.Header().Set("Content-Type", "text/plain; charset=utf-8"); cause.Code == fault.Unauthenticated {
		w.Header().Set("WWW-Authenticate", `Basic realm="Purser"`)
	}
	if r.Method == http.MethodGet || r.Method == http.MethodHead || !AnswerWithReason(w, status, cause.Message, body) {
		w.WriteHeader(status)
		_, _ = body.WriteTo(w)
	}
}
