package browser

import (
	"cmp"
	"context"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
)

// A ClickOption changes a single click of the left button.
type ClickOption func(*Step)

// RightButton clicks with the right button.
func RightButton() ClickOption { return func(s *Step) { s.Button = "right" } }

// MiddleButton clicks with the middle button.
func MiddleButton() ClickOption { return func(s *Step) { s.Button = "middle" } }

// Double clicks twice.
func Double() ClickOption { return func(s *Step) { s.Double = true } }

// Click scrolls an element into view and clicks it. If a person could not, the
// error is [ErrNotActionable] and says why.
func (s *Session) Click(ctx context.Context, ref string, opts ...ClickOption) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "click", Ref: ref}.with(opts))
}

// ClickAt clicks a point, in CSS pixels from the top left corner of an element
// such as a canvas, or of the viewport if ref is empty.
func (s *Session) ClickAt(ctx context.Context, ref string, x, y float64, opts ...ClickOption) (*Snapshot, error) {
	return s.Do(ctx, Step{Action: "click_at", Ref: ref, X: x, Y: y}.with(opts))
}

func (s Step) with(opts []ClickOption) Step {
	for _, apply := range opts {
		apply(&s)
	}
	return s
}

func init() {
	verbs["click"] = verb{check: checkClick, plan: planClick}
	verbs["click_at"] = verb{check: checkClick, plan: planClickAt}
}

func checkClick(step Step) error {
	if b := step.Button; b != "" && b != "left" && b != "right" && b != "middle" {
		return fault.InvalidArgument.Errorf("the button %.40q is none of left, right, middle", b)
	}
	return nil
}

func planClick(_ *Session, step Step) (*drive.Action, error) {
	var aim inpage.Aim
	return &drive.Action{
		Ref: step.Ref, NeedsRef: true,
		Aim: func(ctx context.Context, r *drive.Run) (err error) {
			if aim, err = r.Element.Aim(ctx, inpage.AimOptions{Attempt: r.Attempt, Press: true}); !aim.Option {
				r.GuardPress()
			}
			return err
		},
		Send: func(ctx context.Context, r *drive.Run) error {
			if aim.Option {
				return r.Element.Explain(r.Doc.ChooseOption(ctx, r.Element.Target))
			}
			return click(ctx, r, aim.Point, step)
		},
	}, nil
}

func planClickAt(_ *Session, step Step) (*drive.Action, error) {
	var point provider.Point
	return &drive.Action{
		Ref: step.Ref,
		Aim: func(ctx context.Context, r *drive.Run) (err error) {
			point, err = pointIn(ctx, r, r.Element, provider.Point{X: step.X, Y: step.Y})
			return err
		},
		Send: func(ctx context.Context, r *drive.Run) error { return click(ctx, r, point, step) },
	}, nil
}

func click(ctx context.Context, r *drive.Run, at provider.Point, step Step) error {
	count := 1
	if step.Double {
		count = 2
	}
	return r.Input(ctx, func(ctx context.Context, page provider.Page) error {
		return page.Click(ctx, at, cmp.Or(provider.Button(step.Button), provider.Left), count)
	})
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
