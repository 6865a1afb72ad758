package e2e

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// withoutSigstore stands in for the two libraries with which npm would reach Sigstore. The registry's signatures are npm's own to check.
const withoutSigstore = `
const Module = require('node:module'), load = Module._load
const doubles = new Map([
  ['@sigstore/tuf', { initTUF: async () => ({ getTarget: () => Promise.reject({ code: 'TUF_FIND_TARGET_ERROR' }) }) }],
  ['sigstore', { verify: async () => {} }],
])
Module._load = (name, ...rest) => doubles.get(name) ?? load(name, ...rest)`

func TestNpmAuditsSignatures(t *testing.T) {
	t.Parallel()
	need(t, "npm", "curl")
	upstream, s := startMirrored(t, "npm", npmPath)
	upstream.graphql(`mutation { repositoryCreate(input: {namespace: "default", name: "signed", format: NPM, kind: VIRTUAL, members: ["npm"]}) { id } }`, nil, nil)
	s.graphql(`mutation { repositoryUpdate(path: "default/cache", input: {upstream: {url: "`+upstream.URL+`/npm/default/signed/"}}) { id } }`, nil, nil)
	publish := func(to *server, name, dependencies, keyID string) *shell {
		sh := newNpmShell(t, to)
		double := filepath.Join(sh.Home, "double.cjs")
		must(t, os.WriteFile(double, []byte(withoutSigstore), 0o644))
		sh.Env = append(sh.Env, "NODE_OPTIONS=--require="+double, "npm_config_https_proxy=http://127.0.0.1:1")
		npmProject(sh, fmt.Sprintf(`{"name": %q, "version": "1.0.0", "dependencies": {%s}}`, name, dependencies), "")
		sh.run("npm", "pack")
		tarball := name + "-1.0.0.tgz"
		statement := fmt.Appendf(nil, `{"predicateType": "https://slsa.example/provenance/v1", "subject": [{"name": "pkg:npm/%s@1.0.0", "digest": {"sha512": "%.128s"}}]}`,
			name, sh.run("sha512sum", tarball))
		sh.write("provenance.json", fmt.Sprintf(`{"dsseEnvelope": {"payload": %q, "signatures": [{"keyid": %q, "sig": ""}]},
			"verificationMaterial": {"tlogEntries": [{"integratedTime": "1"}]}}`, base64.StdEncoding.EncodeToString(statement), keyID))
		sh.run("npm", "publish", tarball, "--provenance-file=provenance.json")
		return sh
	}
	keys := newShell(t).run("curl", "-fsS", "--noproxy", "*", "-u", "token:"+upstream.Token, upstream.URL+"/npm/default/signed/-/npm/v1/keys")
	// The public registry attests with a key of its own, and a publisher without one.
	publish(upstream, "theirs", "", gjson.Get(keys, "keys.0.keyid").Str)
	sh := publish(s, "ours", `"theirs": "^1"`, "")

	sh.run("sed", "-i", "s,/default/npm/,/default/all/,", filepath.Join(sh.Home, ".npmrc"))
	npmProject(sh, `{"dependencies": {"ours": "*"}}`, "")
	sh.run("npm", "install", "--no-audit")
	attested := "2 packages have verified attestations"
	if strings.HasPrefix(sh.run("npm", "--version"), "10.") {
		attested = "1 package has a verified attestation"
	}
	expectOutput(t, sh.run("npm", "audit", "signatures"), "2 packages have verified registry signatures", attested)
}
