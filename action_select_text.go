package browser

import (
	"cmp"
	"context"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/settle"
)

// SelectText selects a text inside a field, an editor or any other element.
// If it is there more than once, the first is selected and a note says so.
func (s *Session) SelectText(ctx context.Context, ref, text string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "select_text", Ref: ref, Text: text})
}

func init() { verbs["select_text"] = verb{check: needsText, plan: planSelectText} }

func planSelectText(_ *Session, step Step) (*drive.Action, error) {
	var found inpage.Passage
	find := func(ctx context.Context, r *drive.Run) (err error) {
		if found, err = r.Doc.FindText(ctx, r.Element.Target, step.Text); err != nil || found.From == nil {
			return err
		}
		if *found.From, err = r.Doc.Reach(ctx, *found.From); err == nil {
			*found.To, err = r.Doc.Reach(ctx, *found.To)
		}
		return err
	}
	return &drive.Action{
		Ref: step.Ref, NeedsRef: true, Aim: find,
		Send: func(ctx context.Context, r *drive.Run) error {
			if found.From == nil {
				return r.Element.Explain(r.Doc.SelectText(ctx))
			}
			if _, err := drive.Capability[provider.ModifiedClicker](r, provider.ModifiedClicks); err != nil {
				return err
			}
			// An editor may scroll as it takes a click, so the first only brings it to rest at the text.
			for _, end := range []**Point{&found.To, &found.From} {
				if err := cmp.Or(click(ctx, r, **end, Step{}), r.AwaitHandlers(ctx, r.Doc, settle.KeyPace), find(ctx, r)); err != nil {
					return err
				}
			}
			return click(ctx, r, *found.To, Step{Modifiers: []string{"Shift"}})
		},
		Verify: func(ctx context.Context, r *drive.Run) (*drive.Action, error) {
			selected, err := r.Doc.SelectedText(ctx)
			// What the browser reports has the case and the spacing that the styles give it.
			letters := func(text string) string { return strings.Join(strings.Fields(text), "") }
			if err == nil && !strings.EqualFold(letters(selected), letters(step.Text)) {
				r.Notef("the selection is %s, which is not the text as it was given", r.Quote(selected))
			} else if found.Count > 1 {
				r.Notef("the text is there %d times, and the first is selected", found.Count)
			}
			return drive.Done, err
		},
	}, nil
}
