package browsertest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/drive"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/locator"
)

// retryGap is the pause between two tries of an assertion.
const retryGap = 50 * time.Millisecond

// Not returns a page whose assertions wait for the opposite.
func (p *Page) Not() *Page { return &Page{test: p.test, negated: !p.negated} }

// Not returns a locator whose assertions wait for the opposite. Those that need one match still do.
func (l *Locator) Not() *Locator {
	next := *l
	next.negated = !l.negated
	return &next
}

// A final error is one that waiting cannot mend.
type final struct{ error }

// eventually retries check until it passes, and fails the test with its last error.
func (p *Page) eventually(about *Locator, check func() error) {
	p.t.Helper()
	for deadline := time.Now().Add(p.timeout); ; time.Sleep(retryGap) {
		switch err := check(); {
		case err == nil:
			return
		case errors.As(err, new(final)) || errors.Is(err, browser.ErrInvalidArgument) || errors.Is(err, browser.ErrInputSent):
			p.fail(about, err)
			return
		case time.Now().After(deadline):
			p.fail(about, fmt.Errorf("%w (after %v)", err, p.timeout))
			return
		}
	}
}

// A verdict is one try of an assertion.
type verdict struct {
	holds bool
	got   string // "the text is ..."
	err   error  // keeps the opposite from holding too
}

// await retries an assertion, or its opposite. Want is its words, after "want".
func (p *Page) await(about *Locator, negated bool, want string, try func() verdict) {
	p.t.Helper()
	if negated {
		want = "not " + want
	}
	began := time.Now()
	p.eventually(about, func() error {
		v := try()
		if v.err == nil && v.holds == negated {
			return fmt.Errorf("%s, want %s", v.got, want)
		}
		return v.err
	})
	p.traceAssertion(about, want, began)
}

func (l *Locator) expect(want string, judge func(drive.Match) verdict) {
	l.page.t.Helper()
	l.page.await(l, l.negated, want, func() verdict {
		match, err := l.one()
		if err != nil {
			return verdict{err: err}
		}
		return judge(match)
	})
}

// compare judges a text by a pattern, or by plain if it has no mark.
func (p *Page) compare(what, got, want string, plain func(got, want string) bool) verdict {
	holds, err := locator.Pattern(want).Matches(got, plain)
	// What was read has a placeholder for each password.
	if masked := p.engine().Passwords().Mask(want); masked != want && !holds {
		holds, _ = locator.Pattern(masked).Matches(got, plain) // the error is that of the first
	}
	v := verdict{holds: holds, got: fmt.Sprintf("%s is %q", what, line.Clip(got, 500))}
	if err != nil {
		v.err = final{err}
	}
	return v
}

func equals(got, want string) bool { return got == want }

func contains(got, want string) bool {
	return strings.Contains(got, line.Flatten(want)) && (want != "" || got == "")
}

func quote(pattern string) string {
	return strings.TrimPrefix(locator.Pattern(pattern).GoString(), "browsertest.")
}

// ExpectText waits until the text that the match shows contains want, spacing aside.
func (l *Locator) ExpectText(want string) {
	l.page.t.Helper()
	words := quote(want)
	if locator.Pattern(want).Words() == want {
		words += " in it"
	}
	l.expect(words, func(m drive.Match) verdict { return l.page.compare("the text", m.Text, want, contains) })
}

// ExpectTexts waits until there is one match for each text, in order, that has it as in [Locator.ExpectText].
func (l *Locator) ExpectTexts(want ...string) {
	l.page.t.Helper()
	quoted := make([]string, len(want))
	for i, text := range want {
		quoted[i] = quote(text)
	}
	l.page.await(l, l.negated, fmt.Sprint(quoted), func() verdict {
		matches, count, err := l.matches()
		v := verdict{count == len(want), fmt.Sprintf("the texts are %.200q", textsOf(matches)), err}
		if v.holds && count > len(matches) {
			v.err = final{fmt.Errorf("at most %d texts can be compared", len(matches))}
		}
		for i, m := range matches[:min(len(matches), len(want))] {
			one := l.page.compare("", m.Text, want[i], contains)
			v.holds, v.err = v.holds && one.holds, cmp.Or(v.err, one.err)
		}
		return v
	})
}

