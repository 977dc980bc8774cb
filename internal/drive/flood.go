package drive

import (
	"context"
	"time"
)

// These are past what inpage.ConsoleThrottle lets through, in its units. It
// does not reach workers or uncaught exceptions.
const (
	floodBurst = 10_000
	floodRate  = 300 // a second
)

// A flood is how much a tab has logged lately.
type flood struct {
	level float64
	at    time.Time
}

// logged closes a tab whose console would stall the browser. The lock is held.
func (w *Window) logged(t *tab, size int) {
	// One message is no flood, however long.
	const heaviest = floodBurst / 10
	f, now := &t.flood, time.Now()
	f.level, f.at = max(0, f.level-now.Sub(f.at).Seconds()*floodRate)+float64(min(1+size/1000, heaviest)), now
	if f.level <= floodBurst {
		return
	}
	w.Notes.Addf("the tab at %s flooded the console and was closed; its page, history and refs are lost, cookies are kept", w.quote(t.url))
	w.Log.Warn("tab closed", "reason", "console flood")
	w.removeTab(t)
	w.wake()
	w.spawn(time.Minute, func(ctx context.Context) { _ = t.page.Close(ctx) })
}
