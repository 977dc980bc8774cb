package tools

import (
	"slices"
	"sync"

	"github.com/browser/browser"
)

// The bounds of all the readings that a [Set] keeps.
const (
	readingLimit      = 64
	readingCharsLimit = 8_000_000
)

// A reading is the Markdown of a page of which an owner has yet to get the last part.
type reading struct {
	owner   string
	session *browser.Session
	ref     string
	text    []rune
}

// readings spare the later parts of a page from reading it again, and keep their offsets true if it changes.
type readings struct {
	mu   sync.Mutex
	kept []reading // oldest first, and at most one for an owner
}

// take removes the owner's reading and returns it, or else the zero value.
func (r *readings) take(owner string) reading {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.remove(owner)
}

func (r *readings) remove(owner string) (found reading) {
	if at := slices.IndexFunc(r.kept, func(k reading) bool { return k.owner == owner }); at >= 0 {
		found = r.kept[at]
		r.kept = slices.Delete(r.kept, at, at+1)
	}
	return found
}

// keep adds a reading, and lets the oldest go until the rest are within the bounds.
func (r *readings) keep(latest reading) {
	if len(latest.text) > readingCharsLimit {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.remove(latest.owner)
	r.kept = append(r.kept, latest)
	chars := 0
	for _, k := range r.kept {
		chars += len(k.text)
	}
	for chars > readingCharsLimit || len(r.kept) > readingLimit {
		chars -= len(r.remove(r.kept[0].owner).text)
	}
}
