package drive

import (
	"context"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
)

// An origin places a frame's coordinates in the tab's viewport.
type origin struct {
	X, Y, Scale float64
}

func (o origin) point(p provider.Point) provider.Point {
	return provider.Point{X: o.X + p.X*o.Scale, Y: o.Y + p.Y*o.Scale}
}

func (o origin) rect(r provider.Rect) provider.Rect {
	return provider.Rect{X: o.X + r.X*o.Scale, Y: o.Y + r.Y*o.Scale, Width: r.Width * o.Scale, Height: r.Height * o.Scale}
}

func (d *document) origin(ctx context.Context) (origin, error) {
	total := origin{Scale: 1}
	for ; d.frame != mainFrame; d = d.parent {
		step, err := call[origin](ctx, d.parent, "frameOrigin", inpage.Args{"id": d.host})
		if err != nil {
			return total, err
		}
		total = origin{step.X + total.X*step.Scale, step.Y + total.Y*step.Scale, step.Scale * total.Scale}
	}
	return total, nil
}

// rects returns where nodes are in the tab's viewport, with nil for one that has no box.
func (d *document) rects(ctx context.Context, nodes []int) ([]*provider.Rect, error) {
	from, err := d.origin(ctx)
	if err != nil {
		return nil, err
	}
	rects, err := call[[]*provider.Rect](ctx, d, "rects", inpage.Args{"ids": nodes})
	for _, rect := range rects {
		if rect != nil {
			*rect = from.rect(*rect)
		}
	}
	return rects, err
}

// revealed scrolls an element into view and returns where it is in the tab's viewport.
func (w *Window) revealed(ctx context.Context, e *element) (provider.Rect, error) {
	if _, err := callOn[bool](ctx, e, "reveal", nil); err != nil {
		return provider.Rect{}, err
	}
	rects, err := e.doc.rects(ctx, []int{e.Target.Node})
	if err == nil && rects[0] == nil {
		err = &inpage.Refusal{Kind: inpage.Refused, Reason: "it is not visible"}
	}
	if err != nil {
		return provider.Rect{}, e.explain(err)
	}
	return *rects[0], nil
}
