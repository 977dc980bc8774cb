package browsertest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/browser/browser"
	"github.com/browser/browser/internal/drive"
)

// This file has what a test reads to go on with. To check a value, an Expect method is better, since it retries.

// Ref returns the match's ref, for [Page.Session].
func (l *Locator) Ref() string {
	l.page.t.Helper()
	return read(l, func(m drive.Match) (string, error) { return m.Ref, nil })
}

// Texts returns what the matches show now, for [Page.Eventually]. It does not wait.
func (l *Locator) Texts() (texts []string) {
	l.page.t.Helper()
	l.page.once(l, func() error {
		matches, _, err := l.matches(drive.All)
		texts = textsOf(matches)
		return err
	})
	return texts
}

// Value waits for the match, and returns its value as a person sees it.
func (l *Locator) Value() string {
	l.page.t.Helper()
	return read(l, func(m drive.Match) (string, error) {
		field, err := fieldOf(m)
		if err != nil {
			return "", err
		}
		return cmp.Or(field.Password, field.Values[0]), nil
	})
}

// Attribute waits until the match has an attribute, and returns its value.
func (l *Locator) Attribute(name string) string {
	l.page.t.Helper()
	return read(l, func(m drive.Match) (string, error) {
		if value, has := attributeOf(m, name); has {
			return value, nil
		}
		return "", fmt.Errorf("it has no %s", name)
	})
}

// URL returns the page's whole URL now.
func (p *Page) URL() (url string) {
	p.t.Helper()
	p.once(nil, func() error {
		tab, err := p.currentTab()
		url = tab.URL
		return err
	})
	return url
}

// Evaluate is [browser.Session.EvaluateInto] in the page:
//
//	var items []string
//	page.Evaluate(&items, "(key) => JSON.parse(localStorage[key])", "cart")
func (p *Page) Evaluate(result any, function string, args ...any) {
	p.t.Helper()
	p.once(nil, func() error { return p.session.EvaluateInto(p.ctx, result, "", function, args...) })
}

// Evaluate is [Page.Evaluate] with the match as the function's first argument.
func (l *Locator) Evaluate(result any, function string, args ...any) {
	l.page.t.Helper()
	l.with(func(m drive.Match) error {
		return finalUnlessReplaced(l.page.session.EvaluateInto(l.page.ctx, result, m.Ref, function, args...))
	})
}

func read[T any](l *Locator, from func(drive.Match) (T, error)) (value T) {
	l.page.t.Helper()
	l.with(func(m drive.Match) (err error) {
		value, err = from(m)
		return err
	})
	return value
}

func (p *Page) currentTab() (browser.Tab, error) {
	tabs, err := p.session.Tabs(p.ctx)
	if err != nil {
		return browser.Tab{}, err
	}
	return tabs[max(0, slices.IndexFunc(tabs, func(t browser.Tab) bool { return t.Current }))], nil
}

func textsOf(matches []drive.Match) []string {
	texts := make([]string, len(matches))
	for i, m := range matches {
		texts[i] = m.Text
	}
	return texts
}

// attributeOf minds case only where the element does, as SVG's do.
func attributeOf(m drive.Match, name string) (value string, has bool) {
	if value, has = m.Attributes[name]; !has {
		value, has = m.Attributes[strings.ToLower(name)]
	}
	return value, has
}

// controlOf returns the control that a match is a text or a label of, or else the match.
func controlOf(m drive.Match) drive.Match { return *cmp.Or(m.Control, &m) }

// fieldOf returns the match or its control, whichever has a value.
func fieldOf(m drive.Match) (drive.Match, error) {
	if len(m.Values) == 0 {
		m = controlOf(m)
	}
	if len(m.Values) == 0 {
		return m, errors.New("it is no field, and has no value")
	}
	return m, nil
}
