package browser

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
)

// Drag drags one element onto the middle of another.
func (s *Session) Drag(ctx context.Context, ref, to string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "drag", Ref: ref, To: to})
}

func init() { verbs["drag"] = verb{plan: planDrag} }

func planDrag(_ *Session, step Step) (*drive.Action, error) {
	var target *drive.Element
	var from inpage.Aim
	return &drive.Action{
		Ref: step.Ref, NeedsRef: true,
		Aim: func(ctx context.Context, r *drive.Run) (err error) {
			if target, err = r.Find(step.To); err != nil {
				return err
			}
			if _, err = target.Aim(ctx, inpage.AimOptions{Attempt: r.Attempt}); err == nil {
				from, err = r.Element.Aim(ctx, inpage.AimOptions{Attempt: r.Attempt})
			}
			return err
		},
		Send: func(ctx context.Context, r *drive.Run) error {
			err := r.Input(ctx, func(ctx context.Context, page provider.Page) error {
				// Pages start a drag only after a few pixels.
				return errors.Join(page.MoveMouse(ctx, from.Point), page.HoldMouse(ctx, true),
					page.MoveMouse(ctx, provider.Point{X: from.Point.X + 6, Y: from.Point.Y + 6}))
			})
			if err == nil {
				err = carry(ctx, r, from.Point, target)
			}
			// The button must not stay down, whatever went wrong.
			return cmp.Or(err, r.Input(context.WithoutCancel(ctx), func(ctx context.Context, page provider.Page) error { return page.HoldMouse(ctx, false) }))
		},
	}, nil
}

// carry moves the mouse to an element in steps. It does not hit-test, because
// what is being dragged is under the mouse.
func carry(ctx context.Context, r *drive.Run, from provider.Point, target *drive.Element) error {
	box, err := target.Reveal(ctx)
	if err != nil {
		return err
	}
	return r.Input(ctx, func(ctx context.Context, page provider.Page) error {
		// The last place comes twice: a drop needs a dragover after the dragenter.
		for _, share := range []float64{.25, .5, .75, 1, 1} {
			to := provider.Point{X: from.X + (box.X+box.Width/2-from.X)*share, Y: from.Y + (box.Y+box.Height/2-from.Y)*share}
			if err := page.MoveMouse(ctx, provider.Point{X: math.Floor(to.X), Y: math.Floor(to.Y)}); err != nil {
				return err
			}
		}
		return nil
	})
}
