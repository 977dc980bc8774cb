package browser

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/keys"
	"github.com/browser/browser/provider"
)

const (
	textLimit = 1 << 20
	keysLimit = 2000
)

// Fill replaces the value of a field or an editor. A select takes an option's
// label, and a date takes the form 2031-04-09. See also [Config.Secrets].
func (s *Session) Fill(ctx context.Context, ref, text string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "fill", Ref: ref, Text: text})
}

// Type is like [Session.Fill], key by key, for pages that listen to keys.
func (s *Session) Type(ctx context.Context, ref, text string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "fill", Ref: ref, Text: text, Slowly: true})
}

func init() { verbs["fill"] = verb{plan: planFill} }

func planFill(s *Session, step Step) (*drive.Action, error) {
	vault := s.pool.vault
	text, err := vault.Expand(step.Text)
	switch {
	case err != nil:
		return nil, err
	case len(text) > textLimit:
		return nil, fault.InvalidArgument.Errorf("the text is longer than %d bytes", textLimit)
	case step.Slowly && utf8.RuneCountInString(text) > keysLimit:
		return nil, fault.InvalidArgument.Errorf("at most %d characters can be typed key by key; fill the field at once", keysLimit)
	}
	var field inpage.Field
	return &drive.Action{
		Ref: step.Ref, NeedsRef: true,
		Aim: func(ctx context.Context, r *drive.Run) (err error) {
			if field, err = r.Doc.AimAtField(ctx, r.Element.Target, r.Attempt, text, step.Slowly); err != nil {
				return err
			}
			if _, err := r.Doc.Reach(ctx, field.Point); err != nil {
				return err
			}
			return vault.Allow(step.Text, field.Origin)
		},
		Send: func(ctx context.Context, r *drive.Run) error {
			entry, err := r.Doc.EnterField(ctx, r.Element.Target, text)
			if err != nil || entry == inpage.Set {
				return r.Element.Explain(err)
			}
			tied := vault.Tied(step.Text)
			if tied {
				parts := []string{text}
				if step.Slowly {
					parts = strings.Split(text, "")
				}
				err = r.Element.Explain(r.Doc.WriteField(ctx, r.Element.Target, parts))
			} else {
				err = enter(ctx, r, clearingStrokes(entry, text, field.Mac), text, step.Slowly)
			}
			if err != nil || step.Slowly && !tied || !field.KeyUp {
				return err
			}
			// Older pages read a field when a key comes up. This one does nothing else.
			return r.Input(ctx, func(ctx context.Context, page provider.Page) error { return page.Press(ctx, "Shift") })
		},
	}, nil
}

// clearingStrokes are the keys that ready a field for text.
func clearingStrokes(entry inpage.Entry, text string, mac bool) (strokes [][]string) {
	switch {
	case entry == inpage.Focused && mac:
		strokes = append(strokes, []string{"Meta", "a"})
	case entry == inpage.Focused:
		strokes = append(strokes, []string{"Control", "a"})
	}
	if text == "" {
		strokes = append(strokes, []string{"Backspace"})
	}
	return strokes
}

// enter presses keys and then enters text. It stops if a dialog opens or the page leaves.
func enter(ctx context.Context, r *drive.Run, strokes [][]string, text string, slowly bool) error {
	var steps []func(context.Context, provider.Page) error
	press := func(keys ...string) {
		steps = append(steps, func(ctx context.Context, page provider.Page) error { return page.Press(ctx, keys...) })
	}
	insert := func(text string) {
		steps = append(steps, func(ctx context.Context, page provider.Page) error { return page.InsertText(ctx, text) })
	}
	for _, keys := range strokes {
		press(keys...)
	}
	if !slowly && text != "" {
		insert(text)
		text = ""
	}
	for _, char := range text {
		switch {
		case char == '\n':
			press("Enter")
		case keys.OnKeyboard(char):
			press(string(char))
		case char != '\r':
			insert(string(char))
		}
	}
	for i, step := range steps {
		// What is left must not go to another page, least of all a secret.
		if r.Interrupted() {
			r.Notef("the page interrupted the typing, and %d of %d keystrokes were not sent", len(steps)-i, len(steps))
			return nil
		}
		if err := drive.IgnoreAfterInput(r.Input(ctx, step)); err != nil {
			return err
		}
	}
	return nil
}
