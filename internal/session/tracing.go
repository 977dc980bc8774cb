package session

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/logs"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/internal/trace"
	"github.com/browser/browser/refs"
)

// A Call is what a watcher hears of one.
type Call struct {
	trace.Step
	// Acts says that it has run an action, or tried to.
	Acts bool
	// Withheld says that an action had a password, or may have, which the step lacks.
	Withheld bool
	// Notes are those of its view.
	Notes []string
}

// A tracer is where a session's calls go.
type tracer struct {
	file    *trace.Trace // may be nil
	watcher func(*Call)  // may be nil
	// How many entries of the window's logs earlier steps have had.
	messages, requests int
}

// Watch makes a function hear of each call as it ends, on the caller's goroutine. It may add to the step.
func (s *Session) Watch(ctx context.Context, watcher func(*Call)) error {
	return s.inTurn(ctx, func(context.Context) error {
		s.tracer.watcher = watcher
		return nil
	})
}

// tell tells the log, the watcher and the trace of a call.
func (s *Session) tell(ctx context.Context, c *call, began time.Time, err error) {
	if c.name == "" {
		return
	}
	step := Call{Step: trace.Step{Began: began, Took: time.Since(began), Failed: err != nil}, Acts: len(c.actions) > 0}
	var words, withTexts []string
	for _, p := range c.actions {
		words, withTexts, step.Withheld = append(words, p.words), append(withTexts, p.words+p.given), step.Withheld || p.withheld
	}
	name := func(words []string) string {
		return line.Clip(s.options.Secrets.WithTyped().Mask(cmp.Or(strings.Join(words, ", "), c.name)), 300)
	}
	step.Name = name(withTexts)
	s.stage.add(Step{began, step.Name, string(fault.Of(err))})
	if err != nil {
		err = fault.Reword(err, s.passwords.MaskTyped(err.Error()))
	}
	s.log.DebugContext(ctx, "call", "name", name(words), "took", step.Took, "error", err)
	t := &s.tracer
	if t.file == nil && t.watcher == nil {
		return
	}
	if err != nil {
		step.Result = err.Error()
	} else if c.view != nil {
		step.Result, step.Notes = s.passwords.MaskTyped(c.view.String()), c.view.Notes
	}
	if s.window != nil {
		t.addLogs(&step.Step, s.window)
	}
	if s.window != nil && t.file != nil && !s.mayShowTyped() {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		picture, _ := s.window.Reader().Screenshot(ctx, drive.Shot{}) // a dialog or a navigation leaves the step without one
		step.PNG = picture.PNG
	}
	if t.watcher != nil {
		t.watcher(&step)
	}
	if t.file == nil {
		return
	}
	if err := t.file.Add(step.Step); err != nil {
		s.options.Notes.Addf("the trace could not be written: %v", err)
	}
}

// mayShowTyped reports whether a picture of the page may have what a person has typed.
func (s *Session) mayShowTyped() bool {
	return s.hadPerson && (s.shown == nil || slices.ContainsFunc(s.shown.Lines, func(l refs.Line) bool {
		// A password field may have been switched to show its text.
		text := l.String()
		return slices.Contains(l.States, "filled") || strings.Contains(text, secrets.Hidden) || s.passwords.MaskTyped(text) != text
	}))
}

// addLogs gives a step the messages and requests since the one before.
func (t *tracer) addLogs(step *trace.Step, w *drive.Window) {
	messages, dropped := w.Console().Latest()
	for _, m := range logs.Unseen(messages, dropped, &t.messages) {
		step.Console = append(step.Console, m.Level+" "+line.Clip(m.Text, 500))
	}
	requests, dropped := w.Network().Latest()
	for _, r := range logs.Unseen(requests, dropped, &t.requests) {
		step.Requests = append(step.Requests, fmt.Sprintf("%s %s %s", r.Outcome(), r.Method, line.Clip(r.URL, 300)))
	}
}
