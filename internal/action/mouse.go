package action

import (
	"cmp"
	"context"
	"slices"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/keys"
	"github.com/browser/browser/provider"
)

// This file has what the actions of the mouse share.

// Buttons say how to click. The zero value is one click of the left button.
type Buttons struct {
	Button    string
	Double    bool
	Count     int
	Modifiers []string
}

func (b Buttons) addTo(s Step) Step {
	s.Button, s.Double, s.Count, s.Modifiers = b.Button, b.Double, b.Count, b.Modifiers
	return s
}

// Check implements [Action].
func (b Buttons) Check() error {
	if !slices.Contains([]string{"", "left", "right", "middle"}, b.Button) {
		return fault.InvalidArgument.Errorf("the button %.40q is none of left, right, middle", b.Button)
	}
	if b.Count < 0 || b.Count > 3 || b.Double && b.Count != 0 && b.Count != 2 {
		return fault.InvalidArgument.Errorf("the count must be from 1 to 3, and with double it can only be 2")
	}
	for _, name := range b.Modifiers {
		if keys.Modifier(name) == "" {
			return fault.InvalidArgument.Errorf("the modifier %.40q is none of Shift, Control, Alt, Meta", name)
		}
	}
	return nil
}

func (b Buttons) click(ctx context.Context, r *drive.Run, at provider.Point) error {
	button, count := cmp.Or(provider.Button(b.Button), provider.Left), max(b.Count, 1)
	if b.Double {
		count = 2
	}
	if len(b.Modifiers) == 0 {
		return r.Input(ctx, func(ctx context.Context, page provider.Page) error { return page.Click(ctx, at, button, count) })
	}
	clicker, err := drive.Capability[provider.ModifiedClicker](r, provider.ModifiedClicks)
	if err != nil {
		return err
	}
	var held []string
	for _, name := range b.Modifiers {
		held = append(held, keys.Modifier(name))
	}
	slices.Sort(held)
	return r.Input(ctx, func(ctx context.Context, _ provider.Page) error {
		return clicker.ClickHolding(ctx, at, button, count, slices.Compact(held))
	})
}

// reach returns where the mouse must go for an element, which may be nil, and a point of it, which may be too.
func reach(ctx context.Context, r *drive.Run, e *drive.Element, offset *provider.Point) (provider.Point, error) {
	if offset != nil {
		return pointIn(ctx, r, e, *offset)
	}
	aim, err := e.Aim(ctx, inpage.AimOptions{Attempt: r.Attempt})
	return aim.Point, err
}

func moveMouse(ctx context.Context, r *drive.Run, to provider.Point) error {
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
