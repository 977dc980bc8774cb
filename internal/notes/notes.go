// Package notes collects what a caller has yet to be told.
package notes

import (
	"fmt"
	"slices"
	"strconv"
	"sync"
)

const (
	// limit is how many notes one result has.
	limit = 12
	// QuoteLimit is how many characters of a page's text go into a note or an error.
	QuoteLimit = 300
)

// A List is one session's notes. It is safe for concurrent use, and calls
// nothing while it holds its lock, so it may be used under any other.
type List struct {
	excerpt func(text string, limit int) string

	mu         sync.Mutex
	waiting    []string
	dropped    int
	errors     int
	firstError string
}

// New returns an empty list. Excerpt shortens a page's text and hides the secrets in it.
func New(excerpt func(text string, limit int) string) *List { return &List{excerpt: excerpt} }

// Quote makes a page's text fit for a note or an error.
func (l *List) Quote(text string) string { return strconv.Quote(l.excerpt(text, QuoteLimit)) }

// Addf adds a note, unless the same one is waiting.
func (l *List) Addf(format string, args ...any) {
	note := fmt.Sprintf(format, args...)
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case slices.Contains(l.waiting, note):
	case len(l.waiting) == limit:
		// The first and the latest say the most about a flood.
		l.waiting = append(slices.Delete(l.waiting, limit/2, limit/2+1), note)
		l.dropped++
	default:
		l.waiting = append(l.waiting, note)
	}
}

// AddConsoleError counts an error on the console. However many there are, they make one note.
func (l *List) AddConsoleError(text string) {
	quoted := l.Quote(text)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.errors++; l.errors == 1 {
		l.firstError = quoted
	}
}

// Take returns the notes and forgets them.
func (l *List) Take() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	taken := l.waiting
	if l.dropped > 0 {
		taken = append(taken, fmt.Sprintf("%d more notes were left out", l.dropped))
	}
	switch {
	case l.errors == 1:
		taken = append(taken, "new console error: "+l.firstError)
	case l.errors > 1:
		taken = append(taken, fmt.Sprintf("%d new console errors; the first: %s", l.errors, l.firstError))
	}
	l.waiting, l.dropped, l.errors = nil, 0, 0
	return taken
}
