package resttest

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/outbound"
	"github.com/purser-registry/purser/internal/testkit"
)

// WebPage is a site's home page.
const WebPage = `<!DOCTYPE html><html><head><title>Welcome</title><script src="/app.js"></script></head><body><a href="docs/">docs</a></body></html>`

// The verdicts of a health check.
const (
	Confirmed   = "confirmed"
	Unconfirmed = "unconfirmed"
	// Unproven is not healthy, but may work.
	Unproven = "unproven"
	Failing  = "failing"
)

// ExpectHealth checks a remote repository's upstream. The problem or the doubt must hold the text.
func (s *Server) ExpectHealth(remote *catalog.Repository, verdict, text string) {
	s.T.Helper()
	remote = testkit.Must(s.Catalog.Repository(s.T.Context(), remote.Namespace.Slug, remote.Name))(s.T)
	testkit.Must(s.Upstreams.Check(s.T.Context(), remote))(s.T)
	health := testkit.Must(s.Upstreams.Statuses(s.T.Context(), []int64{remote.ID}))(s.T)[remote.ID].Health
	got, said := Confirmed, ""
	if !health.Healthy() && health.Doubt != nil {
		got, said = Unproven, health.Problem
	} else if !health.Healthy() {
		got, said = Failing, health.Problem
	} else if health.Doubt != nil {
		got, said = Unconfirmed, *health.Doubt
	}
	if got != verdict || !strings.Contains(said+"\n", text) {
		s.T.Errorf("%s at %s is %s (%s), want %s (%s)", remote.Name, remote.Upstream.URL, got, said, verdict, text)
	}
}

// HealthCase is an upstream, and what a check says of it while nothing is cached.
type HealthCase struct {
	// URL is a path on a server that has the Pages, unless it has a scheme.
	URL   string
	Pages Pages
	// Secret is sent with Username.
	Secret        string
	Verdict, Text string
}

// Pages are a server's answers by path.
type Pages = map[string]http.HandlerFunc

// Page answers with a body, whose type is sniffed.
func Page(body string) http.HandlerFunc { return Answer(http.StatusOK, body) }

// ExpectHealthOf makes a remote repository for each case, under its name. Only loopback is reached.
func (s *Server) ExpectHealthOf(format catalog.Format, cases map[string]HealthCase) {
	s.T.Helper()
	s.Reroute(nil)
	for name, each := range cases {
		if !strings.Contains(each.URL, "://") {
			double := NewUpstream(s.T)
			for path, handler := range each.Pages {
				double.Handle(path, handler)
			}
			each.URL = double.URL + each.URL
		}
		s.ExpectHealth(s.NewRemote(name, format, catalog.Upstream{URL: each.URL, Username: Username, SealedSecret: s.Upstreams.Seal(each.Secret)}), each.Verdict, each.Text)
	}
}

// Reroute has doubles answer for hosts, and fails the test for a request to any other but loopback.
func (s *Server) Reroute(doubles map[string]*Upstream) {
	s.Upstreams.HTTP.Transport = &rerouting{RoundTripper: s.Upstreams.HTTP.Transport, server: s, doubles: doubles}
}

type rerouting struct {
	http.RoundTripper
	server  *Server
	doubles map[string]*Upstream
}

func (r *rerouting) RoundTrip(request *http.Request) (*http.Response, error) {
	sent := request.Clone(request.Context())
	if double := r.doubles[request.URL.Scheme+"://"+request.URL.Host]; double != nil {
		sent.URL.Scheme, sent.URL.Host, _ = strings.Cut(double.URL, "://")
	} else if request.URL.Hostname() != "127.0.0.1" {
		r.server.T.Errorf("a request was meant for %s", request.URL)
		return nil, errors.New("no double has that host")
	}
	return r.RoundTripper.RoundTrip(sent)
}

