package rest

import (
	"context"
	"io"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
)

// Patience is how long a client may be silent.
const Patience = time.Minute

const readyTimeout = 2 * time.Second

// NewRouter serves the protocols and the health checks. ready says whether the node can do its work.
func NewRouter(ready func(context.Context) error, protocols ...Protocol) chi.Router {
	router := chi.NewRouter()
	router.Use(watchBodies(Patience))
	for _, protocol := range protocols {
		router.Handle(protocol.Prefix, protocol.Handler)
		router.Handle(protocol.Prefix+"/*", protocol.Handler)
	}
	router.HandleFunc("/-/healthy", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "ok\n")
	})
	router.HandleFunc("/-/ready", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
		defer cancel()
		if err := ready(ctx); err != nil {
			http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
			return
		}
		_, _ = io.WriteString(w, "ok\n")
	})
	return router
}
