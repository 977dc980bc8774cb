package inpage

import (
	"context"
	"encoding/json"
	"math"
	"time"

	"github.com/browser/browser/provider"
)

// Facts returns the document's address, title and size.
func (r Reader) Facts(ctx context.Context) (Facts, error) {
	return call[Facts](ctx, r.script, "pageFacts", nil)
}

// Extras are what a snapshot finds out only on demand.
type Extras struct {
	Looks  bool // refs.Node.Look
	Layout bool // refs.Node.Row and Inert
}

// Snapshot reads the subtree of a node, or the whole document if that is zero. It ends the watch that Arm began.
func (r Reader) Snapshot(ctx context.Context, node int, with Extras) (Tree, error) {
	return call[Tree](ctx, r.script, "snapshot", args{"id": node, "withLooks": with.Looks, "withLayout": with.Layout})
}

// Disarm ends the watch that Arm began, where no snapshot does, and returns what [Reader.Facts] would.
func (r Reader) Disarm(ctx context.Context) (Facts, error) {
	return call[Facts](ctx, r.script, "endWithFacts", nil)
}

// Check refuses a target that is gone or has become something else.
func (r Reader) Check(ctx context.Context, target Target) error {
	return do(ctx, r.script, "check", args{"target": target})
}

// A ReadyState is a value of document.readyState.
type ReadyState string

// The states that can be waited for.
const (
	Interactive ReadyState = "interactive"
	Complete    ReadyState = "complete"
)

// AwaitState reports whether the document has reached a state, as soon as it has or when patience is over.
func (r Reader) AwaitState(ctx context.Context, state ReadyState, patience time.Duration) (bool, error) {
	return call[bool](ctx, r.script, "loaded", args{"state": state, "patience": patience.Milliseconds()})
}

// AwaitFonts waits a while for fonts. It returns "fonts" if some are still loading.
func (r Reader) AwaitFonts(ctx context.Context, patience time.Duration) (string, error) {
	return call[string](ctx, r.script, "assets", args{"patience": patience.Milliseconds()})
}

// AwaitImages is like [Reader.AwaitFonts], and waits for "images" too, lazy ones included.
func (r Reader) AwaitImages(ctx context.Context, patience time.Duration) (string, error) {
	return call[string](ctx, r.script, "assets", args{"images": true, "patience": patience.Milliseconds()})
}

// An Origin places a frame's coordinates in an outer viewport. Its fields are those of a 2D DOMMatrix.
type Origin struct {
	A float64 `json:"a"`
	B float64 `json:"b"`
	C float64 `json:"c"`
	D float64 `json:"d"`
	E float64 `json:"e"`
	F float64 `json:"f"`
}

// Shift returns the origin of a frame that is neither turned nor scaled.
func Shift(x, y float64) Origin { return Origin{A: 1, D: 1, E: x, F: y} }

// Point takes a point out of the frame.
func (o Origin) Point(p provider.Point) provider.Point {
	return provider.Point{X: o.A*p.X + o.C*p.Y + o.E, Y: o.B*p.X + o.D*p.Y + o.F}
}

// Rect takes a box out of the frame, and returns the upright box around it.
func (o Origin) Rect(r provider.Rect) provider.Rect {
	middle := o.Point(provider.Point{X: r.X + r.Width/2, Y: r.Y + r.Height/2})
	width, height := math.Abs(o.A)*r.Width+math.Abs(o.C)*r.Height, math.Abs(o.B)*r.Width+math.Abs(o.D)*r.Height
	// Rounding errors would cost a picture of the box a pixel.
	round := func(v float64) float64 { return math.Round(v*1024) / 1024 }
	return provider.Rect{X: round(middle.X - width/2), Y: round(middle.Y - height/2), Width: round(width), Height: round(height)}
}

// Within returns the origin one frame further out.
func (o Origin) Within(outer Origin) Origin {
	corner := outer.Point(provider.Point{X: o.E, Y: o.F})
	return Origin{outer.A*o.A + outer.C*o.B, outer.B*o.A + outer.D*o.B, outer.A*o.C + outer.C*o.D, outer.B*o.C + outer.D*o.D, corner.X, corner.Y}
}

// FocusedFrame returns the node that embeds the frame with the focus, or zero if the document has it itself.
func (r Reader) FocusedFrame(ctx context.Context) (int, error) {
	return call[int](ctx, r.script, "focusedFrame", nil)
}

// Receivers returns the nodes of the last snapshot around a point of the tab, or around
// the focus if that is nil, innermost first. The origin is the document's.
func (r Reader) Receivers(ctx context.Context, point *provider.Point, origin Origin) ([]int, error) {
	return call[[]int](ctx, r.script, "receivers", args{"point": point, "origin": origin})
}

// FrameOrigin returns where the frame that a node embeds lies in this document's viewport.
func (r Reader) FrameOrigin(ctx context.Context, node int) (Origin, error) {
	return call[Origin](ctx, r.script, "frameOrigin", args{"id": node})
}

// Rects returns where nodes are in the document's viewport, with nil for one that has no box.
func (r Reader) Rects(ctx context.Context, nodes []int) ([]*provider.Rect, error) {
	return call[[]*provider.Rect](ctx, r.script, "rects", args{"ids": nodes})
}

// An Extent is the viewport's place in the document, and the document's height.
type Extent struct {
	View   provider.Rect
	Height float64
}

// Extent returns the document's.
func (r Reader) Extent(ctx context.Context) (Extent, error) {
	return call[Extent](ctx, r.script, "extent", nil)
}

// A Subject is one thing to measure: a CSS selector or an element.
type Subject struct {
	Selector string  `json:"selector,omitempty"`
	Target   *Target `json:"target,omitempty"`
}

// Measurements are a reading of each subject, as the JSON of a browser.Measurement.
type Measurements struct {
	Readings     []json.RawMessage
	FontsLoading bool
}

// Measure reads subjects, with further CSS properties.
func (r Reader) Measure(ctx context.Context, subjects []Subject, styles []string) (Measurements, error) {
	return call[Measurements](ctx, r.script, "measure", args{"subjects": subjects, "styles": styles})
}

// Content is what a document shows, as plain HTML.
type Content struct {
	Pieces []Piece
	Cut    bool // the document is too large or too deep to be read to its end
}

// A Piece is some HTML, and then the content of the frame that a node embeds, unless that is zero.
type Piece struct {
	HTML  string
	Frame int
}

// Content reads an element, or the whole document if target is nil.
func (r Reader) Content(ctx context.Context, target *Target) (Content, error) {
	return call[Content](ctx, r.script, "readable", args{"target": target})
}

// Markup returns the HTML of an element, or of the whole document if target is nil.
func (r Reader) Markup(ctx context.Context, target *Target) (string, error) {
	return call[string](ctx, r.script, "markup", args{"target": target})
}
