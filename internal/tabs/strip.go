package tabs

import (
	"slices"
	"time"

	"github.com/browser/browser/provider"
)

// Limit is how many tabs may be open.
const Limit = 32

// A strip is the open tabs, in the order in which the caller numbers them.
type strip struct {
	tabs    []*Tab
	current *Tab // nil if there is none
	visits  int  // counts changes of current
	// reserved says that a tab of our own is on its way, which a flood of popups must not keep out.
	reserved bool
}

func (p *strip) byID(id provider.PageID) *Tab {
	for _, t := range p.tabs {
		if t.Page.ID() == id {
			return t
		}
	}
	return nil
}

func (p *strip) makeCurrent(t *Tab) {
	if !t.facts.Closed {
		p.visits++
		p.current, t.lastVisit = t, p.visits
	}
}

// remove takes a tab out. If it was the current one, the one that was current before it takes over.
func (p *strip) remove(t *Tab) {
	p.tabs = slices.DeleteFunc(p.tabs, func(other *Tab) bool { return other == t })
	if p.current != t {
		return
	}
	if p.current = nil; len(p.tabs) > 0 {
		p.makeCurrent(slices.MaxFunc(p.tabs, func(a, b *Tab) int { return a.lastVisit - b.lastVisit }))
	}
}

func (s *State) opened(page provider.Page, now time.Time) []Order {
	popup := s.action.popup
	s.action.popup = Navigation{}
	if len(s.strip.tabs) >= Limit && !s.strip.reserved && !s.rules.Unlimited {
		s.rules.Notes.Addf("a new tab was closed: %d are open, which is the limit", Limit)
		return []Order{Close{page, "too many tabs"}}
	}
	t := &Tab{
		Page: page, state: s, navigating: map[provider.FrameID]Navigation{},
		facts: Facts{URL: Blank, Width: s.rules.Width, Height: s.rules.Height, Unannounced: true},
	}
	if IsWeb(popup.URL) {
		t.navigating[MainFrame] = Navigation{URL: popup.URL, At: now}
	}
	s.strip.tabs = append(s.strip.tabs, t)
	// A person follows the tab that their click opens, and not one that opens by itself.
	if s.action.running || s.attended {
		s.strip.makeCurrent(t)
	}
	return nil
}

// Current returns the current tab, or nil if there is none.
func (s *State) Current() *Tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.strip.current
}

// All returns the open tabs.
func (s *State) All() []*Tab {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.strip.tabs)
}

// Reserve keeps room for a tab that the caller is about to open. Claim must follow.
func (s *State) Reserve() { s.change(func() { s.strip.reserved = true }) }

// Claim makes the caller's new page the current tab. It returns nil if the page is nil or has closed.
func (s *State) Claim(page provider.Page) (t *Tab) {
	s.change(func() {
		if s.strip.reserved = false; page == nil {
			return
		}
		if t = s.strip.byID(page.ID()); t != nil {
			t.facts.Unannounced = false
			s.strip.makeCurrent(t)
		}
	})
	return t
}
