package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// trashed returns the items that have a tombstone, oldest first.
func (m *model) trashed() []*item {
	items := m.root.where(func(i *item) bool { return i.trashedAt != 0 })
	slices.SortFunc(items, func(a, b *item) int { return a.trashedAt - b.trashedAt })
	return items
}

// restore returns the outcome that the server must report.
func (m *model) restore(i *item) string {
	successor := i.parent.live(i.name)
	switch {
	case !i.parent.visible():
		return "BLOCKED"
	case successor == nil:
		i.revive(true)
	case i.kind != packageKind || !m.merge(i, successor):
		return "CONFLICT"
	}
	return "APPLIED"
}

// merge moves a package's contents into its successor, unless none of its versions would be live there.
func (m *model) merge(old, successor *item) bool {
	if !slices.ContainsFunc(old.liveContents(versionKind), func(i *item) bool { return i.content != "" || successor.live(i.name) == nil }) {
		return false
	}
	twins := map[*item]*item{}
	for _, each := range old.contents() {
		if clash := successor.live(each.name); clash != nil && each.trashedAt == 0 && each.content != "" {
			twins[each] = clash
			for _, layer := range each.contents() {
				clash.ensure(fileKind, layer.name).content = layer.content
			}
			continue
		} else if clash != nil && each.trashedAt == 0 {
			m.trash(each)
		}
		successor.adopt(each)
	}
	for index := range successor.all() {
		for position, child := range index.lists {
			index.lists[position] = cmp.Or(twins[child], child)
		}
	}
	old.remove()
	return true
}

// purge returns the outcome that the server must report.
func (x *trial) purge(i *item) string {
	if isVersion(i) && len(i.parents()) > 0 {
		return "BLOCKED"
	}
	if i.remove(); i.kind == repositoryKind {
		x.createRepository(i.name)
		x.root.ensure(repositoryKind, i.name)
	}
	return "APPLIED"
}

// label is how the list of the trash describes an item.
func (i *item) label() string {
	var names []string
	for each := i; each.parent != nil; each = each.parent {
		names = append(names, each.name)
	}
	slices.Reverse(names)
	return i.kind + " " + strings.Join(names, " ")
}

// checkTrash requires the same items in both, and learns the IDs of new tombstones.
func (x *trial) checkTrash() {
	listed := map[string]string{}
	for _, each := range x.graphql(`{ namespace(slug: %q) { tombstones(first: 200) { nodes { id kind repository package version name } } } }`, x.slug).Get("tombstones.nodes").Array() {
		names := []string{strings.TrimPrefix(each.Get("repository").Str, x.slug+"/"), each.Get("package").Str, each.Get("version").Str, each.Get("name").Str}
		if kind := each.Get("kind").Str; kind != "TAG" {
			listed[each.Get("id").Str] = kind + " " + strings.Join(slices.Compact(strings.Fields(strings.Join(names, " "))), " ")
		}
	}
	// Oldest first, so that the IDs that are known are out of the way.
	for _, each := range x.trashed() {
		for id, label := range listed {
			if each.tombstone == "" && label == each.label() {
				each.tombstone = id
			}
		}
		if listed[each.tombstone] != each.label() {
			x.t.Fatalf("the trash lacks %s: %v", each.label(), listed)
		}
		delete(listed, each.tombstone)
	}
	if len(listed) > 0 {
		x.t.Fatalf("the trash also has %v", listed)
	}
}

func applied(operation gjson.Result) (names []string) {
	for _, name := range operation.Get(`entries.nodes.#(outcome=="APPLIED")#.name`).Array() {
		names = append(names, name.Str)
	}
	slices.Sort(names)
	return names
}

