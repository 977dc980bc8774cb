package tabs

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/notes"
	"github.com/browser/browser/provider"
)

type page struct {
	provider.Page
	id provider.PageID
}

func (p page) ID() provider.PageID { return p.id }

type script struct {
	provider.Script
	n int
}

// A rig feeds a state, a millisecond a step.
type rig struct {
	*State
	now    time.Time
	orders []Order
}

func newRig() *rig {
	return &rig{State: New(Rules{Width: 800, Height: 600, Notes: notes.New(line.Clip)}), now: time.Unix(1, 0)}
}

type step func(*rig)

func on(id provider.PageID, detail provider.Detail) step {
	return func(r *rig) { r.orders = append(r.orders, r.Apply(provider.Event{Page: id, Detail: detail}, r.now)...) }
}

func opens(id provider.PageID) step { return on(id, provider.PageOpened{Page: page{id: id}}) }

func goes(id provider.PageID, to provider.NavigationStep, url string) step {
	return on(id, provider.Navigation{Step: to, Frame: "top", Main: true, URL: url})
}

func begin(r *rig)   { r.orders = append(r.orders, r.Begin(r.now)...) }
func sending(r *rig) { r.Sending() }
func end(r *rig)     { r.End() }

func attended(is bool) step {
	return func(r *rig) { r.orders = append(r.orders, r.SetAttended(is)...) }
}

func (r *rig) play(steps ...step) {
	for _, s := range steps {
		r.now = r.now.Add(time.Millisecond)
		s(r)
	}
}

// describe words all that a caller could ask.
func (r *rig) describe() string {
	var parts []string
	for _, t := range r.All() {
		facts := t.Facts()
		text := fmt.Sprint(t.Page.ID(), "=", facts.URL)
		for _, flag := range []struct {
			holds bool
			word  string
		}{
			{t == r.Current(), "*"}, {facts.Crashed, " crashed"}, {facts.Nagging, " nagging"},
			{facts.Status != 0, " " + strconv.Itoa(facts.Status)}, {facts.Navigation.Started, " loading"},
		} {
			if flag.holds {
				text += flag.word
			}
		}
		parts = append(parts, text)
	}
	if t := r.Current(); t != nil {
		for _, load := range t.Loads(r.now) {
			parts = append(parts, "awaits "+load.Label)
		}
	}
	if d, open := r.Dialog(); open {
		parts = append(parts, "open "+d.Type)
	}
	for _, order := range r.orders {
		switch order := order.(type) {
		case Answer:
			parts = append(parts, fmt.Sprint("answer ", order.Accept))
		case Close:
			parts = append(parts, "close "+string(order.Page.ID()))
		case Stop:
			parts = append(parts, "stop")
		}
	}
	return strings.Join(slices.Compact(append(parts, r.rules.Notes.Take()...)), "; ")
}

