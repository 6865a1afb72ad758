package maven

import (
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

func refuse(w http.ResponseWriter, _ *http.Request, err error) {
	cause := fault.From(err)
	status := rest.Status(cause.Code)
	if cause.Code == fault.Unauthenticated {
		w.Header().Set("WWW-Authenticate", challenge)
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(problem{Title: http.StatusText(status), Status: status, Detail: cause.Message, Code: cause.Code})
}
