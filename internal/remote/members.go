package remote

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// candidate is a source, with the reason not to ask it, if there is one.
type candidate struct {
	Source
	passedOver string
}

// Sources returns what to ask for a package, in order: a repository itself, or a virtual one's
// members, less the remote ones that a guard keeps the name from. Aliases are other readings of
// the request, which an allow pattern may match instead. It returns NotFound if nothing is left.
func (s *Service) Sources(ctx context.Context, repository *catalog.Repository, name string, aliases ...string) ([]Source, error) {
	if repository.Kind == catalog.Hosted {
		return []Source{{Repository: repository, Package: name}}, nil
	}
	candidates, err := s.candidates(ctx, repository, name, aliases)
	if err != nil {
		return nil, err
	}
	sources, reason := make([]Source, 0, len(candidates)), "it has no members"
	for _, each := range candidates {
		if each.passedOver == "" {
			sources = append(sources, each.Source)
		} else {
			reason = each.passedOver
		}
	}
	if len(sources) == 0 {
		return nil, fault.New(fault.NotFound, "%s not found in %s: %s", name, repository.Path(), reason)
	}
	// With nobody else to ask, a member's 404 delays no other read, and need not be remembered.
	if len(sources) == 1 {
		sources[0].member = false
	}
	return sources, nil
}

// Members returns a virtual repository's members, and any other repository itself.
func Members(repository *catalog.Repository) []*catalog.Repository {
	if repository.Kind == catalog.Virtual {
		return repository.Members
	}
	return []*catalog.Repository{repository}
}

func (s *Service) candidates(ctx context.Context, repository *catalog.Repository, name string, aliases []string) ([]candidate, error) {
	members := Members(repository)
	candidates := make([]candidate, len(members))
	var earlier privateMembers
	for i, member := range members {
		each := &candidates[i]
		each.Source = Source{Repository: member, Package: name, member: member != repository, staleWait: s.StaleWait}
		if member.Kind != catalog.Remote {
			continue
		}
		// Every spelling, or a client could get around a guard by using another.
		names := []string{name}
		if spell := s.formats[member.Format].Names; spell != nil {
			names = spell(member.Upstream, name)
			each.Package, each.shortName = names[0], names[len(names)-1]
		}
		if each.passedOver = keptFrom(member, names, aliases); each.passedOver != "" || repository.SharedNames.Match(name) {
			continue
		}
		if holder, err := s.holder(ctx, members, slices.Compact([]string{name, each.Package})); err != nil {
			return nil, err
		} else if holder != nil {
			each.passedOver = "the hosted member " + holder.Name + " holds this name, or did; once it holds nothing, nameRelease frees the name"
			continue
		}
		if err := earlier.guard(ctx, s, each); err != nil {
			return nil, err
		}
		if s.IsPrivate(member) && name != "" {
			earlier.unasked = append(earlier.unasked, each.Source)
		}
	}
	return candidates, nil
}

// keptFrom says which of a remote repository's patterns keeps a package from it, if any.
func keptFrom(remote *catalog.Repository, names, aliases []string) string {
	upstream := remote.Upstream
	switch {
	case slices.ContainsFunc(names, upstream.Deny.Match):
		return fmt.Sprintf("a deny pattern of %s matches this name", remote.Name)
	case len(upstream.Allow.List) > 0 && !slices.ContainsFunc(slices.Concat(names, aliases), upstream.Allow.Match):
		return fmt.Sprintf("no allow pattern of %s matches this name", remote.Name)
	}
	return ""
}

// holder returns a hosted member that claims one of the names, wherever it stands in the order.
func (s *Service) holder(ctx context.Context, members []*catalog.Repository, names []string) (*catalog.Repository, error) {
	for _, member := range members {
		for _, name := range names {
			if member.Kind != catalog.Hosted {
				break
			}
			if holds, err := s.Catalog.Claims(ctx, member.Target(name)); err != nil || holds {
				return member, err
			}
		}
	}
	return nil, nil
}

// Tellable returns those of names that a remote member of repository may be asked about.
func (s *Service) Tellable(ctx context.Context, repository, remote *catalog.Repository, names []string) (map[string]bool, error) {
	tellable := make(map[string]bool, len(names))
	for _, name := range names {
		tellable[name] = keptFrom(remote, []string{name}, nil) == ""
	}
	earlier := true
	for _, member := range repository.Members {
		if earlier = earlier && member.ID != remote.ID; member.Kind != catalog.Hosted && (!earlier || !s.IsPrivate(member)) {
			continue
		}
		held, err := s.Catalog.ClaimedNames(ctx, member.ID, names)
		if err != nil {
			return nil, err
		}
		for _, name := range held {
			tellable[name] = tellable[name] && repository.SharedNames.Match(name)
		}
	}
	return tellable, nil
}

