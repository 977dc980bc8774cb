package drive

import (
	"context"
	"fmt"
	"time"

	"github.com/browser/browser/internal/inpage"
)

// screenLimit bounds a sweep, and the bands of a panel that are joined.
const screenLimit = 200

// Screenshot takes a picture of the current tab. A full page is scrolled
// through first, for the sections that show only then.
func (w *Window) Screenshot(ctx context.Context, shot Shot) (result Picture, err error) {
	if !shot.FullPage || shot.Ref != "" {
		return w.Reader().Screenshot(ctx, shot)
	}
	err = w.documents.withMain(ctx, w.opts.ActionTimeout, func(d *Document) (err error) {
		result, err = w.fullPage(ctx, d, shot)
		return err
	})
	return result, asInvalid(err)
}

func (w *Window) fullPage(ctx context.Context, d *Document, shot Shot) (Picture, error) {
	// Images come first, because they add to the height that is swept.
	pending, err := d.AwaitImages(ctx, w.opts.ActionTimeout)
	if err != nil {
		return Picture{}, err
	}
	sweep, err := d.BeginSweep(ctx)
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		_ = d.EndSweep(ctx) // a page that has gone has no position to put back
	}()
	if err == nil && sweep.Height > sweep.Screen {
		if _, err = w.Run(ctx, sweepAction(d, sweep)); err == nil && pending == "" {
			pending, err = d.AwaitImages(ctx, w.opts.ActionTimeout)
		}
	}
	if err != nil {
		return Picture{}, err
	}
	s := &sitting{Reader: w.Reader(), doc: d, shot: shot, result: Picture{Pending: pending}}
	if err := s.noteSweep(ctx, sweep); err != nil {
		return Picture{}, err
	}
	return s.page(ctx, sweep.Panel)
}

// sweepAction shows each screen for a frame. It stops at the height that the page had at the start, for a feed has no end.
func sweepAction(d *Document, sweep inpage.Sweep) *Action {
	// Screens overlap, since a section often shows only once it is well inside the viewport.
	step := max(1, sweep.Screen*0.75)
	return &Action{
		Send: func(ctx context.Context, _ *Run) error {
			for i := 0.0; i < screenLimit; i++ {
				if err := d.SweepTo(ctx, min(i*step, sweep.Height-sweep.Screen)); err != nil || i*step+sweep.Screen >= sweep.Height {
					return err
				}
			}
			return nil
		},
		// The way back is an action of its own, so that a handler that waits for scrolling to rest sees the bottom.
		Verify: func(context.Context, *Run) (*Action, error) {
			return &Action{Send: func(ctx context.Context, _ *Run) error { return d.SweepTo(ctx, 0) }}, nil
		},
	}
}

// noteSweep notes what scrolling through the page has not brought out.
func (s *sitting) noteSweep(ctx context.Context, sweep inpage.Sweep) error {
	outcome, err := s.doc.SweepOutcome(ctx)
	if err != nil {
		return err
	}
	if outcome.HidAgain {
		s.lacks("some sections show only while they are scrolled to, and are blank")
	}
	if outcome.UnseenFrom > 0 {
		s.lacks(fmt.Sprintf("the page was scrolled through to %d px only, so what loads or shows on scroll below that is missing", outcome.UnseenFrom))
	}
	if sweep.MorePanels {
		s.lacks(panelUnscrolled)
	}
	if sweep.Frame == 0 {
		return nil
	}
	frames, err := s.doc.children(ctx, []int{sweep.Frame})
	if err == nil && frames[0] != nil {
		// A frame that cannot be asked is drawn as it is.
		if extent, err := frames[0].Extent(ctx); err == nil && extent.Height > extent.View.Height+1 {
			s.lacks("the page scrolls inside a frame, and what is scrolled out of that is missing")
		}
	}
	return err
}
