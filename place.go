package browser

import (
	"context"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
)

// A Place is an element, a point of an element, or a point of the viewport.
type Place struct {
	Ref string
	// At, if not nil, is from the top left corner of the element, or else of the viewport.
	At *Point
}

// reach returns where the mouse must go for an element, which may be nil, and a point of it, which may be too.
func reach(ctx context.Context, r *drive.Run, e *drive.Element, offset *Point) (Point, error) {
	if offset != nil {
		return pointIn(ctx, r, e, *offset)
	}
	aim, err := e.Aim(ctx, inpage.AimOptions{Attempt: r.Attempt})
	return aim.Point, err
}

func moveMouse(ctx context.Context, r *drive.Run, to Point) error {
	return r.Input(ctx, func(ctx context.Context, page provider.Page) error { return page.MoveMouse(ctx, to) })
}

func holdMouse(ctx context.Context, r *drive.Run, down bool) error {
	return r.Input(ctx, func(ctx context.Context, page provider.Page) error { return page.HoldMouse(ctx, down) })
}

// pointIn takes a point of an element into the viewport, or checks one of the viewport if the element is nil.
func pointIn(ctx context.Context, r *drive.Run, e *drive.Element, offset provider.Point) (point provider.Point, err error) {
	box, name := r.Viewport(), "the viewport"
	if e != nil {
		if _, err := e.Aim(ctx, inpage.AimOptions{Attempt: r.Attempt}); err != nil {
			return point, err
		}
		if box, err = e.Reveal(ctx); err != nil {
			return point, err
		}
		name = e.String()
	}
	point = provider.Point{X: box.X + offset.X, Y: box.Y + offset.Y}
	if !contains(box, point) || !contains(r.Viewport(), point) {
		err = fault.InvalidArgument.Errorf("(%v, %v) is outside what shows of %s, which is %v by %v", offset.X, offset.Y, name, box.Width, box.Height)
	}
	return point, err
}

func contains(box provider.Rect, p provider.Point) bool {
	return p.X >= box.X && p.X < box.X+box.Width && p.Y >= box.Y && p.Y < box.Y+box.Height
}
