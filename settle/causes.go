package settle

import (
	"cmp"
	"math"
	"strings"
	"time"
)

const (
	// longestTimer parts debounces and made-up latency from dismissal timers.
	longestTimer = time.Second
	// A longer timer is waited for up to longestDebounce, and told of up to
	// ActionLimit, but only while there is a sign that the effect is yet to come.
	longestDebounce = 3 * time.Second
	// longestAnimation parts transitions from progress bars.
	longestAnimation = 1500 * time.Millisecond
	// shortestPause is the delay up to which a timer only yields to other tasks.
	shortestPause = 4 * time.Millisecond
	// framePace is the delay up to which a timer is a way to wait for a frame.
	framePace = 20 * time.Millisecond
	// fastPace is the delay up to which a loop animates or renders, and does not poll.
	fastPace = 50 * time.Millisecond

	// A loop that will end looks like one that will not, so each gets a while.
	loopGrace = 600 * time.Millisecond
	// busyLoopGrace is for a fast loop that changes the DOM.
	busyLoopGrace = time.Second

	// Frames never come to a hidden document, and a message need not be answered.
	framePatience = 250 * time.Millisecond
	replyPatience = 400 * time.Millisecond
	// sequelPatience is shorter, since most answers are one message.
	sequelPatience = 200 * time.Millisecond

	// longestCycle is how many steps back a loop is looked for.
	longestCycle = 64
)

// causes is the tree of the work that an action began in one document.
type causes struct {
	memory  *Memory
	all     map[int]*cause
	firstID int
	// expectant says that the document gives a sign that the effect is yet to come.
	expectant bool
	busy      bool      // it says so itself
	changed   time.Time // when the DOM last changed
	grew      time.Time // when it last grew
	active    time.Time // when work other than an animation was last pending
	// requested says when a request was last pending, by the ID of the work that sent it.
	requested map[int]time.Time
}

type cause struct {
	Work
	parent *cause
	// noise is not waited for, and neither is anything that it starts.
	noise bool
	// fetches says that its callback has asked a server or a worker, and so does more than tick.
	fetches   bool
	loopStart time.Time // when the first round of its loop began; its own start if there is none
	giveUp    time.Time // zero means never
	lastSeen  time.Time // when it was last waited for
}

func newCauses(now time.Time, memory *Memory) *causes {
	return &causes{memory: memory, all: map[int]*cause{}, requested: map[int]time.Time{}, firstID: math.MaxInt, active: now}
}

// update takes in a journal and describes the work that is worth waiting for.
func (c *causes) update(j Journal, now time.Time) (pending []string) {
	if j.Changed {
		c.changed = now
	}
	if j.Grew {
		c.grew = now
	}
	c.expectant, c.busy = !j.New && (j.Unchanged || j.Typed || j.Busy), j.Busy
	// Whether a timer only ticks depends on all that it has begun, so all is linked before any is judged.
	for _, w := range c.link(j.Started, now) {
		unheeded := w.parent != nil && (w.parent.noise || w.parent.isLongTimer() && w.parent.lastSeen.IsZero())
		w.noise = unheeded || c.isClock(w, j) || !c.admit(w, j.New, now)
	}
	for _, id := range j.Open {
		w := c.all[id]
		switch {
		case c.awaits(id, now):
			if w.lastSeen = now; w.Kind != Animation {
				c.active = now
			}
			if w.Kind == Request {
				c.requested[w.Parent] = now
			}
			pending = append(pending, cmp.Or(w.Label, descriptions[w.Kind]))
		case j.New && j.Loader && w.mayBringMore():
			pending = append(pending, "the page's loader")
		}
	}
	return pending
}

// link adds to the tree the new work that goes back to the action.
func (c *causes) link(started []Work, now time.Time) (linked []*cause) {
	for _, work := range started {
		w := &cause{Work: work, parent: c.all[work.Parent], loopStart: now}
		// A parent from before the first journal is the action's, which a dialog had halted.
		if c.firstID = min(c.firstID, work.ID); w.parent == nil && work.Parent >= c.firstID {
			continue
		}
		if timer := w.timerBefore(); timer != nil && (w.Kind == Request || w.Kind == Reply || w.Kind == Stream) {
			timer.fetches = true
		}
		if w.Kind == Request {
			c.requested[w.Parent] = now
		}
		c.all[work.ID], linked = w, append(linked, w)
	}
	return linked
}

