package fake

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/browser/browser/provider"
)

// A document is one load of a page, with what input has done to it.
type document struct {
	tab        *tab
	url, title string
	status     int
	nodes      []*node // by ID, in document order; the first is the root, which is not shown
	focus      *node   // the root if no element has it

	// These are what a fill has been aimed with.
	field *node
	text  string
}

// A node is an element of a document.
type node struct {
	Element
	id, depth int
	parent    *node
	children  []*node
}

func (t *tab) load(address string) *document {
	page := t.provider().pageAt(address)
	d := &document{tab: t, url: address, title: page.Title, status: page.Status}
	d.focus = d.add(Element{Children: page.Elements}, nil, -1)
	return d
}

func (p *Provider) pageAt(address string) Page {
	if p.Pages == nil || address == blank {
		return Page{}
	}
	page, found := p.Pages[address]
	for key, other := range p.Pages {
		if !found && resource(key) == resource(address) {
			page, found = other, true
		}
	}
	if !found {
		return Page{Status: http.StatusNotFound}
	}
	page.Status = cmp.Or(page.Status, http.StatusOK)
	return page
}

// resource returns a URL as a browser would ask for it.
func resource(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return address
	}
	u.Host, u.Path, u.Fragment = strings.ToLower(u.Host), cmp.Or(u.Path, "/"), ""
	return u.String()
}

func (d *document) add(e Element, parent *node, depth int) *node {
	e.Role, e.States = cmp.Or(e.Role, "text"), slices.Clone(e.States)
	n := &node{Element: e, id: len(d.nodes), depth: depth, parent: parent}
	d.nodes = append(d.nodes, n)
	for _, child := range e.Children {
		n.children = append(n.children, d.add(child, n, depth+1))
	}
	return n
}

// resolve returns the absolute form of a URL in the document.
func (d *document) resolve(reference string) string {
	if base, err := url.Parse(d.url); err == nil {
		if u, err := base.Parse(reference); err == nil {
			return u.String()
		}
	}
	return reference
}

func (d *document) origin() string { return strings.TrimSuffix(d.resolve("/"), "/") }

// With no layout, an element's place is its ID, on a line above the viewport that no click at a point can reach.
const aboveViewport = -1

func (n *node) place() provider.Point { return provider.Point{X: float64(n.id), Y: aboveViewport} }

func (d *document) nodeAt(at provider.Point) *node {
	if id := int(at.X); at.Y == aboveViewport && id > 0 && id < len(d.nodes) {
		return d.nodes[id]
	}
	return nil
}

func (n *node) is(roles ...string) bool { return slices.Contains(roles, n.Role) }
func (n *node) has(state string) bool   { return slices.Contains(n.States, state) }

// password returns what the script tells of a password field, and nil for any other node.
func (n *node) password() any {
	if !n.has("password") {
		return nil
	}
	return object{"value": n.Value}
}

func (n *node) set(state string, holds bool) {
	n.States = slices.DeleteFunc(n.States, func(s string) bool { return s == state })
	if holds {
		n.States = append(n.States, state)
	}
}

func (n *node) isControl() bool {
	return n.To != "" || n.takesText() || n.toggles() ||
		n.is("button", "combobox", "link", "listbox", "menuitem", "menuitemradio", "option", "radio", "scrollbar", "slider", "tab", "treeitem")
}

func (n *node) toggles() bool { return n.is("checkbox", "switch", "menuitemcheckbox") }

func (n *node) isSelect() bool {
	return n.is("combobox", "listbox") && slices.ContainsFunc(n.children, func(child *node) bool { return child.is("option") })
}

func (n *node) takesText() bool {
	return n.is("textbox", "searchbox", "spinbutton", "combobox") && !n.isSelect()
}

func (n *node) isDisabled() bool { return n != nil && (n.has("disabled") || n.parent.isDisabled()) }
