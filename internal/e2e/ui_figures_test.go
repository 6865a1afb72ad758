package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	v1 "github.com/opencontainers/image-spec/specs-go/v1"
)

// inspect audits the page on a desktop and on a phone.
func (b *browser) inspect(name string) {
	b.t.Helper()
	for _, appearance := range []appearance{phone, desktopLight} {
		b.look(appearance)
		b.audit(appearance.rules...)
		if *screenshots != "" {
			picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
			must(b.t, err)
			must(b.t, os.WriteFile(filepath.Join(*screenshots, name+"-"+appearance.name+".png"), picture, 0o644))
		}
	}
}

func TestUIOverviewAccountsForEveryByte(t *testing.T) {
	t.Parallel()
	s := newSeeder(startServer(t), 1024)
	b := newBrowser(t, s.server)
	quota := func(kibibytes int) {
		s.graphql(fmt.Sprintf(`mutation { namespaceUpdate(slug: "default", input: {quotaBytes: %d}) { id } }`, kibibytes<<10), nil, nil)
	}
	s.repository("default/old", "MAVEN", "PRIVATE", "")
	s.upload(http.MethodPut, "/maven/default/old/a/b/1/b-1.jar", "application/java-archive", s.content("shared", 200))
	s.layer("default/oci/app", "shared", 200)
	s.layer("default/oci/app", "refused", 750)
	s.graphql(`mutation { repositoryDelete(path: "default/old", force: true) { id } }`, nil, nil)
	quota(900)
	b.signIn(s.Token)

	b.open("/namespaces/default/repositories")
	b.see("default is over its quota", "New content is refused")
	b.inspect("quota-over")
	quota(1000)
	b.reload()
	b.see("default is nearly full", "more than 50 KiB")
	b.click("See what can be freed")
	b.see("Stored 950 KiB", "Unfinished pushes 750 KiB", "oci OCI 850 KiB", "old Maven, in the trash 100 KiB")
	b.inspect("overview-unfinished")

	b.click("Discard in oci", "Include the last hour", "Discard for good")
	b.see("Discarded 1", "Freed 750 KiB")
	b.click("Done")
	b.see("Stored 200 KiB", "oci OCI 100 KiB", "old Maven, in the trash 100 KiB")
	await[bool](b, "!/nearly full|Unfinished pushes/.test(document.body.innerText)")
}

