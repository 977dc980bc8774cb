package fake

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/browser/browser/provider"
)

const blank = "about:blank"

var errEmpty = errors.New("a fake page has no content")

type tab struct {
	context *browserContext
	id      provider.PageID

	mu      sync.Mutex // also guards the documents
	history []string
	at      int
	shown   *document
}

func (t *tab) provider() *Provider { return t.context.browser.provider }

func (t *tab) emit(detail provider.Detail) {
	t.context.opts.OnEvent(provider.Event{Page: t.id, Detail: detail})
}

// cannot returns the error for what takes a real browser.
func (t *tab) cannot(what string) error {
	if t.provider().Pages == nil {
		return errEmpty
	}
	return fmt.Errorf("a fake page cannot %s, which takes a real provider", what)
}

// cannotTake is cannot for input, which an empty page ignores.
func (t *tab) cannotTake(input string) error {
	if t.provider().Pages == nil {
		return nil
	}
	return t.cannot("take " + input)
}

// change runs f under the lock, and afterwards reports the document that it has loaded, if any.
func (t *tab) change(f func() error) error {
	t.mu.Lock()
	before := t.shown
	err := f()
	after := t.shown
	t.mu.Unlock()
	if after != before {
		t.emit(provider.Navigation{Step: provider.Committed, Frame: "main", Main: true, URL: after.url})
	}
	return err
}

// visit loads a URL in place of the history that lies ahead.
func (t *tab) visit(url string) {
	if url != t.shown.url {
		t.at++
		t.history = append(t.history[:t.at], url)
	}
	t.shown = t.load(url)
}

func (t *tab) Navigate(ctx context.Context, url string) error {
	if err := t.context.browser.before(ctx, "Navigate"); err != nil {
		return err
	}
	return t.change(func() error {
		t.visit(url)
		t.provider().record(Action{Verb: "navigate", URL: url})
		return nil
	})
}

func (t *tab) Traverse(_ context.Context, delta int) error {
	return t.change(func() error {
		to := t.at + delta
		if t.provider().Pages == nil || to < 0 || to >= len(t.history) {
			return provider.ErrNoHistory
		}
		verb := "reload"
		if delta < 0 {
			verb = "back"
		} else if delta > 0 {
			verb = "forward"
		}
		t.at, t.shown = to, t.load(t.history[to])
		t.provider().record(Action{Verb: verb, URL: t.shown.url})
		return nil
	})
}

func (t *tab) Click(_ context.Context, at provider.Point, button provider.Button, count int) error {
	return t.change(func() error {
		d := t.shown
		n := d.nodeAt(at)
		if n == nil || button != provider.Left {
			return t.cannotTake("a click at a point, or of any button but the left")
		}
		for ; count > 0 && t.shown == d; count-- {
			d.click(n)
		}
		return nil
	})
}

func (t *tab) Press(ctx context.Context, keys ...string) error {
	if err := t.context.browser.before(ctx, "Press"); err != nil {
		return err
	}
	return t.change(func() error {
		if len(keys) == 2 && keys[0] == "Shift" && len(keys[1]) == 1 {
			keys = keys[1:] // a capital or a sign is one key
		}
		t.shown.press(strings.Join(keys, "+"))
		return nil
	})
}

func (t *tab) Close(context.Context) error {
	t.emit(provider.PageClosed{})
	return nil
}

func (t *tab) Script(context.Context, provider.FrameID) (provider.Script, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.shown, nil
}

func (*tab) Frames(context.Context) ([]provider.FrameID, error) {
	return []provider.FrameID{"main"}, nil
}

func (t *tab) Evaluate(context.Context, string) (json.RawMessage, error) {
	return nil, t.cannot("run scripts")
}

func (t *tab) Screenshot(context.Context, *provider.Rect) ([]byte, error) {
	return nil, t.cannot("be drawn")
}

func (t *tab) ID() provider.PageID                             { return t.id }
func (*tab) StopLoading(context.Context) error                 { return nil }
func (*tab) Interrupt(context.Context, provider.FrameID) error { return nil }
func (*tab) Resize(context.Context, int, int) error            { return nil }
func (*tab) Activate(context.Context) error                    { return nil }
func (*tab) MoveMouse(context.Context, provider.Point) error   { return nil }
func (t *tab) HoldMouse(context.Context, bool) error           { return t.cannotTake("a drag") }
func (t *tab) Wheel(context.Context, provider.Point) error     { return t.cannotTake("the wheel") }
func (t *tab) InsertText(context.Context, string) error        { return t.cannotTake("text at the caret") }
