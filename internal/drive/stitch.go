package drive

import (
	"context"
	"image"
	"math"

	"github.com/browser/browser/provider"
)

const panelUnscrolled = "what is scrolled out of a large panel is missing"

// unrolledPage draws a page with the panel that scrolls it at its content's height, and what is below the panel moved down.
func (s *sitting) unrolledPage(ctx context.Context, panel int, page provider.Rect) error {
	band, err := s.doc.ShowBand(ctx, panel, 0)
	if err != nil {
		return err
	}
	room := s.inDocument(band.Room)
	seam, extra := min(math.Floor(room.Y+room.Height), page.Height), band.Height-room.Height
	s.newCanvas(page.Width, page.Height+extra)
	if err := s.paint(ctx, provider.Rect{X: page.X, Width: page.Width, Height: seam}, provider.Point{}); err != nil {
		return err
	}
	s.canvas.Extend(pixels(provider.Rect{Y: seam, Width: page.Width, Height: extra}, s.scale))
	below := provider.Rect{X: page.X, Y: seam, Width: page.Width, Height: page.Height - seam}
	if err := s.paint(ctx, below, provider.Point{Y: seam + extra}); err != nil {
		return err
	}
	return s.stitch(ctx, panel, provider.Rect{X: room.X, Width: room.Width, Height: band.Height}, provider.Point{X: room.X - page.X, Y: room.Y})
}

// stitch draws a part of a panel's content at a point of the canvas, a band at
// a time. The part's X is the document's, and its Y is from the content's top.
func (s *sitting) stitch(ctx context.Context, panel int, part provider.Rect, at provider.Point) error {
	from, end := part.Y, min(part.Y+part.Height, part.Y+float64(s.canvas.Rect.Dy())/s.scale-at.Y)
	for bands := 0; end-from >= 1; bands++ {
		band, err := s.doc.ShowBand(ctx, panel, from)
		if err != nil {
			return err
		}
		to := min(end, math.Floor(band.Offset+band.Clear.Height))
		if bands == screenLimit || band.Offset > from+1 || to <= from {
			s.lacks("the panel could not be scrolled to its end, and the rest of it is blank")
			s.canvas.Blank(s.onCanvas(part.Width, end-from, provider.Point{X: at.X, Y: at.Y + from - part.Y}))
			return nil
		}
		if band.Crowded {
			s.lacks("what floats over the scrolling panel is repeated, and hides what is behind it")
		}
		area := provider.Rect{X: part.X, Y: s.inDocument(band.Clear).Y + from - band.Offset, Width: part.Width, Height: to - from}
		if err := s.paint(ctx, area, provider.Point{X: at.X, Y: at.Y + from - part.Y}); err != nil {
			return err
		}
		from = to
	}
	return nil
}

func (s *sitting) inDocument(box provider.Rect) provider.Rect {
	box.X, box.Y = box.X+s.view.X, box.Y+s.view.Y
	return box
}

func (s *sitting) onCanvas(width, height float64, at provider.Point) image.Rectangle {
	return pixels(provider.Rect{X: at.X, Y: at.Y, Width: width, Height: height}, s.scale)
}
