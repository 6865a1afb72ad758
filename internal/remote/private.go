package remote

import (
	"context"
	"time"

	"github.com/purser-registry/purser/internal/catalog"
	"github.com/purser-registry/purser/internal/fault"
)

// IsPrivate reports whether a remote repository keeps later members from answering for its names.
func (s *Service) IsPrivate(remote *catalog.Repository) bool {
	if chosen := remote.Upstream.Private; chosen != nil {
		return *chosen
	}
	return remote.Upstream.SealedSecret != nil && !s.formats[remote.Format].PublicLogins
}

// privateMembers are the private upstreams that come before a member, and what they have said of one name.
type privateMembers struct {
	unasked []Source
	// owner has the name, and failing might.
	owner, failing string
}

// guard keeps a name from a later member if a private upstream has it, and limits that member to its
// cache while one cannot say.
func (p *privateMembers) guard(ctx context.Context, s *Service, later *candidate) error {
	for ; p.owner == "" && len(p.unasked) > 0; p.unasked = p.unasked[1:] {
		private := p.unasked[0]
		if cached, err := s.Catalog.Claims(ctx, later.Target()); err != nil {
			return err
		} else if cached && s.disowned(ctx, private) {
			continue
		} else if cached {
			private.until = private.deadline()
		}
		if has, err := s.has(ctx, private); has {
			p.owner = private.Name
		} else if fault.Is(err, fault.Unavailable) {
			p.failing = private.Name
		} else if err != nil {
			return err
		}
	}
	if p.owner != "" {
		later.passedOver = "the private upstream of " + p.owner + " has this name, or had it"
	} else if p.failing != "" {
		later.offline, later.waitsFor = true, p.failing
	}
	return nil
}

const disownedNote = "disowned"

// disowned reports whether a private upstream has said that a name is not its own, and is not known to
// have taken it since. It asks again in the background, so that a name in use never waits for that.
func (s *Service) disowned(ctx context.Context, private Source) bool {
	said, _ := s.notes.GetIfPresent(private.Key(disownedNote))
	if claimed, err := s.Catalog.Claims(ctx, private.Target()); !said.absent || claimed || err != nil {
		return false
	}
	if time.Since(said.at) >= absenceTTL {
		s.notes.Set(private.Key(disownedNote), note{at: time.Now(), absent: true})
		s.mutex.Lock()
		defer s.mutex.Unlock()
		if s.lifetime.Err() == nil {
			s.running.Go(func() {
				ctx, cancel := context.WithCancel(s.lifetime)
				defer cancel()
				_, _ = s.has(ctx, private) // a failure leaves the last answer standing
			})
		}
	}
	return true
}

// has remembers a yes for good, as the upstream may drop the name, and the cache be evicted.
func (s *Service) has(ctx context.Context, private Source) (bool, error) {
	if claimed, err := s.Catalog.Claims(ctx, private.Target()); err != nil || claimed {
		return claimed, err
	}
	_, err := s.formats[private.Format].Find(ctx, private, "")
	switch {
	case fault.Is(err, fault.NotFound), fault.Is(err, fault.Invalid):
		s.notes.Set(private.Key(disownedNote), note{at: time.Now(), absent: true})
		return false, nil
	// Forbidden says that it has only versions that are withheld.
	case err != nil && !fault.Is(err, fault.Forbidden):
		return false, err
	}
	s.notes.Invalidate(private.Key(disownedNote))
	if private.Namespace.Writable() == nil {
		if err := s.Catalog.Keep(ctx, private.Target(), func(tx *catalog.Tx) error { return tx.ClaimName(ctx) }); err != nil {
			s.notKept(ctx, private, err)
		}
	}
	return true, nil
}

// notCached is an offline source's answer where only its upstream could tell.
func (s Source) notCached() error {
	if s.waitsFor == "" {
		return errNotCached
	}
	return fault.New(fault.Unavailable, "the upstream of %s is not asked while the private upstream of %s fails, since the name may be that one's", s.Path(), s.waitsFor)
}
