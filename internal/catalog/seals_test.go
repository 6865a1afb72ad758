package catalog_test

import (
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestASealOutlastsItsVersion(t *testing.T) {
	s := newShelf(t)
	publish := func(on shelf, version, text string) error {
		publication := on.file("lib", version, "lib.zip", []byte(text))
		publication.Files[0].Seal = text
		return on.publish(publication)
	}
	testkit.Check(t, publish(s, "1", "first"))
	s.trash("lib", "1")
	expectFault(t, publish(s, "1", "second"), fault.Conflict, "never changes")
	expectFault(t, s.Catalog.CheckSeal(t.Context(), s.repository.Target("lib"), "1", catalog.NewFile{Name: "lib.zip", Seal: "second"}), fault.Conflict)
	testkit.Check(t, publish(s, "1", "first"))
	testkit.Check(t, publish(s, "2", "second"))
	testkit.Check(t, publish(s.another("two", catalog.RepositorySettings{}), "1", "second"))
	s.CheckBooks()
}
