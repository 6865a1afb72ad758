package main

import (
	"iter"
	"slices"

	"github.com/tidwall/gjson"
)

// item is a repository, package, version or file in the model, which keeps no counters: it works
// every figure out from this tree.
type item struct {
	kind, name string
	parent     *item
	inside     []*item
	// content is a file's bytes, or a manifest's.
	content string
	// lists are the manifests that an index lists.
	lists []*item
	// trashedAt is 0 for an item that has not been deleted itself.
	trashedAt int
	// tombstone and operation are the server's IDs for its deletion, once they are known.
	tombstone, operation string
}

// The kinds are those of tombstones, and a hold: a file directly in a package.
const (
	repositoryKind = "REPOSITORY"
	packageKind    = "PACKAGE"
	versionKind    = "VERSION"
	fileKind       = "FILE"
	holdKind       = "HOLD"
)

// live returns what has a name inside i, or nil. Like the other searches it allows for a nil i.
func (i *item) live(name string) *item {
	if found := i.latest(name); found != nil && found.trashedAt == 0 {
		return found
	}
	return nil
}

// latest is live, or failing that what last had the name.
func (i *item) latest(name string) (found *item) {
	for _, each := range i.contents() {
		if each.name == name && (found == nil || found.trashedAt != 0 && (each.trashedAt == 0 || each.trashedAt > found.trashedAt)) {
			found = each
		}
	}
	return found
}

func (i *item) contents() []*item {
	if i == nil {
		return nil
	}
	return slices.Clone(i.inside)
}

func (i *item) liveContents(kind string) []*item {
	return slices.DeleteFunc(i.contents(), func(each *item) bool { return each.trashedAt != 0 || each.kind != kind })
}

// ensure is live, but makes the item if need be.
func (i *item) ensure(kind, name string) *item {
	if i.live(name) == nil {
		i.adopt(&item{kind: kind, name: name})
	}
	return i.live(name)
}

func (i *item) adopt(child *item) { child.parent, i.inside = i, append(i.inside, child) }

func (i *item) remove() {
	if i != nil {
		i.parent.inside = slices.DeleteFunc(i.parent.inside, func(each *item) bool { return each == i })
	}
}

// all yields everything below i, the trash included.
func (i *item) all() iter.Seq[*item] {
	return func(yield func(*item) bool) {
		for queue := i.contents(); len(queue) > 0; queue = append(queue[1:], queue[0].inside...) {
			if !yield(queue[0]) {
				return
			}
		}
	}
}

func (i *item) where(holds func(*item) bool) []*item {
	return slices.DeleteFunc(slices.Collect(i.all()), func(each *item) bool { return !holds(each) })
}

func (i *item) visible() bool { return i == nil || i.trashedAt == 0 && i.parent.visible() }

func anyItem(*item) bool { return true }

func isVersion(i *item) bool { return i.kind == versionKind }

// reached returns the distinct contents of the items below i that count.
func (i *item) reached(counts func(*item) bool) map[string]bool {
	contents := map[string]bool{}
	for _, each := range i.where(counts) {
		if each.content != "" {
			contents[each.content] = true
		}
	}
	return contents
}

// parents returns the indexes that list a manifest, in the trash or not.
func (i *item) parents() []*item {
	return i.parent.where(func(index *item) bool { return slices.Contains(index.lists, i) })
}

// revive takes an item out of the trash, and with an index whatever now has its children's names.
// A restore, unlike a push, also brings the signatures that went with it or after it.
func (i *item) revive(withSignatures bool) {
	operation, trashedAt := i.operation, i.trashedAt
	i.trashedAt, i.tombstone, i.operation = 0, "", ""
	for position, child := range i.lists {
		i.lists[position] = i.parent.latest(child.name)
		i.lists[position].revive(withSignatures)
	}
	for _, other := range i.parent.contents() {
		signs := isVersion(other) && gjson.Get(other.content, "subject.digest").Str == i.name
		if withSignatures && signs && trashedAt != 0 && (other.trashedAt > trashedAt || operation != "" && other.operation == operation) && i.parent.live(other.name) == nil {
			other.revive(true)
		}
	}
}

func sizeOf(contents map[string]bool) (size int64) {
	for content := range contents {
		size += int64(len(content))
	}
	return size
}

// model is one namespace.
type model struct {
	root *item
	// stored is every content that has been accepted and not collected.
	stored map[string]bool
	// quota is 0 where there is none.
	quota int64
	clock int
}

func newModel() *model {
	m := &model{root: &item{}, stored: map[string]bool{}}
	for _, name := range repositoryNames() {
		m.root.ensure(repositoryKind, name)
	}
	return m
}

func (m *model) trash(i *item) {
	m.clock++
	i.trashedAt = m.clock
}

// store reports whether the quota admits content, and if so stores it.
func (m *model) store(content string) bool {
	if !m.stored[content] && m.quota != 0 && sizeOf(m.stored)+int64(len(content)) > m.quota {
		return false
	}
	m.stored[content] = true
	return true
}

// statistics are the figures of a namespace and of its live repositories.
type statistics struct {
	ComponentsCount, DeduplicatedSizeBytes, TrashedBytes, UnreferencedBytes int64
	Repositories                                                            map[string]repositoryStatistics
}

type repositoryStatistics struct{ ArtifactsCount, SizeBytes int64 }

func (m *model) statistics() statistics {
	reached := sizeOf(m.root.reached(anyItem))
	figures := statistics{
		ComponentsCount: int64(len(m.root.where(isVersion))), DeduplicatedSizeBytes: sizeOf(m.stored),
		TrashedBytes: reached - sizeOf(m.root.reached((*item).visible)), UnreferencedBytes: sizeOf(m.stored) - reached,
		Repositories: map[string]repositoryStatistics{},
	}
	for _, repository := range m.root.liveContents(repositoryKind) {
		artifacts := repository.where(func(each *item) bool { return isVersion(each) && each.visible() })
		figures.Repositories[repository.name] = repositoryStatistics{int64(len(artifacts)), sizeOf(repository.reached(anyItem))}
	}
	return figures
}
