package maven

import (
	"bytes"
	"net/http"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/rest"
)

// The realm never changes, since sbt picks credentials by it.
const realm = "Purser"

// refuse lays an error out as RFC 9457 does.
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
		body.Write(rawjson.Of(map[string]any{"title": http.StatusText(status), "status": status, "detail": cause.Message, "code": cause.Code}))
	}
	if cause.Code == fault.Unauthenticated {
		w.Header().Set("WWW-Authenticate", `Basic realm="`+realm+`"`)
	} else if r.Method == http.MethodPut && rest.AnswerWithReason(w, status, cause.Message, &body) {
		return
	}
	w.WriteHeader(status)
	_, _ = body.WriteTo(w)
}
