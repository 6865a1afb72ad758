package resolve

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/purser-registry/purser/internal/duration"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/resolve/resolvedb"
)

const (
	// maxDated is how many of the last versions in a list are dated, where each costs a request, once.
	maxDated         = 200
	datingTimeout    = 10 * time.Second
	concurrentProbes = 8
)

// ages reports whether a version must reach some age before it is served.
func (g guarded) ages(version string) bool {
	settings := g.settings()
	return settings.MinimumReleaseAge > 0 && version != "" && !g.snapshot(version) && !settings.AgeExempt.MatchVersion(g.client.Package, version)
}

// cutoff is the time after which a release is too young.
func (g guarded) cutoff() time.Time { return time.Now().Add(-g.settings().MinimumReleaseAge) }

func (g guarded) maturity(released time.Time) time.Time {
	return released.Add(g.settings().MinimumReleaseAge)
}

func (g guarded) tooYoung(version string, released time.Time) error {
	if !released.After(g.cutoff()) {
		return nil
	}
	return fault.New(fault.Forbidden, "%s@%s is younger than the minimum release age of %s in %s; it will be available from %s", g.client.Package,
		version, duration.Format(g.settings().MinimumReleaseAge), g.client.Repository.Path(), g.maturity(released).UTC().Format(time.RFC3339))
}

// checkAges returns Forbidden if any reading of a resource is of a version that is too young. Listed is its entry, if that is at hand.
func (g guarded) checkAges(ctx context.Context, resource *Resource, listed *Release, far reach) error {
	for _, reading := range resource.Readings {
		if err := g.as(reading).checkAge(ctx, &Resource{Name: Name{Version: reading.Version}}, nil, far); fault.Unless(fault.NotFound, err) != nil {
			return err
		}
	}
	return g.checkAge(ctx, resource, listed, far)
}

func (g guarded) checkAge(ctx context.Context, resource *Resource, listed *Release, far reach) error {
	version := resource.Version
	if !g.ages(version) {
		return nil
	} else if listed == nil && g.rules().Date == nil {
		listed, _ = g.release(ctx, version, resource.Asset, stored()) // without it, it goes by when it was first seen
	}
	if listed != nil && !listed.Published.IsZero() {
		return g.tooYoung(version, listed.Published)
	}
	dates, err := g.recordedDates(ctx, []string{version}, far, func(ctx context.Context, version string) (time.Time, error) {
		return g.date(ctx, version, resource.File.Name)
	})
	return cmp.Or(err, g.tooYoung(version, dates[version]))
}

// date asks the upstream if the format has a way to, and otherwise returns when the version was first seen.
func (g guarded) date(ctx context.Context, version, file string) (time.Time, error) {
	if ask := g.rules().Date; ask != nil {
		return ask(ctx, g.client, version, file)
	} else if held, err := g.Catalog.Version(ctx, g.client.Target(), version); !fault.Is(err, fault.NotFound) {
		return held.CreatedAt, err
	}
	return time.Now(), nil
}

// datesOf dates the releases that need it, and says which it could not. It fails if it knows no date at all.
func (g guarded) datesOf(ctx context.Context, index *Index, far reach) (dates map[string]time.Time, undated map[string]bool, err error) {
	releases := index.Releases
	if g.settings().MinimumReleaseAge == 0 {
		return nil, nil, nil
	} else if g.rules().Date != nil {
		// In a list that has not changed for that long, nothing is too young.
		if !index.Modified.IsZero() && !index.Modified.After(g.cutoff()) {
			return nil, nil, nil
		}
		releases = slices.SortedFunc(slices.Values(releases), func(a, b *Release) int { return cmp.Compare(a.Position, b.Position) })
		releases = releases[max(len(releases)-maxDated, 0):]
	}
	undated = map[string]bool{}
	for _, each := range releases {
		if each.Published.IsZero() && g.ages(each.Version) && g.refusal(each.Version) == nil {
			undated[each.Version] = true
		}
	}
	if len(undated) == 0 {
		return nil, nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, datingTimeout)
	defer cancel()
	dates, err = g.recordedDates(ctx, slices.Collect(maps.Keys(undated)), far, func(ctx context.Context, version string) (time.Time, error) {
		if released, err := g.date(ctx, version, ""); !fault.Is(err, fault.NotFound) {
			return released, err
		}
		return time.Now(), nil
	})
	if len(dates) == 0 {
		return nil, nil, err
	}
	maps.DeleteFunc(undated, func(version string, _ bool) bool { return !dates[version].IsZero() })
	return dates, undated, nil
}

// recordedDates calls probe for the versions that are not on record. Those for which that fails are
// left out, and the error is one of theirs. The result is shared, and may hold other versions too.
func (g guarded) recordedDates(ctx context.Context, versions []string, far reach, probe func(context.Context, string) (time.Time, error)) (map[string]time.Time, error) {
	key, repository := g.client.Key(), g.client.Repository
	known, _ := g.dates.GetIfPresent(key)
	dated := func(version string) bool { return !known[version].IsZero() }
	if versions = slices.DeleteFunc(versions, dated); len(versions) == 0 {
		return known, nil
	}
	rows, err := g.queries.ReleaseDates(ctx, resolvedb.ReleaseDatesParams{RepositoryID: repository.ID, Package: g.client.Package})
	if err != nil {
		return known, err
	}
	if known = maps.Clone(known); known == nil {
		known = map[string]time.Time{}
	}
	defer g.dates.Set(key, known)
	for _, row := range rows {
		known[row.Version] = row.ReleasedAt
	}
	if versions = slices.DeleteFunc(versions, dated); len(versions) > 0 && g.rules().Date != nil {
		if err := g.mayAsk(far); err != nil {
			return known, err
		}
	}
	learnt := resolvedb.SaveReleaseDatesParams{RepositoryID: repository.ID, NamespaceID: repository.Namespace.ID, Package: g.client.Package}
	var mutex sync.Mutex
	probing, probeCtx := errgroup.WithContext(ctx)
	probing.SetLimit(concurrentProbes)
	for _, version := range versions {
		probing.Go(func() error {
			released, err := probe(probeCtx, version)
			if err == nil {
				mutex.Lock()
				defer mutex.Unlock()
				known[version], learnt.Versions, learnt.Times = released, append(learnt.Versions, version), append(learnt.Times, released)
			}
			return err
		})
	}
	failure := probing.Wait()
	if len(learnt.Versions) > 0 && g.writable() {
		g.notKept(ctx, g.queries.SaveReleaseDates(context.WithoutCancel(ctx), learnt))
	}
	return known, failure
}

// ForgetReleaseDates removes up to most dates, learnt longer ago than retention, of packages of which nothing is cached.
func (r *Resolver) ForgetReleaseDates(ctx context.Context, retention time.Duration, most int32) (int64, error) {
	return r.queries.ForgetReleaseDates(ctx, resolvedb.ForgetReleaseDatesParams{Retention: retention, Most: most})
}
