package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/accounting"
	"github.com/purser-registry/purser/internal/testkit"
)

// trial does each step to a namespace and to the model, which also says how the server must answer.
type trial struct {
	*tenant
	*model
	draws       *rapid.T
	namespaceID int64
}

func TestBooksMatchTheModel(t *testing.T) {
	t.Parallel()
	n, trials := startNode(t), 0
	rapid.Check(t, func(draws *rapid.T) {
		trials++
		x := &trial{tenant: n.newTenant(draws, fmt.Sprint("trial", trials)), model: newModel(), draws: draws}
		x.namespaceID = testkit.Must(n.Catalog.Namespace(t.Context(), x.slug))(t).ID
		filesBefore := n.storedFiles()
		steps := x.steps()
		for range 80 {
			step := steps[evenly(draws, len(steps))]
			draws.Log(step.name)
			step.run()
			x.checkBooks()
			x.checkTrash()
		}
		x.checkDownloads()
		x.emptyNamespace()
		if left := n.storedFiles() - filesBefore; left != 0 {
			draws.Fatalf("%d files are left on disk", left)
		}
	})
}

// evenly draws a number below n. The library's own favour the lowest.
func evenly(draws *rapid.T, n int) int {
	return int(rapid.Uint64().Draw(draws, "choice") * 0x9e3779b97f4a7c15 >> 33 % uint64(n))
}

func pick[T any](x *trial, choices ...T) T { return choices[evenly(x.draws, len(choices))] }

type step struct {
	name string
	run  func()
}

// steps repeats each as often as its weight.
func (x *trial) steps() (steps []step) {
	for _, each := range []struct {
		weight int
		name   string
		run    func()
	}{
		{8, "Maven PUT", x.mavenPut}, {3, "Maven DELETE", x.mavenDelete},
		{5, "npm publish", x.npmPut}, {2, "npm unpublish", x.npmDelete},
		{8, "push an image", x.pushImage}, {5, "push an index", x.pushIndex}, {3, "sign", x.sign}, {2, "mount", x.mount},
		{1, "upload with a wrong digest", x.uploadCorrupt}, {2, "delete a blob", x.deleteBlob}, {3, "delete a manifest", x.deleteManifest},
		{2, "set the quota", x.setQuota}, {2, "fold", x.fold}, {1, "download", x.checkDownloads},
		{6, "bulk delete", x.bulkDelete}, {4, "delete, push again and undo", x.pushBeforeUndo}, {1, "delete a repository", x.deleteRepository},
		{6, "restore", x.restoreOne}, {2, "undo", x.undo}, {3, "purge", x.purgeOne}, {1, "collect", x.collect},
	} {
		steps = append(steps, slices.Repeat([]step{{each.name, each.run}}, each.weight)...)
	}
	return steps
}

func (c *tenant) figures() (figures statistics) {
	namespace := c.graphql(`{ namespace(slug: %q) {
		statistics { componentsCount deduplicatedSizeBytes trashedBytes unreferencedBytes }
		repositories { nodes { name statistics { artifactsCount sizeBytes } } } } }`, c.slug)
	if err := json.Unmarshal([]byte(namespace.Get("statistics").Raw), &figures); err != nil {
		c.t.Fatalf("%v", err)
	}
	figures.Repositories = map[string]repositoryStatistics{}
	for _, each := range namespace.Get("repositories.nodes").Array() {
		figures.Repositories[each.Get("name").Str] = repositoryStatistics{each.Get("statistics.artifactsCount").Int(), each.Get("statistics.sizeBytes").Int()}
	}
	return figures
}

func (x *trial) checkBooks() {
	if got, want := x.figures(), x.statistics(); !reflect.DeepEqual(got, want) {
		x.t.Fatalf("the server has\n%+v\nand the model\n%+v", got, want)
	}
	if drifts, err := accounting.Recount(x.draws.Context(), x.Pool, x.namespaceID); err != nil || len(drifts) > 0 {
		x.t.Fatalf("a recount gives %v, %v", drifts, err)
	}
}

