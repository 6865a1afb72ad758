package resolve

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/purser-registry/purser/internal/catalog"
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
	return settings.MinimumReleaseAge > 0 && version != "" && !g.snapshot(version) && !g.changes(version) && !settings.AgeExempt.MatchVersion(g.client.Package, version)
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

// admitAges is asked before a resource is fetched. It returns Forbidden if any reading of it is too young.
func (g guarded) admitAges(ctx context.Context, resource *Resource, listed *Release) error {
	for _, reading := range resource.Readings {
		if err := g.as(reading).checkAge(ctx, &Release{Version: reading.Version}, "", reach{}); fault.Unless(fault.NotFound, err) != nil {
			return err
		}
	}
	if within := resource.Within; within.Version != "" {
		return g.as(within).checkAge(ctx, &Release{Version: within.Version}, path.Base(resource.File.Name), reach{})
	}
	return g.checkAge(ctx, cmp.Or(listed, &Release{Version: resource.Version}), resource.File.Name, reach{})
}

// checkHeld is checkAge for something that was cached at some time. What has been here for that long is old enough.
func (g guarded) checkHeld(ctx context.Context, held *Release, file string, since time.Time, far reach) error {
	if !g.ages(held.Version) || !since.After(g.cutoff()) {
		return nil
	} else if g.rules().Date == nil {
		listed, _ := g.release(ctx, held.Version, held.Asset, stored()) // without it, the date on record will do
		held = cmp.Or(listed, held)
	}
	return g.checkAge(ctx, held, file, far)
}

// checkAge records a date that the list gives too, since the list may drop the release.
func (g guarded) checkAge(ctx context.Context, release *Release, file string, far reach) error {
	if !g.ages(release.Version) {
		return nil
	}
	dates, err := g.recordedDates(ctx, []*Release{release}, far, func(ctx context.Context, release *Release) (time.Time, error) {
		return g.date(ctx, release, file)
	})
	return cmp.Or(err, g.tooYoung(release.Version, release.releasedAt(dates)))
}

// dateKey is what a release's date is recorded under. Where files are listed, each has its own.
func (r *Release) dateKey() string { return cmp.Or(r.Asset, r.Version) }

// releasedAt prefers the record for a withdrawn release, which may only know when it was cached.
func (r *Release) releasedAt(recorded map[string]time.Time) time.Time {
	if r.Withdrawn {
		return cmp.Or(recorded[r.dateKey()], r.Published)
	}
	return cmp.Or(r.Published, recorded[r.dateKey()])
}

// date asks the upstream if the list does not say and the format has a way to. Otherwise it is when the release was first seen.
func (g guarded) date(ctx context.Context, release *Release, file string) (time.Time, error) {
	switch ask := g.rules().Date; {
	case !release.Published.IsZero():
		return release.Published, nil
	case ask != nil:
		return ask(ctx, g.client, release.Version, file)
	case release.Asset != "":
		if held, err := g.Catalog.CurrentFile(ctx, g.client.Target(), catalog.FileRef{Version: release.Version, Name: release.Asset}); !fault.Is(err, fault.NotFound) {
			return held.PushedAt, err
		}
	default:
		if held, err := g.Catalog.Version(ctx, g.client.Target(), release.Version); !fault.Is(err, fault.NotFound) {
			return held.CreatedAt, err
		}
	}
	return time.Now(), nil
}

// datesOf dates the releases that need it, and says which it could not. It fails if it knows no date at all.
func (g guarded) datesOf(ctx context.Context, index *Index, far reach) (dates map[string]time.Time, undated map[*Release]bool, err error) {
	releases := slices.Clone(index.Releases)
	if g.rules().Date != nil {
		// In a list that has not changed for that long, nothing is too young.
		if !index.Modified.IsZero() && !index.Modified.After(g.cutoff()) {
			return nil, nil, nil
		}
		slices.SortFunc(releases, func(a, b *Release) int { return cmp.Compare(a.Position, b.Position) })
		releases = releases[max(len(releases)-maxDated, 0):]
	}
	releases = slices.DeleteFunc(releases, func(each *Release) bool {
		return !each.Published.IsZero() && !each.Withdrawn || !g.ages(each.Version) || g.refusal(each.Version) != nil
	})
	if len(releases) == 0 {
		return nil, nil, nil
	}
	far.until = time.Now().Add(datingTimeout)
	dates, err = g.recordedDates(ctx, slices.Clone(releases), far, func(ctx context.Context, release *Release) (time.Time, error) {
		if released, err := g.date(ctx, release, ""); !fault.Is(err, fault.NotFound) {
			return released, err
		}
		return time.Now(), nil
	})
	if len(dates) == 0 {
		return nil, nil, err
	}
	undated = map[*Release]bool{}
	for _, each := range releases {
		undated[each] = each.releasedAt(dates).IsZero()
	}
	return dates, undated, nil
}

// recordedDates calls probe for the releases that are not on record. Those for which that fails are
// left out, and the error is one of theirs. The result is shared, and may hold others too.
func (g guarded) recordedDates(ctx context.Context, releases []*Release, far reach, probe func(context.Context, *Release) (time.Time, error)) (map[string]time.Time, error) {
	key, repository := g.client.Key(), g.client.Repository
	known, _ := g.dates.GetIfPresent(key)
	dated := func(release *Release) bool { return !known[release.dateKey()].IsZero() }
	if releases = slices.DeleteFunc(releases, dated); len(releases) == 0 {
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
	if releases = slices.DeleteFunc(releases, dated); len(releases) > 0 && g.rules().Date != nil {
		if err := g.mayAsk(far); err != nil {
			return known, err
		}
	}
	learnt := resolvedb.SaveReleaseDatesParams{RepositoryID: repository.ID, NamespaceID: repository.Namespace.ID, Package: g.client.Package}
	if !far.until.IsZero() && g.rules().Date != nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, far.until)
		defer cancel()
	}
	var mutex sync.Mutex
	probing, probeCtx := errgroup.WithContext(ctx)
	probing.SetLimit(concurrentProbes)
	for _, release := range releases {
		probing.Go(func() error {
			released, err := probe(probeCtx, release)
			if err == nil {
				mutex.Lock()
				defer mutex.Unlock()
				version := release.dateKey()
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
