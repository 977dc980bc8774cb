package refs

import (
	"fmt"
	"slices"
	"strings"
)

// diffLimit bounds the table of the comparison, in cells.
const diffLimit = 4 << 20

// Since returns a copy of s whose text shows only the lines that differ from
// earlier, or s itself if that would be no shorter. Lines stays complete.
//
// As in a unified diff, a line starts with "+" if it is new and "-" if it is
// gone. The unchanged lines that they are nested in start with a space, and
// one whose element only looks different with "~".
//
// On another page, whose refs are all new, each run of lines that the two pages
// share is one line, if that is shorter still.
func (s *Snapshot) Since(earlier *Snapshot) *Snapshot {
	repainted := s.repaintedSince(earlier)
	shortest := s.changesSince(earlier, repainted)
	if len(repainted) > 0 {
		return shortest // they are not as before
	}
	if abridged := s.withoutRepeats(earlier); abridged != nil && len(abridged.String()) < len(shortest.String()) {
		return abridged
	}
	return shortest
}

func (s *Snapshot) changesSince(earlier *Snapshot, repainted []Line) *Snapshot {
	before, after := texts(earlier.Lines), texts(s.Lines)
	edits, ok := compare(before, after)
	if !ok {
		return s
	}

	var body strings.Builder
	var context []Line // the unchanged ancestors of the next line that are not yet written
	added, removed := 0, 0
	for _, e := range edits {
		l := earlier.Lines
		if e.mark != '-' {
			l = s.Lines
		}
		current := l[e.index]
		for len(context) > 0 && context[len(context)-1].Depth >= current.Depth {
			context = context[:len(context)-1]
		}
		switch e.mark {
		case ' ':
			context = append(context, current)
			continue
		case '+':
			added++
		default:
			removed++
		}
		for _, ancestor := range context {
			writeChange(&body, ' ', ancestor)
		}
		context = context[:0]
		writeChange(&body, e.mark, current)
	}

	for _, l := range repainted {
		writeChange(&body, '~', l)
		body.WriteString(" (looks different)")
	}

	short := *s
	switch {
	case added+removed+len(repainted) > 0:
		short.changes = fmt.Sprintf("Changes since the last snapshot (+%d -%d):%s", added, removed, &body)
	case slices.ContainsFunc(s.looks, func(l look) bool { return l.is == "?" }):
		short.changes = "No changes since the last snapshot, unless on a canvas."
	default:
		short.changes = "No changes since the last snapshot."
	}
	if len(short.String()) >= len(s.String()) {
		return s
	}
	return &short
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

// writeChange writes l with its mark in front and without its dash.
func writeChange(body *strings.Builder, mark byte, l Line) {
	fmt.Fprintf(body, "\n%c %s", mark, strings.Replace(l.String(), "- ", "", 1))
}

func texts(lines []Line) []string {
	all := make([]string, len(lines))
	for i, l := range lines {
		all[i] = l.String()
	}
	return all
}

// An edit is a line of the earlier snapshot ('-') or of the later one ('+', ' ').
type edit struct {
	mark  byte
	index int
}

// compare returns the shortest list of edits, or false if that is too much work.
func compare(before, after []string) ([]edit, bool) {
	var edits []edit
	head := 0
	for head < min(len(before), len(after)) && before[head] == after[head] {
		edits = append(edits, edit{' ', head})
		head++
	}
	before, after = before[head:], after[head:]
	for len(before) > 0 && len(after) > 0 && before[len(before)-1] == after[len(after)-1] {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	width := len(after) + 1
	if (len(before)+1)*width > diffLimit {
		return nil, false
	}

	// common[i*width+j] is the most lines that before[i:] and after[j:] share.
	common := make([]int32, (len(before)+1)*width)
	for i := len(before) - 1; i >= 0; i-- {
		for j := len(after) - 1; j >= 0; j-- {
			at := i*width + j
			if before[i] == after[j] {
				common[at] = common[at+width+1] + 1
			} else {
				common[at] = max(common[at+width], common[at+1])
			}
		}
	}
	for i, j := 0, 0; i < len(before) || j < len(after); {
		switch {
		case i < len(before) && j < len(after) && before[i] == after[j]:
			edits = append(edits, edit{' ', head + j})
			i, j = i+1, j+1
		case j == len(after) || i < len(before) && common[(i+1)*width+j] >= common[i*width+j+1]:
			edits = append(edits, edit{'-', head + i})
			i++
		default:
			edits = append(edits, edit{'+', head + j})
			j++
		}
	}
	return edits, true
}
