package browsertest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/line"
)

// A Locator finds elements anew each time it is used. Its actions and assertions,
// other than ExpectCount and ExpectHidden, need exactly one match.
//
// Names, labels and texts match in full if any element does, and else in part,
// whatever their case.
type Locator struct {
	page  *Page
	query browser.Query
	nth   int // or -1 for all
	name  string
}

func (p *Page) locate(query browser.Query, format string, args ...any) *Locator {
	return &Locator{page: p, query: query, nth: -1, name: fmt.Sprintf(format, args...)}
}

// Role finds what shows with an ARIA role, and with an accessible name unless that is empty.
func (p *Page) Role(role, name string) *Locator {
	return p.locate(browser.Query{Role: role, Name: name}, "Role(%q, %q)", role, name)
}

// Label finds a control by its label, aria-label or placeholder.
func (p *Page) Label(text string) *Locator {
	return p.locate(browser.Query{Label: text}, "Label(%q)", text)
}

// Text finds the innermost elements that show a text.
func (p *Page) Text(text string) *Locator {
	return p.locate(browser.Query{Text: text}, "Text(%q)", text)
}

// CSS finds elements, hidden ones too, by a selector that sees into open shadow roots.
func (p *Page) CSS(selector string) *Locator {
	return p.locate(browser.Query{CSS: selector}, "CSS(%q)", selector)
}

// Nth picks one of the first 200 matches, counting from 0.
func (l *Locator) Nth(index int) *Locator {
	if index < 0 {
		l.page.t.Helper()
		l.page.t.Fatalf("%s.Nth(%d): the index counts from 0", l.name, index)
	}
	return &Locator{page: l.page, query: l.query, nth: index, name: fmt.Sprintf("%s.Nth(%d)", l.name, index)}
}

func (l *Locator) all() ([]browser.Match, int, error) {
	matches, count, err := l.page.session.Query(l.page.ctx, l.query)
	switch {
	case l.nth < 0:
		return matches, count, err
	case l.nth >= len(matches):
		return nil, 0, err
	}
	return matches[l.nth : l.nth+1], 1, err
}

var errNoMatch = errors.New("nothing matches")

func (l *Locator) one() (browser.Match, error) {
	matches, count, err := l.all()
	switch {
	case err != nil:
		return browser.Match{}, err
	case count == 0:
		return browser.Match{}, errNoMatch
	case count == 1:
		return matches[0], nil
	}
	var list strings.Builder
	for i, m := range matches[:min(len(matches), 10)] {
		fmt.Fprintf(&list, "\n  %d: %s %q", i, m.Role, line.Clip(cmp.Or(m.Name, m.Text), 80))
	}
	return browser.Match{}, final{fmt.Errorf("%d elements match; be more exact, or use Nth:%s", count, &list)}
}

// expect retries a check of the one match.
func (l *Locator) expect(check func(browser.Match) error) {
	l.page.t.Helper()
	l.page.eventually(l, func() error {
		match, err := l.one()
		if err != nil {
			return err
		}
		return check(match)
	})
}

func (l *Locator) act(step browser.Step) {
	l.page.t.Helper()
	l.expect(func(m browser.Match) error {
		step.Ref = m.Ref
		_, err := l.page.session.Do(l.page.ctx, step)
		// Only an element that was replaced before any input was sent is tried again.
		if err == nil || errors.Is(err, browser.ErrRefNotFound) {
			return err
		}
		return final{err}
	})
}

// Ref returns the match's ref, for [Page.Session].
func (l *Locator) Ref() (ref string) {
	l.page.t.Helper()
	l.expect(func(m browser.Match) error {
		ref = m.Ref
		return nil
	})
	return ref
}

// Click clicks the match.
func (l *Locator) Click(opts ...browser.ClickOption) {
	l.page.t.Helper()
	step := browser.Step{Action: "click"}
	for _, apply := range opts {
		apply(&step)
	}
	l.act(step)
}

