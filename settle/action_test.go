package settle_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/browser/browser/settle"
)

const (
	ms    = time.Millisecond
	frame = 16 * ms
)

// A job is work in a simulated page: it ends after a time, and then starts more.
type job struct {
	settle.Work
	takes time.Duration
	then  func(round int) []job
	ends  time.Duration
	round int
}

// A page is a fake probe and a fake clock. Each probe takes a frame.
type page struct {
	now     time.Duration
	open    []job
	journal settle.Journal
	lastID  int
	grows   bool
}

func (p *page) Now() time.Time { return time.Time{}.Add(time.Hour + p.now) }

func (p *page) After(d time.Duration) <-chan time.Time {
	p.now += d
	done := make(chan time.Time)
	close(done)
	return done
}

func (p *page) start(parent job, jobs ...job) {
	for _, j := range jobs {
		p.lastID++
		j.ID, j.Parent, j.ends, j.round = p.lastID, parent.ID, parent.ends+j.takes, parent.round+1
		p.open, p.journal.Started = append(p.open, j), append(p.journal.Started, j.Work)
	}
}

func (p *page) probe(context.Context) (settle.Activity, error) {
	p.now += frame
	for i := 0; i < len(p.open); i++ {
		if j := p.open[i]; j.ends <= p.now {
			p.open, i = slices.Delete(p.open, i, i+1), i-1
			if j.then != nil {
				p.start(j, j.then(j.round)...)
			}
		}
	}
	journal := p.journal
	journal.Changed, journal.Grew, p.journal.Started = p.grows, p.grows, nil
	for _, j := range p.open {
		journal.Open = append(journal.Open, j.ID)
	}
	return settle.Activity{Documents: []settle.Journal{journal}}, nil
}

func work(kind settle.Kind, site string, takes time.Duration, then ...job) job {
	j := job{Work: settle.Work{Kind: kind, Site: site}, takes: takes, then: func(int) []job { return then }}
	if kind == settle.Timer || kind == settle.Interval || kind == settle.Animation {
		j.Delay = takes
	}
	return j
}

// loop runs steps in turn, so many times, or forever if that is 0.
func loop(times int, steps ...job) job {
	for i := range steps {
		steps[i].then = func(round int) []job {
			if round == times*len(steps) {
				return nil
			}
			return steps[(i+1)%len(steps):][:1]
		}
	}
	return steps[0]
}

