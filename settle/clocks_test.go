package settle_test

import (
	"strings"
	"testing"
	"time"

	"github.com/browser/browser/settle"
)

func timerOf(callback, site string, delay time.Duration, then ...job) job {
	j := work(settle.Timer, site, delay, then...)
	j.Callback = callback
	return j
}

func recurring(j job) job {
	j.Recurs = true
	return j
}

func TestWhatTimersCostFromOneActionToTheNext(t *testing.T) {
	const second = time.Second
	typed, unchanged := settle.Journal{Typed: true}, settle.Journal{Unchanged: true}
	for name, c := range map[string]struct {
		page       page
		work       job
		costs      []time.Duration
		unfinished string
	}{
		"a clock": {work: timerOf("", "tick;main;", 300*ms, loop(0, timerOf("", "tick;", 300*ms))), costs: []time.Duration{300 * ms, 0}},
		"a clock that is started elsewhere": {
			work: timerOf("f", "start;draw;main;", second, loop(0, timerOf("f", "again;", second))), costs: []time.Duration{second, 0}},
		"a loop that a page starts with": {
			page: page{journal: settle.Journal{New: true}}, work: recurring(timerOf("f", "a;", second)), costs: []time.Duration{0}},
		"a loop that an action starts": {work: recurring(timerOf("f", "a;", second)), costs: []time.Duration{second}},
		"a caret that blinks":          {work: loop(0, work(settle.Interval, "blink;focus;", 530*ms)), costs: []time.Duration{530 * ms, 0}},
		"two sleeps in a row":          {work: timerOf("", "sleep;a;", second, timerOf("", "sleep;b;", second)), costs: []time.Duration{2 * second, 2 * second}},
		"a short animation":            {work: loop(4, timerOf("f", "step;", 100*ms)), costs: []time.Duration{400 * ms, 400 * ms}},
		"a poll":                       {work: loop(0, timerOf("f", "poll;", 700*ms), work(settle.Request, "/p", 50*ms)), costs: []time.Duration{750 * ms, 750 * ms}},
		"a debounce that sets itself again": {
			page: page{journal: typed}, work: loop(2, timerOf("f", "expired;", 290*ms)), costs: []time.Duration{580 * ms, 580 * ms}},

		"a long debounce":             {page: page{journal: typed, grows: true}, work: timerOf("f", "a;", 2*second), costs: []time.Duration{2 * second, 2 * second, 2 * second}},
		"a timer that never shows":    {page: page{journal: unchanged}, work: timerOf("f", "a;", 2*second), costs: []time.Duration{2 * second, 2 * second, 0}},
		"a timer after the effect":    {work: timerOf("f", "a;", 2*second), costs: []time.Duration{0}},
		"a timer that a page starts":  {page: page{journal: settle.Journal{New: true, Unchanged: true}}, work: timerOf("f", "a;", 2*second), costs: []time.Duration{0}},
		"a timer that is too long":    {page: page{journal: unchanged}, work: timerOf("f", "a;", 4*second), costs: []time.Duration{0}, unfinished: "a timer of 4s"},
		"an idle timer":               {page: page{journal: unchanged}, work: timerOf("f", "a;", time.Minute), costs: []time.Duration{0}},
		"a stream":                    {work: loop(0, work(settle.Stream, "read;", 700*ms)), costs: []time.Duration{400 * ms}, unfinished: "streaming"},
		"a job that is polled for":    {page: page{journal: settle.Journal{Busy: true}}, work: loop(0, work(settle.Interval, "a;", 100*ms)), costs: []time.Duration{100 * ms}, unfinished: "busy"},
		"a loader that polls":         {page: page{journal: settle.Journal{New: true, Loader: true}}, work: loop(5, work(settle.Interval, "a;", 500*ms)), costs: []time.Duration{2500 * ms}},
		"more than the journal holds": {page: page{journal: settle.Journal{Overflowed: true}}, work: work(settle.Task, "", 0), costs: []time.Duration{0}, unfinished: "more work"},
	} {
		memory := new(settle.Memory)
		for i, want := range c.costs {
			p := c.page
			p.start(job{}, c.work)
			outcome, err := settle.Waiter{Clock: &p, Memory: memory}.Action(t.Context(), p.probe)
			unfinished := strings.Join(outcome.Unfinished, "")
			if err != nil || outcome.Pending != nil || p.now < want || p.now > want+4*frame || !strings.Contains(unfinished, c.unfinished) || (unfinished == "") != (c.unfinished == "") {
				t.Errorf("%s, action %d: waited %v, want %v (%q, %v)", name, i+1, p.now, want, outcome, err)
			}
		}
	}
}

