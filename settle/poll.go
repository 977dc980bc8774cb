package settle

import (
	"context"
	"time"
)

// pollGap is the least pause between two looks at a page that is not ready.
const pollGap = 40 * time.Millisecond

// Poll calls look until that is done, and returns its error. Once limit has
// passed it returns the error of the last look, of which there are at least two.
func Poll(ctx context.Context, clock Clock, limit time.Duration, look func(attempt int) (done bool, err error)) error {
	deadline := clock.Now().Add(limit)
	for attempt := 0; ; attempt++ {
		began := clock.Now()
		done, err := look(attempt)
		now := clock.Now()
		if done || attempt > 0 && now.After(deadline) {
			return err
		}
		// A large page must get time of its own between two looks.
		if err := sleep(ctx, clock, max(pollGap, min(now.Sub(began), deadline.Sub(now)))); err != nil {
			return err
		}
	}
}
