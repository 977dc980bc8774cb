package settle

import (
	"context"
	"slices"
	"time"
)

// A Pace is the longest timer that the next step of an input waits for.
type Pace time.Duration

// The paces.
const (
	// KeyPace is as quick as a person goes from a press to a key, or from one key to the next.
	KeyPace = Pace(100 * time.Millisecond)
	// HoldPace covers the delay of a drag sensor, and stops short of most long presses.
	HoldPace = Pace(500 * time.Millisecond)
)

const (
	// handlerSlack is how late a timer may be.
	handlerSlack = 50 * time.Millisecond
	// chainLimit is how long work is followed that other work has begun: a field may be rewritten some frames after its focus.
	chainLimit = 250 * time.Millisecond
)

// Handlers waits, between two steps of one input, for the page to finish with the
// first: for the tasks, frames and short timers that its handlers asked for, and for
// a moment for those that they start. The probe returns that work while it is open.
// After the first, it should take a frame of the page's time.
func Handlers(ctx context.Context, clock Clock, pace Pace, probe func(ctx context.Context, first bool) ([]Work, error)) error {
	start := clock.Now()
	for first := true; ; first = false {
		open, err := probe(ctx, first)
		waited := clock.Now().Sub(start)
		imminent := slices.ContainsFunc(open, func(w Work) bool {
			limit := chainLimit
			if w.Parent == 0 {
				limit = time.Duration(pace) + handlerSlack
			}
			return waited <= limit && (w.Kind == Task || w.Kind == Frame || w.Kind == Timer && w.Delay <= time.Duration(pace))
		})
		if err != nil || !imminent {
			return err
		}
	}
}
