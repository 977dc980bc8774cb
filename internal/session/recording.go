package session

import (
	"context"
	"slices"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/fault"
)

// beginRecording looks at the page before an action. The function that it returns writes
// that action, once it has succeeded, into the session's recording. Both do nothing if there is none.
func (s *Session) beginRecording(ctx context.Context, a action.Action) (end func(action.Step), err error) {
	if s.recorder == nil {
		return func(action.Step) {}, nil
	}
	byRefs := unrun(a)
	if byRefs.Action == "wait" {
		byRefs.Ref = "" // it is yet to come
	}
	for _, element := range []*string{&byRefs.Ref, &byRefs.To} {
		// The action will dismiss a dialog, but would wait in vain once more for a target.
		if *element, err = s.window.Reader().Resolve(ctx, *element); err != nil && fault.Of(err) != fault.DialogOpen {
			return nil, err
		}
	}
	answered := len(s.options.Notes.Effects().Dialogs)
	begun := s.recorder.Begin(ctx, s.window.Reader(), byRefs)
	_, begun.AtOnce = a.(action.AtOnce)
	return func(step action.Step) {
		// A test answers each question itself, where this session has a rule.
		if dialogs := s.options.Notes.Effects().Dialogs; s.options.Answer != nil {
			for _, d := range dialogs[min(answered, len(dialogs)):] {
				if slices.Contains([]string{"confirm", "prompt"}, d.Type) {
					begun.Answered(*s.options.Answer)
				}
			}
		}
		if err := begun.End(ctx, step); err != nil {
			s.options.Notes.Addf("the recording: %v", err)
		}
	}, nil
}

// recordPerson marks the place in the recording where a person did what no step repeats.
func (s *Session) recordPerson(ctx context.Context) {
	if s.recorder == nil {
		return
	}
	step := action.Step{Action: "input by a person"}
	if err := s.recorder.Begin(ctx, s.window.Reader(), step).End(ctx, step); err != nil {
		s.options.Notes.Addf("the recording: %v", err)
	}
}
