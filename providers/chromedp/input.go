package chromedp

import (
	"cmp"
	"context"

	"github.com/chromedp/cdproto/input"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

var buttonBits = map[provider.Button]int64{provider.Left: 1, provider.Right: 2, provider.Middle: 4}

// mouseEvent returns an event at the mouse's place. The button is the one that
// the event is about, and down says whether it is held afterwards.
func (t *tab) mouseEvent(kind input.DispatchMouseEventType, button provider.Button, down bool) input.DispatchMouseEventParams {
	t.mu.Lock()
	defer t.mu.Unlock()
	event := input.DispatchMouseEventParams{Type: kind, X: t.mouse.X, Y: t.mouse.Y, Button: input.MouseButton(button), Modifiers: t.Modifiers()}
	if down {
		event.Buttons, event.Force = buttonBits[button], 0.5
	}
	return event
}

func (t *tab) move(to provider.Point) input.DispatchMouseEventParams {
	t.mu.Lock()
	t.mouse = to
	held := t.held
	t.mu.Unlock()
	return t.mouseEvent(input.DispatchMouseEventTypeMouseMoved, cmp.Or(held, "none"), held != "")
}

func (t *tab) button(button provider.Button, down bool, count int) input.DispatchMouseEventParams {
	kind := input.DispatchMouseEventTypeMouseReleased
	if down {
		kind = input.DispatchMouseEventTypeMousePressed
	}
	event := t.mouseEvent(kind, button, down)
	event.ClickCount = int64(count)
	return event
}

func (t *tab) Click(ctx context.Context, at provider.Point, button provider.Button, count int) error {
	return t.ClickHolding(ctx, at, button, count, nil)
}

// ClickHolding sends all its events at once: a move that is awaited costs a frame.
func (t *tab) ClickHolding(ctx context.Context, at provider.Point, button provider.Button, count int, keys []string) error {
	commands, ups, held, err := t.Strokes(keys...)
	if err != nil {
		return err
	}
	events := []input.DispatchMouseEventParams{t.move(at)}
	for n := 1; n <= count; n++ {
		events = append(events, t.button(button, true, n), t.button(button, false, n))
	}
	for _, event := range events {
		event.Modifiers = held
		commands = append(commands, devtools.With(input.DispatchMouseEvent, event))
	}
	return t.run(ctx, append(commands, ups...)...)
}

func (t *tab) MoveMouse(ctx context.Context, to provider.Point) error {
	return t.run(ctx, devtools.With(input.DispatchMouseEvent, t.move(to)))
}

func (t *tab) HoldMouse(ctx context.Context, down bool) error {
	return t.HoldButton(ctx, provider.Left, down, 1)
}

func (t *tab) HoldButton(ctx context.Context, button provider.Button, down bool, count int) error {
	t.mu.Lock()
	if t.held = ""; down {
		t.held = button
	}
	t.mu.Unlock()
	return t.run(ctx, devtools.With(input.DispatchMouseEvent, t.button(button, down, count)))
}

func (t *tab) Wheel(ctx context.Context, by provider.Point) error {
	at := t.mouseEvent(input.DispatchMouseEventTypeMouseWheel, "none", false)
	// The typed parameters leave out a delta of zero, which the browser requires.
	return t.run(ctx, devtools.Command{
		Method: input.DispatchMouseEvent.Method,
		Params: map[string]any{"type": at.Type, "x": at.X, "y": at.Y, "deltaX": by.X, "deltaY": by.Y, "modifiers": at.Modifiers},
	})
}

func (t *tab) Press(ctx context.Context, keys ...string) error {
	downs, ups, _, err := t.Strokes(keys...)
	if err != nil {
		return err
	}
	return t.run(ctx, append(downs, ups...)...)
}

func (t *tab) InsertText(ctx context.Context, text string) error {
	return t.run(ctx, devtools.With(input.InsertText, input.InsertTextParams{Text: text}))
}
