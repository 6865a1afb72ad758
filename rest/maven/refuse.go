package maven

import (
	"bytes"
	"encoding/json"
	"net/http"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/rest"
)

// The realm never changes, since sbt picks credentials by it.
const challenge = `Basic realm="Purser"`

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
	} else if r.Method == http.MethodPut && rest.AnswerWithReason(w, status, cause.Message, &body) {
		return
	}
	w.WriteHeader(status)
	_, _ = body.WriteTo(w)
}
