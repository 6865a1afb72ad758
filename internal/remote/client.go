package remote

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"os"
	"syscall"
	"time"

	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/outbound"
)

// Request is one to an upstream, or to wherever an upstream points.
type Request struct {
	// Method is GET unless set.
	Method string
	URL    string
	Header http.Header
	Body   *io.SectionReader
}

// StatusError is an answer that is neither a success nor a sign of absence.
type StatusError struct {
	error
	Status int
}

func (e *StatusError) Unwrap() error { return e.error }

// Failed returns the error for something that a source's upstream did. It is never NotFound, which clients remember.
func (s Source) Failed(format string, args ...any) error {
	return fault.New(fault.Unavailable, "the upstream of %s %.500s", s.Path(), fmt.Sprintf(format, args...))
}

func (s Source) notFound() error {
	return fault.New(fault.NotFound, "not found in %s or at its upstream", s.Path())
}

// Do sends a request, logging in if need be, and returns a success or a 304. It returns NotFound for
// a 404 or a 410, and otherwise Unavailable, as do the body's reads.
func (s *Service) Do(ctx context.Context, source Source, request Request) (*http.Response, error) {
	if source.offline || source.instant {
		return nil, source.notCached()
	}
	home, _ := url.Parse(source.Upstream.URL)
	target, err := url.Parse(request.URL)
	if err != nil {
		return nil, source.Failed("named a malformed URL")
	}
	var authorization string
	if outbound.SameOrigin(home, target) {
		if authorization, err = s.authorization(source); err != nil {
			return nil, err
		}
	}
	response, err := s.send(ctx, source, request, authorization)
	if err != nil {
		return nil, err
	}
	// Only the upstream itself may say where its secret is to be sent.
	if challenge, ok := bearerChallenge(response); ok && outbound.SameOrigin(home, target) && outbound.SameOrigin(home, response.Request.URL) {
		_ = response.Body.Close()
		if authorization, err = s.logIn(ctx, source, challenge); err != nil {
			return nil, err
		}
		if response, err = s.send(ctx, source, request, authorization); err != nil {
			return nil, err
		}
	}
	s.conditionOf(source).heard(response)
	if err := source.refusal(response); err != nil {
		// Reading a short body to its end keeps the connection.
		if response.ContentLength >= 0 && response.ContentLength < 4<<10 {
			_, _ = io.Copy(io.Discard, response.Body)
		}
		_ = response.Body.Close()
		return nil, err
	}
	return response, nil
}

