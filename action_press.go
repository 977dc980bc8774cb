package browser

import (
	"context"
	"slices"
	"unicode/utf8"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/keys"
	"github.com/browser/browser/provider"
)

// Press presses a key or chord, such as "Enter" or "Control+a", on an element,
// or on whatever has the focus if ref is empty.
func (s *Session) Press(ctx context.Context, ref, key string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "press", Ref: ref, Key: key})
}

func init() { verbs["press"] = verb{plan: planPress} }

func planPress(_ *Session, step Step) (*drive.Action, error) {
	chord, err := keys.ParseChord(step.Key)
	if err != nil {
		return nil, err
	}
	return &drive.Action{
		Ref: step.Ref,
		Aim: func(ctx context.Context, r *drive.Run) error {
			switch {
			case pastes(chord) && !r.MayPaste():
				return fault.NotActionable.Errorf("the clipboard holds what another session copied; copy again, or use fill")
			case r.Element != nil:
				return r.Doc.CheckUsable(ctx, r.Element.Target)
			}
			return nil
		},
		Send: func(ctx context.Context, r *drive.Run) error {
			if r.Element != nil {
				if err := r.Doc.Focus(ctx, r.Element.Target); err != nil {
					return r.Element.Explain(err)
				}
			}
			return r.Input(ctx, func(ctx context.Context, page provider.Page) error {
				if char, size := utf8.DecodeRuneInString(chord[0]); size == len(chord[0]) && !keys.OnKeyboard(char) {
					return page.InsertText(ctx, chord[0])
				}
				return page.Press(ctx, chord...)
			})
		},
	}, nil
}

func pastes(chord []string) bool {
	key, holds := chord[len(chord)-1], func(modifier string) bool { return slices.Contains(chord, modifier) }
	return (key == "v" || key == "V") && (holds("Control") || holds("Meta")) || key == "Insert" && holds("Shift")
}
