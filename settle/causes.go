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

	// longestCycle is how many steps back a loop is looked for.
	longestCycle = 64
)

// causes is the tree of the work that an action began in one document.
type causes struct {
	awaited map[int]*cause // noise is left out, and so is all that it starts
	firstID int
	changed time.Time // when the DOM last changed
	grew    time.Time // when it last grew
	active  time.Time // when work other than an animation was last pending
}

type cause struct {
	Work
	parent    *cause
	loopStart time.Time // when the first round of its loop began; its own start if there is none
	giveUp    time.Time // zero means never
}

func newCauses(now time.Time) *causes {
	return &causes{awaited: map[int]*cause{}, firstID: math.MaxInt, active: now}
}

// update takes in a journal and describes the work that is worth waiting for.
func (c *causes) update(j Journal, now time.Time) (pending []string) {
	if j.Changed {
		c.changed = now
	}
	if j.Grew {
		c.grew = now
	}
	for _, work := range j.Started {
		w := &cause{Work: work, parent: c.awaited[work.Parent], loopStart: now}
		// A parent from before the first journal is the action's, which a dialog had halted.
		c.firstID = min(c.firstID, work.ID)
		if (work.Parent < c.firstID || w.parent != nil) && c.admit(w, j.New, now) {
			c.awaited[work.ID] = w
		}
	}
	for _, id := range j.Open {
		if !c.awaits(id, now) {
			continue
		}
		w := c.awaited[id]
		if w.Kind != Animation {
			c.active = now
		}
		pending = append(pending, cmp.Or(w.Label, descriptions[w.Kind]))
	}
	return pending
}

func (c *causes) awaits(id int, now time.Time) bool {
	w := c.awaited[id]
	return w != nil && (w.giveUp.IsZero() || !now.After(w.giveUp))
}

var descriptions = map[Kind]string{
	Timer: "a timer", Interval: "a timer", Frame: "rendering", Task: "a script",
	Request: "a request", Reply: "a reply", Animation: "an animation",
}

// admit reports whether new work is worth waiting for, and sets how long.
func (c *causes) admit(w *cause, newDocument bool, now time.Time) bool {
	switch w.Kind {
	case Timer:
		return w.Delay <= shortestPause || w.Delay <= longestTimer && (!w.repeats() || c.loopMayEnd(w, now))
	case Interval:
		// An interval that an action starts may be a debounce or an animation
		// (RxJS and jQuery build them so). One that a page starts with is a clock.
		if newDocument || w.repeats() && w.Delay > fastPace {
			return false
		}
		return c.loopMayEnd(w, now)
	case Frame:
		w.giveUp = now.Add(framePatience)
		return !w.repeats() || c.loopMayEnd(w, now)
	case Reply:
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
	return w.Kind != Reply && w.Delay < framePace && (between.Kind == Request || between.Delay > fastPace)
}