// bulkDelete previews a delete and then applies it or asks anew. Now and then it goes on to give the bytes back.
func (x *trial) bulkDelete() {
	repository, name, pkg := x.place(pick(x, "OCI", "OCI", "OCI", "MAVEN", "NPM"))
	within, kind, mutation, field, input := repository.live(pkg), versionKind, "versionsBulkDelete", "names", fmt.Sprintf("package: %q", pkg)
	cascade := false
	if pick(x, true, false, false) {
		within, kind, mutation, input = repository, packageKind, "packagesBulkDelete", ""
	} else if formatOf(name) == "OCI" {
		cascade = pick(x, true, false)
		mutation, field, input = "manifestsBulkDelete", "digests", fmt.Sprintf("image: %q, cascade: %t", pkg, cascade)
	}
	candidates := slices.DeleteFunc(within.liveContents(kind), func(i *item) bool { return kind == packageKind && len(i.liveContents(versionKind)) == 0 })
	if len(candidates) == 0 {
		return
	}
	chosen, selection := candidates, "all: true"
	if pick(x, true, true, false) {
		chosen = []*item{pick(x, candidates...), pick(x, candidates...)}
		selection = fmt.Sprintf("%s: [%q, %q]", field, chosen[0].name, chosen[1].name)
	}
	request := fmt.Sprintf("%s(input: {repository: \"%s/%s\", %s %s, dryRun: %%t})", mutation, x.slug, name, input, selection)
	reclaim := pick(x, true, false, false)
	if reclaim {
		x.collect()
	}

	preview := x.operate(request, true)
	x.checkBooks()
	// What a cascade adds depends on tags. The model still checks that no index loses a child to it.
	if cascade {
		chosen = append(chosen, slices.DeleteFunc(slices.Clone(candidates), func(i *item) bool { return !slices.Contains(applied(preview), i.name) })...)
	}
	var deletion gjson.Result
	if pick(x, true, false) {
		deletion = x.operate("operationApply(id: %s)", preview.Get("id").Raw)
	} else {
		deletion = x.operate(request, false)
	}
	want, reclaimable := x.trashAll(chosen, deletion.Get("id").Str), preview.Get("reclaimableBytes").Int()
	if !slices.Equal(applied(preview), want) || !slices.Equal(applied(deletion), want) || deletion.Get("reclaimableBytes").Int() != reclaimable {
		x.t.Fatalf("%s: want %v deleted; the preview was\n%s\nand the delete\n%s", request, want, preview.Raw, deletion.Raw)
	}
	if reclaim {
		x.reclaim(deletion.Get("id").Str, reclaimable)
	}
}

// trashAll deletes each of the items once no live index lists it, and returns the names of those that went.
func (m *model) trashAll(items []*item, operation string) (names []string) {
	for range items {
		for _, each := range items {
			if each.trashedAt == 0 && !slices.ContainsFunc(each.parents(), (*item).visible) {
				m.trash(each)
				each.operation, names = operation, append(names, each.name)
			}
		}
	}
	slices.Sort(names)
	return names
}

func (x *trial) reclaim(operation string, promised int64) {
	before := x.figures().DeduplicatedSizeBytes
	x.operate("operationPurge(id: %q)", operation)
	for _, each := range x.trashed() {
		if each.operation == operation {
			x.purge(each)
		}
	}
	x.collect()
	if fall := before - x.figures().DeduplicatedSizeBytes; fall != promised {
		x.t.Fatalf("storage fell by %d bytes, and the preview said %d", fall, promised)
	}
}

func (x *trial) deleteRepository() {
	if repository := x.root.live(pick(x, repositoryNames()...)); repository != nil {
		x.graphql(`mutation { repositoryDelete(path: "%s/%s", force: true) { id } }`, x.slug, repository.name)
		x.trash(repository)
	}
}

func (x *trial) expectOutcome(operation gjson.Result, i *item, want string) {
	x.t.Helper()
	if operation.Get("entries.nodes.0.outcome").Str != want {
		x.t.Fatalf("%s: want %s, got %s", i.label(), want, operation.Raw)
	}
}

