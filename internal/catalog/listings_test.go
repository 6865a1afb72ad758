package catalog_test

import (
	"testing"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/testkit"
)

func TestListingFollowsTheLatestVersion(t *testing.T) {
	s := newShelf(t)
	publish := func(version string, prerelease bool, tags ...catalog.NewTag) int64 {
		publication := s.file("lib", version, "lib.tgz", []byte(version))
		publication.Version.Prerelease, publication.Tags = prerelease, tags
		publication.Listing = &catalog.Listing{Description: "about " + version, Keywords: []string{version}}
		testkit.Check(t, s.publish(publication))
		return testkit.Must(s.Catalog.Version(t.Context(), s.repository.Target("lib"), version))(t).ID
	}
	expect := func(after, version string) {
		t.Helper()
		page, _, err := s.Catalog.SearchListings(t.Context(), s.repository, catalog.ListingSearch{Words: []string{"about", version}, Limit: 1})
		if err != nil || len(page) != 1 || page[0].Version != version || page[0].Description != "about "+version || page[0].Keywords[0] != version {
			t.Errorf("after %s: got %+v, %v; want the listing of %s", after, page, err, version)
		}
	}

	publish("3", false)
	publish("2", false)
	expect("a backport", "3")
	publish("4", true, catalog.NewTag{Name: "next"})
	expect("a tagged preview", "3")
	oldest := publish("1", false)
	testkit.Check(t, s.write("lib", func(tx *catalog.Tx) error {
		return tx.SetTag(t.Context(), catalog.NewTag{Name: "latest"}, &catalog.Version{ID: oldest, Name: "1"})
	}))
	expect("moving the tag", "1")
	s.trash("lib", "1")
	expect("deleting the tagged version", "3")
	s.trash("lib", "3")
	s.trash("lib", "2")
	expect("deleting every release", "4")
	testkit.Check(t, s.write("lib", func(tx *catalog.Tx) error { return errorOf(tx.RestoreVersions(t.Context(), []int64{oldest}, 0)) }))
	expect("a restore", "1")
}
