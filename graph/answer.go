package graph

import (
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql"

	"github.com/purser-registry/purser/internal/budget"
)

const (
	jsonType        = "application/json"
	responseType    = "application/graphql-response+json"
	eventStreamType = "text/event-stream"

	// keepAliveInterval keeps proxies from closing a subscription that has nothing to say.
	keepAliveInterval = 15 * time.Second
)

func answerType(r *http.Request) string {
	if strings.Contains(r.Header.Get("Accept"), responseType) {
		return responseType
	}
	return jsonType
}

// encode puts a response in a spool, so that a slow client keeps no large one in memory.
func (h *handler) encode(r *http.Request, response *graphql.Response) *budget.Spool {
	h.settle(r.Context(), response)
	spool, data := h.Budget.NewSpool(), response.Data
	// Its errors hold only text. Its data is JSON already, of which Marshal would make two more copies.
	listed, _ := json.Marshal(response.Errors)
	opening := `{"data":`
	if len(response.Errors) > 0 {
		opening = `{"errors":` + string(listed) + `,"data":`
	}
	if data == nil {
		// In the newer type, data says that the query was run.
		if data = []byte("null"); answerType(r) == responseType && len(response.Errors) > 0 {
			opening, data = `{"errors":`, listed
		}
	}
	for _, part := range [][]byte{[]byte(opening), data, []byte("}\n")} {
		if _, err := spool.Write(part); err != nil {
			spool.Close()
			return h.encode(r, failure(err))
		}
	}
	return spool
}

func (h *handler) answer(w http.ResponseWriter, r *http.Request, status int, response *graphql.Response) {
	send(w, r, status, h.encode(r, response))
}

func send(w http.ResponseWriter, r *http.Request, status int, answer *budget.Spool) {
	defer answer.Close()
	w.Header().Set("Content-Type", answerType(r)+"; charset=utf-8")
	w.Header().Set("Content-Length", strconv.FormatInt(answer.Content().Size(), 10))
	w.WriteHeader(status)
	_, _ = io.Copy(w, answer.Content())
}

// stream sends each answer as a server-sent event, until next gives nil.
func stream(w http.ResponseWriter, answer *budget.Spool, next func() *budget.Spool) {
	w.Header().Set("Content-Type", eventStreamType)
	w.Header().Set("X-Accel-Buffering", "no")
	finish := func(text string) {
		_, _ = io.WriteString(w, text)
		_ = http.NewResponseController(w).Flush()
	}
	for answer != nil {
		_, _ = io.Copy(w, io.MultiReader(strings.NewReader("event: next\ndata: "), answer.Content()))
		answer.Close()
		finish("\n")
		waiting := make(chan *budget.Spool, 1)
		go func() { waiting <- next() }()
		for arrived := false; !arrived; {
			select {
			case answer = <-waiting:
				arrived = true
			case <-time.After(keepAliveInterval):
				finish(":\n\n")
			}
		}
	}
	finish("event: complete\ndata:\n\n")
}
