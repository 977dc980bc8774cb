// Package settle decides when a page has stopped moving.
//
// [Action] waits for the work that an action set going, and for nothing else.
// [Reading] waits until two probes of the page agree, and [Poll] until one is
// satisfied. Probes report facts, and every decision to go on waiting is made
// here. The package is pure: the probe and the clock are passed in.
package settle

import (
	"context"
	"time"
)

// A Clock tells the time and waits.
type Clock interface {
	Now() time.Time
	After(d time.Duration) <-chan time.Time
}

// SystemClock is the [Clock] of package time.
type SystemClock struct{}

// Now calls [time.Now].
func (SystemClock) Now() time.Time { return time.Now() }

// After calls [time.After].
func (SystemClock) After(d time.Duration) <-chan time.Time { return time.After(d) }

func sleep(ctx context.Context, clock Clock, d time.Duration) error {
	if d <= 0 {
		return ctx.Err()
	}
	select {
	case <-clock.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