// Fill replaces the match's value. A select takes an option's label.
func (l *Locator) Fill(text string) {
	l.page.t.Helper()
	l.act(browser.Step{Action: "fill", Text: text})
}

// Type is like [Locator.Fill], key by key.
func (l *Locator) Type(text string) {
	l.page.t.Helper()
	l.act(browser.Step{Action: "fill", Text: text, Slowly: true})
}

// Press presses a key or chord on the match.
func (l *Locator) Press(key string) {
	l.page.t.Helper()
	l.act(browser.Step{Action: "press", Key: key})
}

// Hover moves the mouse onto the match.
func (l *Locator) Hover() {
	l.page.t.Helper()
	l.act(browser.Step{Action: "hover"})
}

// Upload gives the match files from the package's folder or a temporary one.
func (l *Locator) Upload(paths ...string) {
	l.page.t.Helper()
	l.act(browser.Step{Action: "upload", Paths: paths})
}

func unless(holds bool, format string, args ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(format, args...)
}

// ExpectText waits until the text that the match shows contains want, spacing aside.
func (l *Locator) ExpectText(want string) {
	l.page.t.Helper()
	l.expect(func(m browser.Match) error {
		holds := strings.Contains(m.Text, line.Flatten(want)) && (want != "" || m.Text == "")
		return unless(holds, "the text is %q, want %q in it", line.Clip(m.Text, 500), want)
	})
}

// ExpectValue waits until the match's value is want. A select's is its option's label.
func (l *Locator) ExpectValue(want string) {
	l.page.t.Helper()
	l.expect(func(m browser.Match) error { return unless(m.Value == want, "the value is %q, want %q", m.Value, want) })
}

var knownStates = strings.Fields("busy checked collapsed current disabled expanded filled invalid mixed password pressed readonly required selected")

// ExpectState waits until the match has, or has not, a state as snapshots name
// it: "checked", "disabled", "expanded", "invalid", "pressed", "selected" and so on.
func (l *Locator) ExpectState(state string, want bool) {
	l.page.t.Helper()
	l.expect(func(m browser.Match) error {
		// A misspelt state would never be there, and so would pass for false.
		if !slices.Contains(knownStates, state) && !strings.Contains(state, "=") {
			return final{fmt.Errorf("the state %q is none of %s", state, strings.Join(knownStates, ", "))}
		}
		return unless(slices.Contains(m.States, state) == want, "the states are %q, want %s to be %v", m.States, state, want)
	})
}

// ExpectStyle waits until a CSS property of the match has a computed value, such as "rgb(0, 0, 0)".
func (l *Locator) ExpectStyle(property, want string) {
	l.page.t.Helper()
	l.expect(func(m browser.Match) error {
		readings, err := l.page.session.Measure(l.page.ctx, []string{m.Ref}, property)
		got := readings[m.Ref].Computed[property]
		return cmp.Or(err, unless(got == want, "%s is %q, want %q", property, got, want))
	})
}

// ExpectVisible waits until the match shows.
func (l *Locator) ExpectVisible() {
	l.page.t.Helper()
	l.expect(func(m browser.Match) error { return unless(m.Visible, "it is hidden") })
}

// ExpectHidden waits until no match shows, which includes there being none.
func (l *Locator) ExpectHidden() {
	l.page.t.Helper()
	l.page.eventually(l, func() error {
		matches, _, err := l.all()
		return cmp.Or(err, unless(!slices.ContainsFunc(matches, func(m browser.Match) bool { return m.Visible }), "it is visible"))
	})
}

// ExpectCount waits until there are so many matches.
func (l *Locator) ExpectCount(want int) {
	l.page.t.Helper()
	l.page.eventually(l, func() error {
		_, count, err := l.all()
		return cmp.Or(err, unless(count == want, "there are %d matches, want %d", count, want))
	})
}
