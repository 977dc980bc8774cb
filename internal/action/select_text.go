package action

import (
	"cmp"
	"context"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/settle"
)

// SelectText selects the first place of a text in an element.
type SelectText struct{ Ref, Text string }

// Check implements [Action].
func (s SelectText) Check() error { return needsText(s.Text) }

// Redacted implements [Action].
func (s SelectText) Redacted(*Scope) Step {
	return Step{Action: "select_text", Ref: s.Ref, Text: s.Text}
}

// Plan implements [Action].
func (s SelectText) Plan(*Scope) (*drive.Action, error) {
	var found inpage.Passage
	find := func(ctx context.Context, r *drive.Run) (err error) {
		if found, err = r.Doc.FindText(ctx, r.Element.Target, s.Text); err != nil || found.From == nil {
			return err
		}
		if *found.From, err = r.Doc.Reach(ctx, *found.From); err == nil {
			*found.To, err = r.Doc.Reach(ctx, *found.To)
		}
		return err
	}
	return &drive.Action{
		Ref: s.Ref, NeedsRef: true, Aim: find,
		Send: func(ctx context.Context, r *drive.Run) error {
			if found.From == nil {
				return r.Element.Explain(selectInPlace(ctx, r, find))
			}
			if _, err := drive.Capability[provider.ModifiedClicker](r, provider.ModifiedClicks); err != nil {
				return err
			}
			// An editor may scroll as it takes a click, so the first only brings it to rest at the text.
			for _, end := range []**provider.Point{&found.To, &found.From} {
				if err := cmp.Or(Buttons{}.clickWithMouse(ctx, r, **end), findAgain(ctx, r, find)); err != nil {
					return err
				}
			}
			return Buttons{Modifiers: []string{"Shift"}}.clickWithMouse(ctx, r, *found.To)
		},
		Verify: func(ctx context.Context, r *drive.Run) (*drive.Action, error) {
			selected, err := r.Doc.SelectedText(ctx)
			// What the browser reports has the case and the spacing that the styles give it.
			letters := func(text string) string { return strings.Join(strings.Fields(line.WithoutBreakHints(text)), "") }
			if err == nil && !strings.EqualFold(letters(selected), letters(s.Text)) {
				r.Notef("the selection is %s, which is not the text as it was given", r.Quote(selected))
			} else if found.Count > 1 {
				r.Notef("the text is there %d times, and the first is selected", found.Count)
			}
			return drive.Done, err
		},
	}, nil
}

// selectInPlace selects a text where the browser's own selection counts.
func selectInPlace(ctx context.Context, r *drive.Run, find func(context.Context, *drive.Run) error) error {
	if err := r.Doc.FocusText(ctx); err != nil {
		return err
	}
	if err := findAgain(ctx, r, find); err != nil {
		return err
	}
	return r.Doc.SelectText(ctx)
}

// findAgain finds a text once the page has answered the focus or a click, by which it may draw the text anew.
func findAgain(ctx context.Context, r *drive.Run, find func(context.Context, *drive.Run) error) error {
	if err := r.AwaitHandlers(ctx, r.Doc, settle.KeyPace); err != nil {
		return err
	}
	return r.Await(ctx, func() error { return find(ctx, r) })
}
