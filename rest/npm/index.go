package npm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/rawjson"
	"github.com/purser-registry/purser/internal/resolve"
	"github.com/purser-registry/purser/internal/upstream"
)

// maxPackumentSize also bounds the one that deprecate and unpublish send back.
const maxPackumentSize = 256 << 20

// packumentOf is the list of a package's versions, each with its manifest. The head is an object of
// _rev, created, maintainers, readme and, for a hosted one, the users who have starred it.
func (s *server) packumentOf(name string) *resolve.List {
	return &resolve.List{
		Name: resolve.Name{Package: name}, Key: "packument.json", Complete: true, Required: true, Limit: maxPackumentSize,
		Stored: s.storedPackument, Ask: askPackument, Parse: parsePackument,
	}
}

// revisionSeparator joins the revisions of a package that lies in several members.
const revisionSeparator = "."

// revisionOf includes the ID, so that it never matches a deleted package of the same name.
func revisionOf(packageID, revision int64) string { return fmt.Sprintf("%d-%x", revision, packageID) }

type person struct {
	Name string `json:"name"`
	// Email is unknown, but without it npm owner ls prints "undefined".
	Email string `json:"email"`
}

// storedPackument reads the package before its versions, so that a revision is never newer than the
// versions sent with it: an unpublish would delete those that the client had not seen.
func (s *server) storedPackument(ctx context.Context, in catalog.Target, w *resolve.Writer) error {
	pkg, readme, err := s.Catalog.PackageWithReadme(ctx, in)
	if err != nil {
		return err
	}
	maintainers := []person{}
	err = s.Catalog.EachVersion(ctx, pkg, func(v *catalog.Version, tags []string) error {
		for _, tag := range tags {
			_ = w.Tag(tag, v.Name) // what is stored has no limit
		}
		if publisher := (person{Name: v.PublishedBy}); !slices.Contains(maintainers, publisher) {
			maintainers = append(maintainers, publisher)
		}
		return w.Add(resolve.Release{Version: v.Name, SortKey: string(v.SortKey), Prerelease: v.Prerelease, Published: v.CreatedAt}, v.Metadata)
	})
	head := map[string]any{"_rev": revisionOf(pkg.ID, pkg.Revision), "created": pkg.CreatedAt, "maintainers": maintainers, "readme": string(readme)}
	w.Head, w.Modified = rawjson.Of(head).Add("users", pkg.Metadata), pkg.ChangedAt
	return err
}

// askPackument asks for the full form, since only that has the dates.
func askPackument(ctx context.Context, f *resolve.Fetch) (*http.Response, error) {
	return f.Get(ctx, upstream.Accepting(f.URL(strings.Replace(f.Package, "/", "%2f", 1)), jsonType))
}

// oldVersionPattern takes what was published before versions had to be SemVer, if it fits in a URL.
var oldVersionPattern = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z.+_-]{0,255}$`)

func upstreamVersion(text string) *catalog.NewVersion {
	version, err := parseVersion(text)
	if err != nil {
		version = &catalog.NewVersion{Name: withoutBuild(text), Prerelease: true}
	}
	// Its tarball is fetched again if that alone is deleted.
	version.Identity = catalog.Growing
	return version
}

func parsePackument(body io.Reader, w *resolve.Writer) error {
	head := map[string]rawjson.Value{}
	// A package that was unpublished has only a time.
	unrecognized := errors.New("it is not a packument")
	err := rawjson.ReadObject(body, func(key string, s *rawjson.Stream) error {
		if (key == "versions" || key == "time") && s.IsObject() {
			unrecognized = nil
		}
		switch key {
		case "versions":
			return s.Values(func(name string, manifest rawjson.Value) error {
				if v := upstreamVersion(name); oldVersionPattern.MatchString(name) && manifest.IsObject() {
					return w.Add(resolve.Release{Version: v.Name, SortKey: string(v.SortKey), Prerelease: v.Prerelease}, manifest)
				}
				return nil
			})
		case "time":
			return s.Values(func(name string, at rawjson.Value) error {
				switch name {
				case "created":
					head[name] = rawjson.Of(timeOf(at))
				case "modified":
					w.Modified = timeOf(at)
				}
				return w.Date(withoutBuild(name), timeOf(at))
			})
		case "dist-tags":
			return s.Values(func(tag string, version rawjson.Value) error { return w.Tag(tag, withoutBuild(version.Text())) })
		case "_rev", "maintainers", "readme":
			value, err := s.Value()
			head[key] = slices.Clone(value)
			return err
		}
		return nil
	})
	w.Head = rawjson.Of(head)
	return cmp.Or(err, unrecognized)
}

// timeOf returns the zero time for anything else.
func timeOf(value rawjson.Value) time.Time {
	at, _ := time.Parse(time.RFC3339, value.Text())
	return at
}
