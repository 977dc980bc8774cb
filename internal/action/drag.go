package action

import (
	"context"
	"math"
	"time"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/inpage"
	"github.com/browser/browser/provider"
	"github.com/browser/browser/settle"
)

const (
	viaLimit = 100
	// dragStart is past the few pixels after which pages and the browser take a press for a drag.
	dragStart = 8
	// dragSteps are the moves to the end. A sortable list swaps one row at a time.
	dragSteps = 12
	// pastMiddle is how far a drop goes beyond the middle of its target, where lists decide between before and after.
	pastMiddle = 4
	// dropPause outlasts the 150 to 200 ms for which the rows of a sortable list slide, and ignore the mouse.
	dropPause = 250 * time.Millisecond
)

// Drag drags from an element, a point or both, to the like.
type Drag struct {
	Ref          string
	FromX, FromY *float64
	To           string
	At           *provider.Point
	Via          []provider.Point
}

// Check implements [Action].
func (d Drag) Check() error {
	wrong := fault.InvalidArgument.Errorf
	switch {
	case (d.FromX == nil) != (d.FromY == nil):
		return wrong("give both fromX and fromY, or neither")
	case d.Ref == "" && d.FromX == nil:
		return wrong("give a ref from the snapshot, such as e3, or fromX and fromY, to start from")
	case d.To == "" && d.At == nil:
		return wrong("give a ref from the snapshot as to, or x and y, to end at")
	case len(d.Via) > viaLimit:
		return wrong("via may have at most %d points", viaLimit)
	}
	return nil
}

// Redacted implements [Action].
func (d Drag) Redacted(*Scope) Step {
	return Step{Action: "drag", Ref: d.Ref, FromX: d.FromX, FromY: d.FromY, To: d.To, Via: d.Via}.at(d.At)
}

// Plan implements [Action].
func (d Drag) Plan(*Scope) (*drive.Action, error) {
	way := &dragging{Drag: d}
	return &drive.Action{Ref: d.Ref, Aim: way.aim, Send: way.send, Verify: way.verify}, nil
}

// A dragging is a drag under way.
type dragging struct {
	Drag
	target  *drive.Element // nil if it ends at a point of the viewport
	native  bool           // the browser's own drag and drop would take the element
	pointer pointer
	start   provider.Point
}

// aim checks the whole way, and finds the start last, since each look may scroll.
func (d *dragging) aim(ctx context.Context, r *drive.Run) (err error) {
	for _, point := range d.Via {
		if _, err := pointIn(ctx, r, nil, point); err != nil {
			return err
		}
	}
	if d.To != "" {
		if d.target, err = r.Find(ctx, d.To); err != nil {
			return err
		}
	}
	if d.target != nil && d.At != nil {
		_, err = dropPoint(ctx, d.target, d.At, d.start)
	} else {
		_, err = reach(ctx, r, d.target, d.At)
	}
	if err != nil {
		return err
	}
	var start *provider.Point
	if d.FromX != nil {
		start = &provider.Point{X: *d.FromX, Y: *d.FromY}
	}
	// The mouse's arrival can move the page, as when it leaves a menu, and the press would then take another element.
	if r.Element != nil {
		r.GuardPress()
	}
	aim, err := reach(ctx, r, r.Element, start)
	d.start, d.native = aim.Point, aim.Draggable
	return err
}

func (d *dragging) send(ctx context.Context, r *drive.Run) error {
	// An emulated phone does not start the browser's own drag and drop by a long press, as a real one does.
	if d.pointer = (pointer{r: r}); !d.native {
		d.pointer = pointerOf(r)
	}
	return d.pointer.hold(ctx, d.start, func() error { return d.carry(ctx, r) })
}

func (d *dragging) carry(ctx context.Context, r *drive.Run) error {
	// A sensor that waits for a hold gives up at the first move.
	if err := r.AwaitHandlers(ctx, r.Doc, settle.HoldPace); err != nil {
		return err
	}
	for _, point := range d.Via {
		if err := d.pointer.glide(ctx, point, dragSteps/4); err != nil {
			return err
		}
	}
	// The target is looked for once the drag has begun, since that may scroll, and pages make room for what is dragged.
	if d.target != nil && len(d.Via) == 0 {
		if err := d.pointer.glide(ctx, provider.Point{X: d.start.X + dragStart, Y: d.start.Y}, 2); err != nil {
			return err
		}
		if err := r.AwaitHandlers(ctx, r.Doc, settle.KeyPace); err != nil {
			return err
		}
	}
	end, err := dropPoint(ctx, d.target, d.At, r.HeldPointer().At)
	if err == nil {
		err = d.pointer.glide(ctx, end, dragSteps)
	}
	if err != nil {
		return err
	}
	return d.pointer.rest(ctx, end)
}

// dropPoint is [reach] for a pointer that is held at from. It does not hit-test, because what is being dragged is under the mouse.
func dropPoint(ctx context.Context, target *drive.Element, at *provider.Point, from provider.Point) (provider.Point, error) {
	switch {
	case target == nil:
		return *at, nil
	case at != nil:
		return target.DropAt(ctx, *at)
	}
	area, err := target.Doc.DropArea(ctx, target.Target)
	if err != nil {
		return provider.Point{}, target.Explain(err)
	}
	origin, err := target.Doc.Origin(ctx)
	area = origin.Rect(area)
	end := provider.Point{X: math.Floor(area.X + area.Width/2), Y: math.Floor(area.Y + area.Height/2)}
	// The way is measured in the target's own sides: along a wide row, most of it is of no account.
	if across, down := (end.X-from.X)/area.Width, (end.Y-from.Y)/area.Height; math.Abs(across) > math.Abs(down) {
		end.X += math.Copysign(min(pastMiddle, area.Width/8), across)
	} else {
		end.Y += math.Copysign(min(pastMiddle, area.Height/8), down)
	}
	return end, err
}

func (d *dragging) verify(ctx context.Context, r *drive.Run) (*drive.Action, error) {
	seen, err := r.Doc.DragOutcome(ctx)
	if err == nil && d.target != nil && d.target.Doc != r.Doc {
		var there inpage.Drag
		there, err = d.target.Doc.DragOutcome(ctx)
		seen.Dropped, seen.Reacted = there.Dropped, seen.Reacted || there.Reacted
	}
	// A point may lie in a frame, whose document has not been asked.
	switch {
	case err != nil || r.Element == nil || d.target == nil || seen.Dropped:
	case seen.Native && d.target.Doc != r.Doc && r.Lacks(provider.TrustedEvents):
		r.Notef("%s got no drop: the provider cannot %v, so a drag stays in its frame", d.target, provider.TrustedEvents)
	case seen.Native && !seen.Reacted:
		r.Notef("%s did not take the drop", d.target)
	case !seen.Reacted:
		r.Notef("the page did not change when %s was dragged; it may have a handle to drag it by", r.Element)
	}
	return drive.Done, err
}