// pathOf is where an item with content is downloaded.
func (x *trial) pathOf(i *item) string {
	switch pkg := i.parent; i.kind {
	case versionKind:
		return x.ociPath(pkg.parent.name, pkg.name, "manifests/"+i.name)
	case holdKind:
		return x.ociPath(pkg.parent.name, pkg.name, "blobs/"+digestOf(i.content))
	}
	version, pkg, repository := i.parent.name, i.parent.parent.name, i.parent.parent.parent.name
	switch formatOf(repository) {
	case "MAVEN":
		return x.mavenPath(repository, pkg, version, i.name)
	case "NPM":
		return x.npmPath(repository, pkg) + "/-/" + i.name
	}
	return x.ociPath(repository, pkg, "blobs/"+digestOf(i.content))
}

// checkDownloads requires all that is live to come back intact, and nothing that is only in the trash.
func (x *trial) checkDownloads() {
	served := map[string]string{}
	for _, each := range x.root.where(func(i *item) bool { return i.content != "" }) {
		if path := x.pathOf(each); each.visible() {
			served[path] = each.content
		} else if served[path] == "" {
			served[path] = ""
		}
	}
	for _, path := range slices.Sorted(maps.Keys(served)) {
		if got := x.get(path); served[path] == "" {
			x.expect(got, http.StatusNotFound)
		} else if got.status != http.StatusOK || got.body != served[path] {
			x.t.Fatalf("%s: status %d with %d bytes, want %d bytes", path, got.status, len(got.body), len(served[path]))
		}
	}
}

// place picks a repository of a format, which is nil while in the trash, and a package's name. The
// first of each is the likelier, so that steps meet.
func (x *trial) place(format string) (repository *item, repositoryName, pkg string) {
	names := slices.DeleteFunc(repositoryNames(), func(name string) bool { return formatOf(name) != format })
	repositoryName, pkg = pick(x, append(names, names[0], names[0])...), pick(x, "app", "app", "app", "lib")
	if format == "MAVEN" {
		pkg = "org:" + pkg
	}
	return x.root.live(repositoryName), repositoryName, pkg
}

// admitted checks the answer to an upload, and reports whether it was to be accepted. refusal is
// the status for a fault of its own, or 0.
func (x *trial) admitted(got answer, repository *item, refusal int, content string) bool {
	x.t.Helper()
	switch {
	case repository == nil:
		x.expect(got, http.StatusNotFound)
	case refusal != 0:
		x.expect(got, refusal)
	case !x.store(content):
		// Each protocol has the status whose message its clients show.
		if x.expect(got, http.StatusRequestEntityTooLarge, http.StatusForbidden); !strings.Contains(got.body, "its quota is") {
			x.t.Fatalf("%s: the refusal does not name the quota: %s", got.request, got.body)
		}
	default:
		x.expect(got, http.StatusCreated)
		return true
	}
	return false
}

func statusIf(holds bool, status int) int {
	if holds {
		return status
	}
	return 0
}

// deleted checks the answer to a delete of an item, which may be nil, and moves that to the trash.
func (x *trial) deleted(got answer, status int, i *item) {
	x.t.Helper()
	if i == nil {
		x.expect(got, http.StatusNotFound)
		return
	}
	x.expect(got, status)
	x.trash(i)
}

func (x *trial) mavenPut() {
	repository, name, pkg := x.place("MAVEN")
	version, content := pick(x, "1.0", "2-SNAPSHOT"), pick(x, sharedContents()...)
	file := mavenFile(pkg, version, pick(x, ".jar", ".pom"))
	existing := repository.live(pkg).live(version).live(file)
	conflict := existing != nil && existing.content != content && !strings.HasSuffix(version, "SNAPSHOT")
	if x.admitted(x.send(http.MethodPut, x.mavenPath(name, pkg, version, file), "", content), repository, statusIf(conflict, http.StatusConflict), content) {
		repository.ensure(packageKind, pkg).ensure(versionKind, version).ensure(fileKind, file).content = content
	}
}

