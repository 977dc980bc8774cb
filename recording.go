package browser

import (
	"context"
	"slices"

	"github.com/browser/browser/internal/record"
)

// recording runs a step, and writes it into the session's test if there is one.
func (s *Session) recording(ctx context.Context, step Step, run func() error) error {
	if s.recorder == nil {
		return run()
	}
	answered := len(s.options.Notes.Effects().Dialogs)
	begun := s.recorder.Begin(ctx, s.window.Reader(), record.Step{Action: step.Action, Ref: step.Ref, To: step.To, Value: step})
	if err := run(); err != nil {
		return err
	}
	// A test answers each question itself, where this session has a rule.
	if dialogs := s.options.Notes.Effects().Dialogs; s.options.Answer != nil {
		for _, d := range dialogs[min(answered, len(dialogs)):] {
			if slices.Contains([]string{"confirm", "prompt"}, d.Type) {
				begun.Answered(*s.options.Answer)
			}
		}
	}
	if err := begun.End(ctx); err != nil {
		s.options.Notes.Addf("the recording: %v", err)
	}
	return nil
}

// recorded returns the options that a test needs to see the same pages, and that hold no credentials.
func (o *SessionOptions) recorded() SessionOptions {
	return SessionOptions{
		Viewport: o.Viewport, Device: o.Device, Scale: o.Scale, UserAgent: o.UserAgent, Locale: o.Locale, TimeZone: o.TimeZone,
		Dark: o.Dark, ReducedMotion: o.ReducedMotion, IgnoreHTTPSErrors: o.IgnoreHTTPSErrors,
	}
}