type finalError struct{ error }

func (f finalError) Unwrap() error { return f.error }

// Final marks the error of a source that owns what was asked for, so that no later one answers in its place.
func Final(err error) error { return finalError{err} }

func isFinal(err error) bool {
	_, final := errors.AsType[finalError](err)
	return final
}

// Ask puts a request to one source. It may be called more than once.
type Ask[T any] func(context.Context, Source) (T, error)

// First returns the answer of the first source that has one. It returns NotFound only if all of them did.
func First[T any](ctx context.Context, sources []Source, ask Ask[T]) (T, error) {
	if len(sources) == 1 {
		return ask(ctx, sources[0])
	}
	// What can be had without an upstream bounds the wait for those before it.
	var until time.Time
	absent := make([]bool, len(sources))
	for i, source := range sources {
		// Offline counts no hit, as befits an answer that an earlier source may yet replace.
		probe, foremost := source.Offline(), !slices.Contains(absent[:i], false)
		if foremost {
			probe = source.instantly()
		}
		value, err := ask(ctx, probe)
		if err == nil && foremost {
			return value, nil
		} else if errors.Is(err, errUnconfirmed) {
			_, err = ask(ctx, source.Offline())
		}
		if err == nil {
			until = source.deadline()
			break
		} else if isFinal(err) {
			break
		}
		absent[i] = fault.Is(err, fault.NotFound)
	}
	var failure error
	var none T
	for i, source := range sources {
		if source.until = until; absent[i] && !until.IsZero() {
			continue
		}
		value, err := ask(ctx, source)
		if err == nil {
			return value, nil
		}
		if failure = graver(failure, err); isFinal(err) || endsTheSearch(source, err) {
			break
		}
	}
	return none, failure
}

// endsTheSearch keeps an upstream from answering for a hosted member that could not be read.
func endsTheSearch(source Source, err error) bool {
	return source.Kind == catalog.Hosted && !fault.Is(err, fault.NotFound)
}

// graver keeps a failure from turning into a 404, which clients remember.
func graver(earlier, later error) error {
	if earlier == nil || fault.Is(earlier, fault.NotFound) {
		return later
	}
	return earlier
}

// All returns the answers of the sources that have one, in their order. It fails only if none has.
func All[T any](ctx context.Context, sources []Source, ask Ask[T]) ([]T, error) {
	if len(sources) == 1 {
		value, err := ask(ctx, sources[0])
		if err != nil {
			return nil, err
		}
		return []T{value}, nil
	}
	values, errs := make([]T, len(sources)), make([]error, len(sources))
	var waiting []int
	for i, source := range sources {
		values[i], errs[i] = ask(ctx, source.instantly())
		if errors.Is(errs[i], errNotCached) || errors.Is(errs[i], errUnconfirmed) {
			waiting = append(waiting, i)
		} else if errs[i] != nil && endsTheSearch(source, errs[i]) {
			return nil, errs[i]
		}
	}
	if len(waiting) > 0 {
		askUpstreams(ctx, sources, waiting, ask, values, errs)
	}
	found := values[:0]
	var failure error
	for i, err := range errs {
		if err == nil {
			found = append(found, values[i])
		} else {
			failure = graver(failure, err)
		}
	}
	if len(found) == 0 {
		return nil, failure
	}
	return found, nil
}

// askUpstreams asks the sources at some indexes at once, and replaces their values and errors.
// It does not wait long if there is something to serve without them.
func askUpstreams[T any](ctx context.Context, sources []Source, indexes []int, ask Ask[T], values []T, errs []error) {
	var until time.Time
	if slices.Contains(errs, nil) || slices.ContainsFunc(indexes, func(i int) bool {
		_, err := ask(ctx, sources[i].Offline())
		return err == nil
	}) {
		until = sources[indexes[0]].deadline()
	}
	var asking sync.WaitGroup
	for n, i := range indexes {
		source := sources[i]
		source.until = until
		if one := func() { values[i], errs[i] = ask(ctx, source) }; n < len(indexes)-1 {
			asking.Go(one)
		} else {
			one()
		}
	}
	asking.Wait()
}
