package remote

import "context"

// lane is the fetches that share MaxFetches slots. Metadata has its own, since a file's fetch may
// wait for some while it holds a slot.
type lane struct {
	repositoryID int64
	mutable      bool
}

func (s *Service) slotsOf(source Source, resource Resource) chan struct{} {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	key := lane{source.ID, resource.Mutable}
	if s.slots[key] == nil {
		s.slots[key] = make(chan struct{}, s.MaxFetches)
	}
	return s.slots[key]
}

// awaitSlot queues a flight for as long as it has a client. A refusal would look like an outage,
// and send a virtual repository on to its next member.
func (s *Service) awaitSlot(f *flight, key string, slots chan<- struct{}) error {
	// A free slot is taken even without a client, who may have left with a stale copy.
	select {
	case slots <- struct{}{}:
		return nil
	default:
	}
	for {
		select {
		case slots <- struct{}{}:
			return nil
		case <-s.lifetime.Done():
			return errStopping
		case <-f.deserted:
			if s.withdraw(f, key) {
				return context.Canceled
			}
		}
	}
}

// withdraw keeps anyone from joining a flight, unless someone already has.
func (s *Service) withdraw(f *flight, key string) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	alone := f.users.Load() == 1
	if alone {
		delete(s.flights, key)
	}
	return alone
}