func (c *causes) awaits(id int, now time.Time) bool {
	w := c.all[id]
	if w == nil || w.noise || w.isLongTimer() && !c.expectant {
		return false
	}
	if c.busy && w.isMessage() {
		return now.Sub(w.loopStart) <= longestDebounce
	}
	return w.giveUp.IsZero() || !now.After(w.giveUp)
}

// starter returns the ID of the work that set the interval of which w is a tick.
func (w *cause) starter() int {
	for w.parent != nil && w.parent.Kind == Interval && w.parent.Site == w.Site {
		w = w.parent
	}
	return w.Parent
}

func (w *cause) isMessage() bool { return w.Kind == Reply || w.Kind == Sequel }

func (w *cause) isLongTimer() bool { return w.Kind == Timer && w.Delay > longestTimer }

// mayBringMore reports whether open work, noise or not, is of a kind by which a page waits for its server.
func (w *cause) mayBringMore() bool {
	return w != nil && (w.Kind == Request || w.Kind == Stream || (w.Kind == Timer || w.Kind == Interval) && w.Delay < ActionLimit)
}

// finish ends the wait. It learns which timers came to nothing, and describes the work that is left unfinished.
func (c *causes) finish(last Journal, now time.Time) (unfinished []string) {
	open := map[int]bool{}
	for _, id := range last.Open {
		open[id] = true
		w := c.all[id]
		if w == nil {
			continue
		}
		if last.New && w.Kind == Interval && w.noise {
			c.memory.fired(w, false)
		}
		if left := c.leftover(w, last, now); left != "" {
			unfinished = append(unfinished, left)
		}
	}
	for id, w := range c.all {
		if w.isLongTimer() && !w.lastSeen.IsZero() && !open[id] {
			c.memory.fired(w, c.changed.After(w.lastSeen))
		}
	}
	if last.Overflowed {
		unfinished = append(unfinished, "the page began more work than can be followed")
	}
	return unfinished
}

// leftover describes open work that is no longer waited for, if there is a sign that it will change the page.
func (c *causes) leftover(w *cause, last Journal, now time.Time) string {
	switch {
	case last.New && last.Terse && !last.Loader && w.noise && w.mayBringMore():
		return "the page shows only a few words, and keeps polling"
	case last.New:
	case w.Kind == Stream && !w.hasNoisyOrigin():
		return "a response is still streaming"
	case last.Busy && (w.noise && w.mayBringMore() || w.isMessage()):
		return "the page shows that it is busy"
	case w.Kind == Sequel && w.noise && !w.hasNoisyOrigin() && !now.After(w.giveUp) && now.Sub(c.changed) <= sequelPatience:
		return "messages are still arriving"
	case last.Terse && w.noise && w.mayBringMore() && w.followsAPoll():
		return "the action began to poll a server"
	case c.expectant && w.noise && w.parent == nil && w.Kind == Timer && w.Delay > longestDebounce && w.Delay < ActionLimit,
		// "Saving" and "Saved" look the same. To wait would lose the second, when the timer takes it away.
		!c.expectant && last.Terse && !w.noise && w.isLongTimer():
		return "the action set a timer of " + w.Delay.String()
	}
	return ""
}

// followsAPoll reports whether work goes back to a timer that has asked a server.
func (w *cause) followsAPoll() bool {
	for ; w != nil; w = w.parent {
		if w.fetches {
			return true
		}
	}
	return false
}

// hasNoisyOrigin reports whether a stream or a run of messages was opened by noise, as by a round of polling.
func (w *cause) hasNoisyOrigin() bool {
	for w != nil && (w.Kind == Stream || w.Kind == Sequel || w.Kind == Task) {
		w = w.parent
	}
	return w != nil && w.noise
}

