package session

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/refs"
)

// A performed is what is kept of an action that has been run, or tried.
type performed struct {
	words    string // as a person would name it
	given    string // what follows those words in a trace, which is private as a log is not
	sent     bool   // input may have reached the page
	withheld bool   // it had a password, or may have
}

// perform runs an action that has been checked, and returns its redacted form. Every
// action passes here, so none goes untraced or unrecorded. The caller holds the turn.
func (s *Session) perform(ctx context.Context, c *call, a action.Action) (action.Step, error) {
	scope := s.scope()
	var sent bool
	var recorded func(action.Step)
	plan, err := a.Plan(scope)
	if err == nil {
		err = s.approve(ctx, a, plan)
	}
	if err == nil {
		err = s.custody.refusal() // a person may have asked for the session during a batch, or an approval
	}
	if err == nil {
		recorded, err = s.beginRecording(ctx, a)
	}
	if err == nil {
		sent, err = s.window.Run(ctx, plan)
	}
	step := a.Redacted(scope)
	s.passwords.EndAction()
	c.actions = append(c.actions, performed{s.inWords(step), s.given(step), sent, scope.Withheld()})
	if err == nil {
		recorded(step)
		return step, nil
	}
	err = fault.Cannot(s.options.Provider, err)
	// With these kinds, a caller would else take it that nothing has happened.
	if sent && slices.Contains([]fault.Code{fault.RefNotFound, fault.NotActionable, fault.InvalidArgument, fault.Unsupported}, fault.Of(err)) {
		err = fmt.Errorf("%w (%w)", err, fault.ErrInputSent)
	}
	return step, err
}

func (s *Session) scope() *action.Scope {
	return &action.Scope{
		URL: s.window.URL(), Policy: s.pool.Policy, Vault: s.options.Secrets, Passwords: &s.passwords, Notes: s.options.Notes,
		UploadDirs: s.pool.UploadDirs, AllowEvaluate: s.pool.AllowEvaluate, NavigationTimeout: s.options.NavigationTimeout,
	}
}

// Act runs an action, and returns the page once its effects have settled.
func (s *Session) Act(ctx context.Context, a action.Action) (*refs.Snapshot, error) {
	if err := a.Check(); err != nil {
		return nil, err
	}
	return s.call(ctx, summary(unrun(a)), func(ctx context.Context, c *call) (err error) {
		if _, err = s.perform(ctx, c, a); err == nil {
			c.view, err = s.viewAfterAction(ctx)
		}
		return err
	})
}

// ActBlind is [Session.Act] without the view, whose notes then wait for the next.
func (s *Session) ActBlind(ctx context.Context, a action.Action) error {
	if err := a.Check(); err != nil {
		return err
	}
	_, err := s.call(ctx, summary(unrun(a)), func(ctx context.Context, c *call) error {
		_, err := s.perform(ctx, c, a)
		return err
	})
	return err
}

// Evaluate runs an [action.Evaluate], and returns its value.
func (s *Session) Evaluate(ctx context.Context, e action.Evaluate) (value json.RawMessage, err error) {
	e.Use = func(result json.RawMessage) { value = result }
	if err := s.ActBlind(ctx, e); err != nil {
		return nil, err
	}
	return value, nil
}

// Batch is [Session.Act] for several actions. It stops at the first that fails, which the error names, with the view after the others.
func (s *Session) Batch(ctx context.Context, actions []action.Action) (*refs.Snapshot, error) {
	if len(actions) == 0 || len(actions) > action.BatchLimit {
		return nil, fault.InvalidArgument.Errorf("give 1 to %d steps", action.BatchLimit)
	}
	failed := func(i int, step action.Step, err error, outcome string) error {
		code := cmp.Or(fault.Of(err), fault.BrowserFailed)
		return fault.Reword(fmt.Errorf("%w: %w", code, err), fmt.Sprintf("%s: step %d of %d (%s) failed, and %s: %s",
			code, i+1, len(actions), line.Clip(s.options.Secrets.Mask(summary(step)), 200), outcome, fault.Reason(err)))
	}
	var names []string
	for i, a := range actions {
		if err := action.Check(a); err != nil {
			return nil, failed(i, unrun(a), err, "no step was run")
		}
		names = append(names, summary(unrun(a)))
	}
	return s.call(ctx, "batch: "+strings.Join(names, ", "), func(ctx context.Context, c *call) (err error) {
		for i, a := range actions {
			if step, err := s.perform(ctx, c, a); err != nil {
				if i > 0 {
					c.partial, _ = s.viewAfterAction(ctx) // the step's error is the one to tell
				}
				return failed(i, step, err, "only the steps before it were run")
			}
		}
		c.view, err = s.viewAfterAction(ctx)
		return err
	})
}

// unrun returns the redacted form of an action whose turn has not come.
func unrun(a action.Action) action.Step { return a.Redacted(new(action.Scope)) }

// summary names a step by its refs.
func summary(step action.Step) string {
	return line.Flatten(strings.Join([]string{step.Action, step.Ref, step.To, step.URL, step.Key, step.Direction}, " "))
}

// given tells of the text or the files that a step has put into the page.
func (s *Session) given(step action.Step) string {
	switch step.Action {
	case "fill", "type":
		return " with " + strconv.Quote(s.options.Secrets.Excerpt(step.Text, 120))
	case "upload":
		return fmt.Sprintf(" with %q", step.Paths)
	}
	return ""
}

// inWords names a step as a person would.
func (s *Session) inWords(step action.Step) string {
	describe := func(ref string) string {
		binding, known := s.options.Table.Lookup(ref)
		if !known {
			return ref
		}
		if binding.Name == "" {
			return binding.Role
		}
		return binding.Role + " " + strconv.Quote(s.options.Secrets.Excerpt(binding.Name, 80))
	}
	words := []string{strings.ReplaceAll(step.Action, "_", " "), step.URL, step.Key, step.Direction}
	if step.Ref != "" && step.Key != "" {
		words = append(words, "in")
	}
	if words = append(words, describe(step.Ref)); step.To != "" {
		words = append(words, "to", describe(step.To))
	}
	return line.Flatten(strings.Join(words, " "))
}
