// Package pulse notices a browser that has stopped answering.
package pulse

import (
	"context"
	"errors"
	"time"
)

const (
	gap      = 2 * time.Second
	patience = 10 * time.Second
	// Several short waits, so that a program that was itself paused does not blame the browser.
	missLimit = 3
)

// AwaitSilence returns when done is closed, or when a browser has not answered a ping
// for half a minute: it hangs, or its connection was lost without a word. The
// asking also keeps a load balancer from closing an idle connection.
func AwaitSilence(done <-chan struct{}, ping func(context.Context) error) {
	for misses := 0; misses < missLimit; {
		select {
		case <-done:
			return
		case <-time.After(gap):
		}
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		if misses++; !errors.Is(ping(ctx), context.DeadlineExceeded) {
			misses = 0
		}
		cancel()
	}
}
