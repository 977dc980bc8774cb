package refs

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/browser/browser/internal/line"
)

// lead is how many characters are kept before a match deep inside a long text.
const lead = 40

// Find returns the lines of the whole page whose name, value, placeholder or hint
// contains text, whatever its case and spacing. Each has a ref. A role that is
// not empty must match too.
//
// If the budget allows, the text has each match in a table within its row,
// under the table's headers. Lines has only the matches.
func (t *Table) Find(p Page, b Budget, text, role string) *Snapshot {
	text = fold(text)
	matches := map[*Node]bool{}
	entries := flatten(p.Roots, func(n *Node) bool {
		if role != "" && !strings.EqualFold(n.Role, role) || !n.hasLine() {
			return false
		}
		e := p.maskElement(n.Element)
		if strings.Contains(fold(e.Name), text) || strings.Contains(fold(e.Value), text) ||
			strings.Contains(fold(e.Placeholder), text) || strings.Contains(e.Hint, text) {
			matches[n] = true
		}
		return matches[n]
	})
	for i := range entries {
		entries[i].parent, entries[i].depth = -1, 0
	}
	found := func(n *Node, l *Line) bool {
		l.Name = revealMatch(l.Name, text, b.Text)
		return matches[n]
	}
	s := t.render(p, b, entries, found)
	if rows := rowsAround(p.Roots, matches); len(rows) > 0 && len(s.Lines) == len(entries) {
		entries = flatten(p.Roots, func(n *Node) bool { return matches[n] || rows[n] && n.hasLine() })
		if wide := t.render(p, b, entries, found); len(wide.Lines) == len(entries) {
			s.changes, s.footer, s.aside = writePlain(wide.units()), wide.footer, wide.refCount()-s.refCount()
		}
	}
	return s
}

// rowsAround returns all the nodes of each match's row, and of the headers above that.
func rowsAround(roots []*Node, matches map[*Node]bool) map[*Node]bool {
	around := map[*Node]bool{}
	add := func(row *Node) {
		if row != nil && !around[row] {
			flatten([]*Node{row}, func(n *Node) bool { around[n] = true; return false })
		}
	}
	var header *Node
	var visit func(nodes []*Node, row *Node)
	visit = func(nodes []*Node, row *Node) {
		for _, n := range nodes {
			inner, outerHeader := row, header
			isTable := n.Role == "table" || n.Role == "grid" || n.Role == "treegrid"
			switch {
			case isTable:
				header = nil
			case n.Role == "row":
				if inner = n; slices.ContainsFunc(n.Children, isNamedHeader) {
					header = n
				}
			}
			if matches[n] && inner != nil {
				add(header)
				add(inner)
			}
			if visit(n.Children, inner); isTable {
				header = outerHeader
			}
		}
	}
	visit(roots, nil)
	return around
}

func isNamedHeader(n *Node) bool {
	return n.Role == "columnheader" && (n.Name != "" || len(n.Children) > 0)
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
