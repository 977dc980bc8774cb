package drive

import (
	"cmp"
	"context"
	"image"
	"math"

	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/internal/picture"
	"github.com/browser/browser/internal/tabs"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/refs"
)

// stripHeight, in device pixels, is within what any graphics driver can draw at once.
const stripHeight = 8000

// A Shot says what to take a picture of.
type Shot struct {
	FullPage bool
	Ref      string
	Labels   bool
	MaxSide  int
}

// A Picture is a screenshot.
type Picture struct {
	PNG           []byte
	Width, Height int
	Cut           bool
	Pending       string
}

// Screenshot takes a picture of the current tab.
func (r Reader) Screenshot(ctx context.Context, shot Shot) (result Picture, err error) {
	err = r.documents.withMain(ctx, r.opts.ActionTimeout, func(d *Document) (err error) {
		result, err = r.screenshot(ctx, d, shot)
		return err
	})
	return result, err
}

func (r Reader) screenshot(ctx context.Context, d *Document, shot Shot) (result Picture, err error) {
	awaitAssets := d.AwaitFonts
	if shot.FullPage {
		awaitAssets = d.AwaitImages
	}
	if result.Pending, err = awaitAssets(ctx, r.opts.ActionTimeout); err != nil {
		return result, err
	}
	view, area, err := r.frameShot(ctx, d, shot)
	if err != nil {
		return result, err
	}
	scale := r.opts.Context.Emulation.Scale * min(1, float64(d.tab.Facts().Width)/view.Width)
	if room := math.Floor(picture.PixelLimit / (area.Width * scale * scale)); area.Height > room {
		area.Height, result.Cut = room, true
	}
	canvas := image.NewRGBA(pixels(provider.Rect{Width: area.Width, Height: area.Height}, scale))
	if err := r.paint(ctx, d.tab, canvas, view, area, scale); err != nil {
		return result, err
	}
	canvas = picture.Fit(canvas, cmp.Or(shot.MaxSide, math.MaxInt))
	if shot.Labels {
		place := inpage.Shift(view.X-area.X, view.Y-area.Y)
		if err := r.label(ctx, canvas, place, float64(canvas.Rect.Dx())/area.Width); err != nil {
			return result, err
		}
	}
	result.Width, result.Height = canvas.Rect.Dx(), canvas.Rect.Dy()
	result.PNG, err = picture.Encode(canvas)
	return result, err
}

// frameShot returns the viewport and the area of the picture, in the document's coordinates.
func (r Reader) frameShot(ctx context.Context, d *Document, shot Shot) (view, area provider.Rect, err error) {
	var box provider.Rect
	if shot.Ref != "" {
		e, err := r.documents.element(shot.Ref)
		if err != nil {
			return view, area, err
		}
		if box, err = e.Reveal(ctx); err != nil {
			return view, area, err
		}
	}
	extent, err := d.Extent(ctx)
	view = extent.View
	switch {
	case shot.Ref != "":
		x, y := max(0, math.Floor(view.X+box.X)), max(0, math.Floor(view.Y+box.Y))
		area = provider.Rect{X: x, Y: y, Width: max(1, math.Ceil(view.X+box.X+box.Width)-x), Height: max(1, math.Ceil(view.Y+box.Y+box.Height)-y)}
	case shot.FullPage:
		area = provider.Rect{Width: view.Width, Height: extent.Height}
	default:
		area = view
	}
	return view, area, err
}

// paint draws an area of the document on a canvas of its size.
func (r Reader) paint(ctx context.Context, t *tabs.Tab, canvas *image.RGBA, view, area provider.Rect, scale float64) error {
	draw := func(clip *provider.Rect, from provider.Rect) error {
		var data []byte
		if err := r.calls.script(ctx, t, tabs.MainFrame, func(ctx context.Context) (err error) {
			data, err = t.Page.Screenshot(ctx, clip)
			return err
		}); err != nil {
			return err
		}
		return picture.Paste(canvas, data, pixels(provider.Rect{X: from.X - area.X, Y: from.Y - area.Y}, scale).Min)
	}
	// To draw beyond the viewport, the browser resizes it, which a page can notice.
	if pixels(area, 1).In(pixels(view, 1)) {
		return draw(nil, view)
	}
	step := math.Floor(stripHeight/scale/8) * 8 // whole pixels at every usual scale
	for top := 0.0; top < area.Height; top += step {
		strip := provider.Rect{X: area.X, Y: area.Y + top, Width: area.Width, Height: min(step, area.Height-top)}
		if err := draw(&strip, strip); err != nil {
			return err
		}
	}
	return nil
}

// label draws the ref of every control. Place takes the viewport's coordinates to the picture's.
func (r Reader) label(ctx context.Context, canvas *image.RGBA, place inpage.Origin, scale float64) error {
	page, err := r.readPage(ctx, "", 0)
	if err != nil {
		return err
	}
	var controls []*refs.Node
	nodes := map[int][]int{} // by document
	walk(page.Roots, func(n *refs.Node) {
		if n.Control {
			controls = append(controls, n)
			nodes[n.Target.Document] = append(nodes[n.Target.Document], n.Target.Node)
		}
	})
	boxes := map[refs.Target]image.Rectangle{}
	for id, list := range nodes {
		d := r.documents.byID(id)
		if d == nil {
			continue
		}
		rects, _ := d.boxes(ctx, list) // a frame that has just gone needs no labels
		for i, rect := range rects {
			if rect != nil {
				boxes[refs.Target{Document: id, Node: list[i]}] = pixels(place.Rect(*rect), scale)
			}
		}
	}
	for _, n := range controls {
		if box := boxes[n.Target]; box.Overlaps(canvas.Rect) {
			picture.Label(canvas, box, r.opts.Table.Ref(n))
		}
	}
	return ctx.Err()
}

func pixels(r provider.Rect, scale float64) image.Rectangle {
	round := func(v float64) int { return int(math.Round(v * scale)) }
	return image.Rect(round(r.X), round(r.Y), round(r.X+r.Width), round(r.Y+r.Height))
}
