package graph

import (
	"cmp"
	"context"
	"maps"
	"mime"
	"net/http"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"github.com/purser-registry/purser/graph/generated"
	"github.com/purser-registry/purser/internal/budget"
	"github.com/purser-registry/purser/internal/fault"
)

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
	schema := generated.NewExecutableSchema(generated.Config{Resolvers: root, Schema: withoutDefer()})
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

// withoutDefer leaves out the directive that the parser adds to every schema, and that is not served.
func withoutDefer() *ast.Schema {
	schema := *generated.NewExecutableSchema(generated.Config{}).Schema()
	schema.Directives = maps.Clone(schema.Directives)
	delete(schema.Directives, "defer")
	return &schema
}

// ServeHTTP follows the specification of GraphQL over HTTP.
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
	ctx := context.WithValue(r.Context(), requestKey{}, &request{http: r, header: w.Header(), caller: caller, baseURL: h.Site.BaseURL(r)})
	var reply func()
	// A long request keeps its share of the budget until it has been run, but not while its answer is sent.
	err = h.withParams(r, func(params *graphql.RawParams, text []byte) {
		reply = h.run(graphql.StartOperationTrace(budget.While(ctx, text)), w, r, params, len(text) > budget.Small)
	})
	switch {
	case err == nil:
		reply()
	case fault.Is(err, fault.TooLarge):
		h.answer(w, r, http.StatusRequestEntityTooLarge, failure(err))
	case fault.Is(err, fault.Invalid):
		h.answer(w, r, http.StatusBadRequest, failure(err))
	default:
		h.turnAway(w, r, err)
	}
}

// run makes a request's first answer, and returns what sends it and any others.
func (h *handler) run(ctx context.Context, w http.ResponseWriter, r *http.Request, params *graphql.RawParams, long bool) (reply func()) {
	accept := r.Header.Get("Accept")
	mayStream := strings.Contains(accept, eventStreamType) && !long
	mustStream := mayStream && !strings.Contains(accept, "json")
	operation, rejections := h.prepare(ctx, params, mayStream)
	switch {
	case rejections != nil && mustStream:
		first := h.encode(r, &graphql.Response{Errors: rejections})
		return func() { stream(w, first, func() *budget.Spool { return nil }) }
	case rejections != nil:
		status := map[string]int{jsonType: http.StatusOK, responseType: http.StatusBadRequest}[answerType(r)]
		return func() { h.answer(w, r, status, &graphql.Response{Errors: rejections}) }
	case operation.Operation.Operation == ast.Mutation && r.Method == http.MethodGet:
		w.Header().Set("Allow", http.MethodPost)
		return func() {
			h.answer(w, r, http.StatusMethodNotAllowed, failure(fault.InvalidField("method", "a mutation must be sent by POST")))
		}
	}
	responses, ctx := h.executor.DispatchOperation(ctx, operation)
	next := func() *budget.Spool { return h.execute(ctx, responses) }
	first := next()
	if mustStream || operation.Operation.Operation == ast.Subscription {
		return func() { stream(w, first, next) }
	}
	// The context outlives the request, as execute explains.
	operation.Variables = nil
	clear(params.Variables)
	return func() { send(w, r, http.StatusOK, first) }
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
	case r.Method == http.MethodGet:
	case r.Method != http.MethodPost:
		w.Header().Set("Allow", "GET, POST")
		return http.StatusMethodNotAllowed, fault.InvalidField("method", `send a POST with a body such as {"query": "{ viewer { name } }"}`)
	case h.origins.Check(r) != nil:
		return http.StatusForbidden, fault.New(fault.Forbidden, "a page of another origin may not use this API")
	case mediaType != jsonType:
		return http.StatusUnsupportedMediaType, fault.InvalidField("Content-Type", "send the header Content-Type: application/json")
	}
	return 0, nil
}

func (h *handler) prepare(ctx context.Context, params *graphql.RawParams, streaming bool) (*graphql.OperationContext, gqlerror.List) {
	if err := cmp.Or(requestOf(ctx).checkViewer(), checkDocument(params.Query)); err != nil {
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
		err = fault.InvalidField("Accept", "a subscription needs the header Accept: text/event-stream, and a body of at most 64 KiB")
	}
	if err != nil {
		return nil, failure(err).Errors
	}
	return operation, nil
}

func failure(err error) *graphql.Response {
	return &graphql.Response{Errors: gqlerror.List{explain(err)}}
}