func TestActionWaitsForCausesAndNotForNoise(t *testing.T) {
	const timer, request, task = settle.Timer, settle.Request, settle.Task
	for name, c := range map[string]struct {
		page     page
		work     []job
		from, to time.Duration
	}{
		"nothing":                {to: frame},
		"a debounced fetch":      {work: []job{work(timer, "a", 300*ms, work(request, "/q", 2000*ms, work(task, "", 5*ms)))}, from: 2305 * ms, to: 2350 * ms},
		"a toast":                {work: []job{work(timer, "a", 3000*ms), work(settle.Animation, "", 3000*ms)}, to: frame},
		"a hover's colour":       {work: []job{{Work: settle.Work{Kind: settle.Animation, Delay: 400 * ms, Cosmetic: true}, takes: 400 * ms}}, to: frame},
		"a carousel":             {work: []job{{Work: settle.Work{Kind: settle.Animation, Delay: 400 * ms, Earlier: true}, takes: 400 * ms}}, to: frame},
		"a transition":           {work: []job{work(settle.Animation, "", 400*ms)}, from: 400 * ms, to: 440 * ms},
		"polling":                {work: []job{loop(0, work(request, "/p", 20*ms), work(timer, "a", 200*ms))}, to: 750 * ms},
		"a long poll":            {work: []job{loop(0, work(request, "/p", 100*ms))}, to: 800 * ms},
		"a clock":                {work: []job{work(timer, "tick;main;", 500*ms, loop(0, work(timer, "tick;", 500*ms)))}, to: 550 * ms},
		"an interval at load":    {page: page{journal: settle.Journal{New: true}}, work: []job{loop(0, work(settle.Interval, "a", 300*ms))}, to: frame},
		"a quick one":            {page: page{journal: settle.Journal{New: true}}, work: []job{loop(0, work(settle.Interval, "a", 40*ms))}, from: 560 * ms, to: 650 * ms},
		"one beside a request":   {work: []job{work(request, "/a", 1500*ms), loop(0, work(settle.Interval, "a", 100*ms))}, from: 1600 * ms, to: 1900 * ms},
		"an answer in two parts": {work: []job{work(settle.Reply, "a", 50*ms, work(settle.Sequel, "", 150*ms, work(settle.Sequel, "", time.Hour)))}, from: 400 * ms, to: 460 * ms},
		"a late part, if busy":   {page: page{journal: settle.Journal{Busy: true}}, work: []job{work(settle.Reply, "a", 900*ms, work(settle.Sequel, "", 1500*ms))}, from: 2400 * ms, to: 2450 * ms},
		"a frame loop":           {work: []job{loop(0, work(settle.Frame, "a", frame))}, to: 700 * ms},
		"slices that yield":      {work: []job{loop(200, work(task, "", 10*ms))}, from: 2000 * ms, to: 2050 * ms},
		"slices that add rows":   {page: page{grows: true}, work: []job{loop(150, work(settle.Frame, "a", frame))}, from: 2400 * ms, to: 2450 * ms},
		"a stream":               {page: page{grows: true}, work: []job{loop(0, work(settle.Reply, "a", 50*ms))}, to: 750 * ms},
		"a reply that never is":  {work: []job{work(settle.Reply, "a", time.Hour)}, to: 450 * ms},
		"a frame on either side": {work: []job{work(settle.Frame, "a", frame, work(request, "/a", 900*ms, work(settle.Frame, "a", frame, work(request, "/b", 500*ms))))}, from: 1432 * ms, to: 1480 * ms},
		"a list read twice":      {work: []job{work(request, "/l", 700*ms, work(request, "/save", 700*ms, work(request, "/l", 700*ms)))}, from: 2100 * ms, to: 2150 * ms},
		"what a long timer does": {work: []job{work(request, "/a", 1300*ms), work(timer, "a", 1200*ms, work(request, "/b", 3000*ms))}, from: 1300 * ms, to: 1350 * ms},
	} {
		p := &c.page
		p.start(job{}, c.work...)
		if pending, err := settle.Action(t.Context(), p, p.probe); err != nil || pending != nil || p.now < c.from || p.now > c.to {
			t.Errorf("%s: waited %v, want %v to %v (%v, %v)", name, p.now, c.from, c.to, pending, err)
		}
	}
}

func TestWhatIsLeftUnfinishedIsTold(t *testing.T) {
	const timer, request = settle.Timer, settle.Request
	poll := loop(0, work(timer, "a", 200*ms), work(request, "/job", 20*ms))
	reply := func(sequels job) job { return work(settle.Reply, "a", 20*ms, sequels) }
	for name, c := range map[string]struct {
		page page
		work job
		want string
	}{
		"a few words and a timer":   {page{journal: settle.Journal{Terse: true}}, work(timer, "a", 1500*ms), "[the action set a timer of 1.5s]"},
		"more than that":            {page{}, work(timer, "a", 1500*ms), "[]"},
		"a few words and a poll":    {page{journal: settle.Journal{Terse: true}}, poll, "[the action began to poll a server]"},
		"a few words and a clock":   {page{journal: settle.Journal{Terse: true}}, loop(0, work(timer, "a", 200*ms)), "[]"},
		"a page of a few words":     {page{journal: settle.Journal{New: true, Terse: true}}, poll, "[the page shows only a few words, and keeps polling]"},
		"one message":               {page{grows: true}, reply(work(settle.Sequel, "", time.Hour)), "[]"},
		"one that says it is busy":  {page{journal: settle.Journal{Busy: true}}, reply(work(settle.Sequel, "", time.Hour)), "[the page shows that it is busy]"},
		"messages that go on":       {page{grows: true}, reply(loop(0, work(settle.Sequel, "", 100*ms))), "[messages are still arriving]"},
		"those that have stopped":   {page{grows: true}, work(request, "/a", 0, work(request, "/b", 2000*ms), reply(work(settle.Sequel, "", 700*ms, work(settle.Sequel, "", time.Hour)))), "[]"},
		"those that change nothing": {page{}, reply(loop(0, work(settle.Sequel, "", 100*ms))), "[]"},
	} {
		p := &c.page
		p.start(job{}, c.work)
		if outcome, err := (settle.Waiter{Clock: p}).Action(t.Context(), p.probe); err != nil || outcome.Pending != nil || fmt.Sprint(outcome.Unfinished) != c.want {
			t.Errorf("%s: got %q, %v", name, outcome, err)
		}
	}
}

