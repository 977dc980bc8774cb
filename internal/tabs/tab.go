package tabs

import (
	"slices"
	"strings"
	"time"

	"github.com/browser/browser/provider"
)

// Blank is the URL of a tab that has shown no page.
const Blank = "about:blank"

// MainFrame stands for a tab's own frame, whatever its ID.
const MainFrame provider.FrameID = ""

// IsWeb reports whether a URL, as a browser writes it, is fetched over HTTP.
func IsWeb(url string) bool {
	return strings.HasPrefix(url, "http://") || strings.HasPrefix(url, "https://")
}

// A Tab is one page of a [State]. It can still be asked once it has closed.
type Tab struct {
	Page provider.Page

	state      *State
	facts      Facts
	request    *request // for the latest document
	navigating map[provider.FrameID]Navigation
	lastVisit  int
	flood      flood
}

// Facts are what is known of a tab at one moment.
type Facts struct {
	URL, Title    string
	Width, Height int
	// ErrorPage says that the tab shows the browser's own page about URL.
	ErrorPage bool
	// Status and Failure are those of the latest request for the tab's own document.
	Status  int
	Failure provider.NetworkError
	// Commits counts the tab's documents.
	Commits int
	// Navigation is the one that the tab's own frame is in, or zero.
	Navigation Navigation

	Closed, Crashed bool
	// Nagging says that the page opens dialogs unasked, so that leaving it may wedge the tab.
	Nagging bool
	// Unannounced says that a page opened the tab, and the caller has not been told.
	Unannounced bool
}

// Facts returns what is known of the tab now.
func (t *Tab) Facts() Facts {
	t.state.mu.Lock()
	defer t.state.mu.Unlock()
	facts := t.facts
	facts.Navigation = t.navigating[MainFrame]
	if t.request != nil {
		facts.Status, facts.Failure = t.request.status, t.request.failure
	}
	return facts
}

// Index returns the tab's number, or -1 if it has closed.
func (t *Tab) Index() int {
	t.state.mu.Lock()
	defer t.state.mu.Unlock()
	return slices.Index(t.state.strip.tabs, t)
}

func (t *Tab) apply(detail provider.Detail, now time.Time) {
	s := t.state
	switch detail := detail.(type) {
	case provider.PageClosed:
		if t == s.strip.current && !t.facts.Crashed && t.facts.URL != Blank {
			s.rules.Notes.Addf("the tab at %s closed itself", s.rules.Notes.Quote(t.facts.URL))
		}
		t.forget()
	case provider.PageCrashed:
		t.facts.Crashed = true
	case provider.Navigation:
		t.navigated(detail, now)
	}
}

// Forget treats the tab as closed, before the browser says so.
func (t *Tab) Forget() { t.state.change(t.forget) }

func (t *Tab) forget() {
	s := t.state
	t.facts.Closed = true
	s.strip.remove(t)
	s.dialogs = slices.DeleteFunc(s.dialogs, func(d Dialog) bool { return d.Tab == t })
	s.documents.leaveTab(t)
	s.requests.abandon(func(r *request) bool { return r.tab == t })
}

// Expel forgets a page's tab for what that has done, and returns the order to close it.
func (s *State) Expel(id provider.PageID, deed string) (orders []Order) {
	s.change(func() {
		if t := s.strip.byID(id); t != nil {
			orders = t.expel(deed)
		}
	})
	return orders
}

func (t *Tab) expel(deed string) []Order {
	notes := t.state.rules.Notes
	notes.Addf("the tab at %s %s and was closed; its page, history and refs are lost, cookies are kept", notes.Quote(t.facts.URL), deed)
	t.forget()
	return []Order{Close{t.Page, "it " + deed}}
}

// MakeCurrent makes the tab the current one, unless it has closed.
func (t *Tab) MakeCurrent() { t.state.change(func() { t.state.strip.makeCurrent(t) }) }

// MoveBack gives the tab a lower number.
func (t *Tab) MoveBack(index int) {
	t.state.change(func() {
		p := &t.state.strip
		if at := slices.Index(p.tabs, t); at > index && index >= 0 {
			p.tabs = slices.Insert(slices.Delete(p.tabs, at, at+1), index, t)
		}
	})
}

// SetTitle records the title, of which events say nothing.
func (t *Tab) SetTitle(title string) { t.state.change(func() { t.facts.Title = title }) }

// SetSize records the size of the viewport.
func (t *Tab) SetSize(width, height int) {
	t.state.change(func() { t.facts.Width, t.facts.Height = width, height })
}

// SetAnnounced records that the caller has been told of the tab.
func (t *Tab) SetAnnounced() { t.state.change(func() { t.facts.Unannounced = false }) }

// SetNagging records that the tab's dialogs have held a navigation up.
func (t *Tab) SetNagging() { t.state.change(func() { t.facts.Nagging = true }) }

// SetCrashed records that the tab is past saving, though its process lives.
func (t *Tab) SetCrashed() { t.state.change(func() { t.facts.Crashed = true }) }