func (s *suite) namesMistakes() {
	secure := httptest.NewTLSServer(Page(""))
	defer secure.Close()
	everywhere := func(status int, body string) Pages { return Pages{Everything: Answer(status, body)} }
	elsewhere := NewUpstream(s.T)
	elsewhere.Handle(Everything, Answer(http.StatusUnauthorized, ""))
	s.ExpectHealthOf(s.rules.Format, map[string]HealthCase{
		"site":        {Pages: everywhere(http.StatusOK, WebPage), Verdict: Failing, Text: "a web page, so its URL is probably wrong"},
		"down":        {Pages: everywhere(http.StatusBadGateway, ""), Verdict: Failing, Text: "502"},
		"no-login":    {Pages: everywhere(http.StatusUnauthorized, ""), Verdict: Failing, Text: "needs a username and a secret"},
		"bad-login":   {Pages: everywhere(http.StatusUnauthorized, ""), Secret: "wrong", Verdict: Failing, Text: "the username or the secret is wrong"},
		"moved":       {Pages: Pages{Everything: Answer(http.StatusFound, "", "Location", elsewhere.URL)}, Secret: Password, Verdict: Failing, Text: "redirects to " + elsewhere.URL},
		"ssl-403":     {Pages: everywhere(http.StatusForbidden, "SSL is required."), Verdict: Failing, Text: "with https://"},
		"ssl-426":     {Pages: everywhere(http.StatusUpgradeRequired, ""), Verdict: Failing, Text: "with https://"},
		"ssl-501":     {Pages: everywhere(http.StatusNotImplemented, "501 HTTPS Required."), Verdict: Failing, Text: "with https://"},
		"plain":       {URL: strings.Replace(secure.URL, "https", "http", 1), Verdict: Failing, Text: "with https://"},
		"no-tls":      {URL: strings.Replace(s.upstream.URL, "http", "https", 1), Verdict: Failing, Text: "may need http://"},
		"self-signed": {URL: secure.URL, Verdict: Failing, Text: "SSL_CERT_FILE"},
	})
	s.Upstreams.HTTP.Transport = outbound.NewClient(outbound.Policy{}).Transport
	s.ExpectHealth(s.first, Failing, "--outbound-allow")
}

// checksWhatIsCached has an upstream that answers 404 at its root.
func (s *suite) checksWhatIsCached() {
	s.Offer(s.upstream, old("first", "1.1.1")...)
	s.file("first", "1.1.1").Expect(http.StatusOK)
	s.ExpectHealth(s.first, Confirmed, "")
	for status, text := range map[int]string{
		http.StatusOK: "a web page", http.StatusNotFound: "does not have what was last cached", http.StatusForbidden: "403 Forbidden: it needs a username",
		http.StatusUnauthorized: "401 Unauthorized: it needs a username", http.StatusBadGateway: "502",
	} {
		s.upstream.Handle(Everything, Answer(status, WebPage, "Content-Type", "text/html"))
		s.ExpectHealth(s.first, Failing, text)
	}
	s.guard(func(upstream *catalog.Upstream) { upstream.Deny.List = []string{s.Package} })
	name := s.Package[strings.IndexByte(s.Package, ':')+1:]
	s.upstream.Handle(Everything, func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path+"/", "/"+name+"/") {
			s.T.Errorf("the upstream was asked for %s, which is denied", r.URL)
		}
		w.WriteHeader(http.StatusUnauthorized)
	})
	s.ExpectHealth(s.first, Failing, "401")
}

// failsOnStrayRefusals has an upstream that refuses everything, so nothing shows that a name is absent.
func (s *suite) failsOnStrayRefusals() {
	s.Offer(s.other, old("second", "2.2.2")...)
	s.upstream.Handle(Everything, Answer(http.StatusUnauthorized, ""))
	for _, secret := range []string{"", "wrong"} {
		s.guard(func(upstream *catalog.Upstream) {
			upstream.SealedSecret, upstream.Private = s.Upstreams.Seal(secret), new(false)
		})
		s.list("first").Expect(http.StatusServiceUnavailable, "401")
		s.file("first", "1.1.1").Expect(http.StatusServiceUnavailable, "401")
		s.file("all", "1.1.1").Expect(http.StatusServiceUnavailable, "401")
	}
}
