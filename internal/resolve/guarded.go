package resolve

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/purser-registry/purser/internal/cache"
	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// guarded is a remote source, less the versions that its settings withhold.
type guarded struct {
	remote
	// shortName is another spelling of the package, which a pattern may use.
	shortName string
}

func (r *Resolver) guarded(repository *catalog.Repository, pkg string) guarded {
	names := r.spellings(repository, pkg)
	return guarded{remote{Resolver: r, client: r.Upstreams.Client(repository, names[0])}, names[len(names)-1]}
}

func (r *Resolver) spellings(remote *catalog.Repository, pkg string) []string {
	if spell := r.formats[remote.Format].Names; spell != nil {
		return spell(remote.Upstream, pkg)
	}
	return []string{pkg}
}

// as returns the source for another reading of a request.
func (g guarded) as(reading Reading) guarded {
	other := g.guarded(g.client.Repository, reading.Package)
	other.waitsFor = g.waitsFor
	return other
}

func (g guarded) snapshot(version string) bool {
	return g.rules().Snapshot != nil && g.rules().Snapshot(version)
}

// refusal returns NotFound for a version against the repository's policy, and Forbidden for one that is blocked.
func (g guarded) refusal(version string) error {
	if version == "" {
		return nil
	} else if err := g.client.Repository.Accepts(version, g.snapshot(version)); err != nil {
		return fault.New(fault.NotFound, "%v", err)
	}
	return g.blocked(version)
}

func (g guarded) blocked(version string) error {
	block, spellings := &g.settings().Block, []string{version}
	if version == "" || len(block.List) == 0 {
		return nil
	} else if spell := g.rules().Spellings; spell != nil {
		spellings = spell(version)
	}
	for _, each := range spellings {
		if block.MatchVersion(g.client.Package, each) || g.shortName != g.client.Package && block.MatchVersion(g.shortName, each) {
			return fault.New(fault.Forbidden, "%s@%s is blocked in %s", g.client.Package, version, g.client.Repository.Path())
		}
	}
	return nil
}

func (g guarded) admit(name *Name) error {
	for _, reading := range name.Readings {
		if err := g.as(reading).blocked(reading.Version); err != nil {
			return err
		}
	}
	if name.Within.Version != "" {
		return g.as(name.Within).refusal(name.Within.Version)
	}
	return g.refusal(name.Version)
}

func (g guarded) open(ctx context.Context, resource *Resource, far reach) (*Content, error) {
	if err := g.admit(&resource.Name); err != nil {
		return nil, err
	}
	if g.changes(resource.Version) {
		resource = new(*resource)
		resource.Mutable = true
	}
	if ask := resource.Ask; g.settings().MinimumReleaseAge > 0 {
		resource = new(*resource)
		resource.Ask = func(ctx context.Context, f *Fetch) (*http.Response, error) {
			if err := g.admitAges(ctx, resource, f.Release); err != nil {
				return nil, err
			}
			return ask(ctx, f)
		}
	}
	if g.rules().Tagged != nil && resource.Whole && len(g.settings().Block.List) > 0 {
		return g.openTagged(ctx, resource, far)
	}
	content, err := g.remote.open(ctx, resource, far)
	if err != nil || content.File == nil || g.settings().MinimumReleaseAge == 0 {
		return content, err
	}
	// It may have been cached before the age was set.
	return content, g.checkHeld(ctx, &Release{Version: resource.Version, Asset: resource.Asset}, resource.File.Name, content.File.PushedAt, far)
}

// verdict is what the guards make of one state of an index, until a release that they withhold is old enough.
type verdict struct {
	of    string
	until time.Time
	shown *Index
	// refusal is that of the lowest release that is withheld.
	refusal error
}

func (g guarded) index(ctx context.Context, list *List, far reach) (*Index, error) {
	if err := g.admit(&list.Name); err != nil {
		return nil, err
	}
	whole, err := g.remote.index(ctx, list, far)
	settings := g.settings()
	if err != nil || list.Global || settings.MinimumReleaseAge == 0 && len(settings.Block.List) == 0 && g.client.Repository.VersionPolicy == catalog.AnyVersion {
		return whole, err
	}
	slot, of := whole.Slot+" guarded", g.client.Key(whole.Identity)
	known, ok := cache.Peek[*verdict](g.Cache, slot)
	if !ok || known.of != of || time.Now().After(known.until) {
		if known, err = g.judge(ctx, whole, far); err != nil {
			return nil, err
		}
		known.of = of
		g.Cache.Put(slot, known, known.shown.weight())
	}
	if list.Required && len(known.shown.Releases) == 0 {
		return nil, known.refusal
	}
	return known.shown, nil
}

// judge withholds a release that cannot be dated too, but only until the next request.
func (g guarded) judge(ctx context.Context, whole *Index, far reach) (*verdict, error) {
	dates, undated, err := g.datesOf(ctx, whole, far)
	if err != nil {
		return nil, err
	}
	v := &verdict{shown: whole, until: time.Now().AddDate(1, 0, 0)}
	var shown, withheld []*Release
	var hidden []string
	// A backport that is tagged latest must not give way to a higher line.
	formerLatest, fallback := whole.Latest(), ""
	for _, each := range whole.Releases {
		refusal := g.refusal(each.Version)
		if refusal == nil && g.ages(each.Version) {
			released := each.releasedAt(dates)
			if undated[each] {
				released, v.until = time.Now(), time.Time{}
			}
			if refusal = g.tooYoung(each.Version, released); refusal != nil && g.maturity(released).Before(v.until) {
				v.until = g.maturity(released)
			}
		}
		if refusal != nil {
			v.refusal, hidden, withheld = cmp.Or(v.refusal, refusal), append(hidden, each.Version, each.Asset), append(withheld, each)
		} else if shown = append(shown, each); !each.Prerelease && !each.Withdrawn && compareReleases(each, formerLatest) <= 0 {
			fallback = each.Version
		}
	}
	if len(hidden) > 0 {
		v.shown = whole.with(shown, hidden...)
		if v.shown.Withheld = withheld; v.shown.Tags[Latest] == "" && fallback != "" {
			v.shown.Tags[Latest] = fallback
		}
	}
	return v, nil
}
