package settle

import (
	"cmp"
	"context"
	"slices"
	"time"
)

const (
	// ActionLimit is how long [Action] waits at most.
	ActionLimit = 5 * time.Second

	// probeGap keeps a probe that returns at once from spinning.
	probeGap = 8 * time.Millisecond
	// lateLimit is how many frames are spent on work that is never seen pending.
	lateLimit = 3
)

// Activity is what a page has done since the last probe.
type Activity struct {
	Documents []Journal
	// Loading describes what must be waited for, whatever its age: a download, a page that cannot be asked.
	Loading []string
	// Loads are what else the browser itself is doing.
	Loads []Load
}

// A Journal is the part of an [Activity] that happened in one document.
type Journal struct {
	Document int    // the same in every probe of one document
	New      bool   // the document began during the action
	Started  []Work // since the last probe, parents first
	Open     []int  // the IDs of all work that has not ended
	Late     []int  // of work that ended after the probe's frame had begun
	Changed  bool   // the DOM changed since the last probe
	Grew     bool   // and has more elements than ever in this action

	// These are signs that the action's effect is yet to come.
	Unchanged bool // the document shows nothing new since the input
	Typed     bool // the input was text, which pages take up after a pause
	Busy      bool // the document has put up a spinner, a progress bar or a text that ends in dots
	Loader    bool // it shows nothing else, or nothing at all
	Unrun     bool // a script element that it has added has yet to run
	Terse     bool // its only answer is a few words, which may say that it has begun as well as that it is done

	// Overflowed says that the document began more work than could be journaled.
	Overflowed bool
}

// Work is something that a document will be called back for.
type Work struct {
	ID int
	// Parent is the work in whose callback this began, or 0 for the action itself.
	Parent int
	Kind   Kind
	// Site is the call stack that began it, innermost first. For a request it
	// is the method, URL and body.
	Site  string
	Label string        // for a note, if Kind does not say enough
	Delay time.Duration // of a timer or interval; how long an animation has left
	// Callback stands for the source text of a timer's callback. It is empty if that tells nothing.
	Callback string
	// Recurs says that a timer's callback calls the function that set the timer.
	Recurs bool
	// Earlier says that an animation's element was moving before the action.
	Earlier bool
	// Cosmetic says that an animation changes nothing that a snapshot says, and that nobody listens for its end.
	Cosmetic bool
}

// A Kind is a kind of [Work].
type Kind string

// The kinds of work.
const (
	Timer     Kind = "timer"
	Interval  Kind = "interval"  // one tick; its parent is the tick before
	Frame     Kind = "frame"     // an animation frame or idle callback
	Task      Kind = "task"      // runs as soon as it can: a message, a database result, a response body
	Request   Kind = "request"   // fetch or XMLHttpRequest
	Reply     Kind = "reply"     // may never come: from a worker or a socket
	Sequel    Kind = "sequel"    // a further message after a reply, or after another sequel
	Stream    Kind = "stream"    // the next part of a response
	Animation Kind = "animation" // a finite animation or transition, or scrolling
)

// Action waits until the work that an action set going has ended, and what that
// work started in turn. It ignores long timers, and loops that do not end soon:
// clocks, polling, streams. The probe should take a frame of the page's time.
//
// After [ActionLimit], Action gives up and returns what is still pending.
func Action(ctx context.Context, clock Clock, probe func(context.Context) (Activity, error)) (pending []string, err error) {
	outcome, err := Waiter{Clock: clock}.Action(ctx, probe)
	return outcome.Pending, err
}

// A Waiter is [Action] with options.
type Waiter struct {
	Clock Clock
	// SkipContent does not wait for pictures and frames to load.
	SkipContent bool
	// Memory, if not nil, carries what is learnt of a site's timers from one action to the next.
	Memory *Memory
}

// An Outcome describes what an action has left undone.
type Outcome struct {
	// Pending was still waited for at [ActionLimit].
	Pending []string
	// Unfinished was not worth waiting for, and may yet change the page.
	Unfinished []string
}

// Action is like the function [Action].
func (w Waiter) Action(ctx context.Context, probe func(context.Context) (Activity, error)) (Outcome, error) {
	clock, memory := w.Clock, cmp.Or(w.Memory, new(Memory))
	start := clock.Now()
	documents := map[int]*causes{}
	for wasQuiet, lateFrames := true, 0; ; {
		began := clock.Now()
		activity, err := probe(ctx)
		if err != nil {
			return Outcome{}, err
		}
		now := clock.Now()
		pending := slices.Clone(activity.Loading)
		// Code that arrived during the probe may have run after that had looked.
		linger := max(codeLinger, now.Sub(began))
		if slices.ContainsFunc(activity.Documents, func(j Journal) bool { return j.Unrun || j.Busy }) {
			linger += compileLimit
		}
		for _, load := range activity.Loads {
			if load.awaited(w.SkipContent, linger) {
				pending = append(pending, load.Label)
			}
		}
		late := false
		for _, journal := range activity.Documents {
			if documents[journal.Document] == nil {
				documents[journal.Document] = newCauses(now, memory)
			}
			c := documents[journal.Document]
			pending = append(pending, c.update(journal, now)...)
			late = late || slices.ContainsFunc(journal.Late, func(id int) bool { return c.awaits(id, now) })
		}
		// Work that has just ended may have left its effect for the next frame.
		quiet := len(pending) == 0
		if quiet && wasQuiet && late && lateFrames < lateLimit {
			lateFrames++
		} else if quiet && wasQuiet || now.Sub(start) >= ActionLimit {
			var unfinished []string
			for _, journal := range activity.Documents {
				unfinished = append(unfinished, documents[journal.Document].finish(journal, now)...)
			}
			return Outcome{distinct(pending), distinct(unfinished)}, nil
		}
		wasQuiet = quiet
		if err := sleep(ctx, clock, probeGap-now.Sub(began)); err != nil {
			return Outcome{}, err
		}
	}
}

func distinct(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}
