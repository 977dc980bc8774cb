package tabs

import (
	"slices"
	"time"

	"github.com/browser/browser/provider"
	"github.com/browser/browser/settle"
)

// unreachedLimit bounds the hosts whose failure is remembered.
const unreachedLimit = 100

// An Action is what has happened since the latest action began.
type Action struct {
	Began time.Time
	// Dialogs counts those answered without the caller, and Stops the scripts
	// that had to be stopped, since [State.ResetStrikes].
	Dialogs, Stops int
	Downloaded     bool
	// Stayed says that a page has asked before it was left, and was not.
	Stayed  bool
	Chooser *provider.FileChooser
	// Blocked is why the policy kept a tab from a page.
	Blocked error
	// Unreached says that the proxy failed to connect to some host.
	Unreached bool
}

type action struct {
	Action
	running       bool
	dismissing    bool // a dialog is in the action's way, and not its effect
	wantsChooser  bool
	popup         Navigation // of a tab that was asked for and has not come
	codeArrived   time.Time
	unreached     map[string]error // by host
	sharedWorkers []string         // the URLs of their scripts
}

// Begin starts an action. Until [State.Sending], dialogs are in its way and are
// dismissed, those that are open already too.
func (s *State) Begin(now time.Time) (orders []Order) {
	s.change(func() {
		s.action = action{Action: Action{Began: now}, running: true, dismissing: true}
		for _, d := range s.dialogs {
			orders = append(orders, s.answer(d, false, "")...)
		}
		s.dialogs = nil
	})
	return orders
}

// Resume starts an action that takes up where a dialog halted the last. It dismisses nothing.
func (s *State) Resume(now time.Time) {
	s.change(func() { s.action = action{Action: Action{Began: now}, running: true} })
}

// Sending marks the moment from which a dialog is the action's own effect.
func (s *State) Sending() { s.change(func() { s.action.dismissing = false }) }

// Loaded is [State.Sending] for a navigation that has reached its state, and so has run the code that has arrived.
func (s *State) Loaded() {
	s.change(func() { s.action.dismissing, s.action.codeArrived = false, time.Time{} })
}

// End ends the action. What it recorded stays until the next begins.
func (s *State) End() { s.change(func() { s.action.running, s.action.dismissing = false, false }) }

// ResetStrikes keeps a freeze or a storm of dialogs from being held against what comes next.
func (s *State) ResetStrikes() { s.change(func() { s.action.Stops, s.action.Dialogs = 0, 0 }) }

// ExpectChooser says that the action will answer a file chooser, which then needs no note.
func (s *State) ExpectChooser() { s.change(func() { s.action.wantsChooser = true }) }

// Action returns what has happened in the latest action.
func (s *State) Action() Action {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.action.Action
}

// PageBlocked records that the policy kept a tab, or a popup, from a page.
func (s *State) PageBlocked(why error) {
	s.change(func() { s.action.Blocked, s.action.popup = why, Navigation{} })
}

// HostUnreached records why the proxy did not connect to a host. The browser only sees a dropped connection.
func (s *State) HostUnreached(host string, why error) {
	s.change(func() {
		if s.action.unreached == nil || len(s.action.unreached) > unreachedLimit {
			s.action.unreached = map[string]error{}
		}
		s.action.unreached[host], s.action.Unreached = why, true
	})
}

// WhyUnreached returns what [State.HostUnreached] recorded of a host in this action, or nil.
func (s *State) WhyUnreached(host string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.action.unreached[host]
}

// SharedWorkersStarted names scripts whose requests start in the page and end elsewhere, unreported.
func (s *State) SharedWorkersStarted(urls []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.action.sharedWorkers = append(s.action.sharedWorkers, urls...)
}

// Loads returns what the browser is doing for the tab, for package settle to judge.
func (t *Tab) Loads(now time.Time) (loads []settle.Load) {
	s := t.state
	s.mu.Lock()
	defer s.mu.Unlock()
	quote := s.rules.Notes.Quote
	for frame, n := range t.navigating {
		load := settle.Load{Kind: settle.Navigation, Label: "the navigation to " + quote(n.URL), Age: now.Sub(n.At), Unsure: !n.Started}
		if frame != MainFrame {
			load.Kind, load.Earlier = settle.Content, n.At.Before(s.action.Began)
		}
		loads = append(loads, load)
	}
	s.requests.abandon(func(r *request) bool { return slices.Contains(s.action.sharedWorkers, r.url) })
	for _, r := range s.requests.open {
		if s.isActionCode(r) {
			loads = append(loads, settle.Load{Kind: settle.Request, Label: "the " + r.kind + " " + quote(r.url)})
		}
	}
	if arrived := s.action.codeArrived; !arrived.IsZero() {
		loads = append(loads, settle.Load{Kind: settle.Code, Label: "a script", Age: now.Sub(arrived)})
	}
	// Playwright tells of a new tab only once its server has answered.
	if popup := s.action.popup; !popup.At.IsZero() {
		loads = append(loads, settle.Load{Kind: settle.Navigation, Label: "a new tab", Age: now.Sub(popup.At), Unsure: !IsWeb(popup.URL)})
	}
	if s.strip.current != t {
		loads = append(loads, settle.Load{Kind: settle.Navigation, Label: "a new tab"})
	}
	return loads
}