// Read is Do that passes a whole answer to use, under the budget for parsing, and returns its header.
func (s *Service) Read(ctx context.Context, source Source, request Request, limit int64, use func(body []byte) error) (http.Header, error) {
	response, err := s.Do(ctx, source, request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return response.Header, s.Budget.Receive(ctx, response.Body, limit, func() error { return source.tooLarge(limit) }, use)
}

// Head returns the header of the answer to a HEAD.
func (s *Service) Head(ctx context.Context, source Source, request Request) (http.Header, error) {
	request.Method = http.MethodHead
	return s.Read(ctx, source, request, 0, func([]byte) error { return nil })
}

func (s Source) tooLarge(limit int64) error {
	return s.Failed("sent more than the limit of %d bytes", limit)
}

func (s Source) refusal(response *http.Response) error {
	status, hint := response.StatusCode, ""
	switch status {
	case http.StatusOK, http.StatusNotModified:
		return nil
	case http.StatusNotFound, http.StatusGone:
		return s.notFound()
	case http.StatusUnauthorized, http.StatusForbidden:
		hint = ": it does not accept the credentials, or hides that the name does not exist"
	}
	return &StatusError{Status: status, error: s.Failed("answered %d %s%s", status, http.StatusText(status), hint)}
}

// authorization is the token from an earlier login, or else the upstream's own credentials.
func (s *Service) authorization(source Source) (string, error) {
	if known, ok := s.tokens.GetIfPresent(source.Key("")); ok && time.Now().Before(known.expires) {
		return known.authorization, nil
	}
	return s.credentials(source, "")
}

// credentials sends a secret that has no user name as a Bearer token, unless there is a name to fall back on.
func (s *Service) credentials(source Source, fallbackName string) (string, error) {
	if source.Upstream.SealedSecret == nil {
		return "", nil
	}
	secret, err := s.Key.Open(secretPurpose, source.Upstream.SealedSecret)
	if err != nil {
		return "", source.Failed("has a secret that was encrypted with another key; enter it again")
	}
	if name := cmp.Or(source.Upstream.Username, fallbackName); name != "" {
		return "Basic " + base64.StdEncoding.EncodeToString([]byte(name+":"+secret)), nil
	}
	return "Bearer " + secret, nil
}

func (s *Service) send(ctx context.Context, source Source, request Request, authorization string) (*http.Response, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	watched := &watchedBody{ctx: ctx, source: source, patience: s.Patience, credit: s.Patience, cancel: cancel}
	watched.timer = time.AfterFunc(s.Patience, func() { cancel(errSilent) })
	outgoing, err := http.NewRequestWithContext(ctx, request.Method, request.URL, nil)
	var response *http.Response
	if err == nil {
		if body := request.Body; body != nil {
			outgoing.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(body, 0, body.Size())), nil }
			outgoing.Body, _ = outgoing.GetBody()
			outgoing.ContentLength = body.Size()
		}
		maps.Copy(outgoing.Header, request.Header)
		outgoing.Header.Set("User-Agent", "Purser")
		if authorization != "" {
			outgoing.Header.Set("Authorization", authorization)
		}
		response, err = s.Client.Do(outgoing)
	}
	watched.timer.Stop()
	if err != nil {
		defer cancel(nil)
		return nil, watched.explain("cannot be reached", err)
	}
	watched.body, response.Body = response.Body, watched
	return response, nil
}

var errSilent = errors.New("silent for too long")

// byteTime is how long an upstream may take over each byte, on average: a kibibyte a second.
const byteTime = time.Second / 1024

// watchedBody gives up on an upstream that stalls or trickles for a while, however long the whole takes.
type watchedBody struct {
	ctx      context.Context
	cancel   context.CancelCauseFunc
	source   Source
	body     io.ReadCloser
	timer    *time.Timer
	patience time.Duration
	// credit is spent by waiting, and earned by bytes, up to patience.
	credit time.Duration
	ended  error
}

func (b *watchedBody) Read(p []byte) (n int, err error) {
	if b.ended != nil {
		return 0, b.ended
	}
	began := time.Now()
	b.timer.Reset(b.credit)
	n, b.ended = b.body.Read(p)
	b.timer.Stop()
	b.credit = min(b.credit-time.Since(began)+time.Duration(n)*byteTime, b.patience)
	if b.ended != nil && !errors.Is(b.ended, io.EOF) {
		b.ended = b.explain("broke off its answer", b.ended)
	}
	return n, b.ended
}

func (b *watchedBody) Close() error {
	defer b.cancel(nil)
	return b.body.Close()
}

// explain leaves out the URL, which after a redirect may hold a signature.
func (b *watchedBody) explain(what string, err error) error {
	if errors.Is(context.Cause(b.ctx), errSilent) {
		return b.source.Failed("sent nothing for %s, or less than 1 KiB a second", b.patience)
	}
	if refused, ok := errors.AsType[*outbound.RefusedError](err); ok {
		err = refused
	} else if located, ok := errors.AsType[*url.Error](err); ok {
		err = located.Err
	}
	// Any reader may see the fault, and the cause names hosts and addresses. It is for the log and the health check.
	return fmt.Errorf("%w (%.500s)", b.source.Failed("%s: %s", what, kindOf(err)), err.Error())
}

func kindOf(err error) string {
	_, refused := errors.AsType[*outbound.RefusedError](err)
	_, unnamed := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case refused:
		return "its address is private, and --outbound-allow does not cover it"
	case unnamed:
		return "its name does not resolve"
	case untrusted:
		return "its certificate is not trusted"
	case errors.Is(err, syscall.ECONNREFUSED):
		return "connection refused"
	case os.IsTimeout(err):
		return "the connection timed out"
	}
	return "the connection failed"
}