// A visit is some actions of one session, and how long the last is waited for.
type visit struct {
	actions []action
	cost    time.Duration
}

type action struct {
	page page
	work job
}

// costing returns a visit with an action for each job, on pages that give no sign.
func costing(cost time.Duration, jobs ...job) visit { return visit{cost: cost}.then(page{}, jobs...) }

func (v visit) then(p page, jobs ...job) visit {
	for _, j := range jobs {
		v.actions = append(v.actions, action{p, j})
	}
	return v
}

// Each rule of clocks.go has a visit that goes wrong without it, and one like it to which it must not apply.
func TestGuessesAboutClocks(t *testing.T) {
	const second = time.Second
	var (
		fresh    = page{journal: settle.Journal{New: true}}
		typed    = page{journal: settle.Journal{Typed: true}}
		silent   = page{journal: settle.Journal{Unchanged: true}}
		answers  = page{journal: settle.Journal{Typed: true}, grows: true}
		clock    = func(callback, site string, delay time.Duration) job { return loop(0, timerOf(callback, site, delay)) }
		interval = func(site string) job { return loop(0, work(settle.Interval, site, 500*ms)) }
		tick     = timerOf("f", "tick;", 500*ms)
		long     = timerOf("f", "save;", 2*second)
	)
	for rule, c := range map[string]struct{ needs, spares visit }{
		"a timer that only sets itself again is a clock, and is not waited for twice": {
			costing(0, loop(0, tick), loop(0, tick)),
			costing(500*ms, tick, tick)},
		"the first time, it costs only its first tick": {
			costing(250*ms, clock("f", "tick;", 250*ms)),
			costing(500*ms, timerOf("f", "sleep;a;", 250*ms, timerOf("f", "sleep;b;", 250*ms)))},
		"a fast one may be an animation that ends": {
			costing(450*ms, loop(3, timerOf("f", "step;", 150*ms)), loop(3, timerOf("f", "step;", 150*ms))),
			costing(0, clock("f", "step;", 250*ms), clock("f", "step;", 250*ms))},
		"one that asks a server is a poll": {
			costing(500*ms, timerOf("f", "tick;", 500*ms, work(settle.Request, "/p", 50*ms), tick), tick),
			costing(0, timerOf("f", "tick;", 500*ms, work(settle.Task, "", 0), tick), tick)},
		"one whose delay grows is a retry": {
			costing(600*ms, timerOf("f", "retry;", 300*ms, timerOf("f", "retry;", 600*ms)), timerOf("f", "retry;", 600*ms)),
			costing(0, timerOf("f", "retry;", 600*ms, timerOf("f", "retry;", 600*ms)), timerOf("f", "retry;", 600*ms))},
		"one that is cleared at once is not ticking": {
			costing(500*ms, timerOf("f", "tick;", 500*ms, cleared(tick)), tick),
			costing(0, timerOf("f", "tick;", 500*ms, tick), tick)},
		"one with an odd delay is a debounce that waits out what is left": {
			costing(287*ms, loop(2, timerOf("f", "expired;", 287*ms)), timerOf("f", "expired;", 287*ms)),
			costing(0, loop(2, timerOf("f", "expired;", 290*ms)), timerOf("f", "expired;", 290*ms))},
		"so is any that follows typing": {
			costing(500*ms).then(typed, loop(2, tick), tick),
			costing(0).then(page{}, loop(2, tick)).then(typed, tick)},
		"but not an interval, which may blink a caret": {
			costing(0).then(typed, interval("blink;"), interval("blink;")),
			costing(500*ms).then(typed, work(settle.Interval, "debounce;", 500*ms), work(settle.Interval, "debounce;", 500*ms))},
		"a clock may aim at the next full second": {
			costing(0, timerOf("f", "tick;", 987*ms, timerOf("f", "tick;", 994*ms)), timerOf("f", "tick;", 953*ms)),
			costing(640*ms, clock("f", "tick;", second), timerOf("f", "tick;", 640*ms))},
		"a longer timer is not such a one": {
			costing(2*second, clock("f", "save;", second)).then(silent, long),
			costing(0, clock("f", "save;", second)).then(silent, timerOf("f", "save;", second))},
		"a clock may set itself again by way of rendering": {
			costing(0, loop(0, tick, work(settle.Task, "", 0), work(settle.Frame, "paint;", frame)), tick),
			costing(500*ms, loop(0, tick, work(settle.Request, "/p", 50*ms)), tick)},
		"a slow one may be started in one place and kept going in another, by the same callback": {
			costing(0, timerOf("f", "start;", second, clock("f", "again;", second)), timerOf("f", "start;", second)),
			costing(500*ms, timerOf("f", "start;", 500*ms, timerOf("f", "again;", 500*ms)), timerOf("f", "start;", 500*ms))},
		"it is then known in both places, but not if the callback is unknown": {
			costing(0, timerOf("f", "start;", second, clock("f", "again;", second)), timerOf("f", "again;", second)),
			costing(second, timerOf("", "sleep;a;", second, timerOf("", "sleep;b;", second)), timerOf("", "sleep;b;", second))},
		"a clock is known by its two innermost calls": {
			costing(0, clock("f", "every;tick;home;", 500*ms), timerOf("f", "every;tick;inbox;", 500*ms)),
			costing(500*ms, clock("f", "every;tick;home;", 500*ms), timerOf("f", "every;search;home;", 500*ms))},
		"under a wrapper that hides the callback, by all of them": {
			costing(500*ms, clock("", "zone;schedule;tick;", 500*ms), timerOf("", "zone;schedule;search;", 500*ms)),
			costing(0, clock("", "zone;schedule;tick;", 500*ms), timerOf("", "zone;schedule;tick;", 500*ms))},
		"an interval is known by five": {
			costing(0, interval("set;request;schedule;timer;clock;home;"), interval("set;request;schedule;timer;clock;inbox;")),
			costing(500*ms, interval("set;request;schedule;timer;clock;home;"), interval("set;request;schedule;timer;debounce;home;"))},
		"one with no stack is not remembered, since all would match it": {
			costing(second, clock("f", "", second), timerOf("f", "search;", second)),
			costing(0, clock("f", "search;", second), timerOf("f", "search;", second))},
		"a new page's timer whose callback calls what set it is a clock from the start": {
			costing(0).then(fresh, recurring(timerOf("f", "tick;", second))),
			costing(second).then(fresh, timerOf("f", "tick;", second))},
		"but not a faster one": {
			costing(500*ms).then(fresh, recurring(tick)),
			costing(0).then(fresh, recurring(timerOf("f", "tick;", 950*ms)))},
		"nor one that an action sets": {
			costing(second, recurring(timerOf("f", "tick;", second))),
			costing(0).then(fresh, recurring(timerOf("f", "tick;", second)))},
		"a long timer that has twice come to nothing is left alone": {
			costing(0).then(silent, long, long, long),
			costing(2*second).then(silent, long, long)},
		"but not one that has ever changed the page": {
			costing(2*second).then(answers, long).then(silent, long, long, long, long),
			costing(0).then(answers, timerOf("g", "search;", 2*second)).then(silent, long, long, long)},
	} {
		for side, v := range map[string]visit{"needs": c.needs, "spares": c.spares} {
			t.Run(rule+"/"+side, func(t *testing.T) {
				memory := new(settle.Memory)
				var cost time.Duration
				for _, a := range v.actions {
					a.page.start(job{}, a.work)
					if _, err := (settle.Waiter{Clock: &a.page, Memory: memory}).Action(t.Context(), a.page.probe); err != nil {
						t.Fatal(err)
					}
					cost = a.page.now
				}
				if cost < v.cost || cost > v.cost+4*frame {
					t.Errorf("waited %v, want %v", cost, v.cost)
				}
			})
		}
	}
}

// cleared returns a timer that ends as soon as it is set.
func cleared(j job) job {
	j.takes = 0
	return j
}
