package refs

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// shortestRepeat is the least number of lines that is worth leaving out.
const shortestRepeat = 4

// alwaysShown are the roles that a reader is likely to need on each page anew.
var alwaysShown = []string{"textbox", "searchbox", "spinbutton", "alert", "alertdialog", "dialog", "status"}

// withoutRepeats returns a copy of s in whose text each long run of siblings that
// reads as in earlier, but for its refs, is one line. It returns nil if there is none.
func (s *Snapshot) withoutRepeats(earlier *Snapshot) *Snapshot {
	before, after := shapes(earlier.Lines), shapes(s.Lines)
	places := map[string][]int{}
	for i, shape := range before {
		places[shape] = append(places[shape], i)
	}
	abridged := *s
	abridged.shownAs = map[int]string{}
	var body []string
	for i := 0; i < len(s.Lines); {
		var longest repeat
		for _, j := range places[after[i]][:min(len(places[after[i]]), placesTried)] {
			if r := s.repeatAt(i, earlier, j, after, before); r.length > longest.length {
				longest = r
			}
		}
		if longest.length < shortestRepeat {
			body = append(body, s.Lines[i].String())
			i++
			continue
		}
		run := s.Lines[i : i+longest.length]
		for k := range run {
			abridged.shownAs[i+k] = earlier.shownRef(longest.from + k)
		}
		body = append(body, longest.line(run))
		i += len(run)
	}
	if len(body) == len(s.Lines) {
		return nil
	}
	abridged.changes = strings.Join(body, "\n")
	return &abridged
}

// placesTried bounds the work on a page of many like lines.
const placesTried = 8

// A repeat is a run of lines that an earlier snapshot had too.
type repeat struct {
	from, length int
	is, was      refSpan
}

// repeatAt returns the longest run of whole siblings from line i of s that is the one from line j of earlier.
func (s *Snapshot) repeatAt(i int, earlier *Snapshot, j int, after, before []string) (whole repeat) {
	r := repeat{from: j}
	for k := 0; i+k < len(after) && j+k < len(before); k++ {
		l := s.Lines[i+k]
		depth := l.Depth - s.Lines[i].Depth
		if depth < 0 || depth != earlier.Lines[j+k].Depth-earlier.Lines[j].Depth || after[i+k] != before[j+k] ||
			slices.Contains(alwaysShown, l.Role) || !r.is.extend(l.Ref) || !r.was.extend(earlier.shownRef(j+k)) {
			break
		}
		if r.length++; r.is != r.was && endsSibling(s.Lines, i, i+k) && endsSibling(earlier.Lines, j, j+k) {
			whole = r
		}
	}
	return whole
}

// endsSibling reports whether line last is the end of line first or of one of its siblings, with all that is nested in it.
func endsSibling(lines []Line, first, last int) bool {
	return last+1 == len(lines) || lines[last+1].Depth <= lines[first].Depth
}

func (r repeat) line(run []Line) string {
	return fmt.Sprintf("%s- (as before, %s to %s: %v were %v)", strings.Repeat("  ", run[0].Depth), brief(run[0]), brief(run[len(run)-1]), r.is, r.was)
}

// brief returns a line's role and the start of its name.
func brief(l Line) string {
	name := []rune(l.Name)
	if len(name) > 24 {
		name = append(name[:24], '…')
	}
	return strings.TrimPrefix(Line{Element: Element{Role: l.Role, Name: string(name)}}.String(), "- ")
}

func (s *Snapshot) shownRef(i int) string { return cmp.Or(s.shownAs[i], s.Lines[i].Ref) }

// shapes returns the text of each line without its depth and the number of its ref.
func shapes(lines []Line) []string {
	all := make([]string, len(lines))
	for i, l := range lines {
		l.Depth, l.Ref = 0, l.Ref[:min(len(l.Ref), 1)]
		all[i] = l.String()
	}
	return all
}

// A refSpan is refs that count up without a gap: only then can a reader tell which is which.
type refSpan struct{ first, last int }

// extend adds a line's ref, if it has one, and reports whether the span is still without a gap.
func (r *refSpan) extend(ref string) bool {
	if ref == "" {
		return true
	}
	number, _ := strconv.Atoi(ref[1:])
	follows := r.first == 0 || number == r.last+1
	r.first, r.last = cmp.Or(r.first, number), number
	return follows
}

func (r refSpan) String() string { return fmt.Sprintf("e%d-e%d", r.first, r.last) }
