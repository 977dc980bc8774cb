package refs

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// smallestPart is the least room in which the start of a long text is worth showing.
const smallestPart = 80

func characters(text []byte) int { return utf8.RuneCount(text) }

// choose returns which lines to show in so many lines and characters.
func (d *draft) choose(lines, chars int) []bool {
	if len(d.entries) <= lines && d.ceiling() <= chars {
		return slices.Repeat([]bool{true}, len(d.entries))
	}
	costs, total := make([]int, len(d.entries)), len("\n")
	for i := range d.entries {
		costs[i] = d.cost(i)
		total += costs[i]
	}
	marks := len(" (truncated)\n") + len(footer(len(d.entries)+1))
	if slices.Contains(d.clipped, true) || slices.ContainsFunc(d.entries, func(e entry) bool { return e.Partial }) {
		total += marks
	}
	if len(d.entries) <= lines && total <= chars {
		return slices.Repeat([]bool{true}, len(d.entries))
	}

	shown := make([]bool, len(d.entries))
	chars -= marks + len("\n")
	for _, i := range d.byPriority() {
		if shown[i] {
			continue
		}
		// A line needs the lines that it is nested in.
		needLines, needChars := 0, 0
		for j := i; j >= 0 && !shown[j]; j = d.entries[j].parent {
			if d.entries[j].hasLine() {
				needLines, needChars = needLines+1, needChars+costs[j]+d.markCost(j)
			}
		}
		if needLines > lines {
			break
		}
		full := needChars > chars
		if full && !d.shorten(i, costs[i]-(needChars-chars)) {
			break
		}
		for j := i; j >= 0 && !shown[j]; j = d.entries[j].parent {
			shown[j] = true
		}
		if full {
			break
		}
		lines, chars = lines-needLines, chars-needChars
	}
	return shown
}

// completeRows shows the rest of each row that fits one line and has been begun.
func (d *draft) completeRows(shown []bool) {
	whole := make([]bool, len(shown))
	for i, e := range d.entries {
		whole[i] = e.parent >= 0 && whole[e.parent] || shown[i] && e.fitsOneLine()
		shown[i] = shown[i] || whole[i]
	}
}

// ceiling is more than the whole draft can take, and far quicker to find than its cost.
func (d *draft) ceiling() int {
	const perLine, perByte = 200, 4 // the longest escape of one byte is \x00
	total := perLine
	for i := range d.lines {
		l := &d.lines[i]
		total += perLine*(1+len(l.States)) + 2*l.Depth + len(l.Role) + perByte*(len(l.Name)+len(l.Value)+len(l.Placeholder)+len(l.URL)+len(l.Hint))
	}
	return total
}

// cost is the most characters that line i takes if all its children are shown.
func (d *draft) cost(i int) int {
	l := d.lines[i]
	if d.hasRef[i] {
		l.Ref = strings.Repeat("e", d.refLen)
	}
	if d.entries[i].Partial {
		l.States = append(slices.Clip(l.States), truncated)
	}
	var buffer [256]byte
	return characters(l.appendTo(buffer[:0])) + len("\n")
}

// markCost is what line i would take in addition if it were cut short.
func (d *draft) markCost(i int) int {
	if i+1 == len(d.entries) || d.entries[i+1].parent != i {
		return 0
	}
	return len(" ["+truncated+", ref=]") + d.refLen
}

// shorten cuts the texts of line i until it fits in room, if that leaves enough to read.
func (d *draft) shorten(i, room int) bool {
	for limit := room; limit >= smallestPart; limit = limit * 9 / 10 {
		d.lines[i].clip(Budget{Name: limit, Text: limit}, true)
		if d.cost(i) <= room {
			d.clipped[i] = true
			return true
		}
	}
	return false
}

// byPriority orders the lines: modals, the viewport, and then outwards from it.
func (d *draft) byPriority() []int {
	count := len(d.entries)
	// A container is in view when any part of it is, so only leaves mark the place.
	inView := func(i int) bool { return d.entries[i].InView && d.markCost(i) == 0 }
	distance := make([]int, count)
	for i, last := 0, -3*count; i < count; i++ {
		if inView(i) {
			last = i
		}
		distance[i] = i - last
	}
	// Readers move down a page, so a line above counts as three times as far.
	for i, next := count-1, -1; i >= 0; i-- {
		if inView(i) {
			next = i
		}
		if next >= 0 {
			distance[i] = min(distance[i], 3*(next-i))
		}
	}
	order := make([]int, count)
	for i, e := range d.entries {
		order[i] = i
		if e.inModal {
			distance[i] -= 8 * count
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return distance[a] - distance[b] })
	return order
}
