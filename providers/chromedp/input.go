package chromedp

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp/kb"

	"github.com/browser/browser/internal/devtools"
	"github.com/browser/browser/provider"
)

var buttonBits = map[provider.Button]int64{provider.Left: 1, provider.Right: 2, provider.Middle: 4}

// mouseEvent returns an event at the mouse's place. The button is the one that
// the event is about, and down says whether it is held afterwards.
func (t *tab) mouseEvent(kind input.DispatchMouseEventType, button provider.Button, down bool) input.DispatchMouseEventParams {
	t.mu.Lock()
	defer t.mu.Unlock()
	event := input.DispatchMouseEventParams{Type: kind, X: t.mouse.X, Y: t.mouse.Y, Button: input.MouseButton(button)}
	if down {
		event.Buttons, event.Force = buttonBits[button], 0.5
	}
	return event
}

func (t *tab) move(to provider.Point) devtools.Command {
	t.mu.Lock()
	t.mouse = to
	held := t.held
	t.mu.Unlock()
	button := provider.Button("none")
	if held {
		button = provider.Left
	}
	return devtools.With(input.DispatchMouseEvent, t.mouseEvent(input.DispatchMouseEventTypeMouseMoved, button, held))
}

func (t *tab) button(button provider.Button, down bool, count int) devtools.Command {
	kind := input.DispatchMouseEventTypeMouseReleased
	if down {
		kind = input.DispatchMouseEventTypeMousePressed
	}
	event := t.mouseEvent(kind, button, down)
	event.ClickCount = int64(count)
	return devtools.With(input.DispatchMouseEvent, event)
}

// Click sends all its events at once: a move that is awaited costs a frame.
func (t *tab) Click(ctx context.Context, at provider.Point, button provider.Button, count int) error {
	commands := []devtools.Command{t.move(at)}
	for n := 1; n <= count; n++ {
		commands = append(commands, t.button(button, true, n), t.button(button, false, n))
	}
	return t.run(ctx, commands...)
}

func (t *tab) MoveMouse(ctx context.Context, to provider.Point) error {
	return t.run(ctx, t.move(to))
}

func (t *tab) HoldMouse(ctx context.Context, down bool) error {
	t.mu.Lock()
	t.held = down
	t.mu.Unlock()
	return t.run(ctx, t.button(provider.Left, down, 1))
}

func (t *tab) Wheel(ctx context.Context, by provider.Point) error {
	at := t.mouseEvent(input.DispatchMouseEventTypeMouseWheel, "none", false)
	// The typed parameters leave out a delta of zero, which the browser requires.
	return t.run(ctx, devtools.Command{
		Method: input.DispatchMouseEvent.Method,
		Params: map[string]any{"type": at.Type, "x": at.X, "y": at.Y, "deltaX": by.X, "deltaY": by.Y},
	})
}

func (t *tab) InsertText(ctx context.Context, text string) error {
	return t.run(ctx, devtools.With(input.InsertText, input.InsertTextParams{Text: text}))
}

// The bit of each modifier, and the key code that pages see for it.
var modifiers = map[string]struct{ bit, code int64 }{"Alt": {1, 18}, "Control": {2, 17}, "Meta": {4, 91}, "Shift": {8, 16}}

// On macOS, shortcuts are the work of menus, which synthetic keys do not reach.
var macCommands = map[string]string{"a": "selectAll", "c": "copy", "v": "paste", "x": "cut", "z": "undo", "Z": "redo"}

var keysByName = sync.OnceValue(func() map[string]*kb.Key {
	keys := map[string]*kb.Key{}
	for r, key := range kb.Keys {
		if keys[key.Key] == nil || r < 128 && r != '\n' {
			keys[key.Key] = key
		}
	}
	return keys
})

func (t *tab) Press(ctx context.Context, names ...string) error {
	var downs, ups []devtools.Command
	var held int64
	for _, name := range names {
		key := keysByName()[name]
		if key == nil {
			return fmt.Errorf("unknown key %q", name)
		}
		up := input.DispatchKeyEventParams{Type: input.DispatchKeyEventTypeKeyUp, Key: key.Key, Code: key.Code, WindowsVirtualKeyCode: key.Windows, Modifiers: held}
		if modifier, ok := modifiers[name]; ok {
			held |= modifier.bit
			up.WindowsVirtualKeyCode, up.Location = modifier.code, 1
		}
		down := up
		down.Type, down.Modifiers = input.DispatchKeyEventTypeRawKeyDown, held
		if key.Print && held&^modifiers["Shift"].bit == 0 {
			down.Type, down.Text, down.UnmodifiedText = input.DispatchKeyEventTypeKeyDown, key.Text, key.Text
		}
		if command := macCommands[name]; command != "" && held&modifiers["Meta"].bit != 0 && runtime.GOOS == "darwin" {
			down.Commands = []string{command}
		}
		downs = append(downs, devtools.With(input.DispatchKeyEvent, down))
		ups = append(ups, devtools.With(input.DispatchKeyEvent, up))
	}
	slices.Reverse(ups)
	return t.run(ctx, append(downs, ups...)...)
}
