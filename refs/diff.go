package refs

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// littleGone is how many neighbouring units may go and still be written out in the compact form.
const littleGone = 3

// Since returns a copy of s whose text shows only the lines that differ from
// earlier, or s itself if that would be no shorter. Lines stays complete.
//
// As in a unified diff, a line starts with "+" if it is new and "-" if it is gone.
// It starts with a space if it only says where a change is, or if only the budget had left it
// out. "~" is for what looks different or has been drawn anew, and in the compact form for what has changed.
//
// On another page, whose refs are all new, each run of lines that the two pages
// share is one line, if that is shorter still.
func (s *Snapshot) Since(earlier *Snapshot) *Snapshot {
	if s.isCompact != earlier.isCompact {
		return s
	}
	shortest, repainted := s, s.repaintedSince(earlier)
	consider := func(short *Snapshot) {
		if short == nil {
			return
		}
		if short.isCompact {
			short.sameURL, short.sameTitle = s.URL == earlier.URL, s.Title == earlier.Title
		}
		if len(short.String()) < len(shortest.String()) {
			shortest = short
		}
	}
	before, after := sideOf(earlier), sideOf(s)
	changes, ok := changesBetween(before, after)
	if ok && !isElsewhere(changes) {
		consider(s.diff(earlier, before.units, slices.Clone(changes), repainted))
	}
	// A short diff of one page tells more, and what is repainted is not as before.
	if len(repainted) == 0 && (s.URL != earlier.URL || 2*len(shortest.String()) > len(s.String())) {
		consider(s.withoutRepeats(earlier, before.units, after.units))
	}
	if !slices.ContainsFunc(changes, func(c change) bool { return c.fate == covered }) {
		return shortest
	}
	// When the modal has gone, the page behind it is compared with what the reader last saw of it.
	remembering := *shortest
	remembering.compact = nil
	for _, c := range changes {
		if c.fate != removed {
			remembering.compact = append(remembering.compact, c.unit)
		}
	}
	return &remembering
}

// isElsewhere reports whether much of a view is of a part of the page that the last did not show, as after a scroll.
func isElsewhere(changes []change) bool {
	count := 0
	for _, c := range changes {
		if c.fate == revealed {
			count++
		}
	}
	return 4*count > len(changes)
}

// repaintedSince returns the lines that say the same as before, and whose elements look different.
func (s *Snapshot) repaintedSince(earlier *Snapshot) (lines []Line) {
	for _, now := range s.looks {
		at := slices.IndexFunc(earlier.looks, func(then look) bool { return then.of == now.of && then.is != now.is })
		if l := s.Lines[now.line]; at >= 0 && l.String() == earlier.Lines[earlier.looks[at].line].String() {
			lines = append(lines, Line{Element: l.Element, Ref: l.Ref})
		}
	}
	return lines
}

func (s *Snapshot) diff(earlier *Snapshot, before []unit, changes []change, repainted []Line) *Snapshot {
	short := *s
	w := &diffWriter{view: &short, earlier: earlier, before: before}
	short.shownAs = map[int]string{}
	changes = slices.DeleteFunc(changes, func(c change) bool { return c.fate == covered || c.fate == removed && c.Role == inertRole })
	if s.isCompact {
		changes = pairUp(changes)
		markNeighbours(changes)
	}
	nameRows(changes)
	for len(changes) > 0 {
		changes = changes[w.writeFirst(changes):]
	}
	for _, l := range repainted {
		w.write("~", unit{text: l.bare() + " (looks different)"})
	}

	switch {
	case w.body.Len() > 0 && s.isCompact:
		short.changes = "Changes since the last snapshot:" + w.body.String()
	case w.body.Len() > 0:
		short.changes = fmt.Sprintf("Changes since the last snapshot (+%d -%d):%s", w.added, w.removed, &w.body)
	case slices.ContainsFunc(s.looks, func(l look) bool { return l.is == "?" }):
		short.changes = "No changes since the last snapshot, unless on a canvas."
	default:
		short.changes = "No changes since the last snapshot."
	}
	return &short
}

// markNeighbours makes a landmark of what comes before a changed number, which does not say what it counts.
func markNeighbours(changes []change) {
	for i, c := range changes[min(1, len(changes)):] {
		if c.fate == altered && c.isText() && !strings.ContainsFunc(c.Name, unicode.IsLetter) && changes[i].fate == same {
			changes[i].fate = landmark
		}
	}
}

