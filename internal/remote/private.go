package remote

import (
	"context"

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

// has remembers a yes for good, as the upstream may drop the name, and the cache be evicted.
func (s *Service) has(ctx context.Context, private Source) (bool, error) {
	if claimed, err := s.Catalog.Claims(ctx, private.Target()); err != nil || claimed {
		return claimed, err
	}
	_, err := s.formats[private.Format].Find(ctx, private, "")
	switch {
	case fault.Is(err, fault.NotFound), fault.Is(err, fault.Invalid):
		return false, nil
	// Forbidden says that it has only versions that are withheld.
	case err != nil && !fault.Is(err, fault.Forbidden):
		return false, err
	}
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
