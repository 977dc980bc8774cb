package browser

import (
	"cmp"
	"context"
	"errors"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
)

const (
	defaultScroll = 600
	scrollLimit   = 10_000_000
)

// A Direction is a way to scroll.
type Direction string

// The directions.
const (
	Up    Direction = "up"
	Down  Direction = "down"
	Left  Direction = "left"
	Right Direction = "right"
)

var scrollUnits = map[Direction]provider.Point{Up: {Y: -1}, Down: {Y: 1}, Left: {X: -1}, Right: {X: 1}}

// Scroll brings an element into view and scrolls the panel that it is in, or
// scrolls the page if ref is empty. Zero pixels means 600.
func (s *Session) Scroll(ctx context.Context, ref string, direction Direction, pixels int) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "scroll", Ref: ref, Direction: direction, Amount: pixels})
}

func init() { verbs["scroll"] = verb{check: checkScroll, plan: planScroll} }

func checkScroll(step Step) error {
	if _, known := scrollUnits[step.Direction]; !known {
		return fault.InvalidArgument.Errorf("the direction %.40q is none of up, down, left, right", step.Direction)
	}
	if step.Amount < 0 || step.Amount > scrollLimit {
		return fault.InvalidArgument.Errorf("the amount must be from 1 to %d pixels", scrollLimit)
	}
	return nil
}

func planScroll(_ *Session, step Step) (*drive.Action, error) {
	unit, amount := scrollUnits[step.Direction], float64(cmp.Or(step.Amount, defaultScroll))
	by := provider.Point{X: unit.X * amount, Y: unit.Y * amount}
	return &drive.Action{Ref: step.Ref, Send: func(ctx context.Context, r *drive.Run) error {
		var target *inpage.Target
		if r.Element != nil {
			target = &r.Element.Target
		}
		scroll, err := r.Doc.Scroll(ctx, target, by)
		if err != nil {
			return r.Element.Explain(err)
		}
		if scroll.Wheel == nil {
			if !scroll.Moved {
				r.Notef("it cannot scroll further that way")
			}
			return nil
		}
		origin, err := r.Doc.Origin(ctx)
		if err != nil {
			return err
		}
		return r.Input(ctx, func(ctx context.Context, page provider.Page) error {
			return errors.Join(page.MoveMouse(ctx, origin.Point(*scroll.Wheel)), page.Wheel(ctx, by))
		})
	}}, nil
}
