package resolve

import (
	"context"
	"slices"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
	"github.com/purser-registry/purser/internal/upstream"
)

// IsPrivate reports whether a remote repository keeps later members from answering for its names.
func (r *Resolver) IsPrivate(remote *catalog.Repository) bool {
	if chosen := remote.Upstream.Private; chosen != nil {
		return *chosen
	}
	return remote.Upstream.SealedSecret != nil && !r.formats[remote.Format].PublicLogins
}

// keepAllPrivate passes over the remote members that must not answer for a request with these names: all of them
// if a hosted member claims one, and the later ones if a private upstream has one. Every claim is looked at
// first, so that not even a private upstream hears of a name that another of them hides.
func (r *Resolver) keepAllPrivate(ctx context.Context, repository *catalog.Repository, members []member, readings []string) (err error) {
	names := r.unshared(repository, readings...)
	for i := range members {
		each := &members[i]
		for _, pkg := range names {
			if each.Kind == catalog.Hosted || each.passedOver != "" {
				break
			}
			each.passedOver, err = r.heldBy(ctx, repository, r.lapsedKeepers(repository, each.Repository), pkg, r.spellings(each.Repository, pkg)[0])
			if err != nil {
				return err
			}
		}
	}
	for _, pkg := range names {
		if err := r.keepPrivate(ctx, repository, members, pkg, !slices.Contains(readings, pkg)); err != nil {
			return err
		}
	}
	return nil
}

// keepPrivate passes over the members after a private upstream that has a name. While one cannot say, they keep to their caches.
func (r *Resolver) keepPrivate(ctx context.Context, repository *catalog.Repository, members []member, pkg string, isParent bool) error {
	earlier := privateMembers{ofParent: isParent}
	for i := range members {
		each := &members[i]
		if each.Kind == catalog.Hosted {
			continue
		}
		as, askable := r.guarded(each.Repository, pkg), each.passedOver == ""
		as.client.Spelling = each.source.(guarded).client.Spelling
		// Its patterns may admit a parent and not the package, or the reverse.
		if isParent {
			askable = r.keptFrom(each.Repository, "", pkg) == ""
		}
		if each.passedOver != "" {
			if askable && r.IsPrivate(each.Repository) {
				earlier.unasked = append(earlier.unasked, as)
			}
			continue
		}
		for _, keeper := range r.lapsedKeepers(repository, each.Repository) {
			// Its upstream can no longer be asked which names it has.
			if keeper.Kind == catalog.Remote && r.keptFrom(keeper, "", pkg) == "" {
				earlier.failing = keeper.Path()
			}
		}
		if err := earlier.ask(ctx, as); err != nil {
			return err
		} else if earlier.owner != "" {
			each.passedOver = "the private upstream of " + earlier.owner + " has this name, or had it"
		} else if earlier.failing != "" {
			waiting := each.source.(guarded)
			waiting.waitsFor, as.waitsFor = earlier.failing, earlier.failing
			each.source = waiting
		}
		if askable && r.IsPrivate(each.Repository) {
			earlier.unasked = append(earlier.unasked, as)
		}
	}
	return nil
}

// heldBy says which member keeps one of two spellings from an upstream. A hosted one does wherever it stands in the order.
func (r *Resolver) heldBy(ctx context.Context, repository *catalog.Repository, lapsed []*catalog.Repository, pkg, other string) (reason string, err error) {
	claims := func(member *catalog.Repository) (holds bool) {
		for _, name := range slices.Compact([]string{pkg, other}) {
			if !holds && err == nil {
				holds, err = r.Catalog.Claims(ctx, member.Target(name))
			}
		}
		return holds
	}
	for _, each := range repository.Members {
		if each.Kind == catalog.Hosted && claims(each) {
			return "the hosted member " + repository.MemberName(each) + " holds this name, or did; once it holds nothing, nameRelease frees the name", nil
		}
	}
	for _, each := range lapsed {
		if claims(each) {
			return "the member " + each.Path() + " can no longer be read here, but keeps this name from upstreams while it is listed", nil
		}
	}
	return "", err
}

// lapsedKeepers returns the lapsed members that keep their names from a remote one, as they did before.
// Unsharing must not hand private names to a public upstream.
func (r *Resolver) lapsedKeepers(repository, remote *catalog.Repository) (keepers []*catalog.Repository) {
	for _, each := range repository.Lapsed {
		earlier := slices.Index(repository.MemberNames, each.Path()) < slices.Index(repository.MemberNames, repository.MemberName(remote))
		if each.Kind == catalog.Hosted || earlier && r.IsPrivate(each.Repository) {
			keepers = append(keepers, each.Repository)
		}
	}
	return keepers
}

// privateMembers are the private upstreams that come before a member, and what they have said of one name.
type privateMembers struct {
	unasked []guarded
	// ofParent is set for a name that the request only lies beneath. It may be no package, which some upstreams refuse to be asked about.
	ofParent bool
	// owner has the name, and failing might.
	owner, failing string
}

// ask does not wait long if the later member has the name cached.
func (p *privateMembers) ask(ctx context.Context, later guarded) error {
	for ; p.owner == "" && len(p.unasked) > 0; p.unasked = p.unasked[1:] {
		private, far := p.unasked[0], reach{}
		if cached, err := later.Catalog.Claims(ctx, later.client.Target()); err != nil {
			return err
		} else if cached && private.disowned(ctx) {
			continue
		} else if cached {
			far.until = private.deadline()
		}
		if has, err := private.has(ctx, far); has {
			p.owner = private.client.Repository.Name
		} else if p.ofParent && (upstream.IsUnsupported(err) || upstream.IsForbidden(err)) {
			continue
		} else if fault.Is(err, fault.Unavailable) {
			p.failing = private.client.Repository.Name
		} else if err != nil {
			return err
		}
	}
	return nil
}

const disownedNote = "disowned"

// disowned reports whether the upstream has said that the name is not its own, and is not known to
// have taken it since. It asks again in the background, so that a name in use never waits for that.
func (r remote) disowned(ctx context.Context) bool {
	said, _ := r.notes.GetIfPresent(r.client.Key(disownedNote))
	if claimed, err := r.Catalog.Claims(ctx, r.client.Target()); !said.absent || claimed || err != nil {
		return false
	}
	if time.Since(said.at) >= absenceTTL {
		r.notes.Set(r.client.Key(disownedNote), note{at: time.Now(), absent: true})
		r.Upstreams.Go(func(ctx context.Context) { _, _ = r.has(ctx, reach{}) }) // a failure leaves the last answer standing
	}
	return true
}

// has remembers a yes for good, as the upstream may drop the name, and the cache be evicted.
func (r remote) has(ctx context.Context, far reach) (bool, error) {
	if claimed, err := r.Catalog.Claims(ctx, r.client.Target()); err != nil || claimed {
		return claimed, err
	}
	list, err := r.rules().Versions(r.client.Package)
	if err == nil {
		_, err = versionsOf(ctx, r, list, far)
	}
	if fault.Is(err, fault.NotFound) || fault.Is(err, fault.Invalid) {
		r.notes.Set(r.client.Key(disownedNote), note{at: time.Now(), absent: true})
		return false, nil
	} else if err != nil {
		return false, err
	}
	if r.notes.Invalidate(r.client.Key(disownedNote)); r.writable() {
		r.notKept(ctx, r.Catalog.Keep(ctx, r.client.Target(), func(tx *catalog.Tx) error { return tx.ClaimName(ctx) }))
	}
	return true, nil
}
