package npm

import (
	"crypto/ecdsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/access"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
	"github.com/purser-registry/purser/rest"
	"github.com/purser-registry/purser/rest/resttest"
)

func TestAVirtualRepositorySignsWhatIsHosted(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	m.upstream.Serve("/"+keysPath, `{"keys":[{"keyid":"theirs"}]}`)
	offer(m.upstream, "public", `{}`, map[string]time.Time{"1.0.0": longAgo})
	// A package that was copied from elsewhere comes with a signature whose key is not listed.
	own := draft{name: "@acme/lib", version: "1.0.0"}
	m.put(own.name, strings.Replace(own.body(), `"dist":{`, `"dist":{"signatures":[{"keyid":"unlisted"}],`, 1)).Expect(http.StatusCreated)

	keys := gjson.Parse(m.field(keysPath, "keys"))
	equal(t, "the other keys", keys.Get("[#,1.keyid]").Raw, `[2,"theirs"]`)
	public := testkit.Must(x509.ParsePKIXPublicKey(testkit.Must(base64.StdEncoding.DecodeString(keys.Get("0.key").Str))(t)))(t)
	signatures := gjson.Parse(m.field(own.name, `versions.1\.0\.0.dist.signatures`))
	equal(t, "who signed", signatures.Get("#.keyid").Raw, "["+keys.Get("0.keyid").Raw+"]")
	digest := sha256.Sum256([]byte("@acme/lib@1.0.0:" + own.integrity()))
	if !ecdsa.VerifyASN1(public.(*ecdsa.PublicKey), digest[:], testkit.Must(base64.StdEncoding.DecodeString(signatures.Get("0.sig").Str))(t)) {
		t.Error("the signature does not verify")
	}
	equal(t, "one version's", m.field(own.name+"/latest", "dist.signatures"), signatures.Raw)
	equal(t, "a cached version's", m.field("public/1.0.0", "dist.signatures"), `[{"sig":"s"}]`)
	m.ExpectWarm(m.upstream, virtual+own.name, virtual+keysPath)

	// Another node has the key, and nothing in its memory.
	registry := rest.NewRegistry(m.Node)
	registry.Access, registry.Cache = m.NewAccess(access.Config{}), testkit.New(t).Cache
	other := testkit.Must((&server{Registry: registry, signatures: newSignatureCache()}).signerOf(t.Context(), m.all))(t)
	equal(t, "another node's", string(other.sign(own.name, own.version, own.integrity())), signatures.Raw)

	m.NewVirtual("second", Format, "", "packages")
	if second := m.Do(http.MethodGet, "/npm/acme/second/"+keysPath, nil).Expect(http.StatusOK); strings.Contains(string(second.Body), keys.Get("0.key").Str) {
		t.Error("two repositories share a key")
	}
}

func TestKeysOfAnUpstreamThatGivesNone(t *testing.T) {
	for name, test := range map[string]struct {
		answer http.HandlerFunc
		want   int
	}{
		"missing": {resttest.Answer(http.StatusNotFound, ""), http.StatusNotFound},
		"unknown": {resttest.Answer(http.StatusBadRequest, ""), http.StatusNotFound},
		"empty":   {resttest.Answer(http.StatusOK, `{"keys":[]}`), http.StatusNotFound},
		// Without its keys, npm would blame the packages.
		"down": {resttest.Answer(http.StatusInternalServerError, ""), http.StatusServiceUnavailable},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMirrored(t, catalog.Upstream{})
			m.upstream.Handle("/"+keysPath, test.answer)
			m.read(keysPath).Expect(test.want)
		})
	}
}

func TestProvenanceIsWhereEachNpmLooks(t *testing.T) {
	m := newMirrored(t, catalog.Upstream{})
	own := draft{name: "@acme/lib", version: "1.0.0"}
	own.bundle = provenanceOf(own.content())
	m.publish(own)
	path := strings.TrimPrefix(gjson.Parse(m.field(own.name+"/1.0.0", "dist.attestations.url")).Str, m.URL)
	for _, at := range []string{path, strings.TrimSuffix(virtual, "/") + path} {
		m.Do(http.MethodGet, at, nil).Expect(http.StatusOK, own.bundle)
	}
	for client, shown := range map[[2]string]bool{{"audit", "19.0.3"}: false, {"audit", "21.3.1"}: false, {"audit", "21.4.0"}: true, {"view", "19.0.3"}: true, {"audit", "?"}: true} {
		packument := m.Do(http.MethodGet, virtual+own.name, nil, "Npm-Command", client[0], "Pacote-Version", client[1]).Expect(http.StatusOK, `"signatures"`)
		equal(t, client[0]+" by "+client[1]+" sees provenance", strings.Contains(string(packument.Body), `"attestations"`), shown)
	}
}
