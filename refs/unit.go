package refs

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/browser/browser/internal/naming"
)

// An origin says where on the page a line comes from.
type origin struct {
	node  Target
	place int // counts the page's nodes in their order
	// row is the innermost that it is or is in, or zero. rowText stands for the names in that, by which it is known when it is drawn anew.
	row     Target
	rowText uint64
	// inSection says that the row is too long for a list's, as a part of a page that is made like another is.
	inSection bool
}

var seed = maphash.MakeSeed()

func originOf(n *Node, place int, outer origin) origin {
	if !n.isRow() {
		outer.node, outer.place = n.Target, place
		return outer
	}
	var hash maphash.Hash
	hash.SetSeed(seed)
	count := 0
	var add func(*Node)
	add = func(n *Node) {
		_, _ = hash.WriteString(n.Name) // it never fails
		_ = hash.WriteByte(0)
		for _, child := range n.Children {
			count++
			add(child)
		}
	}
	add(n)
	return origin{n.Target, place, n.Target, hash.Sum64(), n.Role != "row" && count > longestListRow}
}

// A unit is what a text has on one line, and what a diff takes as one: an element, or in the compact form a whole row.
type unit struct {
	Line // the element's own
	origin
	text string // as it is written, without indentation
	// title is what the compact form calls it in short, if that is not its name.
	title string
	// These are a row's: the lines in it, and the one that says what it has in common with the others.
	inside []Line
	legend string
	// isLabel says that a text comes just before a control with no name.
	isLabel bool
}

// units returns those of the whole view.
func (s *Snapshot) units() []unit {
	if s.isCompact {
		return s.compact
	}
	units := make([]unit, len(s.Lines))
	for i, l := range s.Lines {
		if units[i] = (unit{Line: l, text: l.bare()}); len(s.origins) == len(s.Lines) {
			units[i].origin = s.origins[i]
		}
	}
	return units
}

// lines returns the unit's own, and those in it.
func (u unit) lines() []Line { return append([]Line{u.Line}, u.inside...) }

// shape returns what a unit says, with those of its refs that count. What the budget has done to it does not.
func (u unit) shape(counts func(ref string) bool) string {
	var text []byte
	for _, l := range u.lines() {
		if l.Depth = 0; !counts(l.Ref) {
			l.Ref = ""
		}
		if at := slices.Index(l.States, truncated); at >= 0 {
			l.States = l.States[:at]
		}
		text = l.appendTo(text)
	}
	return string(text)
}

// bare returns the line without its indentation and its dash.
func (l Line) bare() string {
	l.Depth = 0
	return strings.TrimPrefix(l.String(), "- ")
}

// brief returns a unit's role and the start of its name.
func (u unit) brief() string {
	short := Line{Element: Element{Role: u.Role, Name: cmp.Or(u.title, u.Name)}}
	if u.inside != nil {
		short.Role = "row"
	}
	if name := []rune(short.Name); len(name) > 24 {
		short.Name = string(name[:24]) + "…"
	}
	return short.bare()
}

// briefly names a run of units by its first and its last.
func briefly(run []unit) string {
	if len(run) == 1 {
		return run[0].brief()
	}
	return run[0].brief() + " to " + run[len(run)-1].brief()
}

// outermost returns the units of a run that are in no other of it.
func outermost(run []unit) (all []unit) {
	for _, u := range run {
		if all == nil || u.Depth <= all[len(all)-1].Depth {
			all = append(all, u)
		}
	}
	return all
}

func namingTexts(lines []Line) []naming.Text {
	texts := make([]naming.Text, len(lines))
	for i, l := range lines {
		texts[i] = naming.Text{Role: l.Role, Text: l.Name, Column: i}
	}
	return texts
}
