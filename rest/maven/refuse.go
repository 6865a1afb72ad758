package maven

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/rest"
)

const (
	// The realm never changes, since sbt picks credentials by it.
	challenge       = `Basic realm="Purser"`
	maxReasonLength = 500
	// lingerTime is how long a refused client may go on sending.
	lingerTime = 10 * time.Second
)

// problem is an error as RFC 9457 lays it out.
type problem struct {
	Title  string     `json:"title"`
	Status int        `json:"status"`
	Detail string     `json:"detail"`
	Code   fault.Code `json:"code"`
}

func refuse(w http.ResponseWriter, r *http.Request, err error) {
	cause := fault.From(err)
	status := rest.Status(cause.Code)
	var body bytes.Buffer
	// Maven 3.9 takes any problem document for a failed transfer, so one with a 404 would stop a
	// first deploy, and keep a build from trying its next repository.
	if status == http.StatusNotFound {
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		body.WriteString(cause.Message + "\n")
	} else {
		w.Header().Set("Content-Type", "application/problem+json")
		encoder := json.NewEncoder(&body)
		encoder.SetEscapeHTML(false)
		_ = encoder.Encode(problem{Title: http.StatusText(status), Status: status, Detail: cause.Message, Code: cause.Code})
	}
	if cause.Code == fault.Unauthenticated {
		w.Header().Set("WWW-Authenticate", challenge)
	} else if r.Method == http.MethodPut && answerWithReason(w, status, cause.Message, &body) {
		return
	}
	w.WriteHeader(status)
	_, _ = body.WriteTo(w)
}

// answerWithReason puts the cause in the status line, which is all that Gradle and older Mavens show of
// a refusal. Since net/http writes only the standard phrases, it takes the connection over. It reports
// false where it cannot, as in HTTP/2, which has no status line.
func answerWithReason(w http.ResponseWriter, status int, reason string, body *bytes.Buffer) bool {
	conn, buffered, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return false
	}
	defer func() { _ = conn.Close() }()
	if measured, ok := w.(interface{ NoteStatus(int) }); ok {
		measured.NoteStatus(status)
	}
	w.Header().Set("Date", time.Now().UTC().Format(http.TimeFormat))
	response := http.Response{
		ProtoMajor: 1, ProtoMinor: 1, StatusCode: status, Status: reasonPhrase(status, reason),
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
	}, tidy(reason, maxReasonLength))
}
