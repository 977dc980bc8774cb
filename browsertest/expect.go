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
	"github.com/browser/browser/internal/outline"
)

// Not returns a page whose assertions wait for the opposite, as do those of its locators.
func (p *Page) Not() *Page {
	next := *p
	next.negated = !p.negated
	return &next
}

// Not returns a locator whose assertions wait for the opposite. Those that need one match still do.
func (l *Locator) Not() *Locator {
	next := *l
	next.negated = !l.negated
	return &next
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
	want = line.Flatten(want)
	return locator.Contains(got, want) && (want != "" || got == "")
}

// compareAny is compare for some texts, of which one must equal what is wanted.
func (p *Page) compareAny(got string, texts []string, want string) verdict {
	v := p.compare("", "", want, equals) // for the error of a pattern
	v.got, v.holds = got, slices.ContainsFunc(texts, func(text string) bool { return p.compare("", text, want, equals).holds })
	return v
}

// compareShown is compare for what an element shows, whose spacing is the browser's.
func (p *Page) compareShown(got, want string) verdict {
	if words := locator.Pattern(want).Words(); want == Exact(words) {
		want = Exact(line.Flatten(words))
	}
	return p.compare("the text", got, want, contains)
}

func isPlain(text string) bool { return locator.Pattern(text).Words() == text }

func quote(pattern string) string {
	return strings.TrimPrefix(locator.Pattern(pattern).GoString(), "browsertest.")
}

// ExpectText waits until the text that the match shows contains want, spacing aside.
// A part of a number does not count: "0 items" is not in "10 items".
func (l *Locator) ExpectText(want string) {
	l.page.t.Helper()
	words := quote(want)
	if want == "" {
		words = "it empty"
	} else if isPlain(want) {
		words += " in it"
	}
	l.expect(words, func(m drive.Match) verdict { return l.page.compareShown(m.Text, want) })
}

// ExpectTexts waits until there is one match for each text, in order, that has it as in [Locator.ExpectText].
func (l *Locator) ExpectTexts(want ...string) {
	l.page.t.Helper()
	const surplusShown = 20
	quoted := make([]string, len(want))
	for i, text := range want {
		quoted[i] = quote(text)
	}
	l.page.await(l, l.negated, fmt.Sprint(quoted), func() verdict {
		matches, count, err := l.matches(len(want) + surplusShown)
		v := verdict{count == len(want), fmt.Sprintf("the %d texts are %.200q", count, textsOf(matches)), err}
		for i, m := range matches[:min(len(matches), len(want))] {
			one := l.page.compareShown(m.Text, want[i])
			v.holds, v.err = v.holds && one.holds, cmp.Or(v.err, one.err)
		}
		return v
	})
}

// ExpectExactTexts is [Locator.ExpectTexts] with each text as if given by [Exact].
func (l *Locator) ExpectExactTexts(want ...string) {
	l.page.t.Helper()
	want = slices.Clone(want)
	for i, text := range want {
		if isPlain(text) {
			want[i] = Exact(text)
		}
	}
	l.ExpectTexts(want...)
}

// ExpectValue waits until the match's value is want. A select has both its option's label and its value.
// Of a password field, neither value is ever printed.
func (l *Locator) ExpectValue(want string) {
	l.page.t.Helper()
	words := quote(want)
	defer l.page.handling(want)()
	if l.page.doubtful = slices.Contains(read(l, fieldOf).States, "password"); l.page.doubtful {
		words = "the given password"
	}
	l.expect(words, func(m drive.Match) verdict {
		field, err := fieldOf(m)
		if err != nil {
			return verdict{err: err}
		}
		if !slices.Contains(field.States, "password") {
			return l.page.compareAny(fmt.Sprintf("the value is %q", line.Clip(field.Values[0], 500)), field.Values, want)
		}
		v := l.page.compare("", field.Password, want, equals)
		v.got = map[bool]string{true: "it has the given password", false: "it has another password"}[v.holds]
		return v
	})
}

