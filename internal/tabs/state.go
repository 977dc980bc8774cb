// Package tabs knows what a provider's events say of one context's tabs,
// documents, dialogs and requests, and answers questions about them.
//
// It does no I/O, starts no goroutine and reads no clock. Where an event calls
// for a command to the browser, [State.Apply] returns that as an [Order].
//
// These hold after any sequence of events and calls:
//
//   - The current tab, the tab of a dialog, and that of a document or of a
//     request under way are open tabs.
//   - Every dialog is either waiting for the caller, or has had one [Answer].
//   - A frame has at most one document, and a document's ID is never reused.
//
// One lock guards a State and all its tabs. Exported methods take it, and
// unexported ones expect it to be held.
package tabs

import (
	"sync"
	"time"

	"github.com/browser/browser/internal/notes"
	"github.com/browser/browser/provider"
)

// Rules are what a [State] needs to know of its session.
type Rules struct {
	Width, Height int // of a new tab
	// Answer, if not nil, is the answer to every confirm and prompt dialog.
	Answer *bool
	Notes  *notes.List
	// CannotStop says that a [Stop] will have no effect.
	CannotStop bool
	// NoUploads says that no folder is allowed for them.
	NoUploads bool
	// Unlimited lifts [Limit].
	Unlimited bool
}

// A State is safe for concurrent use.
type State struct {
	rules Rules

	mu        sync.Mutex
	changed   chan struct{}
	strip     strip
	documents documents
	dialogs   []Dialog // those that wait for the caller, oldest first
	asked     int      // counts all dialogs
	staying   bool
	attended  bool
	requests  requests
	action    action
}

// New returns the state of a context that has no tabs.
func New(rules Rules) *State {
	return &State{rules: rules, changed: make(chan struct{})}
}

// An Order is a command that the browser must be given: a [Close], an [Answer] or a [Stop].
type Order interface{ order() }

// Close is the order to close a page that the state has turned away or forgotten.
type Close struct {
	Page   provider.Page
	Reason string
}

// Answer is the order to answer a dialog on the caller's behalf.
type Answer struct {
	Dialog Dialog
	Accept bool
	Text   string
}

// Stop is the order to stop the script that a frame is running.
type Stop struct {
	Tab    *Tab
	Frame  provider.FrameID
	Reason string
}

func (Close) order()  {}
func (Answer) order() {}
func (Stop) order()   {}

// Apply takes in an event that came at a time.
func (s *State) Apply(e provider.Event, now time.Time) []Order {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := s.strip.byID(e.Page)
	if message, ok := e.Detail.(provider.Console); ok {
		// Waking every waiter for each message would make a flood worse.
		return s.logged(t, len(message.Text), now)
	}
	defer s.wake()
	switch detail := e.Detail.(type) {
	case provider.PageOpened:
		return s.opened(detail.Page, now)
	case provider.PopupRequested:
		s.action.popup = Navigation{URL: detail.URL, At: now}
	case provider.RequestStarted:
		s.requests.start(t, detail, now)
	case provider.RequestAnswered:
		s.requests.answer(detail)
	case provider.RequestEnded:
		if r := s.requests.end(detail, now); r != nil && s.isActionCode(r) {
			s.action.codeArrived = now
		}
	case provider.Dialog:
		s.asked++
		return s.dialogOpened(Dialog{detail, t, s.asked})
	case provider.Download:
		s.action.Downloaded, s.action.popup = true, Navigation{}
	case provider.FileChooser:
		switch s.action.Chooser = &detail; {
		case s.attended:
			s.rules.Notes.Addf("the page has asked for a file, which only the agent can give")
		case detail.Input == "":
			s.rules.Notes.Addf("the page opened a file picker that cannot be answered (showOpenFilePicker or its like), and saw it cancelled; look for a file input or a drop zone")
		case s.rules.NoUploads:
			s.rules.Notes.Addf("the page asks for a file; upload gives it one, in a browser that was started with UploadDirs (--upload-dir)")
		case !s.action.wantsChooser:
			s.rules.Notes.Addf("the page asks for a file; use upload on the same element")
		}
	default:
		if t != nil {
			t.apply(detail, now)
		}
	}
	return nil
}

// Changed returns a channel that is closed at the next change. To miss none,
// get the channel before asking the question.
func (s *State) Changed() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.changed
}

func (s *State) wake() {
	close(s.changed)
	s.changed = make(chan struct{})
}

// change runs f under the lock, and then wakes whoever waits.
func (s *State) change(f func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	f()
	s.wake()
}
