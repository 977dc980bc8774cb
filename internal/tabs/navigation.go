package tabs

import (
	"time"

	"github.com/browser/browser/provider"
)

// A Navigation is a frame's way to another document. The zero value is none.
type Navigation struct {
	URL string
	At  time.Time // when it reached its present step
	// Started says that the browser is fetching the document, and holds script
	// calls back until it is there. Before that it has only been asked for, and may never come.
	Started bool
}

func (t *Tab) navigated(n provider.Navigation, now time.Time) {
	frame := n.Frame
	if n.Main {
		frame = MainFrame
	}
	started := t.navigating[frame].Started
	switch n.Step {
	case provider.Requested:
		if IsWeb(n.URL) && !started {
			t.navigating[frame] = Navigation{URL: n.URL, At: now}
		}
	case provider.Started:
		t.navigating[frame] = Navigation{URL: n.URL, At: now, Started: true}
	case provider.Moved:
		// What was asked for has turned out to stay in the document.
		if !started {
			delete(t.navigating, frame)
		}
		if n.Main {
			t.facts.URL = n.URL
		}
	case provider.Committed:
		delete(t.navigating, frame)
		t.state.documents.leaveFrame(t, frame)
		if n.Main {
			t.committed(n)
		}
	case provider.Stopped:
		// With one that is only asked for, this is the end of the last page's loading.
		if started {
			delete(t.navigating, frame)
		}
	}
}

func (t *Tab) committed(n provider.Navigation) {
	s := t.state
	t.facts.URL, t.facts.Title, t.facts.ErrorPage = n.URL, "", n.ErrorPage
	if len(n.URL) <= len(":") { // a popup that has shown nothing yet
		t.facts.URL = Blank
	}
	t.facts.Commits++
	t.facts.Nagging = false
	clear(t.navigating)
	s.documents.leaveTab(t)
	// The last document's requests need not report their end.
	s.requests.abandon(func(r *request) bool { return r.tab == t && !r.main })
	if t == s.strip.current {
		s.action.dismissing = false
	}
}

// ExpectNavigation records one that has been asked for, of which the browser has yet to say anything.
func (t *Tab) ExpectNavigation(now time.Time) {
	t.state.change(func() { t.navigating[MainFrame] = Navigation{URL: t.facts.URL, At: now} })
}

// EndNavigation records that the tab stays on its document.
func (t *Tab) EndNavigation() { t.state.change(func() { delete(t.navigating, MainFrame) }) }
