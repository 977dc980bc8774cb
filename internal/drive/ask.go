package drive

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/provider"
)

// The reasons why a page cannot answer, other than being frozen.
var (
	errDialog      = fault.DialogOpen.Errorf("the page waits for a dialog; answer it with dialog")
	errNavigating  = fault.ActionTimeout.Errorf("the tab is still loading another page; wait, or navigate elsewhere")
	errTabClosed   = fault.NotActionable.Errorf("the tab has %w; take a new snapshot", provider.ErrClosed)
	errCrashed     = fault.BrowserCrashed.Errorf("the tab crashed; its page, history and refs are lost; navigate to go on")
	errFrozen      = fault.PageUnresponsive.Errorf("the page does not answer, and its tab was replaced by a blank one; navigate to go on")
	errFrameFrozen = fault.PageUnresponsive.Errorf("a frame does not answer")
)

// recovery is how long a page gets to answer once its script has been stopped.
const recovery = 2 * time.Second

// patience is how long a page may keep a call waiting before it counts as frozen.
func (w *Window) patience() time.Duration { return max(2*w.ActionTimeout, 5*time.Second) }

// obstacle returns what keeps a tab from answering. The lock is held.
func (w *Window) obstacle(t *tab, script bool) error {
	switch {
	case t.crashed:
		return errCrashed
	case t.closed:
		return errTabClosed
	case len(w.dialogs) > 0:
		return errDialog
	case script && t.navigating[mainFrame].started:
		// The browser holds calls back until the new document is there.
		return errNavigating
	}
	return nil
}

// ask runs a call that needs the page's script engine.
func (w *Window) ask(ctx context.Context, t *tab, frame provider.FrameID, f func(context.Context) error) error {
	return w.supervise(ctx, t, frame, true, f)
}

// send runs a call that a navigation does not hold up, such as input.
func (w *Window) send(ctx context.Context, t *tab, f func(context.Context) error) error {
	return w.supervise(ctx, t, mainFrame, false, f)
}

// supervise runs f, and ends it as soon as it is clear that the page will not
// answer. A script that keeps the page from answering is stopped; if that does
// not help, the tab is replaced.
func (w *Window) supervise(ctx context.Context, t *tab, frame provider.FrameID, script bool, f func(context.Context) error) error {
	w.mu.Lock()
	obstacle, changed, stopped := w.obstacle(t, script), w.changed, w.action.interrupts
	w.mu.Unlock()
	if obstacle != nil {
		return obstacle
	}
	inner, cancel := context.WithCancel(ctx)
	defer cancel()
	done := make(chan error, 1)
	go func() { done <- f(inner) }()

	stall := time.NewTimer(w.patience())
	defer stall.Stop()
	if stopped > 0 {
		stall.Reset(recovery)
	}
	for obstacle == nil {
		select {
		case err := <-done:
			return w.explain(ctx, t, err)
		case <-changed:
			w.mu.Lock()
			obstacle, changed = w.obstacle(t, script), w.changed
			w.mu.Unlock()
		case <-stall.C:
			if stopped++; stopped > 1 {
				obstacle = errFrameFrozen
				break
			}
			w.locked(func() { w.interrupt(t, frame, "a script kept the page from answering and was stopped") })
			stall.Reset(recovery)
		}
	}
	cancel()
	if err := <-done; err == nil {
		return nil
	}
	if errors.Is(obstacle, errFrameFrozen) && frame == mainFrame {
		if _, err := w.replaceTab(ctx, t, "froze"); err != nil {
			return err
		}
		return errFrozen
	}
	return obstacle
}

// explain finds the reason for a failure whose event may be a moment behind it.
func (w *Window) explain(ctx context.Context, t *tab, err error) error {
	if err == nil || ctx.Err() != nil {
		return err
	}
	if errors.Is(err, provider.ErrClosed) {
		w.await(ctx, time.Second/2, func() bool { return t.closed || t.crashed })
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if t.closed || t.crashed {
		return w.obstacle(t, false)
	}
	return err
}

// interrupt stops the script that a frame is running. The lock is held.
func (w *Window) interrupt(t *tab, frame provider.FrameID, note string) {
	w.action.interrupts++
	w.Notes.Addf("%s: %s; the page may be broken", fault.PageUnresponsive, note)
	w.Log.Warn("script stopped", "reason", note)
	w.spawn(recovery, func(ctx context.Context) {
		if id, err := frameID(ctx, t, frame); err == nil {
			_ = t.page.Interrupt(ctx, id) // the call that waits will tell
		}
	})
}

func frameID(ctx context.Context, t *tab, frame provider.FrameID) (provider.FrameID, error) {
	if frame != mainFrame {
		return frame, nil
	}
	frames, err := t.page.Frames(ctx)
	if err != nil {
		return "", err
	}
	return frames[0], nil
}

// isPassing reports whether an error only means that the page is between documents or tabs.
func isPassing(err error) bool {
	return errors.Is(err, provider.ErrDocumentGone) || errors.Is(err, errNavigating) || errors.Is(err, errTabClosed)
}

// parallel calls f for every item, a few at a time.
func parallel[T any](items []T, f func(int, T)) {
	var group errgroup.Group
	group.SetLimit(16)
	for i, item := range items {
		group.Go(func() error {
			f(i, item)
			return nil
		})
	}
	_ = group.Wait()
}
