package firefox

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/browser/browser/internal/keys"
	"github.com/browser/browser/provider"
)

//go:embed page/insert.js
var insertScript string

func (t *tab) Press(ctx context.Context, keys ...string) error {
	if slices.ContainsFunc(keys, isUnknown) {
		return provider.EveryKey
	}
	way, err := t.routeTo(ctx, nil)
	if err != nil {
		return err
	}
	down, up := keyActions(keys)
	return way.entries().last().perform(ctx, source("key", append(down, up...)...))
}

func isUnknown(key string) bool { return utf8.RuneCountInString(keyValue(key)) != 1 }

// A heldKey is one that is down in a frame. Firefox keeps the keys of each frame that gets input apart.
type heldKey struct {
	name string
	in   *frame
}

func (t *tab) heldKeys() []heldKey {
	t.c.mu.Lock()
	defer t.c.mu.Unlock()
	return slices.Collect(maps.Keys(t.keysDown))
}

func (t *tab) HoldKey(ctx context.Context, key string, down bool) (err error) {
	if isUnknown(key) {
		return provider.EveryKey
	}
	if down {
		way, err := t.routeTo(ctx, nil)
		if err != nil {
			return err
		}
		return heldKey{key, way.entries().last().frame}.set(ctx, true)
	}
	for _, held := range t.heldKeys() {
		if held.name == key {
			err = errors.Join(err, held.set(ctx, false))
		}
	}
	return err
}

func (k heldKey) set(ctx context.Context, down bool) error {
	actions, up := keyActions([]string{k.name})
	t := k.in.tab
	t.c.mu.Lock()
	if t.keysDown[k] = true; !down {
		delete(t.keysDown, k)
		actions = up
	}
	t.c.mu.Unlock()
	return k.in.send(ctx, source("key", actions...))
}

// holdModifiers presses in a frame those that are down in another.
func (f *frame) holdModifiers(ctx context.Context) error {
	for _, held := range f.tab.heldKeys() {
		if here := (heldKey{held.name, f}); keys.Modifier(held.name) != "" && !slices.Contains(f.tab.heldKeys(), here) {
			if err := here.set(ctx, true); err != nil {
				return err
			}
		}
	}
	return nil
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

// InsertText has no command, so a script does it.
func (t *tab) InsertText(ctx context.Context, inserted string) error {
	way, err := t.routeTo(ctx, nil)
	if err != nil {
		return err
	}
	return t.inFront(ctx, func() error {
		_, err := t.run(ctx, way.last().id, params{"functionDeclaration": "(text) => {" + insertScript + "\ninsertText(text) }", "arguments": []any{text(inserted)}})
		return err
	})
}
