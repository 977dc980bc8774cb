package record

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/browser/browser/internal/lazy"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/internal/target"
	"github.com/browser/browser/refs"
)

// This file picks, of what a step has changed, what is to be expected next time.

const (
	// textsAsserted is how many of a step's changes are worth a line, and textsTried how many are looked up for that.
	textsAsserted, textsTried = 2, 12
	longestText               = 80
)

// fleeting matches what will read otherwise next time: a time or a date in digits, a duration, an ID.
var fleeting = lazy.Regexp(`(?i)\d:\d\d|\d{4}|\d[./-]\d+[./-]\d|\d ?(ms|s|min)\b|\b(\d+[a-z]+\d|[a-z]+\d+[a-z])\w{3,}`)

// A view is what the recorder keeps of a page. It is empty while a dialog hides that.
type view struct {
	*target.Page
	texts []text
}

type text struct {
	role, name string
	isControl  bool
	// announced says that the page means it to be noticed.
	announced bool
}

func look(ctx context.Context, page Page) (v view) {
	var err error
	if v.Page, err = page.Peek(ctx); err != nil {
		v.Page = target.In(refs.Page{}, nil)
	}
	var visit func(nodes []*refs.Node, announced bool)
	visit = func(nodes []*refs.Node, announced bool) {
		for _, n := range nodes {
			announced := announced || n.Role == "alert" || n.Role == "status" || strings.HasSuffix(n.Role, "dialog")
			if n.Name != "" && !n.Volatile {
				v.texts = append(v.texts, text{n.Role, n.Name, n.Control, announced})
			}
			visit(n.Children, announced)
		}
	}
	visit(v.Roots, false)
	return v
}

// newSince returns the texts that v has more often than earlier had.
func (v view) newSince(earlier view) (added []text) {
	had := map[string]int{}
	for _, t := range earlier.texts {
		had[t.name]++
	}
	for _, t := range v.texts {
		if had[t.name]--; had[t.name] == -1 {
			added = append(added, t)
		}
	}
	return added
}

func withoutDigits(text string) string {
	return strings.Join(strings.FieldsFunc(text, unicode.IsDigit), "0")
}

// toggled returns the states that an element has gained or lost, of those that a person switches.
func toggled(before, now []string) []string {
	return slices.DeleteFunc([]string{"checked", "expanded", "pressed", "selected"}, func(state string) bool {
		return slices.Contains(before, state) == slices.Contains(now, state)
	})
}

// isRepeatable reports whether a field will have the same value next time.
func (b *Begun) isRepeatable(ctx context.Context, value string) bool {
	return !strings.Contains(value, secrets.Hidden) && (b.entersText() || !b.vault.Mentions(value) && !b.fleetingAmong(ctx, value)[value])
}

// onTexts offers the most telling of the texts that have come, or else gone, until expect has taken enough. One is, if something else is expected already.
func (b *Begun) onTexts(ctx context.Context, after view, expectsMore bool, expect func(t text, came bool) bool) {
	offer := func(texts []text, wanted int, came bool) (taken int) {
		for _, t := range b.mostTelling(ctx, texts) {
			if taken < wanted && expect(t, came) {
				taken++
			}
		}
		return taken
	}
	wanted := textsAsserted
	if expectsMore || after.URL != b.before.URL {
		wanted = 1
	}
	if offer(after.newSince(b.before), wanted, true) == 0 && after.URL == b.before.URL {
		offer(b.before.newSince(after), 1, false)
	}
}

func (b *Begun) mostTelling(ctx context.Context, texts []text) []text {
	texts = slices.DeleteFunc(texts, func(t text) bool {
		return len(t.name) > longestText || strings.Contains(t.name, "\n") || !strings.ContainsFunc(t.name, isWordPart) || b.vault.Mentions(t.name)
	})
	var names []string
	for _, t := range texts {
		names = append(names, t.name)
	}
	passing := b.fleetingAmong(ctx, names...)
	texts = slices.DeleteFunc(texts, func(t text) bool { return t.name != b.typed && (passing[t.name] || b.restless[withoutDigits(t.name)]) })
	slices.SortStableFunc(texts, func(x, y text) int { return cmp.Compare(b.weight(y), b.weight(x)) })
	return texts[:min(len(texts), textsTried)]
}

// fleetingAmong returns those of some texts that will read otherwise next time.
func (b *Begun) fleetingAmong(ctx context.Context, texts ...string) map[string]bool {
	found := b.timesAmong(ctx, texts)
	for _, text := range texts {
		found[text] = found[text] || fleeting().MatchString(text)
	}
	return found
}

// timesAmong returns those of some texts that tell a time in words.
func (b *Begun) timesAmong(ctx context.Context, texts []string) map[string]bool {
	found := map[string]bool{}
	if len(texts) > 0 {
		inWords, _ := b.page.TellTimes(ctx, texts) // a page that cannot be asked gives no assertion either
		for i, isTime := range inWords {
			found[texts[i]] = isTime
		}
	}
	return found
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (b *Begun) weight(t text) int {
	switch {
	case t.role == "img": // its name is often an icon's
		return 0
	case t.announced:
		return 5
	case len(b.typed) > 1 && strings.Contains(t.name, b.typed):
		return 4
	case t.role == "heading":
		return 3
	case !strings.ContainsFunc(t.name, unicode.IsLetter):
		return 0
	case t.isControl && t.role != "clickable":
		return 1
	}
	return 2
}
