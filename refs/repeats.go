package refs

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// shortestRepeat is the least number of lines that is worth leaving out.
const shortestRepeat = 4

// surroundings are the roles of what a site puts around each page's content.
var surroundings = []string{"banner", "navigation", "contentinfo", "complementary"}

// withoutRepeats returns a copy of s in whose text each of its surroundings that
// reads as in earlier, but for its refs, is one line. It returns nil if there is none.
func (s *Snapshot) withoutRepeats(earlier *Snapshot) *Snapshot {
	known := map[string][]Line{}
	for i, l := range earlier.Lines {
		if slices.Contains(surroundings, l.Role) {
			block := subtree(earlier.Lines, i)
			known[withoutRefs(block)] = block
		}
	}
	var body []string
	for i := 0; i < len(s.Lines); i++ {
		l := s.Lines[i]
		body = append(body, l.String())
		if !slices.Contains(surroundings, l.Role) {
			continue
		}
		block := subtree(s.Lines, i)
		before, same := known[withoutRefs(block)]
		was, is := refRange(before), refRange(block)
		if same && len(block) >= shortestRepeat && was != "" && is != "" && was != is {
			body[len(body)-1] += fmt.Sprintf(" (as on the last page, where %s were %s)", is, was)
			i += len(block) - 1
		}
	}
	if len(body) == len(s.Lines) {
		return nil
	}
	abridged := *s
	abridged.changes = strings.Join(body, "\n")
	return &abridged
}

// subtree returns line i with the lines that are nested in it.
func subtree(lines []Line, i int) []Line {
	end := i + 1
	for end < len(lines) && lines[end].Depth > lines[i].Depth {
		end++
	}
	return lines[i:end]
}

func withoutRefs(block []Line) string {
	var text []byte
	for _, l := range block {
		l.Depth -= block[0].Depth
		l.Ref = l.Ref[:min(len(l.Ref), 1)]
		text = append(l.appendTo(text), '\n')
	}
	return string(text)
}

// refRange words the refs of some lines, if they count up without a gap: only then can a reader tell which is which.
func refRange(block []Line) string {
	first, last := 0, 0
	for _, l := range block {
		if l.Ref == "" {
			continue
		}
		number, _ := strconv.Atoi(l.Ref[1:])
		if first == 0 {
			first = number
		} else if number != last+1 {
			return ""
		}
		last = number
	}
	if first == 0 {
		return ""
	}
	return fmt.Sprintf("e%d to e%d", first, last)
}
