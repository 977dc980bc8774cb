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
