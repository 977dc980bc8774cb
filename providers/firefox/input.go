package firefox

import (
	"cmp"
	"context"
	_ "embed"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/browser/browser/provider"
)

//go:embed page/insert.js
var insertScript string

// doubleClickTime is longer than the time in which Firefox takes two clicks on one spot for a double one.
const doubleClickTime = time.Second

func source(kind string, actions ...params) params {
	return params{"type": kind, "id": kind, "actions": actions}
}

func (t *tab) perform(ctx context.Context, sources ...params) error {
	if err := t.comeToFront(ctx); err != nil {
		return err
	}
	err := t.do(ctx, "input.performActions", params{"actions": sources})
	// The input has made the page leave, or open a dialog.
	if hasCode(err, "unknown error", "unexpected alert open") {
		return provider.ErrDocumentGone
	}
	return err
}

func (t *tab) moveTo(at provider.Point) params {
	t.c.mu.Lock()
	defer t.c.mu.Unlock()
	t.mouse = at
	return params{"type": "pointerMove", "x": max(0, at.X), "y": max(0, at.Y), "duration": 0}
}

func (t *tab) Click(ctx context.Context, at provider.Point, button provider.Button, count int) error {
	return t.ClickHolding(ctx, at, button, count, nil)
}

func (t *tab) ClickHolding(ctx context.Context, at provider.Point, button provider.Button, count int, modifiers []string) error {
	t.c.mu.Lock()
	again := t.mouse == at && time.Since(t.lastClick) < doubleClickTime
	t.lastClick = time.Now()
	t.c.mu.Unlock()
	if again {
		if err := t.endClickSeries(ctx); err != nil {
			return err
		}
	}
	number := slices.Index([]provider.Button{provider.Left, provider.Middle, provider.Right}, button)
	actions := []params{t.moveTo(at)}
	for range count {
		actions = append(actions, params{"type": "pointerDown", "button": number}, params{"type": "pointerUp", "button": number})
	}
	if len(modifiers) == 0 {
		return t.perform(ctx, source("pointer", actions...))
	}
	// The actions of several sources run in step.
	pauses := func(n int) []params { return slices.Repeat([]params{{"type": "pause"}}, n) }
	down, up := keyActions(modifiers)
	return t.perform(ctx, source("key", slices.Concat(down, pauses(len(actions)), up)...), source("pointer", append(pauses(len(down)), actions...)...))
}

// endClickSeries keeps the next click from being a double one. The command for that would let go of held keys too.
func (t *tab) endClickSeries(ctx context.Context) error {
	for range t.keysDown.Range {
		select {
		case <-time.After(doubleClickTime):
		case <-ctx.Done():
		}
		return ctx.Err()
	}
	return t.do(ctx, "input.releaseActions", params{})
}

func (t *tab) MoveMouse(ctx context.Context, to provider.Point) error {
	t.c.mu.Lock()
	there := t.mouse == to
	t.c.mu.Unlock()
	// Firefox drops a move to where the mouse is, and a page that was busy needs to hear it again.
	if there {
		return t.perform(ctx, source("pointer", t.moveTo(provider.Point{X: to.X - 1, Y: to.Y}), t.moveTo(to)))
	}
	return t.perform(ctx, source("pointer", t.moveTo(to)))
}

func (t *tab) HoldMouse(ctx context.Context, down bool) error {
	return t.perform(ctx, source("pointer", params{"type": map[bool]string{true: "pointerDown", false: "pointerUp"}[down], "button": 0}))
}

func (t *tab) Touch(ctx context.Context, at provider.Point) error {
	actions := []params{{"type": "pointerMove", "x": max(0, at.X), "y": max(0, at.Y), "duration": 0}}
	if !t.touching.Swap(true) {
		actions = append(actions, params{"type": "pointerDown", "button": 0})
	}
	return t.perform(ctx, finger(actions...))
}

func (t *tab) Lift(ctx context.Context) error {
	t.touching.Store(false)
	return t.perform(ctx, finger(params{"type": "pointerUp", "button": 0}))
}

