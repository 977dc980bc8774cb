package refs

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/browser/browser/internal/line"
)

// A Page is the input of a snapshot.
type Page struct {
	URL, Title string
	Status     int
	Notes      []string
	Effects    Effects
	Roots      []*Node
	// Mask, if not nil, rewrites all text before it is searched, cut or shown.
	Mask func(string) string
}

// A Budget bounds a snapshot. A zero field sets no bound.
type Budget struct {
	Nodes int // lines
	Chars int // characters of the whole text; the header is never left out
	Name  int // characters of a name
	Text  int // characters of a run of text, a value or a link's target
}

// The header's own bounds, in characters.
const (
	urlLimit   = 2000
	titleLimit = 300
	noteLimit  = 1000
)

// Render returns the snapshot of p. If p does not fit the budget, an open modal
// comes first, then what is in the viewport, then what is nearest to that.
func (t *Table) Render(p Page, b Budget) *Snapshot {
	return t.render(p, b, flatten(p.Roots, func(*Node) bool { return true }), nil)
}

// Controls is like [Table.Render], without the content that has no ref.
func (t *Table) Controls(p Page, b Budget) *Snapshot {
	return t.render(p, b, flatten(p.Roots, func(n *Node) bool { return n.Control || n.Partial }), nil)
}

// A draft is a snapshot before the budget has been spent and refs given out.
type draft struct {
	entries []entry
	lines   []Line
	hasRef  []bool
	clipped []bool
	refLen  int // no ref in this snapshot is longer
}

// render lays out entries. If found is not nil they are search results: it
// may rewrite a line, and says whether that is a match, which gets a ref.
func (t *Table) render(p Page, b Budget, entries []entry, found func(*Node, *Line) bool) *Snapshot {
	t.trim()
	b = Budget{unbounded(b.Nodes), unbounded(b.Chars), unbounded(b.Name), unbounded(b.Text)}
	s := &Snapshot{URL: p.mask(p.URL), Title: p.mask(p.Title), Status: p.Status, Effects: p.Effects}
	for _, note := range p.Notes {
		s.Notes = append(s.Notes, line.Clip(p.mask(note), noteLimit))
	}

	d := draft{
		entries: entries,
		lines:   make([]Line, len(entries)),
		hasRef:  make([]bool, len(entries)),
		clipped: make([]bool, len(entries)),
		refLen:  len(fmt.Sprint("e", t.issued+len(entries))),
	}
	for i, e := range entries {
		l := Line{Element: p.maskElement(e.Element), Depth: e.depth}
		isMatch := found != nil && found(e.Node, &l)
		if e.Tooltip {
			l.Name = line.Clip(l.Name, b.Name)
		}
		d.clipped[i] = l.clip(b, e.Prose)
		d.lines[i], d.hasRef[i] = l, e.Control || e.Partial || isMatch
	}

	shown := d.choose(b.Nodes, b.Chars-characters(s.appendHeader(nil))-d.refLen)
	s.Lines = make([]Line, 0, min(len(entries), b.Nodes))
	cutShort := make([]bool, len(entries))
	omitted, shortened := 0, false
	for i, e := range entries {
		if !shown[i] {
			omitted++
			if e.parent >= 0 {
				cutShort[e.parent] = true
			}
		}
	}
	for i, e := range entries {
		if !shown[i] {
			continue
		}
		l := d.lines[i]
		if cutShort[i] || e.Partial {
			l.States = append(slices.Clip(l.States), truncated)
		}
		if cutShort[i] || d.hasRef[i] {
			l.Ref = t.Ref(e.Node)
		}
		if e.Look != "" {
			s.looks = append(s.looks, look{e.Target, e.Look, len(s.Lines)})
		}
		shortened = shortened || d.clipped[i] || e.Partial
		s.Lines = append(s.Lines, l)
	}
	if s.Truncated = omitted > 0 || shortened; s.Truncated {
		s.footer = footer(omitted)
	}
	return s
}

// truncated is the state of a container that was cut short.
const truncated = "truncated"

func footer(omitted int) string {
	if omitted == 0 {
		return "(Some content is cut short. For the rest, snapshot with maxChars or a ref.)"
	}
	return fmt.Sprintf("(%d more lines. For the rest: scroll, find, or snapshot with maxChars or a ref.)", omitted)
}

// clip shortens the texts of l to the budget, and reports whether it had to.
func (l *Line) clip(b Budget, prose bool) (clipped bool) {
	cut := func(text *string, limit int) {
		short := line.Clip(*text, limit)
		*text, clipped = short, clipped || short != *text
	}
	if prose {
		cut(&l.Name, b.Text)
	} else {
		cut(&l.Name, b.Name)
	}
	cut(&l.Placeholder, b.Name)
	cut(&l.Value, b.Text)
	cut(&l.URL, b.Text)
	return clipped
}

func (p Page) mask(text string) string {
	if p.Mask == nil || text == "" {
		return text
	}
	return p.Mask(text)
}

func (p Page) maskElement(e Element) Element {
	e.Name, e.Value, e.Placeholder, e.URL = p.mask(e.Name), p.mask(e.Value), p.mask(e.Placeholder), p.mask(e.URL)
	e.Hint = p.mask(e.Hint)
	return e
}

func unbounded(limit int) int { return cmp.Or(limit, math.MaxInt) }
