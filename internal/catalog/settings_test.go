package catalog_test

import (
	"strings"
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestNames(t *testing.T) {
	s := newShelf(t)
	create := func(name string) (namespace, repository error) {
		return errorOf(s.Catalog.CreateNamespace(t.Context(), testkit.Actor(), catalog.NewNamespace{Slug: name})),
			errorOf(s.Catalog.CreateRepository(t.Context(), testkit.Actor(), s.Namespace.ID, catalog.NewRepository{Name: name, Format: "TEST"}))
	}
	for _, name := range []string{"", "Upper", "a..b", "-a", "a/b", "a\x00", "a\n", "é", strings.Repeat("a", 64)} {
		namespace, repository := create(name)
		expectFault(t, namespace, fault.Invalid)
		expectFault(t, repository, fault.Invalid)
		expectFault(t, errorOf(s.Catalog.Namespace(t.Context(), name)), fault.NotFound)
		expectFault(t, errorOf(s.Catalog.Repository(t.Context(), "acme", name)), fault.NotFound)
	}
	for _, name := range []string{"a.b_c-0", strings.Repeat("a", 63)} {
		if namespace, repository := create(name); namespace != nil || repository != nil {
			t.Fatalf("%s: %v, %v", name, namespace, repository)
		}
		namespace, repository := create(name)
		expectFault(t, namespace, fault.Conflict)
		expectFault(t, repository, fault.Conflict)
	}
}

func TestWritesGoByTheSettingsUnderTheLock(t *testing.T) {
	// The shelf keeps the repository as it first was, as a request with a slow body does.
	s := newShelf(t)
	s.put("lib", "1", "jar", []byte("1"))
	for _, state := range []catalog.NamespaceState{catalog.Frozen, catalog.Blocked} {
		s.updateNamespace(func(n *catalog.Namespace) { n.State = state })
		expectFault(t, s.publish(s.file("lib", "2", "jar", []byte("2"))), fault.ReadOnly, strings.ToLower(string(state)))
		if got := testkit.Must(s.Catalog.Repository(t.Context(), "acme", "one"))(t).Namespace.State; got != state {
			t.Errorf("the namespace is %s, want %s", got, state)
		}
	}
	s.updateNamespace(func(n *catalog.Namespace) { n.State = catalog.Active })

	update := func(change func(*catalog.RepositorySettings)) error {
		return errorOf(s.Catalog.UpdateRepository(t.Context(), testkit.Actor(), s.repository, change))
	}
	expectFault(t, update(func(r *catalog.RepositorySettings) { r.ImmutableTags = []string{"{v"} }), fault.Invalid)
	testkit.Check(t, update(func(r *catalog.RepositorySettings) { r.VersionPolicy = catalog.SnapshotsOnly }))
	expectFault(t, s.publish(s.file("lib", "2", "jar", []byte("2"))), fault.Invalid, "only snapshots")
	s.expectCounters(1, 1, 1, 1)
}
