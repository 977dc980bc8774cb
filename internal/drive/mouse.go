package drive

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
)

// Click clicks an element count times.
func (w *Window) Click(ctx context.Context, ref string, button provider.Button, count int) error {
	return w.with(ctx, ref, func(ctx context.Context, e *element) error { return w.click(ctx, e, button, count) })
}

// click aims, clicks and waits. It aims again only when the script has kept a
// click that landed elsewhere from the page.
func (w *Window) click(ctx context.Context, e *element, button provider.Button, count int) error {
	t := e.doc.tab
	for {
		found, err := w.aim(ctx, e, "aim", inpage.Args{"click": true})
		if err == nil {
			err = e.explain(w.arm(ctx, t, e.doc, !found.Option))
		}
		switch {
		case err != nil:
			return err
		case found.Option:
			w.release()
			_, err = callOn[bool](ctx, e, "chooseOption", nil)
			err = sent(err)
		default:
			err = w.input(ctx, t, func(ctx context.Context) error { return t.page.Click(ctx, found.Point, button, count) })
		}
		if err != nil {
			return err
		}
		if missed, err := w.settle(ctx, false); !missed || err != nil {
			return err
		}
		if time.Since(read(w, func() time.Time { return w.action.began })) > w.ActionTimeout {
			return fault.ActionTimeout.Errorf("%s was not clicked: it moves or gets covered each time the mouse arrives; wait, then try again", e)
		}
	}
}

// ClickAt clicks a point of the viewport, or of an element if ref is not empty.
func (w *Window) ClickAt(ctx context.Context, ref string, at provider.Point, button provider.Button, count int) error {
	return w.act(ctx, func(ctx context.Context, t *tab) error {
		view := read(w, func() provider.Rect { return provider.Rect{Width: float64(t.width), Height: float64(t.height)} })
		box, name := view, "the viewport"
		if ref != "" {
			e, err := w.element(ref)
			if err != nil {
				return err
			}
			if _, err := w.aim(ctx, e, "aim", inpage.Args{}); err != nil {
				return err
			}
			if box, err = w.revealed(ctx, e); err != nil {
				return err
			}
			name = e.String()
		}
		point := provider.Point{X: box.X + at.X, Y: box.Y + at.Y}
		if !contains(box, point) || !contains(view, point) {
			return fault.InvalidArgument.Errorf("(%v, %v) is outside what shows of %s, which is %v by %v", at.X, at.Y, name, box.Width, box.Height)
		}
		return w.input(ctx, t, func(ctx context.Context) error { return t.page.Click(ctx, point, button, count) })
	})
}

func contains(box provider.Rect, p provider.Point) bool {
	return p.X >= box.X && p.X < box.X+box.Width && p.Y >= box.Y && p.Y < box.Y+box.Height
}

// Hover moves the mouse onto an element.
func (w *Window) Hover(ctx context.Context, ref string) error {
	return w.actOn(ctx, ref, func(ctx context.Context, e *element) error {
		found, err := w.aim(ctx, e, "aim", inpage.Args{})
		if err != nil {
			return err
		}
		t := e.doc.tab
		return w.input(ctx, t, func(ctx context.Context) error { return t.page.MoveMouse(ctx, found.Point) })
	})
}

// Drag drags one element onto another.
func (w *Window) Drag(ctx context.Context, fromRef, toRef string) error {
	return w.actOn(ctx, fromRef, func(ctx context.Context, source *element) error {
		target, err := w.element(toRef)
		if err != nil {
			return err
		}
		if _, err := w.aim(ctx, target, "aim", inpage.Args{}); err != nil {
			return err
		}
		from, err := w.aim(ctx, source, "aim", inpage.Args{})
		if err != nil {
			return err
		}
		t := source.doc.tab
		err = w.input(ctx, t, func(ctx context.Context) error {
			// Pages start a drag only after a few pixels.
			return errors.Join(t.page.MoveMouse(ctx, from.Point), t.page.HoldMouse(ctx, true),
				t.page.MoveMouse(ctx, provider.Point{X: from.Point.X + 6, Y: from.Point.Y + 6}))
		})
		if err == nil {
			err = w.carry(ctx, from.Point, target)
		}
		// The button must not stay down, whatever went wrong.
		dropped := w.input(context.WithoutCancel(ctx), t, func(ctx context.Context) error { return t.page.HoldMouse(ctx, false) })
		if err != nil {
			return err
		}
		return dropped
	})
}

// carry moves the mouse to an element in steps. It does not hit-test, because
// what is being dragged is under the mouse.
func (w *Window) carry(ctx context.Context, from provider.Point, target *element) error {
	box, err := w.revealed(ctx, target)
	if err != nil {
		return sent(err)
	}
	t := target.doc.tab
	return w.input(ctx, t, func(ctx context.Context) error {
		// The last place comes twice: a drop needs a dragover after the dragenter.
		for _, share := range []float64{.25, .5, .75, 1, 1} {
			to := provider.Point{X: from.X + (box.X+box.Width/2-from.X)*share, Y: from.Y + (box.Y+box.Height/2-from.Y)*share}
			if err := t.page.MoveMouse(ctx, provider.Point{X: math.Floor(to.X), Y: math.Floor(to.Y)}); err != nil {
				return err
			}
		}
		return nil
	})
}

// Scroll scrolls the panel of an element, or the page's main one if ref is empty.
func (w *Window) Scroll(ctx context.Context, ref string, by provider.Point) error {
	type outcome struct {
		Moved bool
		Wheel *provider.Point
	}
	return w.act(ctx, func(ctx context.Context, t *tab) error {
		var result outcome
		d, err := w.document(ctx, t, mainFrame)
		if err != nil {
			return err
		}
		w.release()
		if ref == "" {
			result, err = call[outcome](ctx, d, "scrollPanel", inpage.Args{"by": by})
		} else {
			var e *element
			if e, err = w.element(ref); err != nil {
				return err
			}
			d = e.doc
			result, err = callOn[outcome](ctx, e, "scrollPanel", inpage.Args{"by": by})
		}
		if err != nil || result.Wheel == nil {
			if err == nil && !result.Moved {
				w.Notes.Addf("it cannot scroll further that way")
			}
			return sent(err)
		}
		origin, err := d.origin(ctx)
		if err != nil {
			return err
		}
		return w.input(ctx, t, func(ctx context.Context) error {
			return errors.Join(t.page.MoveMouse(ctx, origin.point(*result.Wheel)), t.page.Wheel(ctx, by))
		})
	})
}

// Resize sets the viewport of the current tab.
func (w *Window) Resize(ctx context.Context, width, height int) error {
	return w.act(ctx, func(ctx context.Context, t *tab) error {
		w.locked(func() { t.width, t.height = width, height })
		return w.input(ctx, t, func(ctx context.Context) error { return t.page.Resize(ctx, width, height) })
	})
}