func (x *trial) mavenDelete() {
	repository, name, pkg := x.place("MAVEN")
	version := pick(x, "1.0", "2-SNAPSHOT")
	file, target := pick(x, "", mavenFile(pkg, version, ".jar"), mavenFile(pkg, version, ".pom")), repository.live(pkg).live(version)
	// A version goes in place of its last file.
	if file != "" && (target.live(file) == nil || len(target.liveContents(fileKind)) > 1) {
		target = target.live(file)
	}
	x.deleted(x.delete(x.mavenPath(name, pkg, version, file)), http.StatusNoContent, target)
}

func (x *trial) npmPut() {
	repository, name, pkg := x.place("NPM")
	version, content := pick(x, "1.0.0", "2.0.0", "3.0.0"), pick(x, sharedContents()...)
	conflict := statusIf(repository.live(pkg).live(version) != nil, http.StatusConflict)
	if x.admitted(x.npmPublish(name, pkg, version, content), repository, conflict, content) {
		repository.ensure(packageKind, pkg).ensure(versionKind, version).ensure(fileKind, npmFile(pkg, version)).content = content
	}
}

func (x *trial) npmDelete() {
	repository, name, pkg := x.place("NPM")
	switch versions := repository.live(pkg).liveContents(versionKind); {
	case len(versions) == 0:
		x.deleted(x.npmUnpublish(name, pkg, ""), http.StatusOK, nil)
	case len(versions) == 1 || pick(x, true, false):
		x.deleted(x.npmUnpublish(name, pkg, ""), http.StatusOK, repository.live(pkg))
	default:
		version := pick(x, versions...)
		x.deleted(x.npmUnpublish(name, pkg, version.name), http.StatusOK, version)
	}
}

func holdName(content string) string { return "hold " + digestOf(content) }

func hold(repository *item, image, content string) {
	repository.ensure(packageKind, image).ensure(holdKind, holdName(content)).content = content
}

func (x *trial) pushImage() {
	repository, name, image := x.place("OCI")
	config, layer := sharedContents()[0], pick(x, sharedContents()...)
	for _, part := range []string{config, layer} {
		if pick(x, true, true, true, false) && x.admitted(x.ociUpload(name, image, part, digestOf(part), pick(x, true, false)), repository, 0, part) {
			hold(repository, image, part)
		}
	}
	if pick(x, true, true, true, true, false) {
		x.putImage(repository, name, image, pick(x, imageOf, imageOf, foreignImageOf)(config, layer))
	}
}

func (x *trial) sign() {
	repository, name, image := x.place("OCI")
	x.putImage(repository, name, image, signatureOf(sharedContents()[0], x.manifestOf(repository, image)))
}

// putImage pushes a manifest that lists no others, over whatever blobs the image has.
func (x *trial) putImage(repository *item, name, image, manifest string) {
	// What the image's trash reaches will do too, except for a foreign layer, which is then left out.
	reached := repository.reached(func(i *item) bool { return i.parent.name == image || i.parent.parent.name == image })
	served := repository.live(image).reached((*item).visible)
	parts := slices.DeleteFunc(sharedContents(), func(part string) bool {
		mentions := strings.Count(manifest, digestOf(part))
		if strings.Contains(manifest, "foreign") && gjson.Get(manifest, "layers.0.digest").Str == digestOf(part) && !served[part] {
			mentions--
		}
		return mentions == 0
	})
	if version := x.putManifest(repository, name, image, manifest, slices.ContainsFunc(parts, func(part string) bool { return !reached[part] })); version != nil {
		for _, part := range parts {
			version.ensure(fileKind, digestOf(part)).content = part
			version.parent.live(holdName(part)).remove()
		}
	}
}

// manifestOf picks a manifest that an image has, in the trash or not, or now and then one that it may lack.
func (x *trial) manifestOf(repository *item, image string) string {
	manifests := []string{imageOf(sharedContents()[0], sharedContents()[1])}
	for _, each := range repository.contents() {
		for _, version := range each.where(func(i *item) bool { return each.name == image && isVersion(i) }) {
			manifests = append(manifests, version.content, version.content)
		}
	}
	return pick(x, manifests...)
}

