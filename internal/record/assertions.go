package record

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/browser/browser/internal/lazy"
	"github.com/browser/browser/internal/locator"
	"github.com/browser/browser/internal/secrets"
	"github.com/browser/browser/refs"
)

const (
	// textsAsserted is how many of a step's changes are worth a line, and textsTried how many are looked up for that.
	textsAsserted, textsTried = 2, 12
	longestText               = 80
)

var (
	// fleeting matches what will read otherwise next time: a time or a date in digits, a duration, an ID.
	fleeting = lazy.Regexp(`(?i)\d:\d\d|\d{4}|\d[./-]\d+[./-]\d|\d ?(ms|s|min)\b|\b(\d+[a-z]+\d|[a-z]+\d+[a-z])\w{3,}`)
	// serial matches the parts of a URL that a server hands out.
	serial = lazy.Regexp(`[\w-]*\d[\w-]*`)
)

// A view is what the recorder keeps of a page. It is empty while a dialog hides that.
type view struct {
	url    string
	roots  []*refs.Node
	texts  []text
	states map[refs.Target][]string
}

type text struct {
	role, name string
	isControl  bool
	// announced says that the page means it to be noticed.
	announced bool
}

func (r *Recorder) look(ctx context.Context, page Page) view {
	read, _ := page.Peek(ctx)
	v := view{url: read.URL, roots: read.Roots, states: map[refs.Target][]string{}}
	var visit func(nodes []*refs.Node, announced bool)
	visit = func(nodes []*refs.Node, announced bool) {
		for _, n := range nodes {
			announced := announced || n.Role == "alert" || n.Role == "status" || strings.HasSuffix(n.Role, "dialog")
			if v.states[n.Target] = n.States; n.Name != "" && !n.Volatile {
				v.texts = append(v.texts, text{n.Role, n.Name, n.Control, announced})
			}
			visit(n.Children, announced)
		}
	}
	visit(read.Roots, false)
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

// assertions returns lines that hold now, and did not before the step.
func (b *Begun) assertions(ctx context.Context, after view) (lines []string) {
	if after.url == "" || b.step.Action == "wait" {
		return nil
	}
	entered := b.step.Action == "fill" || b.step.Action == "type"
	if entered {
		b.typed = b.step.Text
	}
	if after.url != b.before.url && b.before.url != "" && b.step.Action != "navigate" && strings.HasPrefix(after.url, "http") {
		lines = append(lines, "page.ExpectURL("+b.urlPattern(after.url)+")")
	}
	lines = append(lines, b.onSubject(ctx, after, entered)...)
	wanted := textsAsserted
	if len(lines) > 0 || after.url != b.before.url {
		wanted = 1
	}
	shown := b.onTexts(ctx, after, after.newSince(b.before), wanted, true)
	if len(shown) == 0 && after.url == b.before.url {
		shown = b.onTexts(ctx, after, b.before.newSince(after), 1, false)
	}
	return append(lines, shown...)
}

func (b *Begun) urlPattern(address string) string {
	base, query, _ := strings.Cut(address, "?")
	_, site, _ := strings.Cut(base, "//")
	_, path, _ := strings.Cut(site, "/")
	if !serial().MatchString(path+" "+query) && !b.vault.Mentions(address) {
		return b.address(address)
	}
	if b.vault.Mentions(path) {
		path = ""
	}
	path, _, _ = strings.Cut(path, "#")
	parts := each(serial().Split("/"+path, -1), regexp.QuoteMeta)
	return locator.Regexp(strings.Join(parts, `[\w-]+`) + `([?#]|$)`).GoString()
}

// onSubject asserts what has become of the step's own element.
func (b *Begun) onSubject(ctx context.Context, after view, entered bool) (lines []string) {
	if b.subject.path == nil || after.url != b.before.url {
		return nil
	}
	matches, count, _ := b.page.LocateIn(ctx, after.roots, b.subject.path)
	if count != 1 {
		return nil
	}
	now, subject := matches[0], "page."+b.subject.path.String()
	if entered && slices.Contains(now.States, "password") {
		return []string{subject + `.ExpectState("filled", ` + fmt.Sprint(slices.Contains(now.States, "filled")) + ")"}
	}
	repeatable := (entered || !b.vault.Mentions(now.Value) && !b.fleetingAmong(ctx, now.Value)[now.Value]) && !strings.Contains(now.Value, secrets.Hidden)
	if now.Value != b.subject.Value && len(now.Value) < 10*longestText && repeatable {
		lines = append(lines, subject+".ExpectValue("+b.text(now.Value)+")")
	}
	for _, state := range []string{"checked", "expanded", "pressed", "selected"} {
		has := slices.Contains(now.States, state)
		// Check has made sure of that itself.
		if has != slices.Contains(b.subject.States, state) && (state != "checked" || b.step.Action != "click") {
			lines = append(lines, fmt.Sprintf("%s.ExpectState(%q, %v)", subject, state, has))
		}
	}
	return lines
}

// onTexts asserts the most telling of the texts that have come, or gone.
func (b *Begun) onTexts(ctx context.Context, after view, texts []text, wanted int, came bool) (lines []string) {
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
	for _, t := range texts[:min(len(texts), textsTried)] {
		if len(lines) == wanted {
			break
		}
		if line := b.onText(ctx, after, t, came); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// fleetingAmong returns those of some texts that will read otherwise next time.
func (b *Begun) fleetingAmong(ctx context.Context, texts ...string) map[string]bool {
	found := map[string]bool{}
	var inWords []bool
	if len(texts) > 0 {
		inWords, _ = b.page.TellTimes(ctx, texts) // a page that cannot be asked gives no assertion either
	}
	for i, text := range texts {
		found[text] = fleeting().MatchString(text) || i < len(inWords) && inWords[i]
	}
	return found
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (b *Begun) weight(t text) int {
	switch {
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

func (b *Begun) onText(ctx context.Context, after view, t text, came bool) string {
	exact := locator.Exact(t.name)
	paths := []locator.Path{{{Kind: locator.Text, Text: exact}}}
	if t.role != "text" && t.role != "clickable" {
		byRole := locator.Path{{Kind: locator.Role, Role: t.role, Text: exact}}
		if paths = append(paths, byRole); t.role == "heading" || t.isControl {
			slices.Reverse(paths)
		}
	}
	for _, path := range paths {
		matches, count, err := b.page.LocateIn(ctx, after.roots, path)
		switch {
		case err != nil:
		case count == 0 && !came:
			return "page." + path.String() + ".ExpectHidden()"
		case count == 1 && came && matches[0].Visible:
			return "page." + path.String() + ".ExpectVisible()"
		case count > 0 && count < 10:
			return fmt.Sprintf("page.%s.ExpectCount(%d)", path, count)
		}
	}
	return ""
}
