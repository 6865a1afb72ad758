package rest

import (
	"io"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
)

// Patience is how long a client may be silent.
const Patience = time.Minute

// NewRouter serves the protocols and the liveness check, and takes at most maxUploads large bodies at once.
func NewRouter(maxUploads int, protocols ...Protocol) chi.Router {
	router := chi.NewRouter()
	router.Use(watchBodies(Patience, maxUploads))
	for _, protocol := range protocols {
		router.Handle(protocol.Prefix, protocol.Handler)
		router.Handle(protocol.Prefix+"/*", protocol.Handler)
	}
	router.HandleFunc("/-/healthy", answerOK)
	return router
}

func answerOK(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }
