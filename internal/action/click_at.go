package action

import (
	"context"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/provider"
)

// ClickAt clicks a point of an element, or of the viewport if there is no ref.
type ClickAt struct {
	Ref string
	At  provider.Point
	Buttons
}

// Redacted implements [Action].
func (c ClickAt) Redacted(*Scope) Step {
	return c.addTo(Step{Action: "click_at", Ref: c.Ref, X: c.At.X, Y: c.At.Y})
}

// Plan implements [Action].
func (c ClickAt) Plan(*Scope) (*drive.Action, error) {
	var point provider.Point
	return &drive.Action{
		Ref: c.Ref,
		Aim: func(ctx context.Context, r *drive.Run) (err error) {
			if point, err = pointIn(ctx, r, r.Element, c.At); r.Element != nil {
				r.GuardPress()
			}
			return err
		},
		Send: func(ctx context.Context, r *drive.Run) error { return c.click(ctx, r, point) },
	}, nil
}
