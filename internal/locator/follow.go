package locator

import "slices"

// An Offer is an element that a step may find, with what the step compares of it.
type Offer[E comparable] struct {
	Element E
	Name    string
	// Aliases are what else it goes by. They count only if no name matches.
	Aliases []string
	// Content is its text, for a [HasText] that follows.
	Content string
}

// A Page is where a path is followed: the documents of a tab, or the tree of a view.
type Page[E comparable] struct {
	// Offers has, for each of [Path.Searches], the elements of its kind in their order.
	Offers map[*Step][]Offer[E]
	// Parents has for an element the one that it is in. It may skip those that are not on offer.
	Parents map[E]E
}

// A Search is a step that finds elements.
type Search struct {
	*Step
	// NeedsContent says that its offers must have theirs.
	NeedsContent bool
}

// Searches returns the steps that need offers, those within a [Has] too.
func (p Path) Searches() (all []Search) {
	last := 0
	for i := range p {
		switch p[i].Kind {
		case Has:
			all = append(all, p[i].Inner.Searches()...)
		case HasText:
			all[last].NeedsContent = true
		case Nth, Last:
		default:
			last, all = len(all), append(all, Search{Step: &p[i]})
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
		switch step := &path[i]; step.Kind {
		case Nth:
			found = found[min(step.Index, len(found)):min(step.Index+1, len(found))]
		case Last:
			found = found[max(0, len(found)-1):]
		case HasText:
			rank := step.rule()
			found = slices.DeleteFunc(found, func(o Offer[E]) bool { return rank(o.Content) == 0 })
		case Has:
			found = slices.DeleteFunc(found, func(o Offer[E]) bool { return len(page.follow(step.Inner, []Offer[E]{o})) == 0 })
		default:
			found = page.search(step, found)
		}
	}
	return found
}

// search returns those of a step's offers, within some others, that match best. The result is never nil.
func (page Page[E]) search(step *Step, within []Offer[E]) []Offer[E] {
	rank, scopes := step.rule(), map[E]bool{}
	for _, scope := range within {
		scopes[scope.Element] = true
	}
	found, ranks := []Offer[E]{}, map[E]int{}
	for _, o := range page.Offers[step] {
		// An element shows its own text.
		if within != nil && !page.isIn(o.Element, scopes) && (step.Kind != Text || !scopes[o.Element]) {
			continue
		}
		if r := o.rank(rank); r > 0 {
			found, ranks[o.Element] = append(found, o), r
		}
	}
	// Whatever holds an element shows its text too.
	if step.Kind == Text {
		for _, o := range found {
			for outer, ok := page.Parents[o.Element]; ok; outer, ok = page.Parents[outer] {
				delete(ranks, outer)
			}
		}
	}
	best := 1
	for _, r := range ranks {
		best = max(best, r)
	}
	return slices.DeleteFunc(found, func(o Offer[E]) bool { return ranks[o.Element] < best })
}

func (page Page[E]) isIn(element E, scopes map[E]bool) bool {
	for outer, ok := page.Parents[element]; ok; outer, ok = page.Parents[outer] {
		if scopes[outer] {
			return true
		}
	}
	return false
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
