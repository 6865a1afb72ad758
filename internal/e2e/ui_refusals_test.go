package e2e

import (
	"encoding/base64"
	"net/http"
	"regexp"
	"testing"
)

// seedRefusals needs the sample's people. It returns the ID of a request that deployer made in vain.
func (s *server) seedRefusals() string {
	secret := s.ask(`mutation { tokenCreate(input: {owner: "deployer", name: "nightly build", role: PUBLISHER}) { secret } }`).Get("secret").Str
	const jar = "/maven/acme/releases/com/acme/platform/payments-client/3.11.0/payments-client-3.11.0.jar"
	s.expect(http.StatusUnauthorized, http.MethodGet, "/v2/token", "", "Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte("on-call:an old password")))
	s.expect(http.StatusForbidden, http.MethodPost, "/v2/acme/images/checkout/blobs/uploads/", "", "Authorization", "Bearer "+secret)
	told := s.expect(http.StatusNotFound, http.MethodGet, jar, "", "Authorization", "Bearer "+secret)
	return regexp.MustCompile(`request ID (\w+)`).FindStringSubmatch(told)[1]
}

func TestUIExplainsARefusal(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	b := newBrowser(t, s)
	s.ask(`mutation { namespaceCreate(input: {slug: "acme"}) { id } repositoryCreate(input: {namespace: "acme", name: "images", format: OCI}) { id } }`)
	newSeeder(s, 1).people()
	id := s.seedRefusals()
	b.signIn(s.Token)
	b.click("Refusals")
	b.see("Claimed to be on-call")
	b.fill("Request ID, user, token or path", id)
	await[bool](b, `document.querySelectorAll("tbody tr").length === 1`)
	b.see(`There is no repository "acme/releases"`)
	b.click("deployer")
	b.see("nightly build, made")
	b.fill("Repository", "acme/images")
	b.click("Check")
	b.see("deployer has the role READER on acme/images")
	b.choose("Action", "PUBLISH")
	b.click("Check")
	b.see("where deployer has READER")
}
