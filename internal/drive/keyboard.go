package drive

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
)

const (
	textLimit = 1 << 20
	keysLimit = 2000
)

// Fill replaces the value of a field: at once, or key by key if slowly is set.
func (w *Window) Fill(ctx context.Context, ref, template string, slowly bool) error {
	text, err := w.Secrets.Expand(template)
	switch {
	case err != nil:
		return err
	case len(text) > textLimit:
		return fault.InvalidArgument.Errorf("the text is longer than %d bytes", textLimit)
	case slowly && utf8.RuneCountInString(text) > keysLimit:
		return fault.InvalidArgument.Errorf("at most %d characters can be typed key by key; fill the field at once", keysLimit)
	}
	return w.actOn(ctx, ref, func(ctx context.Context, e *element) error {
		// The text goes no further than our own world until the origin is known.
		found, err := w.aim(ctx, e, "aimAtField", inpage.Args{"text": text, "slowly": slowly})
		if err == nil {
			err = w.Secrets.Allow(template, found.Origin)
		}
		if err != nil {
			return err
		}
		w.release()
		state, err := callOn[string](ctx, e, "enterField", inpage.Args{"text": text})
		if err != nil || state == "set" {
			return sent(err)
		}
		t, tied := e.doc.tab, w.Secrets.Tied(template)
		if tied {
			err = writeField(ctx, e, text, slowly)
		} else {
			err = w.enter(ctx, t, clearingStrokes(state, text, found.Mac), text, slowly)
		}
		if err != nil || slowly && !tied || !found.KeyUp {
			return err
		}
		// Older pages read a field when a key comes up. This one does nothing else.
		return w.input(ctx, t, func(ctx context.Context) error { return t.page.Press(ctx, "Shift") })
	})
}

// clearingStrokes are the keys that ready a field, in the state that entering it gave, for text.
func clearingStrokes(state, text string, mac bool) (strokes [][]string) {
	switch {
	case state == "focused" && mac:
		strokes = append(strokes, []string{"Meta", "a"})
	case state == "focused":
		strokes = append(strokes, []string{"Control", "a"})
	}
	if text == "" {
		strokes = append(strokes, []string{"Backspace"})
	}
	return strokes
}

// writeField enters text that no other frame may get.
func writeField(ctx context.Context, e *element, text string, slowly bool) error {
	parts := []string{text}
	if slowly {
		parts = strings.Split(text, "")
	}
	_, err := callOn[bool](ctx, e, "writeField", inpage.Args{"parts": parts})
	return sent(err)
}

// enter presses keys and then enters text. It stops if a dialog opens or the page leaves.
func (w *Window) enter(ctx context.Context, t *tab, strokes [][]string, text string, slowly bool) error {
	var steps []func(context.Context) error
	press := func(keys ...string) {
		steps = append(steps, func(ctx context.Context) error { return t.page.Press(ctx, keys...) })
	}
	insert := func(text string) {
		steps = append(steps, func(ctx context.Context) error { return t.page.InsertText(ctx, text) })
	}
	for _, keys := range strokes {
		press(keys...)
	}
	if !slowly && text != "" {
		insert(text)
		text = ""
	}
	for _, r := range text {
		switch {
		case r == '\n':
			press("Enter")
		case isKey(r):
			press(string(r))
		case r != '\r':
			insert(string(r))
		}
	}

	commits := read(w, func() int { return t.commits })
	for i, step := range steps {
		// What is left must not go to another page, least of all a secret.
		if read(w, func() bool { return t.commits != commits || w.obstacle(t, true) != nil }) {
			w.Notes.Addf("the page interrupted the typing, and %d of %d keystrokes were not sent", len(steps)-i, len(steps))
			return nil
		}
		if err := w.input(ctx, t, step); err != nil {
			return err
		}
	}
	return nil
}

// Press presses a key or a chord, on an element if ref is not empty.
func (w *Window) Press(ctx context.Context, chord, ref string) error {
	keys, err := parseChord(chord)
	if err == nil {
		err = w.checkPaste(keys)
	}
	if err != nil {
		return err
	}
	press := func(ctx context.Context, t *tab) error {
		return w.input(ctx, t, func(ctx context.Context) error {
			if r, size := utf8.DecodeRuneInString(keys[0]); size == len(keys[0]) && !isKey(r) {
				return t.page.InsertText(ctx, keys[0])
			}
			return t.page.Press(ctx, keys...)
		})
	}
	if ref == "" {
		return w.act(ctx, press)
	}
	return w.actOn(ctx, ref, func(ctx context.Context, e *element) error {
		if err := w.patiently(ctx, func(int) error {
			_, err := callOn[bool](ctx, e, "focusOn", nil)
			return err
		}); err != nil {
			return err
		}
		return press(ctx, e.doc.tab)
	})
}