// ExpectValue waits until the match's value is want. A select's is its option's label.
// Of a password field, neither value is ever printed.
func (l *Locator) ExpectValue(want string) {
	l.page.t.Helper()
	words := quote(want)
	defer l.page.handling(want)()
	l.with(func(m drive.Match) error {
		if l.page.doubtful = slices.Contains(m.States, "password"); l.page.doubtful {
			words = "the given password"
		}
		return nil
	})
	l.expect(words, func(m drive.Match) verdict {
		if !slices.Contains(m.States, "password") {
			return l.page.compare("the value", m.Value, want, equals)
		}
		v := l.page.compare("", m.Password, want, equals)
		v.got = map[bool]string{true: "it has the given password", false: "it has another password"}[v.holds]
		return v
	})
}

// ExpectAttribute waits until the match has an attribute with that value. Regexp("") takes any.
func (l *Locator) ExpectAttribute(name, want string) {
	l.page.t.Helper()
	l.expect(name+"="+quote(want), func(m drive.Match) verdict {
		got, has := m.Attributes[name]
		if !has {
			return verdict{got: "it has no " + name}
		}
		return l.page.compare(name, got, want, equals)
	})
}

// ExpectClass waits until one of the match's classes is want.
func (l *Locator) ExpectClass(want string) {
	l.page.t.Helper()
	l.expect("the class "+quote(want), func(m drive.Match) verdict {
		v := verdict{got: fmt.Sprintf("the classes are %q", m.Attributes["class"])}
		for class := range strings.FieldsSeq(m.Attributes["class"]) {
			one := l.page.compare("", class, want, equals)
			v.holds, v.err = v.holds || one.holds, one.err
		}
		return v
	})
}

// ExpectFocus waits until the match has the focus.
func (l *Locator) ExpectFocus() {
	l.page.t.Helper()
	l.expect("the focus", func(m drive.Match) verdict {
		return verdict{holds: m.Focused, got: map[bool]string{true: "it has the focus", false: "the focus is elsewhere"}[m.Focused]}
	})
}

var knownStates = strings.Fields("busy checked collapsed current disabled expanded filled invalid mixed multiline password pressed readonly required selected")

// ExpectState waits until the match has, or has not, a state as snapshots name
// it: "checked", "disabled", "expanded", "invalid", "pressed", "selected" and so on.
func (l *Locator) ExpectState(state string, want bool) {
	l.page.t.Helper()
	l.expect(fmt.Sprintf("%s to be %v", state, want), func(m drive.Match) verdict {
		// A misspelt state would never be there, and so would pass for false.
		if !slices.Contains(knownStates, state) && !strings.Contains(state, "=") {
			return verdict{err: final{fmt.Errorf("the state %q is none of %s", state, strings.Join(knownStates, ", "))}}
		}
		return verdict{holds: slices.Contains(m.States, state) == want, got: fmt.Sprintf("the states are %q", m.States)}
	})
}

// ExpectStyle waits until a CSS property of the match has a computed value, such as "rgb(0, 0, 0)".
func (l *Locator) ExpectStyle(property, want string) {
	l.page.t.Helper()
	l.expect(property+": "+quote(want), func(m drive.Match) verdict {
		readings, err := l.page.session.Measure(l.page.ctx, []string{m.Ref}, property)
		if err != nil {
			return verdict{err: err}
		}
		return l.page.compare(property, readings[m.Ref].Computed[property], want, equals)
	})
}

// ExpectVisible waits until the match shows. Its opposite is [Locator.ExpectHidden].
func (l *Locator) ExpectVisible() {
	l.page.t.Helper()
	if l.negated {
		l.Not().ExpectHidden()
		return
	}
	l.expect("visible", func(m drive.Match) verdict { return verdict{holds: m.Visible, got: "it is hidden"} })
}

