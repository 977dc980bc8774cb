package inpage

import (
	"context"

	"github.com/browser/browser/provider"
)

// A Sweep is a pass over a page, from top to bottom.
type Sweep struct {
	// Panel is the node that scrolls in place of the document, and Frame one that embeds a frame as large. Either may be zero.
	Panel, Frame int
	// MorePanels says that others as large scroll too.
	MorePanels bool
	// Screen is how much shows at once of Height.
	Screen, Height float64
}

// BeginSweep scrolls to the page's top, and remembers where it was until [Actor.EndSweep].
func (a Actor) BeginSweep(ctx context.Context) (Sweep, error) {
	return call[Sweep](ctx, a.script, "beginSweep", nil)
}

// SweepTo shows one screen of the page for a frame.
func (a Actor) SweepTo(ctx context.Context, top float64) error {
	return do(ctx, a.script, "sweepTo", args{"top": top})
}

// A SweepOutcome is what a page lacks after a [Sweep].
type SweepOutcome struct {
	HidAgain bool
	// UnseenFrom, if not zero, is where the part begins that was never in view.
	UnseenFrom int
}

// SweepOutcome returns that of the current sweep.
func (a Actor) SweepOutcome(ctx context.Context) (SweepOutcome, error) {
	return call[SweepOutcome](ctx, a.script, "sweepOutcome", nil)
}

// EndSweep puts the scroll position back.
func (a Actor) EndSweep(ctx context.Context) error { return do(ctx, a.script, "endSweep", nil) }

// An Exposure says what keeps a part of an element from a picture.
type Exposure struct {
	Covered, Clipped bool
	// Panel, if not zero, is the node whose scrolling shows all that is clipped. The element begins at Offset in its content.
	Panel  int
	Offset float64
}

// Uncover scrolls an element out from under fixed and sticky bars.
func (a Actor) Uncover(ctx context.Context, target Target) (Exposure, error) {
	return call[Exposure](ctx, a.script, "uncover", args{"target": target})
}

// A Band is the part of a panel's content that shows at one scroll position.
type Band struct {
	// Room is the panel's inside, in the viewport, and Clear the part of it that is between its bars.
	Room, Clear provider.Rect
	// Offset is where Clear begins in the content, and Height is the content's.
	Offset, Height float64
	// Crowded says that something fixed or sticky, other than a bar, is in front.
	Crowded bool
}

// ShowBand scrolls a panel until its content shows from an offset on.
func (a Actor) ShowBand(ctx context.Context, panel int, from float64) (Band, error) {
	return call[Band](ctx, a.script, "panelBand", args{"id": panel, "from": from})
}

// SetPaper overrules the size and the margin that the document's CSS gives its printed pages, until it is called with neither.
func (a Actor) SetPaper(ctx context.Context, size, margin string) error {
	return do(ctx, a.script, "setPaper", args{"size": size, "margin": margin})
}
