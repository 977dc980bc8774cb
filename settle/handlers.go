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

// handlerSlack is how late a timer may be.
const handlerSlack = 50 * time.Millisecond

// Handlers waits, between two steps of one input, for the page to finish with the
// first: for the tasks, frames and short timers that its handlers asked for, and for
// nothing that those start. The probe returns that work while it is open. After
// the first, it should take a frame of the page's time.
func Handlers(ctx context.Context, clock Clock, pace Pace, probe func(ctx context.Context, first bool) ([]Work, error)) error {
	deadline := clock.Now().Add(time.Duration(pace) + handlerSlack)
	for first := true; ; first = false {
		open, err := probe(ctx, first)
		imminent := slices.ContainsFunc(open, func(w Work) bool {
			return w.Kind == Task || w.Kind == Frame || w.Kind == Timer && w.Delay <= time.Duration(pace)
		})
		if err != nil || !imminent || clock.Now().After(deadline) {
			return err
		}
	}
}
