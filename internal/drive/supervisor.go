package drive

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
)

// The reasons why a page cannot answer.
var (
	errDialog      = fault.DialogOpen.Errorf("the page waits for a dialog; answer it with dialog")
	errNavigating  = fault.ActionTimeout.Errorf("the tab is still loading another page; wait, or navigate elsewhere")
	errTabClosed   = fault.NotActionable.Errorf("the tab has %w; take a new snapshot", provider.ErrClosed)
	errCrashed     = fault.BrowserCrashed.Errorf("the tab crashed; its page, history and refs are lost; navigate to go on")
	errFrozen      = fault.PageUnresponsive.Errorf("the page does not answer, and its tab was replaced by a blank one; navigate to go on")
	errFrameFrozen = fault.PageUnresponsive.Errorf("a frame does not answer")
)

const (
	// recovery is how long a page gets to answer once its script has been stopped.
	recovery = 2 * time.Second
	// frozenPatience is what a frame gets that was frozen at the last call, and could not be stopped.
	frozenPatience = 250 * time.Millisecond
	// eventLag is how long the event that explains a failed call may be behind it.
	eventLag = 500 * time.Millisecond
)

// isPassing reports whether an error only means that the page is between documents or tabs.
func isPassing(err error) bool {
	return errors.Is(err, provider.ErrDocumentGone) || errors.Is(err, errNavigating) || errors.Is(err, errTabClosed)
}

// A supervisor ends a call to a page as soon as it is clear that the page will
// not answer. A script that keeps the page from answering is stopped; if that
// does not help, the tab is replaced. Calls may be concurrent.
type supervisor struct {
	freezeLimit time.Duration
	cannotStop  bool     // the provider has the gap Interrupting
	frozen      sync.Map // of the frames that this has left frozen
	state       *tabs.State
	strip       *strip
	obey        func(...tabs.Order)
}

// commandObstacle returns what keeps a tab from taking any command, or nil.
func (s *supervisor) commandObstacle(t *tabs.Tab) error {
	facts := t.Facts()
	switch _, hasDialog := s.state.Dialog(); {
	case facts.Crashed:
		return errCrashed
	case facts.Closed:
		return errTabClosed
	case hasDialog:
		return errDialog
	}
	return nil
}

// scriptObstacle returns what keeps a tab from running a script, or nil.
func (s *supervisor) scriptObstacle(t *tabs.Tab) error {
	if err := s.commandObstacle(t); err != nil || !t.Facts().Navigation.Started {
		return err
	}
	return errNavigating
}

// awaitDocument waits a while for a tab's navigation to end, one way or another.
func (s *supervisor) awaitDocument(ctx context.Context, t *tabs.Tab, patience time.Duration) {
	await(ctx, s.state, patience, func() bool { return !errors.Is(s.scriptObstacle(t), errNavigating) })
}

// script runs a call that needs a frame's script engine.
func (s *supervisor) script(ctx context.Context, t *tabs.Tab, frame provider.FrameID, f func(context.Context) error) error {
	return s.supervise(ctx, t, frame, s.scriptObstacle, f)
}

// command runs a call that a navigation does not hold up, such as input.
func (s *supervisor) command(ctx context.Context, t *tabs.Tab, f func(context.Context) error) error {
	return s.supervise(ctx, t, tabs.MainFrame, s.commandObstacle, f)
}

func (s *supervisor) supervise(ctx context.Context, t *tabs.Tab, frame provider.FrameID, obstacleOf func(*tabs.Tab) error, f func(context.Context) error) error {
	changed := s.state.Changed()
	obstacle := obstacleOf(t)
	if obstacle != nil {
		return obstacle
	}
	inner, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- f(inner) }()

	stopped := s.state.Action().Stops > 0
	stall := time.NewTimer(s.freezeLimit)
	defer stall.Stop()
	if _, known := s.frozen.Load(frame); known {
		stall.Reset(frozenPatience)
	} else if stopped {
		stall.Reset(recovery)
	}
	for obstacle == nil {
		select {
		case err := <-done:
			return s.explain(ctx, t, err)
		case <-changed:
			changed = s.state.Changed()
			obstacle = obstacleOf(t)
		case <-stall.C:
			if stopped || s.cannotStop {
				obstacle = errFrameFrozen
				break
			}
			stopped = true
			s.obey(t.StopScript(frame, "a script kept the page from answering and was stopped"))
			stall.Reset(recovery)
		}
	}
	cancel()
	if err := <-done; err == nil {
		return nil
	}
	if errors.Is(obstacle, errFrameFrozen) && frame == tabs.MainFrame {
		if _, err := s.strip.replace(ctx, t, "froze"); err != nil {
			return err
		}
		if s.cannotStop {
			return fault.PageUnresponsive.Errorf("the page does not answer, and the provider cannot %w, so its tab was replaced by a blank one; navigate to go on", provider.Interrupting)
		}
		return errFrozen
	}
	if errors.Is(obstacle, errFrameFrozen) && s.cannotStop {
		s.frozen.Store(frame, true)
	}
	return obstacle
}

// explain gives a failure the tab's closing or crash as its reason, if that is what happened.
func (s *supervisor) explain(ctx context.Context, t *tabs.Tab, err error) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	isGone := func() bool { return t.Facts().Closed || t.Facts().Crashed }
	if errors.Is(err, provider.ErrClosed) {
		await(ctx, s.state, eventLag, isGone)
	}
	if isGone() {
		return s.commandObstacle(t)
	}
	return err
}

// A supervisedScript is a script whose every call is supervised.
type supervisedScript struct {
	script provider.Script
	calls  *supervisor
	tab    *tabs.Tab
	frame  provider.FrameID
}

func (s supervisedScript) Call(ctx context.Context, method, arg string, nodes ...provider.NodeID) (result string, err error) {
	err = s.calls.script(ctx, s.tab, s.frame, func(ctx context.Context) (err error) {
		if result, err = s.script.Call(ctx, method, arg, nodes...); err == nil {
			s.calls.frozen.Delete(s.frame)
		}
		return err
	})
	return result, err
}

func (s supervisedScript) Inspect(ctx context.Context, method, arg string) (elements []provider.Element, err error) {
	err = s.calls.script(ctx, s.tab, s.frame, func(ctx context.Context) (err error) {
		elements, err = s.script.Inspect(ctx, method, arg)
		return err
	})
	return elements, err
}

func (s supervisedScript) Listeners(ctx context.Context) (types map[provider.NodeID][]string, err error) {
	err = s.calls.script(ctx, s.tab, s.frame, func(ctx context.Context) (err error) {
		types, err = s.script.Listeners(ctx)
		return err
	})
	return types, err
}
