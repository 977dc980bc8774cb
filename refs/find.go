package refs

import (
	"strings"
	"unicode/utf8"

	"github.com/browser/browser/internal/line"
)

// lead is how many characters are kept before a match deep inside a long text.
const lead = 40

// Find returns the lines of the whole page whose name, value, placeholder or hint
// contains text, whatever its case and spacing. Each has a ref. A role that is
// not empty must match too.
func (t *Table) Find(p Page, b Budget, text, role string) *Snapshot {
	text = fold(text)
	entries := flatten(p.Roots, func(n *Node) bool {
		if role != "" && !strings.EqualFold(n.Role, role) {
			return false
		}
		e := p.maskElement(n.Element)
		return strings.Contains(fold(e.Name), text) || strings.Contains(fold(e.Value), text) ||
			strings.Contains(fold(e.Placeholder), text) || strings.Contains(e.Hint, text)
	})
	for i := range entries {
		entries[i].parent, entries[i].depth = -1, 0
	}
	return t.render(p, b, entries, func(l *Line) { l.Name = revealMatch(l.Name, text, b.Text) })
}

func fold(text string) string { return strings.ToLower(line.Flatten(line.WithoutBreakHints(text))) }

// revealMatch drops the start of name if a cut at limit would hide the match.
func revealMatch(name, text string, limit int) string {
	before, _, _ := strings.Cut(fold(name), text)
	start := utf8.RuneCountInString(before)
	runes := []rune(line.Flatten(name))
	if limit == 0 || start <= lead || start >= len(runes) || start+utf8.RuneCountInString(text) < limit {
		return name
	}
	return "…" + string(runes[start-lead:])
}
