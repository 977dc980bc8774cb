package refs

import (
	"slices"
	"strconv"
	"strings"

	"github.com/browser/browser/internal/line"
)

const (
	inertNote = "(the rest of the page is inert, as behind a modal; find and read reach it)"
	inertRole = "(inert)"
	// joinedLimit is the length, in bytes, up to which neighbouring texts are put on one line.
	joinedLimit = 400
)

// makeCompact gives s the compact text of the nodes that keep accepts, unless that would not fit the budget.
func (t *Table) makeCompact(s *Snapshot, p Page, b Budget, keep func(*Node) bool) {
	c := &compactor{table: t, options: map[*Node]int{}}
	folded, hidesText := map[*Node]bool{}, false
	inert := map[Target]bool{}
	d := t.draft(p, b, flatten(p.Roots, func(n *Node) bool {
		if n.isClosedSelect() {
			for _, e := range flatten(n.Children, func(*Node) bool { return true }) {
				if folded[e.Node] = true; e.Role == "option" {
					c.options[n]++
				}
			}
		}
		if n.Inert {
			inert[n.Target], hidesText = n.Target != Target{}, hidesText || n.Name != ""
		}
		return !n.Inert && !folded[n] && (keep(n) || n.isRow())
	}), nil)
	d.wholeRows = true
	view, shown := t.finish(d, p, b)
	c.lines, c.entries = view.Lines, shown
	c.addLevel(0, len(c.lines), 0)
	if hidesText {
		c.units = append(c.units, unit{Line: Line{Element: Element{Role: inertRole}}, text: inertNote})
	}

	short := *s
	short.isCompact, short.compact, short.footer, short.unshown, short.inert = true, c.units, view.footer, view.unshown, inert
	if short.changes = writeCompact(c.units); characters([]byte(short.String())) <= unbounded(b.Chars) {
		*s = short
	}
}

// isClosedSelect reports whether the browser draws a node's options. A drop-down of the page's own says whether it is open.
func (n *Node) isClosedSelect() bool {
	return n.Role == "combobox" && len(n.Children) > 0 && !slices.Contains(n.States, "expanded") && !slices.Contains(n.States, "collapsed") &&
		!slices.ContainsFunc(n.Children, func(child *Node) bool { return child.Role != "option" && child.Role != "group" })
}

// A compactor makes units of the lines that the budget has left.
type compactor struct {
	table   *Table
	options map[*Node]int // of each closed select
	lines   []Line
	entries []entry // of the lines
	units   []unit
}

// A span is a line and those in it.
type span struct{ start, end int }

// spans returns the outermost of some lines.
func (c *compactor) spans(start, end int) (all []span) {
	for i := start; i < end; i++ {
		if c.lines[i].Depth == c.lines[start].Depth {
			all = append(all, span{start: i})
		}
		all[len(all)-1].end = i + 1
	}
	return all
}

// addLevel adds some siblings and what is in them.
func (c *compactor) addLevel(start, end, depth int) {
	siblings := c.spans(start, end)
	rows := c.rowsAmong(siblings)
	for _, s := range siblings {
		u, isRow := rows[s]
		switch {
		case isRow:
			u.Depth = depth
			c.units = append(c.units, u)
		case !c.entries[s.start].hasLine():
			c.addLevel(s.start+1, s.end, depth)
		default:
			l := c.line(s.start)
			l.Depth = depth
			isLabel := s.end < end && c.lines[s.end].Ref != "" && c.lines[s.end].Name == ""
			c.units = append(c.units, unit{Line: l, origin: c.entries[s.start].origin, text: l.compact(), title: line.Once(l.Name), isLabel: isLabel})
			c.addLevel(s.start+1, s.end, depth+1)
		}
	}
}

// addressEscapes keep an address from ending a cell, or starting a text or a ref.
var addressEscapes = strings.NewReplacer("|", "%7C", `"`, "%22", "//[", "//[", "[", "%5B")

// line returns line i with what the compact form says of it.
func (c *compactor) line(i int) Line {
	l := c.lines[i]
	if count := c.options[c.entries[i].Node]; count > 0 {
		l.States = append(slices.Clip(l.States), "options="+strconv.Itoa(count))
	}
	if l.Role == "heading" {
		l.States = slices.DeleteFunc(slices.Clone(l.States), func(state string) bool { return strings.HasPrefix(state, "level=") })
	}
	if withinSite := strings.IndexAny(l.URL, "/#") == 0; withinSite && l.Role == "link" && l.Name+l.Hint != "" {
		l.URL = ""
	}
	l.URL = addressEscapes.Replace(l.URL)
	return l
}

// isText reports whether a line says no more than a text.
func (l Line) isText() bool {
	return l.Role == "text" && l.Ref == "" && len(l.States) == 0 && l.Value+l.Placeholder+l.URL+l.Hint == ""
}

func (l Line) compact() string {
	if l.isText() {
		return string(appendQuoted(nil, l.Name))
	}
	if l.Ref != "" {
		l.Name = line.Once(l.Name)
	}
	return l.bare()
}

// writeCompact returns the text of a whole view.
func writeCompact(units []unit) string {
	w := &compactWriter{}
	for _, u := range units {
		w.write("", u)
	}
	return strings.TrimPrefix(w.String(), "\n")
}

// A compactWriter writes units, each after a line break.
type compactWriter struct {
	strings.Builder
	// legend is the one that the reader takes the next row to have.
	legend string
	// The last line, if it is of texts, has this start and length.
	textsStart  string
	textsLength int
}

func (w *compactWriter) write(mark string, u unit) {
	start := "\n" + mark + strings.Repeat(" ", u.Depth)
	if u.legend != "" && u.legend != w.legend {
		w.WriteString(strings.Replace(start, "~", "+", 1) + u.legend)
	}
	w.legend = u.legend
	isText := u.isText() && u.text[0] == '"'
	if isText && !u.isLabel && start == w.textsStart && w.textsLength+len(u.text) <= joinedLimit {
		w.WriteString(" " + u.text)
		w.textsLength += len(u.text)
		return
	}
	w.WriteString(start + u.text)
	if w.textsStart, w.textsLength = "", len(u.text); isText {
		w.textsStart = start
	}
}
