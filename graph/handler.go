package graph

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/purser-registry/purser/graph/generated"
	"github.com/purser-registry/purser/internal/fault"
)

// keepAliveInterval keeps proxies from closing a subscription that has nothing to say.
const keepAliveInterval = 15 * time.Second

// handler stands in for gqlgen's transports, whose refusals carry no code and repeat the body,
// passwords and all, to the caller and to the log.
type handler struct {
	*resolver
	schema   *ast.Schema
	executor *executor.Executor
	origins  *http.CrossOriginProtection
}

// NewHandler returns the handler of /graphql.
func NewHandler(services Services) (http.Handler, error) {
	root := &resolver{services}
	schema := generated.NewExecutableSchema(generated.Config{Resolvers: root})
	h := &handler{resolver: root, schema: schema.Schema(), executor: executor.New(schema), origins: http.NewCrossOriginProtection()}
	h.executor.SetParserTokenLimit(maxTokens)
	h.executor.SetErrorPresenter(present)
	h.executor.SetRecoverFunc(recovered)
	h.executor.AroundFields(meter)
	h.executor.AroundFields(root.guards().enforce)
	if services.Site.PublicURL == "" {
		return h, nil
	}
	return h, h.origins.AddTrustedOrigin(services.Site.PublicURL)
}

// ServeHTTP answers 200 to any request that it could read, whatever becomes of the query.
func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if h.Admit != nil {
		if err := h.Admit(r); err != nil {
			h.turnAway(w, r, err)
			return
		}
	}
	if status, err := h.admit(w, r); err != nil {
		h.answer(w, r, status, failure(err))
		return
	}
	caller, err := h.authenticate(r)
	if err != nil {
		h.turnAway(w, r, err)
		return
	}
	params, status, err := readParams(w, r)
	if fault.Is(err, fault.Unavailable) {
		h.turnAway(w, r, err)
		return
	} else if err != nil {
		h.answer(w, r, status, failure(err))
		return
	}

	ctx := context.WithValue(r.Context(), requestKey{}, &request{http: r, header: w.Header(), caller: caller, baseURL: h.Site.BaseURL(r)})
	streaming := strings.Contains(r.Header.Get("Accept"), "text/event-stream")
	next := h.start(graphql.StartOperationTrace(ctx), params, streaming)
	if streaming {
		h.stream(w, r, next)
	} else if response := next(); response != nil {
		h.answer(w, r, http.StatusOK, response)
	}
}

// turnAway answers a request that fails for a reason other than its own form.
func (h *handler) turnAway(w http.ResponseWriter, r *http.Request, err error) {
	shown, status := fault.From(err), http.StatusServiceUnavailable
	switch shown.Code {
	case fault.Unauthenticated:
		w.Header().Set("WWW-Authenticate", "Bearer")
		status = http.StatusUnauthorized
	case fault.RateLimited:
		status = http.StatusTooManyRequests
	}
	shown.AdviseRetry(w.Header())
	h.answer(w, r, status, failure(err))
}

func (h *handler) admit(w http.ResponseWriter, r *http.Request) (int, error) {
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	switch {
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", http.MethodPost)
		return http.StatusMethodNotAllowed, fault.InvalidField("method", `send a POST with a body such as {"query": "{ viewer { name } }"}`)
	case h.origins.Check(r) != nil:
		return http.StatusForbidden, fault.New(fault.Forbidden, "a page of another origin may not use this API")
	case mediaType != "application/json":
		return http.StatusUnsupportedMediaType, fault.InvalidField("Content-Type", "send the header Content-Type: application/json")
	}
	return 0, nil
}

func readParams(w http.ResponseWriter, r *http.Request) (*graphql.RawParams, int, error) {
	body, err := io.ReadAll(transform.NewReader(http.MaxBytesReader(w, r.Body, maxBodyBytes), unicode.BOMOverride(transform.Nop)))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, http.StatusRequestEntityTooLarge, fault.InvalidField("body", "the body is larger than the limit of 1 MiB")
	} else if shown, ok := errors.AsType[*fault.Error](err); ok && shown.Code == fault.Unavailable {
		return nil, http.StatusServiceUnavailable, err
	} else if err != nil {
		return nil, http.StatusBadRequest, fault.InvalidField("body", "the body was cut off before its end")
	}
	if !utf8.Valid(body) || bytes.IndexByte(body, 0) >= 0 {
		return nil, http.StatusBadRequest, fault.InvalidField("body", "the body is not UTF-8 text; save it in that encoding")
	}
	var params struct {
		Query, OperationName string
		Variables            map[string]any
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	if err := decoder.Decode(&params); err != nil || decoder.More() {
		problem := "it must be one JSON object, with the text query and optionally the object variables"
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			problem = fmt.Sprintf("%v, at byte %d of the JSON", syntax, syntax.Offset)
		}
		return nil, http.StatusBadRequest, fault.InvalidField("body", "the body cannot be read: %s", problem)
	}
	return &graphql.RawParams{Query: params.Query, OperationName: params.OperationName, Variables: params.Variables}, 0, nil
}

// start returns a function that gives each response in turn, and then nil.
func (h *handler) start(ctx context.Context, params *graphql.RawParams, streaming bool) func() *graphql.Response {
	operation, rejections := h.prepare(ctx, params, streaming)
	responses := graphql.OneShot(&graphql.Response{Errors: rejections})
	if rejections != nil {
		return func() *graphql.Response { return responses(ctx) }
	}
	responses, ctx = h.executor.DispatchOperation(ctx, operation)
	return func() *graphql.Response { return execute(ctx, responses) }
}

func (h *handler) prepare(ctx context.Context, params *graphql.RawParams, streaming bool) (*graphql.OperationContext, gqlerror.List) {
	if err := checkLength(params.Query); err != nil {
		return nil, failure(err).Errors
	}
	operation, rejections := h.executor.CreateOperationContext(ctx, params)
	if rejections != nil {
		for i, rejection := range rejections {
			rejections[i] = explainRejection(rejection)
		}
		return nil, rejections
	}
	operation.DisableIntrospection = false
	err := checkQuery(h.schema, operation)
	if operation.Operation.Operation == ast.Subscription && !streaming {
		err = fault.InvalidField("Accept", "a subscription needs the header Accept: text/event-stream")
	}
	if err != nil {
		return nil, failure(err).Errors
	}
	return operation, nil
}

func failure(err error) *graphql.Response {
	return &graphql.Response{Errors: gqlerror.List{explain(err)}}
}

func (h *handler) encode(r *http.Request, response *graphql.Response) []byte {
	h.settle(r.Context(), response)
	// Its data is JSON already, and its errors hold only text.
	encoded, _ := json.Marshal(response)
	return encoded
}

func (h *handler) answer(w http.ResponseWriter, r *http.Request, status int, response *graphql.Response) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(h.encode(r, response), '\n'))
}

// stream sends each response as a server-sent event.
func (h *handler) stream(w http.ResponseWriter, r *http.Request, next func() *graphql.Response) {
	w.Header().Set("Content-Type", "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no")
	send := func(event string) {
		_, _ = io.WriteString(w, event+"\n\n")
		_ = http.NewResponseController(w).Flush()
	}
	// The first response comes at once, and may set headers.
	response := next()
	for response != nil {
		send("event: next\ndata: " + string(h.encode(r, response)))
		waiting := make(chan *graphql.Response, 1)
		go func() { waiting <- next() }()
		for arrived := false; !arrived; {
			select {
			case response = <-waiting:
				arrived = true
			case <-time.After(keepAliveInterval):
				send(":")
			}
		}
	}
	send("event: complete\ndata:")
}