// A diffWriter writes changes, each below the unchanged lines that it is nested in.
type diffWriter struct {
	view, earlier *Snapshot
	before        []unit

	body           compactWriter
	context        []unit // the ancestors of the next change that are not yet written
	added, removed int
	hasLegend      bool
}

// writeFirst writes the first change, and returns how many it has taken with it.
func (w *diffWriter) writeFirst(changes []change) (taken int) {
	c := changes[0]
	w.context = slices.DeleteFunc(w.context, func(u unit) bool { return u.Depth >= c.Depth })
	switch c.fate {
	case same:
		if ref, was := w.earlier.shownAs[c.was]; was {
			w.view.shownAs[c.is] = ref
		}
		if c.Role != "main" || !w.view.isCompact {
			w.context = append(w.context, c.unit)
		}
	case added:
		w.added++
		w.writeInContext("+", c.unit)
	case removed:
		return w.writeRemoved(changes)
	case altered:
		w.writeInContext("~", w.withOldRef(c))
	case redrawn:
		return w.writeRedrawn(changes)
	default:
		w.writeInContext(" ", c.unit)
	}
	return 1
}

func (w *diffWriter) withOldRef(c change) unit {
	if was := w.before[c.was].Ref; was != c.Ref && was != "" && c.Ref != "" {
		c.text += " (was " + was + ")"
	}
	return c.unit
}

func (w *diffWriter) writeRemoved(changes []change) (taken int) {
	var run []unit
	for i, c := range changes {
		// That a dialog has closed must not be lost in a count.
		if c.fate != removed || i > 0 && (strings.HasSuffix(c.Role, "dialog") || strings.HasSuffix(run[0].Role, "dialog") && c.Depth <= run[0].Depth) {
			break
		}
		c.legend = "" // it is as the reader last had it
		run = append(run, c.unit)
	}
	if w.removed += len(run); w.view.isCompact && len(run) > littleGone {
		w.writeInContext("-", remark(run[0].Depth, "(%d lines, %s)", len(run), briefly(outermost(run))))
		return len(run)
	}
	for _, u := range run {
		w.context = slices.DeleteFunc(w.context, func(outer unit) bool { return outer.Depth >= u.Depth })
		w.writeInContext("-", u)
	}
	return len(run)
}

// writeRedrawn writes on one line as many units as it can that only have new refs.
func (w *diffWriter) writeRedrawn(changes []change) (taken int) {
	var run []unit
	var r, next repeat
	for i, c := range changes {
		isPlainText := c.fate == same && c.Ref == "" && c.inside == nil
		if c.fate != redrawn && !isPlainText || slices.Contains(alwaysShown, c.Role) || !w.view.isCompact && !next.extend(c.Ref, w.earlier.shownRef(c.was)) {
			break
		}
		if run = append(run, c.unit); !isPlainText {
			r, taken = next, i+1
		}
	}
	switch {
	case taken <= 1:
		w.writeInContext("~", w.withOldRef(changes[0]))
		return 1
	case w.view.isCompact:
		w.writeInContext("~", remark(run[0].Depth, "(as before, with new refs: %s)", briefly(outermost(run[:taken]))))
	default:
		w.writeInContext("~", remark(run[0].Depth, "%s", r.words(run[:taken])))
		for _, c := range changes[:taken] {
			w.view.shownAs[c.is] = w.earlier.shownRef(c.was)
		}
	}
	return taken
}

// remark returns a line that is about others.
func remark(depth int, format string, args ...any) unit {
	return unit{Line: Line{Depth: depth}, text: fmt.Sprintf(format, args...)}
}

func (w *diffWriter) writeInContext(mark string, u unit) {
	for _, ancestor := range w.context {
		w.write(" ", ancestor)
	}
	w.context = w.context[:0]
	w.write(mark, u)
}

func (w *diffWriter) write(mark string, u unit) {
	if !w.view.isCompact {
		w.body.WriteString("\n" + mark + " " + strings.Repeat("  ", u.Depth) + u.text)
		return
	}
	// After a new legend, the reader would take that for every row's.
	if !w.hasLegend && slices.ContainsFunc(w.before, func(known unit) bool { return known.legend == u.legend }) {
		u.legend = ""
	}
	w.hasLegend = w.hasLegend || u.legend != ""
	w.body.write(mark+" ", u)
}
