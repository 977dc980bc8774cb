package action

import (
	"cmp"
	"context"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/settle"
)

// Type types at the caret of an element, or of whatever has the focus if there is no ref.
type Type struct{ Ref, Text string }

// Check implements [Action].
func (t Type) Check() error { return needsText(t.Text) }

// Redacted implements [Action].
func (t Type) Redacted(s *Scope) Step {
	return Step{Action: "type", Ref: t.Ref, Text: s.redactText(t.Text)}
}

// Plan implements [Action].
func (t Type) Plan(s *Scope) (*drive.Action, error) {
	text, err := s.expand(t.Text, true)
	var d *drive.Document
	var field inpage.Field
	return &drive.Action{
		Ref: t.Ref,
		Aim: func(ctx context.Context, r *drive.Run) (err error) {
			if err := cmp.Or(requireFreeKeys(r), text.renewCodes(ctx)); err != nil {
				return err
			}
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
			return text.admit(field)
		},
		Send: func(ctx context.Context, r *drive.Run) error {
			if err := placeCaret(ctx, r, d, text.placeholder); err != nil {
				return r.Element.Explain(err)
			}
			if text.tied {
				return d.WriteField(ctx, inpage.WriteOptions{Slowly: true})
			}
			if err := d.RequireKeyboard(ctx); err != nil {
				return err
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

// placeCaret focuses the field, and lets the page answer that before it looks at what the field holds.
func placeCaret(ctx context.Context, r *drive.Run, d *drive.Document, placeholder string) error {
	if err := d.PlaceCaret(ctx); err != nil {
		return err
	}
	if err := r.AwaitHandlers(ctx, d, settle.KeyPace); err != nil {
		return err
	}
	return r.Await(ctx, func() error { return d.EnterAtCaret(ctx, placeholder) })
}
