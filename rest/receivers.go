package rest

import (
	"cmp"
	"slices"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// A virtual repository may send releases to one member and prereleases to another, so that a package lies in both.

// Route points the call at the repository that has a version, or else at the one that takes it.
func (g *Registry) Route(r *Call, pkg string, version *catalog.NewVersion) error {
	if version.Prerelease {
		r.Repository = r.receivers[len(r.receivers)-1]
	}
	return g.Locate(r, pkg, version.Name)
}

// Locate points the call at the repository that has a version, if one does.
func (g *Registry) Locate(r *Call, pkg, version string) error {
	holders, err := r.holders(func(receiver *catalog.Repository) error {
		_, err := g.Catalog.Version(r.Context(), receiver.Target(pkg), version)
		return err
	})
	r.Repository = holders[0]
	return err
}

// Holders returns the repositories that take the call's changes and have a package, or else the call's own.
func (g *Registry) Holders(r *Call, pkg string) ([]*catalog.Repository, error) {
	return r.holders(func(receiver *catalog.Repository) error {
		_, err := g.Catalog.Package(r.Context(), receiver.Target(pkg))
		return err
	})
}

func (r *Call) holders(find func(*catalog.Repository) error) (holders []*catalog.Repository, err error) {
	if len(r.receivers) > 1 {
		holders = slices.DeleteFunc(slices.Clone(r.receivers), func(receiver *catalog.Repository) bool {
			missing := find(receiver)
			err = cmp.Or(err, fault.Unless(fault.NotFound, missing))
			return missing != nil
		})
	}
	if len(holders) == 0 {
		holders = append(holders, r.Repository)
	}
	return holders, err
}
