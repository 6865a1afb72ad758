package graph

import (
	"context"
	"fmt"
	"net/http"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/events"
	"github.com/purser-registry/purser/internal/fault"
)

// request is what resolvers know of the HTTP request. Only mutations change it, and they run one at a time.
type request struct {
	http *http.Request
	// header is that of the response.
	header  http.Header
	caller  *access.Principal
	baseURL string
	// triedSignIn keeps one request from trying many passwords.
	triedSignIn bool
	// subject is what a subscription is about. Its events have no parent field for a guard to look at.
	subject any
}

type (
	requestKey   struct{}
	executionKey struct{}
)

func requestOf(ctx context.Context) *request { return ctx.Value(requestKey{}).(*request) }

// executionOf returns nil while a subscription is being started.
func executionOf(ctx context.Context) *execution {
	running, _ := ctx.Value(executionKey{}).(*execution)
	return running
}

func callerOf(ctx context.Context) *access.Principal { return requestOf(ctx).caller }

func (r *resolver) actorOf(ctx context.Context) events.Actor {
	return r.Access.Actor(requestOf(ctx).http, callerOf(ctx))
}

// authenticate lets an Authorization header override a browser's session.
func (r *resolver) authenticate(request *http.Request) (*access.Principal, error) {
	if request.Header.Get("Authorization") != "" {
		return r.Access.AuthenticateRequest(request)
	}
	return r.Access.AuthenticateSession(request)
}

func viewerID(caller *access.Principal) string {
	return fmt.Sprintf("%d.%d", caller.UserID, caller.TokenID)
}

// checkViewer refuses a page that was opened by someone else: a browser's tabs share one cookie,
// which can end or be replaced at any moment.
func (r *request) checkViewer() error {
	if expected := r.http.Header.Get("X-Purser-Viewer"); expected != "" && expected != viewerID(r.caller) {
		return fault.New(fault.Unauthenticated, "the session has ended, or is now someone else's")
	}
	return nil
}
