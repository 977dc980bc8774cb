package drive

import (
	"context"
	"errors"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
)

// expose scrolls the element to where most of it shows, and returns its place in the tab's viewport.
func (e *Element) expose(ctx context.Context) (box provider.Rect, exposure inpage.Exposure, err error) {
	if box, err = e.Reveal(ctx); err != nil {
		return box, exposure, err
	}
	if exposure, err = e.Doc.Uncover(ctx, e.Target); err != nil {
		return box, exposure, e.Explain(err)
	}
	if exposure.Panel != 0 {
		if _, err = e.Doc.ShowBand(ctx, exposure.Panel, exposure.Offset); err != nil {
			return box, exposure, e.Explain(err)
		}
	}
	exposure.Covered = exposure.Covered || !exposure.Clipped && e.frameIsCovered(ctx)
	boxes, err := e.Doc.boxes(ctx, []int{e.Target.ID})
	if err == nil && boxes[0] != nil {
		box = *boxes[0]
	}
	return box, exposure, e.Explain(err)
}

// frameIsCovered reports whether an outer document hides the element's top or bottom, which its own cannot tell.
func (e *Element) frameIsCovered(ctx context.Context) bool {
	if e.Doc.frame == tabs.MainFrame {
		return false
	}
	boxes, err := e.Doc.Rects(ctx, []int{e.Target.ID})
	if err != nil || boxes[0] == nil {
		return false
	}
	box := boxes[0]
	for _, y := range []float64{box.Y + 1, box.Y + box.Height - 1} {
		var refusal *inpage.Refusal
		if _, err := e.Doc.Reach(ctx, provider.Point{X: box.X + box.Width/2, Y: y}); errors.As(err, &refusal) && refusal.Kind == inpage.Covered {
			return true
		}
	}
	return false
}
