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
)

func (t *tab) InsertText(ctx context.Context, text string) error {
	return t.run(ctx, devtools.With(input.InsertText, input.InsertTextParams{Text: text}))
}

// The bit of each modifier, and the key code that pages see for it.
var modifiers = map[string]struct{ bit, code int64 }{"Alt": {1, 18}, "Control": {2, 17}, "Meta": {4, 91}, "Shift": {8, 16}}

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
	downs, ups, _, err := strokes(names)
	if err != nil {
		return err
	}
	return t.run(ctx, append(downs, ups...)...)
}

// strokes returns the commands that hold keys down and let them go, and the bits of the modifiers among them.
func strokes(names []string) (downs, ups []devtools.Command, held int64, err error) {
	for _, name := range names {
		key := keysByName()[name]
		if key == nil {
			return nil, nil, 0, fmt.Errorf("unknown key %q", name)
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
		if runtime.GOOS == "darwin" {
			down.Commands = macCommands(held, key.Code)
		}
		downs = append(downs, devtools.With(input.DispatchKeyEvent, down))
		ups = append(ups, devtools.With(input.DispatchKeyEvent, up))
	}
	slices.Reverse(ups)
	return downs, ups, held, nil
}
