package record

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/browser/browser/internal/lazy"
	"github.com/browser/browser/internal/locator"
)

// serial matches the parts of a URL that a server hands out.
var serial = lazy.Regexp(`[\w-]*\d[\w-]*`)

// assertions returns lines that hold now, and did not before the step.
func (b *testStep) assertions(ctx context.Context, after view) (lines []string) {
	if after.URL == "" || b.step.Action == "wait" {
		return nil
	}
	if after.URL != b.before.URL && b.before.URL != "" && b.step.Action != "navigate" && strings.HasPrefix(after.URL, "http") {
		lines = append(lines, "page.ExpectURL("+b.urlPattern(after.URL)+")")
	}
	lines = append(lines, b.onSubject(ctx, after)...)
	b.onTexts(ctx, after, len(lines) > 0, func(t text, came bool) bool {
		line := b.onText(ctx, after, t, came)
		if line != "" {
			lines = append(lines, line)
		}
		return line != ""
	})
	return lines
}

func (b *testStep) urlPattern(address string) string {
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
func (b *testStep) onSubject(ctx context.Context, after view) (lines []string) {
	if b.subject.path == nil || after.URL != b.before.URL {
		return nil
	}
	matches, count, _ := b.page.LocateIn(ctx, after.Roots, b.subject.path)
	if count != 1 {
		return nil
	}
	now, subject := matches[0], "page."+b.subject.path.String()
	if b.entersText() && slices.Contains(now.States, "password") {
		return []string{subject + `.ExpectState("filled", ` + fmt.Sprint(slices.Contains(now.States, "filled")) + ")"}
	}
	if now.Value != b.subject.Value && len(now.Value) < 10*longestText && b.isRepeatable(ctx, now.Value) {
		lines = append(lines, subject+".ExpectValue("+b.text(now.Value)+")")
	}
	for _, state := range toggled(b.subject.States, now.States) {
		// Check has made sure of that itself.
		if state != "checked" || b.step.Action != "click" {
			lines = append(lines, fmt.Sprintf("%s.ExpectState(%q, %v)", subject, state, slices.Contains(now.States, state)))
		}
	}
	return lines
}

func (b *testStep) onText(ctx context.Context, after view, t text, came bool) string {
	exact := locator.Exact(t.name)
	paths := []locator.Path{{{Kind: locator.Text, Text: exact}}}
	if t.role != "text" && t.role != "clickable" {
		byRole := locator.Path{{Kind: locator.Role, Role: t.role, Text: exact}}
		if paths = append(paths, byRole); t.role == "heading" || t.isControl {
			slices.Reverse(paths)
		}
	}
	for _, path := range paths {
		matches, count, err := b.page.LocateIn(ctx, after.Roots, path)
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