func (x *trial) pushIndex() {
	repository, name, image := x.place("OCI")
	manifests := []string{x.manifestOf(repository, image), x.manifestOf(repository, image)}[:pick(x, 1, 2)]
	var children []*item
	for _, manifest := range manifests {
		children = append(children, repository.live(image).latest(digestOf(manifest)))
	}
	if index := x.putManifest(repository, name, image, indexOf(manifests...), slices.Contains(children, nil)); index != nil {
		index.lists = children
		index.revive(false)
	}
}

// putManifest returns the version if the push was to be accepted. Tags move no figure, so the model has none, and pushBeforeUndo checks them.
func (x *trial) putManifest(repository *item, name, image, manifest string, incomplete bool) *item {
	if !x.admitted(x.ociPut(name, image, pick(x, "", "", "latest", "stable"), manifest), repository, statusIf(incomplete, http.StatusBadRequest), manifest) {
		return nil
	}
	if known := repository.live(image).latest(digestOf(manifest)); known != nil {
		known.revive(false)
	}
	version := repository.ensure(packageKind, image).ensure(versionKind, digestOf(manifest))
	version.content = manifest
	return version
}

func (x *trial) mount() {
	repository, name, image := x.place("OCI")
	source, sourceName, sourceImage := x.place("OCI")
	content := pick(x, sharedContents()...)
	absent := statusIf(!source.live(sourceImage).reached((*item).visible)[content], http.StatusAccepted)
	if x.admitted(x.ociMount(name, image, content, sourceName, sourceImage), repository, absent, content) {
		hold(repository, image, content)
	}
}

func (x *trial) uploadCorrupt() {
	repository, name, image := x.place("OCI")
	content := pick(x, sharedContents()...)
	x.admitted(x.ociUpload(name, image, content+"!", digestOf(content), pick(x, true, false)), repository, http.StatusBadRequest, "")
}

func (x *trial) deleteBlob() {
	repository, name, image := x.place("OCI")
	content := pick(x, sharedContents()...)
	switch got := x.delete(x.ociPath(name, image, "blobs/"+digestOf(content))); {
	case repository.live(image).reached(func(i *item) bool { return i.kind == fileKind && i.visible() })[content]:
		x.expect(got, http.StatusMethodNotAllowed)
	case repository.live(image).live(holdName(content)) != nil:
		x.expect(got, http.StatusAccepted)
		repository.live(image).live(holdName(content)).remove()
	default:
		x.expect(got, http.StatusAccepted, http.StatusNotFound)
	}
}

func (x *trial) deleteManifest() {
	repository, name, image := x.place("OCI")
	if pick(x, false, false, true) {
		x.expect(x.delete(x.ociPath(name, image, "manifests/stable")), http.StatusAccepted, http.StatusNotFound)
	}
	digest := digestOf(x.manifestOf(repository, image))
	got, version := x.delete(x.ociPath(name, image, "manifests/"+digest)), repository.live(image).live(digest)
	if version != nil && slices.ContainsFunc(version.parents(), (*item).visible) {
		x.expect(got, http.StatusConflict)
	} else {
		x.deleted(got, http.StatusAccepted, version)
	}
}

// setQuota mostly lifts it, and otherwise puts it near what is used.
func (x *trial) setQuota() {
	limit := "null"
	if x.quota = 0; pick(x, false, false, true) {
		x.quota = max(1, sizeOf(x.stored)+pick[int64](x, -1, 0, 1_000, 17_000))
		limit = fmt.Sprint(x.quota)
	}
	x.graphql(`mutation { namespaceUpdate(slug: %q, input: {quotaBytes: %s}) { id } }`, x.slug, limit)
}

func (x *trial) fold() {
	if _, err := x.Bookkeeper.Fold(x.draws.Context()); err != nil {
		x.t.Fatalf("%v", err)
	}
}
