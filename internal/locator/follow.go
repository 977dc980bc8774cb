package locator

import "slices"

// An Offer is an element that a step may find, with what the step compares of it.
type Offer[E comparable] struct {
	Element E
	Name    string
	// Aliases are what else it goes by. They count only if no name matches.
	Aliases []string
	// Contents are its texts, for a [HasText] that follows.
	Contents []string
	// Scopes are the elements within which a nested [CSS] step finds it.
	Scopes   []E
	Standing Standing
}

// A Standing says how an offer fares beside others that match.
type Standing int

// The standings.
const (
	Foremost Standing = iota
	Yielding          // to any that matches as well
	Reserve           // found only if no other is
)

// A Page is where a path is followed: the documents of a tab, or the tree of a view.
type Page[E comparable] struct {
	// Offers has, for each of [Path.Searches], the elements of its kind in their order.
	Offers map[*Step][]Offer[E]
	// Parents has for an element the one that it is in, up to its document. It may skip those that are not on offer.
	Parents map[E]E
	// Hosts has for a frame's document the element that it is in. What a search finds only by way of one is in [Reserve].
	Hosts map[E]E
}

// A Search is a step that finds elements.
type Search struct {
	*Step
	// NeedsContent says that its offers must have theirs.
	NeedsContent bool
	// Nested says that it looks within what another has found.
	Nested bool
}

// Searches returns the steps that need offers, those within a [Has] too.
func (p Path) Searches() []Search { return p.searches(false) }

func (p Path) searches(nested bool) (all []Search) {
	last := 0
	for i := range p {
		switch p[i].Kind {
		case Has:
			all = append(all, p[i].Inner.searches(true)...)
		case HasText:
			all[last].NeedsContent = true
		case Nth, Last:
		default:
			last, all = len(all), append(all, Search{Step: &p[i], Nested: nested || i > 0})
		}
	}
	return all
}

// Follow returns the elements that a path leads to. It must have passed [Path.Check].
func (page Page[E]) Follow(path Path) (elements []E) {
	for _, offer := range page.follow(path, nil) {
		elements = append(elements, offer.Element)
	}
	return elements
}

// follow starts within some elements, or in the whole page if they are nil.
func (page Page[E]) follow(path Path, found []Offer[E]) []Offer[E] {
	for i := range path {
		step := &path[i]
		// Only a filter can show that no other is left.
		if step.Kind != HasText && step.Kind != Has {
			found = withoutReserve(found)
		}
		switch step.Kind {
		case Nth:
			found = found[min(step.Index, len(found)):min(step.Index+1, len(found))]
		case Last:
			found = found[max(0, len(found)-1):]
		case HasText:
			rank := step.rule()
			found = slices.DeleteFunc(found, func(o Offer[E]) bool {
				return !slices.ContainsFunc(o.Contents, func(text string) bool { return rank(text) > 0 })
			})
		case Has:
			found = slices.DeleteFunc(found, func(o Offer[E]) bool { return len(page.follow(step.Inner, []Offer[E]{o})) > 0 == step.Absent })
		default:
			found = page.search(step, found)
		}
	}
	return withoutReserve(found)
}

func withoutReserve[E comparable](found []Offer[E]) []Offer[E] {
	if !slices.ContainsFunc(found, func(o Offer[E]) bool { return o.Standing != Reserve }) {
		return found
	}
	return slices.DeleteFunc(found, func(o Offer[E]) bool { return o.Standing == Reserve })
}

// search returns those of a step's offers, within some others, that match best, and the best of those in reserve. The result is never nil.
func (page Page[E]) search(step *Step, within []Offer[E]) []Offer[E] {
	rank, scopes := step.rule(), map[E]bool{}
	for _, scope := range within {
		scopes[scope.Element] = true
	}
	found, ranks := []Offer[E]{}, map[E]int{}
	for _, o := range page.Offers[step] {
		if within != nil {
			inside, framed := page.place(step.Kind, o, scopes)
			if !inside {
				continue
			} else if framed {
				o.Standing = Reserve
			}
		}
		if r := o.rank(rank); r > 0 {
			found, ranks[o.Element] = append(found, o), 2*r-rankOf(o.Standing == Yielding)
		}
	}
	// Whatever holds an element shows its text too, unless that is only an input's value.
	for _, o := range found {
		for outer, ok := page.Parents[o.Element]; ok && step.Kind == Text && o.Standing != Yielding; outer, ok = page.Parents[outer] {
			delete(ranks, outer)
		}
	}
	best := map[bool]int{}
	for _, o := range found {
		best[o.Standing == Reserve] = max(best[o.Standing == Reserve], ranks[o.Element], 1)
	}
	return slices.DeleteFunc(found, func(o Offer[E]) bool { return ranks[o.Element] < best[o.Standing == Reserve] })
}

// place reports whether an offer is in one of some scopes, and whether that is only by way of a frame.
func (page Page[E]) place(kind Kind, o Offer[E], scopes map[E]bool) (inside, framed bool) {
	// An element shows its own text, and a selector has been matched against each scope.
	if kind == Text && scopes[o.Element] || slices.ContainsFunc(o.Scopes, func(scope E) bool { return scopes[scope] }) {
		return true, false
	}
	for at := o.Element; ; {
		outer, ok := page.Parents[at]
		if !ok {
			if outer, ok = page.Hosts[at]; !ok || kind == CSS && !framed && !slices.Contains(o.Scopes, at) {
				return false, false
			}
			framed = true
		}
		if at = outer; scopes[at] && (framed || kind != CSS) {
			return true, framed
		}
	}
}

func (o Offer[E]) rank(rank rule) (best int) {
	if r := rank(o.Name); r > 0 {
		return highestRank + r
	}
	for _, alias := range o.Aliases {
		best = max(best, rank(alias))
	}
	return best
}
