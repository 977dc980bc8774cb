package target

import (
	"slices"
	"strings"

	"github.com/browser/browser/internal/address"
	"github.com/browser/browser/internal/locator"
	"github.com/browser/browser/refs"
)

// Find returns the elements that match a target best.
func (page *Page) Find(t Target) []*refs.Node {
	found, last := page.follow(t.parts, true, isLive), t.parts[len(t.parts)-1]
	if last.role == "" && last.ref == "" {
		found = page.usable(found)
	}
	if last.of == 0 {
		return found
	}
	if len(found) != last.of {
		return nil
	}
	return found[last.nth-1 : last.nth]
}

// Confirms reports whether a target is one line with a ref, and that still stands for what the line says. Then no page need be read.
func (t Target) Confirms(table *refs.Table, mask func(string) string) bool {
	binding, known := table.Lookup(t.parts[0].ref)
	bound := &refs.Node{Element: refs.Element{Role: binding.Role, Name: binding.Name}, Target: binding.Target}
	return known && len(t.parts) == 1 && In(refs.Page{Roots: []*refs.Node{bound}, Mask: mask}, table).Find(t) != nil
}

// Named returns those of some nodes that have a name, which is whole whatever it ends in.
func (page *Page) Named(nodes []*refs.Node, name string) []*refs.Node {
	if name = page.mask(name); name == "" {
		return nil
	}
	path, p := locator.Path{{Kind: locator.Role, Text: locator.Name(name)}}, part{texts: []text{{words: name}}}
	offers := make([]locator.Offer[*refs.Node], len(nodes))
	for i, n := range nodes {
		offers[i] = page.offer(n, p, false)
	}
	return page.usable(locator.Page[*refs.Node]{Offers: map[*locator.Step][]locator.Offer[*refs.Node]{&path[0]: offers}}.Follow(path))
}

func isLive(n *refs.Node) bool { return !n.Inert }

// follow returns the matches of the last of some parts, among the nodes that count. Unless that is final, it too only says where to look.
func (page *Page) follow(parts []part, final bool, counts func(*refs.Node) bool) []*refs.Node {
	path := make(locator.Path, len(parts))
	offers := map[*locator.Step][]locator.Offer[*refs.Node]{}
	for i, p := range parts {
		isScope := !final || i < len(parts)-1
		path[i] = locator.Step{Kind: locator.Role}
		if p.texts != nil {
			path[i].Text = p.texts[0].pattern(isScope && !p.isExact)
		}
		for _, n := range page.nodes {
			if counts(n) && page.isOfKind(n, p, isScope) && page.agrees(n, p) {
				offers[&path[i]] = append(offers[&path[i]], page.offer(n, p, isScope))
			}
		}
	}
	return locator.Page[*refs.Node]{Offers: offers, Parents: page.parents}.Follow(path)
}

func (t text) pattern(inPart bool) locator.Pattern {
	switch {
	case inPart:
		return locator.Phrase(t.words, t.isCut)
	case t.isCut:
		return locator.Start(t.words)
	}
	return locator.Name(t.words)
}

// kinds are the roles that go by the name of another too, which the compact view does not print.
var kinds = map[string]string{"alertdialog": "dialog", "grid": "table", "treegrid": "table", "gridcell": "cell", "rowheader": "cell"}

func isRow(n *refs.Node) bool { return n.Row || n.Role == "row" }

func hasRole(n *refs.Node, role string) bool {
	return n.Role == role || role == "row" && isRow(n) || kinds[n.Role] == role
}

func (page *Page) isOfKind(n *refs.Node, p part, isScope bool) bool {
	switch {
	case p.ref != "":
		binding, _ := page.table.Lookup(p.ref)
		return n.Target == binding.Target && n.Role == binding.Role && (p.role == "" || hasRole(n, p.role))
	case p.role != "":
		return hasRole(n, p.role)
	case isScope:
		return len(n.Children) > 0
	}
	return n.Control && !page.IsFolded(n)
}

// IsFolded reports whether a node is an option, or a group of them, in a select that is closed.
func (page *Page) IsFolded(n *refs.Node) bool {
	if n.Role != "option" && n.Role != "group" {
		return false
	}
	// A drop-down that the page draws says whether it is open, and has options only then.
	list := page.closest(n, func(outer *refs.Node) bool { return outer.Role != "group" })
	return list != nil && list.Role == "combobox" && !slices.Contains(list.States, "expanded") && !slices.Contains(list.States, "collapsed")
}

// agrees reports whether all holds that a part says beside the name. With a ref, the line may be from before a change.
func (page *Page) agrees(n *refs.Node, p part) bool {
	if p.ref != "" {
		return true
	}
	for key, wanted := range p.written {
		has := page.mask(map[string]string{"hint": n.Hint, "placeholder": n.Placeholder, "value": n.Value, "url": address.Unescaped(n.URL)}[key])
		if has != wanted.words && (!wanted.isCut || !strings.HasPrefix(has, strings.TrimRight(wanted.words, ".…"))) {
			return false
		}
	}
	for _, further := range p.texts[min(1, len(p.texts)):] {
		if !slices.ContainsFunc(page.textsIn(n), further.pattern(!p.isExact).Fits) {
			return false
		}
	}
	return !slices.ContainsFunc(p.states, func(state string) bool { return !slices.Contains(n.States, state) })
}

func (page *Page) offer(n *refs.Node, p part, isScope bool) locator.Offer[*refs.Node] {
	o := locator.Offer[*refs.Node]{Element: n}
	if p.texts == nil {
		return o
	}
	o.Name = page.mask(n.Name)
	add := func(aliases ...string) {
		o.Aliases = append(o.Aliases, slices.DeleteFunc(aliases, func(alias string) bool { return alias == "" })...)
	}
	add(page.mask(n.Hint), page.mask(n.Placeholder))
	// A page's title may mention a row, and must not come before that.
	if isScope && p.role == "" {
		add(o.Name)
		o.Name = ""
	}
	// With no role to go by, a panel would match for anything that it holds.
	byParts := isRow(n) || p.role != "" || p.ref != "" || isScope && hasRole(n, "dialog")
	switch {
	case n.Name != "" && !isScope:
	case byParts:
		texts := page.textsIn(n)
		add(append(texts, strings.Join(texts, " "))...)
	case !isScope && !slices.Contains(n.States, "scrollable"):
		add(strings.Join(page.textsIn(n), " "))
	}
	return o
}

// textsIn returns what a node shows, but for the likes of it in it.
func (page *Page) textsIn(outer *refs.Node) (texts []string) {
	var visit func(*refs.Node)
	visit = func(n *refs.Node) {
		for _, text := range []string{n.Name, n.Value} {
			if text != "" {
				texts = append(texts, page.mask(text))
			}
		}
		for _, child := range n.Children {
			if child.Role != outer.Role && (!isRow(outer) || !isRow(child)) && !page.IsFolded(child) {
				visit(child)
			}
		}
	}
	visit(outer)
	return texts
}

// usable drops, of several with one name, those that are disabled, and those that only wrap another.
func (page *Page) usable(found []*refs.Node) []*refs.Node {
	if enabled := slices.DeleteFunc(slices.Clone(found), func(n *refs.Node) bool { return slices.Contains(n.States, "disabled") }); len(enabled) > 0 {
		found = enabled
	}
	wrappers := map[*refs.Node]bool{}
	for _, n := range found {
		if outer := page.parents[n]; outer != nil && outer.Role != n.Role {
			wrappers[outer] = true
		}
	}
	return slices.DeleteFunc(found, func(n *refs.Node) bool { return wrappers[n] })
}
