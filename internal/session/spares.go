package session

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/browser/browser/provider"
)

// spareLife is how long a browser waits for another session. It bridges the gaps between tests or a crawl's turns.
const spareLife = 30 * time.Second

// spares are browsers that sessions have had to themselves, kept because the next would take seconds to start.
// The last is kept for good, as a shared browser would be. The zero value is ready for use.
type spares struct {
	mu      sync.Mutex
	waiting []*spare // the newest last
	closing sync.WaitGroup
}

type spare struct {
	provider.Browser
	expiry *time.Timer
}

// take returns a running browser, or nil.
func (all *spares) take() provider.Browser {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, s := range slices.Backward(all.waiting) {
		if all.remove(s); !isDead(s) {
			return s.Browser
		}
		all.discard(s)
	}
	return nil
}

func (all *spares) keep(b provider.Browser) {
	all.mu.Lock()
	defer all.mu.Unlock()
	s := &spare{Browser: b}
	s.expiry = time.AfterFunc(spareLife, func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		// Those before it have waited longer.
		if at := slices.Index(all.waiting, s); at >= 0 {
			for _, old := range slices.Clone(all.waiting[:min(at+1, len(all.waiting)-1)]) {
				all.remove(old)
				all.discard(old)
			}
		}
	})
	all.waiting = append(all.waiting, s)
}

func (all *spares) remove(s *spare) {
	s.expiry.Stop()
	all.waiting = slices.DeleteFunc(all.waiting, func(other *spare) bool { return other == s })
}

func (all *spares) discard(s *spare) {
	all.closing.Go(func() { _ = s.Close() }) // the next start clears what this leaves
}

func (all *spares) close() error {
	all.mu.Lock()
	errs := make([]error, len(all.waiting))
	for i, s := range all.waiting {
		s.expiry.Stop()
		all.closing.Go(func() { errs[i] = s.Close() })
	}
	all.waiting = nil
	all.mu.Unlock()
	all.closing.Wait()
	return errors.Join(errs...)
}
