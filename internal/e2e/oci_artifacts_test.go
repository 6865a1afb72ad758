package e2e

import (
	"strings"
	"testing"
)

func TestOras(t *testing.T) {
	t.Parallel()
	need(t, "oras")
	s := startServer(t)
	sh := newOCIShell(t, s)
	oras := func(args ...string) string {
		t.Helper()
		return sh.run("oras", append(args, "--plain-http")...)
	}
	source, mirror := s.Host+"/default/oci/report", s.Host+"/default/oci/mirror"
	sh.write("report.txt", "all is well")
	sh.write("sbom.json", `{"name":"report"}`)

	oras("login", "-u", "admin", "-p", s.Token, s.Host)
	oras("push", "--artifact-type=application/x.report", source+":1,stable", "report.txt")
	oras("attach", "--artifact-type=application/spdx+json", source+":1", "sbom.json")
	sh.run("oras", "copy", "--recursive", "--from-plain-http", "--to-plain-http", source+":stable", mirror+":1")
	oras("pull", "--output=fetched", mirror+":1")
	sh.run("cmp", "report.txt", "fetched/report.txt")
	expectOutput(t, oras("discover", "--artifact-type=application/spdx+json", mirror+":1"), "application/spdx+json")
	// A further tag would show that the client fell back from the referrers API.
	if tags := oras("repo", "tags", source); tags != "1\nstable\n" {
		t.Errorf("the tags are %q", tags)
	}
	oras("manifest", "delete", "--force", source+":1")
	sh.runFailing("oras", "resolve", "--plain-http", source+":stable")
	expectOutput(t, oras("repo", "ls", s.Host), "default/oci/mirror")
}

func TestHelm(t *testing.T) {
	t.Parallel()
	need(t, "helm")
	s := startServer(t)
	sh, charts := newOCIShell(t, s), "oci://"+s.Host+"/default/oci"
	sh.run("helm", "registry", "login", "--plain-http", "-u", "admin", "-p", s.Token, s.Host)
	sh.write("web/Chart.yaml", "apiVersion: v2\nname: web\nversion: 0.0.0\n")
	for _, version := range []string{"1.2.0+build.7", "2.0.0"} {
		sh.run("helm", "package", "web", "--version", version)
		sh.run("helm", "push", "--plain-http", "web-"+version+".tgz", charts)
	}
	sh.run("mkdir", "fetched")
	sh.run("helm", "pull", "--plain-http", "--destination=fetched", "--version=^1.0", charts+"/web")
	sh.run("sh", "-c", "cmp web-1.2.0+build.7.tgz fetched/*.tgz")
	expectOutput(t, sh.run("helm", "show", "chart", "--plain-http", charts+"/web"), "version: 2.0.0")
}

func TestCosign(t *testing.T) {
	t.Parallel()
	need(t, "cosign", "skopeo")
	s := startServer(t)
	createOCIRepository(s, "sealed", `immutableTags: ["*"]`)
	sh := newOCIShell(t, s)
	sh.Env = append(sh.Env, "COSIGN_PASSWORD=")
	sh.run("cosign", "login", "-u", "admin", "-p", s.Token, s.Host)
	sh.run("cosign", "generate-key-pair")
	sign := []string{"sign", "-y", "--key=cosign.key", "--use-signing-config=false", "--tlog-upload=false"}
	verify := []string{"verify", "--key=cosign.pub", "--insecure-ignore-tlog"}
	tagsOf := func(name string) string {
		return sh.run("skopeo", "list-tags", "--tls-verify=false", "docker://"+s.Host+"/"+name)
	}

	digest := pushImage(s, sh, "one", "default/sealed/referrers:1")
	image := s.Host + "/default/sealed/referrers@" + digest
	expectOutput(t, sh.runFailing("cosign", append(verify, image)...), "no signatures found")
	sh.run("cosign", append(sign, image)...)
	expectOutput(t, sh.run("cosign", append(verify, image)...), digest)
	if tags := tagsOf("default/sealed/referrers"); strings.Contains(tags, "sha256-") {
		t.Errorf("the client fell back from the referrers API: %s", tags)
	}

	// The older scheme moves its tag with each signature, though every other tag here is immutable.
	digest = pushImage(s, sh, "two", "default/sealed/tags:1")
	image = s.Host + "/default/sealed/tags@" + digest
	for _, annotation := range []string{"by=build", "by=release"} {
		sh.run("cosign", append(sign, "--new-bundle-format=false", "-a", annotation, image)...)
	}
	expectOutput(t, sh.run("cosign", append(verify, "--new-bundle-format=false", image)...), `"by":"build"`, `"by":"release"`)
	expectOutput(t, tagsOf("default/sealed/tags"), strings.Replace(digest, ":", "-", 1)+".sig")
}
