package remote

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/purser-registry/purser/internal/duration"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/remote/remotedb"
)

// Blocked returns Forbidden if the source is remote and a pattern blocks the version.
func (s Source) Blocked(version string) error {
	if s.Upstream != nil && (s.Upstream.Block.MatchVersion(s.Package, version) || s.shortName != "" && s.Upstream.Block.MatchVersion(s.shortName, version)) {
		return fault.New(fault.Forbidden, "%s@%s is blocked in %s", s.Package, version, s.Path())
	}
	return nil
}

// Ages reports whether a version must reach some age before it is served.
func (s Source) Ages(version string) bool {
	return s.Upstream != nil && s.Upstream.MinimumReleaseAge > 0 && !s.Upstream.AgeExempt.MatchVersion(s.Package, version)
}

// Cutoff is the time after which a release is too young.
func (s Source) Cutoff() time.Time { return time.Now().Add(-s.Upstream.MinimumReleaseAge) }

// Withheld returns Forbidden if a version that was released at the given time is blocked or too young.
func (s Source) Withheld(version string, released time.Time) error {
	if err := s.Blocked(version); err != nil || !s.Ages(version) || !released.After(s.Cutoff()) {
		return err
	}
	age := s.Upstream.MinimumReleaseAge
	return fault.New(fault.Forbidden, "%s@%s is younger than the minimum release age of %s in %s; it will be available from %s",
		s.Package, version, duration.Format(age), s.Path(), released.Add(age).UTC().Format(time.RFC3339))
}

const concurrentProbes = 8

// ReleaseDates returns when versions were released, where the format's metadata does not say. It
// calls probe for those that are not on record. Versions for which that fails are left out, and
// the error is one of theirs. The result is shared, and may hold other versions too.
func (s *Service) ReleaseDates(ctx context.Context, source Source, versions []string, probe func(context.Context, string) (time.Time, error)) (map[string]time.Time, error) {
	key := source.Key("")
	known, loaded := s.dates.GetIfPresent(key)
	undated := func(version string) bool { return known[version].IsZero() }
	if loaded && !slices.ContainsFunc(versions, undated) {
		return known, nil
	} else if source.instant && !source.offline {
		return nil, errUnconfirmed
	}
	rows, err := s.queries.ReleaseDates(ctx, remotedb.ReleaseDatesParams{RepositoryID: source.ID, Package: source.Package})
	if err != nil {
		return known, err
	}
	if known = maps.Clone(known); known == nil {
		known = map[string]time.Time{}
	}
	for _, row := range rows {
		known[row.Version] = row.ReleasedAt
	}
	learnt := remotedb.SaveReleaseDatesParams{RepositoryID: source.ID, NamespaceID: source.Namespace.ID, Package: source.Package}
	var mutex sync.Mutex
	probing, probeCtx := errgroup.WithContext(ctx)
	probing.SetLimit(concurrentProbes)
	for _, version := range versions {
		if !undated(version) {
			continue
		}
		probing.Go(func() error {
			released, err := probe(probeCtx, version)
			if err == nil {
				mutex.Lock()
				defer mutex.Unlock()
				learnt.Versions, learnt.Times = append(learnt.Versions, version), append(learnt.Times, released)
			}
			return err
		})
	}
	failure := probing.Wait()
	for i, version := range learnt.Versions {
		known[version] = learnt.Times[i]
	}
	s.dates.Set(key, known)
	if len(learnt.Versions) > 0 && source.Namespace.Writable() == nil {
		if err := s.queries.SaveReleaseDates(context.WithoutCancel(ctx), learnt); err != nil {
			s.notKept(ctx, source, err)
		}
	}
	return known, failure
}

// ForgetReleaseDates removes up to most dates, learnt longer ago than retention, of packages of which nothing is cached.
func (s *Service) ForgetReleaseDates(ctx context.Context, retention time.Duration, most int32) (int64, error) {
	return s.queries.ForgetReleaseDates(ctx, remotedb.ForgetReleaseDatesParams{Retention: retention, Most: most})
}
