package browser

import (
	"context"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
)

// TypeAtCaret types key by key, and keeps the text that is there and not selected.
// It types on an element, or on whatever has the focus if ref is empty.
func (s *Session) TypeAtCaret(ctx context.Context, ref, text string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "type", Ref: ref, Text: text})
}

func init() { verbs["type"] = verb{check: needsText, plan: planType} }

func needsText(step Step) error {
	if step.Text == "" {
		return fault.InvalidArgument.Errorf("give a text")
	}
	return nil
}

func planType(s *Session, step Step) (*drive.Action, error) {
	text, err := s.expand(step.Text, true)
	var d *drive.Document
	var field inpage.Field
	return &drive.Action{
		Ref: step.Ref,
		Aim: func(ctx context.Context, r *drive.Run) (err error) {
			var target *inpage.Target
			if d = r.Doc; r.Element != nil {
				target = &r.Element.Target
			} else if d, err = d.Focused(ctx); err != nil {
				return err
			}
			if field, err = d.AimAtCaret(ctx, target, text.text); err != nil {
				return err
			}
			if text.placeholder != "" && !field.TakesText {
				return fault.NotActionable.Errorf("no field has the focus to take the secret; give the field's ref")
			}
			return text.allowedIn(field)
		},
		Send: func(ctx context.Context, r *drive.Run) error {
			if err := d.EnterAtCaret(ctx, text.placeholder); err != nil {
				return r.Element.Explain(err)
			}
			if text.tied {
				return d.WriteField(ctx, inpage.WriteOptions{Slowly: true})
			}
			return text.typeOut(ctx, r, d)
		},
		Verify: func(ctx context.Context, r *drive.Run) (*drive.Action, error) {
			if !field.TakesText {
				r.Notef("no text field had the focus, so the keys went to the page")
				return drive.Done, nil
			}
			held, err := d.ReadBackTyped(ctx)
			// In a field of one line, Enter is no text.
			if err == nil && !held.Same && (!field.OneLine || !strings.Contains(text.text, "\n")) {
				text.noteDifference(r, "the field", held)
			}
			return drive.Done, err
		},
	}, err
}
