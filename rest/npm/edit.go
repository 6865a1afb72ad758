package npm

import (
	"context"
	"net/http"

	"github.com/tidwall/gjson"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/trash"
)

// Clients edit a package by reading its packument and sending all of it back. Each handler here takes
// only the one thing that it is for.

const maxDeprecationLength = 4 << 10

// checkRevision keeps an edit from undoing what happened after the client read the packument.
func checkRevision(tx *catalog.Tx, revision string) error {
	switch {
	case !exists(tx):
		return errNoPackage(tx.PackageName)
	case revision != revisionOf(tx.Package.ID, tx.Package.Revision):
		return fault.New(fault.Conflict, "%s has changed since revision %.50q was read; run the command again", tx.PackageName, revision)
	}
	return nil
}

func (s *server) deprecate(w http.ResponseWriter, r *request, document object) error {
	sent := document.child("versions")
	return s.change(w, r, http.StatusOK, func(ctx context.Context, tx *catalog.Tx) error {
		if document.has("_rev") {
			if err := checkRevision(tx, document.text("_rev")); err != nil {
				return err
			}
		}
		versions, err := tx.Versions(ctx)
		if err != nil {
			return err
		}
		live := make(map[string]*catalog.Version, len(versions))
		for i := range versions {
			live[versions[i].Name] = &versions[i].Version
		}
		for _, each := range sent {
			if live[each.key] == nil {
				return errNoTarball()
			}
			if err := setDeprecation(ctx, tx, live[each.key], parseObject(each.raw).get("deprecated")); err != nil {
				return err
			}
		}
		return nil
	})
}

func setDeprecation(ctx context.Context, tx *catalog.Tx, version *catalog.Version, notice gjson.Result) error {
	if !notice.Exists() {
		return nil
	}
	manifest := parseObject(string(version.Metadata))
	switch current := manifest.get("deprecated"); {
	case notice.String() == current.String():
		return nil
	case notice.String() == "", notice.Type == gjson.False:
		manifest.remove("deprecated")
	case notice.Type != gjson.String && notice.Type != gjson.True, len(notice.Str) > maxDeprecationLength:
		return fault.New(fault.Invalid, `"deprecated" must be a message of at most %d bytes`, maxDeprecationLength)
	default:
		manifest.set("deprecated", notice.Raw)
	}
	return tx.SetVersionMetadata(ctx, version, []byte(manifest.String()))
}

// star changes the caller's own star, so it needs no revision.
func (s *server) star(w http.ResponseWriter, r *request, document object) error {
	return s.change(w, r, http.StatusOK, func(ctx context.Context, tx *catalog.Tx) error {
		if !exists(tx) {
			return errNoPackage(r.name)
		}
		stars := parseObject(string(tx.Package.Metadata))
		stars.remove(r.principal.Name)
		if document.child("users").get(r.principal.Name).Bool() {
			stars.add(r.principal.Name, "true")
		}
		return tx.SetPackageMetadata(ctx, []byte(stars.String()))
	})
}

// unpublishVersions deletes the versions that the body lacks. It ignores the client's new choice of
// latest, which may be a prerelease, and would keep a restore from bringing the tag back.
func (s *server) unpublishVersions(w http.ResponseWriter, r *request) error {
	return s.readDocument(r, nil, func(document object) error { return s.keepOnly(w, r, document) })
}

func (s *server) keepOnly(w http.ResponseWriter, r *request, document object) error {
	kept := document.get("versions").Map()
	switch {
	case !document.has("versions") && document.has("maintainers"):
		return fault.New(fault.Unsupported, "packages have no owners here: roles on the repository say who may publish")
	case !document.get("versions").IsObject():
		return fault.New(fault.Invalid, `the body needs "versions", an object with those that stay`)
	}
	return s.change(w, r, http.StatusOK, func(ctx context.Context, tx *catalog.Tx) error {
		if err := checkRevision(tx, r.item); err != nil {
			return err
		}
		versions, err := tx.Versions(ctx)
		if err != nil {
			return err
		}
		for _, version := range versions {
			if kept[version.Name].Exists() {
				continue
			}
			if err := trash.In(tx).Version(ctx, version.Name); err != nil {
				return err
			}
		}
		return nil
	})
}

// confirmUnpublished answers the last step of an unpublish, when the tarball has gone with its version.
// It deletes nothing: a version that is live by now was published again in between.
func (s *server) confirmUnpublished(w http.ResponseWriter, r *request) error {
	ref, err := parseFileName(r.name, r.item)
	if err != nil {
		return err
	}
	if _, err := s.Catalog.Version(r.Context(), r.target(), ref.Version); err == nil {
		return fault.New(fault.Conflict, "%s@%s is published, and its tarball goes only with it: use npm unpublish", r.name, ref.Version)
	} else if !fault.Is(err, fault.NotFound) {
		return err
	}
	acknowledge(w, http.StatusOK)
	return nil
}

func (s *server) unpublishPackage(w http.ResponseWriter, r *request) error {
	return s.change(w, r, http.StatusOK, func(ctx context.Context, tx *catalog.Tx) error {
		if err := checkRevision(tx, r.item); err != nil {
			return err
		}
		return trash.In(tx).Package(ctx)
	})
}
