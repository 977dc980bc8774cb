package drive

import (
	"maps"
	"strings"
	"time"

	"github.com/browser/browser/provider"
)

const (
	logLimit     = 500
	messageLimit = 4000
	urlLimit     = 2000
	// openLimit bounds the requests that are tracked while they are under way.
	openLimit = 5000
)

// A ring keeps the latest items of a log.
type ring[T any] struct {
	items   []T
	dropped int
}

func (r *ring[T]) add(item T) {
	if len(r.items) == logLimit {
		r.items = r.items[1:]
		r.dropped++
	}
	r.items = append(r.items, item)
}

// A Message is a console message or an uncaught exception.
type Message struct {
	Level, Text string
}

// isFavicon tells the one request that only some builds of the browser make.
func isFavicon(url string) bool { return strings.HasSuffix(url, "/favicon.ico") }

func (w *Window) consoleMessage(page provider.PageID, c provider.Console) {
	if isFavicon(c.URL) {
		return
	}
	if c.URL != "" && strings.HasPrefix(c.Text, "Failed to load resource") {
		c.Text += " (" + c.URL + ")"
	}
	if c.Level == "assert" {
		c.Level = "error"
	}
	m := Message{c.Level, w.Secrets.Excerpt(c.Text, messageLimit)}
	w.mu.Lock()
	w.console.add(m)
	if t := w.tabByID(page); t != nil {
		w.logged(t, len(c.Text))
	}
	w.mu.Unlock()
	if m.Level == "error" {
		w.Notes.consoleError(w.quote(m.Text))
	}
	if w.OnConsole != nil {
		w.OnConsole(m)
	}
}

// Console returns the latest messages, and how many came before them.
func (w *Window) Console() ([]Message, int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return append([]Message(nil), w.console.items...), w.console.dropped
}

// A Request is a network request. It is under way while Status and Failure are zero.
type Request struct {
	Method, URL, Type string
	Status            int
	Failure           string
}

type request struct {
	Request
	tab  *tab // nil if the provider cannot tell
	main bool
	at   time.Time
}

type requestLog struct {
	ring[*request]
	open      map[string]*request
	lastEvent time.Time
}

// abandon stops waiting for the requests of a tab's last document, which need not report their end.
func (l *requestLog) abandon(t *tab) {
	maps.DeleteFunc(l.open, func(_ string, r *request) bool { return r.tab == t && !r.main })
}

func (w *Window) requestStarted(t *tab, e provider.RequestStarted) {
	if !isWeb(e.URL) || isFavicon(e.URL) {
		return
	}
	r := &request{Request{Method: e.Method, URL: w.Secrets.Excerpt(e.URL, urlLimit), Type: e.Type}, t, e.Main, time.Now()}
	if w.requests.open == nil || len(w.requests.open) > openLimit {
		w.requests.open = map[string]*request{}
	}
	w.requests.open[e.ID], w.requests.lastEvent = r, r.at
	w.requests.add(r)
	if e.Main && t != nil {
		t.request = r
	}
}

func (w *Window) requestAnswered(e provider.RequestAnswered) {
	if r := w.requests.open[e.ID]; r != nil {
		r.Status = e.Status
	}
}

func (w *Window) requestEnded(e provider.RequestEnded) {
	r := w.requests.open[e.ID]
	if r == nil {
		return
	}
	delete(w.requests.open, e.ID)
	r.Failure, w.requests.lastEvent = string(e.Failure), time.Now()
	if w.isActionCode(r) {
		w.action.scriptAt = time.Now()
	}
}

// isActionCode reports whether a request fetches code for the current action.
// The page's hook cannot see these: import() is syntax, not a function.
func (w *Window) isActionCode(r *request) bool {
	return (r.Type == "script" || r.Type == "stylesheet") && r.tab == w.current && !r.at.Before(w.action.began)
}

// Requests returns the latest requests, and how many came before them.
func (w *Window) Requests() ([]Request, int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	all := make([]Request, len(w.requests.items))
	for i, r := range w.requests.items {
		all[i] = r.Request
	}
	return all, w.requests.dropped
}
