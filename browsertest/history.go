package browsertest

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/session"
	"github.com/browser/browser/internal/trace"
)

// This file keeps a user's steps in memory, in case the test fails.

const (
	stepsKept = 1000
	notesKept = 10
	// likenessesKept is how many of the last actions get a picture.
	likenessesKept = 20
)

// A step is a line of the trace.
type step struct {
	trace.Step
	file     string
	line     int
	likeness drive.Likeness
	private  bool // its line of the test has a password, or may have
	final    bool // it has stopped a test
}

// A history is what a user has done, and been told.
type history struct {
	mu        sync.Mutex
	steps     []step
	unclaimed trace.Step // has the log lines that the next step gets
	notes     []string   // each with the place of its step
}

// handling says that the running line has a text, until the function that it returns is called.
func (u *user) handling(text string) (done func()) {
	u.doubtful = text != ""
	return func() { u.doubtful = false }
}

// onCall hears of the session's calls.
func (u *user) onCall(call *session.Call) {
	if call.Acts {
		call.Source = u.addStep(step{Step: call.Step, private: call.Withheld})
	}
	h := &u.history
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, note := range call.Notes {
		if note = strings.TrimPrefix(call.Source+": "+note, ": "); !slices.Contains(h.notes, note) {
			h.notes = append(h.notes[max(0, len(h.notes)-notesKept+1):], note)
		}
	}
	// An assertion tells of itself once, and not of each reading.
	if !call.Acts {
		h.unclaimed.Console, h.unclaimed.Requests = append(h.unclaimed.Console, call.Console...), append(h.unclaimed.Requests, call.Requests...)
	}
}

// addStep returns the place in the test from which it was called.
func (u *user) addStep(s step) string {
	for frame := range callers() {
		if strings.HasSuffix(frame.File, "_test.go") {
			s.file, s.line, s.Source = frame.File, frame.Line, fmt.Sprintf("%s:%d", filepath.Base(frame.File), frame.Line)
			break
		}
	}
	s.Within = u.company.step()
	h := &u.history
	h.mu.Lock()
	defer h.mu.Unlock()
	s.Console, s.Requests = append(h.unclaimed.Console, s.Console...), append(h.unclaimed.Requests, s.Requests...)
	h.steps, h.unclaimed = append(h.steps[max(0, len(h.steps)-stepsKept+1):], s), trace.Step{}
	return s.Source
}

func (u *user) traceAssertion(about *Locator, want string, began time.Time) {
	name := "expect " + want
	if about != nil {
		name = fmt.Sprintf("expect %s: %s", strings.ReplaceAll(about.path().String(), "browsertest.", ""), want)
	}
	u.addStep(step{Step: trace.Step{Name: u.engine().Passwords().Mask(name), Began: began, Took: time.Since(began)}, private: u.doubtful})
}

// addFailure adds the step that stops a test. An action that has failed is among them already, without a picture.
func (u *user) addFailure(from trace.Step) {
	last, h := step{Step: from, private: u.doubtful, final: true}, &u.history
	h.mu.Lock()
	if end := len(h.steps) - 1; end >= 0 && h.steps[end].Failed && !h.steps[end].final {
		failed := h.steps[end]
		last.Name, last.Took, last.Console, last.Requests, last.private = failed.Name, failed.Took, failed.Console, failed.Requests, failed.private
		h.steps = h.steps[:end]
	}
	if end := len(h.steps) - 1; end >= 0 && last.Took == 0 {
		last.Took = last.Began.Sub(h.steps[end].Began.Add(h.steps[end].Took))
	}
	h.mu.Unlock()
	u.addStep(last)
}

func (h *history) all() []step {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.steps)
}

// hasFailed reports whether an action or an assertion of the user's has stopped a test.
func (u *user) hasFailed() bool {
	return slices.ContainsFunc(u.history.all(), func(s step) bool { return s.final })
}

// keepLikeness copies the page for the latest step. A screenshot would cost a passing test several times as much.
func (p *Page) keepLikeness() {
	likeness, _ := look(p, func(ctx context.Context, r drive.Reader) (drive.Likeness, error) { return r.Likeness(ctx) }) // the step goes without a picture
	h := &p.history
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.steps) == 0 {
		return
	}
	h.steps[len(h.steps)-1].likeness = likeness
	kept := 0
	for i := range slices.Backward(h.steps) {
		if h.steps[i].likeness.HTML != "" {
			if kept++; kept > likenessesKept {
				h.steps[i].likeness = drive.Likeness{}
				break
			}
		}
	}
}