var descriptions = map[Kind]string{
	Timer: "a timer", Interval: "a timer", Frame: "rendering", Task: "a script",
	Request: "a request", Reply: "a reply", Sequel: "a reply", Stream: "a reply", Animation: "an animation",
}

// admit reports whether new work is worth waiting for, and sets how long.
func (c *causes) admit(w *cause, newDocument bool, now time.Time) bool {
	switch w.Kind {
	case Timer:
		if w.isLongTimer() {
			return w.Delay <= longestDebounce && !w.repeats() && !c.memory.isIdle(w)
		}
		return w.Delay <= shortestPause || !w.repeats() || c.loopMayEnd(w, now)
	case Interval:
		// An interval that an action starts may be a debounce or an animation
		// (RxJS and jQuery build them so). One that a page starts with is a clock, or if it is quick, may be its loader's.
		switch repeats := w.repeats(); {
		case w.Delay <= slowestAnimation && now.Sub(c.requested[w.starter()]) <= 2*w.Delay+fastPace:
			return true // it polls for the request that was sent with it
		case newDocument:
			return w.Delay <= slowestAnimation && !c.memory.isIdle(w) && now.Add(w.Delay).Sub(w.loopStart) <= loopGrace
		default:
			return (!repeats || w.Delay <= fastPace) && c.loopMayEnd(w, now)
		}
	case Frame:
		w.giveUp = now.Add(framePatience)
		return !w.repeats() || c.loopMayEnd(w, now)
	case Sequel:
		if w.giveUp = now.Add(sequelPatience); w.parent != nil && w.parent.Kind == Sequel {
			w.loopStart = w.parent.loopStart
		}
		return c.busy || now.Sub(w.loopStart) <= loopGrace
	case Reply, Stream:
		w.giveUp = now.Add(replyPatience)
		return !w.repeats() || now.Sub(w.loopStart) <= loopGrace
	case Request:
		if w.repeats() { // a retry, or a long poll
			w.giveUp = now.Add(loopGrace)
		}
		return now.Sub(w.loopStart) <= loopGrace
	case Animation:
		// An animation does not know its cause. One long after all else is a ticker's.
		return !w.Earlier && !w.Cosmetic && w.Delay <= longestAnimation && now.Sub(c.active) <= loopGrace
	default:
		return true
	}
}

// loopMayEnd reports whether the next round of w's loop is still within its grace.
func (c *causes) loopMayEnd(w *cause, now time.Time) bool {
	due := now.Add(w.Delay)
	if due.Sub(w.loopStart) <= loopGrace {
		return true
	}
	if w.Delay > fastPace {
		return false
	}
	animating := now.Sub(c.changed) <= 2*fastPace && due.Sub(w.loopStart) <= busyLoopGrace
	renderingInSlices := now.Sub(c.grew) <= loopGrace
	return animating || renderingInSlices
}

// repeats reports whether w is a further round of a loop, and if so dates it
// from the first.
func (w *cause) repeats() bool {
	earlier := w.parent
	for steps := 0; earlier != nil && steps < longestCycle; earlier, steps = earlier.parent, steps+1 {
		if w.sameAs(earlier) {
			w.loopStart = earlier.loopStart
			return true
		}
		if w.startsAfresh(earlier) {
			break
		}
	}
	return false
}

func (w *cause) sameAs(earlier *cause) bool {
	if w.Kind != earlier.Kind {
		return false
	}
	if w.Kind == Request {
		return w.Site == earlier.Site
	}
	// The first round has more callers: the code that entered the loop.
	return w.Site != "" && strings.HasPrefix(earlier.Site, w.Site)
}

// startsAfresh reports whether a step between two calls from one site shows
// that they are no loop. Frameworks ask for every frame from the same site.
func (w *cause) startsAfresh(between *cause) bool {
	if w.Kind == Request {
		return between.Kind == Request
	}
	return w.Kind != Reply && w.Kind != Stream && w.Delay < framePace && (between.Kind == Request || between.Delay > fastPace)
}
