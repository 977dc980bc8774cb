package action

import (
	"context"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/inpage"
)

// Click clicks an element.
type Click struct {
	Ref string
	Buttons
}

// Redacted implements [Action].
func (c Click) Redacted(*Scope) Step { return c.addTo(Step{Action: "click", Ref: c.Ref}) }

// Plan implements [Action].
func (c Click) Plan(*Scope) (*drive.Action, error) {
	var aim inpage.Aim
	return &drive.Action{
		Ref: c.Ref, NeedsRef: true,
		Aim: func(ctx context.Context, r *drive.Run) (err error) {
			if aim, err = r.Element.Aim(ctx, inpage.AimOptions{Attempt: r.Attempt, Press: true}); !aim.Option {
				r.GuardPress()
			}
			return err
		},
		Send: func(ctx context.Context, r *drive.Run) error {
			if aim.Option {
				return drive.UnsentIfGone(r.Doc.ChooseOption(ctx, r.Element.Target))
			}
			return c.click(ctx, r, aim.Point)
		},
		Verify: func(ctx context.Context, r *drive.Run) (*drive.Action, error) {
			doubt, err := r.Doc.ClickDoubt(ctx)
			if doubt != "" {
				r.Notef("%s: %s; if the page lacks the effect, click again", r.Element, doubt)
			}
			return drive.Done, err
		},
	}, nil
}
