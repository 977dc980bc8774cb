package browser

import (
	"context"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
)

// Hover moves the mouse onto an element.
func (s *Session) Hover(ctx context.Context, ref string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "hover", Ref: ref})
}

// HoverAt moves the mouse to a point, as in [Session.ClickAt].
func (s *Session) HoverAt(ctx context.Context, ref string, x, y float64) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "hover", Ref: ref, X: x, Y: y, Corner: true})
}

func init() { verbs["hover"] = verb{check: checkHover, plan: planHover} }

func checkHover(step Step) error {
	if step.Ref == "" && step.point() == nil {
		return fault.InvalidArgument.Errorf("give a ref from the snapshot, such as e3, or x and y")
	}
	return nil
}

func planHover(_ *Session, step Step) (*drive.Action, error) {
	var point Point
	return &drive.Action{
		Ref: step.Ref,
		Aim: func(ctx context.Context, r *drive.Run) (err error) {
			point, err = reach(ctx, r, r.Element, step.point())
			return err
		},
		Send: func(ctx context.Context, r *drive.Run) error { return moveMouse(ctx, r, point) },
	}, nil
}