func TestAFrameFollowsWorkThatEndedUnseen(t *testing.T) {
	for name, c := range map[string]struct {
		delay          time.Duration
		rounds, frames int
	}{
		"once": {0, 1, 2}, "without end": {0, 1000, 4}, "noise": {time.Minute, 1000, 1},
	} {
		p := &page{}
		_, err := settle.Action(t.Context(), p, func(context.Context) (settle.Activity, error) {
			var journal settle.Journal
			if p.now, p.lastID = p.now+frame, p.lastID+1; p.lastID <= c.rounds {
				journal.Started, journal.Late = []settle.Work{{ID: p.lastID, Kind: settle.Timer, Delay: c.delay}}, []int{p.lastID}
			}
			return settle.Activity{Documents: []settle.Journal{journal}}, nil
		})
		if err != nil || p.lastID != c.frames {
			t.Errorf("%s: waited %d frames, want %d (%v)", name, p.lastID, c.frames, err)
		}
	}
}

func TestActionGivesUpAtItsLimit(t *testing.T) {
	hang := work(settle.Request, "/hang", time.Hour)
	hang.Label = "the request /hang"
	p := &page{}
	p.start(job{}, hang, hang)
	if pending, err := settle.Action(t.Context(), p, p.probe); err != nil || fmt.Sprint(pending) != "[the request /hang]" || p.now > settle.ActionLimit+frame {
		t.Errorf("got %v, %v after %v", pending, err, p.now)
	}
	broken := errors.New("broken")
	if _, err := settle.Action(t.Context(), p, func(context.Context) (settle.Activity, error) { return settle.Activity{}, broken }); !errors.Is(err, broken) {
		t.Errorf("got %v", err)
	}
}

func TestActionEndsJustAfterAnyFiniteTreeOfWork(t *testing.T) {
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 0))
		var tree func(depth int) ([]job, time.Duration)
		tree = func(depth int) (jobs []job, longest time.Duration) {
			for range r.IntN(5 - depth) {
				then, rest := tree(depth + 1)
				j := work([]settle.Kind{settle.Timer, settle.Request, settle.Task}[r.IntN(3)], fmt.Sprint(r.Uint64(), ";"), time.Duration(r.IntN(1000))*ms, then...)
				jobs, longest = append(jobs, j), max(longest, j.takes+rest)
			}
			return jobs, longest
		}
		jobs, longest := tree(0)
		p := &page{}
		p.start(job{}, append(jobs, work(settle.Timer, "toast", time.Minute), loop(0, work(settle.Interval, "clock", time.Second)))...)
		if pending, err := settle.Action(t.Context(), p, p.probe); err != nil || pending != nil || p.now < longest || p.now > longest+2*frame {
			t.Fatalf("seed %d: waited %v for work of %v (%v, %v)", seed, p.now, longest, pending, err)
		}
	}
}

func TestWhichLoadsAreWaitedFor(t *testing.T) {
	const never = settle.ActionLimit
	for name, c := range map[string]struct {
		load        settle.Load
		skipContent bool
		want        time.Duration
	}{
		"a navigation":                {load: settle.Load{Kind: settle.Navigation}, skipContent: true, want: never},
		"one that is only asked for":  {load: settle.Load{Kind: settle.Navigation, Unsure: true}, want: time.Second},
		"a frame":                     {load: settle.Load{Kind: settle.Content}, want: never},
		"a frame from before":         {load: settle.Load{Kind: settle.Content, Earlier: true}},
		"a frame that nobody wants":   {load: settle.Load{Kind: settle.Content}, skipContent: true},
		"a script that has arrived":   {load: settle.Load{Kind: settle.Code}, want: 40 * ms},
		"a refresh within the second": {load: settle.Load{Kind: settle.Refresh, Delay: time.Second}, want: 1200 * ms},
		"a later refresh":             {load: settle.Load{Kind: settle.Refresh, Delay: 2 * time.Second}},
	} {
		p := &page{}
		outcome, err := settle.Waiter{Clock: p, SkipContent: c.skipContent}.Action(t.Context(), func(context.Context) (settle.Activity, error) {
			p.now += frame
			c.load.Age = p.now
			return settle.Activity{Loads: []settle.Load{c.load}}, nil
		})
		if err != nil || p.now < c.want || p.now > c.want+2*frame || (len(outcome.Pending) > 0) != (c.want == never) {
			t.Errorf("%s: waited %v, want %v (%q, %v)", name, p.now, c.want, outcome, err)
		}
	}
}

