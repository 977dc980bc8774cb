// Package notes collects what a caller has yet to be told.
package notes

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/refs"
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

	mu      sync.Mutex
	waiting []note
	dropped int
	errors  []tabErrors // in the order of their first
	effects refs.Effects
}

type note struct {
	text  string
	cause error // what it tells of; may be nil
}

// tabErrors are the console errors of one tab's page.
type tabErrors struct {
	tab, first string
	count      int
}

// New returns an empty list. Excerpt shortens a page's text and hides the secrets in it.
func New(excerpt func(text string, limit int) string) *List { return &List{excerpt: excerpt} }

// Quote makes a page's text fit for a note or an error.
func (l *List) Quote(text string) string { return strconv.Quote(l.excerpt(text, QuoteLimit)) }

// Addf adds a note, unless the same one is waiting.
func (l *List) Addf(format string, args ...any) { l.add(note{text: fmt.Sprintf(format, args...)}) }

// AddError tells of an error that no call may return.
func (l *List) AddError(what string, cause error) { l.add(note{what + ": " + cause.Error(), cause}) }

// Withdraw takes back the note on an error that a call returns after all.
func (l *List) Withdraw(cause error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.waiting = slices.DeleteFunc(l.waiting, func(n note) bool { return errors.Is(cause, n.cause) })
}

func (l *List) add(n note) {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch same := slices.IndexFunc(l.waiting, func(other note) bool { return other.text == n.text }); {
	case same >= 0:
		l.waiting[same] = n
	case len(l.waiting) == limit:
		// The first and the latest say the most about a flood.
		l.waiting = append(slices.Delete(l.waiting, limit/2, limit/2+1), n)
		l.dropped++
	default:
		l.waiting = append(l.waiting, n)
	}
}

// AddConsoleError counts an error on the console. However many there are, they make one note.
func (l *List) AddConsoleError(tab, text string) {
	quoted := l.Quote(text)
	l.mu.Lock()
	defer l.mu.Unlock()
	if at := slices.IndexFunc(l.errors, func(e tabErrors) bool { return e.tab == tab }); at >= 0 {
		l.errors[at].count++
	} else {
		l.errors = append(l.errors, tabErrors{tab, quoted, 1})
	}
}

// DropConsoleErrors forgets those of a page that a tab has left, which would pass for the next one's.
func (l *List) DropConsoleErrors(tab string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.errors = slices.DeleteFunc(l.errors, func(e tabErrors) bool { return e.tab == tab })
}

// effectLimit bounds each list of effects, and textLimit each text in one.
const effectLimit, textLimit = 100, 4000

func keep[T any](l *List, list *[]T, effect T) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(*list) < effectLimit {
		*list = append(*list, effect)
	}
}

// AddToast tells of a text that came and went.
func (l *List) AddToast(text string) {
	keep(l, &l.effects.Toasts, l.excerpt(text, textLimit))
	l.Addf("shown for a moment: %s", l.Quote(text))
}

// AddDownload tells of a file that has been saved.
func (l *List) AddDownload(name, path string) {
	keep(l, &l.effects.Downloads, refs.Download{Name: name, Path: path})
	l.Addf("downloaded %q to %s", name, path)
}

// AddStop tells of a script that had to be stopped.
func (l *List) AddStop(reason string) {
	l.mu.Lock()
	l.effects.ScriptStopped = true
	l.mu.Unlock()
	l.Addf("%s: %s; the page may be broken", fault.PageUnresponsive, reason)
}

// Dialog returns a dialog as a result has it.
func (l *List) Dialog(kind, message string) *refs.Dialog {
	return &refs.Dialog{Type: kind, Message: l.excerpt(message, textLimit)}
}

// AddDialog tells of a dialog that was answered without the caller.
func (l *List) AddDialog(kind, message, verb string) {
	keep(l, &l.effects.Dialogs, *l.Dialog(kind, message))
	l.Addf("%s dialog %s was %s", kind, l.Quote(message), verb)
}

// Effects returns the typed side of the notes that wait.
func (l *List) Effects() refs.Effects {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.effects
}

// Waiting returns the notes, but for that on console errors, and keeps them.
func (l *List) Waiting() (texts []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, n := range l.waiting {
		texts = append(texts, n.text)
	}
	return texts
}

// Take is [List.TakeAll] without the effects.
func (l *List) Take() []string {
	notes, _ := l.TakeAll()
	return notes
}

// TakeAll returns the notes and forgets them.
func (l *List) TakeAll() ([]string, refs.Effects) {
	l.mu.Lock()
	defer l.mu.Unlock()
	var taken []string
	for _, n := range l.waiting {
		taken = append(taken, n.text)
	}
	if l.dropped > 0 {
		taken = append(taken, fmt.Sprintf("%d more notes were left out", l.dropped))
	}
	count := 0
	for _, e := range l.errors {
		count += e.count
	}
	switch {
	case count == 1:
		taken = append(taken, "new console error: "+l.errors[0].first)
	case count > 1:
		taken = append(taken, fmt.Sprintf("%d new console errors; the first: %s", count, l.errors[0].first))
	}
	effects := l.effects
	l.waiting, l.dropped, l.errors, l.effects = nil, 0, nil, refs.Effects{}
	return taken, effects
}
