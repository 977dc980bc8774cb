package devtools

import (
	"context"
	"errors"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
)

const (
	pulseGap      = 2 * time.Second
	pulsePatience = 10 * time.Second
	// Several short waits, so that a program that was itself paused does not blame the browser.
	pulseMisses = 3
)

// AwaitSilence returns when done is closed, or when a browser has not answered
// for half a minute: it hangs, or its connection was lost without a word. The
// asking also keeps a load balancer from closing an idle connection.
func AwaitSilence(root Session, done <-chan struct{}) {
	for misses := 0; misses < pulseMisses; {
		select {
		case <-done:
			return
		case <-time.After(pulseGap):
		}
		ctx, cancel := context.WithTimeout(context.Background(), pulsePatience)
		if misses++; !errors.Is(Do(ctx, root, browser.GetVersion, cdp.Empty{}), context.DeadlineExceeded) {
			misses = 0
		}
		cancel()
	}
}
