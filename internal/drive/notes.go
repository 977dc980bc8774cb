package drive

import (
	"fmt"
	"slices"
	"strconv"
	"sync"
)

const (
	noteLimit  = 12
	quoteLimit = 300
)

// Notes collects what the caller has yet to be told. It is safe for concurrent use.
type Notes struct {
	mu         sync.Mutex
	list       []string
	dropped    int
	errors     int
	firstError string
}

// Addf adds a note, unless the same one is waiting.
func (n *Notes) Addf(format string, args ...any) {
	note := fmt.Sprintf(format, args...)
	n.mu.Lock()
	defer n.mu.Unlock()
	switch {
	case slices.Contains(n.list, note):
	case len(n.list) == noteLimit:
		// The first and the latest say the most about a flood.
		n.list = append(slices.Delete(n.list, noteLimit/2, noteLimit/2+1), note)
		n.dropped++
	default:
		n.list = append(n.list, note)
	}
}

func (n *Notes) consoleError(quoted string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.errors++; n.errors == 1 {
		n.firstError = quoted
	}
}

// Take returns the notes and forgets them.
func (n *Notes) Take() []string {
	n.mu.Lock()
	defer n.mu.Unlock()
	list := n.list
	if n.dropped > 0 {
		list = append(list, fmt.Sprintf("%d more notes were left out", n.dropped))
	}
	switch {
	case n.errors == 1:
		list = append(list, "new console error: "+n.firstError)
	case n.errors > 1:
		list = append(list, fmt.Sprintf("%d new console errors; the first: %s", n.errors, n.firstError))
	}
	n.list, n.dropped, n.errors = nil, 0, 0
	return list
}

// quote makes a page's text fit for a note or an error.
func (w *Window) quote(text string) string { return strconv.Quote(w.Secrets.Excerpt(text, quoteLimit)) }