func TestUINamesWhatAVersionHolds(t *testing.T) {
	t.Parallel()
	server, execute := startServerWithSQL(t)
	s := newSeeder(server, 1024)
	b := newBrowser(t, server)
	const image, repositories = "default/oci/app", "/namespaces/default/repositories/"
	const app = repositories + "oci/packages/app"
	push := func(platform v1.Platform, layers []v1.Descriptor, tags ...string) v1.Descriptor {
		pushed := s.manifest(image, v1.MediaTypeImageManifest, v1.Manifest{
			Versioned: schemaVersion2, MediaType: v1.MediaTypeImageManifest, Layers: layers,
			Config: s.blob(image, v1.MediaTypeImageConfig, s.encode(v1.Image{Platform: platform})),
		}, tags...)
		pushed.Platform = &platform
		return pushed
	}
	base := s.layer(image, "base", 300)
	amd := push(v1.Platform{OS: "linux", Architecture: "amd64"}, []v1.Descriptor{base, s.layer(image, "amd", 200), base})
	arm := push(v1.Platform{OS: "linux", Architecture: "arm64"}, []v1.Descriptor{base, s.layer(image, "arm", 150)})
	attestation := push(v1.Platform{OS: "unknown", Architecture: "unknown"}, []v1.Descriptor{s.blob(image, "application/vnd.in-toto+json", []byte("{}"))})
	attestation.Annotations = map[string]string{"vnd.docker.reference.digest": amd.Digest.String()}
	index := s.manifest(image, v1.MediaTypeImageIndex, v1.Index{
		Versioned: schemaVersion2, MediaType: v1.MediaTypeImageIndex, Manifests: []v1.Descriptor{amd, arm, attestation},
	}, "1.0")
	push(v1.Platform{}, []v1.Descriptor{s.blob(image, "application/vnd.dev.cosign.simplesigning.v1+json", []byte("[]"))}, "sha256-"+index.Digest.Encoded()+".sig")
	report := s.blob(image, "application/pdf", s.content("report", 5))
	report.Annotations = map[string]string{v1.AnnotationTitle: "report.pdf"}
	artifact := s.manifest(image, v1.MediaTypeImageManifest, v1.Manifest{
		Versioned: schemaVersion2, MediaType: v1.MediaTypeImageManifest, ArtifactType: "application/x.report",
		Config: s.blob(image, v1.MediaTypeEmptyJSON, []byte("{}")), Layers: []v1.Descriptor{report},
	}, "report")
	short := func(of v1.Descriptor) string { return of.Digest.String()[:19] }
	const size = "653 KiB"
	b.signIn(s.Token)

	b.open(app + "/versions?order=SIZE_DESC")
	b.seeRows("Manifests", short(index), short(artifact))
	b.see(size, "Signature")
	b.open(app + "/tags")
	b.see(size, "Signature for "+short(index))
	b.open(app + "/versions/" + index.Digest.String())
	b.seeRows("Platforms", "linux/amd64", "linux/arm64", "Attestation for linux/amd64")
	b.inspect("index")
	b.open(app + "/versions/" + artifact.Digest.String())
	b.seeRows("Files", "report.pdf")
	execute(`UPDATE blobs SET damaged_at = now() WHERE id IN (SELECT blob_id FROM files WHERE role = 'config')`)
	b.open(app + "/versions/" + amd.Digest.String())
	b.seeRows("Layers", "Layer 1", "Layer 2", "Layer 3")
	b.see("Damaged Publish the same bytes again")
	b.inspect("layers")

	// A cache gets an index first, then one of its manifests, and then a layer of that.
	s.graphql(`mutation($url: String, $secret: String) { repositoryCreate(input: {namespace: "default", name: "cache", format: OCI, kind: REMOTE,
		upstream: {url: $url, username: "token", secret: $secret}}) { id } }`, map[string]any{"url": s.URL + "/default/oci", "secret": s.Token}, nil)
	for _, path := range []string{"manifests/1.0", "manifests/" + arm.Digest.String(), "blobs/" + base.Digest.String()} {
		s.expect(http.StatusOK, http.MethodGet, "/v2/default/cache/app/"+path, "")
	}
	b.open(repositories + "cache/packages/app/versions/" + index.Digest.String())
	b.see("linux/amd64 Not cached", "Attestation for linux/amd64 Not cached", "Size 301 KiB")
	b.click("linux/arm64")
	b.see("Layer 2 Not cached", "150 KiB", "Platforms linux/arm64")

	s.operate(fmt.Sprintf(`manifestsBulkDelete(input: {repository: "default/oci", image: "app", filter: {minSizeBytes: %d}})`, 600<<10))
	b.open("/namespaces/default/trash")
	b.see(size)

	for _, build := range []string{"20260101.000000-9", "20260102.000000-10"} {
		s.upload(http.MethodPut, "/maven/default/maven/a/b/1-SNAPSHOT/b-1-"+build+".jar", "application/java-archive", []byte(build))
	}
	b.open(repositories + "maven/packages/a:b")
	b.seeRows("Files", "b-1-20260102.000000-10.jar", "b-1-20260101.000000-9.jar")

	readme := "| Option | Default | Meaning | Since |\n|---|--:|---|---|\n| `maximumConnectionsForEachHost` | 16 | " + strings.Repeat("How many may be open. ", 9) + "| 1.0 |\n"
	s.npm("default/npm", "widget", "1.0.0", "latest", 1, map[string]any{"readme": readme})
	b.open(repositories + "npm/packages/widget")
	b.see("How many may be open")
	b.inspect("readme-table")
	b.look(phone)
	await[bool](b, `document.querySelector('.readme td code').getClientRects().length === 1 &&
		((box) => box.scrollWidth > box.clientWidth && getComputedStyle(box).overflowX === 'auto')(document.querySelector('.readme table').parentElement)`)
}
