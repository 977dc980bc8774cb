package settle

import (
	"slices"
	"strings"
	"time"
)

const (
	// slowestAnimation is the delay up to which a timer that sets itself again may be an animation that ends.
	slowestAnimation = 200 * time.Millisecond
	// alignedTick is the delay from which a timer counts as one of a second: a clock aims at the next full one.
	alignedTick = 900 * time.Millisecond

	// A timer is known by so many of its innermost calls, which reach past a helper into the code that uses it.
	timerCalls = 2
	// Libraries such as RxJS build debounces and clocks on one interval, and the two part only further out.
	intervalCalls = 5

	// idleRounds is how often a long timer must come to nothing before it is left alone. Once may be a query that was too short.
	idleRounds = 2
	// memoryLimit bounds each part of a Memory, which then starts afresh.
	memoryLimit = 1000
)

// A Memory is what one session has learnt of its pages' timers. They are known
// by their call sites, so it holds on later pages too. The zero value is ready for use.
type Memory struct {
	// clocks are the starts of the sites of the timers that only tick.
	clocks map[beat][]string
	// idle counts how often a long timer has changed nothing, or a page's interval has outlasted its load. It is negative once one has.
	idle map[origin]int
}

// A beat is how a timer ticks.
type beat struct {
	kind     Kind
	delay    time.Duration
	callback string
}

type origin struct {
	beat
	site string
}

func (w *cause) beat() beat {
	if w.Delay >= alignedTick && w.Delay <= time.Second {
		return beat{w.Kind, time.Second, w.Callback}
	}
	return beat{w.Kind, w.Delay, w.Callback}
}

func (w *cause) origin() origin {
	calls := strings.SplitAfter(w.Site, ";")
	switch {
	case w.Kind == Interval:
		calls = calls[:min(len(calls), intervalCalls)]
	case w.Callback != "": // else every timer of the page may come through the same few calls
		calls = calls[:min(len(calls), timerCalls)]
	}
	return origin{w.beat(), strings.Join(calls, "")}
}

func (m *Memory) knowsClock(w *cause) bool {
	return slices.ContainsFunc(m.clocks[w.beat()], func(site string) bool { return strings.HasPrefix(w.Site, site) })
}

func (m *Memory) learnClock(w *cause) {
	if m.clocks == nil || len(m.clocks) > memoryLimit || len(m.clocks[w.beat()]) > memoryLimit {
		m.clocks = map[beat][]string{}
	}
	if w.Site != "" && !m.knowsClock(w) {
		m.clocks[w.beat()] = append(m.clocks[w.beat()], w.origin().site)
	}
}

func (m *Memory) isIdle(w *cause) bool { return m.idle[w.origin()] >= idleRounds }

func (m *Memory) fired(w *cause, changed bool) {
	if m.idle == nil || len(m.idle) > memoryLimit {
		m.idle = map[origin]int{}
	}
	if changed {
		m.idle[w.origin()] = -1
	} else if m.idle[w.origin()] >= 0 {
		m.idle[w.origin()]++
	}
}

// isClock reports whether work is a tick of a timer that only sets itself again, and remembers one that turns out so.
func (c *causes) isClock(w *cause, j Journal) bool {
	if w.Kind != Timer && w.Kind != Interval || w.Delay <= slowestAnimation {
		return false
	}
	if c.memory.knowsClock(w) {
		return true
	}
	// Like an interval, a slow loop that a page starts with is not worth even one round.
	if j.New && w.Recurs && w.Delay >= alignedTick {
		return true
	}
	last := w.timerBefore()
	if last == nil || last.fetches || last.beat() != w.beat() || !slices.Contains(j.Open, w.ID) {
		return false
	}
	// A debounce that sets itself again for the time that is left has an odd delay.
	steady := w.beat().delay%(10*time.Millisecond) == 0 && (w.Kind == Interval || !j.Typed)
	// A clock is often started in one place and kept going in another, by the same callback.
	same := w.sameAs(last) || w.Callback != "" && w.beat().delay >= time.Second
	if steady && same {
		c.memory.learnClock(last)
		c.memory.learnClock(w)
	}
	return steady && same
}

// timerBefore returns the timer whose callback began the work, itself or by way of rendering, or nil.
func (w *cause) timerBefore() *cause {
	earlier := w.parent
	for steps := 0; earlier != nil && steps < longestCycle && (earlier.Kind == Task || earlier.Kind == Frame); steps++ {
		earlier = earlier.parent
	}
	if earlier == nil || earlier.Kind != Timer && earlier.Kind != Interval {
		return nil
	}
	return earlier
}
