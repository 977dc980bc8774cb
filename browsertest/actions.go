package browsertest

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/refs"
)

// Effects returns what the latest action has caused beside the page: downloads,
// dialogs, toasts that have gone again, a new tab.
func (p *Page) Effects() browser.Effects { return p.place.effects }

// Do runs any step that names no element, such as a scroll or a resize.
func (p *Page) Do(step browser.Step) {
	p.t.Helper()
	defer p.handling(step.Text + step.Key)()
	p.once(nil, func() error {
		if err := p.run(p.insisting(decode(step))); err != nil {
			return fmt.Errorf("%s: %w", step.Action, err)
		}
		if p.place.tab != nil && (step.Action == "switch_tab" || step.Action == "open_tab") {
			_, p.place.tab = p.strip()
		}
		return nil
	})
}

func decode(step browser.Step) action.Action {
	return action.Wire[browser.LoadState, browser.Direction](step).Decode()
}

func (p *Page) insisting(a action.Action) action.Action {
	return action.Insisting{Action: a, Patience: p.actionLimit()}
}

// run runs an action in the current tab, and takes in its result.
func (p *Page) run(a action.Action) error {
	known, current := p.strip()
	view, err := p.engine().Act(p.ctx, a)
	if err != nil {
		return err
	}
	if current == nil { // the first action opens the first tab
		known, current = p.strip()
	}
	p.place.effects, p.place.acted, p.place.known = view.Effects, current, known
	p.asked = p.asked || slices.ContainsFunc(view.Dialogs, func(d refs.Dialog) bool { return d.Type == "beforeunload" })
	if view.OpenDialog == nil {
		p.keepClock()
		p.keepLikeness()
	}
	return nil
}

// Goto loads a URL, which may be relative to the first one opened.
func (p *Page) Goto(url string) {
	p.t.Helper()
	p.Do(browser.Step{Action: "navigate", URL: p.resolve(url)})
}

// Back goes back in the tab's history.
func (p *Page) Back() {
	p.t.Helper()
	p.Do(browser.Step{Action: "back"})
}

// Forward goes forward in the tab's history.
func (p *Page) Forward() {
	p.t.Helper()
	p.Do(browser.Step{Action: "forward"})
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.Do(browser.Step{Action: "reload"})
}

// Press presses a key or chord on whatever has the focus.
func (p *Page) Press(key string) {
	p.t.Helper()
	p.Do(browser.Step{Action: "press", Key: key})
}

// AnswerDialog answers the confirm or prompt dialog that is open.
func (p *Page) AnswerDialog(accept bool, text string) {
	p.t.Helper()
	p.Do(browser.Step{Action: "dialog", Accept: accept, Text: text})
}

// Stay runs actions that would leave the page, and chooses to stay when that asks by beforeunload.
// It fails if the page does not ask. Otherwise a test always leaves.
func (p *Page) Stay(leave func()) {
	p.t.Helper()
	setStaying := func(stay bool) error {
		return p.engine().Change(p.ctx, "", func(_ context.Context, w *drive.Window) error {
			w.SetStaying(stay)
			return nil
		})
	}
	p.asked = false
	p.once(nil, func() error { return setStaying(true) })
	defer setStaying(false) //nolint:errcheck // the next call has it
	if leave(); !p.asked {
		p.fail(nil, errors.New("the page has not asked whether to stay; a browser lets it only after some input"))
	}
}

// ClearCookies removes all the user's cookies.
func (p *Page) ClearCookies() {
	p.t.Helper()
	p.once(nil, func() error { return p.session.ClearCookies(p.ctx) })
}

// AtOnce returns a locator whose actions do not wait for their effects, so that a spinner can be asserted.
func (l *Locator) AtOnce() *Locator {
	next := *l
	next.atOnce = true
	return &next
}

// An aim returns the element that an action on a match is for, or why that must wait.
type aim func(drive.Match) (drive.Match, error)

func atControl(m drive.Match) (drive.Match, error) { return controlOf(m), nil }

func atItself(m drive.Match) (drive.Match, error) { return m, nil }

// underMouse keeps to the match where it can, since a part of a control may do something of its own.
func underMouse(m drive.Match) (drive.Match, error) {
	if m.PassesMouse {
		return controlOf(m), nil
	}
	return m, nil
}

func whenEnabled(m drive.Match) (drive.Match, error) {
	if m.Control != nil && slices.Contains(m.Control.States, "disabled") {
		return m, fmt.Errorf("its %s is disabled", m.Control.Role)
	}
	return underMouse(m)
}

func aimOf(actionName string) aim {
	switch actionName {
	case "fill", "type", "press", "upload":
		return atControl
	case "click", "hold", "drag":
		return whenEnabled
	case "hover":
		return underMouse
	}
	return atItself
}

