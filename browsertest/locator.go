package browsertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/locator"
)

// A Locator finds elements anew each time it is used. Its actions and assertions,
// other than ExpectCount, ExpectTexts and ExpectHidden, need exactly one match.
//
// Names, labels and texts match in full if any element does, and else in part, whatever their
// case. A part never begins or ends inside a number. See [Exact], [Containing] and [Regexp] for more.
//
// If the match is a text in a control, or a label of one, its states, its value and its input are that control's.
type Locator struct {
	page    *Page
	steps   *locator.Path // a pointer, which keeps the type comparable
	negated bool
	atOnce  bool
}

// Exact makes a text match only the whole, case included. Like [Regexp], it works
// wherever this package looks for a text or expects one:
//
//	page.Role("button", browsertest.Exact("Delete")).Click()
func Exact(text string) string { return string(locator.Exact(text)) }

// Containing makes a text match every element that has it, whatever its case, though some has nothing else.
func Containing(text string) string { return string(locator.Containing(text)) }

// Regexp makes a text an expression of package regexp, which may match any part.
func Regexp(expression string) string { return string(locator.Regexp(expression)) }

func (p *Page) all() *Locator { return &Locator{page: p, steps: new(locator.Path), negated: p.negated} }

// Role finds what shows with an ARIA role, and with an accessible name unless that is empty.
// It skips what the page has withdrawn for a modal dialog. What is only covered, or only aria-hidden, is found if nothing else is.
func (p *Page) Role(role, name string) *Locator { return p.all().Role(role, name) }

// Label finds a control by its label, aria-label or placeholder, and failing that anything else that is labelled.
func (p *Page) Label(text string) *Locator { return p.all().Label(text) }

// Placeholder finds a field by its placeholder.
func (p *Page) Placeholder(text string) *Locator { return p.all().Placeholder(text) }

// Text finds the innermost elements that show a text, as an input that is a button does its value.
func (p *Page) Text(text string) *Locator { return p.all().Text(text) }

// TestID finds elements, hidden ones too, whose data-testid is id.
func (p *Page) TestID(id string) *Locator { return p.all().TestID(id) }

// CSS finds elements, hidden ones too, by a selector that sees into open shadow roots.
func (p *Page) CSS(selector string) *Locator { return p.all().CSS(selector) }

func (l *Locator) path() locator.Path { return *l.steps }

func (l *Locator) then(step locator.Step) *Locator {
	next, longer := *l, l.path().Then(step)
	next.steps = &longer
	return &next
}

func (l *Locator) by(kind locator.Kind, text string) *Locator {
	return l.then(locator.Step{Kind: kind, Text: locator.Pattern(text)})
}

// Role is [Page.Role] within the matches.
func (l *Locator) Role(role, name string) *Locator {
	return l.then(locator.Step{Kind: locator.Role, Role: role, Text: locator.Pattern(name)})
}

// Label is [Page.Label] within the matches.
func (l *Locator) Label(text string) *Locator { return l.by(locator.Label, text) }

// Placeholder is [Page.Placeholder] within the matches.
func (l *Locator) Placeholder(text string) *Locator { return l.by(locator.Placeholder, text) }

// Text is [Page.Text] within the matches.
func (l *Locator) Text(text string) *Locator { return l.by(locator.Text, text) }

// TestID is [Page.TestID] within the matches.
func (l *Locator) TestID(id string) *Locator { return l.by(locator.TestID, id) }

// CSS is [Page.CSS] within the matches. All of the selector must lie in one, for which :scope stands: ":scope > li".
func (l *Locator) CSS(selector string) *Locator { return l.by(locator.CSS, selector) }

// HasText keeps the matches that show a text, whatever its case.
func (l *Locator) HasText(text string) *Locator { return l.by(locator.HasText, text) }

// Has keeps the matches within which inner finds something, or after [Locator.Not] nothing.
func (l *Locator) Has(inner *Locator) *Locator {
	return l.then(locator.Step{Kind: locator.Has, Inner: inner.path(), Absent: inner.negated})
}

// Nth picks one of the matches, counting from 0.
func (l *Locator) Nth(index int) *Locator {
	if index < 0 {
		l.page.t.Helper()
		l.page.t.Fatalf("%s.Nth(%d): the index counts from 0", l.path(), index)
	}
	return l.then(locator.Step{Kind: locator.Nth, Index: index})
}

// Last picks the last match.
func (l *Locator) Last() *Locator { return l.then(locator.Step{Kind: locator.Last}) }

// matches returns the first so many, and how many there are.
func (l *Locator) matches(most int) (matches []drive.Match, count int, err error) {
	for _, step := range l.path() {
		needsText := step.Kind == locator.Label || step.Kind == locator.Text || step.Kind == locator.Placeholder
		if needsText && strings.TrimSpace(step.Text.Words()) == "" {
			return nil, 0, final{fmt.Errorf("%s needs a text", step.Kind)}
		}
	}
	matches, err = look(l.page, func(ctx context.Context, r drive.Reader) (found []drive.Match, err error) {
		found, count, err = r.Locate(ctx, l.path(), drive.WithDetails, most)
		return found, err
	})
	return matches, count, err
}

var errNoMatch = errors.New("nothing matches")

func (l *Locator) one() (drive.Match, error) {
	const listed = 10
	matches, count, err := l.matches(listed)
	switch {
	case err != nil:
		return drive.Match{}, err
	case count == 0:
		return drive.Match{}, errNoMatch
	case count == 1:
		return matches[0], nil
	}
	var list strings.Builder
	for i, m := range matches {
		fmt.Fprintf(&list, "\n  %d: %s %q", i, m.Role, line.Clip(cmp.Or(m.Name, m.Text), 80))
	}
	return drive.Match{}, final{fmt.Errorf("%d elements match; be more exact, or use Nth:%s", count, &list)}
}

// with retries a use of the one match.
func (l *Locator) with(use func(drive.Match) error) {
	l.page.t.Helper()
	l.page.eventually(l, func() error {
		match, err := l.one()
		if err != nil {
			return err
		}
		return use(match)
	})
}
