package browser

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/logs"
	"github.com/browser/browser/internal/trace"
)

// A tracer is where a session's steps go.
type tracer struct {
	file   *trace.Trace      // may be nil
	onStep func(*trace.Step) // may be nil
	// How many entries of the window's logs earlier steps have had.
	messages, requests int
}

// inWords names a step as a person would. Like summary, it leaves out text.
func (s *Session) inWords(step Step) string {
	describe := func(ref string) string {
		binding, known := s.options.Table.Lookup(ref)
		if !known {
			return ref
		}
		if binding.Name == "" {
			return binding.Role
		}
		return binding.Role + " " + strconv.Quote(s.pool.vault.Excerpt(binding.Name, 80))
	}
	words := []string{strings.ReplaceAll(step.Action, "_", " "), step.URL, step.Key, string(step.Direction)}
	if step.Ref != "" && step.Key != "" {
		words = append(words, "in")
	}
	if words = append(words, describe(step.Ref)); step.To != "" {
		words = append(words, "to", describe(step.To))
	}
	return line.Flatten(strings.Join(words, " "))
}

// traceCall logs a call, and adds it to the trace if there is one.
func (s *Session) traceCall(ctx context.Context, name string, began time.Time, view *Snapshot, err error) {
	words := cmp.Or(s.words, name)
	if s.words = ""; name == untraced {
		return
	}
	step := trace.Step{Name: line.Clip(s.pool.vault.Mask(words), 300), Began: began, Took: time.Since(began), Failed: err != nil}
	s.log.DebugContext(ctx, "call", "name", step.Name, "took", step.Took, "error", err)
	t := &s.tracer
	if t.file == nil && t.onStep == nil {
		return
	}
	if err != nil {
		step.Result = err.Error()
	} else if view != nil {
		step.Result = view.String()
	}
	if s.window != nil {
		t.addLogs(&step, s.window)
	}
	if s.window != nil && t.file != nil {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		picture, _ := s.window.Reader().Screenshot(ctx, drive.Shot{}) // a dialog or a navigation leaves the step without one
		step.PNG = picture.PNG
	}
	if t.onStep != nil {
		t.onStep(&step)
	}
	if t.file == nil {
		return
	}
	if err := t.file.Add(step); err != nil {
		s.options.Notes.Addf("the trace could not be written: %v", err)
	}
}

// addLogs gives a step the messages and requests since the one before.
func (t *tracer) addLogs(step *trace.Step, w *drive.Window) {
	messages, dropped := w.Console().Latest()
	step.Console = convert(unseen(messages, dropped, &t.messages), func(m logs.Message) string { return m.Level + " " + line.Clip(m.Text, 500) })
	requests, dropped := w.Network().Latest()
	step.Requests = convert(unseen(requests, dropped, &t.requests), func(r logs.Request) string {
		outcome := cmp.Or(r.Failure, "pending")
		if r.Status != 0 {
			outcome = strconv.Itoa(r.Status)
		}
		return fmt.Sprintf("%s %s %s", outcome, r.Method, line.Clip(r.URL, 300))
	})
}

func unseen[T any](kept []T, dropped int, seen *int) []T {
	from := min(len(kept), max(0, *seen-dropped))
	*seen = dropped + len(kept)
	return kept[from:]
}
