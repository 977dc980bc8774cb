package browsertest

import (
	"errors"
	"fmt"
	"slices"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/action"
	"github.com/browser/browser/internal/drive"
)

// Effects returns what the latest action has caused beside the page: downloads,
// dialogs, toasts that have gone again, a new tab.
func (p *Page) Effects() browser.Effects { return p.effects }

// Do runs any step that names no element, such as a scroll or a resize.
func (p *Page) Do(step browser.Step) {
	p.t.Helper()
	defer p.handling(step.Text + step.Key)()
	if err := p.acted(p.session.Do(p.ctx, step)); err != nil {
		p.fail(nil, fmt.Errorf("%s: %w", step.Action, err))
	}
}

// acted takes in the result of an action.
func (p *Page) acted(view *browser.Snapshot, err error) error {
	if err != nil {
		return err
	}
	p.effects = view.Effects
	if view.OpenDialog == nil {
		p.keepClock(view.URL)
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

// SwitchTab makes a tab the current one, counting from 0. A tab that an action opens becomes so by itself.
func (p *Page) SwitchTab(index int) {
	p.t.Helper()
	p.Do(browser.Step{Action: "switch_tab", Index: index})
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

// AtOnce returns a locator whose actions do not wait for their effects, so that a spinner can be asserted.
func (l *Locator) AtOnce() *Locator {
	next := *l
	next.atOnce = true
	return &next
}

// act runs the action that on returns for the match's ref.
func (l *Locator) act(on func(ref string) action.Action) {
	l.page.t.Helper()
	l.with(func(m drive.Match) error {
		l.page.t.Helper()
		if l.negated {
			return final{errors.New("an action cannot follow Not")}
		}
		a := on(m.Ref)
		if l.atOnce {
			a = action.AtOnce{Action: a}
		}
		err := l.page.acted(l.page.engine().Act(l.page.ctx, a))
		// Only an element that was replaced is tried again, and never after input: see eventually.
		if err == nil || errors.Is(err, browser.ErrRefNotFound) {
			return err
		}
		return final{err}
	})
}

// Do runs any step with the match as its ref: type at the caret, select_text, click_at and so on.
func (l *Locator) Do(step browser.Step) {
	l.page.t.Helper()
	defer l.page.handling(step.Text + step.Key)()
	l.act(func(ref string) action.Action {
		step.Ref = ref
		return action.Wire[browser.LoadState, browser.Direction](step).Decode()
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

// Check clicks a checkbox, radio button or switch unless it is checked, and fails if that has not checked it.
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
	var before drive.Match
	l.with(func(m drive.Match) error {
		if before = m; !slices.Contains([]string{"checkbox", "radio", "switch", "menuitemcheckbox", "menuitemradio"}, m.Role) {
			return final{fmt.Errorf("a %s cannot be checked", m.Role)}
		}
		return nil
	})
	isDone := func(m drive.Match) bool {
		return slices.Contains(m.States, "checked") == want && !slices.Contains(m.States, "mixed")
	}
	if isDone(before) {
		return
	}
	l.Click()
	if l.page.effects.OpenDialog != nil || l.atOnce {
		return
	}
	// A list may drop the row, or put another in its place.
	l.page.eventually(l, func() error {
		matches, _, err := l.matches()
		if slices.ContainsFunc(matches, func(m drive.Match) bool { return m.Ref == before.Ref && !isDone(m) }) {
			return errors.New("the click has not changed it")
		}
		return err
	})
}

// Fill replaces the match's value.
func (l *Locator) Fill(text string) {
	l.page.t.Helper()
	l.Do(browser.Step{Action: "fill", Text: text})
}

// Select picks an option of a select by its label.
func (l *Locator) Select(label string) {
	l.page.t.Helper()
	l.Fill(label)
}

// Type is like [Locator.Fill], key by key.
func (l *Locator) Type(text string) {
	l.page.t.Helper()
	l.Do(browser.Step{Action: "fill", Text: text, Slowly: true})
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
	l.act(func(ref string) action.Action {
		l.page.t.Helper()
		return action.Drag{Ref: ref, To: target.Ref()}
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
	l.act(func(ref string) action.Action { return action.Focus{Ref: ref} })
}

// Blur takes the focus from the match.
func (l *Locator) Blur() {
	l.page.t.Helper()
	l.act(func(ref string) action.Action { return action.Focus{Ref: ref, Away: true} })
}
