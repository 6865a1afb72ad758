package golang

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/upstream"
	"github.com/purser-registry/purser/rest"
)

const maxListSize = 4 << 20

// versionsOf is the list of a module's versions. It has pseudo-versions too, which only @latest shows.
func (s *server) versionsOf(modulePath string) (*resolve.List, error) {
	if err := module.CheckPath(modulePath); err != nil {
		return nil, fault.New(fault.Invalid, "%.500v", err)
	}
	return &resolve.List{
		Name: resolve.Name{Package: modulePath}, Key: "list", Complete: true, Omits: module.IsPseudoVersion, Required: true,
		Limit: maxListSize, Stored: s.storedVersions, Ask: askList,
		Parse: func(body io.Reader, w *resolve.Writer) error { return parseList(modulePath, body, w) },
	}, nil
}

func (s *server) storedVersions(ctx context.Context, in catalog.Target, w *resolve.Writer) error {
	pkg, err := s.Catalog.Package(ctx, in)
	if err != nil {
		return err
	}
	return s.Catalog.EachVersion(ctx, pkg, func(version *catalog.Version, _ []string) error {
		return w.Add(resolve.Release{Version: version.Name, SortKey: string(version.SortKey), Prerelease: version.Prerelease}, nil)
	})
}

// askList puts @latest in the place of an empty list, which some proxies send for a module without tags and others for none at all.
func askList(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
	response, err := f.Do(ctx, upstream.Request{URL: f.URL(filePath(f.Package, "list"))})
	if err != nil {
		return nil, f.OrUnstored(err)
	}
	body := bufio.NewReader(response.Body)
	start, err := body.Peek(64)
	if err != nil && !errors.Is(err, io.EOF) {
		_ = response.Body.Close()
		return nil, err
	} else if err == nil || len(bytes.TrimSpace(start)) > 0 {
		response.Body = struct {
			io.Reader
			io.Closer
		}{body, response.Body}
		return response, nil
	}
	_ = response.Body.Close()
	latest, err := askInfo(ctx, f.Client, escape(f.Package+"/@latest"))
	if err != nil {
		return nil, f.OrUnstored(err)
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(latest.Version + "\n"))}, nil
}

// parseList passes over the versions that the module cannot have. It adds the rest in order, since only the last are dated.
func parseList(modulePath string, body io.Reader, w *resolve.Writer) error {
	var versions []*catalog.NewVersion
	unrecognized := errors.New("it is not a list of versions")
	lines := bufio.NewScanner(body)
	for lines.Scan() {
		// A time may follow the version.
		if fields := strings.Fields(lines.Text()); len(fields) > 0 && semver.IsValid(fields[0]) {
			if unrecognized = nil; checkVersion(module.Version{Path: modulePath, Version: fields[0]}) == nil {
				versions = append(versions, newVersion(fields[0]))
			}
		}
	}
	slices.SortStableFunc(versions, func(a, b *catalog.NewVersion) int { return bytes.Compare(a.SortKey, b.SortKey) })
	for _, each := range versions {
		if err := w.Add(resolve.Release{Version: each.Name, SortKey: string(each.SortKey), Prerelease: each.Prerelease}, nil); err != nil {
			return err
		}
	}
	return cmp.Or(lines.Err(), unrecognized)
}

func (s *server) indexOf(r *rest.Call, modulePath string) (*resolve.Index, error) {
	list, err := s.versionsOf(modulePath)
	if err != nil {
		return nil, err
	}
	return s.Resolver.Index(r.Context(), r.Repository, list)
}

// getList is empty for a module that has only pseudo-versions. After a 404, go would not ask for @latest.
func (s *server) getList(w http.ResponseWriter, r *rest.Call, modulePath string) error {
	index, err := s.indexOf(r, modulePath)
	if err != nil {
		return err
	}
	return s.ServeIndex(w, r.Request, &rest.Rendering{Index: index, ContentType: textType, Write: func(out io.Writer) error {
		for _, each := range index.Releases {
			if !module.IsPseudoVersion(each.Version) {
				_, _ = io.WriteString(out, each.Version+"\n")
			}
		}
		return nil
	}})
}

func (s *server) getLatest(w http.ResponseWriter, r *rest.Call, modulePath string) error {
	index, err := s.indexOf(r, modulePath)
	if err != nil {
		return err
	}
	return s.getFile(w, r, module.Version{Path: modulePath, Version: latestOf(index)}, infoExtension)
}

// latestOf returns the highest release, or else the highest prerelease, or else the newest pseudo-version.
func latestOf(index *resolve.Index) string {
	tagged := resolve.Index{Releases: slices.DeleteFunc(slices.Clone(index.Releases), func(each *resolve.Release) bool { return module.IsPseudoVersion(each.Version) })}
	if latest := tagged.Latest(); latest != nil {
		return latest.Version
	}
	return slices.MaxFunc(index.Releases, func(a, b *resolve.Release) int {
		first, _ := module.PseudoVersionTime(a.Version)
		second, _ := module.PseudoVersionTime(b.Version)
		return first.Compare(second)
	}).Version
}