func TestWhatEventsSay(t *testing.T) {
	const home, next = "http://a/", "http://b/"
	confirm, code := on("1", provider.Dialog{Type: "confirm", Message: "Sure?"}), on("1", provider.RequestStarted{ID: "r", URL: next, Type: "script"})
	for name, c := range map[string]struct {
		steps []step
		want  string
	}{
		"a page that is asked for": {[]step{goes("1", provider.Requested, next)}, `1=http://a/*; awaits the navigation to "http://b/"`},
		"the last page's end is not that of a request": {
			[]step{goes("1", provider.Requested, next), goes("1", provider.Stopped, "")}, `1=http://a/*; awaits the navigation to "http://b/"`},
		"a request that stays in the document": {[]step{goes("1", provider.Requested, home+"#x"), goes("1", provider.Moved, home+"#x")}, `1=http://a/#x*`},
		"a navigation that is given up":        {[]step{goes("1", provider.Started, next), goes("1", provider.Stopped, "")}, `1=http://a/*`},
		"a move while another page loads": {
			[]step{goes("1", provider.Started, next), goes("1", provider.Moved, home+"x")}, `1=http://a/x* loading; awaits the navigation to "http://b/"`},
		"a status": {[]step{
			on("1", provider.RequestStarted{ID: "r", URL: next, Main: true}), goes("1", provider.Committed, next), on("1", provider.RequestAnswered{ID: "r", Status: 404}),
		}, `1=http://b/* 404`},
		"a popup of the action's": {[]step{begin, on("1", provider.PopupRequested{URL: next}), opens("2")}, `1=http://a/; 2=about:blank*; awaits the navigation to "http://b/"`},
		"a popup on its way":      {[]step{begin, on("1", provider.PopupRequested{URL: next})}, `1=http://a/*; awaits a new tab`},
		"a popup that downloads":  {[]step{begin, on("1", provider.PopupRequested{URL: next}), on("", provider.Download{})}, `1=http://a/*`},
		"a popup by itself":       {[]step{opens("2")}, `1=http://a/*; 2=about:blank`},
		"a tab gives way to the one before": {
			[]step{opens("2"), begin, opens("3"), goes("3", provider.Committed, next), on("3", provider.PageClosed{})},
			`1=http://a/*; 2=about:blank; the tab at "http://b/" closed itself`},
		"a crash":                         {[]step{on("1", provider.PageCrashed{})}, `1=http://a/* crashed`},
		"the action's script":             {[]step{begin, code}, `1=http://a/*; awaits the script "http://b/"`},
		"an earlier script":               {[]step{code, begin}, `1=http://a/*`},
		"a script of the last document":   {[]step{begin, code, goes("1", provider.Committed, next)}, `1=http://b/*`},
		"a shared worker's script":        {[]step{begin, code, func(r *rig) { r.SharedWorkersStarted([]string{next}) }}, `1=http://a/*`},
		"an alert":                        {[]step{on("1", provider.Dialog{Type: "alert", Message: "Hi"})}, `1=http://a/*; answer true; alert dialog "Hi" was accepted`},
		"a dialog of the action's":        {[]step{begin, sending, confirm}, `1=http://a/*; open confirm`},
		"a dialog in the action's way":    {[]step{begin, confirm}, `1=http://a/* nagging; answer false; confirm dialog "Sure?" was dismissed`},
		"a dialog that was left open":     {[]step{confirm, begin}, `1=http://a/*; answer false; confirm dialog "Sure?" was dismissed`},
		"a dialog of the page that loads": {[]step{begin, goes("1", provider.Committed, next), confirm}, `1=http://b/*; open confirm`},
		"a storm of dialogs": {slices.Repeat([]step{on("1", provider.Dialog{Type: "alert"})}, stormSize),
			`1=http://a/* nagging; answer true; stop; answer true; alert dialog "" was accepted; ` +
				`PAGE_UNRESPONSIVE: a script opened dialog after dialog and was stopped; the page may be broken`},
		"an alert for a person":       {[]step{attended(true), on("1", provider.Dialog{Type: "alert"})}, `1=http://a/*; open alert`},
		"an alert that a person left": {[]step{attended(true), on("1", provider.Dialog{Type: "alert"}), attended(false)}, `1=http://a/*; answer true; alert dialog "" was accepted`},
		"a popup for a person":        {[]step{attended(true), opens("2")}, `1=http://a/; 2=about:blank*`},
		"a file from a person":        {[]step{attended(true), on("1", provider.FileChooser{Input: "7"})}, `1=http://a/*; the page has asked for a file, which only the agent can give`},
		"a file chooser":              {[]step{on("1", provider.FileChooser{Input: "7"})}, `1=http://a/*; the page asks for a file; use upload on the same element`},
		"one huge message":            {[]step{on("1", provider.Console{Text: strings.Repeat("x", 2e7)})}, `1=http://a/*`},
		"a flood": {slices.Repeat([]step{on("1", provider.Console{Text: strings.Repeat("x", 1e6)})}, 11),
			`close 1; the tab at "http://a/" flooded the console and was closed; its page, history and refs are lost, cookies are kept`},
	} {
		r := newRig()
		r.play(begin, opens("1"), goes("1", provider.Committed, home), end)
		r.play(c.steps...)
		if got := r.describe(); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func TestPopupsCannotKeepOurOwnTabOut(t *testing.T) {
	r := newRig()
	for i := range Limit + 1 {
		r.play(opens(provider.PageID(strconv.Itoa(i))))
	}
	r.Reserve()
	r.play(opens("ours"))
	if ours := r.Claim(page{id: "ours"}); len(r.orders) != 1 || ours == nil || r.Current() != ours {
		t.Errorf("got the orders %v and the tab %v", r.orders, ours)
	}
}

func TestADocumentLastsUntilItsFrameMovesOn(t *testing.T) {
	for name, c := range map[string]struct {
		step        step
		main, child bool
	}{
		"a move within the document": {goes("1", provider.Moved, "http://a/#x"), true, true},
		"the frame's next page":      {on("1", provider.Navigation{Step: provider.Committed, Frame: "child"}), true, false},
		"the frame's next script":    {func(r *rig) { r.All()[0].Document("child", script{n: 3}) }, true, false},
		"the frame's removal":        {func(r *rig) { r.All()[0].KeepFrames(nil) }, true, false},
		"the tab's next page":        {goes("1", provider.Committed, "http://b/"), false, false},
		"the tab's end":              {on("1", provider.PageClosed{}), false, false},
	} {
		r := newRig()
		r.play(opens("1"))
		tab := r.All()[0]
		main, child := tab.Document(MainFrame, script{n: 1}), tab.Document("child", script{n: 2})
		if r.play(c.step); tab.Shows(MainFrame, main) != c.main || tab.Shows("child", child) != c.child {
			t.Errorf("%s: want the documents to last: %v and %v", name, c.main, c.child)
		}
	}
}

func TestAnyOrderOfEventsLeavesTheStateConsistent(t *testing.T) {
	for seed := range uint64(300) {
		random, r := rand.New(rand.NewPCG(seed, 0)), newRig()
		var everOpen []*Tab
		dialogs, taken, lastDocument := map[string]*Tab{}, map[string]bool{}, 0
		for n := range 200 {
			// Events may name a page that has closed, or none.
			id, fresh := provider.PageID(strconv.Itoa(random.IntN(n+1)/8*8)), provider.PageID(strconv.Itoa(n))
			request, frame := strconv.Itoa(random.IntN(5)), provider.FrameID(strconv.Itoa(random.IntN(3)))
			steps := []step{
				begin, sending, end, opens(fresh), on(id, provider.PageClosed{}), on(id, provider.PageCrashed{}),
				on(id, provider.PopupRequested{URL: "http://p/"}), on(id, provider.Download{}),
				on(id, provider.Navigation{Step: provider.NavigationStep(random.IntN(5)), Frame: frame, Main: frame == "0", URL: "http://a/"}),
				on(id, provider.RequestStarted{ID: request, URL: "http://a/", Type: "script", Main: random.IntN(2) == 0}),
				on(id, provider.RequestAnswered{ID: request, Status: 200}), on(id, provider.RequestEnded{ID: request}),
				func(r *rig) {
					dialogs[string(fresh)] = r.strip.byID(id)
					on(id, provider.Dialog{Type: []string{"alert", "confirm"}[random.IntN(2)], Message: string(fresh)})(r)
				},
				func(r *rig) {
					if d, ok := r.TakeDialog(); ok {
						taken[d.Message] = true
					}
				},
			}
			if len(everOpen) > 0 {
				tab := everOpen[random.IntN(len(everOpen))]
				steps = append(steps, func(*rig) { tab.MakeCurrent() }, func(*rig) { tab.Forget() }, func(*rig) { tab.MoveBack(0) }, func(*rig) {
					last := lastDocument
					if lastDocument = tab.Document(frame, script{n: n}); lastDocument <= last {
						t.Fatalf("seed %d: the document %d follows %d", seed, lastDocument, last)
					}
				})
			}
			chosen := steps[random.IntN(len(steps))]
			if n%8 == 0 {
				chosen = opens(fresh)
			}
			r.play(chosen)
			if tab := r.strip.byID(fresh); tab != nil {
				everOpen = append(everOpen, tab)
			}
			if broken := r.brokenRule(everOpen, dialogs, taken); broken != "" {
				t.Fatalf("seed %d, step %d: %s", seed, n, broken)
			}
		}
	}
}

// brokenRule checks the rules in the package's comment.
func (r *rig) brokenRule(everOpen []*Tab, dialogs map[string]*Tab, taken map[string]bool) string {
	held := []*Tab{r.strip.current}
	outcomes := map[string]int{}
	for _, d := range r.dialogs {
		held = append(held, d.Tab)
		outcomes[d.Message]++
	}
	for at := range maps.Keys(r.documents.shown) {
		held = append(held, at.tab)
	}
	for _, request := range r.requests.open {
		held = append(held, request.tab)
	}
	for _, order := range r.orders {
		if answer, ok := order.(Answer); ok {
			outcomes[answer.Dialog.Message]++
		}
	}
	for _, t := range everOpen {
		if t.Facts().Closed != (t.Index() < 0) || t.Facts().Closed && slices.Contains(held, t) {
			return "a closed tab is still held"
		}
	}
	for message, t := range dialogs {
		if taken[message] {
			outcomes[message]++
		}
		if count := outcomes[message]; count > 1 || count == 0 && (t == nil || !t.Facts().Closed) {
			return fmt.Sprintf("a dialog has %d outcomes", count)
		}
	}
	if len(r.All()) > Limit {
		return "there are too many tabs"
	}
	return ""
}

func TestAChooserSaysWhatUploadsNeed(t *testing.T) {
	list := notes.New(line.Clip)
	New(Rules{Notes: list, NoUploads: true}).Apply(provider.Event{Detail: provider.FileChooser{Input: "7"}}, time.Time{})
	if got := strings.Join(list.Take(), ""); !strings.Contains(got, "--upload-dir") {
		t.Error(got)
	}
}
