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
	// Compact asks for the text in which a row is one line. [Snapshot.Lines] stays as it is.
	Compact bool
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
	return t.view(p, b, (*Node).hasLine)
}

// Controls is like [Table.Render], without the content that has no ref.
func (t *Table) Controls(p Page, b Budget) *Snapshot {
	return t.view(p, b, func(n *Node) bool { return n.Control || n.Partial })
}

func (t *Table) view(p Page, b Budget, keep func(*Node) bool) *Snapshot {
	s := t.render(p, b, flatten(p.Roots, keep), nil)
	if p.Compact {
		t.makeCompact(s, p, b, keep)
	}
	return s
}

// A draft is a snapshot before the budget has been spent and refs given out.
type draft struct {
	entries []entry
	lines   []Line
	hasRef  []bool
	clipped []bool
	refLen  int // no ref in this snapshot is longer
	// wholeRows is for the compact form, which cuts no row that fits one line.
	wholeRows bool
}

// render lays out entries. If found is not nil they are search results: it
// may rewrite a line, and says whether that is a match, which gets a ref.
func (t *Table) render(p Page, b Budget, entries []entry, found func(*Node, *Line) bool) *Snapshot {
	s, _ := t.finish(t.draft(p, b, entries, found), p, b)
	return s
}

func (b Budget) bounds() Budget {
	return Budget{unbounded(b.Nodes), unbounded(b.Chars), unbounded(b.Name), unbounded(b.Text)}
}

func (t *Table) draft(p Page, b Budget, entries []entry, found func(*Node, *Line) bool) *draft {
	t.trim()
	b = b.bounds()
	d := &draft{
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
	return d
}

// finish spends the budget and gives out refs. For the compact form it also returns the entries of the snapshot's lines.
func (t *Table) finish(d *draft, p Page, b Budget) (s *Snapshot, kept []entry) {
	b, entries := b.bounds(), d.entries
	s = &Snapshot{URL: p.mask(p.URL), Title: p.mask(p.Title), Status: p.Status, Effects: p.Effects}
	for _, note := range p.Notes {
		s.Notes = append(s.Notes, line.Clip(p.mask(note), noteLimit))
	}
	shown := d.choose(b.Nodes, b.Chars-characters(s.appendHeader(nil))-d.refLen)
	if d.wholeRows {
		d.completeRows(shown)
	}
	s.Lines = make([]Line, 0, min(len(entries), b.Nodes))
	cutShort := make([]bool, len(entries))
	shortened := false
	for i, e := range entries {
		if !shown[i] {
			s.unshown = append(s.unshown, e.origin)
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
		s.Lines, s.origins = append(s.Lines, l), append(s.origins, e.origin)
		if d.wholeRows {
			kept = append(kept, e)
		}
	}
	if s.Truncated = len(s.unshown) > 0 || shortened; s.Truncated {
		s.footer = footer(len(s.unshown))
	}
	return s, kept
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