// act runs the action that on returns for the ref of an element.
func (l *Locator) act(at aim, on func(ref string) action.Action) {
	l.page.t.Helper()
	l.with(func(m drive.Match) error {
		l.page.t.Helper()
		if l.negated {
			return final{errors.New("an action cannot follow Not")}
		}
		m, err := at(m)
		if err != nil {
			return err
		}
		a := l.page.insisting(on(m.Ref))
		if l.atOnce {
			a = action.AtOnce{Action: a}
		}
		return finalUnlessReplaced(l.page.run(a))
	})
}

// finalUnlessReplaced has only an element that was replaced tried again, and never after input: see [Page.eventually].
func finalUnlessReplaced(err error) error {
	if err == nil || errors.Is(err, browser.ErrRefNotFound) {
		return err
	}
	return final{err}
}

// Do runs any step with the match as its ref: select_text, click_at, scroll and so on.
func (l *Locator) Do(step browser.Step) {
	l.page.t.Helper()
	defer l.page.handling(step.Text + step.Key)()
	l.act(aimOf(step.Action), func(ref string) action.Action {
		step.Ref = ref
		return decode(step)
	})
}

// Click clicks the match.
func (l *Locator) Click(opts ...browser.ClickOption) {
	l.page.t.Helper()
	step := browser.Step{Action: "click"}
	for _, apply := range opts {
		apply(&step)
	}
	l.Do(step)
}

// Check clicks a checkbox, or whatever else can be checked, unless it is, and fails if that has not checked it.
func (l *Locator) Check() {
	l.page.t.Helper()
	l.setChecked(true)
}

// Uncheck is the opposite of [Locator.Check].
func (l *Locator) Uncheck() {
	l.page.t.Helper()
	l.setChecked(false)
}

func (l *Locator) setChecked(want bool) {
	l.page.t.Helper()
	before := read(l, checkableOf)
	isDone := func(m drive.Match) bool {
		return slices.Contains(m.States, "checked") == want && !slices.Contains(m.States, "mixed")
	}
	if isDone(before) {
		return
	}
	l.act(atControl, func(ref string) action.Action { return action.Click{Ref: ref} })
	if l.page.place.effects.OpenDialog != nil || l.atOnce {
		return
	}
	// A list may drop the row, or put another in its place.
	l.page.eventually(l, func() error {
		matches, _, err := l.matches(drive.All)
		if slices.ContainsFunc(matches, func(m drive.Match) bool { return controlOf(m).Ref == before.Ref && !isDone(controlOf(m)) }) {
			return errors.New("the click has not changed it")
		}
		return err
	})
}

// checkableOf returns the match's control, if that can be checked.
func checkableOf(m drive.Match) (drive.Match, error) {
	if m = controlOf(m); !m.Checkable {
		return m, fmt.Errorf("a %s cannot be checked", m.Role)
	}
	return m, nil
}

// Fill replaces the match's value.
func (l *Locator) Fill(text string) {
	l.page.t.Helper()
	l.Do(browser.Step{Action: "fill", Text: text})
}

// Select waits for an option of a select or a drop-down, and picks it. It goes by its label, or else its value.
func (l *Locator) Select(label string) {
	l.page.t.Helper()
	l.Fill(label)
}

// Type is like [Locator.Fill], key by key.
func (l *Locator) Type(text string) {
	l.page.t.Helper()
	l.Do(browser.Step{Action: "fill", Text: text, Slowly: true})
}

// TypeAtCaret types key by key, and keeps the text that is there and not selected.
func (l *Locator) TypeAtCaret(text string) {
	l.page.t.Helper()
	l.Do(browser.Step{Action: "type", Text: text})
}

// Press presses a key or chord on the match.
func (l *Locator) Press(key string) {
	l.page.t.Helper()
	l.Do(browser.Step{Action: "press", Key: key})
}

// Hover moves the mouse onto the match.
func (l *Locator) Hover() {
	l.page.t.Helper()
	l.Do(browser.Step{Action: "hover"})
}

// DragTo drags the match onto that of target.
func (l *Locator) DragTo(target *Locator) {
	l.page.t.Helper()
	l.act(whenEnabled, func(ref string) action.Action {
		l.page.t.Helper()
		return action.Drag{Ref: ref, To: read(target, underMouse).Ref}
	})
}

// Upload gives the match files from the package's folder or a temporary one.
func (l *Locator) Upload(paths ...string) {
	l.page.t.Helper()
	l.Do(browser.Step{Action: "upload", Paths: paths})
}

// Focus gives the match the focus.
func (l *Locator) Focus() {
	l.page.t.Helper()
	l.act(atControl, func(ref string) action.Action { return action.Focus{Ref: ref} })
}

// Blur takes the focus from the match.
func (l *Locator) Blur() {
	l.page.t.Helper()
	l.act(atControl, func(ref string) action.Action { return action.Focus{Ref: ref, Away: true} })
}
