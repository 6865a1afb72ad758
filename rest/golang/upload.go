package golang

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
	modzip "golang.org/x/mod/zip"

	"github.com/purser-registry/purser/internal/blob"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/rest"
)

// parseUpload takes capitals bare too, since the URL is typed by people rather than by go.
func parseUpload(path string) (m module.Version, err error) {
	modulePath, file, _ := strings.Cut(path, "/@v/")
	version, isZip := strings.CutSuffix(file, zipExtension)
	if m = (module.Version{Path: modulePath, Version: version}); !isZip {
		return m, fault.New(fault.Invalid, "a module is published with a PUT of its zip to {module}/@v/{version}.zip")
	} else if strings.Contains(path, "!") {
		if m.Path, err = module.UnescapePath(modulePath); err == nil {
			m.Version, err = module.UnescapeVersion(version)
		}
	}
	if err = cmp.Or(err, checkVersion(m)); err != nil {
		return m, fault.New(fault.Invalid, "go cannot use this path or version: %.1000v", err)
	} else if _, suffix, _ := module.SplitPathVersion(m.Path); strings.HasSuffix(m.Version, incompatible) && (suffix != "" || semver.Compare(semver.Major(m.Version), "v2") < 0) {
		return m, fault.New(fault.Invalid, "%s is only for versions from v2 on, of a module whose path names no major version", incompatible)
	}
	return m, nil
}

// upload publishes a zip as it is, with the .mod and the .info that follow from it.
func (s *server) upload(w http.ResponseWriter, r *rest.Call) error {
	ctx := r.Context()
	m, err := parseUpload(r.Path)
	if err := cmp.Or(err, rest.CheckLength(r.Request, modzip.MaxZipFile)); err != nil {
		return err
	}
	sent, err := s.Blobs.Receive(ctx, r.Body, blob.Options{Limit: modzip.MaxZipFile})
	if err != nil {
		return err
	}
	defer s.Blobs.Discard(ctx, sent)
	publication := catalog.Publication{Package: m.Path, Version: newVersion(m.Version), Files: []catalog.NewFile{newFile(m.Version, zipExtension, sent)}}
	publication.Version.Identity, publication.Files[0].Seal = catalog.Sealed, sent.Digest()
	found, err := s.checkUpload(ctx, m, sent, &publication)
	if err != nil {
		return err
	}
	described := rawjson.Of(info{m.Version, time.Now().UTC().Truncate(time.Second)})
	for extension, text := range map[string][]byte{modExtension: found.mod, infoExtension: described} {
		derived, err := s.Blobs.Receive(ctx, bytes.NewReader(text), blob.Options{Limit: maxModSize})
		if err != nil {
			return err
		}
		defer s.Blobs.Discard(ctx, derived)
		publication.Files = append(publication.Files, newFile(m.Version, extension, derived))
	}
	if err := s.Route(r, m.Path, publication.Version); err != nil {
		return err
	}
	status := http.StatusCreated
	err = s.Catalog.Publish(ctx, s.Actor(r), r.Repository, publication)
	if fault.Is(err, fault.Conflict) {
		held, failure := s.Catalog.CurrentFile(ctx, r.Repository.Target(m.Path), catalog.FileRef{Version: m.Version, Name: m.Version + zipExtension})
		if failure == nil && bytes.Equal(held.Blob.SHA256, sent.SHA256) {
			status, err = http.StatusOK, nil
		}
	}
	if err == nil {
		w.Header().Set("Content-Type", textType)
		w.WriteHeader(status)
		fmt.Fprintln(w, m.Path, m.Version, found.sum)
	}
	return err
}

// checkUpload returns Invalid for a module that go could not use. One without a go.mod gets the line that go makes up for it.
func (s *server) checkUpload(ctx context.Context, m module.Version, sent *blob.Upload, into *catalog.Publication) (contents, error) {
	stored, err := s.Blobs.Open(ctx, &sent.Blob)
	if err != nil {
		return contents{}, err
	}
	defer stored.Close()
	found, err := s.readZip(ctx, m, stored)
	switch _, suffix, _ := module.SplitPathVersion(m.Path); {
	case err != nil:
		return found, err
	case !found.hasMod && strings.HasPrefix(suffix, "/"):
		return found, fault.New(fault.Invalid, "a module whose path ends in %s needs a go.mod", suffix)
	case !found.hasMod:
		found.mod = []byte("module " + modfile.AutoQuote(m.Path) + "\n")
	case strings.HasSuffix(m.Version, incompatible):
		return found, fault.New(fault.Invalid, "a module with a go.mod cannot be %s; end its path in /%s instead", incompatible, semver.Major(m.Version))
	case found.mod == nil:
		return found, fault.New(fault.Invalid, "go.mod is larger than the limit of %d MiB", maxModSize>>20)
	}
	declared, err := s.summarize(ctx, found, into)
	if err == nil && declared != m.Path {
		err = fault.New(fault.Invalid, "the zip's go.mod is of the module %.300q, not of %s", declared, m.Path)
	}
	return found, err
}