// ExpectHidden waits until no match shows, which includes there being none.
func (l *Locator) ExpectHidden() {
	l.page.t.Helper()
	l.page.await(l, l.negated, "hidden", func() verdict {
		matches, _, err := l.matches()
		shows := slices.ContainsFunc(matches, func(m drive.Match) bool { return m.Visible })
		return verdict{!shows, map[bool]string{true: "it is visible", false: "no match shows"}[shows], err}
	})
}

// ExpectCount waits until there are so many matches.
func (l *Locator) ExpectCount(want int) {
	l.page.t.Helper()
	l.page.await(l, l.negated, fmt.Sprint(want, " of them"), func() verdict {
		_, count, err := l.matches()
		return verdict{count == want, fmt.Sprintf("there are %d matches", count), err}
	})
}

func (p *Page) expectOfTab(what, want string, field func(browser.Tab) string) {
	p.t.Helper()
	p.await(nil, p.negated, what+" "+quote(want), func() verdict {
		tabs, err := p.session.Tabs(p.ctx)
		if err != nil {
			return verdict{err: err}
		}
		return p.compare(what, field(tabs[max(0, slices.IndexFunc(tabs, func(t browser.Tab) bool { return t.Current }))]), want, equals)
	})
}

// ExpectURL waits until the page has a URL, which may be relative to the first one opened.
// A [Regexp] is tried on the whole URL.
func (p *Page) ExpectURL(want string) {
	p.t.Helper()
	if words := locator.Pattern(want).Words(); want != Regexp(words) {
		want = p.resolve(words)
	}
	p.expectOfTab("the URL", want, func(t browser.Tab) string { return t.URL })
}

// ExpectTitle waits until the page has a title.
func (p *Page) ExpectTitle(want string) {
	p.t.Helper()
	p.expectOfTab("the title", want, func(t browser.Tab) string { return t.Title })
}

// ExpectStored waits until the page's localStorage has an item with that value. Regexp("") takes any.
func (p *Page) ExpectStored(key, want string) {
	p.t.Helper()
	p.await(nil, p.negated, fmt.Sprintf("%q stored as %s", key, quote(want)), func() verdict {
		got, err := look(p, func(ctx context.Context, r drive.Reader) (*string, error) { return r.Stored(ctx, key) })
		if got == nil {
			return verdict{got: "there is no such item", err: err}
		}
		return p.compare("the item", *got, want, equals)
	})
}

// Eventually waits until a condition of the test's own returns nil, and else fails with its last error.
func (p *Page) Eventually(condition func() error) {
	p.t.Helper()
	p.await(nil, p.negated, "the condition to hold", func() verdict {
		err := condition()
		return verdict{holds: err == nil, got: fmt.Sprint(cmp.Or(err, errors.New("it holds")))}
	})
}

// ExpectNoConsoleErrors fails if there has been a console error, an uncaught
// exception or a failed request, other than those that contain an ignored text.
func (p *Page) ExpectNoConsoleErrors(ignored ...string) {
	p.t.Helper()
	if p.negated {
		p.await(nil, true, "a console without errors", func() verdict {
			return verdict{holds: len(p.unexpectedErrors(ignored)) == 0, got: "there are none"}
		})
		return
	}
	_, err := p.session.Tabs(p.ctx) // the page's messages arrive before its answer
	if unexpected := p.unexpectedErrors(ignored); len(unexpected) > 0 {
		err = fmt.Errorf("the console has errors: %q", unexpected)
	}
	if err != nil {
		p.fail(nil, err)
	}
}

func (p *Page) unexpectedErrors(ignored []string) []string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.errors), func(text string) bool {
		return slices.ContainsFunc(ignored, func(part string) bool { return p.compare("", text, part, strings.Contains).holds })
	})
}
