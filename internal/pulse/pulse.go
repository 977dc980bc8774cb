// Package pulse notices a process that has stopped answering.
package pulse

import (
	"context"
	"errors"
	"time"
)

// Several short waits, so that a program that was itself paused does not blame the other side.
const missLimit = 3

// A Pace is the time between two pings, and the time that each gets.
type Pace struct{ Gap, Patience time.Duration }

// Browser gives one up after half a minute. The asking also keeps a load balancer from closing an idle connection.
var Browser = Pace{Gap: 2 * time.Second, Patience: 10 * time.Second}

// AwaitSilence returns when done is closed, or when several pings in a row have had
// no answer: the other side hangs, or its connection was lost without a word.
func (p Pace) AwaitSilence(done <-chan struct{}, ping func(context.Context) error) {
	for misses := 0; misses < missLimit; {
		select {
		case <-done:
			return
		case <-time.After(p.Gap):
		}
		ctx, cancel := context.WithTimeout(context.Background(), p.Patience)
		if misses++; !errors.Is(ping(ctx), context.DeadlineExceeded) {
			misses = 0
		}
		cancel()
	}
}