func TestCodeThatArrivesDuringASlowProbeGetsAnother(t *testing.T) {
	p, probes := &page{}, 0
	_, err := settle.Action(t.Context(), p, func(context.Context) (settle.Activity, error) {
		p.now, probes = p.now+800*ms, probes+1
		return settle.Activity{Loads: []settle.Load{{Kind: settle.Code, Age: p.now - 700*ms}}}, nil
	})
	if err != nil || probes < 2 {
		t.Errorf("got %v after %d probes", err, probes)
	}
}

func TestCodeIsWaitedForUntilItHasRun(t *testing.T) {
	for runs, want := range map[time.Duration]time.Duration{700 * ms: 700 * ms, time.Hour: 2050 * ms} {
		p := &page{}
		_, err := settle.Action(t.Context(), p, func(context.Context) (settle.Activity, error) {
			p.now += frame
			return settle.Activity{Documents: []settle.Journal{{Unrun: p.now < runs}}, Loads: []settle.Load{{Kind: settle.Code, Age: p.now}}}, nil
		})
		if err != nil || p.now < want || p.now > want+2*frame {
			t.Errorf("waited %v, want %v (%v)", p.now, want, err)
		}
	}
}

func TestPoll(t *testing.T) {
	notYet := errors.New("not yet")
	for name, c := range map[string]struct {
		limit, takes  time.Duration
		doneAt, looks int
		want          error
	}{
		"done at once":    {limit: time.Second, looks: 1},
		"done later":      {limit: time.Second, doneAt: 3, looks: 4},
		"never done":      {limit: 100 * ms, doneAt: -1, looks: 4, want: notYet},
		"no time at all":  {takes: ms, doneAt: -1, looks: 2, want: notYet},
		"a look is heavy": {limit: time.Second, takes: 300 * ms, doneAt: -1, looks: 3, want: notYet},
	} {
		p, looks := &page{}, 0
		err := settle.Poll(t.Context(), p, c.limit, func(attempt int) (bool, error) {
			if p.now, looks = p.now+c.takes, looks+1; attempt == c.doneAt {
				return true, nil
			}
			return false, notYet
		})
		if !errors.Is(err, c.want) || looks != c.looks {
			t.Errorf("%s: got %v after %d looks", name, err, looks)
		}
	}
}

func TestNetworkIdle(t *testing.T) {
	if !settle.NetworkIdle([]string{"eventsource"}, 500*ms) || settle.NetworkIdle(nil, 499*ms) || settle.NetworkIdle([]string{"image"}, time.Hour) {
		t.Error("idle is half a second with nothing but event streams")
	}
}

func TestHandlersWaitsForShortWorkOnly(t *testing.T) {
	for name, c := range map[string]struct {
		work settle.Work
		want time.Duration
	}{
		"a move of the focus":     {settle.Work{Kind: settle.Timer, Delay: 50 * ms}, 50 * ms},
		"a debounce":              {settle.Work{Kind: settle.Timer, Delay: 300 * ms}, 0},
		"a request":               {settle.Work{Kind: settle.Request, Delay: 50 * ms}, 0},
		"a frame that never ends": {settle.Work{Kind: settle.Frame, Delay: time.Hour}, 150 * ms},
		"a chain of frames":       {settle.Work{Kind: settle.Frame, Parent: 1, Delay: 200 * ms}, 200 * ms},
		"a loop of them":          {settle.Work{Kind: settle.Frame, Parent: 1, Delay: time.Hour}, 250 * ms},
	} {
		p := &page{}
		err := settle.Handlers(t.Context(), p, settle.KeyPace, func(_ context.Context, first bool) ([]settle.Work, error) {
			if !first {
				p.now += frame
			}
			if p.now >= c.work.Delay {
				return nil, nil
			}
			return []settle.Work{c.work}, nil
		})
		if err != nil || p.now < c.want || p.now > c.want+frame {
			t.Errorf("%s: waited %v, want %v (%v)", name, p.now, c.want, err)
		}
	}
}
