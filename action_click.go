package browser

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

// A ClickOption changes a single click of the left button.
type ClickOption func(*Step)

// RightButton clicks with the right button.
func RightButton() ClickOption { return func(s *Step) { s.Button = "right" } }

// MiddleButton clicks with the middle button.
func MiddleButton() ClickOption { return func(s *Step) { s.Button = "middle" } }

// Double clicks twice.
func Double() ClickOption { return func(s *Step) { s.Double = true } }

// Triple clicks three times, which selects a paragraph.
func Triple() ClickOption { return func(s *Step) { s.Count = 3 } }

// Holding clicks with keys held down: "Shift", "Control", "Alt" or "Meta".
func Holding(modifiers ...string) ClickOption { return func(s *Step) { s.Modifiers = modifiers } }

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
	if step.Count < 0 || step.Count > 3 || step.Double && step.Count != 0 && step.Count != 2 {
		return fault.InvalidArgument.Errorf("the count must be from 1 to 3, and with double it can only be 2")
	}
	for _, name := range step.Modifiers {
		if keys.Modifier(name) == "" {
			return fault.InvalidArgument.Errorf("the modifier %.40q is none of Shift, Control, Alt, Meta", name)
		}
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
		Verify: func(ctx context.Context, r *drive.Run) (*drive.Action, error) {
			doubt, err := r.Doc.ClickDoubt(ctx)
			if doubt != "" {
				r.Notef("%s: %s; if the page lacks the effect, click again", r.Element, doubt)
			}
			return drive.Done, err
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
	button, count := cmp.Or(provider.Button(step.Button), provider.Left), max(step.Count, 1)
	if step.Double {
		count = 2
	}
	if len(step.Modifiers) == 0 {
		return r.Input(ctx, func(ctx context.Context, page provider.Page) error { return page.Click(ctx, at, button, count) })
	}
	clicker, err := drive.Capability[provider.ModifiedClicker](r, provider.ModifiedClicks)
	if err != nil {
		return err
	}
	held := slices.Compact(slices.Sorted(slices.Values(convert(step.Modifiers, keys.Modifier))))
	return r.Input(ctx, func(ctx context.Context, _ provider.Page) error {
		return clicker.ClickHolding(ctx, at, button, count, held)
	})
}