// ExpectAttribute waits until the match has an attribute with that value. Regexp("") takes any.
func (l *Locator) ExpectAttribute(name, want string) {
	l.page.t.Helper()
	l.expect(name+"="+quote(want), func(m drive.Match) verdict {
		got, has := attributeOf(m, name)
		if !has {
			return verdict{got: "it has no " + name}
		}
		return l.page.compare(name, got, want, equals)
	})
}

// ExpectClass waits until the match has a class, or each of several that spaces part.
func (l *Locator) ExpectClass(want string) {
	l.page.t.Helper()
	wanted := []string{want}
	if isPlain(want) {
		wanted = strings.Fields(want)
	}
	l.expect("the class "+quote(want), func(m drive.Match) verdict {
		classes := m.Attributes["class"]
		v := verdict{err: final{errors.New("ExpectClass needs a class")}}
		for _, class := range wanted {
			if v = l.page.compareAny(fmt.Sprintf("the classes are %q", classes), strings.Fields(classes), class); !v.holds {
				break
			}
		}
		return v
	})
}

// ExpectFocus waits until the match has the focus.
func (l *Locator) ExpectFocus() {
	l.page.t.Helper()
	l.expect("the focus", func(m drive.Match) verdict {
		focused := controlOf(m).Focused
		return verdict{holds: focused, got: map[bool]string{true: "it has the focus", false: "the focus is elsewhere"}[focused]}
	})
}

// ExpectState waits until the match has, or has not, a state as snapshots name
// it: "checked", "disabled", "expanded", "invalid", "pressed", "selected" and so on.
func (l *Locator) ExpectState(state string, want bool) {
	l.page.t.Helper()
	l.expect(fmt.Sprintf("%s to be %v", state, want), func(m drive.Match) verdict {
		// A state that could never be there would pass for false.
		if err := outline.CheckState(state); err != nil {
			return verdict{err: final{err}}
		}
		if _, err := checkableOf(m); err != nil && state == "checked" {
			return verdict{err: err}
		}
		states := m.States
		if m.Control != nil {
			states = slices.Concat(states, m.Control.States)
		}
		return verdict{holds: slices.Contains(states, state) == want, got: fmt.Sprintf("the states are %q", states)}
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
		got := readings[m.Ref].Computed[property]
		if got == "" && !strings.HasPrefix(property, "--") {
			return verdict{err: fmt.Errorf("it has no computed value for %q; name one property as CSS does, such as border-top-color", property)}
		}
		return l.page.compare(property, got, want, equals)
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
		matches, _, err := l.matches(drive.All)
		shows := slices.ContainsFunc(matches, func(m drive.Match) bool { return m.Visible })
		return verdict{!shows, map[bool]string{true: "it is visible", false: "no match shows"}[shows], err}
	})
}

// ExpectCount waits until there are so many matches.
func (l *Locator) ExpectCount(want int) {
	l.page.t.Helper()
	l.page.await(l, l.negated, fmt.Sprint(want, " of them"), func() verdict {
		_, count, err := l.matches(0)
		return verdict{count == want, fmt.Sprintf("there are %d matches", count), err}
	})
}

func (p *Page) expectOfTab(what, want string, field func(browser.Tab) string) {
	p.t.Helper()
	p.await(nil, p.negated, what+" "+quote(want), func() verdict {
		tab, err := p.currentTab()
		if err != nil {
			return verdict{err: err}
		}
		return p.compare(what, field(tab), want, equals)
	})
}

// ExpectURL waits until the page has a URL, which may be relative to the first one opened.
// A [Regexp] or [Containing] is tried on the whole URL.
func (p *Page) ExpectURL(want string) {
	p.t.Helper()
	if words := locator.Pattern(want).Words(); isPlain(want) || want == Exact(words) {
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
