package session

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/refs"
)

// A call is one use of a session, from its turn to its result.
type call struct {
	// name is what logs and traces call it. They leave out one without.
	name    string
	actions []performed
	view    *refs.Snapshot // may be nil
	// partial, if not nil, shows what a call that has failed did before that.
	partial *refs.Snapshot
}

// Read runs a call that leaves the page as it is. Logs and traces leave out one without a name.
func Read[T any](ctx context.Context, s *Session, name string, read func(context.Context, *drive.Window) (T, error)) (T, error) {
	var value, none T
	if _, err := s.call(ctx, name, func(ctx context.Context, _ *call) (err error) {
		value, err = read(ctx, s.window)
		return err
	}); err != nil {
		return none, err
	}
	return value, nil
}

// Change runs a call that has no result, and whose effect no page sees at once.
func (s *Session) Change(ctx context.Context, name string, change func(context.Context, *drive.Window) error) error {
	_, err := s.call(ctx, name, func(ctx context.Context, _ *call) error { return change(ctx, s.window) })
	return err
}

// call is run for the agent, whom it refuses while a person has the session.
func (s *Session) call(caller context.Context, name string, f func(context.Context, *call) error) (*refs.Snapshot, error) {
	return s.run(caller, name, s.custody.refusal, f)
}

// run runs f in its turn and on an open window, gives any error its final form, and tells whoever watches.
// Admit is asked first, so that a refusal does not wait, and again when the turn has come.
func (s *Session) run(caller context.Context, name string, admit func() error, f func(context.Context, *call) error) (*refs.Snapshot, error) {
	if err := admit(); err != nil && s.alive.Err() == nil {
		return nil, err
	}
	c := &call{name: name}
	err := s.inTurn(caller, func(ctx context.Context) error {
		if err := admit(); err != nil {
			return err
		}
		began := time.Now()
		err := s.resume(ctx)
		if err == nil {
			err = s.onWindow(ctx, func(ctx context.Context) error { return f(ctx, c) })
		}
		if err != nil {
			c.view, err = nil, s.explained(c, s.coded(caller, s.browser, err))
		}
		s.lost = ""
		s.tell(ctx, c, began, err)
		if c.partial != nil {
			err = fault.Reword(err, err.Error()+"\n\n"+c.partial.String())
		}
		return err
	})
	return c.view, err
}

// inTurn runs f when the calls before it have ended. Its context ends with the session too.
func (s *Session) inTurn(caller context.Context, f func(context.Context) error) error {
	ctx, cancel := context.WithCancel(caller)
	defer cancel()
	defer context.AfterFunc(s.alive, cancel)()
	if s.alive.Err() != nil {
		return errClosed
	}
	if err := s.turn.Acquire(ctx, 1); err != nil {
		return s.coded(caller, nil, err)
	}
	defer s.pool.rest(s)
	defer s.flushConsole(ctx)
	return f(ctx)
}

// onWindow runs f until the browser dies, and fails if the window has lost its state meanwhile.
func (s *Session) onWindow(ctx context.Context, f func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func(died <-chan struct{}) {
		select {
		case <-died:
			cancel()
		case <-ctx.Done():
		}
	}(s.browser.Done())
	s.used = true
	s.window.BeginCall()
	s.warnOfFullDisk()
	err := f(ctx)
	if err == nil && s.window.LostUnnoticed(ctx) || err != nil && fault.Of(err) != fault.InvalidArgument && s.window.Lost(ctx) {
		return provider.ErrStateLost
	}
	return err
}

// explained adds to a coded error what came before it.
func (s *Session) explained(c *call, err error) error {
	if s.lost != "" && errors.Is(err, fault.RefNotFound) {
		err = fault.Reword(err, err.Error()+" (the session's state was lost: "+s.lost+")")
	}
	if slices.ContainsFunc(c.actions, func(p performed) bool { return p.sent }) {
		err = fault.AfterInput(err)
	}
	return err
}

// flushConsole lets OnConsole hear of what a call has caused before that call returns.
func (s *Session) flushConsole(ctx context.Context) {
	if s.console != nil {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		s.console.Flush(ctx)
	}
}
