package firefox

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/browser/browser/provider"
)

// frontLimit is how long input keeps other sessions from taking the focus. A page that takes longer is busy, and has had it.
const frontLimit = time.Second

func source(kind string, actions ...params) params {
	return params{"type": kind, "id": kind, "actions": actions}
}

func (f *frame) perform(ctx context.Context, sources ...params) error {
	if err := f.holdModifiers(ctx); err != nil {
		return err
	}
	return f.send(ctx, sources...)
}

func (f *frame) send(ctx context.Context, sources ...params) error {
	return f.tab.inFront(ctx, func() error {
		err := f.tab.callIn(ctx, f.id, "input.performActions", params{"context": f.id, "actions": sources}, nil)
		if hasCode(err, "unexpected alert open") { // the input has opened it
			return fmt.Errorf("%w: %w", provider.ErrDocumentGone, err)
		}
		return err
	})
}

// inFront gives the tab the focus while input is sent. Without it, keys do not press buttons.
func (t *tab) inFront(ctx context.Context, send func() error) error {
	return t.c.moveFocus(ctx, func() error {
		if t.c.front.Load() != t {
			if err := t.activate(ctx); err != nil {
				return err
			}
		}
		return send()
	})
}

// moveFocus runs what takes or needs the one focus that a Firefox has, which the sessions of a remote one share.
func (in *instance) moveFocus(ctx context.Context, use func() error) error {
	if err := in.focus.Acquire(ctx, 1); err != nil {
		return err
	}
	release := sync.OnceFunc(func() { in.focus.Release(1) })
	defer release()
	defer time.AfterFunc(frontLimit, release).Stop()
	return use()
}

func (t *tab) Activate(ctx context.Context) error {
	return t.c.moveFocus(ctx, func() error { return t.activate(ctx) })
}

func (t *tab) activate(ctx context.Context) error {
	t.c.front.Store(t)
	return t.do(ctx, "browsingContext.activate", params{})
}
