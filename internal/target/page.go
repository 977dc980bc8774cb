package target

import (
	"slices"

	"github.com/browser/browser/refs"
)

// A Page is one that has been read, in which targets are looked for. It compares
// texts as a view shows them, so that no target can test what a secret is.
type Page struct {
	refs.Page
	table *refs.Table

	nodes    []*refs.Node // in their order
	parents  map[*refs.Node]*refs.Node
	byTarget map[refs.Target]*refs.Node // made on demand
}

// In returns a page, whose refs are those of a table.
func In(read refs.Page, table *refs.Table) *Page {
	page := &Page{Page: read, table: table, parents: map[*refs.Node]*refs.Node{}}
	var add func(*refs.Node)
	add = func(n *refs.Node) {
		page.nodes = append(page.nodes, n)
		for _, child := range n.Children {
			page.parents[child] = n
			add(child)
		}
	}
	for _, root := range read.Roots {
		add(root)
	}
	return page
}

func (page *Page) mask(text string) string {
	if page.Mask == nil || text == "" {
		return text
	}
	return page.Mask(text)
}

// Ref returns that of a node.
func (page *Page) Ref(n *refs.Node) string { return page.table.Ref(n) }

// Node returns that of an element, or nil.
func (page *Page) Node(of refs.Target) *refs.Node {
	if page.byTarget == nil {
		page.byTarget = map[refs.Target]*refs.Node{}
		// An element's own text may have its number too.
		for _, n := range slices.Backward(page.nodes) {
			page.byTarget[n.Target] = n
		}
	}
	return page.byTarget[of]
}

// Controls returns those that a person can reach and that pass a test.
func (page *Page) Controls(test func(*refs.Node) bool) []*refs.Node {
	return slices.DeleteFunc(slices.Clone(page.nodes), func(n *refs.Node) bool { return !n.Control || n.Inert || !test(n) })
}

// closest returns the nearest node around n that passes a test, or nil.
func (page *Page) closest(n *refs.Node, test func(*refs.Node) bool) *refs.Node {
	for n = page.parents[n]; n != nil && !test(n); {
		n = page.parents[n]
	}
	return n
}
