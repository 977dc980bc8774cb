package tabs

import "time"

// These are past what the in-page throttle lets through, in its units: a message
// is one, and one more for each thousand characters. The throttle does not
// reach workers or uncaught exceptions.
const (
	floodBurst = 10_000
	floodRate  = 300 // a second
	// heaviestMessage makes one message no flood, however long.
	heaviestMessage = floodBurst / 10
)

// A flood is a leaky bucket of what a tab has logged.
type flood struct {
	level float64
	at    time.Time
}

func (f *flood) overflows(size int, now time.Time) bool {
	drained := max(0, f.level-now.Sub(f.at).Seconds()*floodRate)
	f.level, f.at = drained+float64(min(1+size/1000, heaviestMessage)), now
	return f.level > floodBurst
}

// logged gives up a tab whose console would stall the browser.
func (s *State) logged(t *Tab, size int, now time.Time) []Order {
	if t == nil || !t.flood.overflows(size, now) {
		return nil
	}
	defer s.wake()
	return t.expel("flooded the console")
}
