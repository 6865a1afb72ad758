package npm

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/remote"
)

// part is what one source shows of a package. Two with one identity are the same.
type part struct {
	*packument
	identity string
}

// loader returns a packument that depends only on the key that came with it, and on the package's scope.
type loader func(context.Context) (*packument, error)

// findPackument finds the package in a repository of any kind. It returns NotFound.
func (s *server) findPackument(r *request) (key string, load loader, err error) {
	if r.repository.Kind == catalog.Hosted {
		return "", func(ctx context.Context) (*packument, error) { return s.packument(ctx, r.target()) }, nil
	}
	sources, err := s.Remotes.Sources(r.Context(), r.repository, r.name)
	if err != nil {
		return "", nil, err
	}
	parts, err := remote.All(r.Context(), sources, s.partFrom)
	for _, each := range parts {
		key += each.identity + " "
	}
	return key, func(context.Context) (*packument, error) { return merge(parts), nil }, err
}

func (s *server) partFrom(ctx context.Context, source remote.Source) (part, error) {
	if source.Kind == catalog.Hosted {
		p, err := remote.Hosted(ctx, s.Remotes, source, packumentFile, source.Target().Scope(), func(ctx context.Context) (*packument, error) {
			return s.packument(ctx, source.Target())
		})
		if err != nil {
			return part{}, err
		}
		return part{p, p.revision}, nil
	}
	whole, version, err := s.withWithdrawn(ctx, source)
	if err != nil || source.Upstream.MinimumReleaseAge == 0 && len(source.Upstream.Block.List) == 0 {
		return part{whole, version}, err
	}
	releasedAt, err := s.releaseDates(ctx, source, whole)
	if err != nil {
		return part{}, err
	}
	// Versions only grow older, so how many are too young says which.
	young, cutoff := 0, source.Cutoff()
	for _, each := range whole.releases {
		if releasedAt(each).After(cutoff) {
			young++
		}
	}
	identity := source.Key("guarded " + version + " " + strconv.Itoa(young))
	shown, err := cache.Get(ctx, s.Cache, identity, func(context.Context) (*packument, int, error) {
		shown, err := whole.guarded(source, releasedAt)
		return shown, whole.size(), err
	})
	return part{shown, identity}, err
}

// guarded leaves out what the source withholds. If that is everything, it returns the lowest version's refusal.
func (p *packument) guarded(source remote.Source, releasedAt func(release) time.Time) (*packument, error) {
	shown := *p
	shown.releases, shown.tags = nil, maps.Clone(p.tags)
	var refusal error
	// A backport that is tagged latest must not give way to a higher line.
	formerLatest, fallback := p.latestIndex(), ""
	for i, each := range p.releases {
		if err := source.Withheld(each.version, releasedAt(each)); err != nil {
			refusal = cmp.Or(refusal, err)
			maps.DeleteFunc(shown.tags, func(_, version string) bool { return version == each.version })
			continue
		}
		if shown.releases = append(shown.releases, each); i <= formerLatest && !each.prerelease && !each.withdrawn {
			fallback = each.version
		}
	}
	if len(shown.releases) == 0 {
		return nil, refusal
	}
	if shown.tags[latest] == "" && fallback != "" {
		shown.tags[latest] = fallback
	}
	return &shown, nil
}

// settle sorts the releases, and keeps modified from being older than any: pnpm would skip its age check.
func (p *packument) settle() {
	slices.SortStableFunc(p.releases, func(a, b release) int { return bytes.Compare(a.sortKey, b.sortKey) })
	for _, each := range p.releases {
		if each.published.After(p.modified) {
			p.modified = each.published
		}
	}
}

// merge takes each version and tag from the first part that has it. Latest is the highest of the
// parts' own that is stable; failing that, latestIndex chooses.
func merge(parts []part) *packument {
	if len(parts) == 1 {
		return parts[0].packument
	}
	merged := *parts[0].packument
	merged.releases, merged.tags = nil, map[string]string{}
	listed := map[string]bool{}
	var highest release
	for _, each := range parts {
		for _, one := range each.releases {
			if !listed[one.version] {
				listed[one.version], merged.releases = true, append(merged.releases, one)
			}
		}
		for tag, version := range each.tags {
			merged.tags[tag] = cmp.Or(merged.tags[tag], version)
		}
		if own := each.releases[each.latestIndex()]; !own.prerelease && !own.withdrawn && bytes.Compare(own.sortKey, highest.sortKey) > 0 {
			highest, merged.readme = own, each.readme
		}
		if each.modified.After(merged.modified) {
			merged.modified = each.modified
		}
	}
	if merged.tags[latest] = highest.version; highest.version == "" {
		delete(merged.tags, latest)
	}
	merged.settle()
	return &merged
}

// fromOwner asks the sources in turn, up to the one whose packument lists the version: that is
// where clients got its integrity from.
func fromOwner[T any](s *server, r *request, version string, ask remote.Ask[T]) (found T, err error) {
	sources, err := s.Remotes.Sources(r.Context(), r.repository, r.name)
	if err != nil {
		return found, err
	}
	return remote.First(r.Context(), sources, func(ctx context.Context, source remote.Source) (T, error) {
		found, err := ask(ctx, source)
		if err != nil && len(sources) > 1 {
			if own, failure := s.partFrom(ctx, source.Offline()); failure == nil && own.indexOf(version) >= 0 {
				err = remote.Final(err)
			}
		}
		return found, err
	})
}

// find serves remote.Rules.
func (s *server) find(ctx context.Context, source remote.Source, version string) (string, error) {
	if err := checkName(source.Package); err != nil {
		return "", fault.InvalidField("package", "%v", err)
	}
	if version != "" && source.Kind == catalog.Remote {
		if _, err := s.upstreamRelease(ctx, source, version); fault.Is(err, fault.Forbidden) {
			return "", err
		}
	}
	found, err := s.partFrom(ctx, source)
	if err != nil {
		return "", err
	} else if version == "" {
		return "it lists " + remote.Count(len(found.releases), "version") + ", and latest is " + found.distTags()[latest], nil
	}
	if resolved, ok := found.resolve(strings.TrimSpace(version)); ok {
		return "it has " + resolved.version, nil
	}
	return "", fault.New(fault.NotFound, "%s has no version or tag %.300s", source.Package, version)
}
