// Package login keeps the file of --save-state, so that it never comes to hold less without a word.
package login

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/fault"
)

// A Saver puts what a session has changed into a file that others may save to as well. A server's
// session can have several lives, since it starts afresh after the close tool, an idle spell or a
// crash. A Saver is safe for concurrent use, and a nil one does nothing.
type Saver struct {
	file  file
	start *browser.State // what each life starts from; may be nil
	found *browser.State // in the file at the start

	mu    sync.Mutex
	lives int
	notes []string
	err   error // of the latest life
	told  bool  // of err
}

// NewSaver has a session save to a path, which it tries at once. It returns nil if that is empty.
func NewSaver(path string, session *browser.SessionOptions) (s *Saver, err error) {
	if path == "" {
		return s, nil
	}
	s = &Saver{file: file(path), start: session.State}
	if err := s.file.locked(func(stored *content) error {
		s.found = stored.state
		return nil
	}); err != nil {
		return nil, fault.InvalidArgument.Errorf("the login state could not be saved to %s: %w", path, err)
	}
	session.OnClose = s.save
	return s, nil
}

// save is the session's OnClose.
func (s *Saver) save(held *browser.State) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.lives++
	s.err, s.told = nil, false
	if held == nil {
		s.err = fault.SaveFailed.Errorf("the login state was lost with the browser, and %s was left as it was", s.file)
		return
	}
	if err := s.file.locked(func(stored *content) error { return s.saveOver(stored, held) }); err != nil {
		s.err = fault.SaveFailed.Errorf("the login state could not be saved to %s: %w; %s", s.file, err, rescue(held))
	}
	for _, what := range held.Omitted {
		s.notes = append(s.notes, fmt.Sprintf("the login state was saved without %q", what))
	}
}

func (s *Saver) saveOver(stored *content, held *browser.State) error {
	start, now, old := entriesOf(s.start), entriesOf(held), entriesOf(stored.state)
	if len(start)+len(now) == 0 && stored.data != nil {
		return nil
	}
	// A later life knows nothing of the logins before it. The first one's stand in place of those that the
	// file had for the same sites, since the cookies of two users must not be mixed.
	before := start
	if s.lives == 1 {
		before = entriesOf(s.found).onSitesOf(start, now)
	}
	merged := old.withChanges(before, now)
	state := merged.state()
	state.Omitted = slices.Concat(held.Omitted, slices.DeleteFunc(slices.Clone(stored.state.Omitted), func(what string) bool {
		return slices.Contains(s.found.Omitted, what) || slices.Contains(held.Omitted, what)
	}))
	aside, err := stored.replace(state)
	if err != nil {
		return err
	}
	if aside != "" {
		s.notes = append(s.notes, fmt.Sprintf("%s could not be read as a login state; what it had is now in %s", s.file, aside))
	}
	if sites := old.sitesMissingFrom(start, merged); sites != nil {
		s.notes = append(s.notes, fmt.Sprintf("%s had another login for %s, which this session's has replaced", s.file, strings.Join(sites, ", ")))
	}
	return nil
}

// Notes returns what the saves since its last call have left out, replaced or failed in.
func (s *Saver) Notes() []string {
	if s == nil {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	notes := s.notes
	if s.notes = nil; s.err != nil && !s.told {
		notes, s.told = append(notes, s.err.Error()), true
	}
	return notes
}

// Finish returns the last notes, and what kept the last state from the file. There is a file even if nobody has browsed.
func (s *Saver) Finish() (notes []string, err error) {
	if s == nil {
		return nil, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lives > 0 {
		return s.notes, s.err
	}
	return nil, s.file.locked(func(stored *content) (err error) {
		if stored.data == nil {
			_, err = stored.replace(cmp.Or(s.start, entries{}.state()))
		}
		return err
	})
}
