package browser

import (
	"context"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
)

// Hover moves the mouse onto an element.
func (s *Session) Hover(ctx context.Context, ref string) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "hover", Ref: ref})
}

func init() { verbs["hover"] = verb{plan: planHover} }

func planHover(_ *Session, step Step) (*drive.Action, error) {
	var aim inpage.Aim
	return &drive.Action{
		Ref: step.Ref, NeedsRef: true,
		Aim: func(ctx context.Context, r *drive.Run) (err error) {
			aim, err = r.Element.Aim(ctx, inpage.AimOptions{Attempt: r.Attempt})
			return err
		},
		Send: func(ctx context.Context, r *drive.Run) error {
			return r.Input(ctx, func(ctx context.Context, page provider.Page) error { return page.MoveMouse(ctx, aim.Point) })
		},
	}, nil
}
