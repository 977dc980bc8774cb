package browser

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/keys"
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
			if char, size := utf8.DecodeRuneInString(chord[0]); size == len(chord[0]) {
				return typeKey(ctx, r, char)
			}
			return pressKeys(ctx, r, chord...)
		},
		Verify: func(ctx context.Context, r *drive.Run) (*drive.Action, error) {
			if !slices.Contains(chord, "Meta") || !slices.Contains([]string{"a", "c", "v", "x", "z", "Z"}, chord[len(chord)-1]) {
				return drive.Done, nil
			}
			d, err := r.Doc.Focused(ctx)
			if err != nil {
				return drive.Done, err
			}
			ignored, err := d.CommandKeyIgnored(ctx)
			if written := strings.Join(chord, "+"); ignored {
				r.Notef("%s edits nothing outside macOS; press %s", written, strings.Replace(written, "Meta", "Control", 1))
			}
			return drive.Done, err
		},
	}, nil
}

func pastes(chord []string) bool {
	key, holds := chord[len(chord)-1], func(modifier string) bool { return slices.Contains(chord, modifier) }
	return (key == "v" || key == "V") && (holds("Control") || holds("Meta")) || key == "Insert" && holds("Shift")
}
