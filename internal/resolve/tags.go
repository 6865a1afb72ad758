package resolve

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/glob"
)

// maxBlockedTags is how many of an image's blocked tags are looked up. Each costs a HEAD whenever metadata is revalidated.
const maxBlockedTags = 100

// checkTagged returns Forbidden for a version that is blocked, or that a blocked tag names.
func (g guarded) checkTagged(ctx context.Context, version string, far reach) error {
	if g.rules().Tagged == nil || version == "" || len(g.settings().Block.List) == 0 {
		return nil
	} else if err := g.blocked(version); err != nil {
		return err
	}
	patterns, err := cache.Derived(ctx, g.Cache, g.client.Target().Key("blocked tags"), g.client.Key(), func(context.Context) ([]string, int, error) {
		return g.tagPatterns(), 0, nil
	})
	if err != nil || len(patterns) == 0 {
		return err
	}
	tags, err := g.Catalog.TagsOf(ctx, g.client.Target(), version)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(tags, func(tag string) bool { return g.blocked(tag) != nil })
	if i < 0 {
		// A tag that was blocked before anyone pulled it is not in the cache.
		far.until = time.Time{}
		named, err := g.listed(ctx, g.blockedTags(patterns), far)
		if err != nil {
			return err
		}
		for _, each := range named.Releases {
			if each.Version == version && g.blocked(each.Asset) != nil {
				tags, i = []string{each.Asset}, 0
			}
		}
	}
	if i >= 0 {
		return fault.New(fault.Forbidden, "%v, and %s is what that tag names", g.blocked(tags[i]), version)
	}
	return nil
}

// tagPatterns returns what follows the package's name in the patterns that block tags of it.
func (g guarded) tagPatterns() (patterns []string) {
	for _, pattern := range g.settings().Block.List {
		name, tag := glob.CutVersion(pattern)
		if colon := strings.LastIndexByte(pattern, ':'); tag == "" && colon >= 0 {
			name, tag = pattern[:colon], pattern[colon+1:]
		}
		if names := glob.CompileValid(name); tag != "" && !strings.Contains(tag, ":") && (names.Match(g.client.Package) || names.Match(g.shortName)) {
			patterns = append(patterns, tag)
		}
	}
	return patterns
}

var plainTag = regexp.MustCompile(`^[\w.-]*[^xX\W]$`)

// blockedTags is a list of the versions that blocked tags name at the upstream, each with its tag as the asset.
func (g guarded) blockedTags(patterns []string) *List {
	gather := func(ctx context.Context, add func(any) error) error {
		tags := slices.DeleteFunc(slices.Clone(patterns), func(pattern string) bool { return !plainTag.MatchString(pattern) })
		if len(tags) < len(patterns) {
			list, err := g.rules().Versions(g.client.Package)
			if err != nil {
				return err
			}
			all, err := g.listed(ctx, list, reach{})
			if fault.Unless(fault.NotFound, err) != nil {
				return err
			}
			for _, each := range slices.Backward(cmp.Or(all, &Index{}).Releases) {
				if len(tags) < maxBlockedTags && g.blocked(each.Version) != nil {
					tags = append(tags, each.Version)
				}
			}
		}
		for _, tag := range tags {
			version, err := g.rules().Tagged(ctx, g.client, tag)
			if err == nil {
				err = add([]string{version, tag})
			}
			if fault.Unless(fault.NotFound, err) != nil {
				return err
			}
		}
		return nil
	}
	return &List{
		Key: "blocked tags", Limit: 1 << 20, nested: true,
		Ask: func(ctx context.Context, f *Fetch) (*http.Response, error) {
			return f.Gather(ctx, func(add func(any) error) error { return gather(ctx, add) })
		},
		Parse: func(body io.Reader, w *Writer) error {
			var pairs [][2]string
			err := json.NewDecoder(body).Decode(&pairs)
			for _, pair := range pairs {
				err = cmp.Or(err, w.Add(Release{Version: pair[0], Asset: pair[1]}, nil))
			}
			return err
		},
	}
}
