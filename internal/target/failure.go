package target

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/browser/browser/internal/fault"
	"github.com/browser/browser/internal/line"
	"github.com/browser/browser/internal/naming"
	"github.com/browser/browser/refs"
)

const (
	// An error lists so many of several matches, and of the nearest to none.
	matchesListed, nearestListed = 12, 5
	nameListed                   = 60
	// leastLikeness is the share of their pairs of letters that two names must have in common to be near.
	leastLikeness = 0.4
)

// Ambiguity returns the error for a target that has several matches.
func (page *Page) Ambiguity(t Target, found []*refs.Node) error {
	return fault.AmbiguousTarget.Errorf("%s fits %d elements, so nothing was done; use a ref, say what it is in, or add [1 of %[2]d]: %s",
		sourceOf(t.parts), len(found), page.List(found, matchesListed))
}

// Absence returns the error for a target that has no match. It names the first part that has none.
func (page *Page) Absence(t Target) error {
	var scopes []*refs.Node
	for i, p := range t.parts {
		parts, final := t.parts[:i+1], i == len(t.parts)-1
		found := page.follow(parts, final, isLive)
		switch {
		case len(found) > 0 && !final:
			scopes = found
		case len(found) > 0:
			return fault.RefNotFound.Errorf("%s: there are %d such elements, so nothing was done: %s", sourceOf(parts), len(found), page.List(found, matchesListed))
		case len(page.follow(parts, final, func(*refs.Node) bool { return true })) > 0:
			return fault.RefNotFound.Errorf("%s is inert or behind a modal, so nothing was done; deal with what is in front first", sourceOf(parts))
		default:
			advice := "take a snapshot to see the page"
			if near := page.nearest(p, scopes); len(near) > 0 {
				advice = "the nearest are " + page.List(near[:min(len(near), nearestListed)], nearestListed)
			}
			return fault.RefNotFound.Errorf("nothing is %s, so nothing was done; %s", sourceOf(parts), advice)
		}
	}
	return nil
}

func sourceOf(parts []part) string {
	sources := make([]string, len(parts))
	for i, p := range parts {
		if sources[i] = line.Clip(p.source, 200); p.texts != nil && p.texts[0].words == p.source {
			sources[i] = fmt.Sprintf("%q", sources[i])
		}
	}
	return strings.Join(sources, " > ")
}

// List writes the first of some elements, each with its ref and its row.
func (page *Page) List(nodes []*refs.Node, limit int) string {
	var lines []string
	for _, n := range nodes[:min(len(nodes), limit)] {
		l := refs.Line{Element: refs.Element{Role: n.Role, Name: page.short(line.Once(n.Name)), Hint: page.short(n.Hint)}, Ref: page.Ref(n)}
		if isRow(n) {
			l.Role, l.Name = "row", page.short(cmp.Or(page.RowNames(n)...))
		}
		lines = append(lines, strings.TrimPrefix(l.String(), "- ")+page.placeOf(n))
	}
	if len(nodes) > limit {
		lines = append(lines, fmt.Sprintf("and %d more", len(nodes)-limit))
	}
	return strings.Join(lines, ", ")
}

func (page *Page) short(text string) string { return line.Clip(page.mask(text), nameListed) }

// placeOf says where an element is: in which row or dialog, or else after which text.
func (page *Page) placeOf(n *refs.Node) string {
	if n.Role == "option" || isRow(n) {
		return ""
	}
	if row := page.RowOf(page.parents[n]); row != nil {
		return fmt.Sprintf(" in row %q", page.short(cmp.Or(page.RowNames(row)...)))
	}
	if outer := page.closest(n, func(outer *refs.Node) bool { return outer.Name != "" && outer.Role != "main" }); outer != nil {
		return fmt.Sprintf(" in %s %q", outer.Role, page.short(outer.Name))
	}
	for _, before := range slices.Backward(page.nodes[:slices.Index(page.nodes, n)]) {
		if !before.Control && !before.Inert && !page.IsFolded(before) && !naming.IsCode(before.Name) {
			return fmt.Sprintf(" after %q", page.short(before.Name))
		}
	}
	return ""
}

// nearest returns the elements, within some others if there are any, that are most like a part. Failing that, it returns those of its role.
func (page *Page) nearest(p part, scopes []*refs.Node) (near []*refs.Node) {
	var wanted map[string]bool
	if p.texts != nil {
		wanted = pairsOf(p.texts[0].words)
	}
	within, likeness := map[*refs.Node]bool{}, map[*refs.Node]float64{}
	for _, scope := range scopes {
		within[scope] = true
	}
	var ofRole []*refs.Node
	for _, n := range page.nodes {
		sameRole := p.role != "" && hasRole(n, p.role)
		if n.Inert || !sameRole && page.IsFolded(n) || scopes != nil && page.closest(n, func(outer *refs.Node) bool { return within[outer] }) == nil {
			continue
		}
		names := []string{page.mask(cmp.Or(n.Name, n.Hint))}
		if sameRole {
			ofRole, names = append(ofRole, n), append(names, page.textsIn(n)...)
		}
		for _, name := range names {
			likeness[n] = max(likeness[n], shareOf(wanted, pairsOf(name)))
		}
		if likeness[n] >= leastLikeness {
			near = append(near, n)
		}
		if sameRole || p.role == "" && n.Control {
			likeness[n] += leastLikeness
		}
	}
	if near == nil {
		return ofRole
	}
	slices.SortStableFunc(near, func(a, b *refs.Node) int { return cmp.Compare(likeness[b], likeness[a]) })
	best := likeness[near[0]]
	return slices.DeleteFunc(near, func(n *refs.Node) bool { return likeness[n] < best-leastLikeness })
}

func pairsOf(name string) map[string]bool {
	pairs, letters := map[string]bool{}, []rune(" "+strings.ToLower(line.Clip(name, 2*nameListed))+" ")
	for i := 1; i < len(letters) && name != ""; i++ {
		pairs[string(letters[i-1:i+1])] = true
	}
	return pairs
}

// shareOf is mostly how much of the wanted a name has, so that a long name is near to its own start.
func shareOf(wanted, has map[string]bool) float64 {
	shared := 0
	for pair := range wanted {
		if has[pair] {
			shared++
		}
	}
	return float64(shared) / max(1, 0.9*float64(len(wanted))+0.1*float64(len(has)))
}