func (x *trial) restoreOne() {
	if trashed := x.trashed(); len(trashed) > 0 {
		target := pick(x, trashed...)
		x.expectOutcome(x.operate("tombstonesRestore(ids: [%q])", target.tombstone), target, x.restore(target))
		x.checkDownloads()
	}
}

func (x *trial) undo() {
	trashed := slices.DeleteFunc(x.trashed(), func(i *item) bool { return i.operation == "" })
	if len(trashed) == 0 {
		return
	}
	x.undoOperation(pick(x, trashed...).operation)
}

// pushBeforeUndo deletes an image's manifests or the whole image, and pushes one of them again.
func (x *trial) pushBeforeUndo() {
	repository, name, image := x.place("OCI")
	manifests := slices.DeleteFunc(repository.live(image).liveContents(versionKind), func(i *item) bool { return i.lists != nil })
	if len(manifests) == 0 {
		return
	}
	tags := func() map[string]string {
		named := map[string]string{}
		for _, tag := range []string{"latest", "stable"} {
			if got := x.get(x.ociPath(name, image, "manifests/"+tag)); got.status == http.StatusOK {
				named[tag] = digestOf(got.body)
			}
		}
		return named
	}
	before, again := tags(), pick(x, manifests...).content
	chosen, request := repository.live(image).liveContents(versionKind), `manifestsBulkDelete(input: {repository: "%s/%s", image: %q, all: true})`
	if pick(x, true, false) {
		chosen, request = []*item{repository.live(image)}, `packagesBulkDelete(input: {repository: "%s/%s", names: [%q]})`
	}
	operation := x.operate(request, x.slug, name, image).Get("id").Str
	x.trashAll(chosen, operation)
	x.checkTrash()
	x.putImage(repository, name, image, again)
	maps.Copy(before, tags())
	if x.undoOperation(operation); !maps.Equal(tags(), before) {
		x.t.Fatalf("the tags are %v, want %v", tags(), before)
	}
}

func (x *trial) undoOperation(operation string) {
	x.operate("operationUndo(id: %q)", operation)
	for _, each := range slices.Backward(x.trashed()) {
		if each.operation == operation {
			x.restore(each)
		}
	}
	x.checkDownloads()
}

func (x *trial) purgeOne() {
	trashed := x.trashed()
	if len(trashed) == 0 {
		return
	}
	target, before := pick(x, trashed...), x.statistics().UnreferencedBytes
	promised := x.graphql(`{ namespace(slug: %q) { tombstones(first: 200) { nodes { id reclaimableBytes } } } }`, x.slug).
		Get(fmt.Sprintf("tombstones.nodes.#(id==%q).reclaimableBytes", target.tombstone)).Int()
	x.expectOutcome(x.operate("tombstonesPurge(ids: [%q])", target.tombstone), target, x.purge(target))
	if freed := x.statistics().UnreferencedBytes - before; freed != promised {
		x.t.Fatalf("purging %s freed %d bytes, and its tombstone said %d", target.label(), freed, promised)
	}
}

func (x *trial) collect() {
	x.operate("garbageCollect(namespace: %q)", x.slug)
	x.stored = x.root.reached(anyItem)
}

// emptyNamespace deletes, purges and collects everything, and requires every figure to end at zero.
func (c *tenant) emptyNamespace() {
	for name := range c.figures().Repositories {
		c.graphql(`mutation { repositoryDelete(path: "%s/%s", force: true) { id } }`, c.slug, name)
	}
	c.operate("trashEmpty(namespace: %q)", c.slug)
	c.operate("garbageCollect(namespace: %q)", c.slug)
	// A collection skips the blobs that a sweep has locked, so this waits for that to commit.
	if _, err := c.Pool.Exec(context.Background(), `BEGIN; LOCK blobs IN SHARE MODE; COMMIT`); err != nil {
		c.t.Fatalf("%v", err)
	}
	if left := c.figures(); !reflect.DeepEqual(left, statistics{Repositories: map[string]repositoryStatistics{}}) {
		c.t.Fatalf("an emptied namespace has %+v", left)
	}
}