func finger(actions ...params) params {
	return params{"type": "pointer", "id": "finger", "parameters": params{"pointerType": "touch"}, "actions": actions}
}

func (t *tab) Wheel(ctx context.Context, by provider.Point) error {
	t.c.mu.Lock()
	at := t.mouse
	t.c.mu.Unlock()
	return t.perform(ctx, source("wheel", params{"type": "scroll", "x": math.Floor(at.X), "y": math.Floor(at.Y), "deltaX": math.Round(by.X), "deltaY": math.Round(by.Y)}))
}

func (t *tab) Press(ctx context.Context, keys ...string) error {
	if slices.ContainsFunc(keys, isUnknown) {
		return provider.EveryKey
	}
	down, up := keyActions(keys)
	return t.perform(ctx, source("key", append(down, up...)...))
}

func isUnknown(key string) bool { return utf8.RuneCountInString(keyValue(key)) != 1 }

func (t *tab) HoldKey(ctx context.Context, key string, down bool) error {
	if isUnknown(key) {
		return provider.EveryKey
	}
	actions, up := keyActions([]string{key})
	if t.keysDown.Store(key, true); !down {
		t.keysDown.Delete(key)
		actions = up
	}
	return t.perform(ctx, source("key", actions...))
}

func (t *tab) TypeKey(ctx context.Context, char rune) error { return t.Press(ctx, string(char)) }

// codeValues are the characters by which WebDriver knows the keys beyond the main block.
var codeValues = map[string]string{
	"Numpad0": "\uE01A", "Numpad1": "\uE01B", "Numpad2": "\uE01C", "Numpad3": "\uE01D", "Numpad4": "\uE01E", "Numpad5": "\uE01F", "Numpad6": "\uE020",
	"Numpad7": "\uE021", "Numpad8": "\uE022", "Numpad9": "\uE023", "NumpadMultiply": "\uE024", "NumpadAdd": "\uE025", "NumpadSubtract": "\uE027",
	"NumpadDecimal": "\uE028", "NumpadDivide": "\uE029", "NumpadEnter": "\uE007", "Pause": "\uE00B",
	"ShiftRight": "\uE050", "ControlRight": "\uE051", "AltRight": "\uE052", "MetaRight": "\uE053",
}

func (t *tab) PressCodes(ctx context.Context, keys ...string) error { return t.Press(ctx, keys...) }

func keyActions(keys []string) (down, up []params) {
	for _, key := range keys {
		down = append(down, params{"type": "keyDown", "value": keyValue(key)})
		up = slices.Insert(up, 0, params{"type": "keyUp", "value": keyValue(key)})
	}
	return down, up
}

// keyValue returns the character by which WebDriver knows a key.
func keyValue(key string) string {
	if number, err := strconv.Atoi(strings.TrimPrefix(key, "F")); err == nil && key[0] == 'F' && number <= 12 {
		return string(rune(0xE030 + number)) //nolint:gosec // 1 to 12
	}
	return cmp.Or(map[string]string{
		"Backspace": "\uE003", "Tab": "\uE004", "Clear": "\uE005", "Enter": "\uE006", "Shift": "\uE008", "Control": "\uE009", "Alt": "\uE00A",
		"Escape": "\uE00C", "PageUp": "\uE00E", "PageDown": "\uE00F", "End": "\uE010", "Home": "\uE011", "ArrowLeft": "\uE012", "ArrowUp": "\uE013",
		"ArrowRight": "\uE014", "ArrowDown": "\uE015", "Insert": "\uE016", "Delete": "\uE017", "Meta": "\uE03D",
	}[key], codeValues[key], key)
}

// InsertText has no command, so a script does it in the frame that has the focus.
func (t *tab) InsertText(ctx context.Context, inserted string) error {
	if err := t.comeToFront(ctx); err != nil {
		return err
	}
	for frame := t.id; frame != ""; {
		inner, err := t.run(ctx, frame, params{"functionDeclaration": "(text) => {" + insertScript + "\nreturn insertText(text) }", "arguments": []any{text(inserted)}})
		if err != nil {
			return err
		}
		frame = inner.details().Context
	}
	return nil
}
