// Package refs turns a page's accessibility tree into the text that an agent
// reads, and remembers which element each ref in that text stands for.
//
// The package is pure: it talks to no browser. Most programs meet it only
// through [Snapshot], which every action of a browser.Session returns.
package refs

// A Node is one element, or one run of text, in the tree of a page.
type Node struct {
	Element
	Target Target

	Control  bool // a person can operate it, so it always has a ref
	Prose    bool // Name is running text, which may be longer than a name
	InView   bool // some of it is in the viewport
	Modal    bool // it is an open modal dialog
	Volatile bool // its name keeps changing by itself, as a countdown's does
	Partial  bool // the tree lacks some of its content
	Tooltip  bool // Name is a tooltip, whose cut leaves out nothing that the page shows
	Inert    bool // a person can reach nothing of it, as behind a modal
	// Row says that it is one of several like containers, whatever its role. With the role "generic" it has no line of its own.
	Row bool

	// Look stands for what its line does not say: a canvas's pixels, an editor's formatting.
	// A diff tells when it changes. It is "?" if it cannot be known.
	Look string

	Children []*Node
}

// An Element is what a snapshot says about a node.
type Element struct {
	Role string
	Name string
	// States are words of the library's own, never page text: "checked", "level=2".
	States      []string
	Value       string
	Placeholder string
	URL         string // a link's target
	// Hint is a few words from the markup of a control that has no name.
	Hint string
}

// A Target is one DOM node of one document.
type Target struct {
	Document, Node int
}

func (n *Node) isRow() bool { return n.Row || n.Role == "row" }

func (n *Node) hasLine() bool { return !n.Row || n.Role != "generic" }

// entry is a node in a tree that has been laid out in document order.
type entry struct {
	*Node
	origin  origin
	parent  int // index, or -1
	depth   int
	inModal bool
}

// flatten lists the nodes that keep accepts. Children of the others move up.
func flatten(roots []*Node, keep func(*Node) bool) []entry {
	var entries []entry
	place := 0
	var visit func(nodes []*Node, outer entry)
	visit = func(nodes []*Node, outer entry) {
		for _, n := range nodes {
			place++
			e := entry{n, originOf(n, place, outer.origin), outer.parent, outer.depth, outer.inModal || n.Modal}
			if keep(n) {
				entries = append(entries, e)
				e.parent, e.depth = len(entries)-1, e.depth+1
			}
			visit(n.Children, e)
		}
	}
	visit(roots, entry{parent: -1})
	return entries
}
